"""The table from a kind of file to its reader. Each reader streams the documents of one file."""

import re
import zipfile
from collections.abc import Callable, Iterable, Iterator
from itertools import groupby
from typing import Literal, NamedTuple

import regex

from lablib._support.errors import LablibError
from lablib.text import columns, conllu, markup, pdf, records
from lablib.text.files import LEAVE_OUT, File, TextError, opened, suffix, unpacked, within

BLOCK = 1 << 19  # characters of a plain file that are held at a time
_SPACE = r"\s(?=\S)(?<!-\s+|<[^<>]{0,300})"  # one that is inside neither a wrapped word nor a tag


class Piece(NamedTuple):
    """A document, or a part of a long one.

    Attributes
    ----------
    kind
        "scraped" may have HTML left in it, and "wiki" is in Wikipedia's markup: the workers remove both. "treebank"
        has a line of form, lemma and part of speech for each word, and blank lines between sentences.
    continued, continues
        Its first unit began in an earlier piece; its last goes on in the next.
    """

    content: str
    kind: Literal["text", "scraped", "wiki", "treebank"] = "text"
    continued: bool = False
    continues: bool = False


class Options(NamedTuple):
    """What a reader may need to know. `boundary` gives the pattern at which a text's units end, or None."""

    encoding: str
    column: str | int | None
    boundary: Callable[[str], str | None]


Reader = Callable[[File, Options], Iterable[Piece]]


def _plain(file: File, options: Options) -> Iterator[Piece]:
    """A file in blocks, cut where a unit ends; or, inside a long unit, at a space."""
    with opened(file, options.encoding) as stream:
        held, continued = stream.read(BLOCK), False
        while block := stream.read(BLOCK):
            end = _last(boundary, held) if (boundary := options.boundary(held)) else 0
            if cut := end or _last(_SPACE, held):
                yield Piece(held[:cut], "scraped", continued, continues=not end)
                held, continued = held[cut:], not end
            held += block
        yield Piece(held, "scraped", continued)


def _last(pattern: str, text: str) -> int:
    """Where the last match near the end of a text ends; 0 if there is none."""
    for reach in (BLOCK // 100, 2 * BLOCK):
        if ends := [match.end() for match in regex.finditer(pattern, text, pos=max(0, len(text) - reach))]:
            return ends[-1]
    return 0


def _whole(read: Callable[[File, str], Iterable[str]]) -> Reader:
    return lambda file, options: map(Piece, read(file, options.encoding))


def _cells(read: Callable[[File, str, str | int | None], Iterable[str]]) -> Reader:
    return lambda file, options: (Piece(text, "scraped") for text in read(file, options.encoding, options.column))


def _wikiextractor(file: File, options: Options) -> Iterator[Piece]:
    """The articles between <doc> and </doc>. Each of their lines is a paragraph."""
    with opened(file, options.encoding) as stream:
        for is_tag, lines in groupby(stream, lambda line: line.startswith(("<doc ", "<doc>", "</doc>"))):
            if not is_tag:
                yield Piece("\n".join(lines), "scraped")


def _wikipedia(file: File, _options: Options) -> Iterator[Piece]:
    """The articles of an official XML dump, without its redirects, talk pages and the like."""
    from gensim.corpora.wikicorpus import extract_pages

    with unpacked(file) as data:
        for _, source, _ in extract_pages(data, filter_namespaces=("0",)):
            if source and not re.match(r"\s*#\w+\s*:?\s*\[\[", source):  # #REDIRECT, in any language
                yield Piece(source, "wiki")


def _treebank(file: File, options: Options) -> Iterator[Piece]:
    """A treebank's documents. Until a `# newdoc` marks one, each sentence stands alone: many are shuffled."""
    document: list[str] = []
    marked = False
    for comments, rows in conllu.blocks(file, options.encoding):
        starts = any(comment.startswith("newdoc") for comment in comments)
        marked |= starts
        if document and (starts or not marked):
            yield Piece("\n\n".join(document), "treebank")
            document = []
        document.append("\n".join(f"{row[1]}\t{row[2]}\t{row[3].lower()}" for row in rows))
    yield Piece("\n\n".join(document), "treebank")


def _zip(file: File, options: Options) -> Iterator[Piece]:
    """The files of an archive, as those of a folder."""
    if isinstance(file, zipfile.Path):
        raise TextError(f"{file} is an archive inside an archive. Unpack the outer one.")
    with unpacked(file) as data, zipfile.ZipFile(data) as archive:
        archive.filename = str(file)
        for member in within(zipfile.Path(archive)):
            yield from pieces(member, None, options)


class Format(NamedTuple):
    """A kind of file: its name in a message, its reader if it has one, its endings, and how its text starts."""

    title: str
    reader: Reader | None
    endings: str = ""
    start: str = "(?!)"


FORMATS = {
    "plain": Format("plain text", _plain),
    "csv": Format("table", _cells(columns.cells), ".csv .tsv .tab"),
    "excel": Format("Excel workbook", _cells(columns.cells), ".xlsx .xlsm"),
    "jsonl": Format(
        "JSON", _cells(records.texts), ".json .jsonl .ndjson", r'[\[\s]*\{\s*"[^"\n]*"\s*:|\[\s*"[^"]*",\s*"'
    ),
    "conllu": Format("treebank", _treebank, ".conllu", r"(#.*\n)*1(-\d+)?(\t[^\t\n]+){8}\t"),
    "wikiextractor": Format("WikiExtractor file", _wikiextractor, "", r"<doc(?: [^<\n]*)?>\s*\n(?!\s*<\w)"),
    "wikipedia": Format("Wikipedia dump", _wikipedia, "", r"(<\?xml.*?>\s*)?<mediawiki"),
    "html": Format(
        "web page",
        _whole(markup.web_page),
        ".htm .html .xhtml",
        r"(?is)(<\?xml.*?>\s*|<!--.*?-->\s*)*<(!doctype html|html|head|body)\b",
    ),
    "markdown": Format("Markdown file", _whole(markup.markdown), ".md .markdown .rmd .qmd"),
    "word": Format("Word document", _whole(markup.word), ".docx"),
    "pdf": Format("PDF", _whole(pdf.texts), ".pdf", r"%PDF-"),
    "srt": Format("subtitle file", _whole(markup.subrip), ".srt", r"\d+\s+\d+:\d+:\d+[,.]\d+ +-->"),
    "vtt": Format("subtitle file", _whole(markup.web_subtitles), ".vtt", r"WEBVTT"),
    "zip": Format("zip archive", _zip, ".zip"),
}
# A tag that is not HTML's, with attributes or with its end: transcripts have others, such as <laughs>.
_XML = (
    rf"(?s)<\?xml|<!DOCTYPE|(?:<\w+>\s*)?<(?!(?i:{markup.TAGS})\b)([\w:]+)(?:\s+[\w:-]+=|>.*</\1>)"
    r"|<\w+>\s*<(\w+)>.*</\2>"
)
_REFUSED = [
    Format("XML", None, ".xml .tei .tmx .eaf .xlf .svg .vrt .rss", _XML),
    Format("RTF", None, ".rtf", r"\{\\rtf"),
    Format("LaTeX", None, ".tex .bib", r"(%.*\n\s*)*\\(documentclass|begin|section|chapter)\b"),
    Format("an office document", None, ".doc .odt .pages .ppt .pptx .odp .key"),
    Format("a spreadsheet", None, ".xls .ods .numbers"),
    Format("an e-book", None, ".epub .mobi .azw3 .fb2 .djvu"),
    Format("an archive", None, ".tar .tgz .7z .rar .zst"),
    Format("e-mail", None, ".eml .mbox .msg .mht .mhtml"),
    Format("markup", None, ".rst .adoc .org .wiki .ipynb .yaml .yml .toml .css .js .py .sgm .sgml"),
    Format("annotated text", None, ".ass .ssa .sub .sbv .cha .textgrid .conll .conllx .mrg"),
    Format("not text", None, ".png .jpg .jpeg .gif .mp3 .mp4 .wav .npz .npy .pkl .parquet .db .sqlite .rda .rds"),
]
_BY_ENDING = {ending: kind for kind in [*FORMATS.values(), *_REFUSED] for ending in kind.endings.split()}


def pieces(file: File, format: str | None, options: Options) -> Iterator[Piece]:
    """The contents of a file, by the reader of the named format or else of its own."""
    kind = FORMATS[format] if format else kind_of(file, options)
    assert kind.reader
    try:
        yield from kind.reader(file, options)
    except (LablibError, MemoryError):
        raise
    except Exception as error:  # each library has errors of its own for a damaged or locked file
        raise TextError(f"{file} is not a whole {kind.title}, or is locked: {error!s:.200}. {LEAVE_OUT}") from error


def may_be_table(file: File) -> bool:
    """Whether a file's ending allows that it is a table."""
    return _BY_ENDING.get(suffix(file)) in (None, FORMATS["csv"], FORMATS["excel"])


def kind_of(file: File, options: Options) -> Format:
    """A file's kind, from its ending or else from how it starts. A kind that has no reader is refused."""
    kind = _BY_ENDING.get(suffix(file))
    if kind is None or suffix(file) in (".xml", ".conll"):
        with opened(file, options.encoding if kind is None else "latin-1") as stream:
            start = stream.read(4096).lstrip()
        # Spreadsheets save tab-separated tables as .txt.
        otherwise = kind or FORMATS["plain" if options.column is None else "csv"]
        kind = next((kind for kind in [*FORMATS.values(), *_REFUSED] if re.match(kind.start, start)), otherwise)
    if kind.reader is None:
        raise TextError(
            f"{file} is {kind.title}, for which there is no reader. Unpack it, or save it as text, CSV, Word, PDF or "
            f"HTML; or give format='plain' to read it as it stands. {LEAVE_OUT}"
        )
    return kind
