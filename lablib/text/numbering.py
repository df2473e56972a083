"""A corpus as one long array of word numbers, which is what makes counting fast."""

import weakref
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from functools import partial
from itertools import chain, count, islice
from tempfile import SpooledTemporaryFile
from typing import TypeVar

import numpy as np
from joblib import cpu_count, effective_n_jobs
from joblib.parallel import get_active_backend

from lablib._support import arguments
from lablib.parallel import each
from lablib.progress import track
from lablib.text.corpus import Corpus
from lablib.text.readers import Piece
from lablib.text.tokens import fold

T = TypeVar("T")
R = TypeVar("R")

END = -1  # stands after each document
_TOKENS = 1 << 19  # in a batch
_CHARACTERS = 1 << 21  # in a batch
_FEW_BATCHES = 8  # are done before worker processes would have started


class Numbered:
    """What `number` returns. Iterating over it gives the lists of tokens again.

    Attributes
    ----------
    words
        The types, in the order of their first appearance. A word's number is its place here.
    frequencies
        How often each occurs.
    size
        The length of the array: the tokens, and an `END` for each document.
    source
        The files, if it was read from some.
    """

    def __init__(self, source: Corpus | None = None) -> None:
        self.source = source
        self.words: list[str] = []
        self.frequencies = np.zeros(0, np.int64)
        self.size = 0
        # A large corpus goes to a temporary file, so that memory does not grow with the text.
        self._file = SpooledTemporaryFile(max_size=1 << 25)  # noqa: SIM115
        weakref.finalize(self, self._file.close)

    @property
    def n_tokens(self) -> int:
        return int(self.frequencies.sum())

    @property
    def n_documents(self) -> int:
        return self.size - self.n_tokens

    def __repr__(self) -> str:
        return f"Numbered({self.n_documents:,} documents, {self.n_tokens:,} tokens, {len(self.words):,} types)"

    def __iter__(self) -> Iterator[list[str]]:
        words = np.array(self.words, dtype=object)
        for ids in self.whole_documents(_TOKENS):
            for document in np.split(ids, np.flatnonzero(ids == END) + 1)[:-1]:
                yield words[document[:-1]].tolist()

    def spelled(self, words: Iterable[str]) -> list[str]:
        """Typed words as this corpus spells them: as they stand if it has them so, or else folded as its tokens are."""
        known, source = set(self.words), self.source

        def spelling(word: str) -> str:
            folded = fold(word, source.language if source else None).strip()
            if word in known or folded in known:
                return word if word in known else folded
            token = source.spelled(word) if source else folded
            return token if token in known else folded

        return list(map(spelling, arguments.strings(words=words)))

    def ids(self, start: int, stop: int) -> np.ndarray:
        """A stretch of the array. Beyond its two ends there is nothing but `END`."""
        first, last = max(start, 0), min(stop, self.size)
        self._file.seek(4 * first)
        inside = np.frombuffer(self._file.read(4 * (last - first)), np.int32)
        return np.pad(inside, (first - start, stop - last), constant_values=END)

    def whole_documents(self, size: int) -> Iterator[np.ndarray]:
        """The array in stretches of about `size`, each of which ends where a document does."""
        held: list[np.ndarray] = []
        for start in range(0, self.size, size):
            ids = self.ids(start, min(start + size, self.size))
            ends = np.flatnonzero(ids == END)
            if len(ends):
                yield np.concatenate([*held, ids[: ends[-1] + 1]])
                held, ids = [], ids[ends[-1] + 1 :]
            held.append(ids)

    def _append(self, ids: np.ndarray) -> None:
        seen = np.bincount(ids + 1, minlength=len(self.frequencies) + 1)[1:]
        seen[: len(self.frequencies)] += self.frequencies
        self.frequencies = seen
        self._file.write(ids.tobytes())
        self.size += len(ids)


def number(documents: Iterable[Iterable[str]], *, n_jobs: int | None = None) -> Numbered:
    """Read a corpus once and give each type a number. Do so yourself to count the same corpus in several ways.

    Examples
    --------
    >>> number([["to", "be"], ["or", "not", "to", "be"]])
    Numbered(2 documents, 6 tokens, 4 types)
    """
    if isinstance(documents, Numbered):
        return documents
    if isinstance(documents, str | bytes) or not isinstance(documents, Iterable):
        raise TypeError("Expected lists of tokens. For files, use text.read(path); for a string, [text.tokenise(s)].")
    numbers = _numbers()
    result = Numbered(documents if isinstance(documents, Corpus) else None)
    if isinstance(documents, Corpus):
        for words, ids in _number_files(documents, n_jobs):
            result._append(np.append(_look_up(numbers, words), np.int32(END))[ids])
    else:  # sending tokens to another process would cost more than numbering them here
        for batch in track(_batches(documents), "Reading"):
            result._append(_look_up(numbers, batch))
    result.words = list(numbers)[1:]
    for word in result.words:
        if not isinstance(word, str):
            raise TypeError(f"Tokens must be strings, and {word!r} is not. Drop missing values, or convert with str.")
    return result


_BREAK = "\0end of document\0"  # a string, since Python looks keys up faster when all of them are


def in_rounds(
    function: Callable[[T], R], items: Iterable[T], description: str, n_jobs: int | None, threads: bool = False
) -> Iterator[R]:
    """`parallel.each`, on a few items at a time, so that results never pile up faster than we add them together.

    One process reads the files and does the adding. By default it gets four workers at most: more would only wait.
    """
    n_jobs = n_jobs or get_active_backend()[1] or min(cpu_count(), 4)
    size, remaining = 4 * effective_n_jobs(n_jobs), iter(items)
    for some in track(iter(lambda: list(islice(remaining, size)), []), description):
        yield from each(function, some, description, n_jobs=n_jobs, threads=threads)


def _numbers() -> dict[str, int]:
    """A dictionary that gives each new word the next number."""
    return defaultdict(count().__next__, {_BREAK: END})


def _look_up(numbers: dict[str, int], tokens: list[str]) -> np.ndarray:
    try:
        return np.fromiter(map(numbers.__getitem__, tokens), np.int32, len(tokens))
    except TypeError as error:
        raise TypeError("Tokens must be strings. The documents are nested one level too deep.") from error


def _batches(documents: Iterable[Iterable[str]]) -> Iterator[list[str]]:
    batch: list[str] = []
    for document in documents:
        if isinstance(document, str | bytes) or not hasattr(document, "__iter__"):
            raise TypeError(
                f"Each document must be a list of tokens, not {document!r:.60}. For one list of tokens, write "
                "[tokens]; for a list of strings, [text.tokenise(s) for s in strings]."
            )
        batch.extend(document)
        batch.append(_BREAK)
        if len(batch) >= _TOKENS:
            yield batch
            batch = []
    yield batch


def _number_files(corpus: Corpus, n_jobs: int | None) -> Iterator[tuple[list[str], np.ndarray]]:
    batches = _batches_of_pieces(corpus)
    first = list(islice(batches, _FEW_BATCHES + 1))
    if n_jobs is None and (len(first) <= _FEW_BATCHES or corpus.lemmas):  # each worker would load a dictionary
        n_jobs = 1
    work = partial(_number_pieces, replace(corpus, files=()))
    return in_rounds(work, chain(first, batches), "Reading", n_jobs)


def _batches_of_pieces(corpus: Corpus) -> Iterator[list[Piece]]:
    batch: list[Piece] = []
    size = 0
    for piece in corpus.pieces():
        batch.append(piece)
        size += len(piece.content)
        if size >= _CHARACTERS:
            yield batch
            batch, size = [], 0
    yield batch


def _number_pieces(corpus: Corpus, pieces: list[Piece]) -> tuple[list[str], np.ndarray]:
    numbers = _numbers()
    ids = [np.zeros(0, np.int32)]
    for piece in pieces:
        batch: list[str] = []
        units = list(corpus.tokens(piece))
        for place, tokens in enumerate(units, 1):
            batch += tokens
            if not (piece.continues and place == len(units)) and (tokens or (piece.continued and place == 1)):
                batch.append(_BREAK)
        ids.append(_look_up(numbers, batch))
    return list(numbers)[1:], np.concatenate(ids)
