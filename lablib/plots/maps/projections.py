"""Points projected to the plane, and how well the projections show neighbours."""

from collections.abc import Mapping, Sequence
from typing import Any

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection
from matplotlib.patches import Rectangle
from matplotlib.ticker import PercentFormatter
from numpy.typing import ArrayLike

from lablib.plots import drawing
from lablib.plots.style import COLOURS, GREY, METHOD_COLOURS, label_points


def side_by_side(pictures: Mapping[str, np.ndarray], colours: Any) -> list[Axes]:
    """Several pictures of the same points, each point in the same colour in all."""
    axes = drawing.row(len(pictures), (3.2 * len(pictures), 3.3))
    for ax, (name, points) in zip(axes, pictures.items(), strict=True):
        ax.scatter(points[:, 0], points[:, 1], c=colours, s=16, linewidths=0)
        ax.set_aspect("equal", adjustable="datalim")
        ax.set_title(name, parse_math=False)
        ax.set_axis_off()
    return axes


def named(points: np.ndarray, words: Sequence[str], title: str = "") -> Axes:
    """A picture in which each point has its word beside it."""
    ax = _points(points, COLOURS[0], title, None)
    return label_points(ax, points, list(words))


def opposites(
    points: np.ndarray,
    words: Sequence[str],
    pairs: ArrayLike,
    found: ArrayLike,
    title: str = "",
    ax: Axes | None = None,
) -> Axes:
    """Figure 6.7: named points, with a line for each pair of rows. The words marked in `found` are bold.

    A point whose word is "" gets no label.
    """
    ends, bold, has_name = np.asarray(pairs), np.asarray(found, dtype=bool), np.asarray(words) != ""
    ax = _points(points, np.where(bold, COLOURS[0], COLOURS[3]), title, ax)
    ax.add_collection(LineCollection(list(points[ends]), colors="#C8C8C8", linewidths=0.7, zorder=0))
    label_points(ax, points[has_name], list(filter(None, words)), weight="bold")  # make room for the wider form
    for text, is_bold in zip(ax.texts, bold[has_name], strict=False):
        text.set(weight="bold" if is_bold else "normal", color=COLOURS[0] if is_bold else COLOURS[3])
    return ax


def _points(points: np.ndarray, colours: Any, title: str, ax: Axes | None) -> Axes:
    if ax:  # a panel among others needs an edge
        ax.add_artist(Rectangle((0, 0), 1, 1, transform=ax.transAxes, fill=False, color="#C8C8C8", clip_on=False))
    ax = ax or plt.subplots(figsize=(8.5, 6.4 if len(points) > 40 else 4.5))[1]
    ax.scatter(points[:, 0], points[:, 1], color=colours, s=16)
    ax.set_aspect("equal", adjustable="datalim")
    ax.set_title(title, parse_math=False)
    ax.set_axis_off()
    return ax


def found_curves(shares: pd.DataFrame, n_words: int) -> Axes:
    """Figure 6.2, from a frame of (method, seed) by neighbours. A band spans the seeds."""
    _, ax = plt.subplots(figsize=(7.5, 4.6))
    counts = shares.columns.to_numpy(dtype=int)
    for method, rows in shares.groupby("method", sort=False):
        colour = METHOD_COLOURS.get(str(method), METHOD_COLOURS["full space"])
        look = {"marker": "o", "markersize": 4, "linestyle": "-" if method in METHOD_COLOURS else "--"}
        drawing.band(ax, pd.Series(np.ravel(rows), np.tile(counts, len(rows))), color=colour, label=method, **look)
    ax.plot(counts, counts / (n_words - 1), ":", color=GREY, label="chance")
    ax.set(xlabel="nearest neighbours looked at", ylabel="words whose opposite is among them", ylim=(0, 1))
    ax.set_xticks(counts)
    ax.yaxis.set_major_formatter(PercentFormatter(1))
    ax.grid(axis="y")
    ax.figure.legend(loc="outside right center")
    return ax


def trade(scores: pd.DataFrame) -> Axes:
    """Trustworthiness against continuity, from a frame with those columns. Rows named "NeRV ..." are joined."""
    _, ax = plt.subplots(figsize=(7, 4.6))
    methods = [str(name).split()[0] for name in scores.index]
    points = scores[["continuity", "trustworthiness"]].to_numpy()
    ax.plot(*points[np.array(methods) == "NeRV"].T, color=METHOD_COLOURS["NeRV"], zorder=0)
    ax.scatter(points[:, 0], points[:, 1], color=[METHOD_COLOURS.get(method, GREY) for method in methods], s=45)
    ax.set(xlabel="continuity (few missed neighbours)", ylabel="trustworthiness (few false neighbours)")
    ax.margins(0.12)
    ax.grid()
    ax.set_xlim(right=ax.get_xlim()[1] + 0.1 * np.ptp(ax.get_xlim()))  # room for the names
    label_points(ax, points, list(scores.index))
    return ax
