"""Figures of self-organizing maps and of other projections to the plane, and an explorer."""

from lablib.plots.maps.exploring import explorer
from lablib.plots.maps.labels import labelled, with_insets
from lablib.plots.maps.projections import found_curves, named, opposites, side_by_side, trade
from lablib.plots.maps.sheets import sheet
from lablib.plots.maps.training import strip
from lablib.plots.maps.units import hit_counts, hit_panels, hits, outline, paint, planes, u_matrix

__all__ = [
    "explorer",
    "found_curves",
    "hit_counts",
    "hit_panels",
    "hits",
    "labelled",
    "named",
    "opposites",
    "outline",
    "paint",
    "planes",
    "sheet",
    "side_by_side",
    "strip",
    "trade",
    "u_matrix",
    "with_insets",
]
