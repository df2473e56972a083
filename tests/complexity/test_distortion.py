from itertools import chain

import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from lablib import complexity, datasets

parsed_texts = st.lists(st.lists(st.text("abä", min_size=1, max_size=3), min_size=1), min_size=1)


@given(parsed_texts, st.integers(0, 99))
def test_hiding_renames_types_one_to_one(parsed, seed):
    hidden = complexity.hide_morphology(parsed, seed)
    pairs = set(zip(chain(*parsed), chain(*hidden), strict=True))
    assert len(pairs) == len(set(chain(*parsed))) == len(set(chain(*hidden)))
    assert list(map(len, hidden)) == list(map(len, parsed))


@pytest.mark.parametrize(("types", "digits"), [(20_001, 5), (20_002, 6)])
def test_codes_widen_with_the_vocabulary(types, digits):
    (codes,) = complexity.hide_morphology([[f"w{i}" for i in range(types)]])
    assert len(set(codes)) == types
    assert set(map(len, codes)) == {digits}


@given(parsed_texts, st.integers(0, 99))
def test_shuffling_keeps_words_in_their_sentence(parsed, seed):
    assert list(map(sorted, complexity.shuffle_words(parsed, seed))) == list(map(sorted, parsed))


def test_every_order_is_equally_likely():
    orders = pd.Series(map("".join, complexity.shuffle_words([list("abc")] * 6000))).value_counts()
    assert len(orders) == 6
    assert orders.between(880, 1120).all()


def test_order_counts_only_where_there_is_some():
    texts = {"one word": "Sana. " * 200, "fixed order": "yksi kaksi kolme neljä viisi kuusi. " * 200}
    synt = complexity.profile(texts).synt
    assert synt["one word"] == 1
    assert synt["fixed order"] < 0.3


def test_a_language_scores_the_same_in_any_company():
    texts = datasets.udhr(["Irish", "Greek"])
    pd.testing.assert_frame_equal(complexity.profile(texts)[1:], complexity.profile({"Greek": texts["Greek"]}))
    assert not complexity.profile(texts).equals(complexity.profile(texts, seed=1))


def test_deleting_nothing_changes_nothing():
    assert (complexity.deletion_profile(datasets.udhr("Czech"), share=0, repeats=1) == 1).all(axis=None)


@pytest.mark.parametrize("text", ["วันนี้อากาศดีมาก", "今日は天気がいいですね", "今天天气很好"])
def test_text_without_spaces_is_refused(text):
    with pytest.raises(ValueError, match="without spaces"):
        complexity.profile({"x": text})


def test_segmented_chinese_is_accepted():
    assert complexity.profile({"zh": "今天 天气 很 好。我们 去 公园。"}).shape == (1, 3)


@pytest.mark.parametrize("texts", [{}, "text", {"a": ["list"]}, {"a": "12 ..."}])
@pytest.mark.parametrize("measure", [complexity.profile, complexity.distances])
def test_bad_texts_are_refused(measure, texts):
    with pytest.raises(ValueError, match="text"):
        measure(texts)


def test_syntactic_score_follows_bakker_on_longer_texts(optional):
    optional("ntrex")
    texts = {language: text[:40_000] for language, text in datasets.ntrex().items()}
    scores = complexity.profile(texts, repeats=2)
    assert scores.synt.corr(datasets.published("table_5_1").flexibility, method="spearman") > 0.46  # p < 0.05


def test_deleting_everything_is_refused():
    with pytest.raises(ValueError, match="share of 1"):
        complexity.delete_letters("a dog", share=1)
