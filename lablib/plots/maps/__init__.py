"""Figures of self-organizing maps and of other projections to the plane."""

from lablib.plots.maps.labels import labelled, with_insets
from lablib.plots.maps.units import hit_panels, hits, outline, paint, planes, u_matrix

__all__ = ["hit_panels", "hits", "labelled", "outline", "paint", "planes", "u_matrix", "with_insets"]
