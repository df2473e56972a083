"""The table of words by features that every method here starts from."""

from numbers import Integral
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from scipy import sparse

MAX_BYTES = 1_000_000_000  # for any one working array: a Binder session has 2 GB in all


class Table(NamedTuple):
    """A checked word space."""

    words: pd.Index
    features: pd.Index
    matrix: sparse.csr_array | np.ndarray


def as_table(space: Any) -> Table:
    """Check a `WordSpace`, a frame or an array with a row for each word, and give it one form."""
    words = features = None
    if isinstance(space, pd.DataFrame):
        words, features = space.index, space.columns
    elif hasattr(space, "matrix"):
        words, features, space = space.words, space.features, space.matrix
    try:
        matrix = sparse.csr_array(space, dtype=float) if sparse.issparse(space) else np.asarray(space, dtype=float)
    except (TypeError, ValueError) as error:
        raise ValueError("Expected a word space, or a table of numbers with a row for each word.") from error
    if matrix.ndim != 2 or matrix.shape[0] < 2 or matrix.shape[1] < 1:
        raise ValueError(f"Expected at least two words (rows) and one feature (column), but got shape {matrix.shape}.")
    if not np.isfinite(matrix.data if sparse.issparse(matrix) else matrix).all():
        raise ValueError("The table holds NaN or infinite values. Drop those rows, or fill them with zeros.")
    words = pd.Index(range(matrix.shape[0]) if words is None else words, name="word")
    return Table(words, pd.Index(range(matrix.shape[1]) if features is None else features, name="feature"), matrix)


def check_count(value: Any, what: str, least: int = 1) -> None:
    """Refuse anything but a whole number of at least `least`."""
    if not isinstance(value, Integral) or value < least:
        raise ValueError(f"{what} must be a whole number of at least {least}, not {value!r}.")


def check_memory(cells: float, what: str) -> None:
    """Refuse at once a working array of more than `MAX_BYTES`."""
    if 8 * cells > MAX_BYTES:
        raise ValueError(
            f"{what} would need {8 * cells / 1e9:.1f} GB, and the limit is {MAX_BYTES / 1e9:.0f} GB. "
            "Take fewer words with `space.subset(words)`, or ask for fewer components."
        )


def unit_length(matrix: Any) -> Any:
    """Scale each row to length 1. A row of zeros stays as it is."""
    lengths = np.sqrt((matrix * matrix).sum(axis=1))
    return sparse.diags_array(1 / np.where(lengths > 0, lengths, 1)) @ matrix


def gram(matrix: Any) -> np.ndarray:
    """The dot products of all pairs of rows."""
    if not sparse.issparse(matrix):
        return matrix @ matrix.T
    # A column with m entries costs m^2 steps, so the few full columns go to the much faster dense product.
    columns = sparse.csc_array(matrix)
    is_full = np.diff(columns.indptr) > 0.04 * matrix.shape[0]
    full, rest = np.flatnonzero(is_full), columns[:, ~is_full]
    products = (rest @ rest.T).toarray()
    for start in range(0, len(full), 4096):
        block = columns[:, full[start : start + 4096]].toarray()
        products += block @ block.T
    return products
