"""A map in the course of its training."""

from collections.abc import Sequence

import matplotlib.pyplot as plt
import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection
from numpy.typing import ArrayLike

from lablib._support import arguments
from lablib.plots.maps.units import paint, panels
from lablib.plots.style import GREY, METHOD_COLOURS
from lablib.som import SOM


def strip(som: SOM, epochs: Sequence[int] | None = None, X: ArrayLike | None = None) -> list[Axes]:
    """The prototypes after some epochs, of a map that was trained with `keep_history=True`.

    With three features they are drawn as colours, and with two as a net, over the samples `X` if given. With any
    other number, each unit is shaded by its distance from where it ends up.
    """
    if not hasattr(som, "history_"):
        raise ValueError("This map has no history. Train it with SOM(..., keep_history=True).")
    last = len(som.history_) - 1
    shown = sorted({round(share * last) for share in (0, 0.1, 0.3, 0.6, 1)}) if epochs is None else list(epochs)
    for epoch in shown:
        arguments.whole(each_epoch=epoch, least=0, most=last)
    axes = panels(som.grid_, len(shown), min(len(shown), 6))
    if som.weights_.shape[1] == 2:  # a net has the shape of the data, not of the grid
        plt.gcf().set_size_inches(1.8 * min(len(shown), 6), 2.1 * -(-len(shown) // 6))
    ways_left = np.linalg.norm(som.history_[shown] - som.weights_, axis=2)
    for ax, epoch, way_left in zip(axes, shown, ways_left, strict=True):
        weights = som.history_[epoch]
        if weights.shape[1] == 2:
            _net(ax, som, weights, X)
        elif weights.shape[1] == 3:
            paint(som, weights, ax, edgecolors="face")
        else:
            paint(som, way_left, ax, clim=(0, ways_left.max()), cmap="Greys")
        ax.set_title(f"epoch {epoch}" if epoch else "start")
    return axes


def _net(ax: Axes, som: SOM, weights: np.ndarray, X: ArrayLike | None) -> None:
    """The prototypes as points of the input space, with a thread between adjacent units."""
    if X is not None:
        ax.scatter(np.asarray(X)[:, 0], np.asarray(X)[:, 1], s=3, color=GREY, alpha=0.5, linewidths=0)
    threads = weights[np.argwhere(np.triu(som.grid_.steps == 1))]
    ax.add_collection(LineCollection(list(threads), colors=METHOD_COLOURS["SOM"], linewidths=0.8))
    ax.scatter(weights[:, 0], weights[:, 1], s=7, color=METHOD_COLOURS["SOM"], zorder=3)
    ax.set_aspect("equal")
    ax.set_axis_off()
