"""The one look of the workbook's figures and tables."""

from collections.abc import Sequence
from html import escape
from typing import Any

import matplotlib as mpl
import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from numpy.typing import ArrayLike

from lablib._support import arguments

# Okabe and Ito's colours, which readers with any common colour blindness tell apart, with wine for yellow.
COLOURS = ["#0072B2", "#E69F00", "#009E73", "#D55E00", "#CC79A7", "#56B4E9", "#882255", "#000000"]
GREY = "#8A8A8A"

METHOD_COLOURS = {
    "ICA": COLOURS[0],
    "SVD": COLOURS[1],
    "PCA": COLOURS[1],
    "LDA": COLOURS[2],
    "SOM": COLOURS[3],
    "NeRV": COLOURS[4],
    "t-SNE": COLOURS[5],
    "word2vec": COLOURS[6],
    "full space": COLOURS[7],
    "published": GREY,
}


def use_style() -> None:
    """Set the workbook's style for Matplotlib figures and pandas tables."""
    mpl.rcParams.update(
        {  # type: ignore[arg-type]
            "axes.prop_cycle": mpl.cycler(color=COLOURS),  # type: ignore[attr-defined]
            "axes.axisbelow": True,
            "axes.spines.right": False,
            "axes.spines.top": False,
            "axes.titlelocation": "left",
            "axes.titlesize": 11,
            "figure.constrained_layout.use": True,
            "figure.dpi": 100,
            "figure.figsize": (7.5, 4.2),
            "font.family": "DejaVu Sans",
            "font.size": 10,
            "grid.color": "#E6E6E6",
            "image.cmap": "viridis",
            "legend.frameon": False,
        }
    )
    pd.set_option("display.max_columns", 30, "display.max_colwidth", 120, "display.width", 120)


def show(description: str) -> None:
    """Show the current figure, as `plt.show()` does, with a sentence that says what it shows.

    The sentence is the picture's alt text. JupyterLab drops that, so it stands below as a caption too.
    """
    import matplotlib.pyplot as plt
    from IPython import get_ipython
    from IPython.display import display

    arguments.string(description=description)
    if not hasattr(get_ipython(), "kernel"):
        return plt.show()
    for number in plt.get_fignums():
        display(plt.figure(number), metadata={"image/png": {"alt": description}})
    plt.close("all")
    display({"text/html": f"<p><small>{escape(description)}</small></p>", "text/plain": description}, raw=True)


def label_points(ax: Axes, points: ArrayLike, labels: Sequence[str], **text_options: Any) -> Axes:
    """Write a label by each point, moved aside where labels would overlap. Call it last, once the axes are set."""
    from adjustText import adjust_text

    x, y = np.asarray(points, dtype=float).T
    options = {"fontsize": 9, **text_options}
    texts = [ax.text(a, b, label, parse_math=False, **options) for a, b, label in zip(x, y, labels, strict=True)]
    # Settle the layout, so that the labels are measured where they will stand.
    ax.figure.figure.draw_without_rendering()
    adjust_text(
        texts, x=x, y=y, ax=ax, iter_lim=200, expand=(1.15, 1.3), min_arrow_len=12,
        arrowprops={"arrowstyle": "-", "color": GREY, "linewidth": 0.5},
    )  # fmt: skip
    return ax
