"""Looking up a word's neighbours."""

from html import escape

import ipywidgets as widgets
import pandas as pd
from matplotlib.figure import Figure

from lablib import spaces, text
from lablib.plots.exploring import BaseExplorer, png
from lablib.plots.style import COLOURS


class Explorer(BaseExplorer):
    """The widget that `explorer` returns. Its controls are `word`, `space`, `measure` and `number`."""

    caption = "<Neighbour explorer>"

    def __init__(self, named: dict[str, spaces.WordSpace], word: str) -> None:
        self._spaces, self.result = named, widgets.HTML()
        controls = {
            "word": widgets.Text(word, description="Word", continuous_update=False),
            "space": widgets.Dropdown(options=list(named), description="Space"),
            "measure": widgets.Dropdown(options=spaces.MEASURES, description="Measure"),
            "number": widgets.IntSlider(10, 1, 40, description="Neighbours", continuous_update=False),
        }
        super().__init__(controls, self.result)

    def _look_up(self) -> tuple[str, pd.DataFrame]:
        """The word, and its neighbours with the contexts that add most to each dot product."""
        space, typed, measure = self._spaces[self.chosen["space"]], self.chosen["word"].strip(), self.chosen["measure"]
        word = typed if typed in space else text.fold(typed)
        found = space.neighbours(word, self.chosen["number"], measure)
        vector, reasons = space.vector(word).astype(float), []
        for neighbour in found.index:
            shared = vector * space.vector(neighbour)
            reasons.append(", ".join(space.features[i] for i in spaces.nearest(shared, 4) if shared[i] > 0))
        score = "cosine" if measure == "cosine" else "distance"
        return word, pd.DataFrame({score: found, "strongest shared contexts": reasons})

    def refresh(self) -> None:
        try:
            word, table = self._look_up()
        except (spaces.UnknownWord, spaces.TooLarge, ValueError) as error:
            self.result.value = escape(str(error)) if self.chosen["word"].strip() else "Type a word, and press Enter."
            return
        contexts = ", ".join(self._spaces[self.chosen["space"]].contexts(word).index)
        table_html = table.to_html(float_format="{:.2f}".format, border=0, classes="lablib-neighbours")
        self.result.value = (
            "<style>.lablib-neighbours :is(td, th) {text-align: left; padding: 0 1em 0 0; line-height: 1.6}</style>"
            f"<p><b>{escape(word)}</b> occurs with: {escape(contexts)}</p>{table_html}"
        )

    def still(self) -> bytes | None:
        try:
            word, table = self._look_up()
        except (spaces.UnknownWord, spaces.TooLarge, ValueError):
            return None
        figure = Figure(figsize=(7.5, 0.25 * len(table) + 0.9), dpi=100, layout="constrained")
        ax = figure.add_subplot()
        bars = ax.barh(range(len(table)), table.iloc[:, 0], color=COLOURS[5])
        ax.bar_label(bars, list(table.iloc[:, 1]), padding=4, size=9, parse_math=False)
        ax.set_yticks(range(len(table)), table.index, parse_math=False)
        ax.set_title(f"Near “{word}”, with shared contexts. Run this cell to try other words.", parse_math=False)
        ax.set_xlabel(table.columns[0])
        ax.margins(x=1, y=0.02)
        ax.set_xticks([tick for tick in ax.get_xticks() if 0 <= tick <= table.iloc[:, 0].abs().max() + 1e-9])
        ax.invert_yaxis()
        return png(figure)
