"""The word lists, the tables and the methods that the experiments on categories compare."""

from collections.abc import Callable, Iterable, Sequence
from functools import cache, partial
from typing import Any, NamedTuple

import pandas as pd

from lablib import categories, datasets, spaces
from lablib.datasets import download
from lablib.spaces import WordSpace

TESTS = {"battig": "Battig", "categories": "our categories", "bless": "BLESS", "relations": "our relations"}
Fitter = Callable[[WordSpace, int, Sequence[int]], Iterable[pd.DataFrame]]


def is_at_hand(test: str) -> bool:
    """Whether a test set can be read without a download."""
    return test not in ("battig", "bless") or download.is_fetched(test)


def labellings(test: str) -> dict[str, pd.DataFrame]:
    """A test set's labels: its "categories", or its "classes", "relations" and "pairs" and the sets of "Table 6.9"."""
    if test not in ("bless", "relations"):
        return {"categories": datasets.category_set(test)}
    named = datasets.published("table_6_9").melt(var_name="category", value_name="word")
    return categories.relation_labels(datasets.relation_set(test)) | {"Table 6.9": named}


@cache
def counts(test: str) -> WordSpace:
    """The thesis's table for a test set's words: a window of 2+2, and the 5,000 most frequent features.

    The words are in alphabetical order, so that the row order says nothing about the categories.
    """
    table = datasets.english_window("2+2")
    return table.subset(sorted(set(next(iter(labellings(test).values()))["word"]) & set(table.words)))


@cache
def ppmi(test: str) -> WordSpace:
    """`counts`, weighted as the thesis weights them."""
    return counts(test).weight("ppmi")


@cache
def recommended(test: str) -> WordSpace:
    """The workbook's best general space, for the same words."""
    return spaces.recommended(datasets.english(), counts(test).words)


@cache
def neighbourhoods(test: str) -> WordSpace:
    """Each word by its nearest neighbours in `recommended`."""
    return categories.neighbourhoods(recommended(test))


def _stored(name: str) -> Callable[[str], WordSpace]:
    return lambda test: (vectors := datasets.english_vectors(name)).subset([w for w in counts(test) if w in vectors])


def _ica(space: WordSpace, size: int, seeds: Sequence[int], **options: Any) -> Iterable[pd.DataFrame]:
    return categories.ica_sweep(space, [size], seeds, **options)


def _lda(space: WordSpace, size: int, seeds: Sequence[int], **options: Any) -> Iterable[pd.DataFrame]:
    return [categories.lda(space, size, seed=seed, **options) for seed in seeds]


def _lda_from_ica(space: WordSpace, size: int, seeds: Sequence[int]) -> Iterable[pd.DataFrame]:
    return [categories.lda(space, size, start=start) for start in _ica(space, size, seeds)]


def _svd(space: WordSpace, size: int, _: Sequence[int]) -> Iterable[pd.DataFrame]:
    return [categories.svd(space, size)]


def _as_they_are(space: WordSpace, size: int, _: Sequence[int]) -> Iterable[pd.DataFrame]:
    return [categories.orient(space.subset(features=size).to_frame())]


class Method(NamedTuple):
    """The table that a method reads, how it fits it, and whether a single run is long enough to be a job of its own."""

    table: Callable[[str], WordSpace]
    fit: Fitter
    slow: bool = False


METHODS = {
    "ICA, plain": Method(ppmi, partial(_ica, contrast="tanh", unit_rows=False)),
    "ICA": Method(ppmi, _ica),
    "ICA, recommended space": Method(recommended, _ica),
    "ICA, neighbourhoods": Method(neighbourhoods, _ica),
    "SVD": Method(ppmi, _svd),
    "ICA, whole vocabulary": Method(_stored("ica"), _as_they_are),
    "SVD, whole vocabulary": Method(_stored("svd"), _as_they_are),
    "word2vec": Method(_stored("word2vec"), _as_they_are),
    "word2vec, then ICA": Method(_stored("word2vec"), _ica),
    "LDA": Method(ppmi, _lda),
    "LDA, recommended space": Method(recommended, _lda),
    "LDA, neighbourhoods": Method(neighbourhoods, _lda),
    "LDA, raw counts": Method(counts, _lda),
    "LDA, from ICA": Method(ppmi, _lda_from_ica),
    "LDA, EM alone": Method(ppmi, partial(_lda, method="em")),
    "LDA, gensim": Method(ppmi, partial(_lda, method="gensim"), slow=True),
    "LDA, Gibbs": Method(ppmi, partial(_lda, method="gibbs"), slow=True),
    "LDA, Gibbs, long": Method(ppmi, partial(_lda, method="gibbs", iterations=2000), slow=True),
}
