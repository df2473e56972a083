"""Exercises of notebook 07: whitening, FastICA, and reading components."""

from typing import Any

import numpy as np
import pandas as pd

from lablib import categories
from lablib.categories.independent import fixed_point_step
from lablib.course.exercise import Case, Exercise, Mistake

KINDS = {
    "tree": ["oak", "elm", "ash", "fir", "yew", "pine"],
    "colour": ["red", "blue", "green", "pink", "grey", "mauve"],
    "metal": ["iron", "tin", "zinc", "gold", "lead", "copper"],
    "bird": ["owl", "wren", "crow", "swan", "lark", "gull"],
}
WORDS = [word for words in KINDS.values() for word in words]


def _mixtures(rng: np.random.Generator) -> list[Case]:
    shapes = ((6, 2), (30, 2), (50, 3), (80, 4))
    return [(rng.exponential(size=(n, k)) @ (rng.uniform(1, 2, (k, k)) + 3 * np.eye(k)) + 5,) for n, k in shapes]


def _covariance(z: Any) -> np.ndarray:
    return np.cov(np.asarray(z, dtype=float).T, bias=True)


def _is_white(got: Any, want: np.ndarray, _: np.ndarray) -> bool:
    """Any rotation of the whitened data is white too, and has the same dot products between rows."""
    z = np.asarray(got, dtype=float)
    return z.shape == want.shape and np.allclose(z @ z.T, want @ want.T, atol=1e-6)


def _directions(rng: np.random.Generator) -> list[Case]:
    whites = [categories.whiten(x, x.shape[1]).to_numpy() for (x,) in _mixtures(rng)]
    return [(z, _unit(rng.normal(size=z.shape[1]))) for z in whites]


def _unit(w: np.ndarray) -> np.ndarray:
    return w / np.linalg.norm(w)


def _pull(z: np.ndarray, w: np.ndarray) -> np.ndarray:
    return z.T @ np.tanh(z @ w) / len(z)


def _slope(z: np.ndarray, w: np.ndarray) -> float:
    return float(np.mean(1 - np.tanh(z @ w) ** 2))


def _skewed(rng: np.random.Generator) -> list[Case]:
    cases = []
    for n, k in ((5, 2), (12, 3), (40, 6)):
        columns = rng.uniform(0, 1, (n, k))
        columns[rng.integers(n, size=k), np.arange(k)] += 5
        signs = rng.permutation(np.resize([1, -1], k))
        cases.append((signs * (columns - (20 if n > 5 else 0)),))  # far from 0, the raw cubes mislead
    return cases


def _values(rng: np.random.Generator) -> list[Case]:
    cases = []
    for size, n in ((4, 2), (8, 3), (16, 5), (24, 10)):
        values = rng.permutation(size) - size / 2 - 0.25
        cases.append((values, rng.choice(WORDS, size, replace=False).tolist(), n))
    return cases


def _top(values: np.ndarray, words: list[str], n: int) -> list[str]:
    return categories.top_words(pd.Series(values, words).to_frame(), n)[0].tolist()


def _lists(rng: np.random.Generator) -> list[Case]:
    labels = {word: kind for kind, words in KINDS.items() for word in words}
    cases = []
    for extra, threshold in ((0, 3), (2, 4), (4, 3), (7, 5), (9, 4)):
        twice, *others = rng.permutation(list(KINDS)).tolist()
        plan = [(twice, 5), (twice, 5), (others[0], threshold)]
        plan += [(rng.choice(list(KINDS)), int(rng.integers(2, 6))) for _ in range(extra)]
        lists = []
        for kind, hits in plan:
            strangers = [word for word in WORDS if labels[word] != kind]
            lists.append([*rng.permutation(KINDS[kind])[:hits], *rng.permutation(strangers)[: 5 - hits]])
        cases.append(([rng.permutation(words).tolist() for words in lists], labels, threshold))
    return cases


def _found(lists: list[list[str]], labels: dict[str, str], threshold: int) -> tuple[int, int]:
    table = pd.DataFrame(labels.items(), columns=["word", "category"])
    return categories.count_found(categories.match_words(pd.DataFrame(lists).T, table), threshold)


EXERCISES = [
    Exercise(
        id="whiten",
        level="core",
        points=3,
        cases=_mixtures,
        reference=lambda x: categories.whiten(x, x.shape[1]).to_numpy(),
        accept=_is_white,
        mistakes=[
            Mistake(
                "Your columns don't have mean 0. Subtract each column's mean, and transform the centred data.",
                when=lambda got, want, _: got.shape == want.shape and not np.allclose(got.mean(axis=0), 0),
                edits=[("return centred @", "return X @")],
            ),
            Mistake(
                "Nearly: your covariance divides by n - 1, as `np.cov` does by default. Divide by n.",
                when=lambda got, want, x: _is_white(got * np.sqrt(len(x) / (len(x) - 1)), want, x),
                edits=[("centred.T @ centred / len(X)", "np.cov(X.T)")],
            ),
            Mistake(
                "Your columns are uncorrelated, but their variances are not 1. Each needs dividing by its standard "
                "deviation, which is not the eigenvalue itself.",
                when=lambda got, *_: np.allclose(_covariance(got), np.diag(got.var(axis=0))),
                edits=[("np.sqrt(variances)", "variances"), (" / np.sqrt(variances)", "")],
            ),
            Mistake(
                "Your columns have variance 1, but they are still correlated. Turn to the eigenvectors first.",
                when=lambda got, *_: np.allclose(got.var(axis=0), 1),
                edits=[("centred @ directions / np.sqrt(variances)", "centred / X.std(axis=0)")],
            ),
        ],
        advice="Centre X, take the eigenvectors of its covariance (the columns of what `eigh` returns), and rescale.",
        other_solutions=[
            """
def whiten(X):
    u, _, vt = np.linalg.svd(X - X.mean(0), False)
    return u @ vt * len(X) ** 0.5
"""
        ],
    ),
    Exercise(
        id="fastica_step",
        level="challenge",
        points=3,
        cases=_directions,
        reference=lambda z, w: fixed_point_step(z, w[:, None], "tanh")[:, 0],
        mistakes=[
            Mistake(
                "The direction is right, but its length is not 1.",
                like=lambda z, w: _pull(z, w) - _slope(z, w) * w,
                edits=[(" / np.linalg.norm(new)", "")],
            ),
            Mistake(
                "You left out the second term, which is a multiple of w.",
                like=lambda z, w: _unit(_pull(z, w)),
                edits=[(" - np.mean(1 - g**2) * w", "")],
            ),
            Mistake(
                "Your first term is a sum over the samples, and your second a mean. Both are means.",
                like=lambda z, w: _unit(len(z) * _pull(z, w) - _slope(z, w) * w),
                edits=[(" / len(Z)", "")],
            ),
        ],
        advice="y = Z @ w has a number for each sample. The first term weights each row of Z by tanh(y), and averages.",
    ),
    Exercise(
        id="turn_by_skew",
        level="core",
        points=2,
        cases=_skewed,
        reference=categories.orient,
        mistakes=[
            Mistake(
                "You cube the values themselves. Skew is about distances from the column's mean.",
                like=lambda s: s * np.sign((s**3).sum(axis=0)),
                edits=[("(S - S.mean(axis=0))", "S")],
            ),
            Mistake(
                "All your long tails point down. Turn the other columns.",
                like=lambda s: -categories.orient(s),
                edits=[("S * np.sign", "-S * np.sign")],
            ),
            Mistake(
                "You return the centred columns. Centre them only to find the skew, and turn the original ones.",
                like=lambda s: categories.orient(s - s.mean(axis=0)),
                edits=[("return S *", "return (S - S.mean(axis=0)) *")],
            ),
        ],
        advice="Find one sign for each column (axis=0), and multiply the whole column by it.",
    ),
    Exercise(
        id="top_words",
        level="warm-up",
        points=1,
        cases=_values,
        reference=_top,
        mistakes=[
            Mistake(
                "Those are the lowest values. Sorting puts the smallest first.",
                like=lambda v, w, n: _top(-v, w, n),
                edits=[("-values", "values")],
            ),
            Mistake(
                "The right words, but the highest should come first.",
                like=lambda *case: _top(*case)[::-1],
                edits=[("np.argsort(-values)[:n]", "np.argsort(values)[-n:]")],
            ),
            Mistake(
                "You rank by absolute value. A strongly negative word is not a member: keep the sign.",
                like=lambda v, w, n: _top(np.abs(v), w, n),
                edits=[("-values", "-np.abs(values)")],
            ),
        ],
        advice="`np.argsort` gives the positions from the lowest value to the highest. Return the words at them.",
        other_solutions=[
            """
def top_words(values, words, n):
    return pd.Series(values, words).nlargest(n).index
"""
        ],
    ),
    Exercise(
        id="categories_found",
        level="core",
        points=3,
        cases=_lists,
        reference=_found,
        mistakes=[
            Mistake(
                "A category that two components match is still one category. Your first number counts it twice.",
                like=lambda *case: (_found(*case)[1],) * 2,
                edits=[("len(set(matched))", "len(matched)")],
            ),
            Mistake(
                "A list with exactly `threshold` words of one category is a match too.",
                like=lambda lists, labels, threshold: _found(lists, labels, threshold + 1),
                edits=[(">=", ">")],
            ),
            Mistake(
                "The right numbers in the wrong order: categories first.",
                like=lambda *case: _found(*case)[::-1],
                edits=[("len(set(matched)), len(matched)", "len(matched), len(set(matched))")],
            ),
        ],
        advice="For each list, count its commonest category. Collect those that reach the threshold, then count twice.",
    ),
]
