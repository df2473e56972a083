"""Figures and explorers, one module for each part of the course, all in one style.

A plot returns its `Axes`, or a list of them if it has panels, and leaves `show` to its caller. A part's
`explorer(...)` is for the last line of a cell.
"""

from lablib.plots.style import COLOURS, GREY, METHOD_COLOURS, label_points, show, use_style

__all__ = ["COLOURS", "GREY", "METHOD_COLOURS", "label_points", "show", "use_style"]
