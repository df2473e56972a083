"""Fewer dimensions: SVD (thesis 4.6.2), PCA (4.6.3) and random projection."""

import numpy as np
from scipy import linalg, sparse
from scipy.sparse.linalg import LinearOperator, eigsh

from lablib.spaces import matrices, memory
from lablib.spaces.matrices import Matrix

REDUCTIONS = ("svd", "pca", "random")
_SHORT_SIDE = 2500  # up to here, forming the Gram matrix beats iterating


def reduce(matrix: Matrix, k: int, method: str, power: float, seed: int) -> np.ndarray:
    """The rows in `k` dimensions."""
    n, m = matrix.shape
    if method not in REDUCTIONS:
        raise ValueError(f"There is no reduction {method!r}. Choose from {', '.join(REDUCTIONS)}.")
    most = m if method == "random" else min(n, m)
    if not isinstance(k, int | np.integer) or not 1 <= k <= most:
        raise ValueError(f"A table of {n:,} x {m:,} can be reduced to between 1 and {most:,} dimensions, not {k!r}.")
    if not 0 <= power < np.inf:
        raise ValueError(f"`power` must be 0 or more, not {power!r}.")
    short = min(n, m)
    direct = method != "random" and (short <= _SHORT_SIDE or k > short // 4)
    memory.require(
        8 * (4 * (n + m) * k + direct * 4 * short**2 + 2 * matrices.values(matrix).size),
        f"Reducing {n:,} x {m:,} to {k:,} dimensions",
        "Ask for fewer dimensions, or take a .subset of the words or features.",
    )
    dtype = matrices.float_type(matrix)
    if method == "random":
        directions = np.random.default_rng(seed).standard_normal((m, k)) / np.sqrt(k)
        return np.asarray(matrices.as_type(matrix, dtype) @ directions.astype(dtype))
    mean = matrices.column_sums(matrix) / n if method == "pca" else np.zeros(m)
    scores = _scores(matrices.as_type(matrix, np.float64), mean, k, direct, seed)
    singular = np.linalg.norm(scores, axis=0)
    # Beyond the table's rank there is only rounding noise, which a low power would blow up.
    real = singular > 1e-6 * max(singular.max(), np.linalg.norm(mean))
    factors = np.where(real, singular, 1) ** (power - 1) * real
    heaviest = np.abs(scores * matrices.reciprocal(singular)).round(9).argmax(axis=0)
    return np.asarray(scores * (factors * np.sign(scores[heaviest, np.arange(k)])), dtype)


def _scores(x: Matrix, mean: np.ndarray, k: int, direct: bool, seed: int) -> np.ndarray:
    """U D of `x - mean`, from the eigenvectors of the smaller Gram matrix. A sparse table is never centred."""
    if not sparse.issparse(x) and mean.any():
        x, mean = x - mean, np.zeros_like(mean)
    n, m = x.shape
    short = min(n, m)
    if direct:
        if n <= m:
            overlap = x @ mean
            gram = matrices.products(x, x) - overlap - overlap[:, None] + mean @ mean
        else:
            columns = x.T.tocsr() if sparse.issparse(x) else x.T
            gram = matrices.products(columns, columns) - n * np.outer(mean, mean)
        eigenvalues, vectors = linalg.eigh(gram, subset_by_index=(short - k, short - 1))
    elif not matrices.values(x).any():
        return np.zeros((n, k))
    else:

        def forward(v: np.ndarray) -> np.ndarray:
            return x @ v - mean @ v

        def backward(u: np.ndarray) -> np.ndarray:
            return x.T @ u - mean * u.sum()

        first, second = (backward, forward) if n <= m else (forward, backward)
        gram = LinearOperator((short, short), lambda v: second(first(v)), dtype=float)
        eigenvalues, vectors = eigsh(gram, k, v0=np.random.default_rng(seed).standard_normal(short), tol=1e-8)
    order = np.argsort(-eigenvalues, kind="stable")
    eigenvalues, vectors = eigenvalues[order], vectors[:, order]
    return vectors * np.sqrt(eigenvalues.clip(0)) if n <= m else x @ vectors - mean @ vectors
