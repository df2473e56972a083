"""Figures of self-organizing maps and of other projections to the plane, and an explorer."""

from lablib.plots.maps.exploring import explorer
from lablib.plots.maps.labels import labelled, with_insets
from lablib.plots.maps.projections import found_curves, opposites, side_by_side, trade
from lablib.plots.maps.training import strip
from lablib.plots.maps.units import hit_panels, hits, outline, paint, planes, u_matrix

__all__ = [
    "explorer",
    "found_curves",
    "hit_panels",
    "hits",
    "labelled",
    "opposites",
    "outline",
    "paint",
    "planes",
    "side_by_side",
    "strip",
    "trade",
    "u_matrix",
    "with_insets",
]
