import numpy as np
import pytest

from lablib import datasets, spaces
from lablib._support.errors import DataError
from lablib.datasets.recipes import english as recipe
from lablib.datasets.recipes import gcide


@pytest.fixture(scope="module")
def counts():
    return datasets.english()


def test_the_vocabulary(counts):
    assert len(counts) >= 30_000 and counts.words == counts.features
    assert counts.frequencies.is_monotonic_decreasing
    assert np.mean([word in counts for word in datasets.evaluation_words()]) > 0.995


@pytest.mark.parametrize(("name", "load", "share"), [("battig", "category_set", 0.97), ("bless", "relation_set", 0.95)])
def test_the_research_sets_are_covered(counts, optional, name, load, share):
    optional(name)
    assert np.mean([word in counts for word in set(getattr(datasets, load)(name)["word"])]) >= share


def test_the_tables_agree_but_for_the_pruned_cells(counts):
    words = ["the", "dog", "sparrow", "kumquat", "oboe"]
    words = [word for word in words if word in datasets.evaluation_words()]
    full = datasets.english_window("2+2").subset(words)
    common = (full.frequencies.to_numpy()[:, None] > recipe.RARE) & (full.dense() == 1)
    assert common.any() and (counts.subset(words, full.features).dense() == full.dense() - common).all()


def test_the_windows_are_what_counting_would_give(tmp_path, monkeypatch):
    rng = np.random.default_rng(0)
    documents = [[f"w{n}" for n in rng.zipf(1.3, 30) % 50] for _ in range(40)]
    monkeypatch.setattr(recipe, "corpus", lambda: documents)
    monkeypatch.setattr(recipe, "N_FEATURES", 10)
    monkeypatch.setattr(datasets, "evaluation_words", lambda downloads: ["w1", "w20", "unseen"])
    for module in (recipe, datasets.english_tables):
        monkeypatch.setattr(module, "ENGLISH", tmp_path)
    recipe.build()
    options = {
        "1+1": {"window": 1}, "2+2": {}, "weighted": {"weighted": True}, "left": {"window": (2, 0)},
        "right": {"window": (0, 2)}, "sides": {"columns": "sides"}, "positions": {"columns": "positions"},
        "10+10": {"window": 10},
    }  # fmt: skip
    for name in datasets.WINDOWS:
        direct = spaces.count(documents, n_features=10, **options[name]).weight("pmi").subset(["w1", "w20"])
        stored = datasets.english_window(name).weight("pmi")
        assert stored.features == direct.features and stored.dense() == pytest.approx(direct.dense())
    with pytest.raises(ValueError, match="must be one of"):
        datasets.english_window("3+3")


def test_pruning_spares_rare_words():
    ones = spaces.count([["a", "b", "rare"], *[["a"], ["b"]] * recipe.RARE], 1)
    assert recipe.pruned(ones).dense().tolist() == [[0, 0, 0], [0, 0, 1], [0, 1, 0]]
    assert recipe.pruned(ones).feature_totals.tolist() == [1, 2, 1]


def test_a_missing_dictionary_says_how_to_get_it(monkeypatch, tmp_path):
    monkeypatch.setenv("LABLIB_GCIDE", str(tmp_path / "none"))
    with pytest.raises(DataError, match="dict-gcide"):
        next(gcide.definitions())
