"""Reading components by their top words, and matching those against human categories (section 6.5.1)."""

import numpy as np
import pandas as pd

from lablib.categories.tables import as_table, check_count

STRICT = 9  # of a component's top ten words
LAX = 6


def top_words(components: pd.DataFrame, n: int = 10) -> pd.DataFrame:
    """The `n` words with the highest values, as a frame of ranks by components. Ties go to the earlier word.

    Examples
    --------
    >>> components = pd.DataFrame([[3, 0], [2, 1], [0, 5]], index=["oak", "elm", "red"])
    >>> top_words(components, 2)[0].tolist()
    ['oak', 'elm']
    """
    words, columns, _ = as_table(components)
    top = _top_rows(components, n)
    ranks = pd.RangeIndex(1, n + 1, name="rank")
    return pd.DataFrame(words.to_numpy()[top], index=ranks, columns=columns.rename("component"))


def _top_rows(components: pd.DataFrame, n: int) -> np.ndarray:
    check_count(n, "The number of top words")
    if n > len(components):
        raise ValueError(f"There are only {len(components)} words, so there is no top {n}. Pass a smaller `n`.")
    return np.argsort(-np.asarray(components, dtype=float), axis=0, kind="stable")[:n]
