"""A word space as LDA sees it (Table 4.5): each word a document, whose tokens are its contexts."""

from typing import Any

import numpy as np
from scipy import sparse

from lablib.categories.tables import as_table
from lablib.spaces import WordSpace, matrices

_BLOCK = 1 << 20  # cells of the dense product to hold at a time


def round_up(space: Any) -> WordSpace:
    """Weights as whole numbers of tokens: the thesis rounds PPMI up. Counts stay as they are.

    Examples
    --------
    >>> round_up([[0.0, 0.2, 3.0, 3.1]]).dense().tolist()
    [[0, 1, 3, 4]]
    """
    table = as_table(space)
    matrix = matrices.compact(table.matrix)
    values = matrix.data.astype(float)
    if not len(values):
        raise ValueError("The table holds only zeros, so there are no tokens to find topics in.")
    if values.min() < 0:
        raise ValueError("LDA needs counts or PPMI, and this table has negative values. Use it before any reduction.")
    if values.min() < values.max() <= 1:
        raise ValueError(
            "No value is above 1, so rounding up would make them all alike. Pass counts, or PPMI whose rows "
            "are not scaled to length 1."
        )
    return WordSpace(table.words, table.features, matrices.with_values(matrix, np.ceil(values).astype(np.int64)))


def hold_out(space: Any, share: float = 0.1, seed: int = 0) -> tuple[WordSpace, WordSpace]:
    """Split the tokens at random into those to train on and a `share` to test on."""
    if not 0 < share < 1:
        raise ValueError(f"The share to hold out must lie between 0 and 1, not {share}.")
    tokens = round_up(space)
    test = matrices.with_values(tokens.matrix, np.random.default_rng(seed).binomial(tokens.matrix.data, share))
    return WordSpace(tokens.words, tokens.features, tokens.matrix - test), WordSpace(
        tokens.words, tokens.features, test
    )


def cell_probabilities(counts: sparse.csr_array, theta: np.ndarray, phi: np.ndarray) -> np.ndarray:
    """p(feature | word) = sum over topics of theta times phi (equation 4.33), for the stored cells of `counts`."""
    n, width = counts.shape
    result, step = np.empty(counts.nnz, theta.dtype), max(1, _BLOCK // width)
    for start in range(0, n, step):
        ends = counts.indptr[start : start + step + 1]
        places = np.repeat(np.arange(len(ends) - 1) * width, np.diff(ends)) + counts.indices[ends[0] : ends[-1]]
        result[ends[0] : ends[-1]] = (theta[start : start + step] @ phi).take(places)
    return result


def log_likelihood(counts: sparse.csr_array, probabilities: np.ndarray) -> float:
    """The mean log probability of a token, from `cell_probabilities`."""
    return float(np.sum(counts.data * np.log(probabilities), dtype=float) / counts.data.sum(dtype=float))
