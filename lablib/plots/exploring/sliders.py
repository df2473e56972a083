"""Sliders that rerun a simulation, and the picture that a saved notebook keeps of them."""

import base64
import io
import traceback
from collections.abc import Callable
from html import escape
from pathlib import Path
from typing import Any

import ipywidgets as widgets
from IPython.display import DisplayHandle, display
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from lablib import agents
from lablib.agents.rules import RULES
from lablib.plots.exploring import OWNER, WIDGET

# A widget dies with its kernel. JupyterLab then puts a bare complaint in its place, where our picture says what to do.
_NO_COMPLAINT = ".jp-OutputArea-child:has(+ * .lablib-still) .jp-OutputArea-output:not(:has(*)) {display: none}"
_ALT = "Two agents' colour maps with their words, beside success, coherence and specificity over the games"


class Sliders(widgets.VBox):
    """The widget that `explorer` returns. `simulation` is the run on show, or None after an error."""

    simulation: agents.Simulation | None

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
        self.controls = {name: each for name, each in controls.items() if name not in fixed}
        self.settings, self._word_map, self.result = settings, word_map, widgets.HTML()
        self._stills: list[DisplayHandle] = []
        self._simulate()  # an error in the call itself is raised, with its traceback
        super().__init__([widgets.HBox(list(self.controls.values()), layout={"flex_flow": "row wrap"}), self.result])
        self.children += (widgets.HTML(f"<style>.{OWNER}{self.model_id} {{display: none}}</style>"),)
        for control in self.controls.values():
            control.observe(lambda _: self.refresh(), "value")

    @property
    def chosen(self) -> dict[str, Any]:
        """The value of each control."""
        return {name: control.value for name, control in self.controls.items()}

    def refresh(self) -> None:
        """Show the run that is `chosen`, or else what stopped it."""
        try:
            self._simulate()
        except (Exception, KeyboardInterrupt) as error:
            self.simulation, self.result.value = None, _report(error)
        for still in self._stills:
            still.update(self._still(), raw=True)

    def _simulate(self) -> None:
        run = agents.simulate(**self.chosen, **self.settings)
        summary = ", ".join(f"{name} {value:.2f}" for name, value in run.history.iloc[-1].items())
        self._figure(run).savefig(drawn := io.BytesIO(), format="png", pil_kwargs={"compress_level": 1})  # in haste
        source = f"data:image/png;base64,{base64.b64encode(drawn.getvalue()).decode()}"
        self.simulation = run
        self.result.value = f'<div>{escape(summary)}</div><img src="{source}" alt="{_ALT}" style="max-width:100%">'

    def _figure(self, run: agents.Simulation) -> Figure:
        figure = Figure(figsize=(10, 2.9))
        figure.set_layout_engine("none")  # an automatic layout would draw it twice
        for number in range(2):
            ax = figure.add_axes((0.335 * number, 0.05, 0.32, 0.85))
            self._word_map(run.agents[number], ax, f"agent {number}")
        ax = figure.add_axes((0.71, 0.17, 0.265, 0.72), xlabel="games played", ylim=(0, 1.03), yticks=[0, 0.5, 1])
        for measure in ("success", "coherence", "specificity"):
            ax.plot(run.history.index, run.history[measure].to_numpy(), label=measure)
        ax.xaxis.set_major_locator(MaxNLocator(3, integer=True, min_n_ticks=1))
        tight = {"handlelength": 1, "handletextpad": 0.4, "columnspacing": 0.9, "borderpad": 0}
        ax.legend(loc="lower center", bbox_to_anchor=(0.48, 1), ncols=3, fontsize=9, frameon=False, **tight)
        return figure

    def _still(self) -> dict[str, str]:
        chosen = ", ".join(f"{control.description} {control.value}" for control in self.controls.values())
        html = (
            f'<div class="lablib-still {OWNER}{self.model_id}"><style>{_NO_COMPLAINT}</style>'
            f"<p>The sliders stood at: {chosen}. <i>To move them, run the notebook as far as this cell.</i></p>"
            f"{self.result.value}</div>"
        )
        return {"text/html": html, "text/plain": "<sliders>"}

    def _ipython_display_(self) -> None:
        """Two outputs: the widget, and an ordinary one that follows it and so is saved with the notebook."""
        display({WIDGET: {"version_major": 2, "version_minor": 0, "model_id": self.model_id}}, raw=True)
        self._stills.append(display(self._still(), raw=True, display_id=True))


def _report(error: BaseException) -> str:
    """The error, with the last line that the notebook itself had a part in."""
    frames = traceback.extract_tb(error.__traceback__)
    own = [frame for frame in frames if Path(frame.filename).stem.isdigit() or frame.filename.startswith("<ipython")]
    where = f"\nin {own[-1].name}, line {own[-1].lineno}: {own[-1].line}" if own else ""
    told = escape(f"{type(error).__name__}: {error}{where}")
    return (
        '<div role="alert" class="tex2jax_ignore mathjax_ignore"><b>With these settings the simulation stopped.</b>'
        f'<pre style="line-height:1.4;white-space:pre-wrap">{told}</pre></div>'
    )
