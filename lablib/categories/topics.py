"""Latent Dirichlet allocation (section 4.6.6), with words as the documents."""

from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from lablib._support import arguments
from lablib.categories import engines, starts
from lablib.categories.fitting import Fit, expectation_maximisation
from lablib.categories.tables import word_index
from lablib.categories.tokens import as_documents, cell_probabilities, log_likelihood, round_up
from lablib.spaces import WordSpace

LIBRARIES = {"gibbs": engines.gibbs, "gensim": engines.variational}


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
    method, start
        The path that the fit took: "fast", "em", "gibbs" or "gensim", from "k-means", "random" or "given".
    """

    word_topics: pd.DataFrame
    topic_features: pd.DataFrame
    converged: bool
    iterations: int
    method: str
    start: str

    def perplexity(self, space: Any) -> float:
        """Among how many equally likely features the model in effect guesses, for the tokens of `space`.

        `space` has the model's words, as `hold_out` gives them. Features unseen in training are left out.
        """
        counts = round_up(space).subset(self.word_topics.index, self.topic_features.columns).matrix
        if not counts.nnz:
            raise ValueError("None of these tokens has a feature that was seen in training. Hold out more.")
        probabilities = cell_probabilities(counts, self.word_topics.to_numpy(), self.topic_features.to_numpy())
        return float(np.exp(-log_likelihood(counts, probabilities)))


def lda(space: Any, n_topics: int, *, seed: int | None = 0, as_model: bool = False, **options: Any) -> Any:
    """Each word's probability of each topic, θ, as a frame of words by topics. `space` holds counts or PPMI.

    The `options` are `method`, `start`, `alpha`, `beta` and `iterations`: see `fit_lda`, which is this `as_model`.
    The frame's `attrs` name the `method` and the `start`, and say whether it `converged`, after how many `iterations`.

    Examples
    --------
    >>> counts = [[9, 8, 0, 0], [7, 9, 0, 0], [0, 0, 8, 9], [0, 0, 9, 6]]
    >>> topics = lda(pd.DataFrame(counts, index=["oak", "elm", "red", "blue"]), 2)
    >>> topic = topics.idxmax(axis=1)
    >>> bool(topic["oak"] == topic["elm"] != topic["red"] == topic["blue"]), topics.attrs["start"]
    (True, 'k-means')
    """
    tokens = round_up(space)  # weights become whole tokens
    documents = as_documents(tokens, n_topics)  # each word is a document, and its contexts are its tokens
    method, start, alpha, beta, iterations = _recipe(documents, n_topics, **options)
    if method in LIBRARIES:  # Gibbs sampling (equation 4.32), or gensim's variational method
        fit = LIBRARIES[method](documents.matrix, n_topics, seed, alpha, beta, iterations)
    else:
        # Start with a guess at each word's topics. By default, k-means clusters the words.
        shares = start.shares(documents.matrix, n_topics, np.random.default_rng(seed))
        # Then EM: split each token among the topics, count the shares to get new dice, and repeat.
        fit = expectation_maximisation(documents.matrix, shares, alpha, beta, iterations)
        # By default, a quarter of each mixture is kept from the start: a small topic learns its words by heart.
        fit = fit._replace(theta=(1 - start.kept) * fit.theta + start.kept * shares)
    model = _labelled(fit, tokens, documents, method, start.name)
    return model if as_model else model.word_topics


def fit_lda(space: Any, n_topics: int, *, seed: int | None = 0, **options: Any) -> TopicModel:
    """The whole model, with φ and the perplexity as well as θ. `lda??` shows the steps.

    Parameters
    ----------
    method
        "fast", the default: EM from a clustering of the words by k-means (see `kmeans_start`). "em": EM alone, from
        random mixtures. "gibbs": the thesis's sampler, by tomotopy. "gensim": gensim's variational method.
    start
        For "fast" and "em": words by topics, such as the result of `ica`, in place of the method's own start. Its
        positive values, squared, become the first mixtures, and EM alone does the rest.
    alpha, beta
        The priors on a word's topics and on a topic's features. By default 0.1 and 0.05; for "gibbs", the
        thesis's 50 / `n_topics` and 0.01; for "gensim", its own 1 / `n_topics`.
    iterations
        At most 300 steps of EM, exactly 500 Gibbs sweeps or exactly 20 passes of gensim, unless you say otherwise.
    """
    return lda(space, n_topics, seed=seed, as_model=True, **options)


def kmeans_start(space: Any, n_topics: int, *, seed: int | None = 0) -> pd.DataFrame:
    """The mixtures from which `lda` starts with this seed, before any step of LDA: to see what the rest adds.

    Examples
    --------
    >>> kmeans_start([[9, 0], [7, 0], [0, 8]], 2).max(axis=1).round(2).tolist()
    [0.99, 0.99, 0.99]
    """
    tokens = round_up(space)
    documents = as_documents(tokens, n_topics)
    return _mixtures(starts.KMEANS.shares(documents.matrix, n_topics, np.random.default_rng(seed)), tokens, documents)


def _recipe(
    documents: WordSpace,
    n_topics: int,
    method: str = "fast",
    start: Any = None,
    alpha: float | None = None,
    beta: float | None = None,
    iterations: int | None = None,
) -> tuple[str, starts.Start, float, float, int]:
    """The options, checked, with the method's usual value for each that was left out."""
    usual = {
        "fast": (starts.KMEANS, 0.1, 0.05, 300),
        "em": (starts.RANDOM, 0.1, 0.05, 300),
        "gibbs": (starts.RANDOM, 50 / n_topics, 0.01, 500),
        "gensim": (starts.RANDOM, 1 / n_topics, 1 / n_topics, 20),
    }
    arguments.one_of(usual, method=method)
    arguments.number(alpha=alpha, beta=beta, positive=True, optional=True)
    arguments.whole(iterations=iterations, optional=True)
    if start is not None:
        if method in LIBRARIES:
            raise ValueError(f"The method {method!r} always starts at random. Use `start` with 'fast' or 'em'.")
        method, start = "em", starts.given(start, documents.words, n_topics)
    own_start, own_alpha, own_beta, most = usual[method]
    return method, start or own_start, float(alpha or own_alpha), float(beta or own_beta), iterations or most


def _mixtures(shares: np.ndarray, tokens: WordSpace, documents: WordSpace) -> pd.DataFrame:
    topics = pd.RangeIndex(shares.shape[1], name="topic")
    theta = pd.DataFrame(shares.astype(float), documents.words, topics)
    return theta.reindex(word_index(tokens), fill_value=1 / len(topics))


def _labelled(fit: Fit, tokens: WordSpace, documents: WordSpace, method: str, start: str) -> TopicModel:
    theta = _mixtures(fit.theta, tokens, documents)
    phi = pd.DataFrame(fit.phi.astype(float), theta.columns, pd.Index(documents.features, name="feature"))
    theta.attrs = {"method": method, "start": start, "converged": bool(fit.converged), "iterations": fit.iterations}
    return TopicModel(theta, phi, **theta.attrs)
