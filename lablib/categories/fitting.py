"""The fast way to fit LDA: move whole words between topics, then let each word mix its topics by EM."""

from typing import NamedTuple

import numpy as np
from scipy import sparse

from lablib.categories.tokens import cell_probabilities, log_likelihood
from lablib.progress import track
from lablib.spaces import matrices

TOLERANCE = 1e-4  # a fit has converged when a step gains less log-likelihood than this, per token
_KEPT = 0.25  # the share of a word's mixture that comes from `move_words`; chosen on the tuning set


class Fit(NamedTuple):
    """What every way of fitting returns: words by topics, and topics by features."""

    theta: np.ndarray
    phi: np.ndarray
    converged: bool
    iterations: int


def fast(counts: sparse.csr_array, n_topics: int, seed: int, alpha: float, beta: float, max_steps: int) -> Fit:
    """`move_words`, then EM from there."""
    chances = _rows_to_one(move_words(counts, n_topics, np.random.default_rng(seed)))
    fit = expectation_maximisation(counts, chances, alpha, beta, max_steps)
    # A topic with few words learns their tokens by heart, and then EM gives each of them that topic alone. The
    # chances were judged without a word's own tokens, so they still know which other topics it is like.
    return fit._replace(theta=(1 - _KEPT) * fit.theta + _KEPT * chances)


def plain(counts: sparse.csr_array, n_topics: int, seed: int, alpha: float, beta: float, max_steps: int) -> Fit:
    """EM alone, from nearly even random mixtures."""
    shares = np.random.default_rng(seed).gamma(100, size=(counts.shape[0], n_topics))
    return expectation_maximisation(counts, shares, alpha, beta, max_steps)


def move_words(counts: sparse.csr_array, n_topics: int, rng: np.random.Generator, rounds: int = 40) -> np.ndarray:
    """Deal the words to topics at random, and let them move to the topics that predict their contexts best.

    Gibbs sampling and EM move one token at a time, and a word's other tokens hold it where it is. Here all of a
    word's tokens move at once, judged by a topic's *other* words. The choices are random at first and ever
    greedier (annealing), and crowded topics are made less attractive, or a few would swallow the rest.

    Returns each word's chances of each topic, averaged over the last rounds. The constants come from the tuning set.
    """
    n, width = counts.shape
    rows = np.repeat(np.arange(n), np.diff(counts.indptr))
    lengths, cells = counts.sum(axis=1), counts.indices.astype(np.intp) * n_topics
    prior = np.float32(counts.data.mean() / 2)
    topic, price = rng.permutation(n) % n_topics, np.zeros(n_topics)
    shares = np.zeros((n, n_topics))
    for temperature in track(np.linspace(0.5, 0.1, rounds), "Moving words"):
        own = cells + topic[rows]
        seen = np.bincount(own, counts.data, width * n_topics).astype(np.float32)
        totals = np.bincount(topic, lengths, n_topics) + prior * width
        # The mean log probability of a word's tokens in each topic, with its own counts taken out.
        score = counts @ np.log(seen + prior).reshape(width, n_topics) / lengths[:, None] - np.log(totals)
        without = counts.data * np.log((seen[own] - counts.data).clip(0) + prior)
        score[np.arange(n), topic] = np.bincount(rows, without) / lengths - np.log(totals[topic] - lengths)
        score -= score.mean(axis=1, keepdims=True)
        score -= score.mean(axis=0)
        score /= score.std(axis=1, keepdims=True) + 1e-12
        for _ in range(10):  # Sinkhorn's balancing: raise a topic's price until it draws its share of the words
            chances = _softmax((score - price) / temperature)
            price += temperature * np.log(chances.mean(axis=0) * n_topics + 1e-6)
        drawn = (chances.cumsum(axis=1) < rng.random((n, 1))).sum(axis=1).clip(max=n_topics - 1)
        topic = np.where(rng.random(n) < 0.7, drawn, topic)  # if all moved at once, neighbours would swap for ever
        shares += 0.2 * (chances - shares)
    return shares


def expectation_maximisation(
    counts: sparse.csr_array, shares: np.ndarray, alpha: float, beta: float, max_steps: int
) -> Fit:
    """Repeat `em_step` until it gains nothing, from a first guess at each word's shares of the topics."""
    shares = _rows_to_one(shares.astype(np.float32))
    theta, phi = _rows_to_one(shares + np.float32(0.5 / shares.shape[1])), _rows_to_one((counts.T @ shares).T + beta)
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
    return _rows_to_one(by_word + alpha), _rows_to_one(by_feature + beta), log_likelihood(counts, probabilities)


def _softmax(scores: np.ndarray) -> np.ndarray:
    return _rows_to_one(np.exp(scores - scores.max(axis=1, keepdims=True)))


def _rows_to_one(values: np.ndarray) -> np.ndarray:
    return values / values.sum(axis=1, keepdims=True)
