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
    width = table.shape[1]
    k = min(k, width)
    # Only what reaches the k-th highest among the peaks of a row's stretches can be among its k highest scores.
    peaks = np.maximum.reduceat(table, range(0, width, max(1, width // (8 * k or 1))), axis=1) if k else table
    if table.ndim > 2 or np.isnan(peaks).any():
        raise ValueError("The scores must be a row or a table, with no NaN. Use -np.inf to rule a place out.")
    if not k or (4 * k > width and not np.any(ties)):  # a ranking of much of the row
        return np.argsort(-np.reshape(table, np.shape(scores)).round(DECIMALS), kind="stable")[..., :k]
    least = np.partition(peaks, -k, axis=1)[:, [-k]]
    rows, places = np.divmod(np.flatnonzero(table >= least - 10.0**-DECIMALS), width)
    keys = np.broadcast_to(ties, table.shape)[rows, places], -table[rows, places].round(DECIMALS), rows
    firsts = np.searchsorted(rows, np.arange(len(table)))
    return places[np.lexsort(keys)][firsts[:, None] + np.arange(k)].reshape(*np.shape(scores)[:-1], k)
