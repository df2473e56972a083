"""The best general recipe that the workbook found.

Its numbers were chosen on the tuning categories and on WordSim without Battig's words. docs/evaluation.md says how.
"""

import re
from typing import Any

import numpy as np
import pandas as pd
from scipy import sparse

from lablib import text
from lablib.spaces import matrices, weighting
from lablib.spaces.space import WordSpace, as_space
from lablib.spaces.vocabulary import Choice

SMOOTHING = 0.85
SHIFT = 3.0
PLURAL_COSINE = 0.03  # below it, a plural is another word: new and news
PLURAL_SAY = 0.75  # 0 adds a plural's counts as they are, and 1 scales them to the singular's total
ITSELF = 0.3  # the weight of a word as its own context, where all its other contexts together have length 1
RARE = 2000  # a singular and plural with fewer counts than this may lack a cosine by chance: a dictionary decides
ENGLISH = 0.85  # the share of an English text's tokens, at least, that an English dictionary knows
_JUDGED = 500  # rows, and contexts, by which the language is judged
_CELLS_AT_ONCE = 1_000_000


def recommended(counts: WordSpace | Any, words: Choice = None, *, inflections: bool | None = None) -> WordSpace:
    """Turn counts into a good space for comparing meanings. It is sparse, and its rows have length 1.

    In English, a word first takes in the counts of its regular plural. The weights are then PPMI with smoothed
    contexts, lowered by log 3 so that only clear associations remain, and discounted by n / (n + 1) for a pair that
    was seen n times. Last, a word becomes a context of itself, so that two words also gain from meeting each other.

    Parameters
    ----------
    words
        The rows wanted, which is quicker than all. Choose them here and not beforehand, or their plurals are lost.
    inflections
        By default plurals are pooled if the table's commonest words show the text to be English. False keeps *dog* and
        *dogs* apart, as a study of grammar must. True pools them whatever the words look like.

    Examples
    --------
    >>> table = [[1, 0, 0], [0, 4, 0], [0, 5, 0], [0, 0, 90]]
    >>> counts = WordSpace(["ewe", "ewes", "goat", "car"], ["old", "graze", "drive"], table)
    >>> recommended(counts).similarity("ewe", "goat") > counts.similarity("ewe", "goat")
    True
    """
    counts = as_space(counts)
    if matrices.values(counts.matrix).min(initial=0) < 0:
        raise ValueError("`recommended` starts from counts, and this table has negative values.")
    table = sparse.csr_array(counts.matrix)
    totals = matrices.column_sums(table) if counts.feature_totals is None else counts.feature_totals
    chosen = counts if words is None else counts.subset(words)
    rows = counts.rows(chosen.words)
    mixture = sparse.eye_array(len(counts), format="csr", dtype=matrices.float_type(table))[rows]
    if _is_english(counts, totals) if inflections is None else inflections:
        mixture = mixture + _plural_shares(counts, rows, table, totals)
    itself = ITSELF * _unit(mixture.sign() @ _own_columns(counts, mixture.dtype))
    parts = []
    for part in _parts(np.diff(table.indptr)[rows]):
        weights = _weights(_mix(mixture[part], table), totals)
        has_contexts = np.diff(weights.indptr) > 0
        parts.append(_unit(weights + matrices.scale_rows(itself[part], has_contexts).astype(weights.dtype)))
    return WordSpace(chosen.words, counts.features, sparse.vstack(parts, format="csr"), chosen.frequencies)


def plurals(word: str) -> list[str]:
    """How an English word would spell its regular plural. Words of one or two letters get none.

    >>> [plurals(word) for word in ["pony", "fox", "hero", "it"]]
    [['ponies'], ['foxes'], ['heros', 'heroes'], []]
    """
    if len(word) < 3 or not word.isalpha():
        return []
    if re.search("[^aeiou]y$", word):
        return [word[:-1] + "ies"]
    if word.endswith(("s", "x", "z", "ch", "sh")):
        return [word + "es"]
    return [word + "s", word + "es"] if word.endswith("o") else [word + "s"]


def _is_english(counts: WordSpace, totals: np.ndarray) -> bool:
    """Whether an English dictionary knows the table's commonest words. Those of one or two letters tell nothing."""
    from simplemma import is_known

    contexts = pd.Series(totals, counts.features).nlargest(_JUDGED).rename(lambda name: name.partition(":")[0])
    rows = pd.Series(matrices.row_sums(counts.matrix[:_JUDGED]), counts.words[:_JUDGED])
    sizes = [(word, size) for word, size in pd.concat([contexts, rows]).items() if len(word) > 2 and word.isalpha()]
    return sum(size for word, size in sizes if is_known(word, "en")) > ENGLISH * sum(size for _, size in sizes)


def _mix(shares: sparse.csr_array, table: sparse.csr_array) -> sparse.csr_array:
    """`shares @ table`, without making a copy of the whole table in floats."""
    used = np.unique(shares.indices)
    return shares[:, used] @ matrices.as_type(table[used], shares.dtype)


def _weights(counts: sparse.csr_array, totals: np.ndarray) -> sparse.csr_array:
    """Shifted and discounted PPMI, in rows of length 1."""
    ppmi = weighting.weigh(counts, "ppmi", totals, SMOOTHING, 1, "words")
    # In a small table nothing may be three times as likely as chance, so the shift takes half of a row's best at most.
    shifts = np.minimum(np.log(SHIFT), ppmi.max(axis=1).toarray() / 2)
    ppmi.data = np.maximum(ppmi.data - np.repeat(shifts.astype(ppmi.dtype), np.diff(ppmi.indptr)), 0)
    return _unit(ppmi * matrices.with_values(counts, counts.data / (counts.data + 1)))


def _unit(table: sparse.csr_array) -> sparse.csr_array:
    table.sort_indices()
    lengths = np.sqrt(matrices.row_sums(table, np.square))
    return matrices.compact(matrices.scale_rows(table, matrices.reciprocal(lengths)))


def _own_columns(counts: WordSpace, dtype: np.dtype) -> sparse.csr_array:
    """A 1 where a row and a column are the same word. A column that is named by a number may be a document."""
    columns = pd.Index(counts.features).get_indexer(counts.words)
    rows = np.flatnonzero((columns >= 0) & ~pd.Index(counts.words).str.isdigit())
    return sparse.csr_array((np.ones(len(rows), dtype), (rows, columns[rows])), shape=counts.shape)


def _plural_shares(
    counts: WordSpace, rows: np.ndarray, table: sparse.csr_array, totals: np.ndarray
) -> sparse.csr_array:
    """How much of each row of the table is added to each of `rows`."""
    found = [(place, form) for place, row in enumerate(rows) for form in plurals(counts.words[row]) if form in counts]
    places, forms = np.array([place for place, _ in found], int), counts.rows([form for _, form in found])
    sizes = matrices.row_sums(table)
    seen = (sizes[rows[places]] > 0) & (sizes[forms] > 0)
    places, forms, stems = places[seen], forms[seen], rows[places[seen]]
    result = sparse.csr_array((len(rows), len(counts)), dtype=matrices.float_type(table))
    if not seen.any():
        return result
    cosines = [
        (_weights(table[stems[part]], totals) * _weights(table[forms[part]], totals)).sum(axis=1)
        for part in _parts(np.diff(table.indptr)[stems])
    ]
    same_word = np.concatenate(cosines) >= PLURAL_COSINE
    for i in np.flatnonzero(~same_word & (sizes[stems] + sizes[forms] < RARE)):
        same_word[i] = text.lemma(counts.words[forms[i]], "en") == counts.words[stems[i]]
    shares = (sizes[stems] / sizes[forms]) ** PLURAL_SAY * same_word
    return matrices.compact(sparse.csr_array((shares.astype(result.dtype), (places, forms)), shape=result.shape))


def _parts(cells: np.ndarray) -> list[np.ndarray]:
    """Runs of rows with about the same number of cells, so that intermediate results stay small."""
    return np.split(np.arange(len(cells)), np.flatnonzero(np.diff(np.cumsum(cells) // _CELLS_AT_ONCE)) + 1)
