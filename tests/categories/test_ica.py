import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import integrate, sparse, stats
from sklearn.decomposition import PCA, FastICA

from lablib import categories
from lablib.spaces import WordSpace


def agreement(a, b):
    """For each column of a, its best absolute correlation with a column of b."""
    k = np.shape(a)[1]
    return np.abs(np.corrcoef(np.asarray(a).T, np.asarray(b).T)[:k, k:]).max(axis=1)


@pytest.mark.parametrize(("contrast", "kind"), [("skew", "exponential"), ("tanh", "laplace"), ("cube", "uniform")])
def test_planted_sources_are_unmixed(contrast, kind):
    rng = np.random.default_rng(1)
    sources = getattr(rng, kind)(size=(4000, 4))
    found = categories.ica(sources @ rng.normal(size=(4, 9)), 4, contrast=contrast, unit_rows=False)
    assert agreement(sources, found).min() > 0.99
    assert found.attrs["converged"]


def test_planted_categories_are_found(planted):
    space, labels = planted
    ppmi = space.weight("ppmi")
    for table in (ppmi, categories.neighbourhoods(ppmi)):  # centred, eight groups fill only seven dimensions
        assert categories.found(categories.ica(table, 7), labels)["strict"] == 7


def test_a_rotation_that_swings_is_brought_to_rest(planted):
    assert categories.ica(planted[0], 3).attrs["converged"]


def test_plain_recipe_agrees_with_scikit_learn():
    rng = np.random.default_rng(2)
    x = rng.exponential(size=(600, 5)) @ rng.normal(size=(5, 40)) + 0.1 * rng.normal(size=(600, 40))
    theirs = FastICA(5, random_state=0, tol=1e-8).fit_transform(x)
    assert agreement(theirs, categories.ica(x, 5, contrast="tanh", unit_rows=False)).min() > 0.999


@given(st.integers(0, 999), st.integers(6, 30), st.integers(4, 30), st.booleans())
def test_ica_is_a_rotation_of_whitened_pca(seed, n, width, as_sparse):
    x = np.random.default_rng(seed).exponential(size=(n, width))
    found = categories.ica(sparse.csr_array(x) if as_sparse else x, 3, seed=seed, unit_rows=False, max_iter=30)
    white = PCA(3, whiten=True, svd_solver="full").fit_transform(x) * np.sqrt(n / (n - 1))
    assert np.allclose(found @ found.T, white @ white.T, atol=1e-6)
    skews = stats.skew(found)
    assert (skews >= -1e-9).all() and (np.diff(skews) <= 1e-9).all()


def test_default_ignores_how_frequent_a_word_is(planted):
    table = planted[0].to_frame()
    scaled = table.mul(np.random.default_rng(0).uniform(1, 100, len(table)), axis=0)
    assert np.allclose(categories.ica(table, 7), categories.ica(scaled, 7), atol=1e-6)


def test_sweep_equals_single_runs(planted):
    swept = list(categories.ica_sweep(planted[0], [6, 7], [0, 1]))
    single = [categories.ica(planted[0], size, seed=seed) for size in (6, 7) for seed in (0, 1)]
    for a, b in zip(swept, single, strict=True):
        pd.testing.assert_frame_equal(a, b, atol=1e-6)


def test_a_fit_that_is_cut_short_says_so(planted):
    told = categories.ica(planted[0], 7, contrast="cube", max_iter=2).attrs
    assert (told["contrast"], told["converged"], told["iterations"]) == ("cube", False, 2)
    assert told["whitening"] == "PCA of the rows at length 1, in float64"


def test_the_steps_can_be_taken_one_by_one(planted):
    white = categories.whiten(planted[0], 7, unit_rows=True)
    for given_as in (white, white.to_numpy()):
        assert agreement(categories.ica(planted[0], 7), categories.rotate(given_as)).min() > 1 - 1e-9
    with pytest.raises(ValueError, match="whiten"):
        categories.rotate(2 * white)


def test_svd_spans_numpys_singular_vectors():
    x = np.random.default_rng(0).exponential(size=(20, 8))
    assert np.allclose(np.abs(categories.svd(x, 3)), np.abs(np.linalg.svd(x)[0][:, :3]) * np.sqrt(20))


def test_negentropy_against_numerical_integration():
    gaussian = integrate.quad(lambda y: np.log(np.cosh(y)) * stats.norm.pdf(y), -12, 12)[0]
    assert categories.negentropy([3, 7, 3, 7]) == pytest.approx((np.log(np.cosh(1)) - gaussian) ** 2)


def test_neighbourhoods_against_a_plain_loop():
    x = np.random.default_rng(0).exponential(size=(14, 6))
    unit = x / np.linalg.norm(x, axis=1, keepdims=True)
    others = [[j for j in range(14) if j != i] for i in range(14)]
    crowding = [np.mean(sorted(unit[i] @ unit[j] for j in others[i])[-10:]) for i in range(14)]
    want = np.eye(14)
    for i in range(14):
        for rank, j in enumerate(sorted(others[i], key=lambda j: -unit[i] @ unit[j] / crowding[j])):
            want[i, j] += np.exp(-rank / 4) / 2
            want[j, i] += np.exp(-rank / 4) / 2
    assert np.allclose(categories.neighbourhoods(x, reach=4).dense(), want)


def test_a_word_with_no_contexts_is_nobodys_neighbour():
    table = categories.neighbourhoods(WordSpace(["a", "b", "c"], ["x"], [[1], [2], [0]])).dense()
    assert table[2].tolist() == [0, 0, 1]


@pytest.mark.parametrize(
    ("table", "size", "message"),
    [
        (np.ones((5, 3)), 2, "all alike"),
        (np.zeros((5, 3)), 2, "all alike"),
        (np.tile(np.eye(2, 5), (3, 1)), 3, "only 1 direction"),
        (np.eye(4), 4, "from 1 to 3"),
        (np.eye(4), 0, "whole number"),
        (np.eye(4), 2.5, "whole number"),
        ([[1, np.nan], [0, 1], [1, 1]], 1, "NaN"),
        ([1, 2, 3], 1, "row for each word"),
        (np.empty((0, 3)), 1, "at least one word"),
    ],
)
def test_bad_tables_get_a_message(table, size, message):
    with pytest.raises(ValueError, match=message):
        categories.ica(table, size)


def test_bad_options_get_a_message():
    with pytest.raises(ValueError, match="'skew', 'tanh', 'cube'"):
        categories.ica(np.eye(4), 2, contrast="logcosh")
    with pytest.raises(ValueError, match="constant"):
        categories.negentropy([2, 2, 2])
