"""The speakers' tables, the stored maps and the measures of a map's order, each against a plain computation."""

from itertools import permutations

import numpy as np
import pandas as pd
import pytest
from scipy import stats
from sklearn.linear_model import LinearRegression

from lablib import datasets, verbs
from lablib._support.errors import DataError
from lablib.course.experiments import verbs as experiments
from lablib.course.experiments.verbs import claims, structure, tuning
from lablib.datasets import finnish_tables

RUNS = experiments.stored_runs()
SPEAKERS = datasets.verb_classes("speakers")


def test_the_recipe_gives_the_speakers_tables(tmp_path, monkeypatch):
    from lablib.datasets.recipes import multi_spa_verb

    monkeypatch.setattr(multi_spa_verb, "FOLDER", tmp_path)
    try:
        multi_spa_verb.build()
    except DataError as error:
        pytest.skip(str(error))
    for name in ("classes_speakers.csv", "pairs_speakers.csv"):
        assert (tmp_path / name).read_bytes() == (finnish_tables.FOLDER / name).read_bytes()


def test_every_label_is_of_one_of_our_verbs_and_given_once():
    for labels in [SPEAKERS, datasets.verb_fields(), datasets.verb_patients(), datasets.verb_patients("consequence")]:
        assert labels["word"].is_unique and set(labels["word"]) <= set(datasets.verb_glosses())
    assert (len(SPEAKERS), SPEAKERS["category"].nunique()) == (237, 16)
    assert datasets.verb_fields().set_index("word")["category"][["ajatella", "sanoa"]].tolist() == [
        "cognition",
        "communication",
    ]


def test_the_search_never_reads_the_speakers_tables(monkeypatch):
    read, opened = pd.read_csv, []
    monkeypatch.setattr(pd, "read_csv", lambda path, **options: opened.append(path.name) or read(path, **options))
    tuning._scores([experiments.encoded("morphosyntax")])
    assert sorted(opened) == ["classes_model.csv", "classes_verbnet.csv"]


@pytest.mark.parametrize(("table", "name"), [("neighbours", "best"), ("morphosyntax", "tuned grammar")])
def test_each_tuned_encoding_is_the_winner_of_an_equal_search(table, name):
    rows = experiments.search().query("table == @table")
    won = rows.iloc[0]
    settings = {key: won[key] for key in ("weighting", "smoothing", "power")}
    space = verbs.condense(datasets.finnish_verbs()[table], int(won["dimensions"]), **settings)
    want = verbs.flatten(space, won["share"], won["perplexity"]).matrix
    assert 2 * len(rows) == len(experiments.search())
    np.testing.assert_allclose(experiments.encoded(name).matrix, want)
    if name == "best":
        np.testing.assert_allclose(verbs.encode(datasets.finnish_verbs(), "best").matrix, want)


@pytest.mark.parametrize("name", RUNS)
def test_fresh_maps_score_as_the_stored_ones_do(name):
    stored = experiments.scores(RUNS[name], SPEAKERS)["precision"]
    fresh = experiments.scores(experiments.runs(name, 3), SPEAKERS)["precision"]
    assert abs(fresh.mean() - stored.mean()) < 4 * stored.std() / np.sqrt(3)
    rho = experiments.vector_correlations()[name]
    assert abs(experiments.pair_correlation(experiments.encoded(name)) - rho.mean()) < 0.001 + 4 * rho.std()


def test_best_meets_its_target_without_scoring_fewer_verbs():
    table = experiments.summary(RUNS, SPEAKERS)
    assert table.loc["best", "precision"] > 35 and table.loc["best", "scored"] >= table.loc["morphosyntax", "scored"]


def test_our_reading_is_that_of_the_stored_maps():
    first = {name: RUNS[name].iloc[:, :20] for name in experiments.PAPER}
    want = experiments.summary(first, SPEAKERS)["precision"]
    assert experiments.readings().loc["our reading"].to_dict() == pytest.approx(want.to_dict(), abs=0.006)


def test_a_lead_is_that_of_the_mean_precisions():
    pair = {name: RUNS[name].iloc[:, :5] for name in ("best", "nouns")}
    ahead, behind, (low, high) = experiments.lead(*pair.values(), SPEAKERS)
    assert [ahead, behind] == pytest.approx(experiments.summary(pair, SPEAKERS)["precision"].tolist())
    assert low < ahead - behind < high
    assert experiments.lead(pair["best"], pair["best"], SPEAKERS)[2] == (0, 0)


def test_pairs_against_scipy():
    pairs, units = datasets.verb_pairs(), RUNS["best"].iloc[:, :2]
    steps = [
        [structure.GRID.steps[unit[a], unit[b]] for a, b in zip(pairs["first"], pairs["second"], strict=True)]
        for _, unit in units.items()
    ]
    want = [stats.spearmanr(each, pairs["distance"]).statistic for each in steps]
    assert experiments.pair_correlations(units).tolist() == pytest.approx(want)
    assert claims._pairs(units, units).ours == pytest.approx(np.mean(want))


@pytest.mark.parametrize("seed", range(5))
def test_closeness_against_a_loop_over_triples(seed):
    rng = np.random.default_rng(seed)
    words, kinds = list("abcdefghi"), rng.permutation(list("xxyyyzzzz"))
    units = pd.DataFrame(rng.integers(140, size=(9, 3)), words)
    shares = [[] for _ in words]
    for verb, own, other in permutations(range(9), 3):
        if kinds[verb] == kinds[own] != kinds[other]:
            for unit in units.to_numpy().T:
                near, far = structure.GRID.steps[unit[verb], unit[[own, other]]]
                shares[verb].append((near < far) + (near == far) / 2)
    share, _ = experiments.closeness(units, pd.DataFrame({"word": words, "category": kinds}))
    assert share == pytest.approx(100 * np.mean(list(map(np.mean, shares))))


def test_alignment_is_the_multiple_correlation():
    rng = np.random.default_rng(0)
    places, social = rng.normal(size=(30, 4, 2)), rng.random(30) < 0.4
    want = [LinearRegression().fit(each, social).score(each, social) ** 0.5 for each in places.transpose(1, 0, 2)]
    assert structure.alignment(places, social) == pytest.approx(np.mean(want))


def test_a_planted_continuum_is_found_and_a_shuffled_one_is_not():
    ends = experiments.cognitive_and_social()
    rng = np.random.default_rng(0)
    planted = rng.integers(50, size=len(ends)) + 90 * (ends["category"] == "social").to_numpy()
    found, lost = (
        experiments.continuum(pd.DataFrame(units, ends["word"]), ends, 200)
        for units in (planted, rng.permutation(planted))
    )
    assert found["correlation"] > 0.9 and found["p"] < 0.01 < lost["p"]


def test_the_verdicts_follow_the_maps():
    swapped = RUNS | {"morphosyntax": RUNS["best"], "best": RUNS["morphosyntax"]}
    assert next(claims.order(swapped)).verdict == "reproduced" != next(claims.order(RUNS)).verdict
    assert (next(claims.gains(swapped)).verdict, next(claims.gains(RUNS)).verdict) == ("worse", "better")
