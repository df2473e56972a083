"""Figures of agents: their pictures and maps, the words on those maps, and the course of a simulation."""

from collections.abc import Mapping, Sequence
from typing import Any

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.ticker import MaxNLocator
from scipy.sparse.csgraph import connected_components

from lablib import agents
from lablib._support import arguments
from lablib.agents import dialogue
from lablib.agents.rules import Weights
from lablib.plots import drawing, maps
from lablib.plots.exploring.sliders import Sliders
from lablib.plots.style import COLOURS, GREY
from lablib.som import SOM, Grid

LABELS = {
    "success": "success (last 100 games)",
    "coherence": "coherence",
    "specificity": "specificity",
    "lexicon_size": "words known (dashed: used)",
    "used_words": "words used successfully",
    "retention": "founders' words kept",
}
_SHARES = ("success", "coherence", "specificity", "retention")


def triangle() -> Axes:
    """The semiotic triangle (Figure 2.2), with what each corner is in the model (Table 7.1)."""
    _, ax = plt.subplots(figsize=(6.4, 3.1))
    ax.plot([0, 1, 2], [0, 1, 0], "o-", color=COLOURS[0], linewidth=2)
    ax.plot([0, 2], [0, 0], ":", color=GREY, zorder=0)
    for x, y, corner, model in [
        (0.0, -0.17, "referent", "a pixel's colour"),
        (1.0, 1.25, "concept", "a place on the agent's map"),
        (2.0, -0.17, "symbol", "a word such as gedi"),
    ]:
        ax.text(x, y, corner, ha="center", weight="bold", fontsize=11)
        ax.text(x, y - 0.15, model, ha="center")
    for x, y, link, side in [(0.42, 0.5, "perception", "right"), (1.58, 0.5, "learnt association", "left")]:
        ax.text(x, y, link, ha=side, color=COLOURS[0])
    ax.text(1, 0.05, "no direct link", ha="center", color=GREY)
    ax.set(xlim=(-0.5, 2.6), ylim=(-0.4, 1.42))
    ax.set_axis_off()
    return ax


def upbringing(setting: agents.Setting, count: int = 3) -> list[Axes]:
    """The first agents' training pictures (Figure 7.2), each above the map that it gave (Figure 7.4)."""
    arguments.whole(count=count)
    _, axes = plt.subplots(2, count, figsize=(2.9 * count, 4.3), squeeze=False)
    for number, (above, below) in enumerate(axes.T):
        above.imshow(setting.upbringing.picture(setting.seed, number), interpolation="nearest")
        above.set_title(f"agent {number}", loc="center")
        above.set_axis_off()
        som = setting.upbringing.map(setting.seed, number)
        maps.paint(som, som.weights_, below)
    return list(axes.flat)


def neighbourhoods(som: SOM, unit: int, radii: Sequence[int] = (1, 2, 4)) -> list[Axes]:
    """The neighbourhoods of one unit on a colour map (Figure 7.5)."""
    axes = drawing.row(len(radii), (3 * len(radii), 2.4))
    for ax, radius in zip(axes, radii, strict=True):
        near = som.grid_.neighbours(unit, radius)
        maps.paint(som, som.weights_, ax, title=f"R = {radius}: {len(near)} units")
        maps.outline(som, near, ax)
        ax.plot(*som.grid_.positions[unit], "o", color="black", markeredgecolor="white")
    return axes


def word_map(agent: agents.Agent, ax: Axes | None = None, title: str = "", u_matrix: bool = False) -> Axes:
    """An agent's map in colour (Figure 7.8) or as a U-matrix (7.10), fenced by the strongest word at each unit.

    Adjacent units with the same strongest word share a fence, and each word is written once in each large
    region. Units that no game has touched are left open.
    """
    if agent.map is None:
        raise ValueError("This agent has no map to draw. Take one from a simulation, as in run.agents[0].")
    som, grid = agent.map, agent.map.grid_
    ax = maps.paint(som, som.u_matrix() if u_matrix else som.weights_, ax, title=title, cmap="Greys", linewidths=0)
    places: list[np.ndarray] = []
    for word, region in _regions(agent, grid):
        maps.outline(grid, region, ax, COLOURS[3] if u_matrix else "#333333", width=1.1)
        # The most central unit at which the label covers no earlier one. Small regions may go without.
        for place in grid.positions[region[grid.steps[np.ix_(region, region)].sum(axis=1).argsort(kind="stable")]]:
            spot = place.clip([1, 0], grid.positions.max(axis=0) - [1, 0])
            if all((np.abs(spot - other) > [3.2, 1.1]).any() for other in places):
                places.append(spot)
                box = {"boxstyle": "round,pad=0.15", "facecolor": "white", "alpha": 0.85, "linewidth": 0}
                ax.text(spot[0], spot[1], word, ha="center", va="center", fontsize=8.5, bbox=box, parse_math=False)
                break
    return ax


def _regions(agent: agents.Agent, grid: Grid) -> list[tuple[str, np.ndarray]]:
    """Each connected stretch of units with one strongest word, largest first."""
    words = np.full(len(grid), "", dtype=object)
    for unit, (home, *_) in enumerate(agent.neighbourhoods):  # the unit itself, or the centre of its category
        if weights := agent.lexicon.get(home):
            words[unit] = max(weights, key=lambda word: (weights[word], agent.successes[word]))
    count, labels = connected_components((grid.steps == 1) & (words[:, None] == words))
    regions = sorted((np.flatnonzero(labels == label) for label in range(count)), key=len, reverse=True)
    return [(words[region[0]], region) for region in regions if words[region[0]]]


def word_maps(players: Mapping[str, agents.Agent], u_matrix: bool = False) -> list[Axes]:
    """A titled `word_map` for each agent, side by side."""
    axes = drawing.row(len(players), (4.4 * len(players), 3.3))
    for ax, (title, agent) in zip(axes, players.items(), strict=True):
        word_map(agent, ax, title, u_matrix)
    return axes


def side_by_side(run: agents.Simulation, lexicon: Mapping[int, Weights], outcomes: Sequence[bool]) -> list[Axes]:
    """The success of a student's games and of `run`, and the words of agent 0 in each. `lexicon` is the student's."""
    ours = run.agents[0]
    yours = agents.Agent(ours.units, ours.neighbourhoods, lexicon=lexicon, map=ours.map)
    axes = plt.figure(figsize=(9, 5.4)).subplot_mosaic([["curve"] * 2, ["Yours", "Ours"]], height_ratios=[2, 3])
    for name, agent, results in [("Yours", yours, outcomes), ("Ours", ours, run.outcomes)]:
        axes["curve"].plot(agents.success_rate(list(results)), label=name)
        word_map(agent, axes[name], f"{name}: agent 0")
    axes["curve"].set(xlabel="games played", ylabel=LABELS["success"], ylim=(0, 1.03))
    axes["curve"].legend(loc="lower right")
    return list(axes.values())


def signal_space(talkers: Mapping[str, agents.Talker]) -> list[Axes]:
    """Each talker's signals, painted with their meanings, each in the area that is heard as it (Figure 7.3)."""
    axes = drawing.row(len(talkers), (3.5 * len(talkers), 3.4))
    side = np.linspace(-1.5, 1.5, 300)
    points = np.stack(np.meshgrid(side, side), axis=-1).reshape(-1, 2)
    for ax, (title, talker) in zip(axes, talkers.items(), strict=True):
        unseen_as_dark = dialogue.perceive(np.eye(3), talker.senses).T
        areas = (talker.interpret(points) @ unseen_as_dark).reshape(len(side), len(side), 3)
        ax.imshow(0.55 + 0.45 * areas, extent=(-1.5, 1.5, -1.5, 1.5), origin="lower")
        ax.scatter(
            talker.signals[:, 0], talker.signals[:, 1], c=talker.meanings @ unseen_as_dark, s=160, edgecolors="black"
        )
        ax.set(title=title, xlabel="signal dimension 1", ylabel="signal dimension 2", xticks=[], yticks=[])
    return axes


def curves(runs: pd.DataFrame, measures: Sequence[str] = _SHARES[:3], legend: str = "") -> list[Axes]:
    """A panel for each measure of `agents.compare`: each condition's mean, in a band of one standard deviation."""
    measures = arguments.strings(measures=measures)
    if runs.index.nlevels != 3:
        raise ValueError("Give the result of `agents.compare`. To draw one history, use history.plot().")
    time = str(runs.index.names[-1])
    columns = len(measures) if len(measures) != 4 else 2
    rows = -(-len(measures) // columns)
    figure = plt.figure(figsize=(min(4.4 * columns + 1, 10), 2.6 * rows + 0.6))
    for number, measure in enumerate(measures):
        arguments.one_of(runs.columns, each_measure=measure)
        ax = figure.add_subplot(rows, columns, number + 1)
        for index, (condition, own) in enumerate(runs.groupby(level=0, sort=False)):
            own = own.droplevel([0, 1])
            drawing.band(
                ax, own[measure], _deviation if measure in _SHARES else "sd", color=f"C{index}", label=str(condition)
            )
            if measure == "lexicon_size":
                drawing.band(ax, own["used_words"], None, color=f"C{index}", linestyle="--")
        ax.set(xlabel="games played" if time == "game" else time, ylabel=LABELS.get(measure, measure))
        ax.set_ylim(0, 1.03 if measure in _SHARES else None)
        ax.xaxis.set_major_locator(MaxNLocator(5, integer=True, steps=[1, 2, 5, 10]))
        ax.grid(axis="y")
    figure.legend(*ax.get_legend_handles_labels(), title=legend, loc="outside upper center", ncols=6)
    return figure.axes


def _deviation(shares: pd.Series) -> tuple[float, float]:
    """One standard deviation to each side, as far as a share can go."""
    mean, spread = shares.mean(), shares.std()
    return mean - spread, min(mean + spread, 1)


def dots(values: pd.Series, label: str, published: float | None = None) -> Axes:
    """A row for each condition, with a small dot for each run and a large one for their mean."""
    conditions = values.index.unique(0)
    _, ax = plt.subplots(figsize=(7.5, 1 + 0.36 * len(conditions)))
    drawing.strips(ax, values, dict.fromkeys(conditions, COLOURS[0]), mean=9, size=4, alpha=0.5)
    if published is not None:
        ax.axvline(published, color=GREY, linestyle="--")
        ax.text(published, -0.55, "thesis", color=GREY, ha="center", va="bottom")
    ax.set_xlabel(label)
    ax.grid(axis="y")
    return ax


def collapse(sweep: pd.DataFrame) -> list[Axes]:
    """Specificity against the radius and against the overlap, for `experiments.agents.overlaps`."""
    axes = drawing.row(2, (9, 3.7), sharey=True)
    for name, rows in sweep.groupby("map", sort=False):
        for ax, column in zip(axes, ["radius", "overlap"], strict=True):
            ax.plot(rows[column], rows["specificity"], "o-", label=name)
    axes[0].set(xlabel="search radius R (steps)", ylabel="specificity", xticks=sweep["radius"].unique())
    axes[1].set(xlabel="overlap (share of other colours in a neighbourhood)")
    axes[0].figure.legend(*axes[0].get_legend_handles_labels(), loc="outside upper center", ncols=4)
    return axes


def explorer(**settings: Any) -> Sliders:
    """Sliders that rerun a simulation, and show two agents' maps with their words beside the measures.

    Keywords go to `agents.simulate`, so that the sliders can try a rule or a game of your own.
    """
    return Sliders(settings, word_map)
