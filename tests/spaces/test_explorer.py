"""What the neighbour explorer stores. tests/browser uses it in a page."""

import numpy as np
import pandas as pd
import pytest
from scipy import sparse

from lablib import datasets, spaces
from lablib.plots import spaces as draw
from lablib.plots.exploring import lists

SPACE = spaces.WordSpace(
    ["dog", "<b>$cat", "car", "void"], ["<i>feed", "drive"], [[4, 1], [3, 0], [0, 5], [0, 0]]
)  # fmt: skip


def stored(explorer, view=0):
    """Each word's neighbours, with their scores and reasons."""
    names = explorer.data["names"]
    return {
        names[word]: [(names[a], b, [names[i] for i in c]) for a, b, c in zip(*rest, strict=True)]
        for word, _, *rest in explorer.data["views"][view]["lists"]
    }


def random_space(n_words, seed=0, form=np.asarray):
    counts = np.random.default_rng(seed).poisson(0.7, (n_words, 8))
    return spaces.WordSpace([f"w{i}" for i in range(n_words)], list("abcdefgh"), form(counts))


@pytest.mark.parametrize("form", [np.asarray, sparse.csr_array])
@pytest.mark.parametrize("measure", spaces.MEASURES)
def test_every_stored_list_is_what_the_space_itself_answers(measure, form):
    space = random_space(40, len(measure), form)
    found, table = stored(draw.explorer(space, measure=measure, n=5)), space.to_frame()
    assert set(found) == set(table.index[table.any(axis=1)])
    for word, rows in found.items():
        wanted = space.neighbours(word, 5, measure)
        assert [other for other, _, _ in rows] == list(wanted.index)
        assert [score for _, score, _ in rows] == pytest.approx(list(wanted), abs=0.00501)
        for other, _, reasons in rows:
            shared = table.loc[word] * table.loc[other]
            assert reasons == list(shared[shared > 0].sort_values(ascending=False, kind="stable").index[:3])


def test_a_large_space_keeps_the_words_asked_for_then_the_neighbours_then_the_first(monkeypatch):
    monkeypatch.setattr(lists, "MOST_NEIGHBOURS", 400)
    space = random_space(300)
    explorer = draw.explorer({"a": space, "b": space}, " W250", words=["w299", "absent"])
    wanted = dict.fromkeys(["w250", "w299", *space.neighbours("w250").index, *space.words])
    assert list(stored(explorer, 1)) == list(wanted)[:20]
    assert not explorer.data["views"][1]["complete"]
    assert explorer.data["views"][1]["faults"] == [("absent", "'absent' is not in this space.")]
    with pytest.raises(ValueError, match="room for 40 words, not 300"):
        draw.explorer(space, words=space.words)


def test_a_word_of_both_languages_is_stored_for_both_even_when_the_explorer_is_full(monkeypatch):
    monkeypatch.setattr(lists, "MOST_NEIGHBOURS", 20)
    space = pd.DataFrame(np.eye(4) + 1, ["en:on", "fi:on", "en:dog", "fi:koira"])
    assert list(stored(draw.explorer(space, "on", words=["dog"]))) == ["en:on", "fi:on", "en:dog"]


def test_a_real_explorer_keeps_to_its_size_and_needs_no_language_tag():
    explorer = draw.explorer(datasets.finnish_english(lemmas=True).weight("ppmi"), "Water")
    assert stored(explorer)["en:water"][0][0] == "fi:vesi"
    assert len(stored(explorer)) > 800 and len(explorer.html) < 350_000


def test_the_table_that_stands_in_shows_the_first_word_as_text():
    html = draw.explorer(SPACE, "hound", glosses=pd.Series({"dog": "cur/hound", "car": np.nan})).html
    assert "nearest to “dog (cur/hound)”" in html and ">car<" in html
    assert "&lt;b&gt;$cat" in html and "&lt;i&gt;feed" in html and ">0.97<" in html


@pytest.mark.parametrize(("word", "told"), [("dgo", "is not in this space. It has 'dog'."), ("void", "all zeros")])
def test_a_first_word_with_no_neighbours_gets_the_reason(word, told):
    assert told in draw.explorer(SPACE, word).caption


def test_the_dimensions_of_a_reduced_space_are_not_given_as_contexts():
    assert ">strongest shared contexts<" in draw.explorer(SPACE).html
    assert ">strongest shared contexts<" not in draw.explorer(SPACE.reduce(2, "pca")).html


@pytest.mark.parametrize(
    ("options", "told"),
    [
        ({"measure": "kl"}, "negative values"),
        ({"measure": []}, "measures must be"),
        ({"n": 0}, "n must be"),
        ({"word": ["dog"]}, "one string"),
        ({"glosses": ["dog"]}, "must be a mapping"),
    ],
)
def test_refusals(options, told):
    with pytest.raises((ValueError, TypeError), match=told):
        draw.explorer(SPACE.reduce(2, "pca"), **options)
