"""Pair the sentences of a text with those of its translation, by length alone (Gale and Church 1993)."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray
from scipy.special import log_ndtr

from lablib._support import arguments

# How often i sentences are translated by j, and the variance of a translation's length per character.
# Both are Gale and Church's estimates.
PRIORS = {(1, 1): 0.89, (2, 1): 0.089, (1, 2): 0.089, (2, 2): 0.011, (1, 0): 0.0099, (0, 1): 0.0099}
VARIANCE = 6.8
MAX_SENTENCES = 20_000

_MOVES = list(PRIORS)


def align(first: Sequence[str], second: Sequence[str]) -> list[tuple[str, str]]:
    """The likeliest pairing of two lists of sentences (or of paragraphs), in order.

    Two sentences that are translated by one are joined with a space. A sentence with no counterpart is left out.
    Lengths are measured against the whole texts' ratio, so a language that needs fewer characters is not at a loss.

    Examples
    --------
    >>> align(["It rains.", "We stay in.", "Nobody minds that at all."], ["Sataa, joten jäämme.", "Se ei haittaa ketään."])
    [('It rains. We stay in.', 'Sataa, joten jäämme.'), ('Nobody minds that at all.', 'Se ei haittaa ketään.')]
    """  # noqa: E501
    first, second = _sentences(first), _sentences(second)
    lengths = [np.array([len(sentence) for sentence in side], dtype=float) for side in (first, second)]
    pairs, i, j = [], 0, 0
    for di, dj in _best_moves(lengths[0], lengths[1] * lengths[0].sum() / lengths[1].sum()):
        if di and dj:
            pairs.append((" ".join(first[i : i + di]), " ".join(second[j : j + dj])))
        i, j = i + di, j + dj
    return pairs


def _sentences(side: Sequence[str]) -> list[str]:
    kept = [sentence.strip() for sentence in arguments.strings(sentences=side) if sentence.strip()]
    if not kept:
        raise ValueError("One of the two texts has no sentences, so there is nothing to pair.")
    if len(kept) > MAX_SENTENCES:
        raise ValueError(
            f"{len(kept):,} sentences are more than the {MAX_SENTENCES:,} that can be aligned at once. "
            "Align the texts chapter by chapter, which is also more accurate."
        )
    return kept


def _mismatch(a: NDArray[np.float64], b: NDArray[np.float64]) -> NDArray[np.float64]:
    """Minus the log probability that a text and its translation differ in length as much as a and b do."""
    deviations = np.abs(a - b) / np.sqrt(VARIANCE * (a + b) / 2)
    return -np.log(2) - log_ndtr(-deviations)


def _best_moves(a: NDArray[np.float64], b: NDArray[np.float64]) -> list[tuple[int, int]]:
    """The cheapest path through the table whose cell (i, j) has aligned i sentences of `a` with j of `b`."""
    spans_a, spans_b = ({1: x, 2: x[:-1] + x[1:]} for x in (a, b))
    costs = {}
    for di, dj in _MOVES[:4]:  # few lengths are distinct, so each is priced once
        (rows, row_of), (columns, column_of) = (np.unique(x, return_inverse=True) for x in (spans_a[di], spans_b[dj]))
        costs[di, dj] = _mismatch(rows[:, None], columns) - np.log(PRIORS[di, dj]), row_of, column_of
    skip_a = _mismatch(a, 0 * a) - np.log(PRIORS[1, 0])
    skipped_b = np.append(0, np.cumsum(_mismatch(b, 0 * b) - np.log(PRIORS[0, 1])))

    choices = np.full((len(a) + 1, len(b) + 1), _MOVES.index((0, 1)), dtype=np.int8)
    above = [skipped_b]  # the last rows of the table, the newest first
    for i in range(1, len(a) + 1):
        options = np.full((5, len(b) + 1), np.inf)
        for move, ((di, dj), (cost, row_of, column_of)) in enumerate(costs.items()):
            if di <= i:
                options[move, dj:] = above[di - 1][:-dj] + cost[row_of[i - di]][column_of]
        options[4] = above[0] + skip_a[i - 1]
        # Skipping sentences of b moves along the row, which a running minimum settles in one step.
        arrived = options.min(axis=0) - skipped_b
        best = np.minimum.accumulate(arrived)
        np.copyto(choices[i], options.argmin(axis=0), where=arrived <= best, casting="unsafe")
        above = [best + skipped_b, above[0]]

    moves, i, j = [], len(a), len(b)
    while i or j:
        moves.append(_MOVES[choices[i, j]])
        i, j = i - moves[-1][0], j - moves[-1][1]
    return moves[::-1]
