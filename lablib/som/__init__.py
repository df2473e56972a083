"""The self-organizing map (thesis 4.6.5)."""

from lablib.som.estimator import SOM
from lablib.som.grid import Grid
from lablib.som.groups import separation, spread
from lablib.som.matching import best_matching_units
from lablib.som.training import batch_step, neighbourhood, sequential_step

__all__ = [
    "SOM",
    "Grid",
    "batch_step",
    "best_matching_units",
    "neighbourhood",
    "separation",
    "sequential_step",
    "spread",
]
