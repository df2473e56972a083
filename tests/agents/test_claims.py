import numpy as np
import pytest

from lablib import agents
from lablib.course.experiments import agents as experiments
from lablib.course.experiments.agents import judging, runs


def test_the_last_success_is_that_of_the_last_games_themselves():
    settings = {"n_agents": 8, "n_games": 1500, "shape": (8, 6), "radius": 1}
    direct = [agents.simulate(seed=seed, **settings).outcomes[-1000:].mean() for seed in (0, 1)]
    assert max(direct) < 1
    assert experiments.last_success(agents.compare({"only": settings}, 2)).tolist() == pytest.approx(direct)


def test_the_stored_effects_are_those_of_todays_simulation():
    stored, fresh = experiments.stored().loc[runs.DEFAULT], judging.measure(runs.DEFAULT)
    assert list(fresh) == list(stored) and np.allclose(fresh, stored)


def test_every_reading_is_stored_and_judged():
    assert list(experiments.stored().index.unique("reading")) == [*runs.READINGS, judging.NARROW]
    table = experiments.by_reading()
    assert (table["least"] <= table["most"]).all() and table["readings that agree"].str.endswith("of 8").all()
