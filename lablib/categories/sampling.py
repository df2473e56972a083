"""Collapsed Gibbs sampling as notebook 08 builds it: one step, and the counts that a whole run leaves."""

from typing import Any, overload

import numpy as np
from numpy.typing import ArrayLike

from lablib._support import arguments
from lablib.categories import engines
from lablib.categories.tokens import round_up
from lablib.spaces import memory


def gibbs_sampler(
    weights: Any, n_topics: int, alpha: float, beta: float, sweeps: int, seed: int | None = 0
) -> tuple[np.ndarray, np.ndarray]:
    """The tokens in each topic after so many sweeps from a random start: documents by topics, and topics by features.

    `weights` is documents by features, and is rounded up to whole tokens. The sampling is tomotopy's.

    Examples
    --------
    >>> by_document, by_topic = gibbs_sampler([[1.2, 0, 3], [0, 4, 0]], 2, alpha=0.1, beta=0.1, sweeps=5)
    >>> by_document.sum(axis=1).tolist(), by_topic.sum(axis=0).tolist()
    ([5, 4], [2, 4, 3])
    """
    arguments.whole(n_topics=n_topics, most=engines.MOST_TOPICS)
    arguments.whole(sweeps=sweeps, least=0)
    arguments.number(alpha=alpha, beta=beta, positive=True)
    counts = round_up(weights).matrix
    memory.require(8 * n_topics * sum(counts.shape), f"Counting {n_topics:,} topics", "Ask for fewer.")
    rows = np.flatnonzero(counts.sum(axis=1))
    model = engines.random_start(counts[rows], n_topics, seed, alpha, beta)
    model.train(sweeps, workers=1)
    by_document, by_topic = np.zeros((counts.shape[0], n_topics), int), np.zeros((n_topics, counts.shape[1]), int)
    columns = np.array(list(map(int, model.used_vocabs)))
    for row, document in zip(rows, model.docs, strict=True):
        by_document[row] = np.bincount(document.topics, minlength=n_topics)
        np.add.at(by_topic, (document.topics, columns[document.words]), 1)
    return by_document, by_topic


@overload
def topic_chances(
    by_document: ArrayLike, by_topic: ArrayLike, document: int, feature: int, topic: int, alpha: float, beta: float
) -> np.ndarray: ...
@overload
def topic_chances(
    feature_counts: ArrayLike,
    word_counts: ArrayLike,
    topic_totals: ArrayLike,
    n_features: int,
    alpha: float,
    beta: float,
) -> np.ndarray: ...
def topic_chances(*given: Any, **named: Any) -> np.ndarray:
    """Equation 4.32: the probability of each topic for one token. The counts can be given in two ways.

    `topic_chances(by_document, by_topic, document, feature, topic, alpha, beta)`, as in notebook 08, takes the tables
    of `gibbs_sampler`. They still include the token, under `topic`.

    `topic_chances(feature_counts, word_counts, topic_totals, n_features, alpha, beta)` takes the equation's own terms,
    without the token: how many tokens each topic has of its feature, in its document, and in all.

    Examples
    --------
    >>> topic_chances([[2, 1], [5, 5]], [[4, 3], [0, 6]], 0, 0, 0, alpha=1, beta=1).round(2).tolist()
    [0.8, 0.2]
    >>> topic_chances([3, 0], [1, 1], [6, 6], n_features=2, alpha=1, beta=1).round(2).tolist()
    [0.8, 0.2]
    """
    return _from_terms(*given, **named) if len(given) + len(named) == 6 else _from_tables(*given, **named)


def _from_tables(
    by_document: ArrayLike, by_topic: ArrayLike, document: int, feature: int, topic: int, alpha: float, beta: float
) -> np.ndarray:
    documents, topics = np.asarray(by_document, dtype=float), np.asarray(by_topic, dtype=float)
    if documents.ndim != 2 or topics.ndim != 2 or documents.shape[1] != len(topics):
        raise ValueError("by_document must be documents by topics, and by_topic topics by features.")
    arguments.whole(document=document, least=0, most=len(documents) - 1)
    arguments.whole(feature=feature, least=0, most=topics.shape[1] - 1)
    arguments.whole(topic=topic, least=0, most=len(topics) - 1)
    if min(documents[document, topic], topics[topic, feature]) < 1:
        raise ValueError(f"The tables must still include the token, but they have no such token in topic {topic}.")
    own = np.arange(len(topics)) == topic
    terms = topics[:, feature] - own, documents[document] - own, topics.sum(axis=1) - own
    return _from_terms(*terms, topics.shape[1], alpha, beta)


def _from_terms(
    feature_counts: ArrayLike,
    word_counts: ArrayLike,
    topic_totals: ArrayLike,
    n_features: int,
    alpha: float,
    beta: float,
) -> np.ndarray:
    parts = [np.asarray(part, dtype=float) for part in (feature_counts, word_counts, topic_totals)]
    if any(part.ndim != 1 or not len(part) or part.shape != parts[0].shape for part in parts):
        raise ValueError("Expected three lists of the same length, each with a count for every topic.")
    arguments.whole(n_features=n_features)
    arguments.number(alpha=alpha, beta=beta, positive=True)
    if not np.min(parts) >= 0:
        raise ValueError("Counts cannot be negative or NaN.")
    of_feature, in_word, totals = parts
    weights = (of_feature + beta) / (totals + n_features * beta) * (in_word + alpha)
    return weights / weights.sum()
