"""Whole runs: repeatable, pluggable, and with the results that the thesis reports."""

import ast
import graphlib
import inspect
import os
import subprocess
import sys
from pathlib import Path

import joblib
import numpy as np
import pandas as pd
import pytest

from lablib import agents

SMALL = {"n_agents": 3, "n_games": 300, "shape": (8, 6)}


def test_a_seed_repeats_a_run_in_another_process_with_another_hash_seed():
    code = f"from lablib import agents; print(agents.simulate(seed=5, **{SMALL}).vocabularies().to_csv(), end='')"
    other = subprocess.run(
        [sys.executable, "-c", code], env={**os.environ, "PYTHONHASHSEED": "7"}, capture_output=True, text=True
    )
    assert other.stdout == agents.simulate(seed=5, **SMALL).vocabularies().to_csv()
    assert other.stdout != agents.simulate(seed=6, **SMALL).vocabularies().to_csv()


@pytest.mark.parametrize(
    "draw",
    [
        lambda **seed: agents.simulate(**SMALL, **seed).vocabularies().to_csv(),
        lambda **seed: agents.repeat(1, every=10, **SMALL, **seed).to_csv(),
        lambda **seed: agents.compare({"a": SMALL}, 1, every=10, **seed).to_csv(),
        lambda **seed: agents.generations(1, 9, 2, 99, shape=(4, 3), **seed).words.to_csv(),
        lambda **seed: agents.Setting(**seed).world().colours.tolist(),
        lambda **seed: agents.picture(**seed).tolist(),
        lambda **seed: agents.talker(**seed).signals.tolist(),
        lambda **seed: [agents.conversation(signal_noise=noise / 10, **seed) for noise in range(3, 9)],
        lambda **seed: [*map(agents.Agent([0], [[0]], **seed).invent, [0] * 9)],
    ],
)
def test_a_seed_defaults_to_0_and_none_is_fresh(draw):
    assert draw() == draw(seed=np.int64(0)) != draw(seed=None) != draw(seed=None)


def test_no_module_imports_another_in_a_circle():
    needs = {}
    for path in Path(agents.__file__).parent.glob("[a-z]*.py"):
        imports = [node for node in ast.walk(ast.parse(path.read_text("utf-8"))) if isinstance(node, ast.ImportFrom)]
        names = [f"{node.module}.{name.name}".split(".") for node in imports for name in node.names]
        needs[path.stem] = {name[2] for name in names if name[:2] == ["lablib", "agents"]}
    order = list(graphlib.TopologicalSorter(needs).static_order())  # refuses a circle
    assert order.index("words") < order.index("agent") < order.index("world")


def test_each_function_fits_one_screen():
    functions = [value for value in vars(agents).values() if inspect.isfunction(value)]
    assert agents.simulate in functions
    assert [function.__name__ for function in functions if len(inspect.getsourcelines(function)[0]) > 40] == []


def test_measuring_does_not_change_a_run():
    often, seldom = (agents.simulate(every=every, **SMALL) for every in (7, 1000))
    np.testing.assert_array_equal(often.outcomes, seldom.outcomes)
    pd.testing.assert_frame_equal(often.history.loc[[0, 300]], seldom.history)
    assert often.history.success[[7, 300]].tolist() == [often.outcomes[:7].mean(), often.outcomes[200:].mean()]


def test_repeated_runs_do_not_depend_on_the_workers():
    with joblib.parallel_config(n_jobs=2):
        spread = agents.repeat(3, seed=4, channel=agents.noisy_channel(0.1), **SMALL)
    for run in range(3):
        alone = agents.simulate(seed=4 + run, channel=agents.noisy_channel(0.1), **SMALL)
        pd.testing.assert_frame_equal(spread.loc[run], alone.history)


def test_a_condition_overrides_the_common_settings():
    with joblib.parallel_config(n_jobs=1):
        runs = agents.compare({"short": {"n_games": 100}, "long": {}}, 1, **SMALL)
    assert runs.index.tolist() == [("short", 0, 0), ("short", 0, 100), *[("long", 0, n) for n in (0, 100, 200, 300)]]


@pytest.mark.parametrize("labels", [[(8, 6), (4, 3)], [(8, 6), 3]])
def test_a_shape_may_label_a_condition(labels):
    with joblib.parallel_config(n_jobs=1):
        runs = agents.compare({label: {} for label in labels}, 1, **SMALL)
    assert agents.final(runs).index.tolist() == [(label, 0) for label in labels]


def test_a_rule_that_changes_the_weights_in_place_gives_the_same_run():
    def in_place(weights, word, success):
        weights.update(agents.bounded_counter(weights, word, success))
        return weights

    pd.testing.assert_frame_equal(agents.simulate(rule=in_place, **SMALL).history, agents.simulate(**SMALL).history)


def test_a_game_and_a_measure_plug_in():
    pairs = []
    run = agents.simulate(game=lambda *given: pairs.append(given[:2]) or True, measures={"heads": len}, **SMALL)
    assert len(pairs) == 300 and len(set(pairs)) == 6 and all(speaker is not hearer for speaker, hearer in pairs)
    assert run.history.loc[300, ["success", "heads"]].tolist() == [1, 3]


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"n_agents": 1}, "n_agents must be a whole number from 2"),
        ({"n_agents": 10**6}, "to 1,000"),
        ({"n_games": 10**9}, "n_games"),
        ({"radius": -1}, "radius"),
        ({"radius": float("nan")}, "radius"),
        ({"seed": -1}, "seed"),
        ({"noise": 20}, "0.2 for 20%"),
        ({"shape": 16}, "width and height"),
        ({"shape": (100, 100)}, "each_side .* 1 to 32"),
        ({"n_categories": 500}, "n_categories"),
        ({"rule": "countre"}, "'counter', 'likelihood'"),
        ({"ties": "first"}, "'oldest'"),
        ({"game": "guess"}, "'guessing'"),
        ({"game": lambda *_: None}, "must return True or False"),
        ({"rule": lambda *_: None}, "as a dict"),
        ({"measures": [len]}, "a name"),
    ],
)
def test_bad_settings_are_explained(settings, message):
    with pytest.raises((ValueError, TypeError), match=message):
        agents.simulate(**SMALL | settings)


def test_a_map_of_one_unit_gives_one_word():
    last = agents.simulate(2, 0, 300, shape=(1, 1)).history.iloc[-1]
    assert last[["success", "coherence", "specificity"]].tolist() == [1, 1, 0]


def test_children_only_listen():
    pairs = []
    lineage = agents.generations(2, 10, 2, 30, game=lambda *given: pairs.append(given[:2]) or True, shape=(4, 3))
    founders, first, second = (
        [set(role) for role in zip(*part, strict=True)] for part in (pairs[:30], pairs[30:50], pairs[50:])
    )
    assert len(pairs) == 70 and len(lineage.history) == 3
    assert founders[1] == first[0] and first[1] == second[0] and not first[0] & first[1]


def test_the_formal_model_by_hand():
    speaker = agents.Talker("RGB", np.array([[1.0, 0, 0], [1, 0, 1]]), np.array([[0.0, 0], [4, 0]]))
    hearer = agents.Talker("RG", np.array([[1.0, 0], [0, 1]]), np.array([[1.0, 0], [5, 0]]))
    red, magenta = [0.9, 0, 0.1], [0.9, 0, 0.9]
    assert speaker.speak([red, magenta]).tolist() == [[0, 0], [4, 0]]
    assert hearer.understands(speaker.speak([red, magenta]), [red, magenta]).tolist() == [True, False]
    assert not hearer.understands(speaker.speak(red), red, tolerance=0.05)
    considerate = speaker.model([magenta, [0, 1, 0]], hearer.speak([magenta, [0, 1, 0]]))
    assert hearer.understands(considerate.speak([red, magenta]), [red, magenta]).all()


@pytest.mark.parametrize("senses", ["", "RX", 3])
def test_unknown_senses_are_explained(senses):
    with pytest.raises(ValueError, match="letters R, G and B"):
        agents.conversation(senses)


def test_the_results_of_section_7_4_on_seeds_that_the_notebook_does_not_use():
    conditions = {"pair": {"n_agents": 2}, "narrow": {"radius": 1}, "wide": {"radius": 4}, "ten": {"n_agents": 10}}
    with joblib.parallel_config(n_jobs=1):
        runs = agents.compare(conditions, 5, seed=1000)
    end, games = agents.final(runs).groupby("condition").mean(), agents.games_to_reach(runs)
    assert (end.success > 0.9).all() and games["pair"].max() < games["ten"].min()
    assert end.specificity["narrow"] > 0.9 and end.specificity["wide"] < 0.75
