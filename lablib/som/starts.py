"""The prototypes that training starts from."""

from typing import Any

import numpy as np
from scipy import sparse
from scipy.linalg import qr
from sklearn.utils import check_array

from lablib._support import arguments
from lablib.som.grid import Grid
from lablib.som.matching import Matrix
from lablib.spaces.matrices import dense

_SAMPLE = 2000  # rows that are plenty for finding the leading principal components
_DIRECTIONS, _ROUNDS = 8, 3  # of the power iteration


def first_prototypes(init: Any, X: Matrix, grid: Grid, rng: np.random.RandomState, shortcut: Any = None) -> np.ndarray:
    """Prototypes as given, drawn from the rows or from their range, or laid on the first two principal components."""
    if not isinstance(init, str):
        if (given := check_array(init, dtype=float)).shape != (len(grid), X.shape[1]):
            raise ValueError(f"init needs the shape {len(grid), X.shape[1]}, units by features, not {given.shape}.")
        return given
    arguments.one_of(("pca", "sample", "random"), init=init)
    if init == "sample":
        return dense(_filled(X[rng.choice(X.shape[0], len(grid), replace=X.shape[0] < len(grid))], X))
    if init == "random":
        return rng.uniform(*_range(X), (len(grid), X.shape[1]))
    if shortcut:  # it has the leading components already
        return shortcut.up(plane(some_rows(shortcut), grid))
    return plane(_filled(some_rows(X), X), grid)


def _range(X: Matrix) -> tuple[np.ndarray, np.ndarray]:
    if sparse.issparse(X):
        return X.min(axis=0).toarray().ravel(), X.max(axis=0).toarray().ravel()
    return np.fmin.reduce(X), np.fmax.reduce(X)


def _filled(rows: Matrix, X: Matrix) -> Matrix:
    """`rows` in double precision, with the middle of a feature's range in place of an unknown value."""
    rows = rows.astype(float, copy=False)
    if sparse.issparse(rows) or not np.isnan(rows.min()):
        return rows
    return np.where(np.isnan(rows), np.mean(_range(X), axis=0), rows)


def plane(X: Matrix, grid: Grid) -> np.ndarray:
    """The grid, laid over one standard deviation of each component, with its longer side along the first."""
    mean, basis = _power_iteration(X, _DIRECTIONS, _ROUNDS)
    directions, spreads, _ = np.linalg.svd(basis, full_matrices=False)
    axes = (directions * spreads)[:, :2].T / np.sqrt(X.shape[0])
    # An SVD's signs are arbitrary. Irregular weights fix them even where two loadings are equal and opposite.
    axes *= np.where(axes @ np.sqrt(np.arange(2, X.shape[1] + 2)) < 0, -1, 1)[:, None]
    extent = np.ptp(grid.positions, axis=0)
    places = (2 * grid.positions - extent) / np.maximum(extent, 1)
    return mean + places[:, np.argsort(-extent, kind="stable")[: len(axes)]] @ axes


def some_rows(X: Matrix) -> Matrix:
    """All the rows, or a fixed random sample of them."""
    n = X.shape[0]
    return X[np.random.default_rng(0).choice(n, _SAMPLE, replace=False) if n > _SAMPLE else slice(None)]


def leading_directions(X: Matrix, count: int) -> tuple[np.ndarray, np.ndarray]:
    """The mean row, and orthonormal columns that nearly span the first `count` principal components."""
    mean, basis = _power_iteration(X, count, 2)
    return mean, qr(basis, mode="economic", check_finite=False)[0]


def _power_iteration(X: Matrix, count: int, rounds: int) -> tuple[np.ndarray, np.ndarray]:
    """The heart of a randomised SVD, with the centring left implicit so that a sparse matrix stays sparse."""
    mean = np.asarray(X.mean(axis=0)).ravel()
    basis = np.random.default_rng(0).standard_normal((X.shape[1], min(count, X.shape[1]))).astype(X.dtype)
    for _ in range(rounds):
        scores = qr(X @ basis - mean @ basis, mode="economic", check_finite=False)[0]
        basis = X.T @ scores - np.outer(mean, scores.sum(axis=0))
    return mean, basis
