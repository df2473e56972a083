"""Independent component analysis (section 4.6.4): whiten, rotate, and turn each component by its skew."""

from collections.abc import Iterable, Iterator
from functools import partial
from typing import Any, Literal, get_args

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike
from scipy import linalg
from sklearn.utils import check_array

from lablib._support import arguments
from lablib.categories.tables import as_table, word_index
from lablib.spaces import WordSpace

Contrast = Literal["skew", "tanh", "cube"]

_PATIENCE = 100  # full steps of FastICA
_GAUSSIAN_LOG_COSH = 0.3745672075  # the mean of log cosh under the standard normal distribution


def ica(
    space: Any,
    n_components: int,
    *,
    seed: int | None = 0,
    contrast: Contrast = "skew",
    unit_rows: bool = True,
    max_iter: int = 1000,
) -> pd.DataFrame:
    """Independent components of a word space, a frame or an array with a row for each word, by FastICA.

    `contrast` is what makes a component interesting. "skew": one long tail, as a category has. "tanh" (equation
    4.26) and "cube" (kurtosis): any departure from the Gaussian, which symmetric signals need. `unit_rows` first
    scales each word's vector to length 1, so that frequent words don't claim the components.

    Returns words by components, each with mean 0 and variance 1. Its `attrs` say how the `whitening` was done, by
    which `contrast` it was rotated, whether that `converged`, and after how many `iterations`.

    Examples
    --------
    >>> sources = np.random.default_rng(0).exponential(size=(2000, 2))
    >>> found = ica(sources @ [[2, 1], [1, 1]], 2, unit_rows=False)
    >>> np.corrcoef(sources.T, found.T)[:2, 2:].max(axis=1).round(2).tolist(), found.attrs["converged"]
    ([1.0, 1.0], True)
    """
    white = whiten(space, n_components, unit_rows=unit_rows)  # uncorrelated, with variance 1: equation 4.28
    sources = rotate(white, seed=seed, contrast=contrast, max_iter=max_iter)  # as far from Gaussian as they go
    return most_skewed_first(orient(sources))  # ICA leaves sign and order open: turn each long tail upwards


def ica_sweep(
    space: Any,
    sizes: Iterable[int],
    seeds: Iterable[int | None] = range(10),
    *,
    contrast: Contrast = "skew",
    unit_rows: bool = True,
    max_iter: int = 1000,
) -> Iterator[pd.DataFrame]:
    """`ica` for each size and each seed, in that order, with the whitening done once for them all."""
    if not isinstance(sizes, Iterable) or not isinstance(seeds, Iterable):
        raise ValueError("`sizes` and `seeds` are lists, such as [20, 50] and range(10). For one run, use `ica`.")
    sizes, seeds = list(sizes), list(seeds)
    for size in sizes:
        arguments.whole(n_components=size)
    white = whiten(space, max(sizes, default=1), unit_rows=unit_rows)
    step = partial(rotate, contrast=contrast, max_iter=max_iter)
    return (most_skewed_first(orient(step(white.iloc[:, :size], seed=seed))) for size in sizes for seed in seeds)


def whiten(space: Any, n_components: int | None = None, *, unit_rows: bool = False) -> pd.DataFrame:
    """The leading principal components, each scaled to variance 1 (equation 4.28) and turned by its skew.

    By default there are as many as the table has columns.

    Examples
    --------
    >>> white = whiten([[0, 0], [1, 2], [2, 1], [5, 5]], 2)
    >>> np.allclose(white.T @ white / 4, np.eye(2))
    True
    """
    n_components = as_table(space).shape[1] if n_components is None else n_components
    table = _checked(space, n_components, unit_rows, centred=True)
    # Centre the cloud, turn it onto its main axes (E), and divide each axis by the spread along it (the root of D).
    axes = table.reduce(n_components, "pca", power=0)
    white = _at_variance_one(axes)
    white.attrs = {"whitening": f"PCA of the rows {'at length 1' if unit_rows else 'as given'}, in {axes.matrix.dtype}"}
    return white


def rotate(white: Any, *, seed: int | None = 0, contrast: Contrast = "skew", max_iter: int = 1000) -> pd.DataFrame:
    """Symmetric FastICA on the result of `whiten`: from random directions, repeat one step until they come to rest."""
    arguments.one_of(get_args(Contrast), contrast=contrast)
    arguments.whole(max_iter=max_iter)
    z = check_array(np.asarray(white), dtype=float)
    size = z.shape[1]
    if size > len(z) or not np.allclose(z.T @ z / len(z), np.eye(size), atol=0.1):
        raise ValueError("Only white data can be rotated into its sources. Pass the result of `whiten`.")

    directions = _nearest_rotation(np.random.default_rng(seed).standard_normal((size, size)))
    for iteration in range(1, max_iter + 1):
        previous, directions = directions, fixed_point_step(z, directions, contrast)
        agreement = np.sum(previous * directions, axis=0)  # ±1 for a direction that has not moved
        if done := bool(np.abs(agreement).min() > 1 - 1e-5):
            break
        if iteration > _PATIENCE:  # they may be swinging to and fro, so go half way only
            directions = _nearest_rotation(previous + directions * np.sign(agreement))

    sources = pd.DataFrame(z @ directions, pd.DataFrame(white).index).rename_axis(columns="component")
    sources.attrs = getattr(white, "attrs", {}) | {"contrast": contrast, "converged": done, "iterations": iteration}
    return sources


def fixed_point_step(white: np.ndarray, directions: np.ndarray, contrast: Contrast) -> np.ndarray:
    """FastICA's update of each column w of `directions`, E[z g(w z)] - E[g'(w z)] w, set at right angles again."""
    y = white @ directions
    if contrast == "tanh":
        g = np.tanh(y)
        slope = 1 - np.mean(g * g, axis=0)
    else:
        g, slope = (y * y, 0) if contrast == "skew" else (y * y * y, 3)
    return _nearest_rotation(white.T @ g / len(white) - slope * directions)


def svd(space: Any, n_components: int, *, unit_rows: bool = False) -> pd.DataFrame:
    """The leading left singular vectors, at the scale of `whiten` and turned by their skew: ICA's rival."""
    table = _checked(space, n_components, unit_rows, centred=False)
    return _at_variance_one(table.reduce(n_components, "svd", power=0))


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


def most_skewed_first(components: pd.DataFrame) -> pd.DataFrame:
    """The columns in order of falling skewness, and numbered anew."""
    return components.iloc[:, np.argsort(-skewness(components))].set_axis(components.columns, axis="columns")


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


def _checked(space: Any, size: int, unit_rows: bool, centred: bool) -> WordSpace:
    table = as_table(space)
    arguments.whole(n_components=size, most=min(len(table) - centred, table.shape[1]))
    return table.normalise() if unit_rows else table


def _at_variance_one(axes: WordSpace) -> pd.DataFrame:
    """Columns of length 1 as components: scaled to a mean square of 1, and turned by their skew."""
    vectors, (n, size) = axes.dense().astype(float), axes.shape
    if (rank := int(vectors.any(axis=0).sum())) < size:
        advice = "Ask for fewer, or add words that differ." if rank else "Its words are all alike."
        raise ValueError(f"The table varies in only {rank} directions, so it has no {size} components. {advice}")
    return pd.DataFrame(orient(vectors * np.sqrt(n)), index=word_index(axes)).rename_axis(columns="component")


def _nearest_rotation(matrix: np.ndarray) -> np.ndarray:
    """The orthogonal matrix closest to `matrix`: FastICA's symmetric decorrelation."""
    values, vectors = np.linalg.eigh(matrix.T @ matrix)
    if values[0] > 1e-8 * values[-1]:  # twice as quick as the SVD, but it squares the condition number
        return matrix @ (vectors / np.sqrt(values)) @ vectors.T
    return linalg.polar(matrix)[0]
