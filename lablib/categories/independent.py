"""Independent component analysis (section 4.6.4): whiten, rotate, and turn each component by its skew."""

from collections.abc import Iterable, Iterator
from typing import Any, Literal

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike
from scipy import linalg

from lablib._support import arguments
from lablib.categories.tables import as_table, word_index

Contrast = Literal["skew", "tanh", "cube"]

_PATIENCE = 100  # full steps of FastICA
_GAUSSIAN_LOG_COSH = 0.3745672075  # the mean of log cosh under the standard normal distribution


def ica(
    space: Any,
    n_components: int,
    *,
    seed: int = 0,
    contrast: Contrast = "skew",
    unit_rows: bool = True,
    max_iter: int = 1000,
) -> pd.DataFrame:
    """Independent components of a word space, by symmetric FastICA.

    Parameters
    ----------
    space
        A `WordSpace`, a frame or an array, with a row for each word.
    contrast
        What makes a component interesting. "skew": one long tail, as a category has. "tanh" (equation 4.26) and
        "cube" (kurtosis): any departure from the Gaussian, which symmetric signals need.
    unit_rows
        Scale each word's vector to length 1 first, so that frequent words don't claim the components.

    Returns
    -------
    A frame of words by components. Each has mean 0, variance 1 and its long tail upwards, and the most skewed
    comes first. `attrs["converged"]` says whether the rotation came to rest, and `attrs["iterations"]` when.

    Examples
    --------
    >>> rng = np.random.default_rng(0)
    >>> sources = rng.exponential(size=(2000, 2))
    >>> found = ica(sources @ [[2, 1], [1, 1]], 2, unit_rows=False)
    >>> np.corrcoef(sources.T, found.T)[:2, 2:].max(axis=1).round(2).tolist(), found.attrs["converged"]
    ([1.0, 1.0], True)
    """
    options: dict[str, Any] = {"contrast": contrast, "unit_rows": unit_rows, "max_iter": max_iter}
    return next(ica_sweep(space, [n_components], [seed], **options))


def ica_sweep(
    space: Any,
    sizes: Iterable[int],
    seeds: Iterable[int] = range(10),
    *,
    contrast: Contrast = "skew",
    unit_rows: bool = True,
    max_iter: int = 1000,
) -> Iterator[pd.DataFrame]:
    """`ica` for each size and each seed, in that order, with the whitening done once for them all."""
    if not isinstance(sizes, Iterable) or not isinstance(seeds, Iterable):
        raise ValueError("`sizes` and `seeds` are lists, such as [20, 50] and range(10). For one run, use `ica`.")
    sizes, seeds = list(sizes), list(seeds)
    if contrast not in ("skew", "tanh", "cube"):
        raise ValueError(f"The contrast must be 'skew', 'tanh' or 'cube', not {contrast!r}.")
    for size in sizes:
        arguments.whole(n_components=size)
    arguments.whole(max_iter=max_iter)
    white = whiten(space, max(sizes, default=1), unit_rows=unit_rows)
    return (_rotate(white.iloc[:, :size], seed, contrast, max_iter) for size in sizes for seed in seeds)


def whiten(space: Any, n_components: int, *, unit_rows: bool = False) -> pd.DataFrame:
    """The leading principal components, each scaled to variance 1 (equation 4.28) and turned by its skew.

    Examples
    --------
    >>> white = whiten([[0, 0], [1, 2], [2, 1], [5, 5]], 2)
    >>> np.allclose(white.T @ white / 4, np.eye(2))
    True
    """
    return _leading(space, n_components, unit_rows, "pca")


def svd(space: Any, n_components: int, *, unit_rows: bool = False) -> pd.DataFrame:
    """The leading left singular vectors, at the scale of `whiten` and turned by their skew: ICA's rival."""
    return _leading(space, n_components, unit_rows, "svd")


def skewness(components: ArrayLike) -> np.ndarray:
    """The third standardised moment of each column: positive where the long tail points up, 0 for a constant."""
    z = _standardise(components)
    return np.mean(z * z * z, axis=0)


def orient(components: Any) -> Any:
    """Turn each column so that its long tail points up.

    Examples
    --------
    >>> orient(np.array([[1, 0], [1, 0], [-2, 3]])).tolist()
    [[-1, 0], [-1, 0], [2, 3]]
    """
    return components * np.where(skewness(components) < 0, -1, 1)


def negentropy(signal: ArrayLike) -> Any:
    """How far a signal, or each column of a table, is from Gaussian: equation 4.26 with G = log cosh."""
    z = _standardise(signal)
    if not z.any(axis=0).all():
        raise ValueError("A constant signal has no negentropy: it cannot be scaled to variance 1.")
    return (np.mean(np.logaddexp(z, -z), axis=0) - np.log(2) - _GAUSSIAN_LOG_COSH) ** 2


def _standardise(values: ArrayLike) -> np.ndarray:
    array = np.asarray(values, dtype=float)
    if array.ndim not in (1, 2) or len(array) < 2 or not np.isfinite(array).all():
        raise ValueError("Expected a signal, or a table of signals in columns, with two or more values and no NaN.")
    return (array - array.mean(axis=0)) / np.where(np.ptp(array, axis=0) > 0, array.std(axis=0), np.inf)


def _leading(space: Any, size: int, unit_rows: bool, method: str) -> pd.DataFrame:
    arguments.whole(n_components=size)
    table = as_table(space)
    n, width = table.shape
    most = min(n - (method == "pca"), width)
    if size > most:
        raise ValueError(f"{n} words with {width} features have at most {most} components, not {size}.")
    vectors = (table.normalise() if unit_rows else table).reduce(size, method, power=0).dense().astype(float)
    if (rank := int(vectors.any(axis=0).sum())) < size:
        advice = "Ask for fewer, or add words that differ." if rank else "Its words are all alike."
        raise ValueError(f"The table varies in only {rank} directions, so it has no {size} components. {advice}")
    return pd.DataFrame(orient(vectors * np.sqrt(n)), index=word_index(table)).rename_axis(columns="component")


def _rotate(white: pd.DataFrame, seed: int, contrast: Contrast, max_iter: int) -> pd.DataFrame:
    z = white.to_numpy()
    size = z.shape[1]
    rotation = _nearest_rotation(np.random.default_rng(seed).standard_normal((size, size)))
    for iteration in range(1, max_iter + 1):
        previous, rotation = rotation, fixed_point_step(z, rotation, contrast)
        cosines = np.sum(previous * rotation, axis=0)
        if converged := bool(np.abs(cosines).min() > 1 - 1e-5):
            break
        if iteration > _PATIENCE:  # it may be swinging to and fro, so go half way only
            rotation = _nearest_rotation(previous + rotation * np.sign(cosines))
    sources = orient(z @ rotation)
    result = pd.DataFrame(sources[:, np.argsort(-skewness(sources))], index=white.index, columns=white.columns)
    result.attrs = {"converged": converged, "iterations": iteration}
    return result


def fixed_point_step(white: np.ndarray, directions: np.ndarray, contrast: Contrast) -> np.ndarray:
    """FastICA's update of each column w of `directions`, E[z g(w z)] - E[g'(w z)] w, made orthonormal again."""
    s = white @ directions
    if contrast == "tanh":
        g = np.tanh(s)
        slope = 1 - np.mean(g * g, axis=0)
    else:
        g, slope = (s * s, 0) if contrast == "skew" else (s * s * s, 3)
    return _nearest_rotation(white.T @ g / len(white) - slope * directions)


def _nearest_rotation(matrix: np.ndarray) -> np.ndarray:
    """The orthogonal matrix closest to `matrix`: FastICA's symmetric decorrelation."""
    values, vectors = np.linalg.eigh(matrix.T @ matrix)
    if values[0] > 1e-8 * values[-1]:  # twice as quick as the SVD, but it squares the condition number
        return matrix @ (vectors / np.sqrt(values)) @ vectors.T
    return linalg.polar(matrix)[0]
