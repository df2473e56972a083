"""The distances of the thesis's Table 4.3, and the two for binary vectors that its text names."""

from functools import cached_property

import numpy as np
from scipy import sparse
from scipy.spatial.distance import cdist
from scipy.special import xlogy

from lablib._support import arguments
from lablib.spaces import matrices, memory
from lablib.spaces.matrices import Matrix

MEASURES = ("cosine", "euclidean", "cityblock", "kl", "dice", "jaccard")
_OTHER_NAMES = {"city-block": "cityblock", "manhattan": "cityblock", "kullback-leibler": "kl"}

# KL is infinite where the second word lacks a context. So this share of each distribution is spread evenly.
KL_SMOOTHING = 1e-9
_PAIRS_AT_ONCE = 500


def measure_name(measure: str) -> str:
    """The standard name of a measure."""
    name = _OTHER_NAMES.get(str(measure).lower(), str(measure).lower())
    arguments.one_of(MEASURES, measure=name)
    return name


class Vectors:
    """The rows of a table, with whatever a measure needs of them worked out once."""

    def __init__(self, matrix: Matrix) -> None:
        self.matrix = matrix

    @cached_property
    def real(self) -> Matrix:
        return matrices.as_type(self.matrix, matrices.float_type(self.matrix))

    @cached_property
    def double(self) -> Matrix:
        return matrices.as_type(self.matrix, np.float64)

    @cached_property
    def lengths(self) -> np.ndarray:
        return np.sqrt(matrices.row_sums(self.matrix, np.square))

    @cached_property
    def sums(self) -> np.ndarray:
        return matrices.row_sums(self.matrix, np.abs)

    @cached_property
    def column_sums(self) -> np.ndarray:
        return matrices.column_sums(self.matrix)

    @cached_property
    def binary(self) -> Matrix:
        present = (matrices.values(self.matrix) != 0).astype(np.float32)
        return matrices.with_values(self.matrix, present) if sparse.issparse(self.matrix) else present

    @cached_property
    def sizes(self) -> np.ndarray:
        return matrices.row_sums(self.binary)

    @cached_property
    def logs(self) -> tuple[sparse.csr_array, np.ndarray]:
        """The log of each smoothed probability, less that of an empty cell so that it stays sparse; and row sums."""
        logs = self.probabilities()
        logs.data *= (1 - KL_SMOOTHING) * logs.shape[1] / KL_SMOOTHING
        np.log1p(logs.data, out=logs.data)
        return logs, logs.sum(axis=1)

    def probabilities(self) -> sparse.csr_array:
        if matrices.values(self.matrix).min(initial=0) < 0:
            raise ValueError("KL compares probabilities, and this space has negative values. Use it on counts or PPMI.")
        table = sparse.csr_array(self.matrix)
        return matrices.with_values(table, table.data / np.repeat(self.sums, np.diff(table.indptr)))


def cosines(a: Vectors, b: Vectors) -> np.ndarray:
    """The cosine of each row of `a` with each row of `b`. It is 0 for an empty row."""
    result = _products(a.real, b.real)
    result *= matrices.reciprocal(a.lengths)[:, None]
    result *= matrices.reciprocal(b.lengths)
    return result.clip(-1, 1, out=result)


def paired_cosines(table: Vectors, rows: np.ndarray, others: np.ndarray) -> np.ndarray:
    """The cosine of each of `rows` with the one of `others` beside it."""
    parts = (slice(start, start + _PAIRS_AT_ONCE) for start in range(0, len(rows), _PAIRS_AT_ONCE))
    dots = np.concatenate([(table.real[rows[part]] * table.real[others[part]]).sum(axis=1) for part in parts])
    return dots * matrices.reciprocal(table.lengths[rows] * table.lengths[others])


def distances(a: Vectors, b: Vectors, measure: str) -> np.ndarray:
    """The distance from each row of `a` to each row of `b`."""
    match measure_name(measure):
        case "cosine":
            return 1 - cosines(a, b)
        case "euclidean":
            both = a.lengths[:, None] ** 2 + b.lengths**2
            squares = both - 2 * _products(a.double, b.double)
            return np.sqrt(np.where(squares > 1e-14 * both, squares, 0))  # the rest is rounding
        case "cityblock":
            return _cityblock(a, b)
        case "kl":
            return _kl(a, b)
        case name:
            shared, sizes = _products(a.binary, b.binary), a.sizes[:, None] + b.sizes
            return (sizes - 2 * shared) * matrices.reciprocal(sizes if name == "dice" else sizes - shared)


def _require_room(a: Matrix, b: Matrix) -> None:
    n, m = a.shape[0], b.shape[0]
    memory.require(28 * n * m, f"Comparing {n:,} words with {m:,}", "Give a shorter list of words, or use .neighbours.")


def _products(a: Matrix, b: Matrix) -> np.ndarray:
    _require_room(a, b)
    # A large `b` sets the precision, since converting it would cost more than the product.
    dtype = b.dtype if matrices.values(b).size >= matrices.values(a).size else a.dtype
    left = matrices.as_type(a, dtype)
    return matrices.products(left, left if b is a else matrices.as_type(b, dtype)).astype(float, copy=False)


def _cityblock(a: Vectors, b: Vectors) -> np.ndarray:
    _require_room(a.matrix, b.matrix)
    if not sparse.issparse(b.matrix):
        return np.asarray(cdist(a.matrix, b.matrix, "cityblock"))
    result = a.sums[:, None] + b.sums  # right for two rows that share no column; the shared ones are mended below
    for i in range(len(result)):
        row = a.real[[i]]
        shared = matrices.as_type(b.real[:, row.indices], np.float64)
        x, y = row.data[shared.indices], shared.data
        result[i] += matrices.with_values(shared, np.abs(x - y) - np.abs(x) - np.abs(y)).sum(axis=1)
    return result.clip(0)


def _kl(a: Vectors, b: Vectors) -> np.ndarray:
    n = a.matrix.shape[1]
    floor, p, (logs, log_sums) = KL_SMOOTHING / n, a.probabilities(), b.logs
    p_log_p = matrices.row_sums(p, lambda x: xlogy(q := (1 - KL_SMOOTHING) * x + floor, q))
    p_log_p += (n - np.diff(p.indptr)) * xlogy(floor, floor)
    p_log_q = (1 - KL_SMOOTHING) * _products(p, logs) + floor * log_sums + np.log(floor)
    result = (p_log_p[:, None] - p_log_q).clip(0)
    result[a.sums == 0] = result[:, b.sums == 0] = np.inf  # an empty row is no distribution
    return result
