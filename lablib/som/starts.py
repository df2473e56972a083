"""The prototypes that training starts from."""

import numpy as np
from scipy import sparse

from lablib.som.grid import Grid
from lablib.som.matching import Matrix, dense

_SAMPLE = 2000  # rows that are plenty for finding two principal components
_DIRECTIONS, _ROUNDS = 8, 3  # of the power iteration


def start(kind: str, X: Matrix, grid: Grid, rng: np.random.RandomState) -> np.ndarray:
    """Prototypes on the plane of the first two principal components, drawn from the rows, or uniform in their range."""
    if kind == "pca":
        sample = X if X.shape[0] <= _SAMPLE else X[np.random.default_rng(0).choice(X.shape[0], _SAMPLE, replace=False)]
        return _plane(_filled(sample, X), grid)
    if kind == "sample":
        return dense(_filled(X[rng.choice(X.shape[0], len(grid), replace=X.shape[0] < len(grid))], X))
    if kind == "random":
        return rng.uniform(*_range(X), (len(grid), X.shape[1]))
    raise ValueError(f'init is "pca", "sample", "random" or an array of prototypes, not {kind!r}.')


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


def _plane(X: Matrix, grid: Grid) -> np.ndarray:
    """The grid, laid over one standard deviation of each component, with its longer side along the first."""
    mean = np.asarray(X.mean(axis=0)).ravel()
    # Randomised SVD with the centring left implicit, so that a sparse matrix stays sparse.
    basis = np.random.default_rng(0).standard_normal((X.shape[1], min(_DIRECTIONS, X.shape[1])))
    for _ in range(_ROUNDS):
        scores = np.linalg.qr(X @ basis - mean @ basis)[0]
        basis = X.T @ scores - np.outer(mean, scores.sum(axis=0))
    directions, spreads, _ = np.linalg.svd(basis, full_matrices=False)
    axes = (directions * spreads)[:, :2].T / np.sqrt(X.shape[0])
    # An SVD's signs are arbitrary. Irregular weights fix them even where two loadings are equal and opposite.
    axes *= np.where(axes @ np.sqrt(np.arange(2, X.shape[1] + 2)) < 0, -1, 1)[:, None]
    extent = np.ptp(grid.positions, axis=0)
    places = (2 * grid.positions - extent) / np.maximum(extent, 1)
    return mean + places[:, np.argsort(-extent, kind="stable")[: len(axes)]] @ axes
