"""The English count tables."""

from collections.abc import Iterator

import numpy as np

from lablib import datasets, spaces, text
from lablib.datasets import download
from lablib.datasets.english_tables import ENGLISH

from . import gcide

N_WORDS = 30_000
N_FEATURES = 5_000  # of the tables for the evaluation words, as in the thesis
RARE = 300  # occurrences, up to which a word keeps the contexts that it met only once
_PLURAL_COUNT = 5  # occurrences that a plural needs for a row
_OTHER = " "  # no token can be this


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
    frequency = dict(zip(numbered.words, numbered.frequencies.tolist(), strict=True))
    ranked = sorted(frequency, key=lambda word: (-frequency[word], word))
    plurals = {plural for word in tested for plural in (word + "s", word + "es", word.removesuffix("y") + "ies")}
    wanted = {*ranked[:N_WORDS], *tested, *(word for word in plurals if frequency.get(word, 0) >= _PLURAL_COUNT)}
    words = [word for word in ranked if word in wanted]
    ENGLISH.mkdir(exist_ok=True)
    pruned(spaces.count(numbered, 2, words=words, features=words)).save(ENGLISH / "counts.npz")

    # PMI needs the contexts' totals over all words. Counting the rest as one word gets them at little cost.
    kept = tested | set(ranked[:N_FEATURES])
    merged = text.number([word if word in kept else _OTHER for word in tokens] for tokens in numbered)
    rows, features = [word for word in words if word in tested], ranked[:N_FEATURES]
    spaces.count(merged, 2, features=features, columns="positions").subset(rows).save(ENGLISH / "positions.npz")
    spaces.count(merged, 10, features=features).subset(rows).save(ENGLISH / "wide.npz")


def pruned(counts: spaces.WordSpace) -> spaces.WordSpace:
    """Drop the pairs seen once, unless one of the two is rare. That halves the table, and rare words lose nothing."""
    common = np.asarray(counts.frequencies) > RARE
    matrix = counts.matrix.copy()
    matrix.data[(matrix.data == 1) & np.repeat(common, np.diff(matrix.indptr)) & common[matrix.indices]] = 0
    return spaces.WordSpace(counts.words, counts.features, matrix, counts.frequencies, counts.matrix.sum(axis=0))
