"""A map as a page of text: every word in type of one size, in rows of bricks that are as high as their words need."""

from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from typing import Any, NamedTuple

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.backends.backend_agg import RendererAgg
from matplotlib.collections import PatchCollection
from matplotlib.font_manager import FontProperties
from matplotlib.patches import Rectangle

from lablib._support import arguments
from lablib.plots.maps.labels import PALE
from lablib.som import SOM, Grid

MAX_WORDS = 2000
# All lengths are in points.
_PAGE = 612  # the width of a notebook's column on a small screen, so that the picture is not scaled down there
_NARROWEST = 54  # a map of more columns than then fit makes a wider page
_SIZE, _LINE, _GAP, _MARGIN = 9, 10.5, 6, 2.5
_DPI = 100


class _Text(NamedTuple):
    letters: str
    colour: Any
    weight: str


_Line = list[tuple[_Text, float]]  # each text with its width


def sheet(
    som: SOM | Grid,
    units: pd.Series,
    *,
    colours: Mapping[str, Any] | None = None,
    key: Mapping[str, Any] | None = None,
    bold: Collection[str] = (),
    title: str | None = None,
    width: float = _PAGE,
) -> Axes:
    """Write every word in its unit, in 9-point type. Bricks have the same neighbours as the map's own cells.

    Up to ten columns fit a notebook's width. A trained map is shaded by its U-matrix.

    Parameters
    ----------
    units
        Each word's unit, by word: `pd.Series(som.predict(X), words)`.
    colours, bold
        A colour for some of the words; and the words to stress.
    key
        What the colours mean, as a colour by name.
    width
        Of the page, in points. A wider one divides fewer words.
    """
    arguments.number(width=width, positive=True, most=10 * _PAGE)
    grid: Grid = som if isinstance(som, Grid) else som.grid_
    stressed = set(arguments.strings(bold=bold))
    if not (isinstance(units, pd.Series) and units.isin(range(len(grid))).all()):
        raise ValueError("Give each word's unit on this map, as pd.Series(som.predict(X), words).")
    if len(units) > MAX_WORDS:
        raise ValueError(f"A sheet holds {MAX_WORDS:,} words, and these are {len(units):,}. Try `explorer`.")
    across = grid.positions[:, 0].max() + 1
    brick, measure = max(width / across, _NARROWEST), _ruler()
    held: list[list[_Text]] = [[] for _ in range(len(grid))]
    tints = {} if colours is None else dict(colours)
    for word, unit in zip(map(str, units.index), units.astype(int), strict=True):
        held[unit].append(_Text(word, tints.get(word, "black"), "bold" if word in stressed else "normal"))
    blocks = [_wrapped(texts, brick - 2 * _MARGIN, measure, ",") for texts in held]
    names = [_Text(f"● {name}", colour, "normal") for name, colour in (key or {}).items()]
    legend = _wrapped(names, brick * across - 2 * _MARGIN, measure, " ")

    heights = np.reshape([max(len(lines), 2) for lines in blocks], (grid.rows, -1)).max(axis=1) * _LINE + 2 * _MARGIN
    tops = np.concatenate([[0], heights.cumsum()])
    ax = _page(brick * across, tops[-1] + (len(legend) + 1) * _LINE * bool(legend), title)
    bricks = []
    for unit, lines in enumerate(blocks):
        left, row = brick * grid.positions[unit, 0], unit // grid.columns
        bricks.append(Rectangle((left, tops[row]), brick, heights[row]))
        _write(ax, lines, left + brick / 2, tops[row] + heights[row] / 2)
    fill: dict[str, Any] = (
        {"facecolors": PALE(0.3)} if isinstance(som, Grid) else {"array": som.u_matrix(), "cmap": PALE}
    )
    ax.add_collection(PatchCollection(bricks, edgecolors="white", linewidths=1.5, **fill))
    _write(ax, legend, brick * across / 2, tops[-1] + (len(legend) + 1) * _LINE / 2)
    return ax


def _ruler() -> Callable[[_Text], float]:
    renderer = RendererAgg(1, 1, _DPI)

    def measure(text: _Text) -> float:
        font = FontProperties(size=_SIZE, weight=text.weight)
        return renderer.get_text_width_height_descent(text.letters, font, ismath=False)[0] * 72 / _DPI

    return measure


def _wrapped(texts: Sequence[_Text], room: float, measure: Callable[[_Text], float], comma: str) -> list[_Line]:
    """Each text goes to the first line that has room for it. One that is longer than a line gets several."""
    lines: list[_Line] = []
    free: list[float] = []
    for text in texts:
        if (width := measure(text)) > room:
            parts = list(_divided(text, room, measure))
            lines += [[(part, measure(part))] for part in parts]
            free += [0] * len(parts)
        elif (place := next((n for n, left in enumerate(free) if left >= _GAP + width), None)) is None:
            lines.append([(text, width)])
            free.append(room - width)
        else:
            last, its_width = lines[place][-1]
            lines[place][-1:] = [(last._replace(letters=last.letters + comma), its_width), (text, width)]
            free[place] -= _GAP + width
    return lines


def _divided(text: _Text, room: float, measure: Callable[[_Text], float]) -> Iterator[_Text]:
    while measure(text) > room:
        cut = 1
        while cut < len(text.letters) - 2 and measure(text._replace(letters=text.letters[: cut + 1] + "-")) <= room:
            cut += 1
        yield text._replace(letters=text.letters[:cut] + "-")
        text = text._replace(letters=text.letters[cut:])
    yield text


def _page(width: float, height: float, title: str | None) -> Axes:
    """Axes in which a unit of length is a point, and y grows downwards."""
    whole = height + (2 * _LINE if title else 0)
    figure = plt.figure(figsize=(width / 72, whole / 72), dpi=_DPI)
    figure.set_layout_engine("none")  # as an argument of `figure`, this lasts only until the figure is saved
    ax = figure.add_axes((0, 0, 1, height / whole))
    ax.set(xlim=(0, width), ylim=(height, 0))
    ax.set_title(title or "", parse_math=False)
    ax.set_axis_off()
    return ax


def _write(ax: Axes, lines: Sequence[_Line], x: float, y: float) -> None:
    """Lines of texts, centred on a point."""
    for number, line in enumerate(lines):
        left = x - (sum(width + _GAP for _, width in line) - _GAP) / 2
        baseline = y + (number - (len(lines) - 1) / 2) * _LINE + _SIZE / 3
        for text, width in line:
            ax.text(left, baseline, text.letters, color=text.colour, weight=text.weight, size=_SIZE, parse_math=False)
            left += width + _GAP
