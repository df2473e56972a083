"""The methods that the experiments on categories compare."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from typing import Any, NamedTuple

import pandas as pd

from lablib import categories
from lablib.course.experiments.categories.tables import counts, neighbourhoods, ppmi, ppmi_within, recommended, vectors
from lablib.spaces import WordSpace

Fitter = Callable[[WordSpace, int, Sequence[int]], Iterable[pd.DataFrame]]


class Method(NamedTuple):
    """The `table` that a method reads and how it `fit`s it, under a `title` that names every step.

    It is `slow` if a single run is long enough to be a job of its own.
    """

    title: str
    table: Callable[[str], WordSpace]
    fit: Fitter
    slow: bool = False


def titled(runs: pd.DataFrame) -> pd.DataFrame:
    """A table with each short name in its column `method` replaced by a title that names the steps.

    Examples
    --------
    >>> titled(pd.DataFrame({"method": ["LDA"]}))["method"].item()
    'LDA by EM from k-means'
    """
    return runs.assign(method=runs["method"].map(lambda name: METHODS[name].title))


def _ica(space: WordSpace, size: int, seeds: Sequence[int], **options: Any) -> Iterable[pd.DataFrame]:
    return categories.ica_sweep(space, [size], seeds, **options)


def _each_seed(
    fit: Callable[..., pd.DataFrame], space: WordSpace, size: int, seeds: Sequence[int], **options: Any
) -> Iterable[pd.DataFrame]:
    return [fit(space, size, seed=seed, **options) for seed in seeds]


def _lda_from_ica(space: WordSpace, size: int, seeds: Sequence[int]) -> Iterable[pd.DataFrame]:
    return [categories.lda(space, size, start=start) for start in _ica(space, size, seeds)]


def _svd(space: WordSpace, size: int, _: Sequence[int]) -> Iterable[pd.DataFrame]:
    return [categories.svd(space, size)]


def _as_they_are(space: WordSpace, size: int, _: Sequence[int]) -> Iterable[pd.DataFrame]:
    return [categories.orient(space.subset(features=size).to_frame())]


_plain_ica = partial(_ica, contrast="tanh", unit_rows=False)
_lda = partial(_each_seed, categories.lda)
_gibbs = partial(_lda, method="gibbs")
_kmeans = partial(_each_seed, categories.kmeans)

_PUBLISHED = {  # the thesis's recipes, which it leaves open in two places
    "ICA, plain": Method("ICA, the thesis's recipe", ppmi, _plain_ica),
    "SVD": Method("SVD", ppmi, _svd),
    "LDA, Gibbs": Method("LDA 1: Gibbs, 500 sweeps", ppmi, _gibbs, slow=True),
}
READINGS: dict[str, Callable[[str], WordSpace]] = {
    "window 1+1": partial(ppmi, window="1+1"),
    "PPMI within the rows": ppmi_within,
}

METHODS = {
    **_PUBLISHED,
    **{
        f"{name}, {reading}": method._replace(title=f"{method.title}, {reading}", table=table)
        for name, method in _PUBLISHED.items()
        for reading, table in READINGS.items()
    },
    "LDA, Gibbs, long": Method("LDA 2: Gibbs, 2,000 sweeps", ppmi, partial(_gibbs, iterations=2000), slow=True),
    "LDA, Gibbs, raw counts": Method("LDA 3: Gibbs, 500 sweeps, raw counts", counts, _gibbs, slow=True),
    "ICA, whole vocabulary": Method("ICA of the whole vocabulary", partial(vectors, "ica"), _as_they_are),
    "SVD, whole vocabulary": Method("SVD of the whole vocabulary", partial(vectors, "svd"), _as_they_are),
    "word2vec": Method("word2vec", partial(vectors, "word2vec"), _as_they_are),
    "word2vec, then ICA": Method("word2vec, then ICA", partial(vectors, "word2vec"), _ica),
    "ICA": Method("ICA by skew, rows of length 1", ppmi, _ica),
    "ICA, recommended space": Method("ICA by skew, recommended space", recommended, _ica),
    "ICA, neighbourhoods": Method("ICA by skew, neighbour graph", neighbourhoods, _ica),
    "k-means": Method("k-means after SVD", ppmi, _kmeans),
    "k-means, recommended space": Method("k-means after SVD, recommended space", recommended, _kmeans),
    "k-means, neighbourhoods": Method("k-means after SVD, neighbour graph", neighbourhoods, _kmeans),
    "k-means, plain, neighbourhoods": Method(
        "k-means with no SVD, neighbour graph", neighbourhoods, partial(_kmeans, reduce=False)
    ),
    "spectral, neighbourhoods": Method(
        "spectral clustering, neighbour graph", neighbourhoods, partial(_each_seed, categories.spectral)
    ),
    "LDA": Method("LDA by EM from k-means", ppmi, _lda),
    "start alone": Method("k-means start alone, no LDA", ppmi, partial(_each_seed, categories.kmeans_start)),
    "LDA, recommended space": Method("LDA by EM from k-means, recommended space", recommended, _lda),
    "LDA, neighbourhoods": Method("LDA by EM from k-means, neighbour graph", neighbourhoods, _lda),
    "LDA, raw counts": Method("LDA by EM from k-means, raw counts", counts, _lda),
    "LDA, from ICA": Method("LDA by EM from ICA", ppmi, _lda_from_ica),
    "LDA, EM alone": Method("LDA by EM from random dice", ppmi, partial(_lda, method="em")),
    "LDA, gensim": Method("LDA by gensim", ppmi, partial(_lda, method="gensim"), slow=True),
}
