"""Describing each word by its nearest neighbours, which makes categories stand out."""

from typing import Any

import numpy as np

from lablib._support import arguments
from lablib.categories.tables import as_table
from lablib.spaces import WordSpace, memory, nearest
from lablib.spaces.neighbours import DECIMALS

_CROWD = 10  # how many neighbours say how crowded a word's surroundings are


def neighbourhoods(space: Any, reach: float = 6.0) -> WordSpace:
    """A space of words by the same words, whose values fall with a neighbour's rank as exp(-rank / `reach`).

    Cosines are high among colours and low among tools, so ICA spends its components on the tight categories.
    Ranks put all categories on one scale. Each neighbour's cosine is first divided by its mean cosine with its
    own ten nearest, so that a word that is near to everything heads no one's list. The table is made symmetric.

    Examples
    --------
    >>> table = WordSpace(["oak", "elm", "red"], ["tall", "bright"], [[5, 0], [4, 1], [0, 3]])
    >>> neighbourhoods(table).to_frame().round(2).loc["oak"].to_dict()
    {'oak': 1.0, 'elm': 1.0, 'red': 0.0}
    """
    table = as_table(space)
    n = len(table)
    arguments.number(reach=reach, positive=True)
    if n < 2:
        raise ValueError("Neighbourhoods need at least two words.")
    memory.require(40 * n * n, f"Comparing all pairs of {n:,} words", "Take a .subset(words).")
    cosines = table.similarities().to_numpy(dtype=float, copy=True)
    np.fill_diagonal(cosines, 0)
    crowding = np.take_along_axis(cosines, nearest(cosines, _CROWD)[:, : n - 1], axis=1).mean(axis=1)
    weights, by_rank = np.empty((n, n)), np.exp(-np.arange(n) / reach)
    for row, nearness in zip(weights, cosines / crowding.clip(1e-9), strict=True):
        row[nearest(nearness, n)] = by_rank
        row[nearness.round(DECIMALS) <= 0] = 0
    weights = (weights + weights.T) / 2
    np.fill_diagonal(weights, 1)
    return WordSpace(table.words, table.words, weights, table.frequencies)
