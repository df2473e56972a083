"""What the methods of notebooks 07 to 11 have in common: `??` shows their steps, and a seed means one thing."""

import inspect
import re

import numpy as np
import pandas as pd
import pytest
from IPython.core.oinspect import getsource

from lablib import categories, nerv
from lablib.som import SOM

SCREEN = 30  # lines
STEPS = {
    SOM.fit: ["first_prototypes(", "for epoch", "compete(", "neighbourhood", "weighted_means("],
    categories.ica: ["whiten(", "rotate(", "orient("],
    categories.rotate: ["for iteration", "fixed_point_step(", "break"],
    categories.lda: ["round_up(", "start.shares(", "expectation_maximisation("],
    nerv.NeRV.fit: ["calibrate(", "first_places(", "Objective(", "descend(", "press_flat("],
    nerv.Objective.cost_and_gradient: ["soft_neighbours(", "misses", "false_neighbours", "slopes"],
    nerv.cost: ["misses", "false_neighbours"],
}


@pytest.mark.parametrize("entry", STEPS, ids=lambda entry: entry.__qualname__)
def test_the_source_shows_the_steps_on_one_screen(entry):
    source = getsource(entry)
    assert len(source.splitlines()) <= SCREEN
    code = re.sub("#.*", "", source.rpartition('"""')[2])
    assert re.search(".*".join(map(re.escape, STEPS[entry])), code, re.DOTALL)


X = np.random.default_rng(0).poisson(3, (40, 12))
LABELS = pd.DataFrame({"word": [f"w{i}" for i in range(40)], "category": list("ab" * 20)})
RANDOM = {
    "ica": lambda seed: categories.ica(X, 5, seed=seed, max_iter=1),
    "lda": lambda seed: categories.lda(X, 5, seed=seed),
    "kmeans": lambda seed: categories.kmeans(X, 5, seed=seed),
    "spectral": lambda seed: categories.spectral(X @ X.T, 9, seed=seed),
    "generate": lambda seed: categories.generate(np.eye(9), np.full((9, 4), 0.25), 99, seed),
    "hold_out": lambda seed: categories.hold_out(X, 0.5, seed)[0].dense(),
    "shuffle_labels": lambda seed: categories.shuffle_labels(LABELS, seed),
    "precision_and_recall": lambda seed: nerv.precision_and_recall(X, X[:, :1], seed=seed),
    "SOM": lambda seed: SOM(3, 3, init="random", epochs=1, random_state=seed).fit(X).weights_,
    "NeRV": lambda seed: nerv.NeRV(init="random", random_state=seed).fit_transform(X),
}


@pytest.mark.parametrize("name", RANDOM)
def test_a_number_repeats_and_none_does_not(name):
    call = RANDOM[name]
    assert np.array_equal(call(3), call(3)) and not np.array_equal(call(None), call(None))


def test_every_seed_defaults_to_zero():
    functions = filter(inspect.isfunction, [*vars(categories).values(), *vars(nerv).values()])
    seeds = [inspect.signature(function).parameters.get("seed") for function in functions]
    assert {seed.default for seed in seeds if seed} == {0}
