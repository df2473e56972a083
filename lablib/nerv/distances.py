"""The table of distances that NeRV and its measures start from."""

from typing import Any, Literal, get_args

import numpy as np
from scipy import sparse
from sklearn.metrics import euclidean_distances
from sklearn.preprocessing import normalize
from sklearn.utils import check_array

from lablib._support import arguments

Metric = Literal["euclidean", "cosine", "precomputed"]

MAX_POINTS = 5000  # time and memory grow with the number of pairs


def squared_distances(X: Any, metric: Metric = "euclidean") -> np.ndarray:
    """Between each two rows. "cosine" brings them to unit length first; "precomputed" takes a table of distances."""
    arguments.one_of(get_args(Metric), metric=metric)
    refuse_unfit(X)
    X = check_array(X, accept_sparse=metric != "precomputed" and "csr", dtype=float, ensure_min_samples=2)
    if metric == "precomputed":
        if X.shape[0] != X.shape[1] or X.min() < 0 or X.diagonal().max() > 1e-6 * X.max():
            raise ValueError("A table of distances is square, has nothing negative, and has zeros on its diagonal.")
        return X**2
    X = normalize(X) if metric == "cosine" else X
    return euclidean_distances(X if sparse.issparse(X) else X - X[0], squared=True)  # an offset would cost precision


def refuse_unfit(X: Any) -> None:
    """Turn away a word space, and too many rows, before anything is computed."""
    if hasattr(X, "matrix") and not hasattr(X, "columns"):  # a frame may have a column of that name
        raise TypeError("This takes the vectors of a word space: pass space.matrix.")
    if (n := (getattr(X, "shape", None) or np.asarray(X).shape or (0,))[0]) > MAX_POINTS:
        raise ValueError(
            f"All pairs of points are compared, so the limit is {MAX_POINTS:,} points, and these are {n:,}. "
            "Take a sample, or use a SOM, which has no such limit."
        )
