import numpy as np
import pytest

from lablib import datasets, evaluation, spaces, text
from lablib._support.errors import DataError
from lablib.datasets.recipes import english as recipe
from lablib.datasets.recipes import gcide


@pytest.fixture(scope="module")
def counts():
    return datasets.english()


def test_the_vocabulary(counts):
    assert counts.words[:30_000] == counts.features[:30_000] and len(counts.features) == 50_000
    # Features go by frequency alone: a row is a feature if, and only if, it is frequent enough.
    is_feature = counts.frequencies.index.isin(counts.features)
    assert counts.frequencies[is_feature].min() >= counts.frequencies[~is_feature].max()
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
    monkeypatch.setattr(recipe, "THESIS_FEATURES", 10)
    monkeypatch.setattr(recipe, "N_WORDS", 10)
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
    assert recipe.pruned(ones).dense().tolist() == [[0, 0, 0], [0, 0, 0], [0, 1, 0]]
    assert recipe.pruned(ones).feature_totals.tolist() == [1, 2, 1]


@pytest.mark.parametrize("tested", ["categories", "syncat1"])
def test_a_shipped_row_is_what_the_uncut_table_gives_whichever_words_are_tested(tmp_path, monkeypatch, tested):
    numbered = text.number(datasets.wikipedia_sample("paragraph")[:1500])
    labels = datasets.category_set(tested)
    for name, value in {"corpus": lambda: numbered, "N_WORDS": 300, "N_FEATURES": 900, "RARE": 20}.items():
        monkeypatch.setattr(recipe, name, value)
    monkeypatch.setattr(datasets, "evaluation_words", lambda downloads: list(labels["word"]))
    for module in (recipe, datasets.english_tables):
        monkeypatch.setattr(module, "ENGLISH", tmp_path)
    recipe.build()
    shipped, plain = datasets.english(), spaces.count(numbered, 2, n_features=900)
    cells = plain.dense()
    cells[(cells == 1) & (plain.frequencies.to_numpy()[:, None] > 20)] = 0
    whole = spaces.WordSpace(plain.words, plain.features, cells, feature_totals=plain.dense().sum(axis=0))
    assert shipped.features == plain.words[:900] and 300 < len(shipped) < len(whole) / 5
    for weigh in (spaces.recommended, lambda table: table.weight("ppmi")):
        ours, uncut = weigh(shipped), weigh(whole)
        assert np.allclose(ours.dense(), uncut.subset(shipped.words).dense(), atol=1e-5)
        assert evaluation.category_error(ours, labels) == evaluation.category_error(uncut, labels)


def test_a_missing_dictionary_says_how_to_get_it(monkeypatch, tmp_path):
    monkeypatch.setenv("LABLIB_GCIDE", str(tmp_path / "none"))
    with pytest.raises(DataError, match="dict-gcide"):
        next(gcide.definitions())
