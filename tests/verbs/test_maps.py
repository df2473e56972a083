"""Encodings, clusters and precision; and the shipped tables against their targets."""

from collections import Counter
from itertools import permutations

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from matplotlib.colors import to_hex
from scipy import stats
from sklearn.decomposition import PCA
from sklearn.preprocessing import normalize

from lablib import datasets, verbs
from lablib.course.experiments import verbs as experiments
from lablib.plots import verbs as draw
from lablib.som import Grid
from lablib.spaces import WordSpace


def labelled(labels):
    return pd.DataFrame({"word": [f"v{i}" for i in range(len(labels))], "category": labels})


@given(st.lists(st.tuples(st.integers(0, 2), st.sampled_from("abc")), min_size=4, max_size=5))
def test_chance_is_the_mean_over_all_shuffles(verbs_placed):
    units, labels = zip(*verbs_placed, strict=True)
    shares = [
        np.mean([order[j] == order[i] for j in mates])
        for order in permutations(labels)
        for i in range(len(units))
        if (mates := [j for j, unit in enumerate(units) if unit == units[i] and j != i])
    ]
    found = verbs.precision({f"v{i}": unit for i, unit in enumerate(units)}, labelled(labels))
    assert found.chance == pytest.approx(np.mean(shares))
    assert found.precision == pytest.approx(np.mean(shares[: found.scored]))  # the first order is the real one


def test_no_verb_scored():
    found = verbs.precision({"v0": 0, "v1": 1}, labelled(["a", "a"]))
    assert np.isnan(found.precision) and found.scored == 0


@given(st.integers(1, 30), st.integers(1, 12), st.integers(0, 5), st.integers(0, 99))
def test_each_code_has_its_ones(n, ones, spare, seed):
    codes = verbs.projection(n, ones + spare, ones, seed).toarray()
    assert set(codes.flat) <= {0, 1} and (codes.sum(axis=1) == ones).all()


def test_every_code_is_equally_likely():
    drawn = Counter(map(tuple, verbs.projection(20_000, 6, 3).toarray()))
    assert len(drawn) == 20 and stats.chisquare(list(drawn.values())).pvalue > 0.001


def test_noun_encodings_are_sums_of_codes():
    counts = datasets.finnish_verbs()
    after = counts.nouns.vector("pidättää")[10_000:20_000] / counts.nouns.frequencies["pidättää"]
    assert counts.nouns.features[10_000:20_000] == [f"{noun}:+1" for noun in counts.noun_verbs.words]
    want = after @ verbs.projection(10_000).toarray()
    np.testing.assert_allclose(experiments.encoded("nouns").vector("pidättää")[500:1000], want)
    want = np.bincount(verbs.noun_categories(counts), after, 160)
    np.testing.assert_allclose(experiments.encoded("noun_categories").vector("pidättää")[160:320], want)


def test_condense_against_scikit_learn():
    table = np.random.default_rng(0).poisson(2, (12, 30))
    ppmi = np.log(np.maximum(table / stats.contingency.expected_freq(table), 1))
    pca = PCA(5).fit(normalize(ppmi))
    want = normalize(pca.transform(normalize(ppmi)) / np.sqrt(pca.singular_values_))
    got = verbs.condense(WordSpace(list("abcdefghijkl"), range(30), table), 5).matrix
    np.testing.assert_allclose(got @ got.T, want @ want.T, atol=1e-8)


@pytest.mark.parametrize("share", [0, 0.5, 0.99])
def test_a_layout_takes_its_share_of_unit_vectors_and_keeps_groups_together(share):
    group = np.arange(40) % 4
    points = np.random.default_rng(0).normal(size=(40, 6)) + 20 * np.eye(6)[group]
    flat = verbs.flatten(pd.DataFrame(points, [f"v{i}" for i in range(40)]), share, perplexity=5)
    np.testing.assert_allclose(flat.matrix[:, :6], np.sqrt(1 - share) * normalize(points))
    np.testing.assert_allclose((flat.matrix[:, 6:] ** 2).sum(axis=1), share)
    assert {int(word[1:]) % 4 for word in flat.neighbours("v1", 9).index} == {1}


@pytest.mark.parametrize(
    "text", ["Koira juoksi.", "Koira juoksi. Kissa söi kalan. Mies luki. Lapsi nukkui. Talo paloi."]
)
def test_best_takes_a_tiny_text(text):
    counts = verbs.count(verbs.analyse(text))
    space = verbs.encode(counts, "best")
    assert space.words == counts.neighbours.words and np.isfinite(space.dense()).all()


def test_shipped_tables():
    counts, glosses = datasets.finnish_verbs(), datasets.verb_glosses()
    assert [experiments.encoded(name).shape for name in experiments.PAPER] == [(600, 63), (600, 1500), (600, 480)]
    assert datasets.finnish_sources().sum() > 7e6
    assert set(glosses) == set(counts.morphosyntax.words) and len(set(glosses.values()) - {""}) == 600
    categories = verbs.noun_categories(counts)
    shown = categories.groupby(categories).head(6).index
    assert not {noun for noun in shown if noun.islower()} - set(datasets.noun_glosses())


def test_no_verb_and_no_class_is_in_both_halves():
    tuning, test = (
        pd.concat([datasets.verb_classes(name, half) for name in experiments.STAND_INS]) for half in ("tuning", "test")
    )
    assert min(len(tuning), len(test)) > 150 and set(tuning["word"]) | set(test["word"]) <= set(datasets.verb_glosses())
    assert set(tuning["word"]).isdisjoint(test["word"]) and set(tuning["category"]).isdisjoint(test["category"])


def test_published_groups_on_a_made_up_map():
    units = pd.DataFrame({0: {"tuhota": 0, "katkaista": 1, "tyrmätä": 2, "olla": 4}})
    found = experiments.published_groups("Figure 1", units, Grid(1, 5)).iloc[0]
    assert found.tolist() == pytest.approx([6, 3, 2 / 3, 2 / 6])


@pytest.mark.parametrize("method", verbs.METHODS)
def test_far_groups_share_no_cluster(method):
    points = np.random.default_rng(0).normal(size=(300, 3)) + 100 * (np.arange(300) % 2)[:, None]
    units = verbs.cluster(pd.DataFrame(points, [f"v{i}" for i in range(300)]), 0, method)
    assert verbs.precision(units, labelled(np.arange(300) % 2)).precision == 1


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda: verbs.encode(datasets.finnish_verbs(), "noun"), "must be one of"),
        (lambda: verbs.encode(datasets.finnish_verbs().nouns, "nouns"), "count tables"),
        (lambda: verbs.projection(5, 3, 4), "ones must be .* to 3"),
        (lambda: verbs.recode(datasets.finnish_verbs().nouns, np.eye(3)), "10,000 nouns"),
        (lambda: verbs.cluster(experiments.encoded("nouns"), method="Ward", n_clusters=601), "from 1 to 600"),
        (lambda: verbs.precision(np.array([0, 0]), labelled(["a", "a"])), "indexed by the verbs"),
        (lambda: verbs.precision({"v0": 0, "v1": None}, labelled(["a", "a"])), "missing"),
        (lambda: verbs.precision({"v0": 0}, pd.concat([labelled(["a"]), labelled(["b"])])), "two classes"),
        (lambda: verbs.precision({"v0": 0}, {"v0": "a"}), "DataFrame"),
        (lambda: datasets.verb_classes("pajunen"), "'verbnet', 'model'"),
        (lambda: datasets.verb_classes("speakers", "tuning"), "all for testing"),
        (lambda: datasets.verb_patients("agent"), "'kind', 'consequence'"),
    ],
)
def test_bad_input(call, words):
    with pytest.raises((ValueError, TypeError), match=words):
        call()


def test_a_profile_takes_a_verb_by_any_of_its_names():
    space, gloss = experiments.encoded("morphosyntax"), datasets.verb_glosses()
    ax = draw.profiles(space, ["pay", "pay/cost", "maksaa", " To Shoot", "go"], gloss)[0]
    assert [label.get_text() for label in ax.get_xticklabels()] == ["maksaa (pay/cost)", "ampua (shoot)", "mennä (go)"]
    plt.close()
    with pytest.raises(ValueError, match="Did you mean 'shoot'"):
        draw.profiles(space, "shoott", gloss)


@pytest.mark.parametrize("name", ["morphosyntax", "best, no layout"])
def test_every_colour_of_a_region_is_in_its_legend(name):
    space = experiments.encoded(name)
    ax = draw.regions(verbs.verb_map(space), space)
    keys = {to_hex(key.get_facecolor()) for key in ax.get_legend().legend_handles}
    assert set(map(to_hex, ax.collections[0].get_facecolor())) == keys and "#ffffff" not in keys
    plt.close()


def test_condensing_with_a_layout_is_condensing_and_then_flattening():
    table = pd.DataFrame(np.random.default_rng(0).poisson(3, (12, 6)), [f"v{i}" for i in range(12)])
    assert np.array_equal(
        verbs.condense(table, 3, layout=True).dense(), verbs.flatten(verbs.condense(table, 3)).dense()
    )
