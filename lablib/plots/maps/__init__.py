"""Figures of self-organizing maps, and an explorer."""

from lablib.plots.maps.exploring import explorer
from lablib.plots.maps.labels import labelled, with_insets
from lablib.plots.maps.training import strip
from lablib.plots.maps.units import hit_panels, hits, outline, paint, planes, u_matrix

__all__ = [
    "explorer",
    "hit_panels",
    "hits",
    "labelled",
    "outline",
    "paint",
    "planes",
    "strip",
    "u_matrix",
    "with_insets",
]
