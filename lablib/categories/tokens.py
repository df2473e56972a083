"""A word space as LDA sees it (Table 4.5): each word a document, whose tokens are its contexts."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike
from scipy import sparse

from lablib._support import arguments
from lablib.categories.tables import as_table
from lablib.spaces import WordSpace, matrices, memory

_MEAN_WEIGHT = 2  # chosen on the tuning set
_BLOCK = 1 << 20  # cells of the dense product to hold at a time


def round_up(space: Any) -> WordSpace:
    """Weights as whole numbers of tokens: the thesis rounds PPMI up. Counts stay as they are.

    Weights that are all at most 1, as in rows of length 1, would all become 1. They are first scaled to a mean of 2.

    Examples
    --------
    >>> round_up([[0.0, 0.2, 3.0, 3.1]]).dense().tolist()
    [[0, 1, 3, 4]]
    """
    table = as_table(space)
    matrix = matrices.compact(table.matrix)
    values = matrix.data.astype(float)
    if not len(values):
        raise ValueError("The table holds only zeros, so there are no tokens to find topics in.")
    if values.min() < 0:
        raise ValueError("LDA needs counts or PPMI, and this table has negative values. Use it before any reduction.")
    if values.min() < values.max() <= 1:
        values *= _MEAN_WEIGHT / values.mean()
    return WordSpace(table.words, table.features, matrices.with_values(matrix, np.ceil(values).astype(np.int64)))


def as_documents(tokens: WordSpace, n_topics: int) -> WordSpace:
    """The words and features that have any tokens, if so many topics can be fitted to them."""
    arguments.whole(n_topics=n_topics)
    rows, columns = (np.flatnonzero(tokens.matrix.sum(axis=axis)) for axis in (1, 0))
    if n_topics > len(rows):
        raise ValueError(f"Only {len(rows)} words have any tokens, which is too few for {n_topics} topics.")
    memory.require(
        50 * tokens.matrix.nnz + 40 * n_topics * sum(tokens.shape),
        f"LDA with {n_topics} topics on {len(rows):,} words",
        "Take a .subset of the words or features, or ask for fewer topics.",
    )
    counts = sparse.csr_array(matrices.as_type(tokens.matrix, np.float32))[rows][:, columns]
    return WordSpace([tokens.words[i] for i in rows], [tokens.features[i] for i in columns], counts)


def hold_out(space: Any, share: float = 0.1, seed: int | None = 0) -> tuple[WordSpace, WordSpace]:
    """Split the tokens at random into those to train on and a `share` to test on."""
    arguments.number(share=share, positive=True, most=1)
    if share == 1:
        raise ValueError("A share of 1 would hold out every token, and leave none to train on.")
    tokens = round_up(space)
    test = matrices.with_values(tokens.matrix, np.random.default_rng(seed).binomial(tokens.matrix.data, share))
    train = tokens.matrix - test
    return WordSpace(tokens.words, tokens.features, train), WordSpace(tokens.words, tokens.features, test)


def generate(theta: ArrayLike, phi: ArrayLike, n_tokens: int, seed: int | None = 0) -> np.ndarray:
    """LDA's story: for each token a topic from a row of `theta`, then a feature from that row of `phi`.

    Returns the counts, as documents by features.

    Examples
    --------
    >>> generate([[1, 0], [0, 1]], [[1, 0, 0], [0, 0, 1]], 5).tolist()
    [[5, 0, 0], [0, 0, 5]]
    """
    arguments.whole(n_tokens=n_tokens)
    mixtures, topics = np.asarray(theta, dtype=float), np.asarray(phi, dtype=float)
    if mixtures.ndim != 2 or topics.ndim != 2 or mixtures.shape[1] != len(topics):
        raise ValueError("theta must be documents by topics, and phi topics by features.")
    if not all((rows >= 0).all() and np.allclose(rows.sum(axis=1), 1) for rows in (mixtures, topics)):
        raise ValueError("Each row of theta and of phi must hold probabilities that sum to 1.")
    chances = mixtures @ topics
    return np.random.default_rng(seed).multinomial(n_tokens, chances / chances.sum(axis=1, keepdims=True))


def cell_probabilities(counts: sparse.csr_array, theta: np.ndarray, phi: np.ndarray) -> np.ndarray:
    """p(feature | word) = sum over topics of theta times phi (equation 4.33), for the stored cells of `counts`."""
    n, width = counts.shape
    result, step = np.empty(counts.nnz, theta.dtype), max(1, _BLOCK // width)
    for start in range(0, n, step):
        ends = counts.indptr[start : start + step + 1]
        places = np.repeat(np.arange(len(ends) - 1) * width, np.diff(ends)) + counts.indices[ends[0] : ends[-1]]
        result[ends[0] : ends[-1]] = (theta[start : start + step] @ phi).take(places)
    return result


def log_likelihood(counts: sparse.csr_array, probabilities: np.ndarray) -> float:
    """The mean log probability of a token, from `cell_probabilities`."""
    return float(np.sum(counts.data * np.log(probabilities), dtype=float) / counts.data.sum(dtype=float))
