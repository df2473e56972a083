"""What the figures are made of: rows of panels, and seaborn's heat maps, strips and bands in the workbook's look.

seaborn takes half a second to import, so it is imported on first use. Its jitter and its bootstrap are random, and
are never asked for.
"""

from collections.abc import Mapping
from typing import Any

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.collections import Collection

from lablib._support import arguments


def row(panels: int, size: tuple[float, float], **shared: Any) -> list[Axes]:
    """A new figure of this size in inches, with its panels side by side."""
    arguments.whole(panels=panels)
    return list(plt.subplots(1, panels, figsize=size, squeeze=False, **shared)[1][0])


def heat_map(ax: Axes, table: pd.DataFrame, title: str, **options: Any) -> Collection:
    """Shade the cells of a table, with every row and column named. Returns them, for a colour bar."""
    import seaborn as sns

    sns.heatmap(table, ax=ax, cbar=False, xticklabels=False, yticklabels=False, **options)
    for axis, names in [(ax.xaxis, table.columns), (ax.yaxis, table.index)]:
        axis.set_ticks(np.arange(len(names)) + 0.5, names, rotation=0, parse_math=False)
    ax.set(title=title, xlabel="", ylabel="")
    ax.tick_params(length=0)
    return ax.collections[-1]


def strips(ax: Axes, values: pd.Series, colours: Mapping[Any, Any], mean: float = 0, **dots: Any) -> None:
    """A row for each name in `colours`, with a dot for each run: the `values` that are indexed by that name.

    With `mean`, a dot of that size marks the mean of each row. Swarms are too slow for thousands of dots.
    """
    import seaborn as sns

    places = {name: place for place, name in enumerate(colours)}
    y = np.array([places[name] for name in values.index.get_level_values(0)])
    rows = {"x": values.to_numpy(float), "y": y, "order": range(len(places)), "orient": "y", "ax": ax}
    rows |= {"hue": y, "palette": dict(enumerate(colours.values())), "legend": False}
    sns.swarmplot(**rows, warn_thresh=1, **dots)  # in a full row, dots may cover each other
    if mean:
        sns.pointplot(**rows, errorbar=None, linestyle="", markersize=mean, markeredgewidth=0, zorder=4)
    ax.set_yticks(range(len(places)), map(str, places), parse_math=False)


def band(ax: Axes, values: pd.Series, spread: Any = ("pi", 100), **line: Any) -> None:
    """The mean of the `values` at each place in their index, in a band: their range, or another `errorbar`."""
    import seaborn as sns

    look = {"err_kws": {"alpha": 0.18, "linewidth": 0}, "markeredgecolor": "auto", "markeredgewidth": 1, **line}
    sns.lineplot(x=values.index.to_numpy(), y=values.to_numpy(float), errorbar=spread, legend=False, ax=ax, **look)
