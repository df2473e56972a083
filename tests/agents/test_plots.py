"""What the figures and the sliders show."""

import matplotlib.pyplot as plt
import nbformat
import numpy as np
import pytest

from lablib import agents
from lablib.course import outputs
from lablib.plots import agents as draw


@pytest.mark.parametrize("settings", [{"radius": 0}, {"radius": 2}, {"n_categories": 8}])
def test_each_label_stands_on_a_unit_where_its_word_is_strongest(settings):
    agent = agents.simulate(2, n_games=1500, **settings).agents[0]
    ax = draw.word_map(agent)
    assert len(ax.texts) >= 8
    for text in ax.texts:
        close = np.flatnonzero(np.linalg.norm(agent.map.grid_.positions - text.get_position(), axis=1) < 1.01)
        held = [agent.lexicon.get(agent.neighbourhoods[unit][0], {}) for unit in close]
        assert any(weights and weights.get(text.get_text()) == max(weights.values()) for weights in held)
    plt.close("all")


def test_the_sliders_rerun_the_simulation_with_the_fixed_settings():
    explorer = draw.explorer(n_games=200, rule=agents.lateral_inhibition)
    before = explorer.result.value
    explorer.controls["radius"].value = 4
    assert set(explorer.controls) == {"n_agents", "radius", "seed", "game"}
    assert explorer.simulation.history.equals(agents.simulate(6, 4, 200, rule="inhibition").history)
    assert explorer.result.value != before


def test_a_built_notebook_keeps_the_sliders_picture_and_nothing_of_the_widget():
    source = "from lablib.plots.agents import explorer\nexplorer(n_games=100)"
    cells = [nbformat.v4.new_code_cell(source) for _ in range(2)]
    notebook = nbformat.v4.new_notebook(cells=cells, metadata={"lablib": {"notebook": "trial"}})
    outputs.run(notebook)
    (first,), (second,) = (cell.outputs for cell in notebook.cells)
    assert first == second and set(first.data) == {"text/html", "text/plain"}
    assert "radius R 2" in first.data["text/html"] and 10_000 < len(first.data["text/html"]) < 120_000


def test_the_sliders_legend_lies_above_the_curves():
    sliders = draw.explorer(n_games=100)
    figure = sliders._figure(sliders.simulation)
    figure.draw_without_rendering()
    legend = figure.axes[-1].get_legend().get_window_extent()
    assert legend.y0 >= figure.axes[-1].bbox.y1 and legend.y1 <= figure.bbox.y1 and legend.x1 <= figure.bbox.x1


def test_a_students_population_is_drawn_with_its_own_words_and_outcomes():
    run = agents.simulate(2, n_games=200)
    curve, yours, ours = draw.side_by_side(run, {run.agents[0].units[0]: {"mine": 3}}, [False, True])
    assert curve.lines[0].get_ydata().tolist() == [0, 0.5] and len(curve.lines[1].get_ydata()) == 200
    assert [text.get_text() for text in yours.texts] == ["mine"]
    assert {text.get_text() for text in ours.texts} <= set(run.agents[0].known) and ours.texts
    plt.close("all")
