"""Figures and explorers, one module for each part of the course, all in one style."""

from lablib.plots.style import COLOURS, GREY, METHOD_COLOURS, label_points, use_style

__all__ = ["COLOURS", "GREY", "METHOD_COLOURS", "label_points", "use_style"]
