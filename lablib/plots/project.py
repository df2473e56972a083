"""Figures for a study of one's own corpus."""

from collections.abc import Collection

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.colors import to_rgb
from matplotlib.ticker import LogLocator, PercentFormatter, StrMethodFormatter

from lablib.plots import maps
from lablib.plots.style import COLOURS, GREY, label_points
from lablib.project import Trial
from lablib.som import SOM


def stability(overlap: pd.Series, frequencies: pd.Series, n: int = 5) -> Axes:
    """The mean overlap of `n` neighbours against frequency, for groups of words in order of frequency."""
    words = pd.DataFrame({"frequency": frequencies[overlap.index], "overlap": overlap}).sort_values("frequency")
    size = max(10, len(words) // 15)
    groups = words.groupby(np.minimum(np.arange(len(words)) // size, max(len(words) // size - 1, 0)))
    means, errors = groups["overlap"].mean(), groups["overlap"].sem()
    _, ax = plt.subplots(figsize=(6.5, 3.6))
    ax.errorbar(groups["frequency"].median(), means, 2 * errors, fmt="o-", label="mean, with two standard errors")
    ax.axhline(n / (len(words) - 1), color=GREY, linestyle="--", label="chance")
    ax.set(xscale="log", xlabel="occurrences in the corpus", ylabel="neighbours found in both halves", ylim=(-0.03, 1))
    ax.xaxis.set_major_locator(LogLocator(subs=(1, 2, 5)))
    ax.xaxis.set_major_formatter(StrMethodFormatter("{x:,g}"))
    ax.minorticks_off()
    ax.yaxis.set_major_formatter(PercentFormatter(1))
    ax.legend(loc="upper left")
    return ax


def chance(trial: Trial) -> Axes:
    """The true labels' score among those of the shuffles."""
    _, ax = plt.subplots(figsize=(6.5, 2.8))
    scores, times = np.unique(trial.shuffled, return_counts=True)
    ax.bar(scores, times, 1 / trial.n_words, color=GREY, label="shuffled labels")
    ax.axvline(trial.observed, color=COLOURS[3], linewidth=2, label="true labels")
    ax.set(xlabel="words whose neighbour is in their category", ylabel="shuffles")
    ax.xaxis.set_major_formatter(PercentFormatter(1, decimals=0))
    ax.figure.legend(loc="outside upper right", ncols=2)
    return ax


def word_map(som: SOM, units: pd.Series, groups: pd.Series, bold: Collection[str] = ()) -> Axes:
    """Each word in its unit, in its group's colour. Both series are by word; `project.for_map` gives the groups."""
    names = [name for name in groups.unique() if name]
    # Darker than in a line or a bar, since small letters stand on grey. Black is for words of no group.
    key = {name: tuple(0.75 * np.array(to_rgb(colour))) for name, colour in zip(names, COLOURS[:-1], strict=False)}
    colours = {word: key.get(name, "black") for word, name in groups.items()}
    rest = {"other words": "black"} if "black" in colours.values() else {}
    return maps.sheet(som, units, colours=colours, key=key | rest, bold=bold)


def profile(languages: pd.DataFrame, mine: pd.DataFrame) -> Axes:
    """The samples of a text among the languages, both as `complexity.profile` gives them."""
    _, ax = plt.subplots(figsize=(7.5, 4.8))
    ax.scatter(languages["morph"], languages["synt"], s=16, color=GREY, label="the Declaration")
    ax.scatter(mine["morph"], mine["synt"], s=45, marker="D", color=COLOURS[3], label="samples of your text")
    ax.set(xlabel="morphological complexity", ylabel="syntactic complexity")
    ax.margins(0.08)
    ax.figure.legend(loc="outside upper right", ncols=2)
    label_points(ax, languages[["morph", "synt"]], list(languages.index), fontsize=8, color="#555555")
    return ax
