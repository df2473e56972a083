"""Words and their categories, as people type them."""

from collections.abc import Container
from typing import Any

import pandas as pd

from lablib._support import arguments
from lablib.spaces.vocabulary import spelled


def as_labels(frame: Any, known: Container[str] | None = None) -> pd.DataFrame:
    """A frame of `word` and `category`, with each pair once, whatever the letter case of its headings.

    Names that differ only in case or in the spaces around them are one category, under its first spelling.
    A word is spelled as among the `known` words.

    Examples
    --------
    >>> as_labels(pd.DataFrame({"Word": ["Oak", "elm "], "Category": ["Tree", "tree"]}), {"oak"}).to_numpy().tolist()
    [['oak', 'Tree'], ['elm', 'Tree']]
    """
    frame = arguments.columns(frame, ["word", "category"])
    words, names = frame["word"].tolist(), frame["category"].tolist()
    first: dict[str, Any] = {}
    name_of = {name: first.setdefault(str(name).strip().lower(), name) for name in dict.fromkeys(names)}
    word_of = {word: str(word).strip() if known is None else spelled(str(word), known) for word in set(words)}
    pairs = dict.fromkeys(zip(map(word_of.get, words), map(name_of.get, names), strict=True))
    return pd.DataFrame(list(pairs), columns=["word", "category"])
