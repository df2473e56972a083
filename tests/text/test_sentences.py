"""The one rule for sentences, and that every part of the package follows it."""

import textwrap

import pytest

from lablib import complexity, datasets, spaces, text, verbs
from lablib.text import readers


@pytest.mark.parametrize(
    "parts",
    [
        ['Mr. J. Smith said "Go."', "It cost\n3.50, i.e. little!", '"Really?" he asked.', "He had approx. five."],
        ["it rained.", "we stayed in!", "dr. who came at 3 p.m. and left.", "why?", "so do i."],
        ["Hän tuli 15. päivänä mm. junalla.", "Miksi?"],
        ["« Il pleut. »", "Nous restons."],
        ["یہ کتاب ہے۔", "وہ کون ہے؟", "Սա գիրք է։", "यह किताब है।", "ይህ መጽሐፍ ነው።", "你好。", "再见"],
    ],
)
def test_sentences(parts):
    assert text.sentences(" ".join(parts)) == text.sentences("\n".join(parts)) == parts


def test_blank_lines_and_unspaced_stops():
    assert text.sentences("Title\r\n\r\n你好。再见") == ["Title", "你好。", "再见"]
    assert text.sentences(" \n") == []


@pytest.mark.parametrize(
    "lines", [["la la", "oh oh"], ["Dog bites man", "Man bites dog", "Who bit whom?", "Cat looks on", "Vet is paid"]]
)
def test_text_that_does_without_stops_has_a_sentence_to_a_line(lines):
    assert text.sentences("\n".join(lines)) == lines


@pytest.mark.parametrize("language", ["English", "Finnish", "German", "Greek", "Urdu"])
def test_wrapping_and_case_change_nothing(language):
    whole = datasets.udhr([language])[language]
    wrapped = [textwrap.fill(whole, 70), "\n".join(textwrap.fill(line, 40) for line in whole.splitlines())]
    assert 55 < len(text.sentences(whole)) == len(complexity.sentences(whole)) == len(verbs.tokenise(whole)) < 80
    assert len(text.sentences(whole.lower())) == len(text.sentences(whole))
    for version in wrapped:
        assert text.tokenise(version) == text.tokenise(whole)
        assert verbs.tokenise(version) == verbs.tokenise(whole)
        assert complexity.profile({"a": version}, repeats=1).equals(complexity.profile({"a": whole}, repeats=1))


@pytest.mark.parametrize("language", ["Swedish", "Polish", "Spanish"])
def test_it_finds_the_ends_that_translators_made(optional, language):
    optional("ntrex")
    lines = datasets.ntrex([language])[language].splitlines()
    found = text.sentences(" ".join(lines))
    # A headline has no stop, so it spoils two; and some lines hold two sentences.
    assert len(set(found) & set(lines)) > 0.7 * max(len(lines), len(found))


def test_a_file_read_in_blocks_has_the_same_sentences(tmp_path, monkeypatch):
    whole = textwrap.fill(datasets.udhr(["English"])["English"], 70)
    (tmp_path / "a.txt").write_text(whole, encoding="utf-8")
    monkeypatch.setattr(readers, "BLOCK", 3000)
    assert list(text.read(tmp_path, unit="sentence").texts()) == text.sentences(whole)


@pytest.mark.parametrize("unit", ["document", "paragraph", "line"])
def test_a_sentence_window_never_crosses_a_stop(tmp_path, unit):
    (tmp_path / "a.txt").write_text("Dogs bark. Cats purr.")
    files = text.read(tmp_path, unit=unit)
    for corpus in (files, text.number(files)):
        assert spaces.count(corpus, "sentence").contexts("dogs").to_dict() == {"bark": 1}


def test_chat_has_a_sentence_to_a_line():
    lines = [line.rstrip(".,;").lower() for line in datasets.udhr(["English"])["English"].splitlines()]
    assert set(text.sentences("\n".join(lines))) >= {line for line in lines if "." not in line}
    assert len(text.sentences("Hi there\nhow are you\nsee you at 5.30\nlol")) == 4
    assert len(text.sentences("Thanks all. see you. ok bye.")) == 3


def test_a_unit_without_end_is_streamed(tmp_path):
    (tmp_path / "a.txt").write_text("word " * readers.BLOCK)
    corpus = text.read(tmp_path, unit="sentence")
    assert max(len(piece.content) for piece in corpus.pieces()) < 2 * readers.BLOCK
    assert text.number(corpus).n_documents == 1
