"""Figures of many runs: methods, sizes, thresholds and categories."""

from collections.abc import Mapping
from itertools import cycle
from typing import Any

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.ticker import MaxNLocator, PercentFormatter

from lablib.plots.style import COLOURS, GREY, METHOD_COLOURS

_RULES = {"strict": "strict: 9 of 10", "lax": "lax: 6 of 10"}


def ladder(runs: pd.DataFrame, published: Mapping[str, Any], unit: str = "categories") -> None:
    """Each method's mean as a bar and its runs as dots, with the `published` strict and lax figures as lines."""
    groups = runs.groupby("method", sort=False)
    _, axes = plt.subplots(1, 2, figsize=(8.5, 0.33 * len(groups) + 1.2), sharey=True)
    for ax, (rule, title) in zip(axes, _RULES.items(), strict=True):
        column = rule if unit == "categories" else f"{rule} {unit}"
        end = 1.05 * max(runs[column].max(), published[rule])
        for row, (method, own) in enumerate(groups):
            ax.barh(row, own[column].mean(), color=_colour(str(method)), alpha=0.55)
            ax.plot(own[column], row + np.linspace(-0.25, 0.25, len(own) + 2)[1:-1], "k.", markersize=3)
            ax.text(0, row, f" {own[column].mean():.1f}", va="center", fontsize=9)
        ax.axvline(published[rule], color="black", linestyle="--", linewidth=1)
        ax.set(title=f"{title} (dashed: thesis, {published[rule]:g})", xlabel=f"{unit} found", xlim=(0, end))
    axes[0].set_yticks(range(len(groups)), [method for method, _ in groups])
    axes[0].invert_yaxis()


def by_size(runs: pd.DataFrame, published: pd.DataFrame | None = None) -> None:
    """Categories (above) and components (below) by model size: the mean of the runs, and their range.

    `published` is Table 6.8 or some of its rows.
    """
    figure, axes = plt.subplots(2, 2, figsize=(8.5, 6), sharex=True)
    for column, (rule, title) in zip(axes.T, _RULES.items(), strict=True):
        for ax, measure in zip(column, (rule, f"{rule} components"), strict=True):
            markers = cycle("os^")
            for method, own in runs.groupby("method", sort=False):
                _band(ax, own.groupby("size")[measure], _colour(str(method)), str(method), next(markers))
            ax.grid()
        for method, row in () if published is None else published[published["rule"] == rule].iterrows():
            values = row.drop("rule").rename(int).astype(float)
            column[1].plot(values, "--", color=_colour(str(method)), linewidth=1, label=f"thesis: {method}")
        column[0].set(title=title, ylabel="distinct categories found", ylim=0)
        column[1].set(xlabel="model size (components or topics)", ylabel="components that match", ylim=0)
    figure.legend(*axes[1, 0].get_legend_handles_labels(), loc="outside lower center", ncols=4)


def by_threshold(counts: pd.DataFrame) -> None:
    """Figure 6.3. `counts` has `labels`, `threshold`, `kind` (real or shuffled), `found` and `components`, by run."""
    groups = counts.groupby("labels", sort=False)
    figure, axes = plt.subplots(2, len(groups), figsize=(8.5, 4.6), sharex=True, squeeze=False)
    for column, (labels, own) in zip(axes.T, groups, strict=True):
        for ax, measure in zip(column, ("found", "components"), strict=True):
            for (kind, runs), colour in zip(own.groupby("kind", sort=False), (COLOURS[0], GREY), strict=False):
                _band(ax, runs.groupby("threshold")[measure], colour, f"{kind} labels", "o")
            ax.yaxis.set_major_locator(MaxNLocator(5, integer=True))
            ax.grid()
        column[0].set_title(str(labels))
        column[1].set(xlabel="threshold (words of 10)", xticks=own["threshold"].unique())
        column[1].set_ylim(-2, 1.08 * counts["components"].max())
    axes[0, 0].set_ylabel("distinct labels found")
    axes[1, 0].set_ylabel("components that match")
    figure.legend(*axes[0, 0].get_legend_handles_labels(), loc="outside lower center", ncols=2)


def how_often(named: Mapping[str, pd.DataFrame]) -> None:
    """Figures 6.5 and 6.6: tables of categories by sizes in shades of grey, with the most often found at the bottom."""
    order = pd.concat(named, axis=1).sum(axis=1).sort_values(kind="stable").index
    figure, axes = plt.subplots(1, len(named), figsize=(8.5, 0.145 * len(order) + 1.2), sharey=True, squeeze=False)
    for ax, (name, table) in zip(axes[0], named.items(), strict=True):
        image = ax.imshow(table.loc[order], cmap="Greys", vmin=0, vmax=10, aspect="auto")
        ax.set_xticks(range(table.shape[1]), table.columns, fontsize=9)
        ax.set(title=name, xlabel="model size")
        ax.spines[:].set_visible(True)
    axes[0, 0].set_yticks(range(len(order)), order, fontsize=8)
    figure.colorbar(image, ax=axes, label="runs, of ten, that found the category", shrink=0.4)


def separation(curves: pd.DataFrame) -> None:
    """The entropy left by each number of features: a thin line for each category and the mean for each `kind`."""
    _, ax = plt.subplots(figsize=(7.5, 3.8))
    for (kind, own), colour in zip(curves.groupby("kind", sort=False), (COLOURS[0], COLOURS[1]), strict=False):
        values = own.drop(columns=["kind", "category"]).rename(columns=int).T
        ax.plot(values, color=colour, alpha=0.2, linewidth=0.7)
        ax.plot(values.mean(axis=1), "o-", color=colour, linewidth=2.5, label=f"{kind} categories", zorder=3)
    ax.set(xlabel="features chosen", ylabel="entropy left", xticks=values.index)
    ax.yaxis.set_major_formatter(PercentFormatter(1))
    ax.legend()


def _colour(method: str) -> str:
    """ "LDA, Gibbs" and "LDA 1" have LDA's colour."""
    return METHOD_COLOURS.get(method.replace(",", " ").split()[0], GREY)


def _band(ax: Axes, groups: Any, colour: str, label: str, marker: str) -> None:
    ax.fill_between(groups.min().index, groups.min(), groups.max(), color=colour, alpha=0.15, linewidth=0)
    face = colour if marker == "o" else "white"
    ax.plot(groups.mean(), marker=marker, markersize=4, markerfacecolor=face, color=colour, label=label)
