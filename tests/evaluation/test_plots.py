"""The figures show the numbers that they are given, also for a small or patchy test."""

import matplotlib.pyplot as plt
import pandas as pd
import pytest

from lablib import datasets, evaluation
from lablib.plots import evaluation as draw

VECTORS = pd.DataFrame([[9, 1], [8, 2], [1, 9], [7, 3]], index=["oak", "elm", "cod", "pike"])
LABELS = pd.DataFrame({"word": VECTORS.index, "category": ["tree", "tree", "fish", "fish"]})


@pytest.fixture(autouse=True)
def closed():
    plt.switch_backend("agg")
    yield
    plt.close("all")


def test_scores_leave_a_panel_empty_where_a_test_could_not_be_taken():
    draw.scores(evaluation.report(VECTORS, {"toy": LABELS, "real": datasets.antonyms()}))
    toy, real = plt.gcf().axes
    assert list(toy.lines[1].get_xdata()) == [0.25]
    assert not real.lines


def test_margins_name_the_word_that_went_wrong():
    draw.margins(evaluation.category_error(VECTORS, LABELS))
    assert [text.get_text() for text in plt.gca().texts] == ["pike"]


def test_ratings_name_the_most_overrated_pair():
    pairs = pd.DataFrame({"word": ["oak", "oak", "cod"], "partner": ["elm", "pike", "pike"], "rating": [9, 1, 8]})
    draw.ratings({"toy": evaluation.rating_correlation(VECTORS, pairs)}, labelled=1)
    assert [text.get_text() for text in plt.gca().texts] == ["oak–pike"]


def test_margins_of_a_faultless_space_name_nobody():
    ax = draw.margins(evaluation.category_error(VECTORS.replace({7: 0}), LABELS))
    assert not ax.texts and sum(len(dots.get_offsets()) for dots in ax.collections) == 4
    assert sorted(label.get_text() for label in ax.get_yticklabels()) == ["fish", "tree"]


def test_intervals_take_a_frame_or_scores():
    frame = pd.DataFrame({"error": [0.5], "low": [0.1], "high": [0.9]}, index=["toy"])
    score = evaluation.category_error(VECTORS, LABELS)
    (ax,) = draw.intervals({"yours": frame, "ours": {"toy": score}})
    assert [tuple(line.get_xdata()) for line in ax.lines] == [(0.1, 0.9), (0.5,), score.interval, (0.25,)]
