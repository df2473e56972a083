"""The file formats. Each reader streams the documents of one file."""

import html
import json
from collections.abc import Iterator
from itertools import groupby
from pathlib import Path
from typing import Literal, NamedTuple
from xml.etree.ElementTree import ParseError

import regex

from lablib.text import conllu
from lablib.text.files import TextError, opened, suffix
from lablib.text.tables import read_column

BLOCK = 1 << 19  # characters of a plain file that are held at a time


class Piece(NamedTuple):
    """A document, or a part of a long one.

    Attributes
    ----------
    kind
        "markup" is Wikipedia's, still to be removed. "tokens" has tabs between tokens, and blank lines
        between sentences.
    continued, continues
        The document began in an earlier piece; it goes on in the next.
    """

    content: str
    kind: Literal["text", "markup", "tokens"] = "text"
    continued: bool = False
    continues: bool = False


def detect(path: Path, encoding: str) -> str:
    """The name of a file's format, from its ending or else from how it starts."""
    by_ending = {".csv": "csv", ".tsv": "csv", ".conllu": "conllu", ".jsonl": "jsonl", ".ndjson": "jsonl"}
    if suffix(path) in by_ending:
        return by_ending[suffix(path)]
    with opened(path, encoding) as stream:
        start = stream.read(4096).lstrip()
    by_start = {
        "wikiextractor": r"<doc[ >]",
        "wikipedia": r"(<\?xml.*?>\s*)?<mediawiki",
        "jsonl": r'\{\s*"\w+"\s*:',
        "conllu": r"(#.*\n)*1(-\d+)?(\t[^\t\n]+){8}\t",
    }
    return next((name for name, pattern in by_start.items() if regex.match(pattern, start)), "plain")


def plain(path: Path, encoding: str, boundary: str | None) -> Iterator[Piece]:
    """A file in blocks, cut where the pattern `boundary` matches; with none, as one document cut at spaces."""
    last = regex.compile(boundary or r"\s", regex.REVERSE)
    with opened(path, encoding) as stream:
        held, continued = stream.read(BLOCK), False
        while block := stream.read(BLOCK):
            if cut := last.search(held, pos=max(0, len(held) - 2 * BLOCK)):
                yield Piece(held[: cut.end()], "text", continued, continues=boundary is None)
                held, continued = held[cut.end() :], boundary is None
            held += block
        yield Piece(held, "text", continued)


def table(path: Path, encoding: str, column: str | int | None) -> Iterator[Piece]:
    """The cells of one column."""
    return map(Piece, read_column(path, column, encoding))


def json_lines(path: Path, encoding: str, column: str | int | None) -> Iterator[Piece]:
    """One field of each line, as in the output of WikiExtractor's `--json`."""
    field = "text" if column is None else column
    with opened(path, encoding) as stream:
        for number, line in enumerate(stream, 1):
            if line.strip():
                try:
                    yield Piece(html.unescape(json.loads(line)[field] or ""))
                except (ValueError, LookupError, TypeError) as error:
                    raise TextError(
                        f"{path}, line {number}, is not a JSON object with text under {field!r}. Name the field "
                        "with column='...', or read the file with format='plain'."
                    ) from error


def wikiextractor(path: Path, encoding: str) -> Iterator[Piece]:
    """The articles between <doc> and </doc>. Each of their lines is a paragraph."""
    with opened(path, encoding) as stream:
        for is_tag, lines in groupby(stream, lambda line: line.startswith(("<doc ", "<doc>", "</doc>"))):
            if not is_tag:
                yield Piece(html.unescape("\n".join(lines)))


def wikipedia(path: Path, encoding: str) -> Iterator[Piece]:
    """The articles of an official XML dump, without its redirects, talk pages and the like."""
    from gensim.corpora.wikicorpus import extract_pages

    with opened(path, encoding) as stream:
        try:
            for _, markup, _ in extract_pages(stream, filter_namespaces=("0",)):
                if markup and not regex.match(r"\s*#\w+\s*:?\s*\[\[", markup):  # #REDIRECT, in any language
                    yield Piece(markup, "markup")
        except UnicodeError:  # a ValueError too, but `opened` has the message for it
            raise
        except (ParseError, ValueError) as error:
            raise TextError(f"{path} is not a whole Wikipedia dump: {error}.") from error


def without_markup(markup: str) -> str:
    """The running text of a Wikipedia article."""
    from gensim.corpora.wikicorpus import filter_wiki

    return str(filter_wiki(markup))


def treebank(path: Path, encoding: str, lemmas: bool) -> Iterator[Piece]:
    """A treebank's documents. Until a `# newdoc` marks one, each sentence stands alone: many are shuffled."""
    document: list[str] = []
    marked = False
    for comments, rows in conllu.blocks(path, encoding):
        starts = any(comment.startswith("newdoc") for comment in comments)
        marked |= starts
        if document and (starts or not marked):
            yield Piece("\n\n".join(document), "tokens")
            document = []
        document.append("\t".join(row[2] if lemmas and row[2] != "_" else row[1] for row in rows))
    yield Piece("\n\n".join(document), "tokens")
