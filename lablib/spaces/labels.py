"""Words and their categories, as people type them."""

from collections.abc import Container
from typing import Any

import pandas as pd

from lablib._support import arguments
from lablib.spaces.vocabulary import spelled


def as_labels(frame: Any, known: Container[str] = ()) -> pd.DataFrame:
    """A frame of `word` and `category`, with each pair once, whatever the letter case of its headings.

    Names that differ only in case or in the spaces around them are one category, under its first spelling.
    A word is spelled as among the `known` words.

    Examples
    --------
    >>> as_labels(pd.DataFrame({"Word": ["Oak", "elm "], "Category": ["Tree", "tree"]}), {"oak"}).to_numpy().tolist()
    [['oak', 'Tree'], ['elm', 'Tree']]
    """
    frame = arguments.columns(frame, ["word", "category"])
    typed = frame["category"].tolist()
    first = {str(name).strip().lower(): name for name in reversed(typed)}
    words = [spelled(str(word), known) for word in frame["word"].tolist()]
    names = [first[str(name).strip().lower()] for name in typed]
    return pd.DataFrame(list(dict.fromkeys(zip(words, names, strict=True))), columns=["word", "category"])
