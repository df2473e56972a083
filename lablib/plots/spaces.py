"""Figures of word spaces, and an explorer for looking up neighbours."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.ticker import NullLocator, PercentFormatter

from lablib import spaces
from lablib._support import arguments
from lablib.plots import drawing
from lablib.plots.exploring import neighbours
from lablib.plots.exploring.page import Explorer
from lablib.plots.style import COLOURS, GREY, METHOD_COLOURS, label_points


def neighbour_table(space: Any, words: Sequence[str], n: int = 6, measure: str = "cosine") -> pd.DataFrame:
    """The neighbours of some words, in a row for each. A mapping of names to spaces gives a column for each."""
    words = arguments.strings(words=words)
    return pd.DataFrame(
        {
            name: {word: ", ".join(each.neighbours(word, n, measure).index) for word in words}
            for name, each in _named(space, "neighbours").items()
        }
    )


def arrows(counts: pd.DataFrame) -> Axes:
    """Each row of a two-column table as an arrow from the origin."""
    if counts.shape[1] != 2:
        raise ValueError(f"A page has room for two features, and this table has {counts.shape[1]}.")
    _, ax = plt.subplots(figsize=(6.5, 4.6))
    for point in counts.to_numpy():
        style = {"arrowstyle": "-|>", "color": COLOURS[0], "shrinkA": 0, "shrinkB": 0}
        ax.annotate("", point, (0, 0), arrowprops=style)
    right, top = counts.max() + 0.12 * counts.to_numpy().max()
    first, second = counts.columns
    ax.set(xlim=(0, right), ylim=(0, top), xlabel=f"times near “{first}”", ylabel=f"times near “{second}”", aspect=1)
    for word, point in counts.iterrows():
        away = 5 * point.to_numpy() / (np.hypot(*point) or 1)
        ax.annotate(str(word), tuple(point), tuple(away + 1), textcoords="offset points", parse_math=False)
    return ax


def tables(frames: Mapping[str, pd.DataFrame], form: str = "{:.3g}") -> list[Axes]:
    """Small tables side by side, each cell with its number, and darker for a larger one."""
    rows, columns = next(iter(frames.values())).shape
    size = len(frames) * (0.52 * columns + 1.2), 0.33 * rows + 1.3
    axes = drawing.row(len(frames), size)
    for ax, (title, frame) in zip(axes, frames.items(), strict=True):
        numbers = frame.map(str if frame.to_numpy().dtype.kind in "iu" else form.format).to_numpy()
        cells = drawing.heat_map(ax, frame, title, cmap="Blues", annot=numbers, fmt="", annot_kws={"size": 9})
        dark = np.interp(0.6, [0, 1], cells.get_clim())
        for number, value in zip(ax.texts, frame.to_numpy()[frame.notna()], strict=True):
            number.set_color("white" if value > dark else "black")  # seaborn's white comes too soon
        plt.setp(ax.get_xticklabels(), rotation=40, ha="right", rotation_mode="anchor")
    return axes


def dimensions(runs: pd.DataFrame, full: float) -> Axes:
    """Hits against dimensions. `runs` has the columns method, dimensions and hits; a band spans repeated runs."""
    _, ax = plt.subplots()
    looks = {"svd": ("SVD", "o", "-"), "pca": ("PCA", "x", "--")}
    for method, hits in runs.set_index("dimensions").groupby("method", sort=False)["hits"]:
        name, marker, line = looks.get(str(method), ("random projection", "s", "-"))
        drawing.band(ax, hits, color=METHOD_COLOURS.get(name, COLOURS[5]), label=name, marker=marker, linestyle=line)
    ax.axhline(full, color=METHOD_COLOURS["full space"], linewidth=1, label="no reduction")
    ax.set(xscale="log", xlabel="dimensions", ylabel="words whose neighbour is in their category", ylim=(0, 1))
    ticks = sorted(set(runs["dimensions"]))
    ax.set_xticks(ticks, map(str, ticks))
    ax.xaxis.set_minor_locator(NullLocator())
    ax.yaxis.set_major_formatter(PercentFormatter(1))
    ax.legend(loc="lower right")
    return ax


def plane(space: spaces.WordSpace, categories: Mapping[str, str] | pd.Series | pd.DataFrame) -> Axes:
    """The words at their first two coordinates, coloured by category; a word in several, by its first."""
    if not isinstance(categories, pd.DataFrame):
        categories = pd.Series(categories).dropna().rename_axis("word").reset_index(name="category")
    first = spaces.as_labels(categories, space).groupby("word")["category"].first()
    _, ax = plt.subplots(figsize=(8, 5.6))
    points = space.subset(features=2).to_frame()
    groups = points.groupby(first.astype(str).reindex(points.index).fillna("other"), sort=False)
    for i, (name, group) in enumerate(groups):
        ax.scatter(group.iloc[:, 0], group.iloc[:, 1], s=18, color=COLOURS[i] if i < len(COLOURS) else GREY, label=name)
    ax.set(xlabel="first component", ylabel="second component")
    ax.margins(0.12)
    ax.figure.legend(loc="outside lower center", ncols=4, handletextpad=0)
    label_points(ax, points, space.words, fontsize=8)
    return ax


def explorer(
    space: Any,
    word: str | None = None,
    *,
    words: Iterable[str] = (),
    glosses: Mapping[str, str] | None = None,
    measure: str | Sequence[str] = "cosine",
    n: int = 10,
) -> Explorer:
    """Words' `n` neighbours and the contexts that they share, to search and click on; for the last line of a cell.

    It needs no kernel, since it stores its answers: 20,000 neighbours, for 2,000 words at most, which the spaces and
    measures share. These are `word`, then `words`, then `word`'s neighbours, and then the most frequent words, of which
    a large table gets fewer. For any other word it says so. Where its script may not run, it is a table for `word`.

    Parameters
    ----------
    space
        A word space, or a mapping of names to spaces.
    word, words
        The word to start from, and others to store. Letter case and language tags may be left out.
    glosses
        A translation or a note to show after a word. The search finds a word by any part of it.
    measure
        One of `spaces.MEASURES`, or several to choose from.
    """
    return neighbours.explorer(_named(space, "this space"), word, words, glosses, measure, n)


def _named(space: Any, default: str) -> dict[str, spaces.WordSpace]:
    named = space if isinstance(space, Mapping) else {default: space}
    if not named:
        raise ValueError("Give at least one word space.")
    return {str(name): spaces.as_space(each) for name, each in named.items()}
