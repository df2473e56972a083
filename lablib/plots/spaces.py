"""Figures of word spaces, and a widget for looking up neighbours."""

import base64
import io
from collections.abc import Mapping, Sequence
from html import escape
from typing import Any

import ipywidgets as widgets
import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
from matplotlib.figure import Figure
from matplotlib.ticker import NullLocator, PercentFormatter

from lablib import spaces, text
from lablib.plots.style import COLOURS, GREY, METHOD_COLOURS, label_points


def neighbour_table(space: Any, words: Sequence[str], n: int = 6, measure: str = "cosine") -> pd.DataFrame:
    """The neighbours of some words, in a row for each. A mapping of names to spaces gives a column for each."""
    return pd.DataFrame(
        {
            name: {word: ", ".join(each.neighbours(word, n, measure).index) for word in words}
            for name, each in _named(space, "neighbours").items()
        }
    )


def arrows(counts: pd.DataFrame) -> None:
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


def tables(frames: Mapping[str, pd.DataFrame], form: str = "{:.3g}") -> None:
    """Small tables side by side, each cell with its number, and darker for a larger one."""
    rows, columns = next(iter(frames.values())).shape
    size = len(frames) * (0.52 * columns + 1.2), 0.33 * rows + 1.3
    _, axes = plt.subplots(1, len(frames), figsize=size, squeeze=False)
    for ax, (title, frame) in zip(axes[0], frames.items(), strict=True):
        values = frame.to_numpy()
        image = ax.imshow(values, cmap="Blues", aspect="auto")
        for (i, j), value in np.ndenumerate(values):
            shown = f"{value:d}" if values.dtype.kind in "iu" else form.format(value)
            ax.text(j, i, shown, ha="center", va="center", size=9, color="w" if image.norm(value) > 0.6 else "k")
        ax.set_xticks(range(frame.shape[1]), frame.columns, rotation=40, ha="right", rotation_mode="anchor")
        ax.set_yticks(range(frame.shape[0]), frame.index)
        ax.set_title(title)
        ax.tick_params(length=0)
        ax.spines[:].set_visible(False)


def dimensions(runs: pd.DataFrame, full: float) -> None:
    """Hits against dimensions. `runs` has the columns method, dimensions and hits; a band spans repeated runs."""
    _, ax = plt.subplots()
    looks = {"svd": ("SVD", METHOD_COLOURS["SVD"], "o-"), "pca": ("PCA", METHOD_COLOURS["PCA"], "x--")}
    for method, group in runs.groupby("method", sort=False):
        label, colour, line = looks.get(str(method), ("random projection", COLOURS[5], "s-"))
        hits = group.groupby("dimensions")["hits"]
        ax.plot(hits.mean(), line, color=colour, label=label)
        ax.fill_between(hits.min().index, hits.min(), hits.max(), color=colour, alpha=0.25, linewidth=0)
    ax.axhline(full, color=METHOD_COLOURS["full space"], linewidth=1, label="no reduction")
    ax.set(xscale="log", xlabel="dimensions", ylabel="words whose neighbour is in their category", ylim=(0, 1))
    ticks = sorted(set(runs["dimensions"]))
    ax.set_xticks(ticks, map(str, ticks))
    ax.xaxis.set_minor_locator(NullLocator())
    ax.yaxis.set_major_formatter(PercentFormatter(1))
    ax.legend(loc="lower right")


def plane(space: spaces.WordSpace, categories: Mapping[str, str] | pd.Series) -> None:
    """The words at their first two coordinates, coloured by category."""
    _, ax = plt.subplots(figsize=(8, 5.6))
    points = space.subset(features=2).to_frame()
    groups = points.groupby(pd.Series(categories).reindex(points.index).fillna("other"), sort=False)
    for i, (name, group) in enumerate(groups):
        ax.scatter(group.iloc[:, 0], group.iloc[:, 1], s=18, color=COLOURS[i] if i < len(COLOURS) else GREY, label=name)
    ax.set(xlabel="first component", ylabel="second component")
    ax.margins(0.12)
    ax.figure.legend(loc="outside lower center", ncols=4, handletextpad=0)
    label_points(ax, points, space.words, fontsize=8)


class Explorer(widgets.VBox):
    """The widget that `explorer` returns. Its controls are `word`, `space`, `measure` and `number`."""

    def __init__(self, named: dict[str, spaces.WordSpace], word: str) -> None:
        self._spaces = named
        self.word = widgets.Text(word, description="Word", continuous_update=False)
        self.space = widgets.Dropdown(options=list(named), description="Space")
        self.measure = widgets.Dropdown(options=spaces.MEASURES, description="Measure")
        self.number = widgets.IntSlider(10, 1, 40, description="Neighbours", continuous_update=False)
        self.result = widgets.HTML()
        controls = [self.word, self.space, self.measure, self.number]
        for control in controls:
            control.observe(self._refresh, "value")
        super().__init__([widgets.HBox(controls, layout={"flex_flow": "row wrap"}), self.result])
        self._refresh()

    def _look_up(self) -> tuple[str, pd.DataFrame]:
        """The word, and its neighbours with the contexts that add most to each dot product."""
        space, typed = self._spaces[self.space.value], self.word.value.strip()
        word = typed if typed in space else text.fold(typed)
        found = space.neighbours(word, self.number.value, self.measure.value)
        vector, reasons = space.vector(word).astype(float), []
        for neighbour in found.index:
            shared = vector * space.vector(neighbour)
            both = np.flatnonzero(shared > 0)
            reasons.append(", ".join(space.features[i] for i in both[np.argsort(-shared[both], kind="stable")[:4]]))
        score = "cosine" if self.measure.value == "cosine" else "distance"
        return word, pd.DataFrame({score: found, "strongest shared contexts": reasons})

    def _refresh(self, _: Any = None) -> None:
        try:
            word, table = self._look_up()
        except (spaces.UnknownWord, spaces.TooLarge, ValueError) as error:
            self.result.value = escape(str(error)) if self.word.value.strip() else "Type a word, and press Enter."
            return
        contexts = ", ".join(self._spaces[self.space.value].contexts(word).index)
        table_html = table.to_html(float_format="{:.2f}".format, border=0, classes="lablib-neighbours")
        self.result.value = (
            "<style>.lablib-neighbours :is(td, th) {text-align: left; padding: 0 1em 0 0; line-height: 1.6}</style>"
            f"<p><b>{escape(word)}</b> occurs with: {escape(contexts)}</p>{table_html}"
        )

    def _repr_mimebundle_(self, **options: Any) -> dict[str, Any]:
        """The live widget, and a picture for readers who have no kernel."""
        bundle = super()._repr_mimebundle_(**options) | {"text/plain": "<Neighbour explorer>"}
        try:
            word, table = self._look_up()
        except (spaces.UnknownWord, ValueError):
            return dict(bundle)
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
        figure.savefig(picture := io.BytesIO(), format="png")
        return dict(bundle) | {"image/png": base64.b64encode(picture.getvalue()).decode()}


def explorer(space: Any, word: str | None = None) -> Explorer:
    """A widget for the last line of a cell. `space` is a word space, or a mapping of names to spaces."""
    named = _named(space, "this space")
    return Explorer(named, next(iter(named.values())).words[0] if word is None else word)


def _named(space: Any, default: str) -> dict[str, spaces.WordSpace]:
    named = space if isinstance(space, Mapping) else {default: space}
    if not named:
        raise ValueError("Give at least one word space.")
    return {str(name): spaces.as_space(each) for name, each in named.items()}
