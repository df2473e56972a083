from collections import Counter
from functools import partial
from itertools import permutations

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.stats import ortho_group
from sklearn.decomposition import PCA
from sklearn.metrics.pairwise import cosine_similarity

from lablib import bilingual, spaces

sentence = st.lists(st.sampled_from(["on", "a", "b", "c", "d"]), min_size=1, max_size=5)
TOY = [("Koira nukkuu.", "The dog sleeps."), ("Kissa nukkuu.", "The cat sleeps."), ("Koira on.", "The dog is on.")]


def random_space(seed, size=12):
    words = [f"{code}:w{i}" for i in range(size) for code in ("fi", "en")]
    return pd.DataFrame(np.random.default_rng(seed).normal(size=(2 * size, 4)), words)


@given(st.lists(st.tuples(sentence, sentence), min_size=1, max_size=6))
def test_counts_equal_a_plain_loop(pairs):
    bags = [[f"fi:{w}" for w in first] + [f"en:{w}" for w in second] for first, second in pairs]
    table = bilingual.count(pairs).to_frame().stack()
    assert table[table > 0].to_dict() == Counter(pair for bag in bags for pair in permutations(bag, 2))


def test_each_language_gets_its_own_quota_of_words():
    counts = bilingual.count(TOY, n_words=2, n_features=1)
    assert (counts.words, counts.features) == (["en:the", "en:dog", "fi:koira", "fi:nukkuu"], ["en:the", "fi:koira"])


def test_min_pairs_counts_pairs_and_not_tokens():
    assert bilingual.count([("a a a b", "c"), ("b", "c")], min_pairs=2).words == ["en:c", "fi:b"]


def test_pairs_may_be_a_frame():
    assert bilingual.contexts(pd.DataFrame(TOY)) == bilingual.contexts(TOY)


def test_lemmas():
    assert bilingual.contexts([("Taloissa", "houses")], lemmas=True) == [["fi:talo", "en:house"]]


def test_merging_forms_leaves_their_ppmi_as_in_the_whole_table():
    counts, lemmas = bilingual.count(TOY), {"en:dog": "en:pet", "en:cat": "en:pet"}
    part, whole = (bilingual.merge(table, lemmas).weight("ppmi") for table in (counts.subset(lemmas), counts))
    assert np.allclose(part.vector("en:pet"), whole.vector("en:pet"))


def test_the_thesis_recipe_is_whitened_pca_of_log_counts():
    counts = random_space(0, 30).abs().mul(9).round()
    wanted = cosine_similarity(PCA(3, whiten=True).fit_transform(np.log1p(counts.to_numpy())))
    assert np.allclose(bilingual.thesis_space(counts, 3).similarities(), wanted, atol=1e-5)


def test_a_tiny_corpus_translates_with_or_without_the_tag():
    space = bilingual.recommended(bilingual.count(TOY))
    assert [bilingual.translate(space, w, 1).index[0] for w in ("fi:kissa", " Kissa", "EN:cat")] == [
        "en:cat",
        "en:cat",
        "fi:kissa",
    ]
    with pytest.raises(ValueError, match="Both languages"):
        bilingual.translate(space, "on")
    with pytest.raises(spaces.UnknownWord, match="fi:kissa"):
        bilingual.translate(space, "fi:kisa")


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("goverment", "'en:government'"),
        ("EN:Goverment", "'en:government'"),
        ("halitus", "'fi:hallitus'"),
        ("dgo", "'en:dog'"),
        ("en:hallitus", None),
        ("ment", None),
    ],
)
def test_a_language_tag_has_no_say_in_what_a_slip_is_taken_for(typed, meant):
    words = ["en:movement", "en:t", "en:government", "en:dog", "fi:hallitus"]
    space = spaces.as_space(pd.DataFrame(np.eye(5) + 1, words))
    for look_up in (partial(bilingual.translate, space), space.neighbours):
        with pytest.raises(spaces.UnknownWord) as error:
            look_up(typed)
        assert str(error.value).partition("vocabulary.")[2] == (f" Did you mean {meant}?" if meant else "")


@given(st.integers(0, 999), st.booleans())
def test_judged_neighbours_equal_a_plain_search(seed, across):
    vectors = random_space(seed)
    cosines = pd.DataFrame(cosine_similarity(vectors), vectors.index, vectors.index)
    test = bilingual.dictionary(pd.DataFrame({"word": ["W0", "w1"], "partner": ["w0", "w1"]}))
    judged = bilingual.judge(vectors, test, 5, across=across)
    assert list(judged.index) == ["fi:w0", "fi:w1", "en:w0", "en:w1"]
    for word, partner in test.to_numpy():
        ranked = [w for w in cosines[word].sort_values().index[::-1] if w != word and not (across and w[0] == word[0])]
        assert judged.loc[word, "neighbours"] == ranked[:5]
        assert judged.loc[word, "rank"] == (ranked.index(partner) + 1 if partner in ranked[:5] else np.inf)


def test_precision_by_hand():
    angles = pd.Series({"fi:a": 0, "fi:aa": 0.1, "en:a": 0.3, "fi:b": 2, "en:b": 2.1, "en:empty": 0})
    vectors = pd.DataFrame({"x": np.cos(angles), "y": np.sin(angles)}).mul([1, 1, 1, 1, 1, 0], axis=0)
    rows = [
        ("fi:a", "en:a", "whole"),
        ("fi:b", "en:b", "part"),
        ("fi:gone", "en:a", "whole"),
        ("en:b", "fi:b", "whole"),
    ]
    table = bilingual.precision(vectors, pd.DataFrame(rows, columns=["word", "partner", "match"]), 2)
    assert list(table.index) == ["1", "2", "2*", "coverage"]
    assert np.allclose(table[["fi", "en"]], [[0, 1], [1 / 3, 1], [2 / 3, 1], [2 / 3, 1]])


@given(st.integers(0, 999))
def test_a_rotation_changes_no_translation(seed):
    vectors = random_space(seed)
    turned = vectors @ ortho_group.rvs(4, random_state=seed)
    pd.testing.assert_frame_equal(bilingual.lexicon(vectors), bilingual.lexicon(turned))


@given(st.integers(0, 999))
def test_the_lexicon_is_the_words_that_come_home(seed):
    space = spaces.as_space(random_space(seed, 5))
    there = {word: bilingual.translate(space, word, 1) for word in space.words}
    best = {word: found.index[0] for word, found in there.items() if found.iloc[0] > 0}
    home = {(word, other) for word, other in best.items() if word < other and best[other] == word}
    assert set(bilingual.lexicon(space)[["word", "partner"]].itertuples(index=False, name=None)) == home
