"""The recommended recipe against its formula, and against plain PPMI on real text of two sizes."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from lablib import datasets, evaluation, spaces
from lablib.spaces import WordSpace, recommendation

SEEDS = st.integers(0, 10_000)


def counted(seed, words):
    rng = np.random.default_rng(seed)
    table = rng.poisson(rng.gamma(0.3, 6, (len(words), 12))) + np.eye(len(words), 12, dtype=int)
    return WordSpace(words, range(12), table)


def formula(table, totals):
    context = totals**0.85 / (totals**0.85).sum()
    with np.errstate(divide="ignore", invalid="ignore"):
        pmi = np.where(table > 0, np.log(table / table.sum(axis=1, keepdims=True) / context), 0).clip(0)
    weights = (pmi - np.minimum(np.log(3), pmi.max(axis=1, keepdims=True) / 2)).clip(0) * table / (table + 1)
    return weights / np.linalg.norm(weights, axis=1, keepdims=True)


@given(SEEDS)
def test_weights_follow_the_formula_and_plurals_are_pooled(seed):
    counts = counted(seed, ["fox", "foxes", "pony", "ponies", "rat", "rates", "it", "its"])
    table = counts.dense().astype(float)
    totals = table.sum(axis=0)
    assert np.allclose(spaces.recommended(counts, inflections=False).dense(), formula(table, totals))
    for singular in (0, 2):  # but rates is not the plural of rat, nor its of it
        table[singular] += table[singular + 1] * (table[singular].sum() / table[singular + 1].sum()) ** 0.75
    assert np.allclose(spaces.recommended(counts).dense(), formula(table, totals))


@given(SEEDS)
def test_a_word_is_a_context_of_itself_and_so_is_its_plural(seed):
    table = counted(seed, ["fox", "foxes", "oak", "3", "elm"]).dense().astype(float)
    counts = WordSpace(["fox", "foxes", "oak", "3", "elm"], ["oak", "foxes", "fox", *range(3, 12)], table)
    totals, pooled = table.sum(axis=0), table.copy()
    pooled[0] += table[1] * (table[0].sum() / table[1].sum()) ** 0.75
    expected = formula(pooled, totals)
    expected[[0, 0, 1, 2], [2, 1, 1, 0]] += 0.3 * np.sqrt([0.5, 0.5, 1, 1])  # column 3 may be a document
    expected /= np.linalg.norm(expected, axis=1, keepdims=True)
    assert np.allclose(spaces.recommended(counts, inflections=True).dense(), expected)


def test_some_words_or_a_few_rows_at_a_time_give_the_same_rows(monkeypatch):
    counts = counted(0, ["fox", "foxes", "walk", "walked", "walks", "oak"])
    whole = spaces.recommended(counts.to_frame())
    monkeypatch.setattr(recommendation, "_CELLS_AT_ONCE", 5)
    assert np.allclose(spaces.recommended(counts, ["oak", "walk", "fox"]).dense(), whole.dense()[[5, 2, 0]])


def test_a_common_look_alike_is_not_pooled_but_a_true_form_is():
    table = np.array([[9, 0, 0, 0], [0, 9, 0, 0], [0, 0, 9, 0], [0, 0, 5, 4], [90, 0, 0, 0]]) * 1000
    counts = WordSpace(["new", "news", "walk", "walks", "the"], range(4), table)
    space = spaces.recommended(counts)
    assert space.similarity("new", "news") == 0
    assert space.similarity("walk", "walks") > spaces.recommended(counts, inflections=False).similarity("walk", "walks")


def test_every_word_of_one_sentence_keeps_a_vector_and_an_empty_row_stays_empty():
    sentence = ["the", "cat", "saw", "the", "dog", "and", "the", "dog", "saw", "the", "cat"]
    space = spaces.recommended(spaces.count([sentence, ["cats"]], 2))
    lengths = dict(zip(space.words, np.linalg.norm(space.dense(), axis=1).round(9), strict=True))
    assert lengths == {**dict.fromkeys(sentence, 1), "cats": 0}


def test_reduced_vectors_are_refused():
    with pytest.raises(ValueError, match="starts from counts"):
        spaces.recommended(WordSpace(["oak", "elm"], range(2), [[1, -1], [2, 3]]))


def test_it_beats_plain_ppmi_on_a_small_corpus():
    counts = spaces.count(datasets.wikipedia_sample("paragraph"), 2, min_count=5)
    labels = datasets.category_set()
    assert evaluation.category_error(spaces.recommended(counts), labels) < evaluation.category_error(
        counts.weight("ppmi"), labels
    )
