"""The tools of notebook 16, and the notebook itself on files of a student's own."""

import itertools
import re

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats

from lablib import datasets, project, text
from lablib.course import building
from lablib.course.editions import role, solution_edition

documents = st.lists(st.lists(st.sampled_from("abcde"), max_size=30), min_size=1, max_size=6)


@given(st.lists(st.integers(1, 500), min_size=4, max_size=4))
def test_keyness_is_scipys_g_test_with_a_sign(numbers):
    a, rest, b, other_rest = numbers
    sizes = np.array([a + rest, b + other_rest])
    g2 = stats.power_divergence([a, b], (a + b) * sizes / sizes.sum(), lambda_="log-likelihood").statistic
    found = project.keyness({"it": a, "rest": rest}, {"it": b, "rest": other_rest})["it"]
    assert found == pytest.approx(g2 * np.sign(a * sizes[1] - b * sizes[0]), abs=1e-6)


def test_keyness_of_words_that_one_corpus_lacks():
    assert list(project.keyness({"new": 5, "the": 5}, {"old": 5, "the": 5}).index) == ["new", "the", "old"]


@given(documents)
def test_a_concordance_has_every_occurrence_and_crosses_no_document(lists):
    lines = project.concordance(lists, "A", width=30, n=None)
    whole = [" ".join(filter(None, line)) for line in lines.to_numpy().tolist()]
    assert whole == [" ".join(tokens) for tokens in lists for token in tokens if token == "a"]


@given(documents.filter(lambda lists: sum(map(len, lists)) > 4))
def test_halves_share_out_every_token_evenly(lists):
    first, second = project.halves(lists, passage=4)
    assert sorted(itertools.chain(*first, *second)) == sorted(itertools.chain(*lists))
    assert abs(first.n_tokens - second.n_tokens) <= 4


def test_halves_stop_at_the_limit():
    assert [half.n_tokens for half in project.halves(itertools.repeat(["a"] * 10), limit=100)] == [50, 50]


def test_overlap_is_whole_for_one_space_and_none_for_words_with_nothing_in_common():
    vectors = pd.DataFrame(np.random.default_rng(0).random((9, 4)), list("abcdefghi"))
    assert (project.neighbour_overlap(vectors, vectors[::-1] * 2) == 1).all()
    strangers = pd.DataFrame(np.eye(9), vectors.index)
    assert (project.neighbour_overlap(strangers, strangers) == 0).all()


LABELS = pd.DataFrame({"word": [f"w{i}" for i in range(30)], "category": np.repeat(["x", "y", "z"], 10)})


def test_noise_is_rarely_significant_and_planted_categories_are():
    def p(seed, signal):
        noise = np.random.default_rng(seed).normal(size=(30, 3))
        vectors = pd.DataFrame(noise + signal * np.repeat(np.eye(3), 10, axis=0), LABELS["word"])
        return project.against_chance(vectors, LABELS, shuffles=99, seed=seed).p

    assert sum(p(seed, 0) <= 0.05 for seed in range(60)) <= 7
    assert p(0, 9) == 0.01


def test_ties_give_a_sorted_list_no_advantage():
    identical = pd.DataFrame(np.ones((30, 2)), LABELS["word"])
    labels = LABELS.assign(category=["x"] * 25 + ["y"] * 5)
    assert np.mean([project.against_chance(identical, labels, 19, seed).observed for seed in range(20)]) < 0.78


def test_samples_are_equally_long_unless_the_text_is_shorter(tmp_path):
    (tmp_path / "a.txt").write_text("One two\nthree. " * 20)
    files = text.read(tmp_path)
    assert [len(sample) for sample in project.samples(files, 70, n=9)] == [70] * 4
    assert project.samples(files, 9999) == ["\n\n".join(["One two three."] * 20)]


def run_notebook(**settings):
    (source,) = building.sources(["16"])
    names = {}
    for cell in solution_edition(source).cells:
        if cell.cell_type == "code" and role(cell)[0] not in ("answer", "check"):
            exec(cell.source, names)
            names |= settings
            plt.close("all")
    return names


@pytest.fixture(autouse=True)
def no_windows(monkeypatch):
    plt.switch_backend("agg")
    monkeypatch.setattr(plt, "show", lambda: None)
    with (
        plt.rc_context(),
        pd.option_context("display.max_columns", 20, "display.max_colwidth", 50, "display.width", 80),
    ):
        yield


def test_the_notebook_runs_on_a_paragraph_in_finnish(tmp_path, capsys):
    (tmp_path / "oma.txt").write_text(datasets.udhr("Finnish")["Finnish"][:700], encoding="utf-8")
    names = run_notebook(MY_FILES=tmp_path, REFERENCE_FILES=tmp_path, MY_WORDS=["Koira"])
    assert names["corpus"].n_tokens < 100 and list(names["mine"].index) == ["sample 1"]
    assert re.search("too rare to study: koira.*Write a list", capsys.readouterr().out, re.S)


def test_the_notebook_runs_on_a_spreadsheet_with_a_list_of_its_own(tmp_path):
    pd.DataFrame({"Post": datasets.udhr("English")["English"].splitlines()}).to_csv(tmp_path / "posts.csv", sep=";")
    (tmp_path / "list.csv").write_text("Word;Category\nFreedom;noun\nrights;noun\nand;link\nor;link\nyeti;link\n")
    names = run_notebook(
        MY_FILES=tmp_path / "posts.csv", HOW_TO_READ={"column": "post"}, MY_LIST=tmp_path / "list.csv", MY_WORDS=["Law"]
    )
    assert (names["words"], names["trial"].n_words, names["trial"].coverage) == (["law"], 4, 0.8)


def test_a_concordance_needs_a_width_even_with_no_limit_on_its_lines():
    with pytest.raises(ValueError, match="width must be"):
        project.concordance([["a", "dog"]], "dog", width=None, n=None)
