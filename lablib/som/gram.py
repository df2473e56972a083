"""Batch training from the samples' inner products alone: the same map, much sooner when rows are few and long.

Equation 4.31 makes each prototype a weighted mean of samples. So its inner product with a sample is the same
weighted mean of entries of the Gram matrix X Xᵀ, and no epoch needs to look at the features.
"""

from collections.abc import Iterable

import numpy as np
from scipy import sparse
from sklearn.utils.extmath import row_norms

from lablib.som.matching import Matrix, has_gaps
from lablib.som.training import membership

_MAX_ROWS = 4096  # the Gram matrix then takes 134 MB
_SPARSE_COST = 12  # about how many multiplications a dense product does while a sparse one does one
_RARE = 1 / 16  # a column filled less than this is multiplied as a sparse one
_COLUMNS = 1024  # made dense at a time


def pays(X: Matrix, n_units: int, epochs: int) -> bool:
    """Whether this route is open, and takes fewer operations than `training.batch`."""
    n, d = X.shape
    entries = _SPARSE_COST * X.nnz if sparse.issparse(X) else n * d
    here = n * min(n * d / 2, entries) + epochs * n * (n + n_units**2) + 2 * n_units * entries
    return n <= _MAX_ROWS and here < epochs * n_units * (entries + n_units * d) and not has_gaps(X)


def batch(X: Matrix, weights: np.ndarray, schedule: Iterable[np.ndarray]) -> np.ndarray:
    """The last prototypes that `training.batch` would yield."""
    X = X.astype(float, copy=False)
    mean = np.asarray(X.mean(axis=0)).ravel()
    gram, offsets = centred_gram(X), weights - mean
    # Units by samples: -||x - m||² / 2, up to a constant for each sample.
    table = (X @ offsets.T - offsets @ mean - row_norms(offsets, squared=True) / 2).T
    shares = np.zeros(table.shape)  # each sample's share in each prototype
    for pulls in schedule:
        winners = table.argmax(axis=0)
        totals = np.bincount(winners, minlength=len(weights)) @ pulls
        moved = totals > 0
        mixture = pulls.T[moved] / totals[moved, None]
        products = mixture @ (membership(winners, len(weights)) @ gram)
        shares[moved] = new = mixture[:, winners]
        table[moved] = products - np.einsum("ij,ij->i", new, products)[:, None] / 2
    return np.where(shares.any(axis=1)[:, None], shares @ X, weights)


def centred_gram(X: Matrix) -> np.ndarray:
    """The inner products between the rows, measured from the mean row."""
    if not sparse.issparse(X):
        centred = X - X.mean(axis=0)
        return centred @ centred.T
    columns = X.T.tocsr()
    common = np.diff(columns.indptr) > _RARE * X.shape[0]
    rare, numbers = columns[~common], np.flatnonzero(common)
    gram = (rare.T.tocsr() @ rare).toarray()
    for first in range(0, len(numbers), _COLUMNS):
        part = columns[numbers[first : first + _COLUMNS]].toarray()
        gram += part.T @ part
    gram -= gram.mean(axis=0)
    gram -= gram.mean(axis=1, keepdims=True)
    return gram
