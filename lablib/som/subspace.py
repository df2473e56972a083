"""A shortcut for large jobs: order the map among the leading principal components, and finish it among all features.

A wide neighbourhood averages so many samples into each prototype that little but those components is left. Every
epoch still matches every sample, but most do so in a few dozen dimensions.
"""

from collections.abc import Iterator
from itertools import islice

import numpy as np

from lablib.som import training
from lablib.som.matching import Matrix, blocks, has_gaps, nearest
from lablib.som.starts import leading_directions, some_rows

_LARGE = 2e9  # multiplications in the plain rule, below which nobody waits
_UNITS_A_DIMENSION = 4
_FINISHING = 0.1  # of the epochs, and at least two, use all features
_KEPT = 2**23  # numbers; a larger projection is computed anew in each epoch, so that memory stays bounded


def dimensions(X: Matrix, n_units: int) -> int:
    """A larger map can show more detail. With few samples, their whole span costs little and loses nothing."""
    wanted = max(n_units // _UNITS_A_DIMENSION, 32)
    return X.shape[0] if X.shape[0] <= 4 * wanted else wanted


def ordering_epochs(X: Matrix, n_units: int, radii: np.ndarray) -> int:
    """How many of the first epochs should take the shortcut."""
    n, d = X.shape
    if len(radii) * n * d * n_units < _LARGE or d < 3 * dimensions(X, n_units) or has_gaps(X):
        return 0
    count = min(int(np.cumprod(radii > 0.999).sum()), len(radii) - max(round(_FINISHING * len(radii)), 2))
    return count if count >= 3 else 0


class Projection:
    """The rows of `X` in the coordinates of its leading components. Single precision stays single."""

    def __init__(self, X: Matrix, n_units: int) -> None:
        sample = some_rows(X)
        if not 1e-10 < max(sample.max(), -sample.min()) < 1e10:  # squares would not fit single precision
            sample = sample.astype(float)
        self.X = X
        self.mean, self.basis = leading_directions(sample, dimensions(X, n_units))
        self.shape = X.shape[0], self.basis.shape[1]
        self._kept = None
        if self.shape[0] * self.shape[1] <= _KEPT:
            self._kept = np.vstack([self.down(block) for _, block in blocks(X, n_units, self.basis.dtype)])

    def __getitem__(self, rows: slice | np.ndarray) -> np.ndarray:
        return self.down(self.X[rows]) if self._kept is None else self._kept[rows]

    def down(self, vectors: Matrix) -> np.ndarray:
        vectors = vectors.astype(self.basis.dtype, copy=False)
        return vectors @ self.basis - self.mean @ self.basis

    def up(self, coordinates: np.ndarray) -> np.ndarray:
        return coordinates.astype(self.basis.dtype) @ self.basis.T + self.mean


def batch(
    space: Projection, start: np.ndarray, schedule: Iterator[np.ndarray], ordering: int, every_epoch: bool
) -> Iterator[np.ndarray]:
    """As `training.batch`, with the winners of the first `ordering` epochs found in `space`."""
    for small in training.batch(space, space.down(start), islice(schedule, ordering - 1), gaps=False):
        if every_epoch:
            yield space.up(small)
    matched = ((block, nearest(space[rows], small)[:, 0]) for rows, block in blocks(space.X, len(small), small.dtype))
    yield (weights := training.update(space.up(small), next(schedule), matched, gaps=False))
    yield from training.batch(space.X, weights, schedule, gaps=False)
