"""Exercises of notebook 16: the tools of a study of one's own."""

from typing import Any

import numpy as np
import pandas as pd

from lablib import project
from lablib.course.exercise import Case, Exercise, Mistake

WORDS = ["sea", "ship", "wind", "salt", "rope", "sail", "gull", "tide", "mast", "deck", "wave", "port"]


def _passages(rng: np.random.Generator) -> list[Case]:
    cases = []
    for width, size in [(2, 3), (3, 6), (2, 12)]:
        word, *others = rng.permutation(WORDS).tolist()
        middle = rng.choice(others, size).tolist()
        cases.append(([others[0], word, *middle, word, *others[1 : 1 + width], word], word, width))
    return cases


def _lines(tokens: list[str], word: str, width: int) -> list[tuple[str, str]]:
    lines = project.concordance([tokens], word, width, n=None)
    return list(zip(lines["left"], lines["right"], strict=True))


def _counts(rng: np.random.Generator) -> list[Case]:
    """A word that is commoner here, one that is rarer, two that one corpus lacks, and one only denser here."""
    few, many = rng.integers(2, 9, 4).tolist(), rng.integers(40, 90, 4).tolist()
    pairs = [(many[0], few[0]), (few[1], many[1]), (many[2], 0), (0, many[3]), (many[0], many[0] + few[2])]
    return [(a, 1000, b, int(rng.integers(15, 30)) * 100) for a, b in pairs]


def _keyness(a: int, size: int, b: int, other_size: int) -> float:
    return float(project.keyness({"it": a, "rest": size - a}, {"it": b, "rest": other_size - b})["it"])


def _tables(rng: np.random.Generator) -> list[Case]:
    """Two tables of cosines from the same points, the second after a shake, and a number of neighbours."""
    cases = []
    for size, n in [(6, 2), (8, 3), (10, 2), (12, 3), (12, 4)]:
        points = rng.normal(size=(size, 5))
        frames = [pd.DataFrame(x, WORDS[:size]) for x in (points, points + rng.normal(size=points.shape))]
        cases.append((*(frame.T.corr() for frame in frames), n))
    return cases


def _overlap(first: pd.DataFrame, second: pd.DataFrame, n: int) -> pd.Series:
    """By way of vectors that have these cosines."""
    decompositions = (np.linalg.eigh(table) for table in (first, second))
    one, other = (pd.DataFrame(axes * np.sqrt(values.clip(0)), first.index) for values, axes in decompositions)
    return project.neighbour_overlap(one, other, n)


def _with_itself(first: pd.DataFrame, second: pd.DataFrame, n: int) -> pd.Series:
    return (_overlap(first, second, n - 1) * (n - 1) + 1) / n


def _trials(rng: np.random.Generator) -> list[Case]:
    """The first shuffle only renames the labels, so that it ties."""
    cases = []
    for size, n in [(6, 5), (8, 12), (12, 30), (12, 50)]:
        labels = rng.permutation(np.arange(size) % 2)
        nearest = (np.arange(size) + rng.integers(1, size, size)) % size
        cases.append((nearest, labels, np.vstack([1 - labels, rng.permuted(np.tile(labels, (n - 1, 1)), axis=1)])))
    return cases


def _lead(nearest: np.ndarray, labels: np.ndarray, shuffles: np.ndarray) -> Any:
    """How many more hits each shuffle has than the true labels."""
    return (shuffles[:, nearest] == shuffles).sum(axis=1) - (labels[nearest] == labels).sum()


EXERCISES = [
    Exercise(
        id="concordance",
        level="warm-up",
        points=1,
        cases=_passages,
        reference=_lines,
        mistakes=[
            Mistake(
                "Near the start you lose the left side. A negative index counts from the end of the list.",
                when=lambda got, want, *_: got[0][0] == "" and got[0][1] == want[0][1],
                edits=[("max(0, i - width)", "i - width")],
            ),
            Mistake(
                "Your right side begins with the word itself. Start one token later.",
                when=lambda got, _, __, word, ___: got[0][1].startswith(word),
                edits=[("i + 1 : i + 1 + width", "i : i + width")],
            ),
            Mistake(
                "Your sides are lists. Join each into one string.",
                when=lambda got, *_: isinstance(got[0][0], list),
                edits=[('" ".join', "list")],
            ),
        ],
        advice="At each position of the word, slice up to `width` tokens before it and after it, and join them.",
    ),
    Exercise(
        id="keyness",
        level="core",
        points=2,
        cases=_counts,
        reference=_keyness,
        mistakes=[
            Mistake(
                "The size is right, but a word that is rarer in your corpus needs a minus sign.",
                like=lambda *case: abs(_keyness(*case)),
                edits=[("else -g2", "else g2")],
            ),
            Mistake(
                "Your sign compares the two counts, but the corpora differ in size. Compare `a` with what is expected.",
                like=lambda a, size, b, other_size: np.sign(a - b) * abs(_keyness(a, size, b, other_size)),
                edits=[("a >= rate * size_a", "a >= b")],
            ),
            Mistake(
                "You have half of it. Look at the front of the formula.",
                like=lambda *case: _keyness(*case) / 2,
                edits=[("2 * sum", "sum")],
            ),
            Mistake(
                "The formula takes the natural logarithm.",
                like=lambda *case: _keyness(*case) / np.log(2),
                edits=[("np.log", "np.log2")],
            ),
            Mistake(
                "A count of zero gives NaN. Its term is 0: leave it out.",
                when=lambda got, _, a, __, b, ___: np.isnan(got) and 0 in (a, b),
                edits=[(" if seen > 0", "")],
            ),
        ],
        advice="Share a + b between the corpora in proportion to their sizes. Those are the two expected counts.",
        other_solutions=[
            """
import math
def keyness(a, m, b, n):
    rate = (a + b) / (m + n)
    g = (a and a * math.log(a / m / rate)) + (b and b * math.log(b / n / rate))
    return math.copysign(2 * g, a / m - b / n)
"""
        ],
    ),
    Exercise(
        id="neighbour_overlap",
        level="core",
        points=2,
        cases=_tables,
        reference=_overlap,
        mistakes=[
            Mistake(
                "Each word is its own nearest neighbour, which flatters the result. Drop it.",
                like=_with_itself,
                edits=[(".drop(word)", "")],
            ),
            Mistake(
                "That is the number of shared neighbours. Divide it by n.",
                like=lambda first, second, n: _overlap(first, second, n) * n,
                edits=[(" / n", "")],
            ),
            Mistake(
                "You divide by the size of the union. Here the divisor is n.",
                like=lambda *case: _overlap(*case) / (2 - _overlap(*case)),
                edits=[(" / n", " / len(one | other)")],
            ),
        ],
        advice="For each word, take its n largest cosines with other words in each table, and compare the two sets.",
    ),
    Exercise(
        id="permutation_p",
        level="challenge",
        points=3,
        cases=_trials,
        reference=project.permutation_p,
        mistakes=[
            Mistake(
                "The true labelling is one of the arrangements too. Count it both above and below the line.",
                like=lambda *case: (_lead(*case) >= 0).mean(),
                edits=[("(1 + as_good) / (1 + len(shuffles))", "as_good / len(shuffles)")],
            ),
            Mistake(
                "A shuffle that ties with the true labels does as well as they do, so it counts.",
                like=lambda *case: (1 + (_lead(*case) > 0).sum()) / (1 + len(case[2])),
                edits=[(">=", ">")],
            ),
            Mistake(
                "You count the shuffles that do worse. More hits is better.",
                like=lambda *case: (1 + (_lead(*case) <= 0).sum()) / (1 + len(case[2])),
                edits=[(">=", "<=")],
            ),
        ],
        advice="Count the hits with the true labels, then with each row of shuffles. The neighbours never change.",
    ),
]
