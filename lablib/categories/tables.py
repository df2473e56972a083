"""The table of words by features that every method here starts from."""

from typing import Any

import numpy as np
import pandas as pd
from scipy import sparse

from lablib.spaces import WordSpace, as_space


def as_table(table: Any) -> WordSpace:
    """A `WordSpace` from one, from a frame, or from a bare array, whose rows are then named by number."""
    if isinstance(table, list | tuple | np.ndarray) or sparse.issparse(table):
        matrix = table if sparse.issparse(table) else np.asarray(table)
        if matrix.ndim != 2:
            raise ValueError(f"Expected a table with a row for each word, not an array of shape {matrix.shape}.")
        table = WordSpace(map(str, range(matrix.shape[0])), range(matrix.shape[1]), matrix)
    elif isinstance(table, pd.DataFrame) and isinstance(table.index, pd.RangeIndex):
        table = table.rename(index=str)
    return as_space(table)


def word_index(space: WordSpace) -> pd.Index:
    """The words, as the index of a result."""
    return pd.Index(list(space.words), name="word")
