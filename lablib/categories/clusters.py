"""Plain clustering, which gives each word one group: the baselines for ICA and LDA."""

import warnings
from typing import Any

import numpy as np
import pandas as pd
from scipy import sparse
from sklearn.cluster import KMeans
from sklearn.exceptions import ConvergenceWarning
from sklearn.preprocessing import normalize
from sklearn.utils.extmath import randomized_svd

from lablib._support import arguments
from lablib.categories.tables import as_table, word_index
from lablib.spaces import WordSpace, matrices, memory

_TRIES = 10  # k-means keeps the tightest of so many clusterings


def kmeans(space: Any, n_clusters: int, *, seed: int | None = 0, reduce: bool = True) -> pd.DataFrame:
    """k-means on the rows at length 1. Returns words by clusters: each word's cosine with each cluster's centre.

    So `top_words` and `match` read a cluster by the words nearest to its centre, and `idxmax(axis=1)` assigns them.
    `reduce` first keeps as many dimensions as there are clusters, by SVD, as ICA's whitening does. It finds more.

    Examples
    --------
    >>> table = pd.DataFrame([[9, 1], [7, 0], [0, 8]], index=["oak", "elm", "red"])
    >>> cluster = kmeans(table, 2).idxmax(axis=1)
    >>> bool(cluster["oak"] == cluster["elm"] != cluster["red"])
    True
    """
    table, rng = _checked(space, n_clusters), np.random.default_rng(seed)
    points = main_directions(table.matrix, n_clusters, rng) if reduce else normalize(_in_full(table))
    return _labelled(cosines_with_centres(points, n_clusters, rng), table)


def spectral(graph: Any, n_clusters: int, *, seed: int | None = 0) -> pd.DataFrame:
    """Spectral clustering (Ng, Jordan and Weiss 2002) of a symmetric graph of words, such as `neighbourhoods` gives.

    It is k-means on the graph's leading eigenvectors, and the result is read like that of `kmeans`.

    Examples
    --------
    >>> graph = pd.DataFrame([[1, 1, 0], [1, 1, 0], [0, 0, 1]], index=["oak", "elm", "red"])
    >>> cluster = spectral(graph, 2).idxmax(axis=1)
    >>> bool(cluster["oak"] == cluster["elm"] != cluster["red"])
    True
    """
    table = _checked(graph, n_clusters)
    links = _in_full(table)
    if links.shape != links.T.shape or not np.allclose(links, links.T) or links.min() < 0:
        raise ValueError("Expected a symmetric table of words by words, none negative. Pass `neighbourhoods(space)`.")
    scale = np.sqrt(matrices.reciprocal(links.sum(axis=1)))
    points = normalize(np.linalg.eigh(scale[:, None] * links * scale)[1][:, -n_clusters:])
    return _labelled(cosines_with_centres(points, n_clusters, np.random.default_rng(seed)), table)


def main_directions(matrix: sparse.csr_array | np.ndarray, size: int, rng: np.random.Generator) -> np.ndarray:
    """The rows at length 1, reduced by SVD to `size` dimensions at most, and at length 1 again."""
    left, lengths, _ = randomized_svd(normalize(matrix), size, n_iter=7, random_state=rng.integers(2**31))
    return normalize(left * lengths)


def cosines_with_centres(points: np.ndarray, n_clusters: int, rng: np.random.Generator) -> np.ndarray:
    """Points of length 1 by the clusters that k-means makes of them."""
    with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):  # too few distinct rows: centres repeat
        fitted = KMeans(n_clusters, n_init=_TRIES, random_state=rng.integers(2**31)).fit(points)
    return points @ normalize(fitted.cluster_centers_).T


def _checked(space: Any, n_clusters: int) -> WordSpace:
    table = as_table(space)
    arguments.whole(n_clusters=n_clusters, most=len(table))
    memory.require(40 * n_clusters * sum(table.shape), f"Making {n_clusters:,} clusters", "Ask for fewer.")
    if not matrices.values(table.matrix).any():
        raise ValueError("The table holds only zeros, so there is nothing to cluster.")
    return table


def _in_full(table: WordSpace) -> np.ndarray:
    memory.require(40 * len(table) * table.shape[1], f"Clustering {len(table):,} words", "Take a .subset(words).")
    return table.dense().astype(float)


def _labelled(cosines: np.ndarray, table: WordSpace) -> pd.DataFrame:
    return pd.DataFrame(cosines, word_index(table)).rename_axis(columns="cluster")
