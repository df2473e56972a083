"""Reading components by their top words, and matching those against human categories (section 6.5.1)."""

from collections import Counter
from collections.abc import Container, Iterable, Mapping
from typing import Any

import numpy as np
import pandas as pd

from lablib._support import arguments
from lablib.categories.tables import as_table, word_index
from lablib.spaces import WordSpace, as_labels, nearest
from lablib.spaces.neighbours import DECIMALS
from lablib.spaces.vocabulary import as_list

STRICT = 9  # of a component's top ten words, or of ten runs
LAX = 6


def top_words(components: Any, words: Any = None, n: int = 10) -> Any:
    """The `n` words with the highest values. Ties go to the earlier word.

    `top_words(components, n)` gives a frame of ranks by components, and `top_words(values, words, n)` a list for the
    values of a single component.

    Examples
    --------
    >>> components = pd.DataFrame([[3, 0], [2, 1], [0, 5]], index=["oak", "elm", "red"])
    >>> top_words(components, 2)[0].tolist()
    ['oak', 'elm']
    >>> top_words([0.1, 3, -4, 2], ["red", "oak", "tin", "elm"], 2)
    ['oak', 'elm']
    """
    if isinstance(words, Iterable):
        return top_words(pd.DataFrame(np.asarray(components), arguments.strings(words=words)), n)[0].tolist()
    table, n = as_table(components), n if words is None else words
    columns = components.columns if isinstance(components, pd.DataFrame) else pd.RangeIndex(table.shape[1])
    arguments.whole(n=n, most=len(table))
    top = word_index(table).to_numpy()[nearest(_heights(table), n).T]
    return pd.DataFrame(top, index=pd.RangeIndex(1, n + 1, name="rank"), columns=columns.rename("component"))


def labels_by_word(labels: pd.DataFrame, known: Container[str] = ()) -> dict[str, set[str]]:
    """Each word's categories, from a frame of `word` and `category`. Words are spelled as among the `known` ones."""
    by_word: dict[str, set[str]] = {}
    for word, category in as_labels(labels, known).to_numpy().tolist():
        by_word.setdefault(word, set()).add(category)
    return by_word


def labels_of_rows(labels: pd.DataFrame, table: WordSpace) -> dict[str, set[str]]:
    """`labels_by_word` for the words of a table, some of which must have a label."""
    by_word = labels_by_word(labels, table)
    if by_word.keys().isdisjoint(table.words):
        raise ValueError("None of the words has a label. The rows must be words, spelled as in the labels.")
    return by_word


def relation_labels(links: pd.DataFrame) -> dict[str, pd.DataFrame]:
    """Three labellings of a BLESS-like set: by "classes", by "relations", and by "pairs" of the two.

    A word takes the class of every concept that it is linked to. A concept is a coordinate in its own class.

    Examples
    --------
    >>> links = pd.DataFrame([["saw", "tool", "mero", "tooth"]], columns=["concept", "category", "relation", "word"])
    >>> relation_labels(links)["pairs"].to_numpy().tolist()
    [['saw', 'tool-coord'], ['tooth', 'tool-mero']]
    """
    links = arguments.columns(links, ["concept", "category", "relation", "word"]).astype(str)
    links = pd.concat([links.assign(word=links["concept"], relation="coord"), links], ignore_index=True)
    kinds = {"classes": links["category"], "relations": links["relation"]}
    kinds["pairs"] = links["category"].str.strip() + "-" + links["relation"].str.strip()
    return {kind: as_labels(links.assign(category=names)) for kind, names in kinds.items()}


def majority_label(words: Iterable[str], labels: Mapping[str, Iterable[str]]) -> tuple[str | None, int]:
    """The label that most of `words` carry, and how many do. Of tied labels, the first in the alphabet.

    Examples
    --------
    >>> majority_label(["orange", "red", "zzz"], {"orange": {"fruit", "colour"}, "red": {"colour"}})
    ('colour', 2)
    """
    words = arguments.strings(words=words)
    if not isinstance(labels, Mapping):
        raise TypeError("The labels must be a dict of each word's labels, such as `labels_by_word` gives.")
    votes = Counter(label for word in words for label in as_list(labels.get(word, ())))
    return min(votes.items(), key=lambda vote: (-vote[1], vote[0]), default=(None, 0))


def match(components: Any, labels: pd.DataFrame, n: int = 10) -> pd.DataFrame:
    """Each component's majority `category`, its `hits` among the top `n`, and those `words`.

    `labels` has the columns `word` and `category`. A word with several labels has several rows. Words that are
    tied with the first one left out don't count, since only the order of the rows put them in.

    Examples
    --------
    >>> components = pd.DataFrame([[3, 0], [2, 1], [0, 5]], index=["oak", "elm", "red"])
    >>> labels = pd.DataFrame({"word": ["oak", "elm", "red"], "category": ["tree", "tree", "colour"]})
    >>> match(components, labels, n=2).to_numpy().tolist()
    [['tree', 2, 'oak elm'], ['colour', 1, 'red elm']]
    """
    top, table = top_words(components, n), as_table(components)
    if n < len(table):
        heights = -np.sort(-_heights(table)).T
        top = top.mask(heights[:n] == heights[n])
    return _votes(top, labels_of_rows(labels, table))


def match_words(top: pd.DataFrame, labels: pd.DataFrame) -> pd.DataFrame:
    """`match`, from the result of `top_words`."""
    if not isinstance(top, pd.DataFrame):
        raise ValueError("Expected the result of `top_words`: a frame of ranks by components.")
    return _votes(top, labels_by_word(labels, set(top.to_numpy().flat)))


def count_found(matches: pd.DataFrame, threshold: int) -> tuple[int, int]:
    """How many distinct categories, and how many components, have at least `threshold` hits in `matches`."""
    reached = _reached(matches, threshold)
    return len(set(reached)), len(reached)


def times_found(runs: Iterable[pd.DataFrame | list[tuple[str, int]]], threshold: int) -> pd.Series:
    """In how many runs each category has `threshold` hits or more.

    Each run is a result of `match`, or a list with the pair (category, hits) for each component.
    """
    runs = (pd.DataFrame(run, columns=["category", "hits"]) if isinstance(run, list) else run for run in runs)
    times = Counter(category for matches in runs for category in set(_reached(matches, threshold)))
    return pd.Series(times, dtype=int, name="runs").sort_index()


def found(components: Any, labels: pd.DataFrame) -> pd.Series:
    """The distinct categories found by the `strict` (9 of 10) and `lax` (6 of 10) rules, and by how many components."""
    return tally(match(components, labels))


def tally(matches: pd.DataFrame) -> pd.Series:
    """`found`, from the result of `match`."""
    (strict, strict_components), (lax, lax_components) = (count_found(matches, least) for least in (STRICT, LAX))
    return pd.Series(
        {"strict": strict, "lax": lax, "strict components": strict_components, "lax components": lax_components}
    )


def _heights(table: WordSpace) -> np.ndarray:
    """Components by words, each scaled to reach 1, so that what counts as a tie does not depend on the unit."""
    values = table.dense().T.astype(float)
    return (values / np.abs(values).max(axis=1, keepdims=True).clip(1e-300)).round(DECIMALS)


def _votes(top: pd.DataFrame, by_word: Mapping[str, set[str]]) -> pd.DataFrame:
    lists = [[word for word in words if isinstance(word, str)] for words in top.to_numpy().T.tolist()]
    rows = [(*majority_label(words, by_word), " ".join(words)) for words in lists]
    return pd.DataFrame(rows, index=top.columns, columns=["category", "hits", "words"])


def _reached(matches: pd.DataFrame, threshold: int) -> np.ndarray:
    arguments.whole(threshold=threshold)
    if not {"category", "hits"} <= set(getattr(matches, "columns", ())):
        raise ValueError("Expected the result of `match`: a frame with the columns 'category' and 'hits'.")
    return matches["category"].to_numpy()[matches["hits"].to_numpy() >= threshold]
