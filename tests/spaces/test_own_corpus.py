"""What a word space gives must not depend on how its rows were chosen, its words typed or its vectors saved."""

import gzip

import numpy as np
import pytest
from gensim.models import KeyedVectors
from hypothesis import given
from hypothesis import strategies as st

from lablib import bilingual, datasets, spaces, text
from lablib._support.errors import DataError

DOCUMENTS = st.lists(st.lists(st.sampled_from("aaabbcdef"), max_size=12), max_size=4).map(
    lambda more: [[*"abcab"], *more]
)
CONTEXTS = [{"window": 2}, {"window": (2, 0)}, {"window": "sentence"}, {"window": "document"}]
CONTEXTS += [{"columns": "sides"}, {"weighted": True}, {"window": 1, "full_windows": True}]
CHOICES = [{"words": ["b"]}, {"words": ["c", "a"]}, {"n_words": 2}, {"min_count": 2}, {"stop_words": ["a"]}]


@pytest.mark.parametrize("choice", CHOICES, ids=str)
@given(DOCUMENTS, st.sampled_from(CONTEXTS))
def test_choosing_rows_while_counting_gives_the_pmi_of_a_subset(choice, documents, context):
    chosen = spaces.count(documents, **context, **choice)
    subset = spaces.count(documents, **context).subset(chosen.words, chosen.features)
    assert np.array_equal(chosen.dense(), subset.dense())
    assert np.allclose(chosen.weight("pmi").dense(), subset.weight("pmi").dense())


def test_so_does_a_bilingual_count():
    pairs = list(
        zip(*(whole.splitlines()[:10] for whole in datasets.udhr(["Finnish", "English"]).values()), strict=True)
    )
    few, every = (bilingual.recommended(bilingual.count(pairs, n_words=n, n_features=5)) for n in (8, 1000))
    assert np.allclose(few.dense(), every.subset(few.words).dense())


def test_typed_words_are_folded_as_the_tokens_are():
    documents = [text.tokenise("The café in Paris isn't the best")]
    assert spaces.count(documents, stop_words=["The", "Isn’t", " IN"]).words == ["best", "café", "paris"]
    counts = spaces.count(documents, words=["Paris", "paris"], features=["CAFE\u0301"])
    assert counts.to_frame().to_dict() == {"café": {"paris": 1}}
    assert spaces.count([["The", "the", "end"]], stop_words=["The"]).words == ["end", "the"]
    with pytest.raises(ValueError, match="No word of the text"):
        spaces.count(documents, words=["Rome"])


def test_only_english_has_its_inflections_pooled():
    texts = datasets.udhr(["English", "French", "Spanish", "Dutch", "Danish", "Tagalog"])
    for name, whole in texts.items():
        for options in [{}, {"columns": "sides"}, {"window": "document"}, {"stop_words": ["the", "of", "and", "to"]}]:
            counts = spaces.count(list(map(text.tokenise, whole.splitlines())), **options)
            default, apart = spaces.recommended(counts), spaces.recommended(counts, inflections=False)
            assert np.array_equal(default.dense(), apart.dense()) == (name != "English")


def test_a_rare_look_alike_is_not_pooled():
    words = ["new", "news", "rat", "rats", "ewe", "ewes", "len", "lens", "of"]
    counts = spaces.WordSpace(words, [*"abcdefgh", "the"], 3 * np.eye(9))
    alike = spaces.recommended(counts).similarities(words[:8:2], words[1:8:2]).to_numpy().diagonal()
    assert (alike > 0).tolist() == [False, True, True, False]


@pytest.fixture(scope="module")
def vectors():
    made = KeyedVectors(5)
    made.add_vectors(["the", "é", "null", '"', "#", "1984", "x"], np.random.default_rng(0).normal(size=(7, 5)))
    return made


@pytest.mark.parametrize(
    ("name", "options"),
    [("a.txt", {}), ("a.vec.gz", {}), ("glove.txt", {"write_header": False}), ("a.bin", {"binary": True})],
)
def test_others_vectors_load(tmp_path, vectors, name, options):
    vectors.save_word2vec_format(str(tmp_path / name), **options)
    space = spaces.load(tmp_path / name)
    assert space.words == vectors.index_to_key and np.array_equal(space.dense(), vectors.vectors)


def test_vectors_as_they_are_found_in_the_wild(tmp_path):
    (tmp_path / "a.gz").write_bytes(gzip.compress("\ufeffa 1 2 \r\n\r\n. . . 3 4\r\nb\t5\t6\r\na 7 8\r\n".encode()))
    assert spaces.load(tmp_path / "a.gz").to_frame().T.to_dict("list") == {"a": [1, 2], ". . .": [3, 4], "b": [5, 6]}


@pytest.mark.parametrize(
    "content", ["", "Some prose here", "a 1.5 2.5\nb 1.5", "a 1.5\nb 1.5 2.5", "2 3\na 1 2\n", "a 1\nb 2 3"]
)
def test_what_is_not_vectors_is_refused(tmp_path, content):
    (tmp_path / "a.txt").write_text(content)
    with pytest.raises(DataError, match=r"a\.txt is damaged, or is neither"):
        spaces.load(tmp_path / "a.txt")


def test_an_analogy_is_gensims(vectors):
    space = spaces.as_space(vectors).normalise()
    query = space.vector("the") - space.vector("x") + space.vector("é")
    expected = dict(vectors.most_similar(["the", "é"], ["x"], topn=3))
    for table in (space, spaces.WordSpace(space.words, space.features, spaces.matrices.compact(space.matrix))):
        found = table.neighbours(query, 3, exclude=["the", "x", "é"])
        assert list(found.index) == list(expected) and np.allclose(found, list(expected.values()), atol=1e-6)
    with pytest.raises(ValueError, match="a vector of 5"):
        space.neighbours([1, 2])
