from itertools import combinations

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats
from sklearn.metrics import mutual_info_score

from lablib import categories
from lablib.spaces import UnknownWord

LABELS = pd.DataFrame([(f"{kind}{i}", kind) for kind in "abc" for i in range(10)], columns=["word", "category"])


def component(**hits):
    chosen = [f"{kind}{i}" for kind, n in hits.items() for i in range(n)]
    return pd.Series(LABELS["word"].isin(chosen).to_numpy(float), LABELS["word"])


def test_strict_and_lax_in_categories_and_in_components():
    columns = [component(a=9, b=1), component(a=10), component(b=8, c=2), component(b=6, a=4), component(c=5, a=5)]
    found = categories.found(pd.concat(columns, axis=1), LABELS)
    assert found.to_dict() == {"strict": 1, "lax": 2, "strict components": 2, "lax components": 4}


def test_a_word_votes_once_for_each_of_its_labels():
    more = pd.DataFrame({"word": ["b0", "b0", "b1"], "category": ["a", "a", "a"]})
    matches = categories.match(component(a=7, b=3).to_frame(), pd.concat([LABELS, more]))
    assert matches.loc[0, ["category", "hits"]].tolist() == ["a", 9]


def test_a_component_of_unlabelled_words_matches_nothing():
    both = pd.concat([component(a=10), component(c=10)], axis=1)
    assert categories.match(both, LABELS[:10])["hits"].tolist() == [10, 0]
    assert categories.found(both, LABELS[:10])["lax"] == 1


def test_tooth_has_several_classes_and_one_relation():
    links = pd.DataFrame(
        [("saw", "tool", "mero", "tooth"), ("cat", "mammal", "mero", "tooth"), ("dog", "mammal", "mero", "tooth")],
        columns=["concept", "category", "relation", "word"],
    )
    tooth = {k: categories.labels_by_word(v)["tooth"] for k, v in categories.relation_labels(links).items()}
    assert tooth == {"classes": {"tool", "mammal"}, "relations": {"mero"}, "pairs": {"tool-mero", "mammal-mero"}}


def test_shuffling_keeps_sizes_and_overlaps():
    labels = pd.concat([LABELS, LABELS[:4].assign(category="d")])
    shuffled = categories.shuffle_labels(labels)
    before, after = categories.labels_by_word(labels), categories.labels_by_word(shuffled)
    assert before != after and before.keys() == after.keys()
    assert sorted(map(sorted, before.values())) == sorted(map(sorted, after.values()))


@given(st.lists(st.tuples(st.booleans(), st.integers(0, 3)), min_size=1, max_size=30))
def test_remaining_entropy_is_entropy_less_mutual_information(pairs):
    members, groups = np.array(pairs).T
    want = (stats.entropy(np.bincount(members)) - mutual_info_score(members, groups)) / np.log(2)
    assert categories.remaining_entropy(members, groups) == pytest.approx(want, abs=1e-9)


def test_two_features_that_work_only_together_are_both_chosen():
    table = pd.DataFrame(
        {"idle": [1] * 6, "wings": [1, 1, 1, 0, 0, 0], "copy": [1, 1, 1, 0, 0, 0], "eggs": [1, 1, 0, 1, 1, 0]},
        index=["owl", "hen", "bat", "cod", "frog", "dog"],
    )
    steps = categories.select_features(table, ["owl", "hen"], 4)
    assert steps.to_numpy().tolist() == [["wings", pytest.approx(0.5)], ["eggs", 0]]


def test_planted_categories_separate_better_than_random_ones(planted):
    space, labels = planted
    real, random = (
        categories.separation(space, each, 2, above=2) for each in (labels, categories.shuffle_labels(labels))
    )
    assert real[2].max() < random[2].min()
    assert (real[0] == 1).all()


def test_variants_of_one_set_count_once():
    core = list("abcdefgh")
    runs = [
        pd.DataFrame({0: [*core, *extra], 1: [f"{n}{i}" for i in range(10)]})
        for n, extra in enumerate(["xy"] * 4 + ["xz"] * 3 + ["yz"] * 3)
    ]
    assert categories.recurring_sets(runs, 9).to_numpy().tolist() == [[tuple(core), 8, 10]]
    assert categories.recurring_sets(runs, 6).to_numpy().tolist() == [[(*core, "x"), 9, 7]]


@given(st.integers(0, 999))
def test_recurring_sets_recur_and_miss_nothing(seed):
    rng = np.random.default_rng(seed)
    runs = [pd.DataFrame({c: rng.permutation(list("abcdefg"))[:4] for c in range(2)}) for _ in range(4)]
    sets = categories.recurring_sets(runs, min_runs=3, min_size=3)

    def support(words):
        return sum(any(set(words) <= set(run[c]) for c in run) for run in runs)

    assert all(3 <= count <= support(words) for words, count in zip(sets["words"], sets["runs"], strict=True))
    assert sets["runs"].sum() <= 8  # no component serves twice
    left = [[set(run[c]) for c in run if not any(set(words) <= set(run[c]) for words in sets["words"])] for run in runs]
    for triple in combinations("abcdefg", 3):
        assert sum(any(set(triple) <= words for words in run) for run in left) < 3


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda c: categories.top_words(c[:5]), "n must be a whole number from 1 to 5"),
        (lambda c: categories.match(c, LABELS.rename(columns={"word": "noun"})), "needs the columns"),
        (lambda c: categories.match(c.rename(index="x{}".format), LABELS), "None of the words"),
        (lambda c: categories.match(c.replace(1, np.nan), LABELS), "NaN"),
        (lambda c: categories.count_found(categories.match(c, LABELS), 0.6), "threshold must be a whole number"),
        (lambda c: categories.recurring_sets([c] * 10), "top_words"),
        (lambda c: categories.recurring_sets([categories.top_words(c)] * 3), "out of 3"),
        (lambda c: categories.recurring_sets([categories.top_words(c, 30)] * 10), "subsets"),
        (lambda c: categories.select_features(c, c.index), "outside"),
        (lambda c: categories.remaining_entropy([True], [1, 2]), "as many groups"),
    ],
)
def test_bad_input_gets_a_message(call, message):
    with pytest.raises(ValueError, match=message):
        call(component(a=10).to_frame())


def test_an_unknown_member_is_named():
    with pytest.raises(UnknownWord, match="zebra"):
        categories.select_features(component(a=10).to_frame(), ["a0", "zebra"])


def test_ties_do_not_let_the_row_order_find_a_category():
    flat_and_short = pd.concat([component(), component(a=4)], axis=1)  # the first ten rows are all of "a"
    assert categories.match(flat_and_short, LABELS)["hits"].tolist() == [0, 4]


@pytest.mark.parametrize("scale", [1e-15, 1, 1e15])
def test_the_unit_of_a_component_does_not_decide_what_ties(scale):
    assert categories.match(component(b=10).to_frame() * scale, LABELS).loc[0, "hits"] == 10


def as_typed(frame):
    """Capitals in headings and words, a stray space, one category in two spellings, and an empty row."""
    typed = frame.assign(word=frame["word"].str.title() + " ")
    typed.loc[1, "category"] = typed.loc[1, "category"].upper()
    return typed.rename(columns=str.title).reindex(range(len(frame) + 1))


@pytest.mark.parametrize(
    "call",
    [
        categories.match,
        categories.found,
        categories.separation,
        lambda table, labels: categories.match_words(categories.top_words(table), labels),
        lambda table, labels: categories.match(table, categories.shuffle_labels(labels)),
        lambda table, labels: pd.Series(categories.labels_by_word(labels, table.index)),
        lambda table, labels: categories.match(
            table, categories.relation_labels(labels.assign(Concept="a0", Relation="mero").dropna())["pairs"]
        ),
    ],
)
def test_labels_as_people_type_them_give_the_same_result(call):
    table = pd.concat([component(a=10), component(b=7, c=3), component(c=9, a=1)], axis=1)
    assert call(table, as_typed(LABELS)).equals(call(table, LABELS))


@given(st.integers(0, 999))
def test_maximal_sets_against_all_subsets_of_the_vocabulary(seed):
    rng = np.random.default_rng(seed)
    runs = [pd.DataFrame({n: rng.permutation(list("abcdefg"))[:4] for n in range(2)}) for _ in range(5)]
    lists = [[set(words) for _, words in run.items()] for run in runs]
    subsets = [words for size in (2, 3, 4) for words in combinations("abcdefg", size)]
    times = {words: sum(any(set(words) <= top for top in run) for run in lists) for words in subsets}
    often = [words for words in subsets if times[words] >= 3]
    want = {words: times[words] for words in often if not any(set(words) < set(other) for other in often)}
    got = categories.recurring_sets(runs, 3, 2, maximal=True)
    assert dict(zip(got["words"], got["runs"], strict=True)) == want
