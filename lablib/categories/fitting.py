"""Fitting LDA by EM: split each token among the topics, and count the shares to get new dice."""

from typing import NamedTuple

import numpy as np
from scipy import sparse

from lablib.categories.tokens import cell_probabilities, log_likelihood
from lablib.progress import track
from lablib.spaces import matrices

TOLERANCE = 1e-4  # a fit has converged when a step gains less log-likelihood than this, per token


class Fit(NamedTuple):
    """What every way of fitting returns: words by topics, and topics by features."""

    theta: np.ndarray
    phi: np.ndarray
    converged: bool
    iterations: int


def expectation_maximisation(
    counts: sparse.csr_array, shares: np.ndarray, alpha: float, beta: float, max_steps: int
) -> Fit:
    """Repeat `em_step` until it gains nothing, from a first guess at each word's shares of the topics."""
    shares = rows_to_one(shares.astype(np.float32))
    theta, phi = rows_to_one(shares + np.float32(0.5 / shares.shape[1])), rows_to_one((counts.T @ shares).T + beta)
    likelihood, gain = -np.inf, np.inf
    for step in track(range(1, max_steps + 1), "Mixing topics"):
        before = likelihood
        theta, phi, likelihood = em_step(counts, theta, phi, alpha, beta)
        last_gain, gain = gain, likelihood - before
        if abs(gain) < TOLERANCE and gain <= last_gain < np.inf:  # from a random start, the gains first grow
            return Fit(theta, phi, True, step)
    return Fit(theta, phi, False, max_steps)


def em_step(
    counts: sparse.csr_array, theta: np.ndarray, phi: np.ndarray, alpha: float, beta: float
) -> tuple[np.ndarray, np.ndarray, float]:
    """Split every token among the topics, and count again. Returns theta, phi and the log-likelihood before."""
    probabilities = cell_probabilities(counts, theta, phi)
    # A token of word d and feature w gives topic j the share theta[d, j] * phi[j, w] / p(w | d).
    ratio = matrices.with_values(counts, counts.data / probabilities)
    by_word, by_feature = theta * (ratio @ phi.T), phi * (ratio.T @ theta).T
    return rows_to_one(by_word + alpha), rows_to_one(by_feature + beta), log_likelihood(counts, probabilities)


def rows_to_one(values: np.ndarray) -> np.ndarray:
    """Each row as shares of its sum."""
    return values / values.sum(axis=1, keepdims=True)
