"""A map's units as hexagons or squares: painted, shaded by a value, or filled by their hits."""

from collections.abc import Mapping, Sequence
from typing import Any

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection, PolyCollection
from matplotlib.colors import is_color_like, to_rgba_array
from numpy.typing import ArrayLike

from lablib._support import arguments
from lablib.plots.style import COLOURS
from lablib.som import SOM, Grid

EDGE = "#D0D0D0"


def corners(grid: Grid, scale: ArrayLike = 1) -> np.ndarray:
    """Units by corners by (x, y). At a `scale` of 1 the cells tile the plane."""
    sides = 6 if grid.hexagonal else 4
    angles = (2 * np.arange(sides) + 1) * np.pi / sides
    cell = np.column_stack([np.cos(angles), np.sin(angles)]) / (2 * np.cos(np.pi / sides))
    return grid.positions[:, None] + np.reshape(scale, (-1, 1, 1)) * cell


def frame(ax: Axes, points: np.ndarray, title: str | None = None) -> None:
    """Fit the axes around some corners, with row 0 at the top and no spines."""
    (left, top), (right, bottom) = points.min(axis=(0, 1)) - 0.06, points.max(axis=(0, 1)) + 0.06
    ax.set(xlim=(left, right), ylim=(bottom, top), aspect="equal")
    ax.set_axis_off()
    if title is not None:
        ax.set_title(title, parse_math=False)


def size(grid: Grid, longer_side: float) -> np.ndarray:
    """The width and height of a picture of the grid."""
    extent = np.ptp(corners(grid), axis=(0, 1))
    return np.maximum(extent * longer_side / extent.max(), 0.5)


def panels(grid: Grid, count: int, columns: int | None = None) -> list[Axes]:
    """`count` axes in the shape of the grid, five or fewer in a row unless `columns` says otherwise."""
    arguments.whole(panels=count)
    arguments.whole(columns=columns, optional=True)
    columns = columns or -(-count // -(-count // 5))
    rows = -(-count // columns)
    width, height = size(grid, 2.6)
    shrink = min(1, 10 / (columns * (width + 0.2)))
    figure = plt.figure(figsize=(columns * (width + 0.2) * shrink, rows * (height * shrink + 0.5)))
    return [figure.add_subplot(rows, columns, number + 1) for number in range(count)]


def paint(
    som: SOM | Grid,
    fill: Any = "white",
    ax: Axes | None = None,
    *,
    title: str | None = None,
    key: str | None = None,
    **options: Any,
) -> Axes:
    """Draw the units.

    Parameters
    ----------
    fill
        One colour, a colour for each unit (names, or RGB rows such as `som.weights_`), or a number for each unit.
    key
        The label of a colour bar for numbers. By default there is none.
    options
        For Matplotlib's `PolyCollection`: `cmap`, `clim`, `edgecolors` and so on.
    """
    grid = som if isinstance(som, Grid) else som.grid_
    outlined = options.get("edgecolors") != "face"  # without outlines, smoothing only makes the file larger
    style = {"edgecolors": EDGE, "linewidths": 0.5, "antialiaseds": outlined, **options}
    cells = PolyCollection(list(corners(grid)), **style)
    values = np.asarray(fill)
    if len(fill) != len(grid) and not is_color_like(fill):
        raise ValueError(f"The map has {len(grid)} units, but there are {len(fill)} colours or values.")
    if values.dtype.kind not in "biuf":
        cells.set_facecolor(to_rgba_array(fill))  # type: ignore[arg-type]
    elif values.shape == (len(grid),):
        cells.set_array(values.astype(float))
    else:
        cells.set_facecolor(to_rgba_array(values.clip(0, 1)))  # type: ignore[arg-type]
    ax = ax or plt.subplots(figsize=size(grid, 4.5) + np.array([0.2 if key is None else 1.1, 0.4]))[1]
    ax.add_collection(cells)
    frame(ax, corners(grid), title)
    if key is not None:
        ax.figure.colorbar(cells, ax=ax, label=key, shrink=0.6)
    return ax


def outline(som: SOM | Grid, units: ArrayLike, ax: Axes, colour: Any = "black", width: float = 2) -> Axes:
    """Draw a line around a set of units, such as `grid.neighbours(unit, radius)`."""
    grid = som if isinstance(som, Grid) else som.grid_
    cells = corners(grid)[np.unique(units).astype(int)]
    edges = np.stack([cells, np.roll(cells, 1, axis=1)], axis=2).reshape(-1, 2, 2)
    _, first, uses = np.unique(edges.mean(axis=1).round(5), axis=0, return_index=True, return_counts=True)
    border = list(edges[first[uses == 1]])  # an inner edge belongs to two of the units
    ax.add_collection(LineCollection(border, colors=colour, linewidths=width, capstyle="round"), autolim=False)
    return ax


def u_matrix(som: SOM, ax: Axes | None = None, *, title: str | None = None) -> Axes:
    """Shade each unit by its distance from the adjacent prototypes. Dark ridges part the clusters."""
    return paint(som, som.u_matrix(), ax, title=title, key="distance to adjacent prototypes", cmap="Greys")


def planes(som: SOM, names: Sequence[str] | None = None, columns: int | None = None) -> list[Axes]:
    """The component planes: a panel for each feature, which shows its value in each prototype."""
    count = som.weights_.shape[1]
    titles = list(getattr(som, "feature_names_in_", range(count)) if names is None else names)
    if count > 30:
        raise ValueError(f"{count} planes are too many to show. Draw one with paint(som, som.weights_[:, feature]).")
    if len(titles) != count:
        raise ValueError(f"The map has {count} features, but there are {len(titles)} names.")
    axes = panels(som.grid_, count, columns)
    for ax, title, values in zip(axes, titles, som.weights_.T, strict=True):
        paint(som, values, ax, title=str(title), edgecolors="face")
        key = ax.figure.colorbar(ax.collections[0], ax=ax, location="bottom", shrink=0.8, pad=0.02)
        key.ax.tick_params(labelsize=8)
    return axes


def hits(
    som: SOM, X: Any, ax: Axes | None = None, *, title: str | None = None, colour: Any = COLOURS[0], full: int = 5
) -> Axes:
    """A hit histogram of the rows of `X`. The filled area grows with a unit's hits, and is whole at `full`."""
    return _marks(som.grid_, som.hits(X), ax, title, colour, full)


def _marks(grid: Grid, counts: np.ndarray, ax: Axes | None, title: str | None, colour: Any, full: int) -> Axes:
    arguments.number(full=full, positive=True)
    ax = paint(grid, "white", ax, title=title)
    marks = corners(grid, np.sqrt(np.minimum(counts / full, 1)))[counts > 0]
    ax.add_collection(PolyCollection(list(marks), facecolors=colour, edgecolors="white", linewidths=0.3))
    return ax


def hit_panels(som: SOM, groups: Mapping[str, Any], columns: int | None = None, **options: Any) -> list[Axes]:
    """A hit histogram for each named group of rows (Figures 6.8 and 6.9). `options` are `colour` and `full`."""
    return hit_counts(som.grid_, pd.DataFrame({name: som.hits(X) for name, X in groups.items()}), columns, **options)


def hit_counts(
    grid: Grid, counts: pd.DataFrame, columns: int | None = None, *, colour: Any = COLOURS[0], full: int = 5
) -> list[Axes]:
    """`hit_panels` from hits that are already counted: a frame of units by groups."""
    axes = panels(grid, counts.shape[1], columns)
    if len(counts) != len(grid):
        raise ValueError(f"The map has {len(grid)} units, but the counts have {len(counts)} rows.")
    for ax, (name, found) in zip(axes, counts.items(), strict=True):
        _marks(grid, found.to_numpy(), ax, None, colour, full).set_title(str(name), fontsize=9, parse_math=False)
    return axes
