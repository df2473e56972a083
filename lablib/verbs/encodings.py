"""From counts to vectors: the paper's three encodings, and a better one."""

import numpy as np
import pandas as pd
from scipy import sparse
from sklearn.preprocessing import normalize

from lablib._support import arguments
from lablib.som import SOM
from lablib.spaces import WordSpace, memory
from lablib.verbs.condensing import condense, flatten, precise
from lablib.verbs.counting import POSITIONS, VerbCounts

ENCODINGS = ("morphosyntax", "nouns", "noun_categories", "best")

_NOUN_ROWS, _NOUN_COLUMNS = 16, 10


def encode(counts: VerbCounts, encoding: str, seed: int | None = 0) -> WordSpace:
    """A vector for each verb.

    Parameters
    ----------
    encoding
        "morphosyntax": the 63 conditional probabilities of experiment 1. "nouns": those of the nouns, projected to
        3 x 500 dimensions (experiment 2). "noun_categories": those of 160 noun categories (experiment 3).
        "best", which is ours: PPMI of neighbouring word forms, reduced to 70 principal components (`condense`), with
        a t-SNE layout added to guide the map (`flatten`).
    seed
        For the random projections, the noun map and the layout. The first encoding draws nothing.

    Examples
    --------
    >>> from lablib import datasets
    >>> encode(datasets.finnish_verbs(), "nouns")
    WordSpace(600 words x 1,500 features)
    """
    _check(counts)
    arguments.one_of(ENCODINGS, encoding=encoding)
    if encoding == "morphosyntax":
        return probabilities(counts.morphosyntax)
    if encoding == "nouns":
        return probabilities(recode(counts.nouns, projection(len(counts.noun_verbs), seed=seed)))
    if encoding == "noun_categories":
        codes = sparse.eye_array(_NOUN_ROWS * _NOUN_COLUMNS, format="csr")[noun_categories(counts, seed).to_numpy()]
        return probabilities(recode(counts.nouns, codes))
    return flatten(condense(counts.neighbours), seed=seed)


def probabilities(table: WordSpace) -> WordSpace:
    """Each count divided by how often its row's verb occurred: P(feature at a position | verb)."""
    if not isinstance(table, WordSpace) or table.frequencies is None or (table.frequencies <= 0).any():
        raise ValueError("The table must say how often each verb occurred, as those of `VerbCounts` do.")
    return WordSpace(
        table.words, table.features, table.dense() / table.frequencies.to_numpy()[:, None], table.frequencies
    )


def projection(n: int, dimensions: int = 500, ones: int = 5, seed: int | None = 0) -> sparse.csr_array:
    """The paper's random projection: a row for each of `n` words, with `ones` ones in random columns.

    Examples
    --------
    >>> projection(3, 10, 2).sum(axis=1).tolist()
    [2.0, 2.0, 2.0]
    """
    arguments.whole(n=n, dimensions=dimensions)
    arguments.whole(ones=ones, most=dimensions)
    memory.require(24 * n * ones, f"A projection of {n:,} words", "Ask for fewer words or ones.")
    rng, columns = np.random.default_rng(seed), np.empty((n, ones), dtype=int)
    for done, last in enumerate(range(dimensions - ones, dimensions)):  # Floyd's sampling, for all rows at once
        drawn = rng.integers(last + 1, size=n)
        columns[:, done] = np.where((columns[:, :done] == drawn[:, None]).any(axis=1), last, drawn)
    cells = np.ones(columns.size), np.sort(columns).ravel(), ones * np.arange(n + 1)
    return sparse.csr_array(cells, shape=(n, dimensions))


def noun_vectors(counts: VerbCounts, seed: int | None = 0) -> WordSpace:
    """The nouns, by the verbs within five tokens of them, projected to 500 dimensions and at unit length.

    The paper names no weighting. We take log(1 + count) times PPMI, so that neither "be" nor a chance meeting
    with a rare verb decides.
    """
    _check(counts)
    table = precise(counts.noun_verbs)
    weights = table.weight("log").matrix * table.weight("ppmi").matrix
    projected = weights @ projection(table.shape[1], seed=seed).toarray()
    # Sums of zeros and ones all lean the same way, the more so for a frequent noun. Centring takes that out.
    projected -= projected.mean(axis=1, keepdims=True)
    # WordSpace.normalise would turn so large a table to single precision.
    return WordSpace(table.words, range(projected.shape[1]), normalize(projected, copy=False), table.frequencies)


def noun_categories(counts: VerbCounts, seed: int | None = 0) -> pd.Series:
    """Each noun's unit on a 16 x 10 map of `noun_vectors`, with the commonest nouns first."""
    vectors = noun_vectors(counts, seed)
    units = SOM(_NOUN_ROWS, _NOUN_COLUMNS, init="sample", random_state=seed).fit_predict(vectors.matrix)
    return pd.Series(units, vectors.words, name="category")


def recode(nouns: WordSpace, codes: sparse.csr_array | np.ndarray) -> WordSpace:
    """`VerbCounts.nouns` with each noun replaced by its row of `codes`, at each position apart."""
    if np.ndim(codes) != 2 or len(POSITIONS) * codes.shape[0] != nouns.shape[1]:
        raise ValueError(f"`codes` needs a row for each of the {nouns.shape[1] // len(POSITIONS):,} nouns.")
    matrix = nouns.matrix @ sparse.block_diag([sparse.csr_array(codes)] * len(POSITIONS), format="csr")
    names = [f"{column}:{offset:+}" for offset in POSITIONS for column in range(codes.shape[1])]
    return WordSpace(nouns.words, names, matrix, nouns.frequencies)


def _check(counts: VerbCounts) -> None:
    if not isinstance(counts, VerbCounts):
        raise TypeError("Expected count tables, as `datasets.finnish_verbs()` or `verbs.count(tokens)` gives.")
