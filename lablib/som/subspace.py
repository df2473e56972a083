"""A shortcut for large jobs: order the map among the leading principal components, and finish it among all features.

A wide neighbourhood averages so many samples into each prototype that little but those components is left. Every
epoch still matches every sample, but most do so in a few dozen dimensions.

A large job finds the winners of its early epochs among the leading principal components (a quarter as many as there are
units, and at least 32), which a sample of 2,000 rows gives. The last tenth of the
epochs, at least two, and all epochs with a radius under 1 use all features. Data with NaN, or with under three times as
many features as components, takes the plain rule.
"""

import numpy as np

from lablib.progress import track
from lablib.som.grid import Grid
from lablib.som.matching import Matrix, blocks, compete, has_gaps, units
from lablib.som.starts import leading_directions, some_rows
from lablib.som.training import Shape, neighbourhood, weighted_means

_LARGE = 2e9  # multiplications in the plain rule, below which nobody waits
_UNITS_A_DIMENSION = 4
_FINISHING = 0.1  # of the epochs, and at least two, use all features
_KEPT = 2**23  # numbers; a larger projection is computed anew in each epoch, so that memory stays bounded


def dimensions(X: Matrix, n_units: int) -> int:
    """A larger map can show more detail. With few samples, their whole span costs little and loses nothing."""
    wanted = max(n_units // _UNITS_A_DIMENSION, 32)
    return X.shape[0] if X.shape[0] <= 4 * wanted else wanted


def shortcut(X: Matrix, grid: Grid, radii: np.ndarray) -> "Shortcut | None":
    """The shortcut for the first of the epochs that have these radii, or None where it would not pay."""
    n, d = X.shape
    if len(radii) * n * d * len(grid) < _LARGE or d < 3 * dimensions(X, len(grid)) or has_gaps(X):
        return None
    count = min(int(np.cumprod(radii > 0.999).sum()), len(radii) - max(round(_FINISHING * len(radii)), 2))
    return Shortcut(X, grid, radii[:count]) if count >= 3 else None


class Shortcut:
    """The rows of `X` in the coordinates of its leading components. Single precision stays single."""

    def __init__(self, X: Matrix, grid: Grid, radii: np.ndarray) -> None:
        sample = some_rows(X)
        if not 1e-10 < max(sample.max(), -sample.min()) < 1e10:  # squares would not fit single precision
            sample = sample.astype(float)
        self.X, self.grid, self.radii = X, grid, radii
        self.mean, self.basis = leading_directions(sample, dimensions(X, len(grid)))
        self.shape = X.shape[0], self.basis.shape[1]
        self._kept = None
        if self.shape[0] * self.shape[1] <= _KEPT:
            self._kept = np.vstack([self.down(block) for _, block in blocks(X, len(grid), self.basis.dtype)])

    def wide_epochs(self, start: np.ndarray, shape: Shape, keep_all: bool) -> list[np.ndarray]:
        """The prototypes, in all features, after the last of the shortcut's epochs, or after each of them."""
        small, history = self.down(start), []
        for radius in track(self.radii[:-1], "Ordering the map"):
            pulls = self.grid.by_distance(neighbourhood, radius, shape)
            small = weighted_means(compete(self, small, gaps=False), pulls, small, gaps=False)
            if keep_all:
                history.append(self.up(small))
        # The last one still matches among the components, but takes its means of the whole samples.
        whole = blocks(self.X, len(small), small.dtype)
        winners = ((block, units(compete(self[rows], small, gaps=False))) for rows, block in whole)
        pulls = self.grid.by_distance(neighbourhood, self.radii[-1], shape)
        return [*history, weighted_means(winners, pulls, self.up(small), gaps=False)]

    def __getitem__(self, rows: slice | np.ndarray) -> np.ndarray:
        return self.down(self.X[rows]) if self._kept is None else self._kept[rows]

    def down(self, vectors: Matrix) -> np.ndarray:
        vectors = vectors.astype(self.basis.dtype, copy=False)
        return vectors @ self.basis - self.mean @ self.basis

    def up(self, coordinates: np.ndarray) -> np.ndarray:
        return coordinates.astype(self.basis.dtype) @ self.basis.T + self.mean
