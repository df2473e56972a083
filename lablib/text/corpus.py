"""A corpus on disk, read as often as it is needed and never held whole."""

import codecs
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path

import regex

from lablib.text import formats
from lablib.text.files import Source, TextError, find
from lablib.text.formats import Piece
from lablib.text.tokens import PARAGRAPH_BREAK, SENTENCE_BREAK, fold, tokenise

UNITS = {"document": None, "paragraph": PARAGRAPH_BREAK, "line": r"\n", "sentence": SENTENCE_BREAK}
FORMATS = ("plain", "csv", "jsonl", "conllu", "wikiextractor", "wikipedia")


@dataclass(frozen=True, repr=False)
class Corpus:
    """What `read` returns. Iterating over it gives a list of tokens for each unit that has any."""

    files: tuple[Path, ...]
    encoding: str = "utf-8"
    column: str | int | None = None
    unit: str = "document"
    lemmas: bool = False
    format: str | None = None
    tokeniser: Callable[[str], Iterable[str]] = tokenise

    def __repr__(self) -> str:
        return f"Corpus({len(self.files):,} file{'s' * (len(self.files) != 1)}, by {self.unit})"

    def __iter__(self) -> Iterator[list[str]]:
        held: list[str] = []
        for piece in self.pieces():
            for tokens in self.tokens(piece):
                held += tokens
                if held and not piece.continues:
                    yield held
                    held = []

    def texts(self) -> Iterator[str]:
        """The units as strings, before they are tokenised."""
        held = ""
        for piece in self.pieces():
            for text in self._units(piece):
                held += text.replace("\t", " ") if piece.kind == "tokens" else text
                if not piece.continues:
                    if held.strip():
                        yield held.strip()
                    held = ""

    def pieces(self) -> Iterator[Piece]:
        """The files' contents. This is the cheap half of reading; `tokens` is the half that workers share."""
        for path in self.files:
            found = self.format or formats.detect(path, self.encoding)
            if found == "plain" and self.column is not None and not self.format:
                found = "csv"  # spreadsheets save tab-separated tables as .txt
            match found:
                case "plain":
                    yield from formats.plain(path, self.encoding, UNITS[self.unit])
                case "csv":
                    yield from formats.table(path, self.encoding, self.column)
                case "jsonl":
                    yield from formats.json_lines(path, self.encoding, self.column)
                case "conllu":
                    yield from formats.treebank(path, self.encoding, self.lemmas)
                case "wikiextractor":
                    yield from formats.wikiextractor(path, self.encoding)
                case "wikipedia":
                    yield from formats.wikipedia(path, self.encoding)

    def tokens(self, piece: Piece) -> Iterator[list[str]]:
        """The tokens of each unit of a piece."""
        if self.lemmas and piece.kind != "tokens":
            raise TextError("Only CoNLL-U files hold lemmas. For other text, give a `tokeniser` that lemmatises.")
        for text in self._units(piece):
            if piece.kind == "tokens":
                yield [token for token in regex.split(r"[\t\n]", fold(text)) if any(map(str.isalnum, token))]
            else:
                yield list(self.tokeniser(text))

    def _units(self, piece: Piece) -> list[str]:
        text = formats.without_markup(piece.content) if piece.kind == "markup" else piece.content
        boundary = UNITS[self.unit]
        if boundary is None:
            return [text]
        return regex.split(PARAGRAPH_BREAK if piece.kind == "tokens" else boundary, text)


def read(
    source: Source | Iterable[Source],
    *,
    encoding: str = "utf-8",
    column: str | int | None = None,
    unit: str = "document",
    lemmas: bool = False,
    format: str | None = None,
    tokeniser: Callable[[str], Iterable[str]] = tokenise,
) -> Corpus:
    """Stream a file, a folder, a pattern such as "texts/*.txt", or a list of these, as lists of tokens.

    A document is a plain file, a cell of a table, a line of JSON, an article of Wikipedia or a document of a
    treebank. Any file may be compressed (.gz, .bz2, .xz). A folder's hidden files are left out.

    Parameters
    ----------
    column
        The heading of the CSV or TSV column, or the JSON field, that holds the text: "text" by default. For a
        table with no header, the column's position, from 0.
    unit
        What each list of tokens holds, and so what no window crosses: a "document", a "paragraph" (up to a
        blank line), a "line" or a "sentence".
    lemmas
        Take a CoNLL-U file's lemmas in place of its word forms.
    format
        "plain", "csv", "jsonl", "conllu", "wikiextractor" or "wikipedia". By default each file shows its own.
    tokeniser
        A function from a string to its tokens, in place of `tokenise`.

    Examples
    --------
    >>> import pathlib, tempfile
    >>> with tempfile.TemporaryDirectory() as folder:
    ...     _ = pathlib.Path(folder, "pets.txt").write_text("Dogs bark. Cats don't.")
    ...     list(read(folder, unit="sentence"))
    [['dogs', 'bark'], ['cats', "don't"]]
    """
    if unit not in UNITS:
        raise ValueError(f"There is no unit {unit!r}. Choose from {', '.join(UNITS)}.")
    if format is not None and format not in FORMATS:
        raise ValueError(f"There is no format {format!r}. Choose from {', '.join(FORMATS)}.")
    try:
        codecs.lookup(encoding)
    except LookupError:
        raise TextError(f"There is no encoding {encoding!r}. Common ones are 'utf-8', 'cp1252' and 'utf-16'.") from None
    return Corpus(tuple(path.absolute() for path in find(source)), encoding, column, unit, lemmas, format, tokeniser)
