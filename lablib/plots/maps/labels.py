"""Words on a map. Each stays inside its own cell, so that none can overlap however many there are."""

from collections.abc import Mapping, Sequence
from typing import Any

import matplotlib.pyplot as plt
import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import PolyCollection
from matplotlib.colors import ListedColormap, is_color_like
from matplotlib.lines import Line2D

from lablib import spaces
from lablib.plots.maps.typesetting import typeset
from lablib.plots.maps.units import corners, frame, outline, paint, size
from lablib.plots.style import COLOURS, GREY
from lablib.som import SOM, Grid

PALE = ListedColormap(plt.get_cmap("Greys")(np.linspace(0.07, 0.34, 24)))  # dark enough to see, light enough to read on

Label = tuple[str, Any]  # a word and its colour


def contents(som: SOM, X: Any, words: Sequence[str], colours: Any = "black") -> list[list[Label]]:
    """Each unit's words with their colours, those nearest to its prototype first."""
    units, words = som.predict(X), list(words)
    if isinstance(colours, Mapping):
        colours = [colours.get(word, "black") for word in words]
    colours = [colours] * len(words) if is_color_like(colours) else list(colours)
    if not len(units) == len(words) == len(colours):
        raise ValueError(f"There are {len(units)} rows, but {len(words)} words and {len(colours)} colours.")
    found: list[list[Label]] = [[] for _ in range(len(som.grid_))]
    for row in spaces.nearest(-som.residuals(X), len(words)):
        found[units[row]].append((str(words[row]), colours[row]))
    return found


def labelled(
    som: SOM,
    X: Any,
    words: Sequence[str],
    ax: Axes | None = None,
    *,
    colours: Any = "black",
    key: Mapping[str, Any] | None = None,
    title: str | None = None,
    fontsize: float = 9,
) -> Axes:
    """Write each word in the best-matching unit of its row of `X`, over a pale U-matrix.

    A crowded unit takes smaller type, down to 6 points. Then it shows the most typical words, and counts the rest.

    Parameters
    ----------
    colours
        One colour, one for each word, or a mapping from some of the words.
    key
        What the colours mean, as a colour by name, for a legend.
    fontsize
        The largest type to use.
    """
    found = contents(som, X, words, colours)
    cell = 0.95 if max(map(len, found)) > 3 else 0.8  # inches
    longer_side = np.clip(cell * np.ptp(corners(som.grid_), axis=(0, 1)).max(), 4, 30)
    ax = ax or plt.subplots(figsize=size(som.grid_, longer_side))[1]
    paint(som, som.u_matrix(), ax, title=title, cmap=PALE, edgecolors="white")
    _legend(ax, key)
    ax.figure.canvas.figure.draw_without_rendering()  # settle the layout
    write(ax, som.grid_, dict(enumerate(found)), fontsize)
    return ax


def with_insets(
    som: SOM,
    X: Any,
    words: Sequence[str],
    around: Sequence[str | int],
    *,
    radius: int = 1,
    colours: Any = "black",
    key: Mapping[str, Any] | None = None,
    titles: Sequence[str] | None = None,
) -> list[Axes]:
    """The map in small, and a close-up of the units within `radius` steps of each word or unit in `around`.

    Returns the axes of the map, and then those of the close-ups.
    """
    grid, found = som.grid_, contents(som, X, words, colours)
    homes = {word: unit for unit, labels in enumerate(found) for word, _ in labels}
    if not 1 <= len(around) <= 6 or (titles is not None and len(titles) != len(around)):
        raise ValueError("Give one to six words or units to look around, and a title for each or for none.")
    if unknown := [place for place in around if isinstance(place, str) and place not in homes]:
        raise ValueError(f"{unknown[0]!r} is not among the words on the map.")
    columns = min(len(around), 2)
    rows = -(-len(around) // columns)
    side = 7 if columns == 1 and radius > 1 else 4  # inches
    figure = plt.figure(figsize=(2.6 + side * columns, (side - 0.05) * rows))
    layout = figure.add_gridspec(rows, columns + 1, width_ratios=[2.6, *[side] * columns])
    axes = [paint(som, som.u_matrix(), figure.add_subplot(layout[:, 0]), cmap=PALE, edgecolors="white")]
    occupied = grid.positions[[bool(labels) for labels in found]]
    if len(occupied) < len(grid) / 4:  # few words: show where they all are, also outside the close-ups
        axes[0].scatter(occupied[:, 0], occupied[:, 1], s=9, color=GREY)
    _legend(axes[0], key)
    regions = []
    for number, place in enumerate(around):
        centre = homes[place] if isinstance(place, str) else place
        units, colour, letter = grid.neighbours(centre, radius), COLOURS[number], "ABCDEF"[number]
        units = units[np.linalg.norm(grid.positions[units] - grid.positions[centre], axis=1) < radius + 0.01]  # no wrap
        outline(grid, units, axes[0], colour)
        axes[0].annotate(letter, tuple(grid.positions[centre]), color=colour, weight="bold", ha="center", va="center")
        name = titles[number] if titles else f"around {place}" if isinstance(place, str) else f"around unit {place}"
        axes.append(figure.add_subplot(layout[number // columns, 1 + number % columns]))
        close_up(axes[-1], grid, units, colour, f"{letter}: {name}")
        regions.append({unit: found[unit] for unit in units})
    figure.draw_without_rendering()
    for ax, region in zip(axes[1:], regions, strict=True):
        write(ax, grid, region, 10)
    return axes


def _legend(ax: Axes, key: Mapping[str, Any] | None) -> None:
    """It must be there before the words are fitted, since it takes room from the map."""
    if key:
        marks = [Line2D([], [], marker="o", linestyle="", color=colour) for colour in key.values()]
        legend = ax.figure.legend(marks, list(key), loc="outside lower center", ncols=4, fontsize=9, handletextpad=0)
        for text in legend.get_texts():
            text.set_parse_math(False)


def close_up(ax: Axes, grid: Grid, units: np.ndarray, colour: Any, title: str) -> None:
    """Some units alone, filling the axes."""
    ax.add_collection(PolyCollection(list(corners(grid)[units]), facecolors="white", edgecolors=colour, linewidths=0.5))
    outline(grid, units, ax, colour)
    frame(ax, corners(grid)[units], title)


def write(ax: Axes, grid: Grid, labels: Mapping[int, list[Label]], largest: float) -> None:
    """Fit each unit's labels into its cell. The axes must have their final size."""
    ax.apply_aspect()
    cell = abs(np.diff(ax.transData.transform([(0, 0), (1, 0)])[:, 0])[0]) * 72 / ax.figure.dpi  # in points
    for unit, found in labels.items():
        for placed in typeset([word for word, _ in found], cell, grid.hexagonal, largest):
            x, y = grid.positions[unit] + np.array([placed.right, placed.down]) / cell
            colour = "#555555" if placed.number is None else found[placed.number][1]
            ax.text(
                x, y, placed.text, color=colour, size=placed.size, ha="center", va="center_baseline",
                parse_math=False, in_layout=False,
            )  # fmt: skip
