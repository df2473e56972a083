from itertools import permutations

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import sparse, stats
from scipy.optimize import approx_fprime
from scipy.spatial.distance import cdist
from sklearn import manifold
from sklearn.datasets import load_digits, make_blobs
from sklearn.neighbors import NearestNeighbors
from sklearn.utils.estimator_checks import check_estimator

from lablib import nerv
from lablib.nerv import NeRV, estimator, objective
from lablib.nerv.distances import squared_distances
from lablib.som import SOM
from lablib.spaces import WordSpace

DIGITS = load_digits().data[:600]
SEEDS = st.integers(0, 10_000)


def plain_probabilities(X, sigmas):
    table = np.exp(-cdist(X, X, "sqeuclidean") / sigmas[:, None] ** 2) * (1 - np.eye(len(X)))
    return table / table.sum(axis=1, keepdims=True)


@given(SEEDS, st.sampled_from([0, 0.1, 0.6, 1]), st.integers(1, 3))
def test_cost_and_gradient_against_the_formula_and_finite_differences(seed, tradeoff, dimensions):
    rng = np.random.default_rng(seed)
    X, Y, sigmas = rng.normal(size=(20, 4)), rng.normal(size=(20, dimensions)), rng.uniform(1, 2, 20)
    p = plain_probabilities(X, sigmas)

    def formula(flat):
        q = plain_probabilities(flat.reshape(Y.shape), sigmas)
        return np.mean(tradeoff * stats.entropy(p, q, axis=1) + (1 - tradeoff) * stats.entropy(q, p, axis=1))

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(objective, "_BLOCK", 1)  # two blocks of rows
        value, gradient = objective.Objective(squared_distances(X), sigmas, tradeoff).cost_and_gradient(Y)
    assert value == pytest.approx(formula(Y))
    np.testing.assert_allclose(gradient.ravel(), approx_fprime(Y.ravel(), formula), atol=1e-6)
    both = (nerv.neighbour_probabilities(points, sigmas) for points in (X, Y))
    assert nerv.cost(*both, tradeoff) == pytest.approx(value)


@given(SEEDS, st.integers(2, 25), st.sampled_from([1e-6, 1, 1e6]))
def test_widths_give_the_wanted_number_of_neighbours(seed, k, scale):
    X = np.random.default_rng(seed).normal(size=(40, 3)) * scale
    entropies = stats.entropy(nerv.neighbour_probabilities(X, nerv.widths(X, k)), axis=1)
    np.testing.assert_allclose(np.exp(entropies), k, rtol=2e-3)


def test_the_digits_are_trustworthy_and_the_cost_is_the_one_reported():
    model = NeRV(random_state=0).fit(DIGITS)
    assert manifold.trustworthiness(DIGITS, model.embedding_, n_neighbors=20) >= 0.985
    exact = objective.Objective(squared_distances(DIGITS), model.sigmas_, 0.1)
    assert exact.cost_and_gradient(model.embedding_)[0] == pytest.approx(model.cost_, rel=1e-4)


def test_lambda_trades_trustworthiness_for_continuity():
    X = np.random.default_rng(0).normal(size=(200, 3))
    X /= np.linalg.norm(X, axis=1, keepdims=True)
    cut, squashed = (NeRV(tradeoff=t, n_neighbors=10, random_state=0).fit_transform(X) for t in (0, 1))
    assert nerv.trustworthiness(X, cut, 10) > nerv.trustworthiness(X, squashed, 10) + 0.05
    assert nerv.continuity(X, cut, 10) < nerv.continuity(X, squashed, 10)


@pytest.mark.parametrize("init", ["pca", "random"])
def test_flat_data_is_drawn_to_scale(init):
    flat = np.random.default_rng(0).random((60, 2))
    X = flat @ stats.ortho_group.rvs(6, random_state=0)[:2] + 1e6
    picture = NeRV(init=init, random_state=0).fit_transform(X)
    np.testing.assert_allclose(cdist(picture, picture), cdist(flat, flat), atol=0.01)


def test_a_word_space_is_turned_away_but_its_frame_is_not():
    space = WordSpace(list("abcd"), ["matrix", "other"], np.arange(8.0).reshape(4, 2))
    for method in (NeRV(), SOM()):
        assert method.fit_transform(space.to_frame()).shape == (4, 2)
        with pytest.raises(TypeError, match=r"pass space.*\.matrix"):
            method.fit(space)


def test_metrics_and_containers_agree():
    X = np.random.default_rng(0).random((30, 5))
    want = 2 * cdist(X, X, "cosine")
    for same in (X, sparse.csr_array(X), X * np.arange(1, 31)[:, None]):
        np.testing.assert_allclose(squared_distances(same, "cosine"), want, atol=1e-12)
    direct, tabled = NeRV(random_state=0).fit(X), NeRV(metric="precomputed", random_state=0).fit(cdist(X, X))
    assert tabled.cost_ == pytest.approx(direct.cost_, rel=1e-3)


@pytest.mark.parametrize(
    "X",
    [
        make_blobs(150, 5, cluster_std=1e-3, random_state=0)[0],
        np.vstack([DIGITS[:150], 1000 * DIGITS[0]]),
        np.vstack([DIGITS[:120], np.repeat(DIGITS[:1], 40, axis=0)]),
    ],
    ids=["tight clusters", "an outlier", "duplicates"],
)
def test_awkward_data_still_gives_a_good_picture(X):
    assert nerv.trustworthiness(X, NeRV(random_state=0).fit_transform(X)) > 0.94


def test_a_globe_is_opened_up_and_not_shattered():
    X = np.random.default_rng(1).normal(size=(300, 3))
    X /= np.linalg.norm(X, axis=1, keepdims=True)
    picture = NeRV(n_neighbors=20, random_state=0).fit_transform(X)
    assert min(nerv.trustworthiness(X, picture, 20), nerv.continuity(X, picture, 20)) > 0.97


def test_a_fit_says_which_search_won_and_in_which_precision(monkeypatch):
    tight = make_blobs(150, 5, cluster_std=1e-3, random_state=0)[0]
    assert NeRV(n_neighbors=5, random_state=0).fit(tight).precision_ == "float64"
    model = NeRV(random_state=0).fit(DIGITS)
    assert (model.search_, model.precision_) == ("pressed", "float32")
    monkeypatch.setattr(estimator, "press_flat", lambda _, points, *__: 0 * points[:, :2])
    spoiled = NeRV(random_state=0).fit(DIGITS)
    assert spoiled.search_ == "flat" and spoiled.cost_ > model.cost_


def test_tiny_and_constant_data():
    assert np.ptp(NeRV().fit_transform([[0, 0, 0], [3, 4, 0]])[:, 0]) == pytest.approx(5, rel=0.01)
    assert not NeRV().fit_transform(np.ones((5, 3))).any()


@given(SEEDS, st.integers(1, 9))
def test_the_measures_agree_with_scikit_learn(seed, k):
    rng = np.random.default_rng(seed)
    X, Y = rng.normal(size=(25, 4)), rng.normal(size=(25, 2))
    assert nerv.trustworthiness(X, Y, k) == pytest.approx(manifold.trustworthiness(X, Y, n_neighbors=k))
    assert nerv.continuity(X, Y, k) == pytest.approx(manifold.trustworthiness(Y, X, n_neighbors=k))
    true, shown = (NearestNeighbors().fit(Z).kneighbors(None, n)[1] for Z, n in ((X, 4), (Y, k)))
    found = np.mean([len(set(a) & set(b)) for a, b in zip(true, shown, strict=True)])
    assert nerv.precision_and_recall(X, Y, 4).loc[k].tolist() == pytest.approx([found / k, found / 4])


def test_ties_count_as_the_mean_over_all_orders():
    places = np.array([0, 0, 1, 1, 1, 4])
    ranks = [sorted(order, key=lambda j: places[j]).index(3) + 1 for order in permutations(range(1, 6))]
    want = [np.mean(np.array(ranks) <= n) for n in range(1, 6)]
    np.testing.assert_allclose(nerv.partner_found(places[:, None], [(0, 3)], 5), [want])


def test_a_picture_gains_nothing_from_the_order_of_the_rows():
    line = np.arange(200.0)[:, None]
    assert nerv.trustworthiness(np.zeros((200, 1)), np.zeros((200, 2))) == pytest.approx(0.5, abs=0.05)
    assert nerv.trustworthiness(line, np.zeros((200, 2))) == pytest.approx(0.5, abs=0.05)


def test_scikit_learn_conventions():
    results = check_estimator(NeRV(max_iter=3), on_skip=None)
    assert sum(result["status"] == "passed" for result in results) > 30


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda: NeRV().fit(np.broadcast_to(1.0, (10**9, 5))), "limit is 5,000 points"),
        (lambda: nerv.trustworthiness(np.ones((5001, 2)), np.ones((5001, 2))), "limit is 5,000 points"),
        (lambda: NeRV().fit([[1, 2]]), "1 sample"),
        (lambda: NeRV().fit([[1, 2], [np.nan, 1]]), "NaN"),
        (lambda: NeRV(tradeoff=2).fit(DIGITS), "from 0 to 1"),
        (lambda: NeRV(n_neighbors=20).fit(DIGITS[:10]), "from 1 to 9"),
        (lambda: NeRV(metric="precomputed").fit(np.ones((4, 4))), "zeros on its diagonal"),
        (lambda: NeRV(metric="manhattan").fit(DIGITS), "cosine"),
        (lambda: nerv.continuity(DIGITS[:9], DIGITS[:8]), "9 points"),
        (lambda: nerv.trustworthiness(DIGITS[:9], DIGITS[:9], 5), "from 1 to 4"),
        (lambda: nerv.partner_found(DIGITS[:20], [(0, 20)]), "row numbers"),
        (lambda: nerv.neighbour_probabilities(DIGITS[:5], 0), "above 0"),
        (lambda: nerv.cost([[1, 1]], [[0.5, 0.5]], 0.5), "sum to 1"),
    ],
)
def test_refusals(call, words):
    with pytest.raises(ValueError, match=words):
        call()
