import numpy as np
import pandas as pd
import pytest
from scipy import stats

from lablib import datasets
from lablib.course.experiments import complexity as experiments

TABLE = datasets.published("table_5_1")


def test_the_interval_of_rho_is_over_languages_as_scipy_draws_them():
    found = experiments.flexibility_finding(TABLE, "the thesis's own scores")
    columns = TABLE["synt"], TABLE["flexibility"]
    theirs = stats.bootstrap(
        columns, lambda x, y: stats.spearmanr(x, y).statistic, paired=True, method="percentile", n_resamples=2000, rng=1
    )
    assert found.ours == pytest.approx(stats.spearmanr(*columns).statistic)
    assert found.interval == pytest.approx(theirs.confidence_interval, abs=0.05)


def test_few_languages_are_inconclusive():
    assert experiments.flexibility_finding(TABLE.iloc[:4], "four").verdict == "inconclusive"


def test_the_stored_scores_are_those_of_todays_code():
    pd.testing.assert_frame_equal(experiments.measure(datasets.udhr()), experiments.stored().loc["UDHR"])


def test_the_stored_news_scores_are_those_of_todays_code(optional):
    optional("ntrex")
    fresh = experiments.measure(datasets.ntrex(["Czech", "Slovak"]))
    columns = [*experiments.SCORES, "morphs per word"]
    assert np.allclose(fresh[columns], experiments.stored().loc["NTREX"].loc[fresh.index, columns])
