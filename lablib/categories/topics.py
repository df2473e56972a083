"""Latent Dirichlet allocation (section 4.6.6), with words as the documents."""

from dataclasses import dataclass
from typing import Any, Literal

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike
from scipy import sparse

from lablib._support import arguments
from lablib.categories import engines, fitting
from lablib.categories.tables import as_table, word_index
from lablib.categories.tokens import cell_probabilities, log_likelihood, round_up
from lablib.spaces import matrices, memory

Method = Literal["fast", "em", "gibbs", "gensim"]

_METHODS = {"fast": fitting.fast, "em": fitting.plain, "gibbs": engines.gibbs, "gensim": engines.variational}
_ITERATIONS = {"fast": 300, "em": 300, "gibbs": 500, "gensim": 20}


@dataclass(frozen=True)
class TopicModel:
    """A fitted LDA.

    Attributes
    ----------
    word_topics
        θ: words by topics. Each row sums to 1. A word with no tokens has every topic alike.
    topic_features
        φ: topics by features, without those features that never occur. Each row sums to 1.
    converged
        Whether the last step gained under 0.0001 in log-likelihood per token.
    """

    word_topics: pd.DataFrame
    topic_features: pd.DataFrame
    converged: bool
    iterations: int

    def perplexity(self, space: Any) -> float:
        """Among how many equally likely features the model in effect guesses, for the tokens of `space`.

        `space` has the model's words, as `hold_out` gives them. Features unseen in training are left out.
        """
        counts = round_up(space).subset(self.word_topics.index, self.topic_features.columns).matrix
        if not counts.nnz:
            raise ValueError("None of these tokens has a feature that was seen in training. Hold out more.")
        probabilities = cell_probabilities(counts, self.word_topics.to_numpy(), self.topic_features.to_numpy())
        return float(np.exp(-log_likelihood(counts, probabilities)))


def lda(space: Any, n_topics: int, *, seed: int = 0, **options: Any) -> pd.DataFrame:
    """Each word's probability of each topic, as a frame of words by topics. The options are those of `fit_lda`.

    `attrs["converged"]` says whether the fit came to rest, and `attrs["iterations"]` when.

    Examples
    --------
    >>> counts = [[9, 8, 0, 0], [7, 9, 0, 0], [0, 0, 8, 9], [0, 0, 9, 6]]
    >>> topics = lda(pd.DataFrame(counts, index=["oak", "elm", "red", "blue"]), 2)
    >>> topic = topics.idxmax(axis=1)
    >>> bool(topic["oak"] == topic["elm"] != topic["red"] == topic["blue"]), topics.attrs["converged"]
    (True, True)
    """
    return fit_lda(space, n_topics, seed=seed, **options).word_topics


def fit_lda(
    space: Any,
    n_topics: int,
    *,
    seed: int = 0,
    method: Method = "fast",
    start: pd.DataFrame | None = None,
    alpha: float | None = None,
    beta: float | None = None,
    iterations: int | None = None,
) -> TopicModel:
    """Fit LDA to counts, or to weights such as PPMI, which `round_up` turns into counts.

    Parameters
    ----------
    method
        "fast": deal the words to topics at random, move them whole, and finish by EM. "em": EM alone, from random
        mixtures. "gibbs": the thesis's sampler, by tomotopy. "gensim": gensim's variational method.
    start
        For "fast" and "em": words by topics, such as the result of `ica`, in place of the random start. Its
        positive values, squared, become the first mixtures.
    alpha, beta
        The priors on a word's topics and on a topic's features. By default 0.1 and 0.05; for "gibbs", the
        thesis's 50 / `n_topics` and 0.01; for "gensim", its own 1 / `n_topics`.
    iterations
        At most 300 steps of EM, exactly 500 Gibbs sweeps or exactly 20 passes of gensim, unless you say otherwise.
    """
    if method not in _ITERATIONS:
        raise ValueError(f"There is no method {method!r}. Choose from {', '.join(_ITERATIONS)}.")
    if start is not None and method not in ("fast", "em"):
        raise ValueError(f"The method {method!r} always starts at random. Use `start` with 'fast' or 'em'.")
    arguments.whole(n_topics=n_topics)
    iterations = _ITERATIONS[method] if iterations is None else iterations
    arguments.whole(iterations=iterations)
    usual = {"gibbs": (50 / n_topics, 0.01), "gensim": (1 / n_topics, 1 / n_topics)}.get(method, (0.1, 0.05))
    alpha, beta = float(usual[0] if alpha is None else alpha), float(usual[1] if beta is None else beta)
    if not (0 < alpha < np.inf and 0 < beta < np.inf):
        raise ValueError(f"The priors must be positive numbers, not alpha={alpha} and beta={beta}.")

    tokens = round_up(space)
    rows, columns = (np.flatnonzero(tokens.matrix.sum(axis=axis)) for axis in (1, 0))
    if n_topics > len(rows):
        raise ValueError(f"Only {len(rows)} words have any tokens, which is too few for {n_topics} topics.")
    memory.require(
        50 * tokens.matrix.nnz + 40 * n_topics * sum(tokens.shape),
        f"LDA with {n_topics} topics on {len(rows):,} words",
        "Take a .subset of the words or features, or ask for fewer topics.",
    )
    counts = sparse.csr_array(matrices.as_type(tokens.matrix, np.float32))[rows][:, columns]
    if start is None:
        fit = _METHODS[method](counts, n_topics, seed, alpha, beta, iterations)
    else:
        shares = _given_shares(start, tokens.words, n_topics)[rows]
        fit = fitting.expectation_maximisation(counts, shares, alpha, beta, iterations)

    topics, theta = pd.RangeIndex(n_topics, name="topic"), np.full((len(tokens), n_topics), 1 / n_topics)
    theta[rows] = fit.theta
    word_topics = pd.DataFrame(theta, word_index(tokens), topics)
    word_topics.attrs = {"converged": bool(fit.converged), "iterations": fit.iterations}
    features = pd.Index([tokens.features[column] for column in columns], name="feature")
    return TopicModel(word_topics, pd.DataFrame(fit.phi.astype(float), topics, features), **word_topics.attrs)


def topic_chances(
    feature_counts: ArrayLike,
    word_counts: ArrayLike,
    topic_totals: ArrayLike,
    n_features: int,
    alpha: float,
    beta: float,
) -> np.ndarray:
    """Equation 4.32: the probability of each topic for one token, which the counts must not include.

    Parameters
    ----------
    feature_counts, word_counts, topic_totals
        How many tokens each topic has: of this token's feature, in this token's word (its document), and in all.

    Examples
    --------
    >>> topic_chances([3, 0], [1, 1], [6, 6], n_features=2, alpha=1, beta=1).round(2).tolist()
    [0.8, 0.2]
    """
    parts = [np.asarray(part, dtype=float) for part in (feature_counts, word_counts, topic_totals)]
    if any(part.ndim != 1 or not len(part) or part.shape != parts[0].shape for part in parts):
        raise ValueError("Expected three lists of the same length, each with a count for every topic.")
    arguments.whole(n_features=n_features)
    if not (np.min(parts) >= 0 and alpha > 0 and beta > 0):
        raise ValueError("Counts cannot be negative or NaN, and alpha and beta must be positive.")
    of_feature, in_word, totals = parts
    weights = (of_feature + beta) / (totals + n_features * beta) * (in_word + alpha)
    return weights / weights.sum()


def _given_shares(start: pd.DataFrame, words: list[str], n_topics: int) -> np.ndarray:
    values = as_table(start).subset(words).dense()
    if values.shape[1] != n_topics:
        raise ValueError(f"`start` has {values.shape[1]} columns, but there are {n_topics} topics.")
    return values.clip(0) ** 2 + 1e-6
