"""Exercises of notebook 13: random projection, noun categories, a paired test, and an encoding of one's own."""

from functools import cache
from typing import Any

import numpy as np
import pandas as pd
from scipy import stats
from scipy.spatial.distance import cdist, pdist

from lablib import datasets, verbs
from lablib.course.exercise import Case, Exercise, Mistake
from lablib.spaces import WordSpace

_PASS_MARK = 0.65  # the notebook states it
_WEIGH = "Not yet 65%. A comma stands next to every verb: weigh each count by how surprising it is."


def _is_projection(got: Any, want: np.ndarray, n: int, dimensions: int, ones: int, _seed: int) -> bool:
    table = np.asarray(got)
    if table.shape != want.shape or not np.isin(table, (0, 1)).all() or (table.sum(axis=1) != ones).any():
        return False
    return n < 100 or bool(table.any(axis=0).all() and len(np.unique(table, axis=0)) > 2 * dimensions)


def _space(table: np.ndarray) -> WordSpace:
    return WordSpace([str(row) for row in range(len(table))], range(table.shape[1]), table)


def _projected(rng: np.random.Generator) -> list[Case]:
    tables = [rng.random(shape) for shape in [(4, 6), (8, 10), (20, 30)]]
    return [(table, table @ rng.random((table.shape[1], 3))) for table in tables]


def _agreement(before: np.ndarray, after: np.ndarray) -> float:
    above = np.triu_indices(len(before), 1)
    both = [_space(table).distances(measure="euclidean").to_numpy()[above] for table in (before, after)]
    return float(stats.pearsonr(*both).statistic)


def _nouns(rng: np.random.Generator) -> list[Case]:
    sizes = [(2, 4, 3), (3, 8, 4), (6, 30, 7)]  # the last category stays empty
    return [(rng.integers(1, 9, (rows, nouns)), rng.permutation(nouns) % (k - 1), k) for rows, nouns, k in sizes]


def _pooled(counts: np.ndarray, categories: np.ndarray, n_categories: int) -> np.ndarray:
    every_position = _space(np.tile(counts, len(verbs.POSITIONS)))
    return verbs.recode(every_position, np.eye(n_categories)[categories]).dense()[:, :n_categories]


def _paired(rng: np.random.Generator) -> list[Case]:
    firsts = [rng.uniform(10, 40, size) for size in (3, 5, 20)]
    return [(first, first - rng.normal(2, 1, len(first))) for first in firsts]


def _t(first: np.ndarray, second: np.ndarray) -> float:
    return float(stats.ttest_rel(first, second).statistic)


@cache
def _tuning() -> tuple[pd.DataFrame, pd.Series]:
    """The model-labelled tuning verbs, with the 3,000 neighbouring forms that most of them have; and their classes."""
    labels = datasets.verb_classes("model", "tuning").set_index("word")["category"]
    table = datasets.finnish_verbs().neighbours.subset(list(labels.index))
    shared = np.argsort(-(table.matrix > 0).sum(axis=0), kind="stable")[:3000]
    return table.subset(features=[table.features[i] for i in shared]).to_frame().astype(int), labels


def _finds_classes(got: Any, _want: Any, counts: pd.DataFrame) -> bool:
    vectors = np.asarray(got, dtype=float)
    if vectors.ndim != 2 or len(vectors) != len(counts) or not np.isfinite(vectors).all():
        return False
    labels = _tuning()[1][counts.index].to_numpy()
    nearest = (cdist(vectors, vectors) + np.diag(np.full(len(vectors), np.inf))).argmin(axis=1)
    return bool((labels[nearest] == labels).mean() >= _PASS_MARK)


def _unevenness(got: Any) -> float:
    lengths = np.linalg.norm(np.asarray(got, dtype=float), axis=1)
    return float(lengths.std() / lengths.mean())


EXERCISES = [
    Exercise(
        id="sparse_codes",
        level="core",
        points=2,
        cases=lambda rng: [
            (n + int(rng.integers(9)), dimensions + int(rng.integers(3)), ones, int(rng.integers(1000)))
            for n, dimensions, ones in [(3, 6, 2), (10, 20, 5), (300, 20, 5)]
        ],
        reference=lambda *case: verbs.projection(*case).toarray(),
        accept=_is_projection,
        seeded=True,
        mistakes=[
            Mistake(
                "Every word has the same code. Make the generator once, and draw from it anew for each row.",
                when=lambda got, want, *_: len(want) > 100 and len(np.unique(got, axis=0)) == 1,
                edits=[("rng.choice", "np.random.default_rng(seed).choice")],
            ),
            Mistake(
                "Some rows have too few ones, because a column was drawn twice. Draw without replacement.",
                when=lambda got, want, n, d, ones, _: got.shape == want.shape and 0 < (got > 0).sum(1).min() < ones,
                edits=[("replace=False", "replace=True")],
            ),
            Mistake(
                "Your table lies on its side. It needs a row for each word.",
                when=lambda got, want, *_: got.shape == want.shape[::-1] != want.shape,
                edits=[("return codes", "return codes.T")],
            ),
        ],
        advice="Start from zeros, and in each row set exactly `ones` different columns, drawn from all of them, to 1.",
        other_edits={("default_rng(seed)", "default_rng()"): "different result each time"},
        other_solutions=[
            """
def sparse_codes(n, d, k, seed):
    return np.random.default_rng(seed).random((n, d)).argsort(axis=1) < k
"""
        ],
    ),
    Exercise(
        id="distance_agreement",
        level="warm-up",
        points=1,
        cases=_projected,
        reference=_agreement,
        mistakes=[
            Mistake(
                "Each row's zero distance from itself is in your lists, and flatters the result. Take each pair once.",
                like=lambda before, after: np.corrcoef(cdist(before, before).flat, cdist(after, after).flat)[0, 1],
                edits=[
                    (
                        "pdist(before), pdist(after)",
                        "*(np.linalg.norm(x - x[:, None], axis=2).flat for x in (before, after))",
                    )
                ],
            ),
            Mistake(
                "That is the whole table of correlations. Return the one number that compares the two lists.",
                when=lambda got, *_: np.shape(got) == (2, 2),
                edits=[("[0, 1]", "")],
            ),
            Mistake(
                "You correlate the squares of the distances. Take the root first.",
                like=lambda before, after: np.corrcoef(pdist(before) ** 2, pdist(after) ** 2)[0, 1],
                edits=[("pdist(before), pdist(after)", "pdist(before) ** 2, pdist(after) ** 2")],
            ),
        ],
        advice="List the Euclidean distances between the rows of each table, in the same order, and correlate them.",
    ),
    Exercise(
        id="pool_nouns",
        level="core",
        points=2,
        cases=_nouns,
        reference=_pooled,
        mistakes=[
            Mistake(
                "A category with no noun has lost its column. It should be there, full of zeros.",
                like=lambda counts, categories, k: _pooled(counts, categories, k)[:, :-1],
                edits=[("np.eye(n_categories)", "np.eye(categories.max() + 1)")],
            ),
            Mistake(
                "Counts have gone missing: a category holds less than its nouns did together. Add them all up.",
                when=lambda got, want, *_: got.shape == want.shape and 0 < got.sum() < want.sum(),
                edits=[("[categories]", "[categories] / np.bincount(categories, minlength=n_categories).clip(1)")],
            ),
        ],
        advice="Column k of the result is the sum of the columns of the nouns whose category is k.",
    ),
    Exercise(
        id="paired_t",
        level="core",
        points=2,
        cases=_paired,
        reference=_t,
        mistakes=[
            Mistake(
                "Your standard deviation divides by n. An estimate from a sample divides by n - 1: see `ddof`.",
                like=lambda first, second: _t(first, second) * np.sqrt(len(first) / (len(first) - 1)),
                edits=[("ddof=1", "")],
            ),
            Mistake(
                "That is the mean difference in standard deviations. A mean of n values varies less than one value.",
                like=lambda first, second: _t(first, second) / np.sqrt(len(first)),
                edits=[(" / np.sqrt(len(differences))", "")],
            ),
            Mistake(
                "The sign is wrong: t is positive when the first is ahead.",
                like=lambda first, second: _t(second, first),
                edits=[("first - second", "second - first")],
            ),
            Mistake(
                "That is the test for unpaired samples. Subtract pair by pair first.",
                like=lambda first, second: stats.ttest_ind(first, second).statistic,
                edits=[("differences.std(ddof=1)", "np.sqrt(first.var(ddof=1) + second.var(ddof=1))")],
            ),
        ],
        advice="Take the differences pair by pair, and divide their mean by its standard error.",
    ),
    Exercise(
        id="better_encoding",
        level="challenge",
        points=3,
        cases=lambda rng: [(_tuning()[0].sample(frac=1, random_state=rng),)],
        reference=lambda counts: verbs.condense(WordSpace.from_frame(counts), 30).dense(),
        accept=_finds_classes,
        mistakes=[
            Mistake(
                "Return a table with a row for each verb, in the order given.",
                when=lambda got, _, counts: np.ndim(got) != 2 or len(got) != len(counts),
                edits=[("return unit(left[:, :30] * np.sqrt(strengths[:30]))", "return ppmi.T")],
            ),
            Mistake(
                "Your vectors hold NaN or infinity. Most counts are zero: mind logarithms and divisions.",
                when=lambda got, *_: not np.isfinite(np.asarray(got, dtype=float)).all(),
                edits=[("return unit(left[:, :30] * np.sqrt(strengths[:30]))", "return np.log(table)")],
            ),
            Mistake(
                "Not yet 65%. Your vectors differ much in length, so distances follow frequency more than meaning.",
                when=lambda got, *_: _unevenness(got) > 0.1,
                edits=[("return unit(left[:, :30] * np.sqrt(strengths[:30]))", "return table")],
            ),
            Mistake(
                _WEIGH,
                when=lambda *_: True,
                edits=[("return unit(left[:, :30] * np.sqrt(strengths[:30]))", "return unit(table)")],
            ),  # any number of columns is right, so no hint may compare shapes
        ],
        advice=_WEIGH,
        other_solutions=[
            """
def better_encoding(c):
    p = np.log((c.div(c.sum(axis=1), axis=0) / (c.sum() / c.sum().sum())).clip(lower=1))
    return p.div(np.linalg.norm(p, axis=1), axis=0)
"""
        ],
    ),
]
