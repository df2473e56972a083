"""Distances from samples to prototypes, a block of rows at a time, so that memory does not grow with the rows."""

from collections.abc import Iterator
from typing import Any

import numpy as np
from scipy import sparse
from sklearn.utils import check_array, gen_batches

from lablib.spaces import nearest
from lablib.spaces.matrices import Matrix, dense

Winners = Iterator[tuple[Matrix, np.ndarray]]  # blocks of samples, each with its samples' best-matching units

ACCEPTED: dict[str, Any] = {"accept_sparse": "csr", "dtype": [np.float64, np.float32], "ensure_all_finite": "allow-nan"}
_BLOCK = 2**18  # numbers in a block of rows, or in its table of distances: they should stay in the processor's cache


def blocks(X: Matrix, n_units: int, dtype: np.dtype) -> Iterator[tuple[slice, Matrix]]:
    """Consecutive rows of `X`, in the precision of the prototypes."""
    width = X.nnz // X.shape[0] if sparse.issparse(X) else X.shape[1]
    size = max(_BLOCK // max(width, n_units), 256)
    for first in range(0, X.shape[0], size):
        rows = slice(first, first + size)
        yield rows, X[rows].astype(dtype, copy=False)


def has_gaps(X: Matrix) -> bool:
    """Whether some values are unknown (NaN). A row with nothing known is refused."""
    if sparse.issparse(X):
        if np.isnan(X.data).any():
            raise ValueError("A sparse matrix can't hold unknown values (NaN). Use X.toarray(), or replace them.")
        return False
    if not np.isnan(X.min()):
        return False
    blank = np.flatnonzero(np.isnan(np.fmin.reduce(X, axis=1)))
    if len(blank):
        raise ValueError(f"Row {blank[0]} is all NaN, so no unit matches it better than another. Leave it out.")
    return True


def closeness(X: Matrix, weights: np.ndarray, gaps: bool) -> Iterator[tuple[Matrix, np.ndarray]]:
    """For each block of rows, a table of rows by units that is largest at the nearest unit.

    It holds -||x - m||² / 2, up to a constant in each row, which takes one matrix product. Prototypes are
    measured from their mean, so that data far from the origin loses no precision.
    """
    centre = weights.mean(axis=0)
    offsets = weights - centre
    own = (np.multiply if gaps else np.vecdot)(offsets, centre + offsets / 2)
    columns = np.ascontiguousarray(offsets.T) if sparse.issparse(X) else offsets.T
    for _, block in blocks(X, len(weights), weights.dtype):
        table = (np.nan_to_num(block) if gaps else block) @ columns
        table -= ~np.isnan(block) @ own.T if gaps else own
        yield block, table


def compete(X: Matrix, weights: np.ndarray, gaps: bool) -> Winners:
    """Each sample's winner, the unit with the nearest prototype, for a block of samples at a time."""
    return ((block, table.argmax(axis=1)) for block, table in closeness(X, weights, gaps))


def best_two(X: Matrix, weights: np.ndarray) -> np.ndarray:
    """The best and the second-best unit of each row of a checked matrix. A map's only unit is both."""
    tables = (table for _, table in closeness(X, weights, has_gaps(X)))
    # Each row is scaled, so that the data's unit of measurement does not decide what is a tie.
    scaled = (table / np.ptp(table, axis=1, keepdims=True).clip(1e-300) for table in tables)
    return np.vstack([nearest(table, 2)[:, [0, -1]] for table in scaled])


def residuals(X: Matrix, weights: np.ndarray) -> np.ndarray:
    """The distance from each row of a checked matrix to its best-matching unit, over its known values."""
    found = []
    for block, winners in compete(X, weights, has_gaps(X)):
        for part in gen_batches(len(winners), max(_BLOCK // X.shape[1], 1)):
            found.append(np.linalg.norm(np.nan_to_num(dense(block[part]) - weights[winners[part]]), axis=1))
    return np.concatenate(found)


def units(winners: Winners) -> np.ndarray:
    """The winners of all the blocks, in one array."""
    return np.concatenate([found for _, found in winners])


def best_matching_units(X: Matrix, weights: np.ndarray) -> np.ndarray:
    """For each row of `X`, the number of the nearest row of `weights`. A NaN in `X` is left out of the distance.

    Examples
    --------
    >>> best_matching_units([[0.9, 0.8], [np.nan, 0.1]], [[0, 0], [1, 1]]).tolist()
    [1, 0]
    """
    X, weights = check_array(X, **ACCEPTED), check_array(weights, dtype=float)
    if X.shape[1] != weights.shape[1]:
        raise ValueError(f"The samples have {X.shape[1]} features, but the prototypes have {weights.shape[1]}.")
    return units(compete(X, weights, has_gaps(X)))
