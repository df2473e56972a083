"""The few operations that must work alike on sparse and dense tables."""

from collections.abc import Iterator
from typing import Any

import numpy as np
from scipy import sparse

from lablib.spaces import memory

Matrix = Any  # a scipy.sparse.csr_array or a numpy.ndarray

_LARGE = 2_000_000  # stored cells


def compact(matrix: Matrix) -> sparse.csr_array:
    """A sparse table in standard form: no zero or repeated cells, sorted, and with narrow indices if they do."""
    matrix = sparse.csr_array(matrix)
    if not matrix.has_canonical_format or not matrix.data.all():
        matrix = matrix.copy()
        matrix.sum_duplicates()
        matrix.eliminate_zeros()
    if max(matrix.nnz, *matrix.shape) < 2**31:
        matrix.indices, matrix.indptr = sparse.safely_cast_index_arrays(matrix)
    return matrix


def values(matrix: Matrix) -> np.ndarray:
    """The stored cells."""
    return matrix.data if sparse.issparse(matrix) else matrix


def with_values(matrix: sparse.csr_array, data: np.ndarray) -> sparse.csr_array:
    """A table with other values in the same cells. It shares the indices."""
    return sparse.csr_array((data, matrix.indices, matrix.indptr), shape=matrix.shape)


def float_type(matrix: Matrix) -> type[np.floating]:
    """The precision for results: single where the table is large or has it already, and else double."""
    return np.float32 if matrix.dtype == np.float32 or values(matrix).size > _LARGE else np.float64


def as_type(matrix: Matrix, dtype: Any) -> Matrix:
    """The table in another precision, copying as little as possible."""
    converted = values(matrix).astype(dtype, copy=False)
    return with_values(matrix, converted) if sparse.issparse(matrix) else converted


def dense(matrix: Matrix) -> np.ndarray:
    """The table as an array, if there is room for its zeros."""
    if not sparse.issparse(matrix):
        return np.asarray(matrix)
    n, m = matrix.shape
    memory.require(
        n * m * matrix.dtype.itemsize,
        f"Writing out all {n:,} x {m:,} cells",
        "Take a .subset(words), or .reduce(100) the space first.",
    )
    return np.asarray(matrix.toarray())


def blocks(matrix: Matrix) -> Iterator[tuple[slice, Matrix]]:
    """The rows, some at a time and in double precision, so that intermediate results stay small."""
    step = 1 << 18
    if not sparse.issparse(matrix):
        step = max(1, step // matrix.shape[1])
        for start in range(0, len(matrix), step):
            yield slice(start, start + step), matrix[start : start + step].astype(float)
        return
    cuts = np.unique([0, *np.searchsorted(matrix.indptr, range(step, matrix.nnz, step)), matrix.shape[0]])
    for start, stop in zip(cuts, cuts[1:], strict=False):  # noqa: RUF007
        cells = slice(matrix.indptr[start], matrix.indptr[stop])
        parts = matrix.data[cells].astype(float), matrix.indices[cells], matrix.indptr[start : stop + 1] - cells.start
        yield slice(start, stop), sparse.csr_array(parts, shape=(stop - start, matrix.shape[1]))


def row_sums(matrix: Matrix, function: Any = np.asarray) -> np.ndarray:
    """Each row's sum of `function(cell)`, which must be 0 for 0."""
    sums = np.zeros(matrix.shape[0])
    for rows, block in blocks(matrix):
        sums[rows] = (with_values(block, function(block.data)) if sparse.issparse(block) else function(block)).sum(
            axis=1
        )
    return sums


def column_sums(matrix: Matrix) -> np.ndarray:
    """Each column's sum, in double precision."""
    return np.asarray(sum(block.sum(axis=0) for _, block in blocks(matrix)))


def reciprocal(x: np.ndarray) -> np.ndarray:
    """1 / x, and 0 where x is 0: an empty row stays empty."""
    return np.divide(1, x, out=np.zeros(np.shape(x)), where=x != 0)


def scale_rows(matrix: Matrix, factors: np.ndarray) -> Matrix:
    """Each row times its factor."""
    factors = factors.astype(float_type(matrix))
    if not sparse.issparse(matrix):
        return np.multiply(matrix, factors[:, None], dtype=factors.dtype)
    data = np.repeat(factors, np.diff(matrix.indptr))
    data *= matrix.data
    return with_values(matrix, data)


def products(a: Matrix, b: Matrix) -> np.ndarray:
    """The dot product of each row of `a` with each row of `b`. Both hold floats."""
    if not sparse.issparse(a):
        return np.asarray(a @ b.T)
    if a.shape[0] <= 8:
        return np.array([b @ row for row in a.toarray()])
    # By Zipf's law a few columns are nearly full and the rest nearly empty. Each kind gets its own product.
    full = np.bincount(a.indices, minlength=a.shape[1]) * np.bincount(b.indices, minlength=b.shape[1])
    full = full > a.shape[0] * b.shape[0] / 150
    result = (a[:, ~full] @ b[:, ~full].T).toarray()
    columns, step = np.flatnonzero(full), max(1, (1 << 23) // (a.shape[0] + b.shape[0]))
    for start in range(0, len(columns), step):
        left = a[:, columns[start : start + step]].toarray()
        result += left @ (left if b is a else b[:, columns[start : start + step]].toarray()).T
    return np.asarray(result)
