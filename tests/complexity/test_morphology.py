import random
import sys
from collections import Counter

import morfessor
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from joblib import parallel_config

from lablib import complexity, datasets, morphology


@given(st.lists(st.text("abc", min_size=1, max_size=6), min_size=1, max_size=12))
def test_morphs_spell_their_word(words):
    found = morphology.segment(words)
    assert all("".join(found.morphs[word]) == word for word in words)
    assert found.lengths().sum() == len("".join(words))


def test_a_seed_repeats_whatever_the_workers_and_leaves_the_global_generator_alone():
    texts = {name: text[:3000] for name, text in datasets.udhr(["Finnish", "Czech"]).items()}
    state = random.getstate()
    alone = morphology.segment(complexity.words(texts["Czech"]), seed=3)
    assert random.getstate() == state
    with parallel_config(n_jobs=2):
        assert morphology.segment_all(texts, seed=3)["Czech"] == alone
    assert morphology.segment(complexity.words(texts["Czech"]), seed=4) != alone


def test_variables_by_hand():
    found = morphology.Segmentation({"ab": ["a", "b"], "cde": ["cde"]}, Counter({"ab": 1, "cde": 2}))
    assert morphology.variables({"x": found}).loc["x"].tolist() == pytest.approx([2, 3, 4 / 3, 2, 1, 0, -2])


def test_standardised_variables_are_z_scores_and_a_constant_one_is_zero():
    found = {word: morphology.Segmentation({word: [word]}, Counter({word: n})) for n, word in enumerate("abc", 1)}
    standard = morphology.variables(found, standardise=True)
    assert standard.pop("tokens").tolist() == pytest.approx([-1, 0, 1])
    assert (standard == 0).all(axis=None)


@pytest.mark.parametrize("tokens", [[], "one string", [""], [1]])
def test_bad_tokens_are_refused(tokens):
    with pytest.raises((ValueError, TypeError), match=r"list of .*(words|strings)"):
        morphology.segment(tokens)


def test_the_morphs_are_morfessors_own_and_it_prints_nothing(capfd):
    words = complexity.words(datasets.udhr("Finnish")["Finnish"][:4000])
    ours = morphology.segment(words, seed=np.int64(2))
    assert capfd.readouterr() == ("", "")
    model = morfessor.BaselineModel()
    model.load_data([(count, word) for word, count in sorted(Counter(words).items())])
    random.seed(2)
    model.train_batch()
    assert ours.morphs == {word: model.segment(word) for word in words}
    assert "." in capfd.readouterr().err, "Morfessor is as talkative as ever for its other users"


def test_threads_do_not_share_the_dice():
    texts = {name: text[:3000] for name, text in datasets.udhr(["Finnish", "Czech"]).items()}
    stderr = sys.stderr
    with parallel_config("threading", n_jobs=2):
        together = morphology.segment_all(texts)
    assert together == {name: morphology.segment(complexity.words(text)) for name, text in texts.items()}
    assert sys.stderr is stderr


def test_no_seed_gives_fresh_randomness_whatever_the_global_generator_holds():
    words = complexity.words(datasets.udhr("Czech")["Czech"][:3000])
    first = morphology.segment(words, seed=None)
    assert any(morphology.segment(words, seed=None) != first for _ in range(10))


@given(st.lists(st.integers(1, 20), min_size=2).filter(lambda values: len(set(values)) > 1))
def test_moments_follow_their_definitions(values):
    mean, variance = np.mean(values), np.var(values)
    standard = (values - mean) / variance**0.5
    expected = mean, variance, np.mean(standard**3), np.mean(standard**4) - 3
    assert morphology.moments(values) == pytest.approx(expected, abs=1e-9)


def test_values_that_differ_only_by_rounding_have_no_shape():
    assert morphology.moments([0.3, 0.1 + 0.2, 0.3]) == (0.3, 0, 0, 0)
