"""Precision, recall and F (equations 4.16-4.20)."""

from collections.abc import Hashable, Iterable

import pandas as pd


def precision_recall(retrieved: Iterable[Hashable], relevant: Iterable[Hashable]) -> pd.Series:
    """Precision, recall and F of a set of finds. Each is 0 where its denominator is.

    Examples
    --------
    >>> precision_recall(["oak", "elm", "oats", "fig"], ["oak", "elm"]).round(2).to_dict()
    {'precision': 0.5, 'recall': 1.0, 'F': 0.67}
    """
    if isinstance(retrieved, str) or isinstance(relevant, str):
        raise TypeError("Give two collections of words, such as ['oak', 'elm']. A string would count as its letters.")
    try:
        found, wanted = set(retrieved), set(relevant)
    except TypeError as error:
        raise TypeError("Give two flat collections of words, such as ['oak', 'elm'], not lists of lists.") from error
    hits = len(found & wanted)
    sizes = {"precision": len(found), "recall": len(wanted), "F": (len(found) + len(wanted)) / 2}
    return pd.Series({name: hits / size if hits else 0.0 for name, size in sizes.items()})
