"""Random prose, written by other libraries in every format and encoding, reads back as the same tokens."""

import csv
import gzip
import html
import io
import json
import re
import textwrap
import zipfile
from itertools import chain
from pathlib import Path

import docx
import fpdf
import matplotlib
import openpyxl
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from lablib import text

WORD = st.text("abcnotÉéñüßŒ", min_size=1, max_size=7) | st.sampled_from(
    ["null", "NA", "1984", "don't", "l’été", "well-known", "all&nothing", "R&D", "a<b", "&copyist", "x&ltd"]
)
BACKSLASHED = r"\\\1"
MARKS = [" "] * 6 + [", ", "; ", ". ", ' "', '" ', '," ', " & ", " “", "” ", " \\ ", "! "]
PARAGRAPH = st.tuples(
    st.sampled_from(["", '"']), st.lists(st.tuples(WORD, st.sampled_from(MARKS)), min_size=1, max_size=12)
).map(lambda parts: (parts[0] + "".join(chain.from_iterable(parts[1]))).strip())
PROSE = st.lists(PARAGRAPH, min_size=1, max_size=6)


def table(separator, header=True):
    def write(paragraphs):
        stream = io.StringIO()
        csv.writer(stream, delimiter=separator).writerows([("id", "text")] * header + list(enumerate(paragraphs)))
        return stream.getvalue()

    return write


def cues(paragraphs, mark, escape=str):
    times = "{0}\n00:00:0{0}{1}000 --> 00:00:0{0}{1}900\n{2}\n\n"
    return "".join(times.format(number, mark, escape(line)) for number, line in enumerate(paragraphs, 1))


def conllu(paragraphs):
    rows = [[f"{i}\t{word}" + "\t_" * 8 for i, word in enumerate(text.tokenise(p), 1)] for p in paragraphs]
    return "\n\n".join(map("\n".join, rows)) + "\n"


def dump(paragraphs):
    page = "<page><title>T</title><ns>0</ns><id>1</id><revision><text>{}</text></revision></page>"
    pages = "".join(page.format(html.escape(html.escape(p))) for p in paragraphs)
    return f'<mediawiki xmlns="http://www.mediawiki.org/xml/export-0.10/">{pages}</mediawiki>'.encode()


def saved(save):
    save(stream := io.BytesIO())
    return stream.getvalue()


def word(paragraphs):
    document = docx.Document()
    for paragraph in paragraphs:
        runs = document.add_paragraph(paragraph[:2])
        runs.add_run(paragraph[2:]).bold = True  # a change of style inside a word must not cut it
    return saved(document.save)


def pdf(paragraphs):
    document = fpdf.FPDF()
    document.add_font("sans", fname=Path(matplotlib.get_data_path(), "fonts/ttf/DejaVuSans.ttf"))
    document.set_font("sans")
    document.add_page()
    document.multi_cell(0, text="\n".join(paragraphs), align="L")
    return bytes(document.output())


def excel(paragraphs):
    book = openpyxl.Workbook()
    for row in [("id", "Text"), *enumerate(paragraphs)]:
        book.active.append(row)
    return saved(book.save)


def archive(paragraphs):
    def save(stream):
        with zipfile.ZipFile(stream, "w", zipfile.ZIP_DEFLATED) as files:
            for number, paragraph in enumerate(paragraphs):
                files.writestr(f"texts/{number}.txt", paragraph.encode(["utf-8", "utf-16"][number % 2]))
            files.writestr("__MACOSX/._0.txt", b"\0\5\26\7")

    return saved(save)


def records(paragraphs):
    return [{"id": f"doc{number}", "Text": paragraph} for number, paragraph in enumerate(paragraphs)]


TEXTS = {
    "plain.txt": ("\n\n".join, {}),
    "wrapped.txt": (lambda ps: "\r\n\r\n".join(textwrap.fill(p, 20, break_long_words=False) for p in ps), {}),
    "commas.csv": (table(","), {}),
    "semicolons.csv": (table(";"), {}),
    "quoted.tsv": (table("\t"), {}),
    "headless.csv": (table(",", header=False), {"column": 1}),
    "one_column.csv": (lambda ps: "\n".join(["text", *ps]), {}),
    "lines.csv": (lambda ps: "\n".join([*ps, "..."]), {"column": 0}),
    "raw.tsv": (lambda ps: "".join(f"{p}\t{i}\n" for i, p in enumerate(["text", *ps])), {}),
    "raw_last.tsv": (lambda ps: "".join(f"{i}\t{p}\n" for i, p in enumerate(ps)), {"column": 1}),
    "lines.jsonl": (lambda ps: "\n".join(json.dumps(record, ensure_ascii=False) for record in records(ps)), {}),
    "array.json": (lambda ps: json.dumps(records(ps), indent=2), {}),
    "strings.json": (json.dumps, {}),
    "wrapped.json": (lambda ps: json.dumps({"about": {"by": "me"}, "tags": ["x"], "data": records(ps)}), {}),
    "pandas.json": (lambda ps: pd.DataFrame(records(ps)).to_json(), {}),
    "page.html": (lambda ps: "<style>p {}</style>" + "".join(f"<p class=x>{html.escape(p)}" for p in ps), {}),
    "notes.md": (
        lambda ps: "\n\n".join(f"1. [{re.sub(r'([!-/:-@[-`])', BACKSLASHED, p)}](http://a.b/c)" for p in ps),
        {},
    ),
    "film.srt": (lambda ps: cues(ps, ","), {}),
    "film.vtt": (lambda ps: "WEBVTT\n\nNOTE by me\n\n" + cues(ps, ".", html.escape), {}),
    "tree.conllu": (conllu, {}),
    "wiki_00": (lambda ps: "".join(f'<doc id="1" title="T">\n{p}\n</doc>\n' for p in ps), {}),
}
BINARIES = {"a.docx": word, "a.pdf": pdf, "a.xlsx": excel, "a.zip": archive, "dump.xml": dump}
# How a file is saved, and the encoding that the reader is told of.
ENCODINGS = [("utf-8", "utf-8"), ("utf-8-sig", "utf-8"), ("utf-16", "utf-8"), ("utf-32", "cp1252")]
ENCODINGS += [("cp1252", "cp1252"), ("utf-8", "cp1252"), ("utf-16", "cp1252"), ("utf-16-be", "utf-16-be")]


def assert_same_tokens(path, paragraphs, **options):
    assert [*chain.from_iterable(text.read(path, **options))] == text.tokenise(" . ".join(paragraphs))


@pytest.mark.parametrize("name", TEXTS)
@settings(max_examples=60)
@given(PROSE, st.sampled_from(ENCODINGS), st.booleans())
def test_text_formats(tmp_path_factory, name, paragraphs, encodings, compressed):
    write, options = TEXTS[name]
    content = write(paragraphs).encode(encodings[0])
    path = tmp_path_factory.getbasetemp() / (name + ".gz" * compressed)
    path.write_bytes(gzip.compress(content) if compressed else content)
    assert_same_tokens(path, paragraphs, encoding=encodings[1], **options)


@pytest.mark.parametrize("name", BINARIES)
@settings(max_examples=15)
@given(PROSE)
def test_binary_formats(tmp_path_factory, name, paragraphs):
    path = tmp_path_factory.getbasetemp() / name
    path.write_bytes(BINARIES[name](paragraphs))
    assert_same_tokens(path, paragraphs)


def test_every_format_is_tried(tmp_path):
    tried = set()
    for name, write in (BINARIES | {name: write for name, (write, _) in TEXTS.items()}).items():
        content = write(["Some words"])
        (tmp_path / name).write_bytes(content if name in BINARIES else content.encode())
        tried.add(text.readers.kind_of(tmp_path / name, text.readers.Options("utf-8", None, None)))
    assert tried == set(text.readers.FORMATS.values())
