import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from lablib import datasets
from lablib.course.experiments.battig import EASY, HARD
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
    group, pairs = languages.claims(languages.steps_apart(line, pd.DataFrame(line.weights_, names)))
    assert (group.ours, pairs.ours) == pytest.approx((6 - 2, 6 / 5))
    assert (group.verdict, pairs.verdict) == ("reproduced", "reproduced")
    scattered = pd.DataFrame([0, 11, 1, 10, 2, 3, 6, 9, 4, 7, 5, 8], names)
    group, pairs = languages.claims(languages.steps_apart(line, scattered))
    assert group.ours < 0 and (pairs.ours, pairs.verdict) == (pytest.approx(18 / 5), "not reproduced")


def planted(apart):
    """150 words in three relations, on a map where only the relation `apart` has units of its own."""
    relations = pd.DataFrame({"word": [f"w{i}" for i in range(150)], "relation": ["attr", "event", "mero"] * 50})
    units = np.random.default_rng(0).integers(10, size=150) + 10 * (relations["relation"] == apart)
    return units.set_axis(relations["word"]), relations


@pytest.mark.parametrize(("apart", "sign"), [("event", 1), ("mero", -1)])
def test_events_lead_only_where_they_keep_apart_best(apart, sign):
    units, relations = planted(apart)
    each = {name: separation(units, (relations["relation"] == name).to_numpy()) for name in ("attr", "event", "mero")}
    lead, low, high = words.lead_of_events([units, units], relations)
    assert lead == pytest.approx(each["event"] - max(each["attr"], each["mero"]))
    assert low < lead < high and np.sign(low) == np.sign(high) == sign


def test_hits_count_each_relations_words_by_unit():
    units, relations = planted("event")
    expected = pd.crosstab(units.to_numpy(), relations["relation"]).reindex(range(len(words.GRID)), fill_value=0)
    np.testing.assert_array_equal(words.relation_hits(units, relations), expected)


def test_the_lead_of_easy_categories_has_an_interval_over_categories():
    categories = pd.DataFrame({"word": [f"w{i}" for i in range(20)], "category": np.repeat(EASY + HARD, 2)})
    gaps = [0, 1, 0, 1, 3, 4, 6, 5, 7, 8]  # between the two words of each category
    units = pd.Series(np.ravel([[0, gap] for gap in gaps]), categories["word"])
    lead, low, high = words.lead_of_easy(Grid(1, 9), [units] * 10, categories)
    assert (lead, low, high) == pytest.approx((5, 2.91, 7.09), abs=0.01)  # standard error 0.894, 7.5 degrees of freedom


def test_the_stored_map_is_that_of_the_real_bless_alone(optional, counts):
    optional("bless")
    relations = datasets.relation_set("bless")
    assert set(words.relation_space(counts, relations).words) <= {*relations["word"], *relations["concept"]}
    pd.testing.assert_frame_equal(words.first_map_hits(counts, relations), words.stored_hits(), check_index_type=False)


def test_each_stored_claim_counts_once_and_says_what_its_interval_is_over():
    rows = list(words.findings(words.stored_runs()))
    counted = [row.claim for row in rows if not row.aside]
    assert len(rows) == len(words.CLAIMS) and sorted(counted) == sorted({row.claim for row in rows})
    assert all(row.over and row.interval[0] <= row.ours <= row.interval[1] for row in rows if row.interval)
    assert [(row.source, row.data) for row in rows if row.headline] == [("Figure 6.8", "BLESS")]


def test_the_opposites_are_scored_as_the_word_space_ranks_them(counts):
    table, pairs = adjectives.runs(counts, n_seeds=1), datasets.antonyms()
    space = counts.subset([*pairs["word"], *pairs["partner"]]).weight("ppmi").subset(features=500)
    opposite = dict(pairs.to_numpy()) | dict(pairs.to_numpy()[:, ::-1])
    found = [opposite[word] in space.neighbours(word, 3).index for word in space.words]
    assert table.xs("500 features")[3].mean() == pytest.approx(np.mean(found))
    *scores, nerv_wins, _ = adjectives.findings(table)
    means = table.groupby("method").mean()
    assert [row.verdict for row in scores] == ["not comparable"] * 2
    assert nerv_wins.ours == (means.loc["NeRV"] > means.loc["SOM"]).sum()
    assert adjectives.on_a_smaller_map(counts, table).aside.startswith(f"a map of {len(SOM().fit(np.eye(72)).grid_)} ")


def test_lists_as_people_type_them_give_the_same_map(counts):
    categories, relations = datasets.category_set(), datasets.relation_set()
    clean = categories[categories["category"].isin([*EASY, *HARD, *words.HUMAN])], relations[::20]
    typed = [frame.assign(word=frame["word"].str.title()).rename(columns=str.title) for frame in clean]
    pd.testing.assert_frame_equal(words.runs(counts, *typed, n_maps=1), words.runs(counts, *clean, n_maps=1))
