"""Figures of languages, each coloured by its family."""

from collections.abc import Iterable, Mapping
from itertools import cycle

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.lines import Line2D
from matplotlib.ticker import PercentFormatter

from lablib import complexity, datasets
from lablib.plots import drawing
from lablib.plots.style import COLOURS, GREY, label_points

OTHER = "family not listed"
FAMILY_COLOURS = dict(
    zip(
        ["Germanic", "Romance", "Slavic", "Finno-Ugric", "Baltic", "Celtic", "Semitic", "Hellenic"],
        COLOURS,
        strict=True,
    )
) | {OTHER: GREY}


def families(languages: Iterable[str]) -> pd.Series:
    """Each language's family, or `OTHER` outside the EU's languages."""
    return datasets.languages(everyone=True)["family"].reindex(list(languages), fill_value=OTHER)


def colours(languages: Iterable[str]) -> list[str]:
    """Each language's colour: that of its family."""
    return [FAMILY_COLOURS[family] for family in families(languages)]


def family_legend(ax: Axes, languages: Iterable[str]) -> Axes:
    """Put a key to the families' colours below the figure, unless it has one."""
    present = set(families(languages))
    keys = [
        Line2D([], [], marker="o", linestyle="", color=colour, label=family)
        for family, colour in FAMILY_COLOURS.items()
        if family in present
    ]
    if not ax.figure.legends:
        ax.figure.legend(
            handles=keys, loc="outside lower center", ncols=8, fontsize=9, handletextpad=0, columnspacing=0.8
        )
    return ax


def zipf(frequencies: Mapping[str, pd.Series]) -> Axes:
    """Frequency against rank on logarithmic axes, for each language, with Zipf's slope of -1."""
    _, ax = plt.subplots()
    looks = [(colour, "-") for colour in colours(frequencies)]
    if (GREY, "-") in looks or len(set(looks)) < len(looks):  # the families' colours would not tell the lines apart
        looks = [(colour, line) for line in ("-", ":", "-.") for colour in COLOURS]
    for (language, counts), (colour, line) in zip(frequencies.items(), cycle(looks)):
        ax.loglog(np.arange(1, len(counts) + 1), counts.to_numpy(), color=colour, linestyle=line, label=language)
    top = max(counts.max() for counts in frequencies.values())
    ax.loglog([1, top], [top, 1], "--", color=GREY, label="slope $-1$")
    ax.set(xlabel="rank of the word", ylabel="frequency (tokens)")
    ax.legend(loc="upper left", bbox_to_anchor=(1, 1), ncols=1 + len(frequencies) // 15)
    return ax


def rankings(runs: pd.DataFrame) -> list[Axes]:
    """One panel for each score of `complexity.profile_runs`: the languages in order, a stroke for each run."""
    means, languages = runs.groupby("language").mean(), runs.index.get_level_values("language")
    axes = drawing.row(runs.shape[1], (3.3 * runs.shape[1], 1.2 + 0.21 * len(means)))
    for ax, score in zip(axes, runs, strict=True):
        order = means[score].sort_values()
        ax.scatter(order, order.index, color=colours(order.index), zorder=2)
        ax.scatter(runs[score], languages, marker="|", color=colours(languages), linewidths=1, alpha=0.5)
        ax.tick_params(axis="y", labelsize=9)
        ax.set(xlabel=f"{score} (ratio of compressed sizes)")
        ax.grid(axis="y")
    family_legend(axes[0], means.index)
    return axes


def scatter(x: pd.Series, y: pd.Series, xlabel: str | None = None, ylabel: str | None = None) -> Axes:
    """The languages that have both an `x` and a `y`, as named points."""
    points = pd.concat([x, y], axis="columns", join="inner")
    _, ax = plt.subplots(figsize=(8, 5.4))
    ax.set(xlabel=xlabel or x.name, ylabel=ylabel or y.name)
    return _named_points([ax], [points])[0]


def scatters(tables: Mapping[str, pd.DataFrame]) -> list[Axes]:
    """A panel for each table, by title, on shared axes: its second column against its first, by language."""
    axes = drawing.row(len(tables), (5 * len(tables), 5), sharex=True, sharey=True)
    for ax, (title, table) in zip(axes, tables.items(), strict=True):
        ax.set(title=title, xlabel=table.columns[0], ylabel=table.columns[1])
    return _named_points(axes, list(tables.values()))


def _named_points(axes: list[Axes], tables: list[pd.DataFrame]) -> list[Axes]:
    for ax, points in zip(axes, tables, strict=True):
        ax.scatter(points.iloc[:, 0], points.iloc[:, 1], color=colours(points.index), s=45)
        ax.margins(0.09)
    family_legend(axes[0], [language for points in tables for language in points.index])
    return [label_points(ax, points.iloc[:, :2], list(points.index)) for ax, points in zip(axes, tables, strict=True)]


def heatmap(table: pd.DataFrame, ax: Axes | None = None, title: str = "") -> Axes:
    """A table of distances with the languages grouped by family. Bright is near."""
    ax = ax or plt.subplots(figsize=(6.5, 5.4))[1]
    order = families(table.index).sort_values(kind="stable").index
    grouped = table.loc[order, order].mask(np.eye(len(order), dtype=bool))
    cells = drawing.heat_map(ax, grouped, title, cmap="viridis_r", vmin=np.nanquantile(grouped, 0.03), square=True)
    ax.tick_params(labelsize=8)
    ax.tick_params(axis="x", labelrotation=90)
    for labels in (ax.get_xticklabels(), ax.get_yticklabels()):
        for label, colour in zip(labels, colours(order), strict=True):
            label.set_color(colour)
    ax.figure.colorbar(cells, ax=ax, label="distance", shrink=0.7, extend="min")
    return ax


def dendrogram(table: pd.DataFrame, method: str = "average", ax: Axes | None = None, title: str = "") -> Axes:
    """The `complexity.tree` of a table of distances."""
    from scipy.cluster import hierarchy

    joins = complexity.tree(table, method)
    ax = ax or plt.subplots(figsize=(8, 1.2 + 0.22 * len(table)))[1]
    drawn = hierarchy.dendrogram(
        joins,
        labels=list(table.index),
        orientation="right",
        link_color_func=lambda _: GREY,
        leaf_font_size=10,
        ax=ax,
    )
    for label, colour in zip(ax.get_yticklabels(), colours(drawn["ivl"]), strict=True):
        label.set_color(colour)
    low, high = joins[:, 2].min(), joins[:, 2].max()
    margin = 0.1 * (high - low) or 0.01
    ax.set(xlim=(low - margin, high + margin / 2), xlabel="distance at which two branches join", title=title)
    family_legend(ax, table.index)
    return ax


def morph_lengths(lengths: Mapping[str, np.ndarray]) -> list[Axes]:
    """The share of morphs of each length, a panel for each language (Figure 5.6)."""
    axes = drawing.row(len(lengths), (2.6 * len(lengths), 2.9), sharex=True, sharey=True)
    for ax, (language, values), colour in zip(axes, lengths.items(), colours(lengths), strict=True):
        shares = np.bincount(values)[1:] / len(values)
        ax.bar(np.arange(1, len(shares) + 1), shares, color=colour)
        ax.set(title=language, xlabel="length (letters)")
        ax.locator_params("x", integer=True)
    axes[0].set_ylabel("share of morphs")
    axes[0].yaxis.set_major_formatter(PercentFormatter(1, decimals=0))
    return axes
