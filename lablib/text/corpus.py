"""A corpus on disk, read as often as it is needed and never held whole."""

import codecs
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TypeVar

import regex

from lablib._support import arguments
from lablib.text import breaks, conllu, languages, markup, readers
from lablib.text.files import Source, TextError, find
from lablib.text.readers import Piece
from lablib.text.tokens import fold, for_lemmas, lemma, tokenise

T = TypeVar("T")
Word = tuple[str, str | None]  # a word as it is written, and its token; None if it is left out

UNITS = {"document": None, "paragraph": breaks.PARAGRAPH, "line": breaks.LINE, "sentence": None}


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
    language: str | None = None
    pos: frozenset[str] | None = None
    by_line: bool = False  # the end of a line ends a sentence too

    def __repr__(self) -> str:
        return f"Corpus({len(self.files):,} file{'s' * (len(self.files) != 1)}, by {self.unit})"

    def __iter__(self) -> Iterator[list[str]]:
        return self._joined(self.tokens)

    def words(self) -> Iterator[list[Word]]:
        """For each unit, all its word forms, each with the token that it gives: its lemma, say, or None."""
        return self._joined(lambda piece: (self._words(text, piece) for text in self._units(piece)))

    def texts(self) -> Iterator[str]:
        """The units as strings, before they are tokenised."""
        for parts in self._joined(lambda piece: ([_as_written(text, piece)] for text in self._units(piece))):
            if text := "".join(parts).strip():
                yield text

    def in_sentences(self) -> "Corpus":
        """The same corpus, with its units cut further into sentences."""
        return replace(self, unit="sentence", by_line=self.by_line or self.unit == "line")

    def spelled(self, word: str) -> str:
        """The token that a typed word would give."""
        if self.lemmas and self.language and len(words := for_lemmas(word, self.language)) == 1:
            return lemma(words[0], self.language)
        return fold(word, self.language).strip()

    def pieces(self) -> Iterator[Piece]:
        """The files' contents. This is the cheap half of reading; `tokens` is the half that workers share."""
        options = readers.Options(self.encoding, self.column, self._boundary)
        return (piece for file in self.files for piece in readers.pieces(file, self.format, options))

    def tokens(self, piece: Piece) -> Iterator[list[str]]:
        """The tokens of each unit of a piece."""
        for text in self._units(piece):
            if self.lemmas or self.pos or piece.kind == "treebank":
                yield [token for _, token in self._words(text, piece) if token is not None]
            else:
                yield self._forms(text)

    def _forms(self, text: str) -> list[str]:
        return tokenise(text, self.language) if self.tokeniser is tokenise else list(self.tokeniser(text))

    def _words(self, text: str, piece: Piece) -> list[Word]:
        if piece.kind == "treebank":
            rows = (line.split("\t") for line in fold(text, self.language).split("\n") if line)
            return [
                (form, None if self.pos and pos not in self.pos else base if self.lemmas and base != "_" else form)
                for form, base, pos in rows
                if any(map(str.isalnum, form))
            ]
        if self.pos:
            raise TextError("Only CoNLL-U files hold parts of speech. Leave `pos` out, or have a parser tag the text.")
        if not self.lemmas:
            return [(form, form) for form in self._forms(text)]
        if not self.language:
            raise TextError("Only CoNLL-U files hold lemmas. For other text, name its language too: language='fi'.")
        forms = for_lemmas(text, self.language) if self.tokeniser is tokenise else self.tokeniser(text)
        return [(form.lower(), lemma(form, self.language)) for form in forms]

    def _boundary(self, text: str) -> str | None:
        if self.unit != "sentence":
            return UNITS[self.unit]
        return breaks.sentence_end(text) + f"|{breaks.LINE}" * self.by_line

    def _units(self, piece: Piece) -> list[str]:
        text = markup.prose(piece.content) if piece.kind == "scraped" else piece.content
        if piece.kind == "wiki":
            text = markup.without_wiki_markup(text)
        if self.unit == "document":
            return [text]
        text = text.replace("\r\n", "\n")
        return regex.split(breaks.PARAGRAPH if piece.kind == "treebank" else self._boundary(text), text)

    def _joined(self, units: Callable[[Piece], Iterable[list[T]]]) -> Iterator[list[T]]:
        """The units of every piece, with a document that was read in several pieces whole again."""
        held: list[T] = []
        for piece in self.pieces():
            found = list(units(piece))
            for place, items in enumerate(found, 1):
                held += items
                if held and not (piece.continues and place == len(found)):
                    yield held
                    held = []


def _as_written(text: str, piece: Piece) -> str:
    return regex.sub(r"\t.*(?:\n(?!\n))?", " ", text).replace(" \n", "\n") if piece.kind == "treebank" else text


def read(
    source: Source | Iterable[Source],
    *,
    encoding: str = "utf-8",
    column: str | int | None = None,
    unit: str = "document",
    language: str | None = None,
    lemmas: bool = False,
    pos: str | Iterable[str] | None = None,
    format: str | None = None,
    tokeniser: Callable[[str], Iterable[str]] = tokenise,
) -> Corpus:
    """Stream a file, a folder, a pattern such as "texts/*.txt", or a list of these, as lists of tokens.

    It reads plain text, CSV, TSV, Excel, JSON, Word, PDF, HTML, Markdown, subtitles, treebanks and Wikipedia, also
    compressed or in a zip. A document is a file, a cell, a record or an article. Hidden files are left out.

    Parameters
    ----------
    encoding
        That of the files that are not in Unicode, such as "cp1252".
    column
        The heading of the table's column, or the JSON field, that holds the text: "text" by default. For a
        table with no header, the column's position, from 0.
    unit
        What each list of tokens holds, and so what no window crosses: a "document", a "paragraph" (up to a
        blank line), a "line" or a "sentence".
    language
        Its name or code. Lemmas need it, and so does the lower case of Turkish.
    lemmas
        Take dictionary forms: a treebank's own, or else simplemma's.
    pos
        Keep only a treebank's words of these parts of speech, such as ["NOUN", "VERB"].
    format
        A key of `readers.FORMATS`, such as "plain" or "csv". By default each file shows its own.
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
    arguments.one_of(UNITS, unit=unit)
    arguments.one_of(readers.FORMATS, format=format or "plain")
    tags = None if pos is None else arguments.strings(pos=[pos] if isinstance(pos, str) else pos)
    for tag in () if tags is None else tags or [""]:
        arguments.one_of(conllu.PARTS_OF_SPEECH, pos=tag.strip().upper())
    try:
        codecs.lookup(encoding)
    except LookupError:
        raise TextError(f"There is no encoding {encoding!r}. Common ones are 'utf-8', 'cp1252' and 'utf-16'.") from None
    files = tuple(path.absolute() for path in find(source))
    code = None if language is None else languages.code(language)
    kept = None if tags is None else frozenset(tag.strip().lower() for tag in tags)
    return Corpus(files, encoding, column, unit, lemmas, format, tokeniser, code, kept)
