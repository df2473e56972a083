"""Figures of how word spaces score."""

from collections.abc import Mapping

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
from matplotlib.axes import Axes

from lablib import spaces
from lablib._support import arguments
from lablib.evaluation import Score
from lablib.plots import drawing
from lablib.plots.style import COLOURS, GREY, METHOD_COLOURS, label_points

_AXIS = {"error": "error (lower is better)", "correlation": "Spearman's ρ (higher is better)"}


def scores(report: pd.DataFrame, columns: int = 3) -> list[Axes]:
    """The result of `evaluation.report`: a panel for each test, with each space's score and 95% interval."""
    arguments.whole(columns=columns)
    names = list(dict.fromkeys(report["space"]))
    tests = report.groupby("test", sort=False)
    columns = min(columns, len(tests))
    rows = -(-len(tests) // columns)
    size = (8, rows * (0.85 + 0.22 * len(names)))
    _, axes = plt.subplots(rows, columns, figsize=size, sharey=True, squeeze=False)
    for ax, (test, part) in zip(axes.flat, tests, strict=False):
        for row in part.dropna(subset="score").itertuples():
            colour, place = METHOD_COLOURS.get(row.space, COLOURS[2]), names.index(row.space)
            ax.plot([row.low, row.high], [place, place], color=colour)
            ax.plot(row.score, place, "o", color=colour)
            alike = report[report["measure"] == row.measure]
            ax.set(xlabel=_AXIS[row.measure], xlim=(min(0, alike["low"].min()), max(0.05, 1.05 * alike["high"].max())))
        ax.set(title=test, yticks=range(len(names)), yticklabels=names, ylim=(len(names) - 0.5, -0.5))
        ax.grid(axis="x")
    for ax in axes.flat[len(tests) :]:
        ax.set_visible(False)
    return list(axes.flat[: len(tests)])


def intervals(results: Mapping[str, pd.DataFrame | Mapping[str, Score]]) -> list[Axes]:
    """Like `scores`, for errors under a name: a frame with `error`, `low` and `high` by test, or a `Score` by test."""
    frames = {
        name: found.rename(columns={"error": "score"})
        if isinstance(found, pd.DataFrame)
        else pd.DataFrame([[each, *each.interval] for each in found.values()], list(found), ["score", "low", "high"])
        for name, found in results.items()
    }
    return scores(pd.concat(frames, names=["space", "test"]).reset_index().assign(measure="error"))


def margins(result: Score, each_end: int = 8) -> Axes:
    """The easiest and hardest categories of a `category_error`: each word's margin, with the worst word named."""
    arguments.whole(each_end=each_end)
    groups = result.items.groupby("category")["margin"]
    ranked = list(groups.median().sort_values(ascending=False).index)
    shown = ranked if len(ranked) <= 2 * each_end else ranked[:each_end] + ranked[-each_end:]
    _, ax = plt.subplots(figsize=(7.5, 1 + 0.24 * len(shown)))
    for place, words in enumerate(map(groups.get_group, shown)):
        ax.scatter(words, np.full(len(words), place), s=18, c=[COLOURS[0 if m > 0 else 3] for m in words], alpha=0.8)
        if words.min() <= 0:
            at = (words.min(), place)
            options = {"ha": "right", "va": "center", "fontsize": 9, "parse_math": False}
            ax.annotate(words.idxmin(), at, (-5, 0), textcoords="offset points", **options)  # type: ignore[arg-type]
    if len(shown) < len(ranked):
        ax.axhline(each_end - 0.5, color=GREY, linestyle=":", linewidth=1)
    ax.axvline(0, color=GREY, linewidth=1)
    ax.margins(x=0.14)
    ax.set_yticks(range(len(shown)), shown, parse_math=False)
    ax.set(xlabel="margin: cosine with its own centroid minus that with the best rival", ylim=(len(shown) - 0.4, -0.6))
    return ax


def dimensions(curves: pd.DataFrame, full: pd.Series) -> Axes:
    """Error against the number of dimensions (the index) for each test (a column), and the unreduced `full` errors."""
    _, ax = plt.subplots(figsize=(7.5, 3.6))
    for test, colour in zip(curves, COLOURS, strict=False):
        ax.plot(curves.index, curves[test], "o-", color=colour, label=test)
        ax.axhline(full[test], color=colour, linestyle="--", linewidth=1)
    ax.plot([], [], "--", color=GREY, linewidth=1, label="the same test, unreduced")
    ax.set(xscale="log", xlabel="dimensions kept by SVD", ylabel=_AXIS["error"], ylim=(0, None))
    ax.set_xticks(curves.index, labels=map(str, curves.index))
    ax.minorticks_off()
    ax.legend()
    return ax


def ratings(results: Mapping[str, Score], labelled: int = 4) -> list[Axes]:
    """Cosine against people's rating, for each `rating_correlation`. The most overrated pairs are named."""
    arguments.whole(labelled=labelled, least=0)
    axes = drawing.row(len(results), (9, 4))
    for ax, (name, result) in zip(axes, results.items(), strict=True):
        ax.scatter(result.items["rating"], result.items["cosine"], s=8, alpha=0.35, color=COLOURS[0])
        ax.set(title=f"{name}: ρ = {result:.2f}", xlabel="people's rating", ylabel="cosine")
    for ax, result in zip(axes, results.values(), strict=True):
        _name_misses(ax, result.items, labelled)
    return axes


def _name_misses(ax: Axes, items: pd.DataFrame, n: int) -> None:
    worst = items.iloc[spaces.nearest(items["cosine"].rank() - items["rating"].rank(), len(items))[:n]]
    ax.scatter(worst["rating"], worst["cosine"], s=14, color=COLOURS[3])
    box = {"facecolor": "white", "edgecolor": "none", "alpha": 0.8, "pad": 0.5}
    label_points(ax, worst[["rating", "cosine"]], ["–".join(pair) for pair in worst.index], bbox=box)
