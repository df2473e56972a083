import numpy as np
import pytest
from scipy import stats

from lablib.course.findings import Claim, Finding, Gain, gains, mean_interval, resampled, table


@pytest.mark.parametrize(
    ("ours", "options", "verdict"),
    [
        (0.48, {}, "reproduced"),
        (0.40, {"interval": (0.3, 0.5)}, "reproduced"),
        (0.40, {"interval": (0.3, 0.5), "null": 0}, "reproduced"),
        (0.40, {"interval": (-0.1, 0.9), "null": 0}, "inconclusive"),
        (0.10, {"interval": (-0.1, 0.3), "null": 0}, "not reproduced"),
        (0.40, {"interval": (0.35, 0.45)}, "not reproduced"),
        (0.60, {"better": "higher"}, "exceeded"),
        (0.60, {"better": "lower"}, "not reproduced"),
        (0.40, {"better": "lower"}, "exceeded"),
        (0.60, {}, "not reproduced"),
        (np.nan, {"better": "lower"}, "not reproduced"),
        (0.50, {"comparable": False}, "not comparable"),
    ],
)
def test_verdicts_on_a_figure(ours, options, verdict):
    assert Finding("Table 0", "claim", 0.5, ours, "data", **options).verdict == verdict


@pytest.mark.parametrize(
    ("interval", "bounds", "verdict"),
    [
        ((0.1, 0.3), {"above": 0}, "reproduced"),
        ((-0.19, 0.32), {"above": 0}, "inconclusive"),
        ((-0.3, 0), {"above": 0}, "not reproduced"),
        ((0, 0), {"at_least": 0}, "reproduced"),
        ((1, 1), {"below": 1}, "not reproduced"),
        ((1, 1), {"at_most": 1}, "reproduced"),
        ((-0.05, 0.05), {"above": -0.1, "below": 0.1}, "reproduced"),
        ((-0.5, 0.5), {"above": -0.1, "below": 0.1}, "inconclusive"),
        ((0.2, 0.5), {"above": -0.1, "below": 0.1}, "not reproduced"),
        ((np.nan, np.nan), {"above": 0}, "not reproduced"),
    ],
)
def test_verdicts_on_a_claim(interval, bounds, verdict):
    assert Claim("Section 0", "claim", np.mean(interval), "data", interval, **bounds).verdict == verdict


def test_a_claim_that_cannot_be_false_is_refused():
    with pytest.raises(ValueError, match="Say where 'claim' is true"):
        Claim("Section 0", "claim", 1, "data")


@pytest.mark.parametrize(
    ("interval", "better", "verdict"),
    [
        ((0.1, 0.3), "higher", "better"),
        ((0.1, 0.3), "lower", "worse"),
        ((-0.3, -0.1), "lower", "better"),
        ((-0.3, -0.1), "higher", "worse"),
        ((0, 0.3), "higher", "inconclusive"),
        ((np.nan, np.nan), "lower", "inconclusive"),
    ],
)
def test_verdicts_on_a_gain(interval, better, verdict):
    assert Gain("Table 0", "claim", 0.5, 0.5 + np.mean(interval), "data", interval, better).verdict == verdict


def test_each_row_goes_to_one_table():
    rows = [
        Finding("Table 1", "Error", 0.22, 0.27, "Battig", aside="window 1+1"),
        Claim("Section 2", "Lead", 0.004, "games", (0.002, 0.006), above=0, over="runs"),
        Gain("Table 1", "Error", 0.24, 0.15, "Battig", (-0.12, -0.06), "lower", over="words"),
    ]
    assert table(rows).to_numpy().tolist() == [
        ["Table 1", "Error [window 1+1]", "0.22", "0.27", "", "Battig", "(not reproduced)"],
        ["Section 2", "Lead", "in words (above 0)", "0.004", "0.002 to 0.006 over runs", "games", "reproduced"],
    ]
    assert gains(rows).to_numpy().tolist() == [
        ["Table 1", "Error", "0.24", "0.15", "-0.12 to -0.06 over words", "Battig", "better"]
    ]


def test_interval_agrees_with_scipy():
    runs = [0.2, 0.5, 0.4, 0.9]
    assert mean_interval(runs) == pytest.approx(stats.ttest_1samp(runs, 0).confidence_interval())


def test_resampling_keeps_pairs_together_and_agrees_with_theory():
    rng = np.random.default_rng(0)
    first = rng.normal(0, 10, 400)
    second = first + rng.normal(1, 1, 400)
    interval = resampled(lambda a, b: b.mean() - a.mean(), first, second)
    assert interval == pytest.approx(stats.ttest_rel(second, first).confidence_interval(), abs=0.015)
    with pytest.raises(ValueError, match="one length"):
        resampled(np.dot, first, second[1:])
