import tracemalloc

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import sparse
from scipy.spatial.distance import cdist
from sklearn.cluster import KMeans
from sklearn.datasets import load_digits, load_sample_image
from sklearn.decomposition import PCA
from sklearn.feature_extraction.image import extract_patches_2d
from sklearn.metrics.pairwise import nan_euclidean_distances
from sklearn.utils.estimator_checks import check_estimator

from lablib.som import SOM, Grid, batch_step, best_matching_units, matching, neighbourhood, starts, subspace, training

DIGITS = load_digits().data[:600]
SEEDS = st.integers(0, 10_000)
SHAPES = st.sampled_from(["gaussian", "bubble"])


def plain_pull(grid, a, b, radius, shape):
    distance = np.linalg.norm(grid.positions[a] - grid.positions[b])
    return np.exp(-(distance**2) / (2 * radius**2)) if shape == "gaussian" else float(distance <= radius + 1e-9)


def plain_winner(x, weights):
    return np.nansum((x - weights) ** 2, axis=1).argmin()


def plain_batch(X, weights, grid, radii, shape):
    """Equation 4.31, a unit and a feature at a time."""
    weights = weights.copy()
    for radius in radii:
        winners = [plain_winner(x, weights) for x in X]
        for unit in range(len(grid)):
            pulls = np.array([plain_pull(grid, winner, unit, radius, shape) for winner in winners])
            for feature, values in enumerate(X.T):
                if (known := pulls * ~np.isnan(values)).any():
                    weights[unit, feature] = np.average(np.nan_to_num(values), weights=known)
    return weights


@given(SEEDS, SHAPES, st.sampled_from(["dense", "sparse", "gaps"]))
def test_batch_training_follows_the_plain_rule(seed, shape, kind):
    rng, grid = np.random.default_rng(seed), Grid(3, 4)
    X, start = rng.normal(size=(40, 8)), rng.normal(size=(12, 8))
    X[:, 2:][rng.random((40, 6)) < [0.3, 0.3, 0.3, 0.3, 0.9, 0.9]] = np.nan if kind == "gaps" else 0
    radii = [1.5, 1, 0.6] if shape == "gaussian" else [0.5, 0.5, 1]  # a wide bubble would make equal prototypes
    given_as, got = sparse.csr_array(X) if kind == "sparse" else X, start
    for radius in radii:
        got = batch_step(got, given_as, neighbourhood(grid.distances, radius, shape))
    np.testing.assert_allclose(got, plain_batch(X, start, grid, radii, shape), atol=1e-9)
    som = SOM(3, 4, init=start, neighbourhood=shape, epochs=2, radius=radii[0], final_radius=radii[2]).fit(given_as)
    np.testing.assert_allclose(som.weights_, plain_batch(X, start, grid, radii[::2], shape), atol=1e-9)


@given(SEEDS, SHAPES, st.booleans())
def test_sequential_training_follows_the_plain_rule(seed, shape, gaps):
    rng, grid = np.random.default_rng(seed), Grid(3, 3)
    X, weights = rng.random((15, 3)), rng.random((9, 3))
    X[::4, 1] = np.nan if gaps else 0
    radii, rates = np.linspace(2, 0.5, 15), np.linspace(0.5, 0.1, 15)
    got = training.one_by_one(X, weights, grid, shape, radii, rates, np.random.RandomState(seed))
    for x, radius, rate in zip(X[np.random.RandomState(seed).permutation(15)], radii, rates, strict=True):
        winner = plain_winner(x, weights)
        for unit in range(9):
            weights[unit] += rate * plain_pull(grid, winner, unit, radius, shape) * np.nan_to_num(x - weights[unit])
    np.testing.assert_allclose(got, weights)


def test_without_a_neighbourhood_the_batch_rule_is_k_means():
    X = DIGITS + np.random.default_rng(0).random(DIGITS.shape)
    som = SOM(2, 5, init=X[:10], neighbourhood="bubble", radius=0.5, final_radius=0.5, epochs=40).fit(X)
    np.testing.assert_allclose(som.weights_, KMeans(10, init=X[:10], tol=0).fit(X).cluster_centers_)


@pytest.fixture
def small_jobs_count_as_large(monkeypatch):
    monkeypatch.setattr(subspace, "_LARGE", 0)


@pytest.mark.parametrize("exact", [True, False])
def test_container_history_and_memory_limits_do_not_change_the_map(monkeypatch, small_jobs_count_as_large, exact):
    X = sparse.random_array((300, 200), density=0.1, rng=0, format="csr")
    want = SOM(8, 6, exact=exact).fit(X).weights_
    monkeypatch.setattr(matching, "_BLOCK", 1)
    monkeypatch.setattr(subspace, "_KEPT", 0)
    for same in (X.toarray(), X.tocoo(), sparse.csc_matrix(X), pd.DataFrame(X.toarray())):
        som = SOM(8, 6, exact=exact, keep_history=True).fit(same)
        np.testing.assert_allclose(som.weights_, want, atol=1e-9)
        assert som.history_.shape == (31, 48, 200)


@pytest.mark.parametrize(
    ("settings", "path"),
    [
        ({}, "subspace"),
        ({"exact": True}, "exact"),
        ({"epochs": 2}, "exact"),
        ({"training": "sequential"}, "sequential"),
    ],
)
def test_a_map_says_which_path_ran_even_when_loaded(small_jobs_count_as_large, tmp_path, settings, path):
    som = SOM(3, 3, **settings).fit(DIGITS.T[:20])
    som.save(tmp_path / "map.npz")
    assert som.path_ == SOM.load(tmp_path / "map.npz").path_ == path


def test_the_shortcut_loses_nothing_where_the_data_lies_in_its_subspace(small_jobs_count_as_large):
    rng = np.random.default_rng(0)
    X = rng.normal(size=(300, 20)) @ rng.normal(size=(20, 150)) + 5
    quick, exact = (SOM(6, 5, init=X[:30], exact=exact, keep_history=True).fit(X) for exact in (False, True))
    np.testing.assert_allclose(quick.history_, exact.history_, atol=1e-9)


@pytest.mark.parametrize(
    "settings", [{}, {"init": "sample"}, {"init": "random"}, {"final_radius": 0.5}, {"toroid": True}], ids=str
)
def test_the_shortcut_gives_as_good_a_map_of_a_photograph(settings):
    X = extract_patches_2d(load_sample_image("flower.jpg"), (10, 10), max_patches=1800, random_state=0)
    X = X.reshape(1800, -1).astype(np.float32)
    quick, exact = (SOM(14, 10, exact=exact, random_state=0, **settings).fit(X) for exact in (False, True))
    assert not np.allclose(quick.weights_, exact.weights_)
    assert quick.quantisation_error(X) < 1.03 * exact.quantisation_error(X)
    assert quick.topographic_error(X) < exact.topographic_error(X) + 0.05


@pytest.mark.parametrize(("scale", "offset"), [(1e-9, 0), (1e9, 0), (1, 1e8), (np.float32(2**80), 0)])
def test_units_of_measurement_do_not_change_the_map(small_jobs_count_as_large, scale, offset):
    for X in (DIGITS[:200], DIGITS.T[1:24]):  # the second takes the shortcut
        moved = X.astype(type(scale) if offset == 0 else float) * scale + offset
        np.testing.assert_array_equal(SOM(5, 4).fit_predict(moved), SOM(5, 4).fit_predict(X))


@given(SEEDS)
def test_partial_vectors_match_on_what_is_known(seed):
    rng = np.random.default_rng(seed)
    X, weights = rng.normal(size=(20, 4)), rng.normal(size=(7, 4))
    X[:, 1:][rng.random((20, 3)) < 0.4] = np.nan
    np.testing.assert_array_equal(best_matching_units(X, weights), nan_euclidean_distances(X, weights).argmin(axis=1))


def test_the_measures_follow_their_definitions():
    som = SOM(7, 5, init="random", epochs=2, random_state=0).fit(DIGITS)
    distances = cdist(DIGITS, som.weights_)
    first, second = distances.argsort(axis=1)[:, :2].T
    adjacent = np.isclose(cdist(som.grid_.positions, som.grid_.positions), 1)
    for X in (DIGITS, sparse.csr_array(DIGITS)):
        assert som.quantisation_error(X) == pytest.approx(distances.min(axis=1).mean())
        assert som.topographic_error(X) == pytest.approx(1 - adjacent[first, second].mean())
    assert som.topographic_error(DIGITS) > 0
    assert som.hits(DIGITS).tolist() == [(first == unit).sum() for unit in range(35)]
    np.testing.assert_array_equal(som.transform(DIGITS), som.grid_.positions[first])
    np.testing.assert_allclose(som.u_matrix(), cdist(som.weights_, som.weights_).mean(axis=1, where=adjacent))


def test_the_pca_start_spans_the_principal_components():
    weights = starts.first_prototypes("pca", DIGITS, Grid(5, 3, "rectangular"), None)
    pca = PCA(2).fit(DIGITS)
    np.testing.assert_allclose(weights[7], DIGITS.mean(axis=0), atol=1e-9)
    down, right = np.abs(pca.transform(weights[[13, 8]]) / pca.explained_variance_**0.5)
    np.testing.assert_allclose([down, right], np.eye(2), atol=0.15)


@pytest.mark.parametrize(
    "settings",
    [{}, {"init": "sample"}, {"init": "random"}, {"toroid": True}, {"training": "sequential", "epochs": 10}],
    ids=str,
)
def test_an_untuned_map_is_ordered_and_sorts_the_digits(settings):
    som, truth = SOM(random_state=0, **settings).fit(DIGITS), load_digits().target[:600]
    assert som.topographic_error(DIGITS) < 0.08
    assert pd.crosstab(som.predict(DIGITS), truth).max(axis=1).sum() / 600 > 0.9


@pytest.mark.parametrize("settings", [{"init": "sample"}, {"init": "random"}, {"training": "sequential"}], ids=str)
def test_a_seed_decides_the_map(settings):
    one, again, other = (SOM(3, 3, epochs=2, random_state=s, **settings).fit(DIGITS[:50]).weights_ for s in (1, 1, 2))
    assert np.array_equal(one, again)
    assert not np.allclose(one, other)


@pytest.mark.parametrize("init", ["pca", "sample", "random"])
@pytest.mark.parametrize("X", [[[1.0, 2.0]], np.full((9, 3), 4.0), [[5.0]] * 3], ids=["one", "constant", "narrow"])
def test_data_that_never_varies_is_fitted_exactly(X, init):
    for som in (SOM(init=init), SOM(1, 1, init=init)):
        assert som.fit(X).quantisation_error(X) == pytest.approx(0, abs=1e-9)
        assert np.allclose(som.u_matrix(), 0)


@pytest.mark.parametrize("exact", [True, False])
def test_memory_does_not_grow_with_the_rows(monkeypatch, small_jobs_count_as_large, exact):
    def peak(n):
        X = np.random.default_rng(0).random((n, 100), dtype=np.float32)
        tracemalloc.start()
        SOM(6, 5, epochs=5, exact=exact).fit(X)
        used = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        return used

    monkeypatch.setattr(subspace, "_KEPT", 100_000)
    assert peak(150_000) < 1.1 * peak(25_000)


def test_scikit_learn_conventions():
    results = check_estimator(SOM(epochs=3), on_skip=None)
    assert sum(result["status"] == "passed" for result in results) > 30


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda: SOM().fit(np.empty((0, 3))), "0 sample"),
        (lambda: SOM().fit([1, 2, 3]), "Expected 2D"),
        (lambda: SOM().fit([[1, np.inf]]), "infinity"),
        (lambda: SOM().fit([[1, 2], [np.nan, np.nan]]), "Row 1 is all NaN"),
        (lambda: SOM().fit([[1, np.nan], [2, np.nan]]), "Column 1 is all NaN"),
        (lambda: SOM().fit(sparse.csr_array([[1, np.nan]])), "sparse matrix"),
        (lambda: SOM(3).fit(DIGITS), "both rows and columns"),
        (lambda: SOM(epochs=0).fit(DIGITS), "epochs"),
        (lambda: SOM(final_radius=0).fit(DIGITS), "above 0"),
        (lambda: SOM(learning_rate=2).fit(DIGITS), "learning_rate"),
        (lambda: SOM(training="online").fit(DIGITS), "sequential"),
        (lambda: SOM(neighbourhood="hat").fit(DIGITS), "bubble"),
        (lambda: SOM(init="linear").fit(DIGITS), "pca"),
        (lambda: SOM(2, 2, init=DIGITS[:3]).fit(DIGITS), r"\(4, 64\)"),
        (lambda: SOM(60, 60).fit(sparse.eye_array(100_000)), "fewer features"),
        (lambda: SOM().predict(DIGITS), "not fitted"),
        (lambda: SOM(2, 2).fit(DIGITS).predict(DIGITS[:, :5]), "5 features"),
        (lambda: batch_step(np.eye(2), np.eye(2), np.eye(3)), "units by units"),
    ],
)
def test_refusals(call, words):
    with pytest.raises(ValueError, match=words):
        call()
