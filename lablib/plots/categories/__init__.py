"""Figures of ICA and LDA: toys, single components, and the sweeps."""

from lablib.plots.categories.components import mixtures, profiles, strongest, tails
from lablib.plots.categories.sweeps import by_size, by_threshold, how_often, ladder, separation, votes
from lablib.plots.categories.toys import by_angle, clouds, dirichlet, signals, topic_tables

__all__ = [
    "by_angle",
    "by_size",
    "by_threshold",
    "clouds",
    "dirichlet",
    "how_often",
    "ladder",
    "mixtures",
    "profiles",
    "separation",
    "signals",
    "strongest",
    "tails",
    "topic_tables",
    "votes",
]
