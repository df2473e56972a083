"""Fewer dimensions: SVD (thesis 4.6.2), PCA (4.6.3) and random projection."""

import numpy as np
from scipy import linalg

from lablib._support import arguments
from lablib.spaces import matrices, memory
from lablib.spaces.matrices import Matrix

REDUCTIONS = ("svd", "pca", "random")
_SHORT_SIDE = 2500  # up to here, decomposing the table of dot products beats iterating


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
    scores = _scores(matrices.as_type(matrix, np.float64), k, method == "pca", direct, seed)
    singular = np.linalg.norm(scores, axis=0)
    # Beyond the table's rank there is only rounding noise, which a low power would blow up.
    real = singular > 1e-6 * max(singular.max(), np.linalg.norm(matrices.column_sums(matrix)) / n)
    heaviest = np.abs(scores * matrices.reciprocal(singular)).round(9).argmax(axis=0)
    factors = np.where(real, singular, 1) ** (power - 1) * real * np.sign(scores[heaviest, np.arange(k)])
    return np.asarray(scores * factors, dtype)


def _scores(x: Matrix, k: int, centred: bool, direct: bool, seed: int | None) -> np.ndarray:
    """U D of the table, the strongest dimension first. A sparse table stays sparse."""
    n, m = x.shape
    if direct and n <= m:
        dots = matrices.products(x, x)
        if centred:
            dots += dots.mean() - dots.mean(axis=0) - dots.mean(axis=1, keepdims=True)
        values, vectors = linalg.eigh(dots, subset_by_index=(n - k, n - 1))
        return np.asarray(vectors * np.sqrt(values.clip(0)))[:, ::-1]
    if not matrices.values(x).any():
        return np.zeros((n, k))
    from sklearn.decomposition import PCA, TruncatedSVD

    if centred:
        model = PCA(k, svd_solver="covariance_eigh" if direct else "arpack", random_state=seed)
    else:  # ARPACK cannot find every dimension, and for all of them the randomized method is exact
        model = TruncatedSVD(k, algorithm="arpack" if k < min(n, m) else "randomized", tol=1e-4, random_state=seed)
    with np.errstate(invalid="ignore", divide="ignore"):  # a constant table has no variance to take shares of
        return np.asarray(model.fit_transform(x))
