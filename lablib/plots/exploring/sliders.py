"""Sliders that rerun a simulation."""

from collections.abc import Callable
from typing import Any

import ipywidgets as widgets
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from lablib import agents
from lablib.agents.rules import RULES
from lablib.plots.exploring import BaseExplorer, png


class Sliders(BaseExplorer):
    """The widget that `explorer` returns. `simulation` is the run on show."""

    caption = "<sliders>"

    def __init__(self, settings: dict[str, Any], word_map: Callable[..., Any]) -> None:
        look = {"continuous_update": False, "style": {"description_width": "5em"}}
        controls = {
            "n_agents": widgets.IntSlider(6, 2, 20, description="agents", **look),
            "radius": widgets.IntSlider(2, 0, 6, description="radius R", **look),
            "n_games": widgets.IntSlider(5000, 0, 10_000, 100, description="games", **look),
            "seed": widgets.IntSlider(0, 0, 20, description="seed", **look),
            "rule": widgets.Dropdown(options=list(RULES), description="rule", style=look["style"]),
            "game": widgets.Dropdown(options=["naming", "guessing"], description="game", style=look["style"]),
        }
        fixed = {*settings, *(["radius"] if settings.get("n_categories") else [])}
        self.settings, self._word_map = settings, word_map
        self.summary, self.picture = widgets.Label(), widgets.Image(format="png", layout={"max_width": "1000px"})
        super().__init__(
            {name: each for name, each in controls.items() if name not in fixed}, self.summary, self.picture
        )

    def refresh(self) -> None:
        run = self.simulation = agents.simulate(**self.chosen, **self.settings)
        figure = Figure(figsize=(10, 2.9))
        figure.set_layout_engine("none")  # an automatic layout would draw it twice
        for number in range(2):
            self._word_map(run.agents[number], figure.add_axes((0.335 * number, 0.05, 0.32, 0.85)), f"agent {number}")
        ax = figure.add_axes((0.71, 0.17, 0.265, 0.78), xlabel="games played", ylim=(0, 1.03), yticks=[0, 0.5, 1])
        for measure in ("success", "coherence", "specificity"):
            ax.plot(run.history.index, run.history[measure].to_numpy(), label=measure)
        ax.xaxis.set_major_locator(MaxNLocator(3, integer=True, min_n_ticks=1))
        ax.legend(loc="lower right", fontsize=9)
        self.picture.value = png(figure)
        self.summary.value = ",  ".join(f"{name} {value:.2f}" for name, value in run.history.iloc[-1].items())

    def still(self) -> bytes:
        return bytes(self.picture.value)
