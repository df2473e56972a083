"""The Neighbor Retrieval Visualizer (thesis 4.6.7), and measures of how well any picture shows neighbours."""

from lablib.nerv.estimator import NeRV
from lablib.nerv.objective import Objective, cost, neighbour_probabilities, widths
from lablib.nerv.retrieval import continuity, partner_found, precision_and_recall, trustworthiness

__all__ = [
    "NeRV",
    "Objective",
    "continuity",
    "cost",
    "neighbour_probabilities",
    "partner_found",
    "precision_and_recall",
    "trustworthiness",
    "widths",
]
