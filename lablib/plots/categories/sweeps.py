"""Figures of many runs: methods, sizes, thresholds and categories."""

from collections.abc import Mapping
from itertools import cycle
from typing import Any

import matplotlib.pyplot as plt
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.ticker import MaxNLocator, PercentFormatter

from lablib._support import arguments
from lablib.plots import drawing
from lablib.plots.style import COLOURS, GREY, METHOD_COLOURS

_RULES = {"strict": "strict: 9 of 10", "lax": "lax: 6 of 10"}


def ladder(runs: pd.DataFrame, published: Mapping[str, Any], unit: str = "categories") -> list[Axes]:
    """Each method's mean as a bar and its runs as dots, with the `published` strict and lax figures as lines."""
    arguments.one_of(["categories", "components"], unit=unit)
    methods = runs["method"].unique()
    axes = drawing.row(2, (8.5, 0.33 * len(methods) + 1.2), sharey=True)
    for ax, (rule, title) in zip(axes, _RULES.items(), strict=True):
        found = runs.set_index("method")[rule if unit == "categories" else f"{rule} {unit}"]
        means, end = found.groupby("method", sort=False).mean(), 1.05 * max(found.max(), published[rule])
        drawing.strips(ax, found, dict.fromkeys(methods, "black"), size=2.5)
        for row, (method, mean) in enumerate(means.items()):
            ax.barh(row, mean, color=_colour(str(method)), alpha=0.55)
            ax.text(0, row, f" {mean:.1f}", va="center", fontsize=9)
        ax.axvline(published[rule], color="black", linestyle="--", linewidth=1)
        ax.set(title=f"{title} (dashed: thesis, {published[rule]:g})", xlabel=f"{unit} found", xlim=(0, end))
    return axes


def by_size(runs: pd.DataFrame, published: pd.DataFrame | None = None) -> list[Axes]:
    """Categories (above) and components (below) by model size: the mean of the runs, and their range.

    `published` is Table 6.8 or some of its rows.
    """
    figure, axes = plt.subplots(2, 2, figsize=(8.5, 6), sharex=True)
    for column, (rule, title) in zip(axes.T, _RULES.items(), strict=True):
        for ax, measure in zip(column, (rule, f"{rule} components"), strict=True):
            for (method, own), marker in zip(runs.set_index("size").groupby("method", sort=False), cycle("os^")):
                look = {"marker": marker, "markersize": 4, "markerfacecolor": "auto" if marker == "o" else "white"}
                drawing.band(ax, own[measure], color=_colour(str(method)), label=method, **look)
            ax.grid()
        for method, row in () if published is None else published[published["rule"] == rule].iterrows():
            values = row.drop("rule").rename(int).astype(float)
            column[1].plot(values, "--", color=_colour(str(method)), linewidth=1, label=f"thesis: {method}")
        column[0].set(title=title, ylabel="distinct categories found", ylim=0)
        column[1].set(xlabel="model size (components or topics)", ylabel="components that match", ylim=0)
    figure.legend(*axes[1, 0].get_legend_handles_labels(), loc="outside lower center", ncols=4)
    return list(axes.flat)


def by_threshold(counts: pd.DataFrame) -> list[Axes]:
    """Figure 6.3. `counts` has `labels`, `threshold`, `kind` (real or shuffled), `found` and `components`, by run."""
    groups = counts.groupby("labels", sort=False)
    figure, axes = plt.subplots(2, len(groups), figsize=(8.5, 4.6), sharex=True, squeeze=False)
    for column, (labels, own) in zip(axes.T, groups, strict=True):
        for ax, measure in zip(column, ("found", "components"), strict=True):
            for (kind, runs), colour in zip(own.groupby("kind", sort=False), (COLOURS[0], GREY), strict=False):
                values = runs.set_index("threshold")[measure]
                drawing.band(ax, values, color=colour, label=f"{kind} labels", marker="o", markersize=4)
            ax.yaxis.set_major_locator(MaxNLocator(5, integer=True))
            ax.grid()
        column[0].set_title(str(labels))
        column[1].set(xlabel="threshold (words of 10)", xticks=own["threshold"].unique())
        column[1].set_ylim(-2, 1.08 * counts["components"].max())
    axes[0, 0].set_ylabel("distinct labels found")
    axes[1, 0].set_ylabel("components that match")
    figure.legend(*axes[0, 0].get_legend_handles_labels(), loc="outside lower center", ncols=2)
    return list(axes.flat)


def how_often(named: Mapping[str, pd.DataFrame]) -> list[Axes]:
    """Figures 6.5 and 6.6: tables of categories by sizes in shades of grey, with the most often found at the bottom.

    The tables hold runs out of ten, or else all hold shares of the runs.
    """
    as_shares = all(table.select_dtypes("integer").empty for table in named.values())
    most, label = (1, "share of the runs") if as_shares else (10, "runs, of ten,")
    order = pd.concat(named, axis=1).sum(axis=1).sort_values(kind="stable").index
    axes = drawing.row(len(named), (8.5, 0.145 * len(order) + 1.2), sharey=True)
    for ax, (name, table) in zip(axes, named.items(), strict=True):
        cells = drawing.heat_map(ax, table.loc[order], name, cmap="Greys", vmin=0, vmax=most)
        ax.set_xlabel("model size")
        ax.tick_params(labelsize=8)
        ax.tick_params(axis="x", labelrotation=90 * (len(named) > 2))
        ax.spines[:].set_visible(True)
    axes[0].figure.colorbar(cells, ax=axes, label=f"{label} that found the category", shrink=0.4)
    return axes


def votes(named: Mapping[str, Mapping[tuple[str, ...], tuple[Any, int]]]) -> list[Axes]:
    """For each dict from a word set to its (label, votes), a histogram of the share of words that carry the label."""
    axes = drawing.row(len(named), (8.5, 2.8), sharex=True, sharey=True)
    for ax, (name, sets) in zip(axes, named.items(), strict=True):
        shares = [count / len(words) for words, (_, count) in sets.items()]
        ax.hist(shares, bins=11, range=(-0.05, 1.05), rwidth=0.9, color=COLOURS[0])
        ax.set(title=f"{name}: {len(sets)} sets", xlabel="words that carry the majority label")
        ax.xaxis.set_major_formatter(PercentFormatter(1))
    axes[0].set_ylabel("word sets")
    axes[0].yaxis.set_major_locator(MaxNLocator(5, integer=True))
    return axes


def separation(curves: pd.DataFrame) -> Axes:
    """The entropy left by each number of features: a thin line for each category and the mean for each `kind`."""
    _, ax = plt.subplots(figsize=(7.5, 3.8))
    for (kind, own), colour in zip(curves.groupby("kind", sort=False), (COLOURS[0], COLOURS[1]), strict=False):
        values = own.drop(columns=["kind", "category"]).rename(columns=int).T
        ax.plot(values, color=colour, alpha=0.2, linewidth=0.7)
        ax.plot(values.mean(axis=1), "o-", color=colour, linewidth=2.5, label=f"{kind} categories", zorder=3)
    ax.set(xlabel="features chosen", ylabel="entropy left", xticks=values.index)
    ax.yaxis.set_major_formatter(PercentFormatter(1))
    ax.legend()
    return ax


def _colour(method: str) -> str:
    """ "LDA, Gibbs" and "LDA 1" have LDA's colour."""
    return METHOD_COLOURS.get(method.replace(",", " ").split()[0], GREY)
