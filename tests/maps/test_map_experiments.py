import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from lablib import datasets
from lablib.course.experiments.maps import adjectives, languages, words
from lablib.som import SOM, Grid, separation, spread


@pytest.fixture(scope="module")
def counts():
    return datasets.english()


@given(st.integers(0, 10_000))
def test_separation_is_the_share_of_like_mates_beyond_chance(seed):
    rng = np.random.default_rng(seed)
    units, inside = rng.integers(0, 12, 30), rng.permutation(30) < 9
    mates = [np.delete(inside, i)[np.delete(units, i) == units[i]] for i in np.flatnonzero(inside)]
    share, chance = np.mean([like.mean() if len(like) else 1 for like in mates]), 8 / 29
    assert separation(units, inside) == pytest.approx((share - chance) / (1 - chance))


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: spread([3], Grid(2, 2).steps), "two or more"),
        (lambda: spread([0, 4], Grid(2, 2).steps), "unit numbers"),
        (lambda: separation([0, 1], [True, True]), "some of both"),
    ],
)
def test_refusals(call, message):
    with pytest.raises(ValueError, match=message):
        call()


def test_the_language_claims_can_hold_and_can_fail():
    names = [*languages.TOP_GROUP, "German", "Danish", "Swedish", "Czech", "Slovak", "Hungarian", "Estonian"]
    line = SOM(1, 12).fit(np.arange(12.0)[:, None])
    line.weights_ = np.arange(12.0)[:, None]
    assert languages.claims(line, pd.DataFrame(line.weights_, names)) == (5, 5)
    scattered = pd.DataFrame([0, 11, 1, 10, 2, 3, 6, 9, 4, 7, 5, 8], names)
    assert languages.claims(line, scattered) == (0, 0)


def test_the_stored_runs_are_those_of_the_real_sets(optional, counts):
    optional("battig")
    optional("bless")
    fresh = words.runs(counts, datasets.category_set("battig"), datasets.relation_set("bless"), n_maps=2)
    pd.testing.assert_frame_equal(fresh, words.stored_runs().head(2), atol=1e-4, check_index_type=False)


def test_without_the_downloads_the_stored_runs_are_used_and_named(monkeypatch, counts):
    monkeypatch.setattr(words.download, "is_fetched", lambda _: False)
    found = list(words.findings(*words.real_runs(counts)))
    assert [finding.ours for finding in found] == pytest.approx(words.stored_runs().mean().tolist())
    assert {finding.data for finding in found} == {"Battig and BLESS, stored"}


def test_the_opposites_are_scored_as_the_word_space_ranks_them(counts):
    table, pairs = adjectives.runs(counts, n_seeds=1), datasets.antonyms()
    space = counts.subset([*pairs["word"], *pairs["partner"]]).weight("ppmi").subset(features=500)
    opposite = dict(pairs.to_numpy()) | dict(pairs.to_numpy()[:, ::-1])
    found = [opposite[word] in space.neighbours(word, 3).index for word in space.words]
    assert table.xs("500 features")[3].mean() == pytest.approx(np.mean(found))
    assert [finding.comparable for finding in adjectives.findings(table)] == [False, False, True, True]


def test_lists_as_people_type_them_give_the_same_map(counts):
    clean = datasets.category_set(), datasets.relation_set()
    typed = [frame.assign(word=frame["word"].str.title()).rename(columns=str.title) for frame in clean]
    pd.testing.assert_frame_equal(words.runs(counts, *typed, n_maps=1), words.runs(counts, *clean, n_maps=1))
