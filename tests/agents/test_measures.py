"""The measures against cases worked out by hand, and against other ways to compute them."""

from itertools import combinations
from random import Random

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from lablib import agents

WORDS = st.sampled_from(["baba", "gidi", "hefe", "caca"])


@pytest.mark.parametrize(
    ("words", "expected"),
    [
        (list("abcdefgh"), 1),
        (list("aaaaaaaa"), 0),
        (list("aabcdefg"), (64 - (2 + 2 + 6)) / 56),
        (list("aaaabbbb"), (64 - 8 * 4) / 56),
        ([None] * 8, 0),
        (["a", None, None], (9 - 5) / 6),
    ],
)
def test_specificity_by_hand(words, expected):
    assert agents.specificity(words) == pytest.approx(expected)


@given(st.lists(WORDS, min_size=2, max_size=12))
def test_specificity_is_the_share_of_pairs_told_apart(words):
    assert agents.specificity(words) == pytest.approx(np.mean([a != b for a, b in combinations(words, 2)]))


def test_coherence_by_hand():
    assert agents.coherence([list("ax"), list("ay"), list("bz"), list("ay")]) == pytest.approx((3 / 4 + 2 / 4) / 2)
    assert agents.coherence([[None, "a"], [None, None]]) == pytest.approx((0 + 1 / 2) / 2)


@given(st.lists(st.lists(WORDS, min_size=3, max_size=3), min_size=1, max_size=8))
def test_coherence_and_majority_agree_with_pandas(table):
    frame = pd.DataFrame(table)
    assert agents.majority(table) == frame.mode().iloc[0].tolist()
    assert agents.coherence(table) == pytest.approx((frame == frame.mode().iloc[0]).to_numpy().mean())


def test_retention_by_hand():
    old = [["a", "b", None, "d"], ["a", "b", None, "d"], ["x", "b", None, "d"]]
    assert agents.retention(old, [["a", "y", None, "d"]]) == 2 / 4


@given(st.lists(st.booleans(), max_size=60), st.integers(1, 70))
def test_success_rate_is_a_rolling_mean(outcomes, window):
    expected = pd.Series(outcomes, dtype=float).rolling(window, min_periods=1).mean()
    np.testing.assert_allclose(agents.success_rate(outcomes, window), expected, atol=1e-12)


def test_lexicon_size_with_and_without_unused_words():
    first, second = (agents.Agent(range(8), [[unit] for unit in range(8)]) for _ in range(2))
    first.reward("baba", 0), first.reward("baba", 1), first.adopt("gidi", 2), first.adopt("hefe", 3)
    second.adopt("baba", 0)
    assert agents.survey([first, second]) == pytest.approx(
        {
            "coherence": (1 + 3 * 0.5) / 8,
            "specificity": ((64 - (4 + 1 + 1 + 16)) / 56 + (64 - (1 + 49)) / 56) / 2,
            "lexicon_size": (3 + 1) / 2,
            "used_words": (1 + 0) / 2,
        }
    )


def test_overlap_by_hand():
    world = agents.World(agents.PROTOTYPES[[0, 0]], Random(0))  # black three times, each other colour once
    neighbourhoods = [[0, 1], [1, 0], *([unit] for unit in range(2, 8))]
    assert agents.overlap(agents.Agent([*range(8), 0, 0], neighbourhoods), world) == pytest.approx((1 / 4 + 3 / 4) / 8)


def test_games_to_reach_and_final():
    index = pd.MultiIndex.from_product([[0, 1], [0, 100, 200]], names=["run", "game"])
    runs = pd.DataFrame({"success": [0, 0.9, 0.8, 0, 0.5, 0.6]}, index)
    np.testing.assert_array_equal(agents.games_to_reach(runs), [100, np.nan])
    assert agents.final(runs).success.tolist() == [0.8, 0.6]


@pytest.mark.parametrize(
    ("measure", "arguments", "message"),
    [
        (agents.specificity, [["baba"]], "two referents"),
        (agents.specificity, ["baba"], "a list"),
        (agents.coherence, [[]], "for each agent"),
        (agents.coherence, [["baba", "gidi"]], "for each agent"),
        (agents.coherence, [[["a"], ["a", "b"]]], "one length"),
        (agents.retention, [[["a"]], [["a", "b"]]], "1 referents"),
        (agents.success_rate, [[1, np.nan]], "True or False"),
        (agents.final, [pd.DataFrame({"success": [1]})], "iloc"),
    ],
)
def test_bad_input_is_explained(measure, arguments, message):
    with pytest.raises(ValueError, match=message):
        measure(*arguments)


def test_a_table_of_vocabularies_is_measured_by_its_rows():
    run = agents.simulate(3, n_games=60)
    assert agents.coherence(run.vocabularies()) == run.history.coherence.iloc[-1]
    assert run.vocabularies().apply(agents.specificity, axis=1).mean() == pytest.approx(run.history.specificity[60])
