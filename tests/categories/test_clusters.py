import numpy as np
import pandas as pd
import pytest
from scipy import sparse
from sklearn.cluster import SpectralClustering
from sklearn.metrics import adjusted_rand_score

from lablib import categories
from lablib.course.experiments import categories as experiments
from lablib.spaces import TooLarge, memory


@pytest.mark.parametrize("reduce", [True, False])
def test_kmeans_finds_planted_categories(planted, reduce):
    space, labels = planted
    assert categories.found(categories.kmeans(space.weight("ppmi"), 8, reduce=reduce), labels)["strict"] == 8


def test_kmeans_gives_the_cosines_with_the_means_of_its_clusters(planted):
    rows = planted[0].normalise().to_frame()
    cosines = categories.kmeans(planted[0], 8, reduce=False)
    means = rows.groupby(cosines.idxmax(axis=1)).mean()
    assert np.allclose(cosines, rows @ means.T / np.linalg.norm(means, axis=1))


def test_spectral_agrees_with_scikit_learn(planted):
    graph = categories.neighbourhoods(planted[0].weight("ppmi"))
    theirs = SpectralClustering(8, affinity="precomputed", random_state=0).fit_predict(graph.dense())
    assert adjusted_rand_score(theirs, categories.spectral(graph, 8).idxmax(axis=1)) == 1


def test_a_word_with_no_links_does_not_spoil_the_rest():
    graph = np.kron(np.diag([1, 1, 0]), np.ones((3, 3)))
    for fit in (categories.spectral, categories.kmeans):
        cosines = fit(graph, 2)
        assert np.isfinite(cosines).all(axis=None)
        assert adjusted_rand_score([0, 0, 0, 1, 1, 1], cosines.idxmax(axis=1)[:6]) == 1


@pytest.mark.parametrize("table", [np.ones((3, 2)), np.triu(np.ones((3, 3))), -np.eye(3)])
def test_spectral_asks_for_a_graph(table):
    with pytest.raises(ValueError, match="neighbourhoods"):
        categories.spectral(table, 2)


def test_too_large_a_graph_is_refused(monkeypatch):
    monkeypatch.setattr(memory, "available", lambda: 10**8)
    with pytest.raises(TooLarge, match="subset"):
        categories.spectral(sparse.eye_array(5000, format="csr"), 2)


def test_merged_words_have_both_rows_and_both_labels(planted):
    space, labels = planted
    merged, new = experiments.merge_words(space, labels)
    pairs, old = [word for word in merged.words if "+" in word], labels.set_index("word")["category"]
    assert len(pairs) == 4 and len(merged) == len(space) - 4
    for pair in pairs:
        assert np.array_equal(merged.to_frame().loc[pair], space.to_frame().loc[pair.split("+")].sum())
        assert categories.labels_by_word(new)[pair] == set(old[pair.split("+")])


def test_both_senses_are_shown_only_by_a_word_on_both_axes(planted):
    _, labels = experiments.merge_words(*planted)
    truth = pd.crosstab(labels["word"], labels["category"])
    assert experiments.both_senses(truth, labels).to_numpy().tolist() == [[True, True]] * 4
    first_only = truth.mask(truth.cumsum(axis=1).gt(1) & truth.eq(1), -1)
    assert not experiments.both_senses(first_only, labels).any(axis=None)


def test_thinning_gives_five_sizes():
    labels = experiments.labellings("tuning")["categories"]
    thin = experiments.thinned(labels)
    assert thin.groupby("category").size().value_counts().to_dict() == {10: 14, 8: 13, 6: 13, 4: 13, 2: 13}
    assert thin.equals(labels.loc[thin.index]) and not thin.equals(experiments.thinned(labels, 1))
