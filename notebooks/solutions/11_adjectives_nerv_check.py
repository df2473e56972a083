"""Exercises of notebook 11: visualisation as the retrieval of neighbours."""

import numpy as np
from scipy.spatial.distance import cdist
from scipy.special import softmax

from lablib import nerv
from lablib.course.exercise import Case, Exercise, Mistake


def _paired(rng: np.random.Generator) -> list[Case]:
    """Partners lie near each other, but not so near that they are always found."""
    cases = []
    for pairs, n in [(3, 1), (5, 2), (20, 1), (40, 2), (60, 3)]:
        points = np.repeat(rng.normal(size=(pairs, 3)), 2, axis=0) + rng.normal(0, 0.3, (2 * pairs, 3))
        order = rng.permutation(2 * pairs)
        cases.append((points[order], order.argsort()[order ^ 1], n))
    return cases


def _projected(rng: np.random.Generator) -> list[tuple[np.ndarray, np.ndarray]]:
    return [(X, X[:, :2].copy()) for X in (rng.normal(size=(n, 4)) for n in (6, 10, 25, 50))]


def _retrievals(rng: np.random.Generator) -> list[Case]:
    return [(*pair, *sizes) for pair, sizes in zip(_projected(rng), [(1, 2), (3, 2), (4, 7), (9, 5)], strict=True)]


def _widths(rng: np.random.Generator) -> list[Case]:
    return [(rng.normal(size=(n, 2)), rng.uniform(1.2, 3, n)) for n in (3, 5, 12)]


def _tables(rng: np.random.Generator) -> list[Case]:
    cases = []
    for points, sigmas in _widths(rng):
        p, q = (nerv.neighbour_probabilities(X, sigmas) for X in (points, rng.normal(size=points.shape)))
        cases.append((p, q, round(rng.uniform(0.05, 0.35), 2)))
    return cases


def _found(points: np.ndarray, partners: np.ndarray, n: int) -> np.ndarray:
    """Words by 0 to `n` neighbours."""
    return np.pad(nerv.partner_found(points, list(enumerate(partners)), n), ((0, 0), (1, 0)))


def _scores(X: np.ndarray, Y: np.ndarray, relevant: int, retrieved: int) -> tuple[float, ...]:
    return tuple(nerv.precision_and_recall(X, Y, relevant).loc[retrieved])


def _with_itself(X: np.ndarray, Y: np.ndarray, relevant: int, retrieved: int) -> tuple[float, float]:
    shared = 1 + (_scores(X, Y, relevant - 1, retrieved - 1)[1] * (relevant - 1) if relevant > 1 else 0)
    return shared / retrieved, shared / relevant


def _ranks(points: np.ndarray) -> np.ndarray:
    return cdist(points, points).argsort(axis=1).argsort(axis=1)


def _trust(true: np.ndarray, shown: np.ndarray, k: int, least: float = 0) -> float:
    """The formula, on ranks that may be wrong."""
    fines = np.maximum(true[(shown > 0) & (shown <= k)] - k, least)
    return 1 - 2 * fines.sum() / (len(true) * k * (2 * len(true) - 3 * k - 1))


EXERCISES = [
    Exercise(
        id="opposite_found",
        level="core",
        points=2,
        cases=_paired,
        reference=lambda *case: float(_found(*case)[:, -1].mean()),
        mistakes=[
            Mistake(
                "You look at one neighbour too few. Each word is nearest to itself, and that place doesn't count.",
                like=lambda *case: _found(*case)[:, -2].mean(),
                edits=[("1 : n + 1", ":n")],
            ),
            Mistake(
                "You look at the n-th neighbour only. The opposite may be any of the n nearest.",
                like=lambda *case: np.diff(_found(*case))[:, -1].mean(),
                edits=[("1 : n + 1", "n : n + 1")],
            ),
            Mistake(
                "That is a count. Give it as a share of the words.",
                like=lambda *case: _found(*case)[:, -1].sum(),
                edits=[("np.mean", "np.sum")],
            ),
        ],
        advice="Sort each row of the table of distances, skip the word itself, and seek the partner in the next n.",
    ),
    Exercise(
        id="neighbour_retrieval",
        level="core",
        points=2,
        cases=_retrievals,
        reference=_scores,
        mistakes=[
            Mistake(
                "Precision and recall have changed places. Precision is a share of what the picture offers.",
                like=lambda *case: _scores(*case)[::-1],
                edits=[("shared / retrieved, shared / relevant", "shared / relevant, shared / retrieved")],
            ),
            Mistake(
                "You count each point as its own neighbour, which any picture gets right.",
                like=_with_itself,
                edits=[("1 : count + 1", ":count")],
            ),
            Mistake(
                "The space and the picture have changed places. The relevant points are the nearest in X.",
                like=lambda X, Y, *sizes: _scores(Y, X, *sizes),
                edits=[("nearest(X, relevant), nearest(Y, retrieved)", "nearest(Y, relevant), nearest(X, retrieved)")],
            ),
        ],
        advice="For each point, count the points that are in both sets. Average the counts, and divide by each size.",
    ),
    Exercise(
        id="soft_neighbours",
        level="core",
        points=2,
        cases=_widths,
        reference=nerv.neighbour_probabilities,
        mistakes=[
            Mistake(
                "Your points pick themselves. Clear the diagonal before you make the rows sum to 1.",
                like=lambda points, sigmas: softmax(-((cdist(points, points) / sigmas[:, None]) ** 2), axis=1),
                edits=[("np.fill_diagonal(weights, 0)", "pass")],
            ),
            Mistake(
                "You use the width of the point that is picked. Row i uses σ of i throughout: see `sigmas[:, None]`.",
                like=lambda points, sigmas: softmax(
                    -((cdist(points, points) / sigmas) ** 2) - np.diag(np.full(len(points), np.inf)), axis=1
                ),
                edits=[("sigmas[:, None]", "sigmas")],
            ),
            Mistake(
                "Your bell is too wide. Unlike the SOM's, this formula has no 2 in the denominator.",
                like=lambda points, sigmas: nerv.neighbour_probabilities(points, sigmas * 2**0.5),
                edits=[("sigmas[:, None] ** 2", "(2 * sigmas[:, None] ** 2)")],
            ),
            Mistake(
                "Your rows don't sum to 1. Divide each row by its own sum; `keepdims=True` keeps that a column.",
                when=lambda got, want, *_: got.shape == want.shape and not np.allclose(got.sum(axis=1), 1),
                edits=[(", keepdims=True", "")],
            ),
        ],
        advice="Square both the distance and σ, take the exponential, clear the diagonal, and then normalise each row.",
    ),
    Exercise(
        id="nerv_cost",
        level="core",
        points=2,
        cases=_tables,
        reference=nerv.cost,
        mistakes=[
            Mistake(
                "The two divergences have changed places. λ weighs the misses, where p is large and q is small.",
                like=lambda p, q, tradeoff: nerv.cost(q, p, tradeoff),
                edits=[("tradeoff * misses + (1 - tradeoff) * false", "tradeoff * false + (1 - tradeoff) * misses")],
            ),
            Mistake(
                "That is the sum over the points. Take the mean.",
                like=lambda *case: nerv.cost(*case) * len(case[0]),
                edits=[(" / n", "")],
            ),
            Mistake(
                "You average over all pairs. A divergence is a sum along its row; the mean is over the rows.",
                like=lambda *case: nerv.cost(*case) / len(case[0]),
                edits=[(" / n", " / n**2")],
            ),
            Mistake(
                "That is in bits. Use the natural logarithm.",
                like=lambda *case: nerv.cost(*case) / np.log(2),
                edits=[("np.log", "np.log2")],
            ),
            Mistake(
                "The diagonal gives 0/0, which is NaN. Leave it out.",
                when=lambda got, *_: np.isnan(got),
                edits=[("~np.eye(n, dtype=bool)", "np.ones((n, n), dtype=bool)")],
            ),
        ],
        advice="Compute D(p, q) and D(q, p) for each row without its diagonal entry, mix them by λ, and average.",
        other_solutions=[
            """
from scipy.stats import entropy
def nerv_cost(p, q, tradeoff):
    return np.mean([tradeoff * entropy(a, b) + (1 - tradeoff) * entropy(b, a) for a, b in zip(p, q)])
"""
        ],
    ),
    Exercise(
        id="trustworthiness",
        level="challenge",
        points=3,
        cases=lambda rng: [(*pair, k) for pair, k in zip(_projected(rng), (1, 2, 4, 7), strict=True)],
        reference=nerv.trustworthiness,
        mistakes=[
            Mistake(
                "That is continuity. Take the neighbours from the picture, and their ranks from the space.",
                like=nerv.continuity,
                edits=[("n = len(X)", "n = len(X); X, Y = Y, X")],
            ),
            Mistake(
                "That is the penalty, for which 0 is perfect. One step is left.",
                like=lambda *case: 1 - nerv.trustworthiness(*case),
                edits=[("return 1 - ", "return ")],
            ),
            Mistake(
                "You reward true neighbours for ranking ahead of k. They cost nothing, and earn nothing.",
                like=lambda X, Y, k: _trust(_ranks(X), _ranks(Y), k, least=-np.inf),
                edits=[("np.maximum(ranks[i, shown[i]] - k, 0)", "(ranks[i, shown[i]] - k)")],
            ),
            Mistake(
                "One argsort says which point comes at each place. You need the place of each point: apply it again.",
                like=lambda X, Y, k: _trust(cdist(X, X).argsort(axis=1), _ranks(Y), k),
                edits=[("ranks[i, shown[i]]", "ranks.argsort()[i, shown[i]]")],
            ),
            Mistake(
                "Your ranks are one too high. The point itself takes rank 0, so its nearest neighbour already has 1.",
                like=lambda X, Y, k: _trust(_ranks(X) + 1, _ranks(Y), k),
                edits=[("ranks[i, shown[i]]", "ranks[i, shown[i]] + 1")],
            ),
            Mistake(
                "In the picture, you count each point as one of its own k neighbours.",
                like=lambda X, Y, k: _trust(_ranks(X), _ranks(Y) + 1, k),
                edits=[("1 : k + 1", ":k")],
            ),
        ],
        advice="One argsort puts the neighbours in order, and a second gives their ranks, with 0 for the point itself.",
    ),
]
