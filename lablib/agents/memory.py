"""Conceptual memory (thesis 7.1.3): a map trained on the agent's own picture, and what counts as near on it."""

from dataclasses import dataclass
from functools import lru_cache

import numpy as np
from scipy.spatial.distance import cdist

from lablib import spaces
from lablib._support import arguments
from lablib.agents.colours import Noise, picture
from lablib.som import SOM, Grid

MAX_SIDE = 32  # units: the map then has nearly as many as the picture has pixels


@dataclass(frozen=True)
class Upbringing:
    """What the agents of one population have in common before any game: the kind of picture, and the kind of map.

    Attributes
    ----------
    shape
        The map's width and height in units.
    final_radius
        The width of the map's Gaussian neighbourhood at the end of its training. It is not the search radius R.
    noise, noise_kind
        See `picture`.
    """

    shape: tuple[int, int] = (16, 12)
    final_radius: float = 1.0
    noise: float = 0.2
    noise_kind: Noise = "uniform"

    def __post_init__(self) -> None:
        if np.shape(self.shape) != (2,):
            raise ValueError(f"shape is the map's width and height, such as (16, 12), not {self.shape!r}.")
        for side in self.shape:
            arguments.whole(each_side=side, most=MAX_SIDE)
        object.__setattr__(self, "shape", tuple(self.shape))

    def topics(self, seed: int) -> np.ndarray:
        """The picture that the games are about. No agent is trained on it."""
        return picture([seed, 0], self.noise, self.noise_kind)

    def picture(self, seed: int, number: int) -> np.ndarray:
        """The picture that agent `number` grows up with."""
        return picture([seed, 1 + number], self.noise, self.noise_kind)

    def map(self, seed: int, number: int) -> SOM:
        """The map of agent `number`. Runs with one seed share it, whatever they play, so leave it unchanged."""
        return _trained(self, seed, number)


@lru_cache(maxsize=512)
def _trained(upbringing: Upbringing, seed: int, number: int) -> SOM:
    columns, rows = upbringing.shape
    # The advice of thesis 4.6.5: the batch rule, a start from PCA, and a first neighbourhood of half the map.
    first, final = max(rows / 2, columns / 2, upbringing.final_radius), upbringing.final_radius
    som = SOM(rows, columns, training="batch", init="pca", epochs=20, radius=first, final_radius=final)
    som.fit(upbringing.picture(seed, number).reshape(-1, 3))
    som.weights_.flags.writeable = False
    som.grid_ = _shared(som.grid_)
    return som


@lru_cache(maxsize=8)
def _shared(grid: Grid) -> Grid:
    """One copy of equal grids, whose tables of distances are far larger than a map's prototypes."""
    return grid


@lru_cache(maxsize=16)
def within(grid: Grid, radius: int) -> tuple[tuple[int, ...], ...]:
    """For each unit, the units at most `radius` steps away, nearest first (Figure 7.5).

    Examples
    --------
    >>> within(Grid(3, 3), 1)[4]
    (4, 1, 2, 3, 5, 7, 8)
    """
    order = np.argsort(grid.steps, axis=1, kind="stable").tolist()
    return tuple(tuple(row[:size]) for row, size in zip(order, (grid.steps <= radius).sum(axis=1), strict=True))


def categories(som: SOM, n_categories: int) -> np.ndarray:
    """For each unit, the unit that stands for its category: the one nearest to the mean of its Ward cluster."""
    from scipy.cluster import hierarchy

    weights = som.weights_
    arguments.whole(n_categories=n_categories, most=len(weights))
    labels = hierarchy.fcluster(hierarchy.ward(weights), n_categories, "maxclust") if len(weights) > 1 else np.ones(1)
    inside = np.unique(labels)[:, None] == labels  # categories by units
    means = inside @ weights / inside.sum(axis=1, keepdims=True)
    centres = spaces.nearest(np.where(inside, -cdist(means, weights), -np.inf))[:, 0]
    return centres[inside.argmax(axis=0)]
