"""How well a picture `Y` lets a viewer retrieve the neighbours that the points have in their own space `X`.

`metric` is that of `X`; a picture is always Euclidean. Points that are equally far, such as words in one unit of a
map, are taken in random order, so that no method gains from the order of the rows.
"""

from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from lablib._support import arguments
from lablib.nerv.distances import Metric, squared_distances


def trustworthiness(X: Any, Y: Any, n_neighbors: int = 5, metric: Metric = "euclidean", seed: int | None = 0) -> float:
    """1 if each point's neighbours in the picture are true ones, and about 0.5 for a random picture.

    A false neighbour costs as many points as its true rank lies beyond `n_neighbors`.

    Examples
    --------
    >>> line = np.array([[0], [1], [3], [7], [15]])
    >>> trustworthiness(line, -line, 1), round(trustworthiness(line, line[[4, 1, 2, 3, 0]], 1), 2)
    (1.0, 0.53)
    """
    true, shown = _both_ranks(X, Y, metric, seed)
    return _fined(neighbours_by=shown, fines_by=true, k=n_neighbors)


def continuity(X: Any, Y: Any, n_neighbors: int = 5, metric: Metric = "euclidean", seed: int | None = 0) -> float:
    """1 if each point's true neighbours stay near it in the picture: `trustworthiness` with the roles swapped."""
    true, shown = _both_ranks(X, Y, metric, seed)
    return _fined(neighbours_by=true, fines_by=shown, k=n_neighbors)


def precision_and_recall(
    X: Any, Y: Any, relevant: int = 10, metric: Metric = "euclidean", seed: int | None = 0
) -> pd.DataFrame:
    """Mean precision and recall (4.16 and 4.17) of the `relevant` true neighbours, by the number retrieved."""
    true, shown = _both_ranks(X, Y, metric, seed)
    arguments.whole(relevant=relevant, most=len(true) - 1)
    found = np.bincount(shown[true <= relevant], minlength=len(true))[1:].cumsum() / len(true)
    retrieved = pd.RangeIndex(1, len(true), name="retrieved")
    return pd.DataFrame({"precision": found / retrieved, "recall": found / relevant}, index=retrieved)


def partner_found(X: Any, pairs: ArrayLike, most: int = 10, metric: Metric = "euclidean") -> np.ndarray:
    """Whether each pair's second row is among the 1, 2, ..., `most` nearest neighbours of its first (Figure 6.2).

    Returns pairs by neighbours. Where distances tie, the value is the probability under a random order.

    Examples
    --------
    >>> partner_found([[0], [1], [1], [5]], [(0, 1), (0, 3)], 3).tolist()
    [[0.5, 1.0, 1.0], [0.0, 0.0, 1.0]]
    """
    table, rows = _comparable(X, metric), np.asarray(pairs)
    arguments.whole(neighbours=most, most=len(table) - 1)
    valid = rows.dtype.kind in "iu" and rows.shape[1:] == (2,) and np.isin(rows, np.arange(len(table))).all()
    if not valid or (rows[:, 0] == rows[:, 1]).any():
        raise ValueError(f"Give one or more pairs of two different row numbers, from 0 to {len(table) - 1}.")
    others, partner = table[rows[:, 0]], table[rows[:, 0], rows[:, 1]][:, None]
    nearer, tied = (others < partner).sum(axis=1, keepdims=True) - 1, (others == partner).sum(axis=1, keepdims=True)
    return np.clip((np.arange(1, most + 1) - nearer) / tied, 0, 1)


def _comparable(X: Any, metric: Metric) -> np.ndarray:
    """Squared distances, rounded so that equal ones tie, with each point nearest to itself."""
    table = squared_distances(X, metric)
    table = (table / (table.max() or 1)).round(12).astype(np.float32)
    np.fill_diagonal(table, -1)
    return table


def _both_ranks(X: Any, Y: Any, metric: Metric, seed: int | None) -> tuple[np.ndarray, np.ndarray]:
    """Each point's rank among each point's neighbours, in the space and in the picture. The nearest has rank 1."""
    tables, rng = (_comparable(X, metric), _comparable(Y, "euclidean")), np.random.default_rng(seed)
    if len(tables[0]) != len(tables[1]):
        raise ValueError(f"The space has {len(tables[0])} points, but the picture has {len(tables[1])}.")
    n = len(tables[0])
    ranks = np.empty((2, n, n), dtype=np.int16)
    for table, found in zip(tables, ranks, strict=True):
        for point, row in enumerate(table):
            shuffled = rng.permutation(n)
            found[point, shuffled[row[shuffled].argsort(kind="stable")]] = np.arange(n)
    return ranks[0], ranks[1]


def _fined(neighbours_by: np.ndarray, fines_by: np.ndarray, k: int) -> float:
    """Take the `k` nearest by one table of ranks, and fine each for its places beyond `k` in the other."""
    n = len(fines_by)
    arguments.whole(n_neighbors=k, most=(n - 1) // 2)
    fines = np.maximum(fines_by[neighbours_by <= k] - k, 0).sum()
    return float(1 - 2 * fines / (n * k * (2 * n - 3 * k - 1)))
