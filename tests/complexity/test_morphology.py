import random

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
    found = morphology.Segmentation({"ab": ["a", "b"], "cde": ["cde"]}, morphology.Counter({"ab": 1, "cde": 2}))
    assert morphology.variables({"x": found}).loc["x"].tolist() == pytest.approx([2, 3, 4 / 3, 2, 1, 0, -2])


@pytest.mark.parametrize("tokens", [[], "one string", [""], [1]])
def test_bad_tokens_are_refused(tokens):
    with pytest.raises((ValueError, TypeError), match=r"list of .*words"):
        morphology.segment(tokens)


@pytest.mark.parametrize("language", ["Finnish", "Greek"])
def test_the_morphs_are_exactly_morfessors_own(language, monkeypatch):
    words = complexity.words(datasets.udhr(language)[language])
    ours = morphology.segment(words)
    monkeypatch.setattr(morphology, "baseline_model", morphology.morfessor.BaselineModel)
    assert ours == morphology.segment(words)
