"""The tools of notebook 16, and the notebook itself on files of a student's own."""

import itertools
import re
import zipfile

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats
from sklearn.metrics.pairwise import cosine_similarity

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


@pytest.mark.parametrize(
    "typed", ["Oak, elm;yeti", "oak  elm\nyeti oak", ["OAK", " elm", "yeti"], ("oak, elm", "yeti")]
)
def test_words_are_looked_up_however_they_are_typed(typed):
    for known in ({"oak", "elm", "o"}, text.number([["elm", "oak", "o"]])):
        assert project.look_up(typed, known) == (["oak", "elm"], ["yeti"])
        assert project.look_up("oak", known) == (["oak"], []) and project.look_up(None, known) == ([], [])


def test_a_map_takes_evenly_from_a_long_list_and_always_has_the_chosen_words():
    vectors = pd.DataFrame(np.column_stack([np.cos(np.arange(33) / 30), np.sin(np.arange(33) / 30)]))
    vectors = vectors.set_axis([*LABELS["word"], "near", "mine", "empty"]).mul([0, *[1] * 31, 0], axis=0)
    groups = project.for_map(vectors, LABELS, ["mine", "empty", "absent"], limit=4)
    assert groups.to_dict() == {
        "w1": "x", "w2": "x", "w10": "y", "w20": "z", "mine": "", "near": "", "w29": "z", "w28": "z"
    }  # fmt: skip


def test_shortened_vectors_keep_the_cosines_that_fit_in_them():
    rng = np.random.default_rng(0)
    vectors = pd.DataFrame(rng.normal(size=(30, 5)) @ rng.normal(size=(5, 40)), LABELS["word"])
    short = project.shortened(vectors)
    assert short.shape == (30, 5)
    np.testing.assert_allclose(short @ short.T, cosine_similarity(vectors), atol=1e-5)


def run_notebook(**settings):
    """The names that notebook 16 leaves behind. `on_map` has the weight of the type of each word on its map."""
    (source,) = building.sources(["16"])
    names = {}
    for cell in solution_edition(source).cells:
        if cell.cell_type == "code" and role(cell)[0] not in ("answer", "check"):
            exec(cell.source, names)
            names |= settings
            if "draw.word_map(" in cell.source:
                names["on_map"] = {label.get_text().strip(", "): label.get_weight() for label in plt.gca().texts}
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


def test_what_the_notebook_says_of_its_own_articles():
    """These are no `claim`s in the notebook, where they would fire on a student's files."""
    names = run_notebook()
    overlap, frequencies, trial, mine = (names[name] for name in ("overlap", "frequencies", "trial", "mine"))
    assert 0.45 < (frequencies == 1).mean() < 0.55
    keywords = names["keywords"].index[:20]
    assert keywords.str.startswith("a").mean() > 0.5 and "isbn" in keywords
    assert 0.15 < overlap[frequencies[overlap.index].between(40, 60)].mean() < 0.25 < overlap.iloc[:100].mean() < 0.5
    assert trial.p == 0.001 and 0.4 < trial.coverage < 0.6
    months = {"january", "february", "march", "april", "june", "july", "august", "october", "november", "december"}
    assert max(len(months & set(names["top"][number])) for number in names["top"].columns[:12]) >= 6
    english, finnish = names["languages"].loc[["English", "Finnish"], "synt"]
    assert (abs(mine["synt"] - finnish) < abs(mine["synt"] - english)).all()


def test_the_notebook_runs_on_a_paragraph_in_finnish(tmp_path, capsys):
    (tmp_path / "oma.txt").write_text(datasets.udhr("Finnish")["Finnish"][:700], encoding="utf-8")
    names = run_notebook(MY_FILES=tmp_path, REFERENCE_FILES=tmp_path, MY_WORDS=["Koira"])
    assert names["corpus"].n_tokens < 100 and list(names["mine"].index) == ["sample 1"]
    assert re.search("Not in the corpus: koira\n.*Write a list", capsys.readouterr().out, re.S)


def test_the_notebook_runs_on_a_spreadsheet_with_a_list_of_its_own(tmp_path):
    pd.DataFrame({"Post": datasets.udhr("English")["English"].splitlines()}).to_csv(tmp_path / "posts.csv", sep=";")
    (tmp_path / "list.csv").write_text("Word;Category\nFreedom;noun\nrights;noun\nand;link\nor;link\nyeti;link\n")
    names = run_notebook(
        MY_FILES=tmp_path / "posts.csv", HOW_TO_READ={"column": "post"}, MY_LIST=tmp_path / "list.csv", MY_WORDS=["Law"]
    )
    assert (names["words"], names["trial"].n_words, names["trial"].coverage) == (["law"], 4, 0.8)
    assert names["on_map"].items() >= {"law": "bold", "freedom": "normal", "or": "normal", "● link": "normal"}.items()


def test_one_word_as_a_string_a_list_in_columns_and_a_reference_in_a_table(tmp_path):
    english = datasets.udhr("English")["English"]
    with zipfile.ZipFile(tmp_path / "pages.zip", "w") as pages:
        for number, part in enumerate(english.splitlines()):
            pages.writestr(f"{number}.html", f"<html><body><p>{part}</p></body></html>")
    pd.DataFrame({"body": ["Everyone has a dog, and the dog has a bone."] * 99}).to_json(
        tmp_path / "other.jsonl", orient="records", lines=True
    )
    pd.DataFrame({"Goods": ["Freedom", "education"], "Links": ["and", "or"]}).to_excel(tmp_path / "l.xlsx", index=False)
    names = run_notebook(
        MY_FILES=tmp_path / "pages.zip",
        MY_WORDS="Everyone",
        MY_LIST=tmp_path / "l.xlsx",
        HOW_TO_READ_LIST={"layout": "columns"},
        REFERENCE_FILES=tmp_path / "other.jsonl",
        HOW_TO_READ_REFERENCE={"column": "body"},
    )
    assert (names["words"], names["reference"]["dog"], names["trial"].n_words) == (["everyone"], 198, 4)
    assert names["on_map"].items() >= {"everyone": "bold", "education": "normal", "● goods": "normal"}.items()


def test_words_list_and_reference_follow_a_corpus_of_lemmas(tmp_path):
    (tmp_path / "oma.txt").write_text(datasets.udhr("Finnish")["Finnish"], encoding="utf-8")
    (tmp_path / "list.csv").write_text("word,category\noikeudet,a\nvapauden,a\nja,b\ntai,b\n", encoding="utf-8")
    names = run_notebook(
        MY_FILES=tmp_path / "oma.txt",
        HOW_TO_READ={"language": "Finnish", "lemmas": True},
        MY_WORDS="oikeudet",
        MY_LIST=tmp_path / "list.csv",
        REFERENCE_FILES=tmp_path / "oma.txt",
    )
    assert (names["words"], names["trial"].coverage, names["keywords"].abs().max()) == (["oikeus"], 1, 0)


@pytest.mark.filterwarnings("ignore:Glyph")
@pytest.mark.parametrize("language", ["Chinese, Mandarin (Simplified)", "Russian", "Hebrew", "Hindi"])
def test_the_notebook_runs_to_its_end_in_other_scripts(language, tmp_path, capsys):
    (tmp_path / "mine.txt").write_text(*datasets.udhr(language).values(), encoding="utf-16")
    names = run_notebook(MY_FILES=str(tmp_path / "*.txt"))
    assert len(names["groups"]) > 10 and set(names["groups"].index) <= set(names["corpus"].words)
    assert ("without spaces" in capsys.readouterr().out) == ("mine" not in names) == language.startswith("Chinese")


def test_the_notebook_runs_on_the_least_text_that_it_takes(tmp_path):
    (tmp_path / "one.md").write_text(" ".join(datasets.category_set()["word"][: project.MIN_TYPES]))
    assert run_notebook(MY_FILES=tmp_path)["corpus"].n_tokens == project.MIN_TYPES


def test_a_concordance_needs_a_width_even_with_no_limit_on_its_lines():
    with pytest.raises(ValueError, match="width must be"):
        project.concordance([["a", "dog"]], "dog", width=None, n=None)
