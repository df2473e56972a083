"""Neighbourhoods as probabilities (equation 4.34), and the cost of showing the wrong ones (4.35 and 4.36)."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike
from scipy.special import rel_entr
from sklearn.utils import check_array

from lablib._support import arguments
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
    _, probabilities = _softmax(squared / -(given**2))  # exp(-distance² / σ²), as a share of its row's sum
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
    arguments.number(tradeoff=tradeoff, most=1)
    # Either can be infinite, so one that has no weight is left out.
    misses = rel_entr(true, shown).sum() if tradeoff > 0 else 0  # D(p, q): equation 4.35
    false_neighbours = rel_entr(shown, true).sum() if tradeoff < 1 else 0  # D(q, p)
    return float((tradeoff * misses + (1 - tradeoff) * false_neighbours) / len(true))


def calibrate(squared: np.ndarray, n_neighbors: float) -> np.ndarray:
    """`widths` by bisection, from squared distances whose mean is about 1."""
    n = len(squared)
    arguments.number(n_neighbors=n_neighbors, least=1, most=n - 1)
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
            logs, shares = _softmax(excess * -np.exp(-middle[:, None]), rows.start)
            wide = -np.vecdot(logs, shares) > np.log(n_neighbors)
            low, high = np.where(wide, low, middle), np.where(wide, middle, high)
        sigmas[rows] = np.exp((low + high) / 4)
    return sigmas


class Objective:
    """`cost` as a function of the points in the picture, given the input's `squared` distances, in their precision."""

    def __init__(self, squared: np.ndarray, sigmas: np.ndarray, tradeoff: float) -> None:
        self.sharpness = (sigmas[:, None] ** -2.0).astype(squared.dtype)
        self.log_p, self.p = _softmax(squared * -self.sharpness)
        self.tradeoff = float(tradeoff)

    def cost_and_gradient(self, points: np.ndarray) -> tuple[float, np.ndarray]:
        """Equation 4.36 for a picture, and how fast it grows with each coordinate of each point."""
        picture, tradeoff, total = _Pairs(points, self.sharpness), self.tradeoff, 0.0
        for rows in _blocks(len(points)):
            log_p, p = self.log_p[rows], self.p[rows]  # what is relevant
            log_q, q = picture.soft_neighbours(rows)  # what is retrieved: equation 4.34
            log_ratio = log_q - log_p
            misses = -np.vecdot(p, log_ratio)  # D(p, q) of each point: equation 4.35
            false_neighbours = np.vecdot(q, log_ratio)  # D(q, p)
            total += tradeoff * misses.sum(dtype=float) + (1 - tradeoff) * false_neighbours.sum(dtype=float)
            # The derivative by each exponent of 4.34 is λ (q - p) + (1 - λ) q (log(q / p) - D(q, p)).
            offset = tradeoff - (1 - tradeoff) * false_neighbours[:, None]
            slopes = q * ((1 - tradeoff) * log_ratio + offset) - tradeoff * p
            picture.add_forces(rows, slopes)  # each slope acts along the line between its two points
        return total / len(points), picture.gradient()


class _Pairs:
    """The exponents of equation 4.34 for a picture, and the chain rule back through them, as matrix products."""

    def __init__(self, points: np.ndarray, sharpness: np.ndarray) -> None:
        self.points, self.sharpness = points, sharpness
        self.extended = np.column_stack([points, np.ones(len(points))]).astype(sharpness.dtype)
        # Row i of `left @ right` is -||y_i - y_j||² / σ_i², up to a constant that normalising removes.
        self.left = sharpness * self.extended
        self.right = np.vstack([2 * points.T, -(points**2).sum(axis=1)]).astype(sharpness.dtype)
        self.forces = np.zeros(self.extended.shape)

    def soft_neighbours(self, rows: slice) -> tuple[np.ndarray, np.ndarray]:
        return _softmax(self.left[rows] @ self.right, rows.start)

    def add_forces(self, rows: slice, slopes: np.ndarray) -> None:
        self.forces[rows] += self.sharpness[rows] * (slopes @ self.extended)
        self.forces += slopes.T @ self.left[rows]

    def gradient(self) -> np.ndarray:
        return 2 / len(self.points) * (self.forces[:, :-1] - self.forces[:, -1:] * self.points)


def _blocks(n: int) -> list[slice]:
    size = max(_BLOCK // n, 16)
    return [slice(first, first + size) for first in range(0, n, size)]


def _softmax(exponents: np.ndarray, first_row: int = 0) -> tuple[np.ndarray, np.ndarray]:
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
