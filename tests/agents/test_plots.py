"""What the figures and the sliders show."""

import matplotlib.pyplot as plt
import numpy as np
import pytest

from lablib import agents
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
