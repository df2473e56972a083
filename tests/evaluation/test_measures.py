"""Each test against a plain loop or another library, and on the inputs that students really give it."""

import pickle
from math import comb

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import sparse, stats
from scipy.spatial.distance import cosine
from sklearn.metrics import precision_recall_fscore_support
from sklearn.neighbors import NearestNeighbors

from lablib import datasets, evaluation
from lablib.spaces import WordSpace

SEEDS = st.integers(0, 10_000)


def clustered(seed, size=24, kinds=4):
    rng = np.random.default_rng(seed)
    kind = np.arange(size) % kinds
    vectors = (rng.normal(size=(kinds, 6))[kind] + rng.normal(size=(size, 6))) * rng.uniform(0.2, 5, (size, 1))
    frame = pd.DataFrame(vectors, index=[f"w{i}" for i in range(size)])
    return frame, pd.DataFrame({"word": frame.index, "category": [f"c{k}" for k in kind]})


def paired(frame):
    return pd.DataFrame({"word": frame.index[:12], "partner": frame.index[12:]})


@given(st.lists(st.tuples(st.booleans(), st.booleans()), min_size=1))
def test_precision_recall_agrees_with_scikit_learn(outcomes):
    found, wanted = np.array(outcomes).T
    want = precision_recall_fscore_support(wanted, found, average="binary", zero_division=0)[:3]
    assert np.allclose(evaluation.precision_recall(np.flatnonzero(found), np.flatnonzero(wanted)), want)


@given(SEEDS, st.booleans(), st.booleans())
def test_category_error_agrees_with_recomputing_every_centroid(seed, as_sparse, two_labels):
    frame, labels = clustered(seed)
    if two_labels:
        labels = pd.concat([labels, pd.DataFrame({"word": ["w0", "w1"], "category": ["c1", "c2"]})])
    wrong = []
    for word in frame.index:
        others = labels[labels["word"] != word].groupby("category")["word"]
        distance = {name: cosine(frame.loc[word], frame.loc[words].mean()) for name, words in others}
        wrong.append(min(distance, key=distance.get) not in set(labels["category"][labels["word"] == word]))
    space = WordSpace(frame.index, list("abcdef"), sparse.csr_array(frame.to_numpy())) if as_sparse else frame
    result = evaluation.category_error(space, labels)
    assert result.items["error"].tolist() == wrong
    assert result == pytest.approx(np.mean(wrong))


@given(SEEDS, st.integers(1, 5))
def test_neighbour_error_agrees_with_scikit_learn(seed, n):
    frame, labels = clustered(seed)
    nearest = NearestNeighbors(n_neighbors=n, metric="cosine").fit(frame).kneighbors(return_distance=False)
    kind = labels["category"].to_numpy()
    assert evaluation.neighbour_error(frame, labels, n) == pytest.approx((kind[nearest] != kind[:, None]).mean())


@given(SEEDS)
def test_choice_error_agrees_with_a_loop(seed):
    frame, _ = clustered(seed)
    rows = frame.index.to_numpy().reshape(6, 4)
    chosen = [min(options, key=lambda option: cosine(frame.loc[cue], frame.loc[option])) for cue, *options in rows]
    result = evaluation.choice_error(frame, pd.DataFrame(rows, columns=["word", "answer", "distractor", "distractor2"]))
    assert result.items["chosen"].tolist() == chosen
    assert result == pytest.approx(np.mean(chosen != rows[:, 1]))


@pytest.mark.parametrize("seed", range(3))
def test_pair_error_approaches_the_exact_chance_of_drawing_a_rival(seed):
    frame, _ = clustered(seed)
    pairs = paired(frame)
    chances = []
    for cue, partner in [*pairs.to_numpy(), *pairs.to_numpy()[:, ::-1]]:
        distance = frame.apply(cosine, axis=1, v=frame.loc[cue])
        harmless = (distance.drop([cue, partner]) > distance[partner]).sum()
        chances.append(1 - comb(harmless, 8) / comb(22, 8))
    assert evaluation.pair_error(frame, pairs, draws=5000) == pytest.approx(np.mean(chances), abs=0.005)


@pytest.mark.parametrize(("name", "file"), [("wordsim", "wordsim353.tsv"), ("simlex", "simlex999.txt")])
def test_rating_correlation_and_coverage_agree_with_gensim(name, file):
    from gensim.test.utils import datapath

    pairs = datasets.similarity_set(name)
    words = sorted({*pairs["word"], *pairs["partner"]})[20:]
    space = WordSpace(words, list("abcde"), np.random.default_rng(0).normal(size=(len(words), 5)))
    _, spearman, unknown = space.to_keyed_vectors().evaluate_word_pairs(datapath(file))
    result = evaluation.rating_correlation(space, pairs)
    assert result == pytest.approx(spearman.statistic, abs=1e-4)
    assert result.coverage == pytest.approx(1 - unknown / 100)
    assert len(result.missing) == 20


def test_intervals_agree_with_scipy():
    rng = np.random.default_rng(1)
    rating = rng.integers(10, size=300)
    items = pd.DataFrame({"rating": rating, "cosine": rating + rng.normal(0, 4, 300)})
    want = stats.bootstrap(
        (items["rating"], items["cosine"]),
        lambda x, y: stats.spearmanr(x, y).statistic,
        paired=True,
        n_resamples=600,
        method="percentile",
        rng=0,
    )
    assert evaluation.Score(items, 1, []).interval == pytest.approx(tuple(want.confidence_interval), abs=0.015)
    errors = evaluation.Score(pd.DataFrame({"error": np.arange(500) < 100}), 1, [])
    assert errors.interval == pytest.approx(np.array(stats.binom.interval(0.95, 500, 0.2)) / 500, abs=0.005)


def test_a_paired_difference_sees_a_small_gain_that_overlapping_intervals_hide():
    index = pd.Index(range(400), name="word")
    before, after = (evaluation.Score(pd.DataFrame({"error": index < n}, index), 1, []) for n in (100, 90))
    assert after.interval[1] > before.interval[0]
    gap = evaluation.difference(after, before)
    assert gap["difference"] == pytest.approx(-0.025)
    assert gap["low"] < -0.025 < gap["high"] < 0


def test_a_difference_uses_only_shared_items_and_only_one_test():
    frame, labels = clustered(0)
    pairs = pd.concat([paired(frame)] * 2).assign(rating=range(24))
    whole, part = (evaluation.rating_correlation(space, pairs) for space in (frame, frame.iloc[3:]))
    assert whole != part
    assert evaluation.difference(whole, part).tolist() == [0, 0, 0]
    with pytest.raises(ValueError, match="same test"):
        evaluation.difference(whole, evaluation.category_error(frame, labels))


def test_a_space_that_knows_nothing_gets_no_credit():
    frame, labels = clustered(0)
    flat = frame * 0 + [1, 2, 3, 4, 5, 6.1]
    questions = paired(frame).rename(columns={"partner": "answer"}).assign(distractor="w23")
    assert evaluation.category_error(flat, labels) == evaluation.neighbour_error(flat, labels) == 1
    assert evaluation.choice_error(flat, questions) == evaluation.pair_error(flat, paired(frame)) == 1
    assert evaluation.rating_correlation(flat, paired(frame).assign(rating=range(12))) == 0


@pytest.mark.parametrize("run", [evaluation.category_error, evaluation.neighbour_error])
def test_missing_zero_and_lonely_words_lower_the_coverage(run):
    frame, labels = clustered(0)
    frame.loc["w0"] = 0.0
    labels.loc[2, "category"] = "alone"
    result = run(frame.drop("w1"), labels)
    assert (result.missing, result.coverage) == (["w0", "w1"], 21 / 24)
    assert "coverage 87.5%" in repr(result)


def test_labels_as_typed_give_the_clean_result():
    frame, labels = clustered(3)
    typed = pd.DataFrame({" Word": labels["word"].str.upper() + " ", "CATEGORY": labels["category"]})
    typed.loc[5, "CATEGORY"] = " C1"
    typed = pd.concat([typed, typed.head(2), pd.DataFrame(index=[99])])
    assert evaluation.score(frame, typed).items.equals(evaluation.category_error(frame, labels).items)


def test_bad_input_names_its_cause():
    frame, labels = clustered(0)
    for run, message in [
        (lambda: evaluation.category_error(frame, labels[["word"]]), "needs the columns"),
        (lambda: evaluation.category_error(frame, labels.head(0)), "covers 0 of its 0"),
        (lambda: evaluation.category_error(frame.iloc[:1], labels), "no vector for 'w1'"),
        (lambda: evaluation.category_error(frame, labels.replace("c2", None)), "Row 2 .* empty cell"),
        (lambda: evaluation.category_error(frame, {"a": 1}), "DataFrame"),
        (lambda: evaluation.neighbour_error(frame, labels, 24), "from 1 to 23"),
        (lambda: evaluation.pair_error(frame, paired(frame).head(4)), "8 distractors"),
        (lambda: evaluation.rating_correlation(frame, paired(frame).assign(rating="7,5")), "'7,5' is not a number"),
        (lambda: evaluation.score(frame, labels[["word"]]), "one of the columns"),
        (lambda: evaluation.precision_recall("oak", ["oak"]), "letters"),
    ]:
        with pytest.raises((ValueError, TypeError), match=message):
            run()


def test_a_report_goes_on_past_a_test_that_a_space_cannot_take():
    frame, labels = clustered(0)
    table = evaluation.report({"toy": frame}, {"real": datasets.antonyms(), "own": labels, "pairs": paired(frame)})
    assert table["coverage"].tolist() == [0, 1, 1]
    assert np.isnan(table["score"][0])
    assert table["score"][1:].tolist() == [
        evaluation.category_error(frame, labels),
        evaluation.pair_error(frame, paired(frame)),
    ]


def test_a_score_survives_the_trip_to_a_worker():
    result = evaluation.category_error(*clustered(0))
    assert repr(pickle.loads(pickle.dumps(result))) == repr(result)


def test_relation_cosines_take_the_nearest_word_of_each_relation():
    frame = pd.DataFrame([[1, 0], [3, 4], [4, 3], [0, 1]], index=["frog", "newt", "toad", "leg"])
    links = pd.DataFrame({"relation": ["coord", "coord", "mero", "mero"], "word": ["newt", "toad", "leg", "tongue"]})
    nearest = evaluation.relation_cosines(frame, links.assign(concept="frog"))
    assert nearest.loc["frog"].to_dict() == {"coord": 0.8, "mero": 0}
    assert nearest.attrs["coverage"] == 0.75
