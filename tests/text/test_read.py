import bz2
import gzip
import json
import lzma

import pytest
from hypothesis import given
from hypothesis import strategies as st

from lablib import datasets, text
from lablib.text import readers

PROSE = "Café au lait.\nNo milk.\n\nNull and void"
TOKENS = ["café", "au", "lait", "no", "milk", "null", "and", "void"]
TABLE = 'id,text\n1,"Café, au lait"\n2,null\n3,NA\n'
CELLS = [["café", "au", "lait"], ["null"], ["na"]]


@pytest.mark.parametrize(("ending", "module"), [("gz", gzip), ("BZ2", bz2), ("xz", lzma)])
def test_compressed(read, ending, module):
    assert read(f"a.txt.{ending}", module.compress(PROSE.encode())) == [TOKENS]
    assert read(f"a.csv.{ending}", module.compress(TABLE.encode())) == CELLS
    with pytest.raises(text.TextError, match=f"cut.{ending}"):
        read(f"cut.{ending}", module.compress(PROSE.encode())[:-12])


@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    ("unit", "lengths"), [("document", [8]), ("paragraph", [5, 3]), ("line", [3, 2, 3]), ("sentence", [3, 2, 3])]
)
def test_units(read, unit, lengths, newline):
    assert list(map(len, read("a.txt", "\ufeff" + PROSE.replace("\n", newline), unit=unit))) == lengths


PARTS = st.lists(st.sampled_from(["a", "Bb", ". ", " ", "\n", "。", "-", "<br />", "&amp;"]), max_size=40).map("".join)


@given(PARTS, st.sampled_from(["document", "paragraph", "line"]))
def test_reading_in_blocks_changes_nothing(tmp_path_factory, content, unit):
    path = tmp_path_factory.getbasetemp() / "blocks.txt"
    path.write_text(content, encoding="utf-8")
    corpus = text.read(path, unit=unit)
    whole = list(corpus), list(corpus.texts())
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(readers, "BLOCK", 4)
        assert (list(corpus), list(corpus.texts())) == whole
        assert list(filter(None, text.number(corpus))) == whole[0]


def test_a_long_line_is_streamed(tmp_path):
    (tmp_path / "a.txt").write_text("word " * readers.BLOCK)
    assert max(len(piece.content) for piece in text.read(tmp_path).pieces()) < 2 * readers.BLOCK


def test_folders_patterns_and_lists(tmp_path):
    for name in ["b.txt", "a[1].txt", "sub/c.text", ".DS_Store", ".ipynb_checkpoints/b.txt", "empty.txt"]:
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text("" if "empty" in name else name[0])
    assert list(text.read(tmp_path)) == [["a"], ["b"], ["s"]]
    assert list(text.read(f"{tmp_path}/**")) == [["a"], ["b"], ["s"]]
    assert list(text.read(f"{tmp_path}/*.txt")) == [["a"], ["b"]]
    assert list(text.read([tmp_path / "b.txt", tmp_path / "a[1].txt", tmp_path / "b.txt"])) == [["b"], ["a"]]


@pytest.mark.parametrize("source", ["no/such/*.txt", "", "Some text, not a name. " * 100, [], float("nan")])
def test_a_missing_source_is_refused_at_once(source):
    with pytest.raises(text.TextError, match=r"no file|empty|name of a file"):
        text.read(source)


@pytest.mark.parametrize(
    "saved",
    [
        TABLE,
        "\ufeff" + TABLE.replace("\n", "\r\n"),
        "ID;Text\n1;Café, au lait\n2;null\n3;NA",
        "sep=;\nid;text\n1;Café, au lait\n2;null\n3;NA",
        'id\ttext\n1\t"Café" au lait\n2\tnull\n3\tNA',
        ' id , TEXT \n1, "Café, au lait" \n\n,\n2 , null\n4,\n5\n3,NA\n',
        "Text\nMy survey, 2024\n\n" + TABLE,
        'Survey;;\n;;\nid;text;\n1;"Café\nau lait";\n2;null;\n3;NA;\n',
        "text\nCafé, au lait\nnull\nNA\n",
        TABLE.replace("2,", "id,text\n2,"),
    ],
)
def test_tables_as_people_save_them(read, saved):
    assert read("a.CSV", saved) == CELLS
    assert read("a.txt", saved, column=" Text") == CELLS


def test_a_table_without_a_header(read):
    assert read("a.csv", TABLE.partition("\n")[2], column=1) == CELLS


@pytest.mark.parametrize(
    ("saved", "options", "message"),
    [
        ("id,body\n1,a", {}, "no column 'text'.*body"),
        ("id,body\n1,a", {"column": 2}, "no column 2"),
        ("text,Text\na,b", {}, "more than one"),
        ("id,text\n1,a\n2,b, c", {}, "line 3, has more cells"),
        ('id,text\n1,"a\n2,b\n', {}, "line 2.*quote"),
        ('id,text\n1,"a\n2,"b"\n', {}, "line 2.*quote"),
    ],
)
def test_an_ambiguous_table_is_refused(read, saved, options, message):
    with pytest.raises(text.TextError, match=message):
        read("a.csv", saved, **options)


@pytest.mark.parametrize("encoding", ["cp1252", "utf-16-le", "mac-roman"])
@pytest.mark.parametrize(("name", "content", "tokens"), [("a.txt", PROSE, [TOKENS]), ("a.csv", TABLE, CELLS)])
def test_other_encodings_must_be_named(read, encoding, name, content, tokens):
    with pytest.raises(text.TextError, match=f"{name}.*`encoding`"):
        read(name, content.encode(encoding))
    assert read(name, content.encode(encoding), encoding=encoding) == tokens


def test_a_bad_byte_deep_in_a_file_stops_a_parallel_count(tmp_path):
    (tmp_path / "a.txt").write_bytes(b"word " * 300_000 + b"caf\xe9")
    with pytest.raises(text.TextError, match=r"a\.txt"):
        text.number(text.read(tmp_path), n_jobs=2)


def conllu_line(number, form, lemma="_"):
    return "\t".join([number, form, lemma, *"_" * 7]) + "\n"


FIRST = "".join(conllu_line(*row) for row in [("1-2", "Isn't"), ("1", "Is", "be"), ("2", "n't", "not"), ("3", "?")])
SECOND = "# text = x\n" + conllu_line("1", "U.S.") + conllu_line("1.1", "gap") + conllu_line("2", "#1")


def test_conllu(read):
    assert read("a.conllu", f"{FIRST}\n{SECOND}") == [["is", "n't"], ["u.s.", "#1"]]
    assert read("a.txt", f"{FIRST}\n{SECOND}", lemmas=True) == [["be", "not"], ["u.s.", "#1"]]
    marked = f"# newdoc id = 1\n{FIRST}\n{SECOND}\n# newdoc\n{FIRST}\n"
    assert list(map(len, read("a.conllu", marked))) == [4, 2]
    assert list(map(len, read("a.conllu", marked, unit="sentence"))) == [2, 2, 2]
    with pytest.raises(text.TextError, match="line 1"):
        read("a.conllu", FIRST.replace("\t", " "))
    with pytest.raises(text.TextError, match="lemmas"):
        read("a.txt", PROSE, lemmas=True)


def test_wikiextractor(read):
    articles = ["Tea\n\nTea &amp; milk.\nHistory.", "Zinc"]
    expected = [["tea", "tea", "milk", "history"], ["zinc"]]
    tagged = "".join(f'<doc id="1" url="u" title="T">\n{article}\n</doc>\n' for article in articles)
    assert read("wiki_00", tagged) == expected
    assert list(map(len, read("wiki_00", tagged, unit="paragraph"))) == [1, 2, 1, 1]
    assert read("wiki_00", "".join(json.dumps({"id": "1", "text": a}) + "\n\n" for a in articles)) == expected
    with pytest.raises(text.TextError, match=r"line 1.*'text'"):
        read("a.jsonl", '{"body": "x"}')


def test_a_real_wikipedia_dump(read):
    first = next(iter(text.read(datasets.wikipedia_sample_path())))  # the dump's first page is a redirect
    assert first[:5] == ["anarchism", "is", "a", "political", "philosophy"]
    assert not {"ref", "cite", "isbn"} & set(first[:2000])
    with bz2.open(datasets.wikipedia_sample_path()) as dump, pytest.raises(text.TextError, match="not a whole"):
        read("cut.xml", dump.read(4000))


def test_own_tokeniser(read):
    assert read("a.txt", "Keep Case, please", tokeniser=str.split) == [["Keep", "Case,", "please"]]


@pytest.mark.parametrize("option", ["unit", "format", "encoding", "language", "pos"])
def test_unknown_options(read, option):
    with pytest.raises(ValueError, match=f"(?i){option}.*nonsense"):
        read("a.txt", PROSE, **{option: "nonsense"})
