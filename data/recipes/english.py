"""The English count tables. Frequency alone chooses the features. Every word is counted, and some rows are shipped."""

from collections.abc import Iterable, Iterator

import numpy as np
from scipy import sparse

from lablib import datasets, spaces, text
from lablib.datasets import download
from lablib.datasets.english_tables import ENGLISH
from lablib.spaces import WordSpace
from lablib.spaces.recommendation import plurals

from . import gcide

THESIS_WORDS = 200_000
THESIS_FEATURES = 5_000
N_FEATURES = 50_000  # of the large table
N_WORDS = 30_000  # the large table ships the rows of so many words, whatever the tests ask for
RARE = 300  # occurrences, up to which a word keeps the contexts that it met only once


def corpus() -> Iterator[list[str]]:
    """The text behind every English table, a paragraph at a time."""
    definitions = list(gcide.definitions())  # first, so that a missing dictionary stops us before the downloads
    yield from text.read(download.fetch("wikipedia-more"), unit="paragraph")
    yield from filter(None, map(text.tokenise, definitions))
    yield from text.read(download.fetch("wikipedia"), unit="paragraph")


def build() -> None:
    """Count the large table, and the other windows for the evaluation words."""
    tested = set(datasets.evaluation_words(downloads=True))
    numbered = text.number(corpus())
    ENGLISH.mkdir(exist_ok=True)
    table = uncut(numbered)
    save(cut(table, {*table.words[:N_WORDS], *tested}))
    rows = [word for word in table.words if word in tested]
    for name, window, columns in [("positions", 2, "positions"), ("wide", 10, "together")]:
        counts = spaces.count(numbered, window, words=rows, n_features=THESIS_FEATURES, columns=columns)
        counts.save(ENGLISH / f"{name}.npz")


def uncut(numbered: text.Numbered) -> WordSpace:
    """The large table with a row for every word of the text."""
    return pruned(spaces.count(numbered, 2, n_features=N_FEATURES))


def pruned(counts: WordSpace) -> WordSpace:
    """Drop the contexts that a common word met only once. That halves the table, and rare words lose nothing."""
    common = np.asarray(counts.frequencies) > RARE
    matrix = counts.matrix.copy()
    matrix.data[(matrix.data == 1) & np.repeat(common, np.diff(matrix.indptr))] = 0
    totals = counts.matrix.sum(axis=0) if counts.feature_totals is None else counts.feature_totals
    return WordSpace(counts.words, counts.features, matrix, counts.frequencies, totals)


def cut(table: WordSpace, words: Iterable[str]) -> WordSpace:
    """The rows of `words` and of every plural that `spaces.recommended` may pool with a row, so that none changes."""
    kept: set[str] = set()
    while new := {word for word in words if word in table} - kept:
        kept |= new
        words = [form for word in new for form in plurals(word)]
    return table.subset([word for word in table.words if word in kept])


def save(table: WordSpace) -> None:
    """Write the table as a sum of two. One is symmetric, so that only half of it takes room."""
    square = table.matrix[:N_WORDS, :N_WORDS]
    square = sparse.csr_array(square.multiply(square > 1))
    WordSpace(table.words[:N_WORDS], table.features[:N_WORDS], square).save(ENGLISH / "square.npz")
    square.resize(table.shape)
    rest = WordSpace(table.words, table.features, table.matrix - square, table.frequencies, table.feature_totals)
    rest.save(ENGLISH / "rest.npz")
