"""The two ways to train a map: a sample at a time (equation 4.29), and all samples at once (4.31)."""

from typing import Literal, get_args

import numpy as np
from numpy.random import RandomState
from numpy.typing import ArrayLike
from scipy import sparse
from sklearn.utils import check_array, gen_batches

from lablib._support import arguments
from lablib.som.grid import Grid
from lablib.som.matching import ACCEPTED, Matrix, Winners, best_matching_units, compete, has_gaps
from lablib.spaces.matrices import dense

Shape = Literal["gaussian", "bubble"]

SHAPES = get_args(Shape)
_REACH = 10  # radii, beyond which the Gaussian counts as 0: smaller numbers would not fit single precision


def neighbourhood(distances: ArrayLike, radius: float, shape: Shape = "gaussian") -> np.ndarray:
    """How strongly a unit is pulled, by its distance on the grid from the winner: equation 4.30 without α.

    Examples
    --------
    >>> neighbourhood([0, 1, 2], 1).round(2).tolist(), neighbourhood([0, 1, 2], 1, "bubble").tolist()
    ([1.0, 0.61, 0.14], [1.0, 1.0, 0.0])
    """
    arguments.number(radius=radius, positive=True)
    arguments.one_of(SHAPES, shape=shape)
    scaled = np.asarray(distances, dtype=float) / radius
    if not scaled.min(initial=0) >= 0:
        raise ValueError("Distances on the grid cannot be negative or NaN. `Grid.distances` gives them.")
    return _pulls(scaled, shape)


def _pulls(scaled: np.ndarray, shape: Shape) -> np.ndarray:
    """`neighbourhood`, for distances that are measured in radii."""
    if shape == "gaussian":
        return np.exp(-0.5 * scaled * scaled, where=scaled <= _REACH, out=np.zeros_like(scaled))
    return (scaled <= 1 + 1e-9).astype(float)


def sequential_step(weights: ArrayLike, x: ArrayLike, pulls: ArrayLike, rate: float) -> np.ndarray:
    """The prototypes after one sample `x` (equation 4.29). `pulls[c]` is the neighbourhood around unit c.

    Examples
    --------
    >>> sequential_step([[0.0], [10.0]], [2.0], [[1, 0.5], [0.5, 1]], 0.5).tolist()
    [[1.0], [8.0]]
    """
    arguments.number(rate=rate)
    sample, prototypes, table = _checked(np.reshape(x, (1, -1)), weights, pulls)
    (winner,) = best_matching_units(sample, prototypes)
    return prototypes + rate * table[winner][:, None] * np.nan_to_num(sample - prototypes)


def batch_step(weights: ArrayLike, X: Matrix, pulls: ArrayLike) -> np.ndarray:
    """The prototypes after one epoch of the batch rule (equation 4.31). A unit that nothing pulls stays.

    Examples
    --------
    >>> batch_step([[0.0], [10.0]], [[3.0], [9.0]], [[1, 0.5], [0.5, 1]]).round(9).tolist()
    [[5.0], [7.0]]
    """
    X, prototypes, table = _checked(X, weights, pulls)
    gaps = has_gaps(X)
    winners = compete(X, prototypes, gaps)
    return weighted_means(winners, table, prototypes, gaps)


def weighted_means(winners: Winners, pulls: np.ndarray, weights: np.ndarray, gaps: bool) -> np.ndarray:
    """Equation 4.31: each new prototype is the mean of the samples, weighted by how hard their winners pull it.

    Samples with the same winner pull alike, so the rule needs only each unit's sum and number of samples.
    """
    n_units, pulls = len(weights), pulls.T.astype(weights.dtype, copy=False)
    sums, hits = np.zeros_like(weights), np.zeros(weights.shape if gaps else (n_units, 1), weights.dtype)
    for block, won in winners:
        sums += _sums(np.nan_to_num(block) if gaps else block, won, n_units)
        hits += _sums(1.0 - np.isnan(block), won, n_units) if gaps else np.bincount(won, None, n_units)[:, None]
    totals, pulled = pulls @ hits, pulls @ sums
    return pulled / totals if totals.all() else np.divide(pulled, totals, where=totals > 0, out=weights.copy())


def _sums(block: Matrix, winners: np.ndarray, n_units: int) -> np.ndarray:
    """For each unit, the sum of the rows that it wins."""
    if sparse.issparse(block):
        places = np.repeat(winners.astype(block.indices.dtype), np.diff(block.indptr)), block.indices
        return sparse.coo_array((block.data, places), (n_units, block.shape[1])).toarray()
    n = len(winners)
    return sparse.csc_array((np.ones(n, block.dtype), winners, np.arange(n + 1)), (n_units, n)) @ block


def one_by_one(
    X: Matrix, weights: np.ndarray, grid: Grid, shape: Shape, radii: np.ndarray, rates: np.ndarray, rng: RandomState
) -> np.ndarray:
    """The prototypes after a `sequential_step` for each sample, in random order, each at its own radius and rate."""
    order, gaps = rng.permutation(X.shape[0]), has_gaps(X)
    columns = weights.T.copy()  # with the units along a row, NumPy's loops are long even for three features
    towards = np.empty_like(columns)
    for part in gen_batches(len(order), 256):
        for x, radius, rate in zip(dense(X[order[part]])[:, :, None], radii[part], rates[part], strict=True):
            np.subtract(x, columns, out=towards)
            if gaps:
                towards[np.isnan(x[:, 0])] = 0
            winner = np.einsum("ij,ij->j", towards, towards).argmin()
            towards *= rate * _pulls(grid.distances[winner] / radius, shape)
            columns += towards
    return columns.T.copy()


def _checked(X: Matrix, weights: ArrayLike, pulls: ArrayLike) -> tuple[Matrix, np.ndarray, np.ndarray]:
    X, prototypes, table = check_array(X, **ACCEPTED), check_array(weights, dtype=float), check_array(pulls)
    if X.shape[1] != prototypes.shape[1] or table.shape != (len(prototypes), len(prototypes)):
        raise ValueError(
            "Give samples by features, units by features, and units by units. "
            f"These have the shapes {X.shape}, {prototypes.shape} and {table.shape}."
        )
    return X, prototypes, table
