"""The word lists of the experiments on categories, and the tables of their words."""

from functools import cache

import numpy as np
import pandas as pd

from lablib import categories, datasets, spaces
from lablib.datasets import download
from lablib.spaces import WordSpace

THINNED = "battig, thinned"
TESTS = {
    "battig": "Battig",
    THINNED: "Battig, thinned",
    "categories": "our categories",
    "bless": "BLESS",
    "relations": "our relations",
}
THIN_SIZES = (10, 8, 6, 4, 2)


def is_at_hand(test: str) -> bool:
    """Whether a test set can be read without a download."""
    source = "battig" if test == THINNED else test
    return source not in ("battig", "bless") or download.is_fetched(source)


def labellings(test: str) -> dict[str, pd.DataFrame]:
    """A test set's labels: its "categories", or its "classes", "relations" and "pairs" and the sets of "Table 6.9"."""
    if test == THINNED:
        return {"categories": thinned(datasets.category_set("battig"))}
    if test not in ("bless", "relations"):
        return {"categories": datasets.category_set(test)}
    named = datasets.published("table_6_9").melt(var_name="category", value_name="word")
    return categories.relation_labels(datasets.relation_set(test)) | {"Table 6.9": named}


def thinned(labels: pd.DataFrame, seed: int | None = 0) -> pd.DataFrame:
    """Categories of unequal sizes: a fifth each are cut to 10, 8, 6, 4 and 2 words. Chance makes the choices."""
    shuffled = labels.sample(frac=1, random_state=seed)
    names = shuffled["category"].unique()
    size = shuffled["category"].map(dict(zip(names, np.resize(THIN_SIZES, len(names)), strict=True)))
    return shuffled[shuffled.groupby("category").cumcount() < size].sort_index()


@cache
def counts(test: str, window: str = "2+2") -> WordSpace:
    """The thesis's table for a test set's words, with the 5,000 most frequent features. The window is our reading.

    The words are in alphabetical order, so that the row order says nothing about the categories.
    """
    table = datasets.english_window(window)
    return table.subset(sorted(set(next(iter(labellings(test).values()))["word"]) & set(table.words)))


@cache
def ppmi(test: str, window: str = "2+2") -> WordSpace:
    """`counts`, weighted as the thesis weights them. Chance is reckoned from the whole text."""
    return counts(test, window).weight("ppmi")


@cache
def ppmi_within(test: str) -> WordSpace:
    """Another reading of the thesis: the words are picked first, and chance is reckoned from their rows alone."""
    table = counts(test)
    return WordSpace(table.words, table.features, table.matrix).weight("ppmi")


@cache
def recommended(test: str) -> WordSpace:
    """The workbook's best general space, for the same words."""
    return spaces.recommended(datasets.english(), counts(test).words)


@cache
def neighbourhoods(test: str) -> WordSpace:
    """Each word by its nearest neighbours in `recommended`."""
    return categories.neighbourhoods(recommended(test))


def vectors(name: str, test: str) -> WordSpace:
    """Stored vectors that were made for the whole vocabulary, for the same words."""
    whole = datasets.english_vectors(name)
    return whole.subset([word for word in counts(test) if word in whole])
