import pickle

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import array_shapes, arrays
from scipy import sparse, stats
from scipy.spatial.distance import cdist

from lablib import spaces
from lablib.spaces import WordSpace, reduction

pytestmark = pytest.mark.filterwarnings("error::RuntimeWarning")
tables = arrays(
    int, array_shapes(min_dims=2, max_dims=2, max_side=12), elements=st.sampled_from([0, 0, 0, 1, 2, 7, 90])
)
layouts = pytest.mark.parametrize("layout", [np.array, sparse.csr_array])


def space_of(matrix):
    return WordSpace([f"w{i}" for i in range(matrix.shape[0])], range(matrix.shape[1]), matrix)


def zipfian(n, m, seed=0):
    table = np.random.default_rng(seed).poisson(20 / np.arange(1, m + 1), (n, m))
    return table * np.random.default_rng(seed).integers(1, 4, (n, 1))


@pytest.fixture
def pets():
    counts = [[4, 1, 0], [3, 0, 0], [0, 5, 1], [6, 0, 0], [0, 0, 0]]
    return WordSpace(["dog", "cat", "car", "kitten", "null"], ["feed", "drive", "park"], sparse.csr_array(counts))


def by_the_book(f, scheme):
    n, cf, df = f.shape[1], f.sum(axis=1, keepdims=True), (f > 0).sum(axis=1, keepdims=True)
    with np.errstate(all="ignore"):
        pmi = np.log(f * f.sum() / (cf * f.sum(axis=0)))
        entropy = 1 - stats.entropy(f, axis=1)[:, None] / np.log(max(n, 2))
        weights = {
            "tf": f, "log": np.log(1 + f), "sqrt": f**0.5, "binary": f > 0, "cf": f * cf, "df": f * df,
            "idf": f * n / df, "log-idf": f * np.log(n / df), "entropy": f * entropy,
            "tfidf": np.log(1 + f) * np.log(n / df), "log-entropy": np.log(1 + f) * entropy,
            "pmi": pmi, "ppmi": np.maximum(pmi, 0),
        }  # fmt: skip
    return np.where(f > 0, weights[scheme], 0)


@layouts
@given(tables)
def test_weightings_follow_table_4_2(layout, table):
    space = space_of(layout(table))
    for scheme in spaces.WEIGHTINGS:
        assert space.weight(scheme).dense() == pytest.approx(by_the_book(table, scheme), abs=1e-9)
    assert space.weight("tfidf", by="features").dense() == pytest.approx(by_the_book(table.T, "tfidf").T)
    assert (space.dense() == table).all()


def test_smoothing_and_shift_on_a_table_of_several_blocks():
    table = np.random.default_rng(0).poisson(1, (800, 700))
    p_context = table.sum(axis=0) ** 0.75 / (table.sum(axis=0) ** 0.75).sum()
    expected = np.log(np.maximum(table / table.sum(axis=1, keepdims=True) / p_context / 2, 1))
    assert np.allclose(space_of(sparse.csr_array(table)).weight(smoothing=0.75, shift=2).dense(), expected)


def test_pmi_is_the_same_before_and_after_choosing_words(pets):
    words = ["car", "dog"]
    first = pets.subset(["cat", *words]).subset(words, features=2).weight()
    assert first.dense() == pytest.approx(pets.subset(features=["feed", "drive"]).weight().subset(words).dense())


@layouts
@pytest.mark.parametrize("measure", spaces.MEASURES)
@pytest.mark.parametrize("n", [3, 40])
def test_distances_equal_scipy_s(layout, measure, n):
    table = zipfian(n, 300)
    if measure == "kl":
        p = (1 - 1e-9) * table / table.sum(axis=1, keepdims=True) + 1e-9 / 300
        expected = cdist(p, p, stats.entropy)
    else:
        rows = table > 0 if measure in ("dice", "jaccard") else table
        expected = cdist(rows, rows, measure)
    space = space_of(layout(table))
    assert space.distances(measure=measure).to_numpy() == pytest.approx(expected, abs=1e-6)
    assert space.distances(["w2"], ["w1", "w0"], measure).loc["w2", "w0"] == pytest.approx(expected[2, 0])
    found = space.neighbours("w0", 2, measure)
    assert list(1 - found if measure == "cosine" else found) == pytest.approx(sorted(expected[0, 1:])[:2])


def test_cityblock_with_negative_values():
    table = zipfian(9, 30) * np.random.default_rng(1).choice([-1, 1], (9, 30))
    found = space_of(sparse.csr_array(table)).distances(measure="City-block")
    assert found.to_numpy() == pytest.approx(cdist(table, table, "cityblock"))


def test_neighbours(pets):
    assert list(pets.neighbours("dog", 99).index) == ["cat", "kitten", "car"]  # a tie, and no empty row
    assert list(pets.neighbours("dog", among=["car", "dog"]).index) == ["car"]
    assert pets.contexts("car").to_dict() == {"drive": 5, "park": 1}
    assert pets.similarity("dog", "cat") == pytest.approx(4 / 17**0.5)
    assert pets.similarity("dog", "null") == 0
    assert np.linalg.norm(pets.normalise().dense(), axis=1) == pytest.approx([1, 1, 1, 1, 0])


@layouts
@pytest.mark.parametrize("method", ["svd", "pca"])
@pytest.mark.parametrize("shape", [(30, 70), (70, 30)])
@pytest.mark.parametrize("short_side", [2500, 0])
def test_reductions_equal_numpy_s(layout, method, shape, short_side, monkeypatch):
    monkeypatch.setattr(reduction, "_SHORT_SIDE", short_side)
    table = zipfian(*shape)
    u, d, _ = np.linalg.svd(table - (method == "pca") * table.mean(axis=0))
    u = u[:, :5] * np.sign(u[np.abs(u[:, :5]).argmax(axis=0), range(5)])
    assert space_of(layout(table)).reduce(5, method, power=0.5).dense() == pytest.approx(u * d[:5] ** 0.5, abs=1e-6)


@layouts
def test_dimensions_beyond_the_rank_are_empty(layout):
    constant = space_of(layout(np.full((4, 3), 0.1)))
    assert constant.reduce(3, power=0).dense() == pytest.approx(np.array([[0.5, 0, 0]] * 4))
    assert not constant.reduce(2, "pca", power=0).dense().any()
    assert not constant.weight("ppmi").reduce(2).dense().any()


def test_random_projection_keeps_angles_and_follows_its_seed():
    space = space_of(sparse.csr_array(zipfian(20, 3000))).weight()
    first, again, other = (space.reduce(1000, "random", seed=seed) for seed in (1, 1, 2))
    assert (first.similarities() - space.similarities()).abs().max().max() < 0.15
    assert (first.dense() == again.dense()).all() and (first.dense() != other.dense()).any()


def test_pandas_and_gensim(pets):
    frame = pets.to_frame()
    pd.testing.assert_frame_equal(spaces.as_space(frame).to_frame(), frame)
    assert (spaces.as_space(frame.astype(pd.SparseDtype(int, 0))).dense() == frame).all().all()
    vectors = pets.subset(4).to_keyed_vectors()
    assert vectors.similarity("dog", "car") == pytest.approx(pets.similarity("dog", "car"))
    back = spaces.as_space(vectors)
    assert back.words == pets.words[:4] and (back.dense() == pets.dense()[:4]).all()


def test_words_cannot_be_put_out_of_step_with_their_rows(pets):
    with pytest.raises(TypeError, match="copy"):
        pets.words.sort()
    assert pickle.loads(pickle.dumps(pets)).vector("car").tolist() == [0, 5, 1]


@pytest.mark.parametrize(("typed", "meant"), [("dgo", "dog"), ("Dog ", "dog"), ("kiten", "kitten")])
def test_an_unknown_word_gets_near_spellings(pets, typed, meant):
    with pytest.raises(KeyError, match=f"not in the vocabulary. Did you mean '{meant}'"):
        pets.neighbours(typed)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda s: WordSpace([], [], np.zeros((0, 0))), "at least one word"),
        (lambda s: WordSpace(["a", "b"], ["x"], [1, 2]), "a row for each word"),
        (lambda s: WordSpace(["a", "a"], ["x"], [[1], [2]]), "repeated"),
        (lambda s: WordSpace(["a", np.nan], ["x"], [[1], [2]]), "keep_default_na"),
        (lambda s: WordSpace(["a", "b"], ["x"], [[1], [np.nan]]), "row of 'b' holds NaN"),
        (lambda s: WordSpace(["a"], ["x"], [["1"]]), "real numbers"),
        (lambda s: spaces.as_space(s.to_frame().reset_index()), "set_index"),
        (lambda s: spaces.as_space(s.dense()), "For an array"),
        (lambda s: s.neighbours(["dog", "cat"]), "one word"),
        (lambda s: s.subset(features=2.5), "whole number"),
        (lambda s: s.subset([]), "selects no words"),
        (lambda s: s.subset(["dog", "x", "y"]), "Missing too: 'y'"),
        (lambda s: s.subset(features=["dog"]), "among the features"),
        (lambda s: s.weight("best"), "must be one of"),
        (lambda s: s.weight("log", smoothing=0.5), "belong to"),
        (lambda s: s.weight(smoothing=np.nan), "above 0"),
        (lambda s: s.reduce(2, "pca").weight(), "Weight first"),
        (lambda s: s.reduce(2, "pca").distances(measure="kl"), "negative"),
        (lambda s: s.reduce(4), "from 1 to 3"),
        (lambda s: s.reduce(2, "ica"), "must be one of"),
        (lambda s: s.neighbours("null"), "all zeros"),
        (lambda s: s.neighbours("dog", 0), "n must be a whole"),
        (lambda s: s.neighbours("dog", measure="angle"), "must be one of"),
    ],
)
def test_bad_input_gets_advice(pets, call, message):
    with pytest.raises((TypeError, ValueError, KeyError), match=message):
        call(pets)


def test_requests_that_cannot_fit_are_refused():
    huge = space_of(sparse.eye_array(400_000, format="csr"))
    for call in (huge.to_frame, huge.to_keyed_vectors, huge.similarities, lambda: huge.reduce(100_000)):
        with pytest.raises(spaces.TooLarge, match="GB is free"):
            call()
