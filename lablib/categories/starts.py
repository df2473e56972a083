"""Where LDA's EM starts: a first guess at each word's shares of the topics. The start decides much of the result."""

from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np
from scipy import sparse
from scipy.special import softmax

from lablib.categories.clusters import cosines_with_centres, main_directions
from lablib.categories.tables import as_table

_TEMPERATURE = 0.2  # chosen on the tuning set, like the part that is kept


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


def near_centres(counts: sparse.csr_array, n_topics: int, rng: np.random.Generator) -> np.ndarray:
    """Cluster the words by k-means, and share each word among the clusters whose centres it is near.

    Gibbs sampling and EM move one token at a time, and a word's other tokens hold it where it is. k-means moves whole
    words. Square roots keep the commonest contexts from deciding, and SVD drops the noise that would otherwise make it
    pay to cut a large group in two. Nothing here sets the size of a group.
    """
    points = main_directions(counts.sqrt(), n_topics, rng)
    return softmax(cosines_with_centres(points, n_topics, rng) / _TEMPERATURE, axis=1)


def given(table: Any, words: list[str], n_topics: int) -> Start:
    """The start from a table of words by topics, such as the result of `ica`: its positive values, squared."""
    values = as_table(table).subset(words).dense()
    if values.shape[1] != n_topics:
        raise ValueError(f"`start` has {values.shape[1]} columns, but there are {n_topics} topics.")
    return Start("given", lambda *_: values.clip(0) ** 2 + 1e-6)


RANDOM = Start("random", nearly_even)
# A topic with few words learns their tokens by heart, and then EM gives each of them that topic alone. The start still
# knows which other topics a word is like, so a quarter of it is kept.
KMEANS = Start("k-means", near_centres, kept=0.25)
