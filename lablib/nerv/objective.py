"""Neighbourhoods as probabilities (equation 4.34), and the cost of showing the wrong ones (4.35 and 4.36)."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike
from scipy.special import rel_entr
from sklearn.utils import check_array

from lablib.nerv.distances import Metric, squared_distances

_FLOOR = -50.0  # a log-probability below which only the logarithm matters: smaller numbers slow the processor down
_BLOCK = 2**16  # pairs at a time, so that they stay in the processor's cache


def neighbour_probabilities(X: Any, sigmas: ArrayLike, metric: Metric = "euclidean") -> np.ndarray:
    """Equation 4.34: row i holds the probability that point i picks each other point as its neighbour.

    Examples
    --------
    >>> neighbour_probabilities([[0], [1], [2]], 1)[0].round(3).tolist()
    [0.0, 0.953, 0.047]
    """
    squared, given = squared_distances(X, metric), np.asarray(sigmas, dtype=float).reshape(-1, 1)
    if len(given) not in (1, len(squared)) or not (given > 0).all():
        raise ValueError(f"Give one σ above 0, or one for each of the {len(squared)} points.")
    probabilities = _normalise(squared / -(given**2))[1]
    np.fill_diagonal(probabilities, 0)
    return probabilities


def widths(X: Any, n_neighbors: float, metric: Metric = "euclidean") -> np.ndarray:
    """Each point's σ, such that its neighbourhood has the entropy of `n_neighbors` equally likely points."""
    squared = squared_distances(X, metric)
    scale = squared.mean() or 1.0
    return calibrate(squared / scale, n_neighbors) * scale**0.5


def cost(p: ArrayLike, q: ArrayLike, tradeoff: float) -> float:
    """Equation 4.36 as a mean over points, in nats: λ D(p, q) for misses, and (1 - λ) D(q, p) for false neighbours.

    Examples
    --------
    >>> round(cost([[0.5, 0.5]], [[0.9, 0.1]], 1), 3), round(cost([[0.5, 0.5]], [[0.9, 0.1]], 0), 3)
    (0.511, 0.368)
    """
    true, shown = check_array(p, ensure_non_negative=True), check_array(q, ensure_non_negative=True)
    if true.shape != shown.shape or not np.allclose([true.sum(axis=1), shown.sum(axis=1)], 1):
        raise ValueError("p and q need the same shape, and each row must sum to 1.")
    check_tradeoff(tradeoff)
    terms = [(tradeoff, true, shown), (1 - tradeoff, shown, true)]
    return float(sum(weight * rel_entr(a, b).sum() for weight, a, b in terms if weight) / len(true))


def check_tradeoff(tradeoff: float) -> None:
    if not 0 <= tradeoff <= 1:
        raise ValueError(f"The tradeoff λ lies between 0 and 1, not at {tradeoff!r}.")


def calibrate(squared: np.ndarray, n_neighbors: float) -> np.ndarray:
    """`widths` by bisection, from squared distances whose mean is about 1."""
    n = len(squared)
    if not 1 <= n_neighbors <= n - 1:
        raise ValueError(f"Among {n} points, n_neighbors lies between 1 and {n - 1}, not at {n_neighbors!r}.")
    sigmas = np.empty(n)
    for rows in _blocks(n):
        excess = squared[rows].copy()
        np.fill_diagonal(excess[:, rows.start :], excess.max(axis=1))
        excess = (excess - excess.min(axis=1, keepdims=True)).astype(np.float32)
        # Where many neighbours tie, no σ is narrow enough. Stop at one that shuts out all but those.
        low = np.log(excess.min(axis=1, where=excess > 1e-12, initial=1) / 25)
        high = np.log(100 * excess.max(axis=1, initial=1))
        for _ in range(18):
            middle = (low + high) / 2
            logs, shares = _normalise(excess * -np.exp(-middle[:, None]), rows.start)
            wide = -np.vecdot(logs, shares) > np.log(n_neighbors)
            low, high = np.where(wide, low, middle), np.where(wide, middle, high)
        sigmas[rows] = np.exp((low + high) / 4)
    return sigmas


class Objective:
    """`cost` as a function of the points in the picture, with its gradient. It works in the precision of `squared`."""

    def __init__(self, squared: np.ndarray, sigmas: np.ndarray, tradeoff: float) -> None:
        self.sharpness = (sigmas[:, None] ** -2.0).astype(squared.dtype)
        self.log_p, self.p = _normalise(squared * -self.sharpness)
        self.tradeoff = float(tradeoff)

    def __call__(self, points: np.ndarray) -> tuple[float, np.ndarray]:
        n, precision, tradeoff = len(points), self.p.dtype, self.tradeoff
        extended = np.column_stack([points, np.ones(n)]).astype(precision)
        # Row i of `left @ right` is -||y_i - y_j||² / σ_i², up to a constant that normalising removes.
        left = self.sharpness * extended
        right = np.vstack([2 * points.T, -(points**2).sum(axis=1)]).astype(precision)
        total, forces = 0.0, np.zeros(extended.shape)
        for rows in _blocks(n):
            ratios, q = _normalise(left[rows] @ right, rows.start)
            p = self.p[rows]
            ratios -= self.log_p[rows]  # log(q / p)
            misses, false = -np.vecdot(p, ratios), np.vecdot(q, ratios)
            total += tradeoff * misses.sum(dtype=float) + (1 - tradeoff) * false.sum(dtype=float)
            # The derivative by each exponent of 4.34 is λ (q - p) + (1 - λ) q (log(q / p) - D(q, p)).
            ratios *= 1 - tradeoff
            ratios += tradeoff - (1 - tradeoff) * false[:, None]
            ratios *= q
            ratios -= tradeoff * p
            forces[rows] += self.sharpness[rows] * (ratios @ extended)
            forces += ratios.T @ left[rows]
        return total / n, 2 / n * (forces[:, :-1] - forces[:, -1:] * points)


def _blocks(n: int) -> list[slice]:
    size = max(_BLOCK // n, 16)
    return [slice(first, first + size) for first in range(0, n, size)]


def _normalise(exponents: np.ndarray, first_row: int = 0) -> tuple[np.ndarray, np.ndarray]:
    """Turn some rows of the table of all pairs into log-probabilities, in place. Also return the probabilities."""
    own = exponents[:, first_row:]
    np.fill_diagonal(own, -np.inf)
    exponents -= exponents.max(axis=1, keepdims=True)
    np.fill_diagonal(own, _FLOOR)
    shares = np.maximum(exponents, _FLOOR)
    np.exp(shares, out=shares)
    totals = shares.sum(axis=1, keepdims=True)
    exponents -= np.log(totals)
    shares *= 1 / totals
    return exponents, shares
