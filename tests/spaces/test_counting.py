from collections import Counter

import joblib
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from lablib import datasets, spaces, text
from lablib.spaces import memory, windows
from lablib.text import numbering

corpora = st.lists(st.lists(st.sampled_from("abcde"), max_size=12), max_size=6).filter(any)
sides = st.tuples(st.integers(0, 4), st.integers(0, 4)).filter(any)


def cells(space):
    table = space.matrix.tocoo()
    return {(space.words[i], space.features[j]): n for i, j, n in zip(table.row, table.col, table.data, strict=True)}


def plain(documents, left, right, weighted=False, columns="together", full_windows=False):
    counts = Counter()
    for tokens in documents:
        for i, word in enumerate(tokens):
            if full_windows and not left <= i < len(tokens) - right:
                continue
            for j in range(max(0, i - left), min(len(tokens), i + right + 1)):
                if j != i:
                    ending = {"together": "", "sides": ":L" if j < i else ":R", "positions": f":{j - i:+}"}[columns]
                    counts[word, tokens[j] + ending] += (left if j < i else right) - abs(j - i) + 1 if weighted else 1
    return counts


@settings(max_examples=150)
@given(corpora, sides, st.booleans(), st.sampled_from(["together", "sides", "positions"]), st.booleans())
def test_windows_equal_a_plain_loop(documents, window, weighted, columns, full):
    options = {"weighted": weighted, "columns": columns, "full_windows": full}
    assert cells(spaces.count(documents, window, **options)) == plain(documents, *window, **options)


@given(corpora, st.sampled_from([1, 3, "sentence"]), st.integers(1, 5), st.integers(1, 5))
def test_cut_offs_drop_rows_and_columns_and_nothing_else(documents, window, n_words, n_features):
    space = spaces.count(iter(documents), window, n_words=n_words, n_features=n_features)
    frequency = Counter(word for tokens in documents for word in tokens)
    ranked = sorted(frequency, key=lambda word: (-frequency[word], word))
    assert (space.words, space.features) == (ranked[:n_words], ranked[:n_features])
    assert space.frequencies.to_dict() == {word: frequency[word] for word in space.words}
    everything = plain(documents, *[99 if window == "sentence" else window] * 2)
    assert cells(space) == {(w, c): n for (w, c), n in everything.items() if w in space and c in space.features}


@given(corpora)
def test_documents_as_contexts(documents):
    space = spaces.count(documents, "document")
    assert len(space.features) == len(documents)
    assert cells(space) == Counter((word, str(i)) for i, tokens in enumerate(documents) for word in tokens)


def test_table_4_1():
    published = datasets.published("table_4_1")
    published.loc["jumped", ["jumped", "over"]] = 0, 1
    sentence = text.tokenise("A quick brown fox jumped over a lazy dog.")
    ours = spaces.count([sentence], 1, full_windows=True, words=published.index, features=published.columns)
    assert (ours.dense() == published.to_numpy()).all()


def test_left_out_words_keep_their_place():
    documents = [["cat", "the", "dog", "cat", "rare", "dog", "the"]]
    assert cells(spaces.count(documents, 1, stop_words=["the"], min_count=2)) == {("dog", "cat"): 1, ("cat", "dog"): 1}
    given_rows = spaces.count(documents, 1, words=["unseen", "rare"], features=["dog"])
    assert given_rows.dense().tolist() == [[0], [1]]
    assert given_rows.frequencies.tolist() == [0, 1]


def test_more_cells_than_32_bits_can_number():
    tokens = [str(i) for i in range(70_000)]
    assert cells(spaces.count([tokens], 1)) == plain([tokens], 1, 1)


@pytest.mark.parametrize("window", [2, (3, 1), "sentence", "document"])
def test_neither_batches_nor_workers_change_the_result(window, tmp_path, monkeypatch):
    rng = np.random.default_rng(0)
    documents = [[f"w{n}" for n in rng.zipf(1.4, size) % 40] for size in [*rng.integers(1, 60, 500), 300]]
    (tmp_path / "a.txt").write_text("\n".join(map(" ".join, documents)))
    expected = spaces.count(documents, window, n_jobs=1)
    if window != "document":
        assert cells(expected) == plain(documents, *{2: (2, 2), "sentence": (999, 999)}.get(window, window))
    monkeypatch.setattr(windows, "PAIRS", 4000)
    monkeypatch.setattr(numbering, "_TOKENS", 1000)
    monkeypatch.setattr(numbering, "_CHARACTERS", 5000)
    monkeypatch.setattr(text.readers, "BLOCK", 2000)
    for source in (documents, text.read(tmp_path, unit="line")):
        with joblib.parallel_config(n_jobs=2):
            space = spaces.count(source, window)
        assert (space.words, cells(space)) == (expected.words, cells(expected))


def test_files_are_cut_into_sentences_for_the_sentence_window(tmp_path):
    (tmp_path / "a.txt").write_text("Dogs bark. Cats")
    assert set(cells(spaces.count(text.read(tmp_path), "sentence"))) == {("dogs", "bark"), ("bark", "dogs")}


def test_counts_past_32_bits_do_not_wrap():
    assert spaces.count([["a"] * 70_000], "sentence").dense().item() == 70_000 * 69_999


@pytest.mark.parametrize(
    ("documents", "options", "message"),
    [
        ([], {}, "nothing to count"),
        ([[], []], {}, "nothing to count"),
        ("my_corpus/", {}, "text.read"),
        (["a", "b"], {}, r"\[tokens\]"),
        ([float("nan")], {}, "list of tokens"),
        ([["a", float("nan")]], {}, "must be strings"),
        ([[["a"]]], {}, "too deep"),
        ([["a"]], {"min_count": 2}, "No word of the text is left"),
        ([["a"]], {"window": 0}, "`window`"),
        ([["a"]], {"window": 1.5}, "`window`"),
        ([["a"]], {"window": "2+2"}, "`window`"),
        ([["a"]], {"n_words": -1}, "n_words must be a whole"),
        ([["a"]], {"stop_words": "english"}, "list of strings"),
        ([["a"]], {"columns": "left"}, "columns must be one of"),
        ([["a"]], {"window": "sentence", "weighted": True}, "so many words"),
        ([["a"]], {"window": "document", "n_features": 5}, "are the documents"),
        ([["a"]], {"words": ["a"], "n_words": 1}, "not both"),
    ],
)
def test_bad_input_gets_advice(documents, options, message):
    with pytest.raises((TypeError, ValueError), match=message):
        spaces.count(documents, **options)


def test_a_table_that_cannot_fit_is_refused():
    with pytest.raises(spaces.TooLarge, match=r"GB.*cut them into sentences"):
        spaces.count([[str(i) for i in range(400_000)]], "sentence")


def test_the_first_stretch_shows_that_a_count_will_not_fit(monkeypatch):
    monkeypatch.setattr(memory, "available", lambda: 25_000_000)
    monkeypatch.setattr(windows, "PAIRS", 1 << 20)
    with pytest.raises(spaces.TooLarge, match=r"filled cells.*n_features"):
        spaces.count([[str(i) for i in range(100_000)]], 50)


def test_a_hub_s_memory_limit_counts(monkeypatch):
    monkeypatch.setenv("MEM_LIMIT", "2000000000")
    with pytest.raises(spaces.TooLarge, match=r"2\.00 GB"):
        memory.require(2e9, "This", "Don't.")
