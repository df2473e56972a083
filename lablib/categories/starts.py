"""Where LDA's EM starts: a first guess at each word's shares of the topics. The start decides much of the result."""

from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np
from scipy import sparse
from scipy.special import softmax

from lablib.categories.fitting import rows_to_one
from lablib.categories.tables import as_table
from lablib.progress import track


class Start(NamedTuple):
    """A way to start, under the `name` that a result reports.

    `shares(counts, n_topics, rng)` gives words by topics. The part `kept` of each final mixture comes from it.
    """

    name: str
    shares: Callable[[sparse.csr_array, int, np.random.Generator], np.ndarray]
    kept: float = 0.0


def nearly_even(counts: sparse.csr_array, n_topics: int, rng: np.random.Generator) -> np.ndarray:
    """Random mixtures, all close to the even one."""
    return rng.gamma(100, size=(counts.shape[0], n_topics))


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
            chances = softmax((score - price) / temperature, axis=1)
            price += temperature * np.log(chances.mean(axis=0) * n_topics + 1e-6)
        drawn = (chances.cumsum(axis=1) < rng.random((n, 1))).sum(axis=1).clip(max=n_topics - 1)
        topic = np.where(rng.random(n) < 0.7, drawn, topic)  # if all moved at once, neighbours would swap for ever
        shares += 0.2 * (chances - shares)
    return rows_to_one(shares)


def given(table: Any, words: list[str], n_topics: int) -> Start:
    """The start from a table of words by topics, such as the result of `ica`: its positive values, squared."""
    values = as_table(table).subset(words).dense()
    if values.shape[1] != n_topics:
        raise ValueError(f"`start` has {values.shape[1]} columns, but there are {n_topics} topics.")
    return Start("given", lambda *_: values.clip(0) ** 2 + 1e-6)


RANDOM = Start("random", nearly_even)
# A topic with few words learns their tokens by heart, and then EM gives each of them that topic alone. The moves were
# judged without a word's own tokens, so they still know which other topics it is like. The quarter that is kept of them
# was chosen on the tuning set.
BALANCED_MOVES = Start("size-balanced moves", move_words, kept=0.25)
