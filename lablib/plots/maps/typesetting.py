"""Fitting a unit's words into its hexagon or square. All lengths are in points."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from matplotlib.backends.backend_agg import RendererAgg
from matplotlib.font_manager import FontProperties

SMALLEST = 6.0
_SHRINK = 2.0  # by so much at most, to give each word a line of its own
_LINE, _GAP = 1.12, 0.7  # font sizes from line to line, and for a comma and a space
_FILL = 0.92  # of a cell's width and height
_DPI = 100  # of the workbook's figures
_MOST = 80  # words that are ever tried in one cell


class Placed(NamedTuple):
    """A text's centre, measured from the cell's. `number` is the word's, or None for the count of words left out."""

    text: str
    number: int | None
    right: float
    down: float
    size: float


def typeset(words: Sequence[str], cell: float, hexagonal: bool, largest: float) -> list[Placed]:
    """As many of the first words as fit a cell of this width, in the largest type that holds them."""
    for count, size, lines in _attempts(len(words), cell, largest):
        downs = (np.arange(lines) - (lines - 1) / 2) * _LINE * size
        # A hexagon narrows towards its top and its bottom.
        widths = np.minimum(cell, 2 * cell - 2 * 3**0.5 * (np.abs(downs) + size / 3)) if hexagonal else [cell] * lines
        room = _FILL * np.array(widths) / size + _GAP
        texts: dict[int | None, str] = dict(enumerate(words[:count]))
        rows: list[list[int | None]] = [[] for _ in downs]
        # Only a word that is too long for the cell itself is ever set smaller than the smallest type.
        limit = room.max() - _GAP if size <= SMALLEST else np.inf
        lengths: dict[int | None, float] = {number: min(_length(text, size), limit) for number, text in texts.items()}
        if count < len(words):
            texts[None] = f"+{len(words) - count}"
            lengths[None] = _length(texts[None], size)
            room[-1] -= lengths[None] + _GAP
        for number in sorted(range(count), key=lambda number: -lengths[number]):
            row = int(room.argmax())
            rows[row].append(number)
            room[row] -= lengths[number] + _GAP
        if room.min() < -1e-9 and count:
            continue
        rows[-1] += [None] * (None in texts)
        placed = []
        for members, down in zip(rows, downs, strict=True):
            left = -(sum(lengths[member] + _GAP for member in members) - _GAP) / 2
            for member in members:
                comma = "" if member == members[-1] else ","
                centre = left + (lengths[member] + _length(comma, size)) / 2
                shrink = lengths[member] / _length(texts[member], size) if lengths[member] else 1
                placed.append(Placed(texts[member] + comma, member, centre * size, down, size * shrink))
                left += lengths[member] + _GAP
        return placed
    return []


def _attempts(n_words: int, cell: float, largest: float) -> Iterator[tuple[int, float, int]]:
    """Numbers of words, sizes and numbers of lines, from the most to the least handsome."""
    smallest = min(SMALLEST, largest)
    sizes = [*np.arange(largest, smallest, -0.5), smallest]
    fitting = {size: max(int(_FILL * cell / (_LINE * size)), 1) for size in sizes}
    if 0 < n_words <= _MOST:
        yield from (
            (n_words, size, n_words) for size in sizes if size >= largest - _SHRINK and n_words <= fitting[size]
        )
        for size in sizes:
            most = min(n_words, fitting[size])  # the outermost lines may be too short for any word
            yield from ((n_words, size, lines) for lines in range(most, max(most - 3, 0), -1))
    for count in reversed(range(min(n_words, _MOST))):
        yield count, smallest, min(count + 1, fitting[smallest])


@lru_cache(maxsize=20_000)
def _length(text: str, size: float) -> float:
    """In font sizes. It depends on the size, since small letters are rounded to whole pixels."""
    pixels = RendererAgg(1, 1, _DPI).get_text_width_height_descent(text, FontProperties(size=size), ismath=False)[0]
    return pixels * 72 / _DPI / size
