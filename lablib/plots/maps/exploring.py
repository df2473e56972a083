"""A map to click on: pick a word, a unit or a category, and see what is there."""

from collections.abc import Mapping, Sequence
from html import escape
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.colors import Normalize

from lablib import spaces
from lablib.plots.exploring.page import Explorer, checked_glosses
from lablib.plots.maps.labels import contents
from lablib.plots.maps.units import corners
from lablib.som import SOM, Grid

MAX_UNITS, MAX_WORDS = 1024, 20_000
_LINES = 6  # of a unit in the table


def explorer(
    som: SOM,
    X: Any,
    words: Sequence[str],
    categories: pd.DataFrame | None = None,
    glosses: Mapping[str, str] | None = None,
) -> Explorer:
    """A map to search and click on, for the last line of a cell. `words` names the rows of `X`.

    It holds every word, and needs no kernel. Where its script may not run, it is a table of the units.

    Parameters
    ----------
    categories
        A frame with `word` and `category`. A word may be in several; those that are not on the map are left out.
    glosses
        A translation or a note to show after a word. The search finds a word by any part of it.
    """
    words, glosses = list(words), checked_glosses(glosses)
    if len(words) > MAX_WORDS:
        raise ValueError(f"The explorer shows up to {MAX_WORDS:,} words, not {len(words):,}. Give it some of the rows.")
    held = [[word for word, _ in labels] for labels in contents(som, X, words)]
    if len(held) > MAX_UNITS:
        raise ValueError(f"The explorer shows up to {MAX_UNITS:,} units, and this map has {len(held):,}.")
    grid, names = som.grid_, [word for unit in held for word in unit]
    shades = (5 + 25 * np.asarray(Normalize()(som.u_matrix()))).round().astype(int).tolist()  # per cent of grey
    data = {
        "words": names,
        "glosses": {i: glosses[word] for i, word in enumerate(names) if word in glosses},
        "units": [unit.tolist() for unit in np.split(np.arange(len(names)), np.cumsum(list(map(len, held)))[:-1])],
        "adjacent": [np.flatnonzero(steps == 1).tolist() for steps in grid.steps],
        "columns": int(grid.columns),
        "places": grid.positions.round(2).tolist(),
        "corners": corners(grid)[0].round(2).tolist(),
        "shades": shades,
        "categories": [] if categories is None else _groups(categories, names),
    }
    caption = (
        f"A map of {len(names):,} words in {grid.rows} by {grid.columns} units. Each cell is a unit, with its most "
        "typical words first. Greyer units lie on borders."
    )
    return Explorer("map", data, caption, _rows(grid, held, shades))


def _groups(categories: pd.DataFrame, names: list[str]) -> list[tuple[str, list[int]]]:
    """Each category that has words on the map, with their numbers."""
    on_map = pd.DataFrame({"word": names, "number": range(len(names))})
    listed = spaces.as_labels(categories, set(names)).merge(on_map, on="word")
    return [(str(name), rows["number"].unique().tolist()) for name, rows in listed.groupby("category")]


def _rows(grid: Grid, held: list[list[str]], shades: list[int]) -> str:
    """The units as the rows of a table. Hexagons are laid as bricks, which have the same six neighbours."""
    cells = []
    for words, shade in zip(held, shades, strict=True):
        lines = words if len(words) <= _LINES else [*words[: _LINES - 1], f"+{len(words) - _LINES + 1}"]
        grey = "#" + 3 * f"{round(255 - 2.55 * shade):02x}"
        look = f"background-color:{grey};padding:2px;text-align:center;border:1px solid white"
        cells.append(f'<td colspan="2" style="{look}">{"<br>".join(map(escape, lines)) or "&nbsp;"}</td>')
    half = '<td style="padding:0"></td>' * grid.hexagonal
    rows = ["".join(cells[start : start + grid.columns]) for start in range(0, len(cells), grid.columns)]
    bricks = [half + row if number % 2 else row + half for number, row in enumerate(rows)]
    return "".join(f'<tr style="color:black;font-size:11px;background:none">{row}</tr>' for row in bricks)
