"""Figures of the toys that introduce ICA and LDA."""

from collections.abc import Mapping, Sequence

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from numpy.typing import ArrayLike

from lablib.plots import drawing
from lablib.plots.style import COLOURS, GREY, METHOD_COLOURS


def signals(named: Mapping[str, ArrayLike], n: int = 400) -> list[Axes]:
    """A panel for each table of samples by signals, with the first `n` samples of each signal."""
    tables = {name: np.asarray(table)[:n] for name, table in named.items()}
    rows = max(table.shape[1] for table in tables.values())
    _, axes = plt.subplots(rows, len(tables), figsize=(8.5, 1.2 * rows + 0.6), sharex=True, squeeze=False)
    for column, (name, table), colour in zip(axes.T, tables.items(), COLOURS, strict=False):
        for number, (ax, signal) in enumerate(zip(column, table.T, strict=False), 1):
            ax.plot(signal, color=colour, linewidth=1)
            ax.set(yticks=[], ylabel=f"signal {number}")
        column[0].set_title(name)
        column[-1].set_xlabel("time (samples)")
    return list(axes.flat)


def clouds(named: Mapping[str, ArrayLike]) -> list[Axes]:
    """A panel for each table of samples by two signals, with a point for each sample."""
    axes = drawing.row(len(named), (8.5, 2.9))
    for ax, (name, table) in zip(axes, named.items(), strict=True):
        ax.plot(*np.asarray(table).T, ".", markersize=2, color=COLOURS[0])
        ax.set(title=name, xlabel="signal 1", ylabel="signal 2")
        ax.set_aspect("equal", "datalim")
    return axes


def by_angle(curves: pd.DataFrame) -> list[Axes]:
    """A panel for each column of `curves`, whose index is an angle in degrees."""
    axes = drawing.row(curves.shape[1], (8.5, 2.6))
    for ax, (name, curve) in zip(axes, curves.items(), strict=True):
        ax.plot(curve)
        ax.set(xlabel="direction (degrees)", ylabel=str(name), ylim=(0, 1.2 * curve.max()), xticks=range(0, 181, 45))
    return axes


def dirichlet(alphas: Sequence[float], n: int = 500, seed: int | None = 0) -> list[Axes]:
    """For each alpha, `n` mixtures of three topics from the Dirichlet distribution, as points in a triangle."""
    corners, rng = np.array([[0, 0], [1, 0], [0.5, np.sqrt(3) / 2]]), np.random.default_rng(seed)
    axes = drawing.row(len(alphas), (8.5, 2.8))
    for ax, alpha in zip(axes, alphas, strict=True):
        ax.fill(*corners.T, fill=False, color=GREY, linewidth=0.8)
        ax.plot(*(rng.dirichlet([alpha] * 3, n) @ corners).T, ".", color=METHOD_COLOURS["LDA"], alpha=0.45)
        for number, (x, y) in enumerate(corners, 1):
            ax.text(x, y + (0.04 if y else -0.1), f"topic {number}", ha="center", fontsize=9)
        ax.set(aspect="equal", xlim=(-0.15, 1.15), ylim=(-0.15, 1.02))
        ax.set_title(f"α = {alpha:g}", loc="center")
        ax.axis("off")
    return axes


def topic_tables(named: Mapping[str, ArrayLike], features: Sequence[str]) -> list[Axes]:
    """A panel for each table of topics by features, each row scaled to sum to 1."""
    axes = drawing.row(len(named), (8.5, 2.2), sharey=True)
    shares = [(table := np.asarray(counts)) / table.sum(axis=1, keepdims=True).clip(1e-12) for counts in named.values()]
    highest = max(share.max() for share in shares)
    for ax, name, share in zip(axes, named, shares, strict=True):
        cells = drawing.heat_map(ax, pd.DataFrame(share, columns=features), name, cmap="Greens", vmin=0, vmax=highest)
        ax.tick_params(axis="x", labelrotation=90, labelsize=9)
    axes[0].set_ylabel("topic")
    axes[0].figure.colorbar(cells, ax=axes, label="probability", pad=0.01)
    return axes
