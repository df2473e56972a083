"""Can a method put one word in two categories? We make ambiguous words by merging two whose categories are known."""

from collections.abc import Iterable

import numpy as np
import pandas as pd
from scipy import sparse

from lablib import categories
from lablib.course.experiments.categories import tables
from lablib.course.experiments.categories.methods import METHODS
from lablib.spaces import WordSpace

COMPARED = ["ICA", "k-means", "k-means, plain", "spectral"]  # each on the neighbour graph


def merge_words(space: WordSpace, labels: pd.DataFrame, seed: int | None = 0) -> tuple[WordSpace, pd.DataFrame]:
    """Draw a word from each category, and merge them in pairs such as "oak+violin", whose row is the sum of the two.

    Returns the new space and the new labels, in which a merged word has both categories.
    """
    labels = labels[labels["word"].isin(space.words)]
    rng = np.random.default_rng(seed)
    drawn = rng.permutation(labels.groupby("category").sample(1, random_state=rng)["word"].unique())
    merged = {word: f"{a}+{b}" for a, b in zip(drawn[::2], drawn[1::2], strict=False) for word in (a, b)}
    rows, words = pd.factorize(pd.Index([merged.get(word, word) for word in space.words]))
    sums = sparse.csr_array((np.ones(len(rows)), (rows, np.arange(len(rows))))) @ space.matrix
    return WordSpace(list(words), space.features, sums), labels.assign(word=labels["word"].replace(merged))


def both_senses(components: pd.DataFrame, labels: pd.DataFrame) -> pd.DataFrame:
    """For each word with two categories, whether the components show both, in two ways.

    `top tens`: for each of its categories, it is in the top ten of a component that matches it by the lax rule.
    `highest two`: its two highest values are on components whose majorities are its two categories.
    """
    matches, top = categories.match(components, labels), categories.top_words(components)
    lax = matches["hits"] >= categories.LAX
    rows = {
        word: (
            own <= set(matches.loc[lax & (top == word).any(), "category"]),
            own == set(matches.loc[components.loc[word].nlargest(2).index, "category"]),
        )
        for word, own in categories.labels_by_word(labels, components.index).items()
        if len(own) == 2 and word in components.index
    }
    return pd.DataFrame.from_dict(rows, orient="index", columns=["top tens", "highest two"]).rename_axis("word")


def compare(test: str, seeds: Iterable[int] = range(10), size: int = 50) -> pd.DataFrame:
    """`both_senses` for ICA and its baselines, with other merged words for each seed. The words are only numbered."""
    parts = []
    for seed in seeds:
        space, labels = merge_words(tables.recommended(test), tables.labellings(test)["categories"], seed)
        graph = categories.neighbourhoods(space)
        for method in (f"{name}, neighbourhoods" for name in COMPARED):
            (components,) = METHODS[method].fit(graph, size, [seed])
            shown = both_senses(components, labels).reset_index(drop=True).reset_index(names="word")
            parts.append(shown.assign(method=method, seed=seed))
    return pd.concat(parts, ignore_index=True)[["method", "seed", "word", "top tens", "highest two"]]
