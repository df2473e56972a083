import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import sparse
from scipy.special import gammaln, softmax
from sklearn.metrics import adjusted_rand_score

from lablib import categories
from lablib.categories import fitting, tokens
from lablib.spaces import TooLarge, WordSpace, memory


@pytest.mark.parametrize("seed", range(5))
def test_default_recovers_planted_groups(planted, seed):
    space, labels = planted
    topics = categories.lda(space, 8, seed=seed)
    assert categories.found(topics, labels)["strict"] == 8
    assert topics.attrs["converged"]


def own_contexts(rng, n_classes):
    """Each class has contexts of its own, above a Zipfian background."""
    own, background = np.eye(n_classes)[:, np.arange(300) % n_classes], rng.permutation(1 / np.arange(1, 301))
    return 0.6 * fitting.rows_to_one(own) + 0.4 * background / background.sum()


def dirichlet_dice(rng, n_classes):
    return rng.dirichlet([0.2] * 300, n_classes)


@pytest.mark.parametrize("dice", [own_contexts, dirichlet_dice])
@pytest.mark.parametrize("sizes", [(120, 40, 20, 10, 10), (150, 5, 5, 5), (100, 50, 25, 12, 6, 3), (30, 30), (9,) * 12])
def test_the_default_assumes_no_sizes(sizes, dice):
    for seed in range(10, 15):
        rng = np.random.default_rng(seed)
        truth = rng.permutation(np.repeat(np.arange(len(sizes)), sizes))
        lengths = 150 if seed % 2 else rng.integers(75, 1500, len(truth))
        topics = categories.lda(rng.multinomial(lengths, dice(rng, len(sizes))[truth]), len(sizes), seed=seed)
        assert adjusted_rand_score(truth, topics.idxmax(axis=1)) >= 0.9


def test_the_start_alone_is_the_one_that_the_default_takes(planted):
    start = categories.kmeans_start(planted[0], 12, seed=3)
    by_em = categories.lda(planted[0], 12, start=np.sqrt(start))  # a given start is squared
    assert np.allclose(categories.lda(planted[0], 12, seed=3), 0.75 * by_em + 0.25 * start, atol=1e-3)


@pytest.mark.parametrize("table", [np.ones((6, 4)), np.ones((6, 1)), np.tile(np.eye(2), (3, 1))])
def test_fewer_kinds_of_word_than_topics(table):
    assert np.allclose(categories.lda(table, 4).sum(axis=1), 1)


@pytest.mark.parametrize("method", ["fast", "em", "gibbs", "gensim"])
def test_every_method_recovers_planted_topics_from_mixed_documents(method):
    phi = np.kron(np.eye(3), [0.4, 0.3, 0.2, 0.1])
    theta = np.random.default_rng(0).dirichlet([0.2] * 3, 90)
    counts = categories.generate(theta, phi, 80)
    model = categories.fit_lda(counts, 3, method=method, alpha=0.2, iterations=12 if method == "gensim" else 150)
    order = (phi @ model.topic_features.to_numpy().T).argmax(axis=1)
    assert np.abs(model.topic_features.to_numpy()[order] - phi).max() < 0.05
    assert np.abs(model.word_topics.to_numpy()[:, order] - theta).mean() < 0.05


@pytest.mark.parametrize("method", ["fast", "em", "gibbs", "gensim"])
def test_seeds_repeat_and_short_fits_say_so(planted, method):
    first, again, other = (categories.lda(planted[0], 8, seed=s, method=method, iterations=2) for s in (0, 0, 1))
    pd.testing.assert_frame_equal(first, again)
    assert not first.equals(other)
    start = "k-means" if method == "fast" else "random"
    assert first.attrs == {"method": method, "start": start, "converged": False, "iterations": 2}
    assert not np.allclose(*(categories.lda(planted[0], 8, seed=None, method=method, iterations=2) for _ in "ab"))


def test_gensim_says_when_it_has_come_to_rest():
    counts = np.kron(np.eye(2), np.full((3, 3), 20))
    assert [categories.fit_lda(counts, 2, method="gensim", iterations=n).converged for n in (1, 30)] == [False, True]


def test_a_given_start_is_followed(planted):
    space, labels = planted
    start = pd.crosstab(labels["word"], labels["category"])  # in another row order than the space
    topics = categories.lda(space, 8, start=start)
    assert categories.match(topics, labels)["category"].tolist() == start.columns.tolist()
    assert (topics.attrs["method"], topics.attrs["start"]) == ("em", "given")


def test_gibbs_step_is_the_conditional_of_the_collapsed_joint():
    rng = np.random.default_rng(0)
    by_topic, in_document, alpha, beta = rng.integers(0, 6, (3, 5)), rng.integers(0, 6, 3), 0.7, 0.2

    def log_joint(topic):  # Griffiths and Steyvers (2004), with the new token, of feature 1, in `topic`
        counts, own = by_topic.copy(), in_document.copy()
        counts[topic, 1] += 1
        own[topic] += 1
        return gammaln(counts + beta).sum() - gammaln(counts.sum(axis=1) + 5 * beta).sum() + gammaln(own + alpha).sum()

    chances = categories.topic_chances(by_topic[:, 1], in_document, by_topic.sum(axis=1), 5, alpha, beta)
    assert np.allclose(chances, softmax([log_joint(topic) for topic in range(3)]))
    by_topic[2, 1] += 1
    with_token = np.array([[9, 9, 9], np.add(in_document, [0, 0, 1])])
    assert np.allclose(categories.topic_chances(with_token, by_topic, 1, 1, 2, alpha, beta), chances)


@pytest.mark.parametrize(
    ("token", "message"),
    [((2, 0, 0), "document"), ((0, -1, 0), "feature"), ((0, 0, 2), "topic"), ((0, 0, 1), "include")],
)
def test_a_token_that_is_not_in_the_tables_is_refused(token, message):
    with pytest.raises(ValueError, match=message):
        categories.topic_chances([[2, 1], [5, 5]], [[4, 3], [0, 6]], *token, 1, 1)


def test_the_samplers_counts_give_the_dice_of_the_gibbs_method(planted):
    counts = np.pad(planted[0].dense(), (1, 0))  # with an empty document and an unused feature
    by_document, by_topic = categories.gibbs_sampler(counts, 8, 0.5, 0.1, 1)
    model = categories.fit_lda(counts, 8, method="gibbs", alpha=0.5, beta=0.1, iterations=1)
    assert np.allclose(fitting.rows_to_one(by_document + 0.5), model.word_topics, atol=1e-6)
    assert np.allclose(fitting.rows_to_one(by_topic[:, counts.any(axis=0)] + 0.1), model.topic_features, atol=1e-6)


@given(st.integers(0, 999))
def test_em_never_lowers_the_likelihood(seed):
    rng = np.random.default_rng(seed)
    counts = sparse.csr_array(rng.integers(0, 4, (6, 6)) + np.eye(6))
    theta, phi, history = rng.dirichlet([1] * 3, 6), rng.dirichlet([1] * 6, 3), []
    for _ in range(6):
        theta, phi, likelihood = fitting.em_step(counts, theta, phi, 0, 0)
        history.append(likelihood)
    assert np.diff(history).min() > -1e-12


def test_probabilities_are_right_across_blocks(monkeypatch):
    monkeypatch.setattr(tokens, "_BLOCK", 20)
    rng = np.random.default_rng(0)
    counts, theta, phi = rng.integers(0, 2, (11, 6)), rng.random((11, 3)), rng.random((3, 6))
    assert np.allclose(tokens.cell_probabilities(sparse.csr_array(counts), theta, phi), (theta @ phi)[counts > 0])


@given(st.integers(0, 999), st.integers(2, 9), st.integers(1, 6), st.integers(1, 2))
def test_any_small_table_gives_distributions(seed, n, width, size):
    counts = np.random.default_rng(seed).integers(0, 3, (n + 1, width))
    counts[:2, 0], counts[-1] = 1, 0
    model = categories.fit_lda(counts, size, seed=seed, iterations=5)
    for table in (model.word_topics, model.topic_features):
        assert np.allclose(table.sum(axis=1), 1) and (table > 0).all(axis=None)
    assert np.allclose(model.word_topics.iloc[-1], 1 / size)


def test_held_out_perplexity(planted):
    train, test = categories.hold_out(planted[0], 0.2)
    assert np.array_equal(train.dense() + test.dense(), planted[0].dense())
    assert test.matrix.sum() / planted[0].matrix.sum() == pytest.approx(0.2, abs=0.02)
    frequencies = train.dense().sum(axis=0) + 0.05
    by_hand = np.exp(-np.average(np.log(frequencies / frequencies.sum()), weights=test.dense().sum(axis=0)))
    assert categories.fit_lda(train, 1).perplexity(test) == pytest.approx(by_hand, rel=1e-4)
    assert categories.fit_lda(train, 8).perplexity(test) < 0.7 * by_hand


def test_rows_of_unit_length_are_not_flattened_to_ones(planted):
    space, labels = planted
    unit = space.weight("ppmi").normalise()
    assert categories.round_up(unit).matrix.max() > 2
    assert categories.found(categories.lda(unit, 8), labels)["strict"] == 8


def test_the_input_is_left_alone():
    matrix = sparse.csr_array([[0.5, 2.5], [1.5, 0.0], [0.0, 3.0]])
    space = WordSpace(["a", "b", "c"], ["x", "y"], matrix)
    categories.lda(space, 2)
    categories.hold_out(space, 0.5)
    assert space.dense().tolist() == [[0.5, 2.5], [1.5, 0.0], [0.0, 3.0]]


@pytest.mark.parametrize(
    ("table", "options", "message"),
    [
        (np.zeros((3, 3)), {}, "only zeros"),
        ([[1, -1], [2, 3]], {}, "negative"),
        ([[1, np.nan], [2, 3]], {}, "NaN"),
        ([[1, 2], [0, 0]], {}, "too few for 2 topics"),
        (np.eye(3), {"method": "mallet"}, "one of 'fast'"),
        (np.eye(3), {"alpha": 0}, "above 0"),
        (np.eye(3), {"iterations": 0}, "whole number"),
        (np.eye(3), {"start": np.eye(3)}, "3 columns"),
        (np.eye(3), {"start": np.eye(3, 2), "method": "gibbs"}, "starts at random"),
    ],
)
def test_bad_input_gets_a_message(table, options, message):
    with pytest.raises(ValueError, match=message):
        categories.lda(table, 2, **options)


def test_too_many_tokens_for_gibbs_are_refused_at_once(monkeypatch):
    monkeypatch.setattr(memory, "available", lambda: 10**9)
    with pytest.raises(TooLarge, match="fast method"):
        categories.lda(np.eye(3) * 1e9, 2, method="gibbs")


def test_groups_still_show_when_there_are_far_too_many_topics(planted):
    space, labels = planted
    assert categories.found(categories.lda(space, 32), labels)["lax"] == 8
