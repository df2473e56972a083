"""The one rule for picking nearest neighbours."""

import numpy as np
from numpy.typing import ArrayLike

from lablib._support import arguments

DECIMALS = 9  # scores that agree this far are tied, so that rounding noise decides nothing


def nearest(scores: ArrayLike, k: int = 1, ties: ArrayLike = 0) -> np.ndarray:
    """The positions of the `k` highest scores in each row, the highest first. For distances, give their negatives.

    Among tied scores the lowest of `ties`, a number for each score, comes first; and then the earlier position.

    Examples
    --------
    >>> nearest([0.2, 0.9, 0.9], 2), nearest([0.2, 0.9, 0.9], 2, ties=[0, 1, 0])
    (array([1, 2]), array([2, 1]))
    """
    arguments.whole(k=k)
    table = np.atleast_2d(np.asarray(scores, dtype=float))
    if table.ndim > 2 or np.isnan(table).any():
        raise ValueError("The scores must be a row or a table, with no NaN. Use -np.inf to rule a place out.")
    k = min(k, table.shape[1])
    if not k or (4 * k > table.shape[1] and not np.any(ties)):  # a ranking of much of the row
        return np.argsort(-np.reshape(table, np.shape(scores)).round(DECIMALS), kind="stable")[..., :k]
    # Only what reaches the k-th highest score of its row needs sorting.
    least = np.partition(table, -k, axis=1)[:, [-k]] if k > 1 else table.max(axis=1, keepdims=True)
    rows, places = np.divmod(np.flatnonzero(table >= least - 10.0**-DECIMALS), table.shape[1])
    keys = np.broadcast_to(ties, table.shape)[rows, places], -table[rows, places].round(DECIMALS), rows
    firsts = np.searchsorted(rows, np.arange(len(table)))
    return places[np.lexsort(keys)][firsts[:, None] + np.arange(k)].reshape(*np.shape(scores)[:-1], k)
