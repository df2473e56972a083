"""A map to click on: pick a word, a unit or a category, and see what is there."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from difflib import get_close_matches
from functools import partial
from html import escape
from typing import Any

import ipywidgets as widgets
import numpy as np
import pandas as pd
from matplotlib.colors import Normalize, to_hex, to_rgb
from matplotlib.figure import Figure

from lablib import spaces
from lablib.plots.exploring import BaseExplorer, png, wrapping
from lablib.plots.maps.labels import PALE, contents
from lablib.plots.maps.units import paint, size
from lablib.plots.style import COLOURS
from lablib.som import SOM

MAX_UNITS = 1024  # each is a widget of its own
_WIDTH = 620  # pixels for the map, as far as cells stay between 24 and 62 wide
_CHOSEN, _MEMBER = COLOURS[1], COLOURS[5]
_STYLE = """<style>
.lablib-unit { padding: 0; color: black; font-size: 10px; border-radius: 0; }
.lablib-unit:hover, .lablib-unit:focus { filter: brightness(0.85); }
.lablib-hexagonal { clip-path: polygon(50% 0, 100% 25%, 100% 75%, 50% 100%, 0 75%, 0 25%); }
.lablib-details p { line-height: 1.4; margin: 0.5em 0; }
</style>"""


class Explorer(BaseExplorer):
    """The widget that `explorer` returns. Its controls are `word` and any `category`; `cells` are the units."""

    caption = "<Map explorer>"

    def __init__(self, som: SOM, held: list[list[str]], groups: dict[str, list[str]], glosses: Mapping[str, str]):
        self._som, self._held, self._groups, self._glosses = som, held, groups, glosses
        self._homes = {word: unit for unit, words in enumerate(held) for word in words}
        self._shades = [to_hex(colour) for colour in PALE(Normalize()(som.u_matrix()))]
        self._clicked: int | None = None
        controls = {
            "word": widgets.Combobox(options=sorted(self._homes), description="Word", placeholder="type a word")
        }
        if groups:
            options = [("none", None), *((name, name) for name in groups)]
            controls["category"] = widgets.Dropdown(options=options, description="Category")
        self.details = widgets.HTML(layout={"flex": "1 1 240px", "margin": "0 0 0 16px"}).add_class("lablib-details")
        self.cells, board = self._board()
        super().__init__(controls, widgets.HTML(_STYLE, layout={"display": "none"}), wrapping(board, self.details))

    def _board(self) -> tuple[list[widgets.Button], widgets.GridBox]:
        """Buttons on a CSS grid of half cells by quarter cells, so that hexagons can interlock."""
        grid, cells = self._som.grid_, []
        width = int(np.clip(_WIDTH / (grid.columns + 0.5), 24, 62))
        rise = 3 if grid.hexagonal else 4  # quarters from row to row
        for unit, (x, _) in enumerate(grid.positions):
            area = f"{rise * (unit // grid.columns) + 1} / {round(2 * x) + 1} / span 4 / span 2"
            layout = {"grid_area": area, "width": "auto", "height": "auto", "margin": "1px"}
            cell = widgets.Button(tooltip=f"unit {unit}: {', '.join(self._held[unit][:30])}", layout=layout)
            cell.on_click(partial(self._click, unit))
            cells.append(cell.add_class("lablib-unit").add_class(f"lablib-{grid.lattice}"))
        sizes = {"grid_auto_columns": f"{width / 2}px", "grid_auto_rows": f"{width * grid.row_height / rise:.2f}px"}
        return cells, widgets.GridBox(cells, layout={**sizes, "flex": "0 1 auto", "align_content": "flex-start"})

    def _click(self, unit: int, _: widgets.Button) -> None:
        self.controls["word"].value, self._clicked = "", unit
        self.refresh()

    def _typed(self) -> str:
        typed = self.chosen["word"].strip()
        matches = (word for word in self._homes if word.casefold() == typed.casefold())
        return typed if typed in self._homes else next(matches, typed)

    def refresh(self) -> None:
        members, typed = self._groups.get(self.chosen.get("category", ""), []), self._typed()
        if typed:
            self._clicked = None
        self.unit = self._homes.get(typed, self._clicked)
        hits, wanted = Counter(self._homes[word] for word in members), {*members}
        for unit, (cell, words) in enumerate(zip(self.cells, self._held, strict=True)):
            first = (typed,) if typed in words else (word for word in words if word in wanted)
            cell.description = next(iter(first), words[0] if words else "")
            depth = min(0.4 + 0.15 * hits[unit], 1)
            tint = to_hex(1 - depth * (1 - np.array(to_rgb(_MEMBER))))
            cell.style.button_color = _CHOSEN if unit == self.unit else tint if hits[unit] else self._shades[unit]
        self.details.value = "".join(f"<p>{line}</p>" for line in self._describe(typed, members, hits))

    def _describe(self, typed: str, members: list[str], hits: Counter[int]) -> Iterable[str]:
        """Lines of HTML, in which everything that a user wrote is escaped."""
        if self.unit is not None:
            row, column = divmod(self.unit, self._som.grid_.columns)
            adjacent = np.flatnonzero(self._som.grid_.steps[self.unit] == 1)
            yield f"<b>Unit {self.unit}</b> (row {row}, column {column}): {self._list(self._held[self.unit])}"
            yield f"<b>Next to it:</b> {self._list([word for unit in adjacent for word in self._held[unit][:4]])}"
            if named := [name for name, words in self._groups.items() if typed in words]:
                yield f"<b>{escape(typed)}</b> is listed under {escape(', '.join(named))}."
        elif typed:
            near = get_close_matches(typed, self._homes, n=3)
            yield f"<b>{escape(typed)}</b> is not on the map." + (f" Did you mean {self._list(near)}?" if near else "")
        elif not members:
            yield "Click a unit, or type a word. Each unit shows its most typical word. Dark units lie on borders."
        if members:
            yield f"<b>{escape(self.chosen['category'])}</b>: {len(members)} words in {len(hits)} of the units"
            for unit, _ in hits.most_common(10):
                yield f"unit {unit}: {self._list([word for word in self._held[unit] if word in members])}"

    def _list(self, words: Sequence[str], most: int = 80) -> str:
        shown = [f"{word} ({self._glosses[word]})" if word in self._glosses else word for word in words[:most]]
        return escape(", ".join(shown) or "no words") + (f" and {len(words) - most} more" if len(words) > most else "")

    def still(self) -> bytes:
        grid = self._som.grid_
        figure = Figure(figsize=size(grid, 4.6) + np.array([0.6, 0.3]), dpi=100, layout="constrained")
        ax = paint(
            grid, self._shades, figure.add_subplot(), title="Run this cell to click on the map", edgecolors="face"
        )
        for unit, words in enumerate(self._held):  # landmarks, far enough apart to be read
            row, column = divmod(unit, grid.columns)
            if words and row % 3 == 1 and (column + row) % max(grid.columns // 4, 1) == 0:
                ax.annotate(words[0], tuple(grid.positions[unit]), size=8, ha="center", va="center", parse_math=False)
        return png(figure)


def explorer(
    som: SOM,
    X: Any,
    words: Sequence[str],
    categories: pd.DataFrame | None = None,
    glosses: Mapping[str, str] | None = None,
) -> Explorer:
    """A widget for the last line of a cell. `words` names the rows of `X`.

    Parameters
    ----------
    categories
        A frame with `word` and `category`. A word may be in several; those that are not on the map are left out.
    glosses
        A translation or a note to show after a word.
    """
    held = [[word for word, _ in labels] for labels in contents(som, X, words)]
    if len(held) > MAX_UNITS:
        raise ValueError(f"The explorer shows up to {MAX_UNITS:,} units, and this map has {len(held):,}.")
    groups = {}
    if categories is not None:
        known = {word for words in held for word in words}
        listed = spaces.as_labels(categories, known)
        listed = listed[listed["word"].isin(known)]
        groups = {str(name): list(rows["word"]) for name, rows in listed.groupby("category")}
    return Explorer(som, held, groups, {} if glosses is None else dict(glosses))
