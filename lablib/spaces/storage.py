"""The file of a word space: NumPy's .npz, with no pickle in it. docs/spaces.md describes the format."""

import json
import os
from collections.abc import Mapping
from typing import Any

import numpy as np
from scipy import sparse

from lablib._support import archives
from lablib.spaces import matrices, memory
from lablib.spaces.matrices import Matrix

FORMAT = 1
_OPTIONAL = ("frequencies", "feature_totals")


def write(path: str | os.PathLike[str], words: list[str], features: list[str], matrix: Matrix, **more: Any) -> None:
    """Write the file. One that is already there is replaced only once the new one is whole."""
    layout, arrays = "dense", {"values": matrix}
    if sparse.issparse(matrix):
        symmetric = words == features and (matrix != matrix.T).nnz == 0
        layout = "triangle" if symmetric else "sparse"
        table = matrices.compact(sparse.triu(matrix)) if symmetric else matrix
        lengths = np.diff(table.indptr)
        gaps = np.diff(table.indices, prepend=0)  # small numbers, which compress well
        firsts = table.indptr[:-1][lengths > 0]
        gaps[firsts] = table.indices[firsts]
        arrays = {"lengths": lengths, "gaps": _planes(gaps), "values": _planes(table.data)}
    header = {"format": FORMAT, "layout": layout, "dtype": matrix.dtype.name, "words": words, "features": features}
    arrays["header"] = np.frombuffer(json.dumps(header).encode(), np.uint8)
    arrays |= {name: np.asarray(more[name]) for name in _OPTIONAL if more[name] is not None}
    archives.write(path, arrays)


def read(path: str | os.PathLike[str]) -> dict[str, Any]:
    """The arguments of the `WordSpace` in a file."""
    with archives.read(path, FORMAT, "a file that WordSpace.save wrote") as (header, arrays):
        size = sum(member.file_size for member in arrays.zip.infolist())
        memory.require(2 * size, f"Loading {path}", "Save a .subset of it on a larger machine.")
        parts = {name: arrays[name] for name in _OPTIONAL if name in arrays}
        return {"words": header["words"], "features": header["features"], "matrix": _matrix(header, arrays)} | parts


def _matrix(header: dict[str, Any], arrays: Mapping[str, np.ndarray]) -> Matrix:
    if header["layout"] == "dense":
        return arrays["values"].astype(np.float32) if header["dtype"] == "float16" else arrays["values"]
    lengths = arrays["lengths"]
    memory.require(
        int(lengths.sum()) * (40 if header["layout"] == "triangle" else 16),
        "Loading this table",
        "Restart the kernel to free memory, or save a .subset of it on a larger machine.",
    )
    starts = np.concatenate([[0], np.cumsum(lengths)])
    index_type = np.int32 if starts[-1] < 2**31 else np.int64
    gaps = _from_planes(arrays["gaps"], np.dtype(index_type))
    firsts = starts[:-1][lengths > 0]
    gaps[firsts[1:]] -= np.add.reduceat(gaps, firsts)[:-1] if len(firsts) else 0  # start each row from 0
    table = sparse.csr_array(
        (_from_planes(arrays["values"], np.dtype(header["dtype"])), gaps.cumsum(out=gaps), starts.astype(index_type)),
        shape=(len(header["words"]), len(header["features"])),
    )
    table.check_format()  # SciPy trusts the indices from here on
    if header["layout"] == "sparse":
        return table
    lower = table.T.tocsr()
    ends = lower.indptr[1:][np.diff(lower.indptr) > 0] - 1
    lower.data[ends[lower.indices[ends] == np.flatnonzero(np.diff(lower.indptr))]] = 0  # the diagonal counts once
    return table + lower


def _planes(numbers: np.ndarray) -> np.ndarray:
    """Row i holds byte i of every number, from the lowest. Rows of zeros at the end are left out."""
    planes = numbers.astype(numbers.dtype.newbyteorder("<")).view(np.uint8).reshape(-1, numbers.itemsize).T
    return np.ascontiguousarray(planes[: np.flatnonzero(planes.any(axis=1)).max(initial=0) + 1])


def _from_planes(planes: np.ndarray, dtype: np.dtype) -> np.ndarray:
    numbers = np.zeros(planes.shape[1], dtype.newbyteorder("<"))
    for place, plane in enumerate(planes):
        numbers.view(np.uint8)[place :: dtype.itemsize] = plane
    return numbers.astype(dtype, copy=False)
