"""Figures of single components and single words."""

from collections.abc import Mapping, Sequence

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.patches import Patch
from numpy.typing import ArrayLike

from lablib import categories, spaces
from lablib._support import arguments
from lablib.categories.tables import as_table
from lablib.plots import drawing
from lablib.plots.style import COLOURS, GREY, METHOD_COLOURS
from lablib.spaces.vocabulary import as_list, spelled


def tails(named: Mapping[str, pd.Series], n: int = 10) -> list[Axes]:
    """A histogram of each component's values over the words, against the Gaussian, with its top `n` named."""
    low, high = (extreme([extreme(values) for values in named.values()]) for extreme in (min, max))
    bins, x = np.linspace(min(low, -3.5), max(high, 3.5), 45, retstep=True), np.linspace(-3.3, 3.3, 200)
    axes = drawing.row(len(named), (8.5, 3.2), sharex=True, sharey=True)
    for ax, (name, values) in zip(axes, named.items(), strict=True):
        ax.hist(values, bins[0].tolist(), color=METHOD_COLOURS.get(name, COLOURS[0]), log=True)
        ax.plot(x, len(values) * bins[1] * np.exp(-(x**2) / 2) / np.sqrt(2 * np.pi), "--", color="black", linewidth=1)
        top = "\n".join(values.nlargest(n).index)
        ax.text(1, 1, top, transform=ax.transAxes, ha="right", va="top", fontsize=8, parse_math=False)
        ax.set(title=name, xlabel="value of the component", ylim=(0.7, len(values)))
    axes[0].set_ylabel("words")
    return axes


def strongest(components: pd.DataFrame, labels: pd.DataFrame, n: int = 14) -> list[Axes]:
    """For each component, its `n` highest words as bars, coloured if they carry the top ten's majority label."""
    arguments.whole(n=n)
    labels = spaces.as_labels(labels, components.index)
    matches, by_word = categories.match(components, labels), categories.labels_by_word(labels)
    axes = drawing.row(components.shape[1], (8.5, 0.19 * n + 1.3), sharex=True)
    for ax, (number, values) in zip(axes, components.items(), strict=True):
        top, (category, hits, _) = values.nlargest(n), matches.loc[number]
        ax.barh(range(n), top, color=[COLOURS[0] if category in by_word.get(w, ()) else GREY for w in top.index])
        ax.set_yticks(range(n), top.index, fontsize=9, parse_math=False)
        ax.axhline(9.5, color="black", linewidth=0.8, linestyle=":")
        ax.set(ylim=(n - 0.4, -0.6), xlabel="value")
        ax.set_title(f"{category}\n{hits} of 10", fontsize=9, parse_math=False)
    keys = [Patch(color=COLOURS[0], label="in the category"), Patch(color=GREY, label="not in it")]
    axes[0].figure.legend(handles=keys, loc="outside lower center", ncols=2)
    return axes


def profiles(components: pd.DataFrame, words: Sequence[str], n: int = 3) -> list[Axes]:
    """For each word, its `n` highest components, each named by three of its other top words."""
    arguments.whole(n=n)
    table = as_table(components)
    words = list(components.index[table.rows([spelled(word, table) for word in as_list(words)])])
    top = categories.top_words(components, 4)
    _, axes = plt.subplots(len(words), figsize=(7.5, (0.2 * n + 0.2) * len(words) + 0.5), sharex=True, squeeze=False)
    for ax, word in zip(axes[:, 0], words, strict=True):
        values = components.loc[word].nlargest(n)
        names = [", ".join([other for other in top[number] if other != word][:3]) for number in values.index]
        ax.bar_label(ax.barh(range(n), values, color=COLOURS[0]), names, padding=4, fontsize=9, parse_math=False)
        ax.set(yticks=[], ylim=(n - 0.3, -0.7), xlim=(0, 1.6 * components.loc[words].max(axis=None)))
        ax.set_ylabel(word, rotation=0, ha="right", va="center", style="italic", parse_math=False)
    axes[-1, 0].set_xlabel("the word's value on a component")
    return list(axes.flat)


def mixtures(named: Mapping[str, ArrayLike], words: Sequence[str]) -> list[Axes]:
    """For each table of words by topics, a panel of each word's shares. The topics are put in the words' order."""
    size = (min(2 + 0.17 * len(words), 14), 1.3 + sum(0.3 + 0.17 * np.shape(table)[1] for table in named.values()))
    figure, axes = plt.subplots(len(named), figsize=size, sharex=True, squeeze=False)
    for ax, (name, table) in zip(axes[:, 0], named.items(), strict=True):
        counts = np.asarray(table, dtype=float).T
        shares = counts / counts.sum(axis=0).clip(1e-12)
        place = shares**2 @ np.arange(len(words)) / (shares**2).sum(axis=1).clip(1e-12)
        in_order = pd.DataFrame(shares[place.argsort()], columns=words)
        cells = drawing.heat_map(ax, in_order, name, cmap="Greens", vmin=0, vmax=1)
        ax.tick_params(axis="x", labelrotation=90, labelsize=9)
        ax.set_ylabel("topic")
    figure.colorbar(cells, ax=axes, label="share of tokens", pad=0.01)
    return list(axes.flat)
