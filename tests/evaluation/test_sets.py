"""The shapes that the sets promise, and the real sets against the thesis's own counts."""

import pytest

from lablib import datasets
from lablib._support.errors import DataError


@pytest.mark.parametrize(
    ("name", "categories", "size"), [("categories", 53, 10), ("tuning", 66, 10), ("syncat1", 9, 50), ("syncat2", 7, 20)]
)
def test_category_sets_are_balanced_and_have_each_word_once(name, categories, size):
    labels = datasets.category_set(name)
    assert labels.groupby("category").size().tolist() == [size] * categories
    assert labels["word"].is_unique


def test_our_relations_have_the_shape_of_bless():
    links = datasets.relation_set()
    assert (links["concept"].nunique(), links["category"].nunique()) == (200, 17)
    assert (links.groupby("concept")["relation"].nunique() == 5).all()
    assert 1600 < links["word"].nunique() < 1900
    assert not (links["concept"] == links["word"])[links["relation"] == "coord"].any()


@pytest.mark.parametrize(("load", "pairs"), [(datasets.related_pairs, 200), (datasets.antonyms, 36)])
def test_pairs_have_each_word_once(load, pairs):
    assert len(load()) == pairs
    assert load().stack().nunique() == 2 * pairs


def test_each_synonym_question_has_five_different_words():
    assert datasets.synonyms().nunique(axis=1).tolist() == [5] * 160


def test_similarity_sets_are_whole():
    assert [len(datasets.similarity_set(name)) for name in ("WordSim", "simlex")] == [353, 999]


def test_evaluation_words_are_plain_words_of_every_set():
    words = datasets.evaluation_words()
    assert {"ruby", "zeus", "tooth", "serpent", "thunder", "arafat", "twenty-one"} <= set(words)
    assert all(word.replace("-", "").isalpha() and word.islower() for word in words)


def test_real_sets_have_the_thesis_s_sizes_and_nothing_of_the_tuning_set(optional):
    optional("battig"), optional("bless")
    battig, bless = datasets.category_set("battig"), datasets.relation_set("bless")
    assert battig.groupby("category").size().to_dict() == dict.fromkeys(datasets.category_set()["category"], 10)
    assert battig["word"].is_unique
    assert (bless["concept"].nunique(), bless["word"].nunique()) == (200, 1698)
    for column in ("category", "relation"):
        assert set(bless[column]) == set(datasets.relation_set()[column])
    tested = {*battig["word"], *bless["word"], *datasets.category_set()["word"]}
    assert tested.isdisjoint(datasets.category_set("tuning")["word"])


def test_a_real_set_that_is_not_there_says_how_to_get_it(tmp_path, monkeypatch):
    monkeypatch.setenv("LABLIB_CACHE", str(tmp_path))
    with pytest.raises(DataError, match="lablib data get battig"):
        datasets.category_set("battig")


def test_an_unknown_name_lists_the_choices():
    with pytest.raises(DataError, match="'tuning'"):
        datasets.category_set("tunning")
