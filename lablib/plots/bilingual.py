"""Figures of the bilingual space."""

from collections.abc import Mapping, Sequence

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
from matplotlib.axes import Axes

from lablib import bilingual
from lablib.plots import drawing
from lablib.plots.style import COLOURS, GREY
from lablib.spaces import WordSpace

_NAMES = {"fi": "Finnish", "en": "English"}
_COLOURS = {"fi": COLOURS[0], "en": COLOURS[3]}


def lengths(pairs: Sequence[tuple[str, str]], languages: tuple[str, str] = ("Finnish", "English")) -> list[Axes]:
    """Each sentence's length against that of the sentence beside it: as paired, and paired one step off."""
    first, second = np.array([[len(side) for side in pair] for pair in pairs]).T
    axes = drawing.row(2, (7.5, 3.6), sharex=True, sharey=True)
    panels = {"With its translation": (first, second), "With the next one's translation": (first[:-1], second[1:])}
    for ax, (title, (x, y)) in zip(axes, panels.items(), strict=True):
        ax.scatter(x, y, s=14)
        ax.set(title=f"{title}: r = {np.corrcoef(x, y)[0, 1]:.2f}", xlabel=f"characters in {languages[0]}")
    axes[0].set_ylabel(f"characters in {languages[1]}")
    return axes


def twins(space: WordSpace, pairs: Mapping[str, str]) -> Axes:
    """Words and their translations, joined by lines, in the plane that spreads them most."""
    words = [*pairs, *pairs.values()]
    points = space.subset(words).normalise().reduce(2, "pca").to_frame()
    codes = [bilingual.untag(word)[0] for word in words]
    _, ax = plt.subplots(figsize=(7.5, 5.2))
    for pair in pairs.items():
        ax.plot(*points.loc[list(pair)].to_numpy().T, color=GREY, linewidth=1, zorder=0)
    for (code, group), marker in zip(points.groupby(codes, sort=False), "os", strict=True):
        ax.scatter(
            group.iloc[:, 0],
            group.iloc[:, 1],
            s=26,
            marker=marker,
            color=_COLOURS.get(code),
            label=_NAMES.get(code, code),
        )
    ax.set(xlabel="first principal component of these words", ylabel="second")
    ax.margins(0.3, 0.08)
    ax.legend()
    room, taken = np.ptp(points.to_numpy(), axis=0) * [0.35, 0.05], np.zeros((0, 2))
    for pair in pairs.items():
        left, right = sorted(points.loc[list(pair)].itertuples(index=False, name=None))
        crowded = (abs(taken - right) < room).all(axis=1).any()
        end, offset, side = (left, (-6, 0), "right") if crowded else (right, (6, 0), "left")
        label = " – ".join(bilingual.untag(word)[1] for word in pair)
        ax.annotate(label, end, offset, textcoords="offset points", ha=side, va="center", size=9, parse_math=False)
        taken = np.vstack([taken, end])
    return ax


def precision(tables: Mapping[str, pd.DataFrame], published: pd.DataFrame) -> list[Axes]:
    """Tables of `bilingual.precision` as curves, beside the thesis's."""
    axes = drawing.row(2, (7.5, 3.9), sharey=True)
    rows = ["1", "2", "3", "4"]
    for ax, (code, language) in zip(axes, _NAMES.items(), strict=True):
        ax.plot(published.loc[rows, code], "--", color=GREY, label="thesis (30 nouns)")
        for (name, table), marker in zip(tables.items(), "os^vD", strict=False):
            ax.plot(table.loc[rows, code], marker=marker, label=name)
        ax.set(title=f"From {language}", xlabel="neighbours looked at", ylim=(0.4, 1))
        ax.grid(axis="y")
    axes[0].set_ylabel("nouns with a translation among them")
    axes[0].figure.legend(*axes[0].get_legend_handles_labels(), loc="outside lower center", ncols=2)
    return axes


def dimensions(scores: pd.DataFrame) -> Axes:
    """Precision at 1 for each language (columns) against the number of dimensions (rows)."""
    _, ax = plt.subplots(figsize=(6, 3.4))
    for (code, language), marker in zip(_NAMES.items(), "os", strict=True):
        ax.plot(scores[code], marker=marker, color=_COLOURS[code], label=f"from {language}")
    ax.set(xscale="log", xlabel="dimensions", ylabel="precision at 1, tuning nouns", ylim=(0, 1))
    ax.set_xticks(scores.index, map(str, scores.index))
    ax.minorticks_off()
    ax.grid(axis="y")
    ax.legend(loc="lower right")
    return ax


def profiles(rotations: Mapping[str, pd.DataFrame], words: Sequence[str]) -> list[Axes]:
    """The coordinates of a few words, under each rotation of one space."""
    shape = len(words), len(rotations)
    _, axes = plt.subplots(*shape, figsize=(7.5, 1.5 * len(words) + 0.7), sharex=True, sharey=True, squeeze=False)
    for row, word in zip(axes, words, strict=True):
        for ax, (name, table) in zip(row, rotations.items(), strict=True):
            ax.bar(range(1, table.shape[1] + 1), table.loc[word], 1, color=_COLOURS.get(bilingual.untag(word)[0]))
            ax.set_title(f"{word}, {name}", parse_math=False)
        row[0].set_ylabel("value")
    for ax in axes[-1]:
        ax.set_xlabel("component")
    return list(axes.flat)
