"""The two ways to train a map: a sample at a time (equation 4.29), and all samples at once (4.31)."""

from collections.abc import Iterable, Iterator
from typing import Literal

import numpy as np
from numpy.typing import ArrayLike
from scipy import sparse
from sklearn.utils import check_array, gen_batches

from lablib.som.matching import ACCEPTED, Matrix, best_matching_units, closeness, dense, has_gaps

Shape = Literal["gaussian", "bubble"]

_REACH = 10  # radii, beyond which the Gaussian counts as 0: smaller numbers would not fit single precision


def neighbourhood(distances: ArrayLike, radius: float, shape: Shape = "gaussian") -> np.ndarray:
    """How strongly a unit is pulled, by its distance on the grid from the winner: equation 4.30 without α.

    Examples
    --------
    >>> neighbourhood([0, 1, 2], 1).round(2).tolist(), neighbourhood([0, 1, 2], 1, "bubble").tolist()
    ([1.0, 0.61, 0.14], [1.0, 1.0, 0.0])
    """
    if not radius > 0:
        raise ValueError(f"The radius must be above 0, not {radius!r}.")
    scaled = np.asarray(distances, dtype=float) / radius
    if not scaled.min(initial=0) >= 0:
        raise ValueError("Distances on the grid cannot be negative or NaN. `Grid.distances` gives them.")
    if shape == "gaussian":
        return np.exp(-0.5 * scaled * scaled, where=~(scaled > _REACH), out=np.zeros_like(scaled))
    if shape == "bubble":
        return (scaled <= 1 + 1e-9).astype(float)
    raise ValueError(f'The neighbourhood is "gaussian" or "bubble", not {shape!r}.')


def sequential_step(weights: ArrayLike, x: ArrayLike, pulls: ArrayLike, rate: float) -> np.ndarray:
    """The prototypes after one sample `x` (equation 4.29). `pulls[c]` is the neighbourhood around unit c.

    Examples
    --------
    >>> sequential_step([[0.0], [10.0]], [2.0], [[1, 0.5], [0.5, 1]], 0.5).tolist()
    [[1.0], [8.0]]
    """
    if not 0 <= rate < np.inf:
        raise ValueError(f"The learning rate must be 0 or more (0.5 is usual), not {rate!r}.")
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
    return next(batch(X, prototypes, [table], has_gaps(X)))


def batch(X: Matrix, weights: np.ndarray, schedule: Iterable[np.ndarray], gaps: bool) -> Iterator[np.ndarray]:
    """Yield the prototypes after each epoch. `schedule` gives each epoch's table of pulls between units."""
    for pulls in schedule:
        matched = ((block, table.argmax(axis=1)) for _, block, table in closeness(X, weights, gaps))
        yield (weights := update(weights, pulls, matched, gaps))


def update(
    weights: np.ndarray, pulls: np.ndarray, matched: Iterable[tuple[Matrix, np.ndarray]], gaps: bool
) -> np.ndarray:
    """Equation 4.31, from blocks of samples with their winners.

    Samples with the same winner pull alike, so the rule needs only each unit's sum and number of samples.
    """
    n_units, pulls = len(weights), pulls.T.astype(weights.dtype, copy=False)
    sums, hits = np.zeros_like(weights), np.zeros(weights.shape if gaps else (n_units, 1), weights.dtype)
    for block, winners in matched:
        sums += _sums(np.nan_to_num(block) if gaps else block, winners, n_units)
        hits += _sums(1.0 - np.isnan(block), winners, n_units) if gaps else np.bincount(winners, None, n_units)[:, None]
    totals, pulled = pulls @ hits, pulls @ sums
    return pulled / totals if totals.all() else np.divide(pulled, totals, where=totals > 0, out=weights.copy())


def _sums(block: Matrix, winners: np.ndarray, n_units: int) -> np.ndarray:
    """For each unit, the sum of the rows that it wins."""
    if sparse.issparse(block):
        places = np.repeat(winners.astype(block.indices.dtype), np.diff(block.indptr)), block.indices
        return sparse.coo_array((block.data, places), (n_units, block.shape[1])).toarray()
    n = len(winners)
    return sparse.csc_array((np.ones(n, block.dtype), winners, np.arange(n + 1)), (n_units, n)) @ block


def sequential(
    X: Matrix,
    weights: np.ndarray,
    distances: np.ndarray,
    shape: Shape,
    stages: Iterable[tuple[np.ndarray, np.ndarray]],
    rng: np.random.RandomState,
) -> Iterator[np.ndarray]:
    """Yield the prototypes after each epoch. `stages` gives each epoch's radii and learning rates, one per sample."""
    gaps = has_gaps(X)
    columns = weights.T.copy()  # with the units along a row, NumPy's loops are long even for three features
    towards = np.empty_like(columns)
    for radii, rates in stages:
        order = rng.permutation(X.shape[0])
        for part in gen_batches(len(order), 256):
            for x, radius, rate in zip(dense(X[order[part]])[:, :, None], radii[part], rates[part], strict=True):
                np.subtract(x, columns, out=towards)
                if gaps:
                    towards[np.isnan(x[:, 0])] = 0
                winner = np.einsum("ij,ij->j", towards, towards).argmin()
                towards *= rate * neighbourhood(distances[winner], radius, shape)
                columns += towards
        yield columns.T.copy()


def _checked(X: Matrix, weights: ArrayLike, pulls: ArrayLike) -> tuple[Matrix, np.ndarray, np.ndarray]:
    X, prototypes, table = check_array(X, **ACCEPTED), check_array(weights, dtype=float), check_array(pulls)
    if X.shape[1] != prototypes.shape[1] or table.shape != (len(prototypes), len(prototypes)):
        raise ValueError(
            "Give samples by features, units by features, and units by units. "
            f"These have the shapes {X.shape}, {prototypes.shape} and {table.shape}."
        )
    return X, prototypes, table
