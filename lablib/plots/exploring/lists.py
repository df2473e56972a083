"""Which words' neighbours an explorer stores, and working them out many at a time."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
from scipy import sparse

from lablib import spaces
from lablib.progress import track
from lablib.spaces import WordSpace, matrices, measures

MOST_NEIGHBOURS = 20_000  # in one explorer: ten for each of 2,000 words, which take about 300 kB
_WORK = 4 * 10**9  # stored words times the table's cells, for the words that nobody asked for
_SLOWER = {"cityblock": 20, "kl": 4, "euclidean": 2}  # than the cosine
_AT_ONCE = 6_000_000  # scores
_CONTEXTS, _REASONS = 6, 3  # of a word, and of a pair


class Neighbours(NamedTuple):
    """A word's strongest contexts, and its neighbours with the contexts that add most to each dot product."""

    word: str
    contexts: list[str]
    words: list[str]
    scores: list[float]
    reasons: list[list[str]]


def has_contexts(space: WordSpace) -> bool:
    """Whether the columns have names. The numbers of a reduced space's dimensions would explain nothing."""
    return not all(map(str.isdigit, space.features))


def stored(space: WordSpace, asked: Sequence[str], most: int, n: int, measure: str) -> list[Neighbours]:
    """The lists of the words `asked` for, of the first one's neighbours, and of the space's first words: `most` in all.

    A large table or a slow measure gets fewer, so that nobody waits long. An empty row has no list.
    """
    everything = measures.Vectors(space.matrix)
    usable = everything.lengths > 0
    wanted = [row for row in space.rows(asked) if usable[row]]
    near = space.rows(space.neighbours(space.words[wanted[0]], n, measure).index if wanted else [])
    cells = space.matrix.nnz if sparse.issparse(space.matrix) else space.matrix.size // 4
    affordable = _WORK // max(cells * _SLOWER.get(measure, 1), 1)
    rows = list(dict.fromkeys([*wanted, *near, *np.flatnonzero(usable)[:most]]))
    rows = rows[: max(min(most, max(affordable, len(wanted) + len(near))), len(set(wanted)))]
    step, explained = max(_AT_ONCE // len(space), 1), has_contexts(space)
    return [
        _described(space, row, best, scores, explained)
        for start in track(range(0, len(rows), step), "Finding neighbours")
        for row, best, scores in _nearest(everything, rows[start : start + step], n, measure)
    ]


def _nearest(
    everything: measures.Vectors, rows: list[int], n: int, measure: str
) -> Iterator[tuple[int, np.ndarray, np.ndarray]]:
    """Each row with the rows nearest to it and their scores, by the rules of `WordSpace.neighbours`."""
    block = measures.Vectors(everything.matrix[rows])
    cosine = measure == "cosine"
    closeness = measures.cosines(block, everything) if cosine else -measures.distances(block, everything, measure)
    closeness[:, everything.lengths == 0] = closeness[np.arange(len(rows)), rows] = -np.inf
    for row, scores, best in zip(rows, closeness, spaces.nearest(closeness, n), strict=True):
        best = best[scores[best] > -np.inf]
        yield row, best, scores[best] if cosine else -scores[best]


def _described(space: WordSpace, row: int, best: np.ndarray, scores: np.ndarray, explained: bool) -> Neighbours:
    contexts: list[str] = []
    reasons: list[list[str]] = [[] for _ in best]
    if explained:
        vectors = matrices.dense(space.matrix[[row, *best]])
        columns = np.flatnonzero(vectors[0])
        own = vectors[0, columns].astype(float)
        weights = np.vstack([own, own * vectors[1:, columns]])
        contexts, *reasons = (
            [space.features[columns[i]] for i in strongest if values[i] > 0]
            for values, strongest in zip(weights, spaces.nearest(weights, _CONTEXTS), strict=True)
        )
    words, rounded = [space.words[i] for i in best], (scores.round(2) + 0.0).tolist()
    return Neighbours(space.words[row], contexts, words, rounded, [shared[:_REASONS] for shared in reasons])
