"""Fewer dimensions: SVD (thesis 4.6.2), PCA (4.6.3) and random projection."""

import numpy as np
from scipy import linalg, sparse

from lablib._support import arguments
from lablib.spaces import matrices, memory
from lablib.spaces.matrices import Matrix

REDUCTIONS = ("svd", "pca", "random")
_SHORT_SIDE = 2500  # up to here, the dot products are twice as fast as scikit-learn's solvers


def reduce(matrix: Matrix, k: int, method: str, power: float, seed: int | None) -> np.ndarray:
    """The rows in `k` dimensions."""
    n, m = matrix.shape
    arguments.one_of(REDUCTIONS, method=method)
    arguments.whole(dimensions=k, most=m if method == "random" else min(n, m))
    arguments.number(power=power)
    direct = method != "random" and min(n, m) <= max(_SHORT_SIDE, 4 * k)
    size = 4 * (n + m) * k + direct * 4 * min(n, m) ** 2 + 2 * matrices.values(matrix).size
    memory.require(8 * size, f"Reducing {n:,} x {m:,} to {k:,} dimensions", "Ask for fewer, or take a .subset.")
    dtype = matrices.float_type(matrix)
    if method == "random":
        directions = np.random.default_rng(seed).standard_normal((m, k)) / np.sqrt(k)
        return np.asarray(matrices.as_type(matrix, dtype) @ directions.astype(dtype))
    x, mean = matrices.as_type(matrix, np.float64), matrices.column_sums(matrix) / n * (method == "pca")
    scores = _from_dot_products(x, mean, k) if direct else _by_iterating(x, method == "pca", k, seed)
    singular = np.linalg.norm(scores, axis=0)
    # Beyond the table's rank there is only rounding noise, which a low power would blow up.
    real = singular > 1e-6 * max(singular.max(), np.linalg.norm(mean))
    heaviest = np.abs(scores * matrices.reciprocal(singular)).round(9).argmax(axis=0)
    factors = np.where(real, singular, 1) ** (power - 1) * real * np.sign(scores[heaviest, np.arange(k)])
    return np.asarray(scores * factors, dtype)


def _by_iterating(x: Matrix, centred: bool, k: int, seed: int | None) -> np.ndarray:
    from sklearn.decomposition import PCA, TruncatedSVD

    if not matrices.values(x).any():
        return np.zeros((x.shape[0], k))
    model = PCA(k, svd_solver="arpack") if centred else TruncatedSVD(k, algorithm="arpack")
    return np.asarray(model.set_params(tol=1e-4, random_state=seed).fit_transform(x))


def _from_dot_products(x: Matrix, mean: np.ndarray, k: int) -> np.ndarray:
    """U D of `x - mean`, from the eigenvectors of the shorter side's dot products. A sparse table stays sparse."""
    if not sparse.issparse(x) and mean.any():
        x, mean = x - mean, np.zeros_like(mean)
    if wide := x.shape[0] <= x.shape[1]:
        overlap = x @ mean
        dots = matrices.products(x, x) - overlap - overlap[:, None] + mean @ mean
    else:
        columns = x.T.tocsr() if sparse.issparse(x) else x.T
        dots = matrices.products(columns, columns) - x.shape[0] * np.outer(mean, mean)
    values, vectors = linalg.eigh(dots, subset_by_index=(len(dots) - k, len(dots) - 1))
    order = np.argsort(-values, kind="stable")
    values, vectors = values[order], vectors[:, order]
    return vectors * np.sqrt(values.clip(0)) if wide else x @ vectors - mean @ vectors
