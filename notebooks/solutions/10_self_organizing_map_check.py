"""Exercises of notebook 10: the self-organizing map."""

import numpy as np
from scipy.spatial.distance import cdist

from lablib import som
from lablib.course.exercise import Case, Exercise, Mistake
from lablib.som.matching import best_two

SIZES = [(1, 3), (2, 2), (2, 3), (4, 3), (5, 4)]


def _samples(rng: np.random.Generator) -> list[Case]:
    """Many, since a wrong measure of distance often picks the right unit all the same."""
    cases = [(rng.random((3 + number // 2, 3)), rng.random(3)) for number in range(90)]
    for _, x in cases[45:]:
        x[rng.integers(3)] = np.nan
    return cases


def _grids(rng: np.random.Generator) -> list[Case]:
    return [(som.Grid(*size).positions, round(rng.uniform(1.2, 1.9), 2)) for size in SIZES]


def _maps(rng: np.random.Generator) -> list[tuple[np.ndarray, np.ndarray]]:
    """Prototypes with their table of pulls."""
    grids = [som.Grid(*size) for size in SIZES]
    return [
        (rng.random((len(g), d)), som.neighbourhood(g.distances, rng.uniform(0.8, 1.5))) for d, g in enumerate(grids, 2)
    ]


def _one_sample(rng: np.random.Generator) -> list[Case]:
    return [(w, rng.random(w.shape[1]), pulls, round(rng.uniform(0.2, 0.8), 2)) for w, pulls in _maps(rng)]


def _all_samples(rng: np.random.Generator) -> list[Case]:
    return [(w, rng.random((2 * len(w) + 1, w.shape[1])), pulls) for w, pulls in _maps(rng)]


def _untrained(rng: np.random.Generator) -> list[Case]:
    return [(rng.random((a * b, 3)), rng.random((4 * a * b + 1, 3)), som.Grid(a, b).steps) for a, b in SIZES]


def _groups(rng: np.random.Generator) -> list[Case]:
    """In each, one unit is hit twice and there are at least two units."""
    return [(np.resize(rng.permutation(a * b)[: a + b - 2], a + b), som.Grid(a, b).steps) for a, b in SIZES]


def _heard(weights: np.ndarray, X: np.ndarray, pulls: np.ndarray) -> np.ndarray:
    """Samples by units."""
    return pulls[som.best_matching_units(np.atleast_2d(X), weights)]


def _gaps(weights: np.ndarray, X: np.ndarray, steps: np.ndarray) -> np.ndarray:
    first, second = best_two(X, weights).T
    return steps[first, second]


def _distances(positions: np.ndarray) -> np.ndarray:
    return cdist(positions, positions)


EXERCISES = [
    Exercise(
        id="best_matching_unit",
        level="warm-up",
        points=1,
        cases=_samples,
        reference=lambda weights, x: int(som.best_matching_units([x], weights)[0]),
        mistakes=[
            Mistake(
                "That is the unit that matches worst. The best has the smallest distance.",
                like=lambda weights, x: np.nansum((weights - x) ** 2, axis=1).argmax(),
                edits=[("argmin", "argmax")],
            ),
            Mistake(
                "Right for whole vectors. But one NaN makes every distance NaN: sum over the known features only.",
                like=lambda weights, x: np.sum((weights - x) ** 2, axis=1).argmin(),
                edits=[("np.nansum", "np.sum")],
            ),
            Mistake(
                "You take an unknown value to be zero. Unknown red is not the absence of red: leave the feature out.",
                like=lambda weights, x: np.sum((weights - np.nan_to_num(x)) ** 2, axis=1).argmin(),
                edits=[("weights - x", "weights - np.nan_to_num(x)")],
            ),
            Mistake(
                "You add absolute differences. Euclidean distance adds their squares.",
                like=lambda weights, x: np.nansum(np.abs(weights - x), axis=1).argmin(),
                edits=[("(weights - x) ** 2", "abs(weights - x)")],
            ),
        ],
        advice="Get one distance for each row of `weights`, and return the number of the row, not the distance.",
    ),
    Exercise(
        id="gaussian_pulls",
        level="warm-up",
        points=1,
        cases=_grids,
        reference=lambda positions, radius: som.neighbourhood(_distances(positions), radius),
        mistakes=[
            Mistake(
                "Your pull grows with distance. The exponent needs its minus sign.",
                like=lambda positions, radius: 1 / som.neighbourhood(_distances(positions), radius),
                edits=[("exp(-", "exp(")],
            ),
            Mistake(
                "Right for adjacent units only. The distance in the exponent is squared.",
                like=lambda positions, radius: som.neighbourhood(_distances(positions) ** 0.5, radius),
                edits=[("distances**2", "distances")],
            ),
            Mistake(
                "Your bell is too narrow. Look for a 2 in the denominator.",
                like=lambda positions, radius: som.neighbourhood(_distances(positions), radius) ** 2,
                edits=[("2 * radius", "radius")],
            ),
            Mistake(
                "You multiply by the squared radius. Put brackets around the whole denominator.",
                like=lambda positions, radius: som.neighbourhood(_distances(positions), 1 / radius),
                edits=[("(2 * radius**2)", "2 * radius**2")],
            ),
        ],
        advice="Start from the table of distances between all positions. The result has ones on its diagonal.",
    ),
    Exercise(
        id="sequential_update",
        level="core",
        points=2,
        cases=_one_sample,
        reference=som.sequential_step,
        mistakes=[
            Mistake(
                "Your prototypes flee from the sample. Which way does the difference point?",
                like=lambda weights, *rest: 2 * weights - som.sequential_step(weights, *rest),
                edits=[("(x - weights)", "(weights - x)")],
            ),
            Mistake(
                "Your winner lands on the sample. The learning rate should shorten every move.",
                like=lambda weights, x, pulls, _: som.sequential_step(weights, x, pulls, 1),
                edits=[("rate * ", "")],
            ),
            Mistake(
                "Only your winner moves. Every unit moves, by as much as the winner's row of `pulls` says.",
                like=lambda weights, x, pulls, rate: som.sequential_step(weights, x, np.eye(len(pulls)), rate),
                edits=[("pulls[winner]", "np.eye(len(pulls))[winner]")],
            ),
            Mistake(
                "That is the move. Return where the prototypes end up.",
                like=lambda weights, *rest: som.sequential_step(weights, *rest) - weights,
                edits=[("weights + ", "")],
            ),
        ],
        advice="Find the winner, take its row of `pulls`, and scale each unit's own row of `x - weights` by its pull.",
        other_solutions=[
            """
def sequential_update(weights, x, pulls, rate):
    winner = min(range(len(weights)), key=lambda i: np.linalg.norm(x - weights[i]))
    for i in range(len(weights)):
        weights[i] += rate * pulls[winner, i] * (x - weights[i])
    return weights
"""
        ],
    ),
    Exercise(
        id="batch_update",
        level="core",
        points=3,
        cases=_all_samples,
        reference=som.batch_step,
        mistakes=[
            Mistake(
                "That is the weighted sum. A mean also has a denominator.",
                like=lambda weights, X, pulls: _heard(weights, X, pulls).T @ X,
                edits=[(" / h.sum(axis=0)[:, None]", "")],
            ),
            Mistake(
                "You divide by the number of samples. Divide each unit's sum by the total pull on that unit.",
                like=lambda weights, X, pulls: _heard(weights, X, pulls).T @ X / len(X),
                edits=[("h.sum(axis=0)[:, None]", "len(X)")],
            ),
            Mistake(
                "You divide every unit by one grand total. Each unit has a total pull of its own.",
                like=lambda weights, X, pulls: (h := _heard(weights, X, pulls)).T @ X / h.sum(),
                edits=[("h.sum(axis=0)[:, None]", "h.sum()")],
            ),
        ],
        advice="Find all the winners first, from the old prototypes. In unit i, a sample weighs pulls[its winner, i].",
    ),
    Exercise(
        id="topographic_error",
        level="core",
        points=2,
        cases=_untrained,
        reference=lambda *case: float(np.mean(_gaps(*case) > 1)),
        mistakes=[
            Mistake(
                "That is the share of samples that the map gets right. The error is the rest.",
                like=lambda *case: np.mean(_gaps(*case) == 1),
                edits=[("> 1", "<= 1")],
            ),
            Mistake(
                "That is a count. Give it as a share of the samples.",
                like=lambda *case: np.sum(_gaps(*case) > 1),
                edits=[("np.mean", "np.sum")],
            ),
            Mistake(
                "You count every sample as an error. Units one step apart are adjacent.",
                like=lambda *_: 1.0,
                edits=[("> 1", ">= 1")],
            ),
        ],
        advice="For each sample, sort the units by distance, and look up the steps between the first two.",
    ),
    Exercise(
        id="category_spread",
        level="challenge",
        points=2,
        cases=_groups,
        reference=som.spread,
        mistakes=[
            Mistake(
                "You also pair each word with itself, which makes a small category look tighter than it is.",
                like=lambda units, steps: steps[np.ix_(units, units)].mean(),
                edits=[("(n - 1)", "n")],
            ),
            Mistake(
                "You count each unit once. A unit with three words should weigh three times as much.",
                like=lambda units, steps: som.spread(np.unique(units), steps),
                edits=[("n = len(units)", "units = np.unique(units); n = len(units)")],
            ),
            Mistake(
                "You leave out all pairs at distance 0. Two different words in one unit are a pair too.",
                like=lambda units, steps: (table := steps[np.ix_(units, units)])[table > 0].mean(),
                edits=[("(n * (n - 1))", "np.count_nonzero(table)")],
            ),
        ],
        advice="Look up the steps for each pair of different words, and divide the total by the number of such pairs.",
        other_solutions=[
            """
from itertools import combinations
def category_spread(units, steps):
    return np.mean([steps[a, b] for a, b in combinations(units, 2)])
"""
        ],
    ),
]
