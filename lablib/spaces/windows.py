"""The contexts of thesis 4.4.2. Each counts one stretch of a numbered corpus into a sparse table."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

import numpy as np
from scipy import sparse

from lablib.spaces import matrices, memory
from lablib.text.numbering import END, Numbered

PAIRS = 1 << 22  # counted at a time
WAY_OUT = "Keep fewer words or features (n_words=, n_features=, min_count=), or take a smaller window."


@dataclass(frozen=True)
class Context:
    """What all contexts share.

    Attributes
    ----------
    row, column
        The row and the column of each word's number, or -1 if it has none. Their last entry is for `END`.
    shape
        How many words have a row, and how many a column.
    """

    row: np.ndarray
    column: np.ndarray
    shape: tuple[int, int]

    def stretches(self, corpus: Numbered) -> Iterable[np.ndarray]:
        return corpus.whole_documents(PAIRS // 8)

    def count(self, ids: np.ndarray) -> sparse.csr_array:
        raise NotImplementedError

    def bags(self, ids: np.ndarray, place: np.ndarray, width: int) -> sparse.csr_array:
        """How often each document holds each word."""
        ends = ids == END
        kept = place[ids] >= 0
        return tally([(np.cumsum(ends)[kept] * width + place[ids][kept])], (int(ends.sum()), width))


class Documents(Context):
    """A row for each document and a column for each word."""

    def count(self, ids: np.ndarray) -> sparse.csr_array:
        return self.bags(ids, self.row, self.shape[0])


class Sentences(Context):
    """Each token meets every other token of its list."""

    def count(self, ids: np.ndarray) -> sparse.csr_array:
        words, features = self.bags(ids, self.row, self.shape[0]), self.bags(ids, self.column, self.shape[1])
        cells = np.diff(words.indptr).astype(float) * np.diff(features.indptr)
        memory.require(
            36 * max(cells.max(), min(cells.sum(), self.shape[0] * self.shape[1]) / 4),
            "Pairing every word of each list with every other",
            f"If your lists are whole documents, cut them into sentences. {WAY_OUT}",
        )
        both = ids[(self.row[ids] >= 0) & (self.column[ids] >= 0)]
        itself = tally([self.row[both].astype(np.int64) * self.shape[1] + self.column[both]], self.shape)
        return matrices.compact(matrices.as_type(words.T.tocsr(), np.int64) @ features - itself)


@dataclass(frozen=True)
class Window(Context):
    """Each token meets the `left` tokens before it and the `right` tokens after it."""

    left: int
    right: int
    weighted: bool
    columns: str
    full: bool

    def blocks(self) -> dict[int, str]:
        """What the names of the columns end in, for each offset."""
        offsets = [*range(-self.left, 0), *range(1, self.right + 1)]
        if self.columns == "positions":
            return {offset: f":{offset:+}" for offset in offsets}
        return {offset: "" if self.columns == "together" else ":L" if offset < 0 else ":R" for offset in offsets}

    @property
    def mirrored(self) -> bool:
        """Whether the table is symmetric, so that looking to the right is enough."""
        plain = self.left == self.right and self.columns == "together" and not self.full
        return plain and np.array_equal(self.row, self.column)

    def stretches(self, corpus: Numbered) -> Iterator[np.ndarray]:
        step = max(PAIRS // (self.left + self.right), 1 << 12)
        for start in range(0, corpus.size, step):
            yield corpus.ids(start - self.left, min(start + step, corpus.size) + self.right)

    def count(self, ids: np.ndarray) -> sparse.csr_array:
        blocks = self.blocks()
        block_number = {ending: i for i, ending in enumerate(dict.fromkeys(blocks.values()))}
        shape = self.shape[0], self.shape[1] * len(block_number)
        # One number names each cell, so that one sort brings the occurrences of a pair together.
        key_type = np.uint32 if shape[0] * shape[1] < 2**32 else np.int64
        rows, columns, inside = self.row[ids], self.column[ids], ids != END
        starts = rows.astype(key_type) * key_type(shape[1])
        places = columns.astype(key_type) * key_type(len(block_number))
        usable = columns >= 0

        def at(offset: int) -> slice:
            return slice(self.left + offset, len(ids) - self.right + offset)

        targets = rows[at(0)] >= 0
        for offset in blocks if self.full else ():
            targets &= inside[at(offset)]
        by_weight: dict[int, list[np.ndarray]] = {}
        for sign, reach in [(1, self.right), (-1, 0 if self.mirrored else self.left)]:
            open_windows = targets.copy()
            for distance in range(1, reach + 1):
                offset = sign * distance
                open_windows &= inside[at(offset)]
                if not open_windows.any():
                    break
                keys = (starts[at(0)] + places[at(offset)])[open_windows & usable[at(offset)]]
                if block := block_number[blocks[offset]]:
                    keys += key_type(block)
                by_weight.setdefault(reach - distance + 1 if self.weighted else 1, []).append(keys)
        return total(tally(keys, shape, weight) for weight, keys in (by_weight or {1: [starts[:0]]}).items())


def tally(keys: list[np.ndarray], shape: tuple[int, int], weight: int = 1) -> sparse.csr_array:
    """A table of how often each key, row * width + column, occurs."""
    ordered = np.concatenate(keys)
    ordered.sort()
    is_first = np.ones(len(ordered) + 1, dtype=bool)
    np.not_equal(ordered[1:], ordered[:-1], out=is_first[1:-1])
    firsts = np.flatnonzero(is_first)
    cells = ordered[firsts[:-1]]
    row_starts = np.arange(shape[0] + 1, dtype=cells.dtype) * cells.dtype.type(shape[1])
    pointers = np.searchsorted(cells, row_starts).astype(np.int32)
    cells -= np.repeat(row_starts[:-1], np.diff(pointers))
    counts = np.multiply(np.diff(firsts), weight, dtype=np.int32 if len(ordered) * weight < 2**31 else np.int64)
    table = sparse.csr_array((counts, cells.astype(np.int32), pointers), shape=shape)
    table.has_canonical_format = True
    return table


def total(tables: Iterable[sparse.csr_array]) -> sparse.csr_array:
    """The sum of many tables. Adding those of like size first saves going through the largest each time."""
    stack: list[sparse.csr_array] = []
    for table in tables:
        stack.append(table)
        while len(stack) > 1 and 2 * stack[-1].nnz >= stack[-2].nnz:
            stack.append(add(stack.pop(), stack.pop()))
    while len(stack) > 1:
        stack.append(add(stack.pop(), stack.pop()))
    return stack[0]


def add(a: sparse.csr_array, b: sparse.csr_array) -> sparse.csr_array:
    """The sum of two tables of counts, in 32 bits where that is safe."""
    memory.require(16 * (a.nnz + b.nnz), f"A table of {a.nnz + b.nnz:,} cells", WAY_OUT)
    dtype = np.int32 if int(a.data.max(initial=0)) + int(b.data.max(initial=0)) < 2**31 else np.int64
    return matrices.as_type(a, dtype) + matrices.as_type(b, dtype)
