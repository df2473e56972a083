"""From a corpus to a table of counts (thesis 4.4.1 to 4.4.3)."""

from collections.abc import Iterable, Iterator

import numpy as np
from scipy import sparse

from lablib import text
from lablib._support import arguments
from lablib.spaces import matrices, memory, windows
from lablib.spaces.space import WordSpace
from lablib.spaces.vocabulary import Names, as_list
from lablib.text.numbering import in_rounds

_GROWTH = 0.7  # Heaps's law for pairs: filled cells grow at least about as fast as this power of the text's length


def count(
    documents: Iterable[Iterable[str]],
    window: int | tuple[int, int] | str = 2,
    *,
    n_words: int | None = None,
    n_features: int | None = None,
    min_count: int = 1,
    words: Iterable[str] | None = None,
    features: Iterable[str] | None = None,
    stop_words: Iterable[str] = (),
    weighted: bool = False,
    columns: str = "together",
    full_windows: bool = False,
    n_jobs: int | None = None,
) -> WordSpace:
    """Count how often each word meets each context. No window crosses from one document to the next.

    Parameters
    ----------
    documents
        Lists of tokens, `text.read(...)` or `text.number(...)`. They are read once.
    window
        So many tokens on each side; or `(left, right)`; or "sentence", all the other tokens of the same list
        (files are cut into sentences for it); or "document", which gives a column to each list.
    n_words, n_features, min_count, stop_words
        Keep so many of the most frequent words as rows, and as columns; and only those that occur `min_count`
        times and are not stop words. A word that is left out still takes up its place in a window.
    words, features
        The rows, or the columns, given outright. Like `stop_words`, they are folded as the tokens are. However
        the rows are chosen, the space remembers the whole text's column totals, so PMI does not depend on it.
    weighted
        In a window of n, the nearest token counts n times, the next n - 1, and the farthest once.
    columns
        "together"; "sides", for "the:L" and "the:R"; or "positions", for "the:-2", "the:+1" and so on.
    full_windows
        Skip the tokens that stand too near an end for a whole window, as Table 4.1 does.
    n_jobs
        The number of workers: by default up to four, or as `joblib.parallel_config` says. The result
        does not depend on it.

    Examples
    --------
    >>> count([["to", "be", "or", "not", "to", "be"]], window=1).to_frame()
         be  to  not  or
    be    0   2    0   1
    to    2   0    1   0
    not   0   1    0   1
    or    1   0    1   0
    """
    sides = _sides(window)
    arguments.one_of(("together", "sides", "positions"), columns=columns)
    if sides is None and (weighted or full_windows or columns != "together"):
        raise ValueError(f"`weighted`, `columns` and `full_windows` need a window of so many words, not {window!r}.")
    if window == "document" and (n_features is not None or features is not None):
        raise ValueError("With window='document' the features are the documents. Limit the rows, with `n_words`.")
    if (words is not None and n_words is not None) or (features is not None and n_features is not None):
        raise ValueError("Give `words` or `n_words`, not both; and likewise `features` or `n_features`.")
    arguments.whole(n_words=n_words, n_features=n_features, min_count=min_count, optional=True)
    stop_words = arguments.strings(stop_words=stop_words)
    source = documents.source if isinstance(documents, text.Numbered) else documents
    if window == "sentence" and isinstance(source, text.Corpus) and source.unit != "sentence":
        documents = source.in_sentences()

    corpus = text.number(documents, n_jobs=n_jobs)
    if not corpus.n_tokens:
        raise ValueError("There is nothing to count: the documents hold no words. (A generator can be read only once.)")
    ranked = _ranked(corpus, min_count, set(corpus.spelled(stop_words)) if stop_words else set())
    row_names, row = _places(corpus, ranked[:n_words], words)
    names, column = _places(corpus, ranked[:n_features], features)
    if row.max() < 0 or column.max() < 0:
        raise ValueError(
            f"No word of the text is left to count: the most frequent occurs {corpus.frequencies.max():,} times. "
            "Lower `min_count`, and look at `stop_words`, `words` and `features`."
        )
    frequencies = np.zeros(len(row_names) + 1, np.int64)
    frequencies[row[:-1]] = corpus.frequencies
    # The words that have no row share a last one, which is counted for the sake of the columns' totals.
    rest = bool((row[:-1] < 0).any())
    square = np.array_equal(row, column) and sides is not None and columns == "together"
    row[:-1][row[:-1] < 0] = len(row_names)
    shape = len(row_names) + rest, len(names) + (rest and square)
    column = row if square else column  # so that a symmetric table stays so, and only half of it is counted

    if window == "document":
        matrix = sparse.vstack(list(_tables(windows.Documents(row, column, shape), corpus, n_jobs))).T.tocsr()
        names = list(map(str, range(corpus.n_documents)))
    elif sides is None:
        matrix = windows.total(_tables(windows.Sentences(row, column, shape), corpus, n_jobs))
    else:
        context = windows.Window(row, column, shape, *sides, weighted, columns, full_windows)
        endings = list(dict.fromkeys(context.blocks().values()))
        memory.require(200 * len(names) * len(endings), f"{len(names) * len(endings):,} columns", windows.WAY_OUT)
        matrix = windows.total(_tables(context, corpus, n_jobs))
        if context.mirrored:
            matrix = windows.add(matrix, matrix.T.tocsr())
        if columns != "together":
            names = [name + ending for name in names for ending in endings]
    totals = matrices.column_sums(matrix)[: len(names)] if rest else None
    matrix.resize(len(row_names), len(names))
    return WordSpace(row_names, names, matrix, frequencies[:-1], totals)


def _sides(window: int | tuple[int, int] | str) -> tuple[int, int] | None:
    if isinstance(window, str) and window in ("sentence", "document"):
        return None
    sides = tuple(window) if isinstance(window, tuple | list) else (window, window)
    sizes = [int(side) for side in sides if isinstance(side, int | np.integer) and 0 <= side <= 1000]
    if len(sides) != 2 or len(sizes) != 2 or not any(sizes):
        raise ValueError(
            f"`window` is a number from 1 to 1,000, a pair such as (2, 0), 'sentence' or 'document', not {window!r}."
        )
    return sizes[0], sizes[1]


def _ranked(corpus: text.Numbered, min_count: int, stop_words: set[str]) -> np.ndarray:
    """The words' numbers from the most frequent down, and in alphabetical order where they tie."""
    kept = corpus.frequencies >= min_count
    if stop_words:
        kept &= [word not in stop_words for word in corpus.words]
    numbers = np.array(sorted(np.flatnonzero(kept).tolist(), key=corpus.words.__getitem__), dtype=np.intp)
    return numbers[np.argsort(-corpus.frequencies[numbers], kind="stable")]


def _places(corpus: text.Numbered, ranked: np.ndarray, given: Iterable[str] | None) -> tuple[list[str], np.ndarray]:
    """The given words, or else the ranked ones; and the place among them of each word of the corpus, or -1."""
    if given is not None:
        place = {word: i for i, word in enumerate(dict.fromkeys(corpus.spelled(as_list(given))))}
        return list(place), np.array([*(place.get(word, -1) for word in corpus.words), -1], dtype=np.int32)
    places = np.full(len(corpus.words) + 1, -1, dtype=np.int32)
    places[ranked] = np.arange(len(ranked))
    return Names(corpus.words).take(ranked), places


def _tables(context: windows.Context, corpus: text.Numbered, n_jobs: int | None) -> Iterator[sparse.csr_array]:
    """The counts of each stretch. The first shows whether the whole would fit."""
    stretches = iter(context.stretches(corpus))
    ids = next(stretches)
    first = context.count(ids)
    share = min(1, len(ids) / corpus.size)
    if isinstance(context, windows.Documents):
        cells = first.nnz / share
    else:
        cells = min(first.nnz / share**_GROWTH, first.shape[0] * first.shape[1])
    memory.require(20 * cells, f"A table of some {cells:,.0f} filled cells", windows.WAY_OUT)
    yield first
    if share < 1:
        yield from in_rounds(context.count, stretches, "Counting", n_jobs, threads=True)
