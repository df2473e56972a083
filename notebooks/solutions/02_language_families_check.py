"""Exercises of notebook 02: compression distances and how to score them."""

import bz2
from collections import Counter
from itertools import product

import numpy as np
import pandas as pd

from lablib import complexity
from lablib.complexity import compressed_size as size
from lablib.course.exercise import Case, Exercise, Mistake
from lablib.course.experiments.complexity import in_blocks

SYLLABLES = ["ka", "lo", "mi", "nu", "pe", "ra", "si", "to", "va", "yö", "hä", "le"]
VOCABULARY = ["".join(parts) for length in (2, 3) for parts in product(SYLLABLES, repeat=length)]


def _pairs(rng: np.random.Generator) -> list[Case]:
    words = rng.choice(VOCABULARY, 80, replace=False)
    lengths = [(8, 30), (120, 30), (60, 300), (400, 100)]
    # The first text sorts first, which is the order in which `distances` joins a symmetric pair.
    return [(" ".join(["a", *rng.choice(words[:50], m)]), " ".join(rng.choice(words[30:], n))) for m, n in lengths]


def _distance(first: str, second: str, symmetric: bool) -> float:
    table = complexity.distances(
        {"x": first, "y": second}, symmetric, transliterate=False, compressor=bz2.compress, cut=False
    )
    return float(table.to_numpy()[0, 1])


def _tables(rng: np.random.Generator) -> list[Case]:
    return [((0.5 + rng.permutation(n * n).reshape(n, n) / (2 * n * n)) * (1 - np.eye(n)),) for n in (3, 5, 9, 14)]


def _nearest(table: np.ndarray) -> np.ndarray:
    return complexity.nearest(pd.DataFrame(table)).to_numpy()


def _neighbours(rng: np.random.Generator) -> list[Case]:
    cases = []
    for count in (4, 8, 13, 21):
        families = [*rng.choice(["Baltic", "Romance", "Slavic"], count - 1).tolist(), "Celtic"]
        cases.append((((np.arange(count) + rng.integers(1, count, count)) % count).tolist(), families))
    return cases


def _family_score(nearest: list[int], families: list[str]) -> tuple[int, int]:
    return complexity.family_score(pd.DataFrame(1 - np.eye(len(nearest))[nearest]), pd.Series(families))


def _blocks(rng: np.random.Generator) -> list[Case]:
    return [
        (" ".join(rng.choice(VOCABULARY[:60], n)), block) for n, block in [(9, 100), (31, 64), (301, 400), (901, 997)]
    ]


EXERCISES = [
    Exercise(
        id="extra_cost",
        level="core",
        points=2,
        cases=_pairs,
        reference=lambda first, second: _distance(first, second, symmetric=False),
        mistakes=[
            Mistake(
                "You add two separate sizes. Compress the joined text, so that the first can help with the second.",
                when=lambda got, *_: got == 1,
                edits=[("(v_both - v_first)", "(v_first + v_second - v_first)")],
            ),
            Mistake(
                "You divide by the size of the first text. The cost is a share of what the second takes alone.",
                like=lambda x, y: (size(x + y) - size(x)) / size(x),
                edits=[("(v_both - v_first) / v_second", "(v_both - v_first) / v_first")],
            ),
            Mistake(
                "The two texts have changed roles. The first is the one that the compressor has already seen.",
                like=lambda x, y: (size(x + y) - size(y)) / size(x),
                edits=[("(v_both - v_first) / v_second", "(v_both - v_second) / v_first")],
            ),
        ],
        advice="Three compressions are needed: each text alone, and `first + second` with nothing between them.",
    ),
    Exercise(
        id="ncd",
        level="warm-up",
        points=1,
        cases=_pairs,
        reference=lambda first, second: _distance(first, second, symmetric=True),
        mistakes=[
            Mistake(
                "The smaller and the larger size have changed places.",
                like=lambda x, y: (size(x + y) - max(size(x), size(y))) / min(size(x), size(y)),
                edits=[("min(v_first, v_second)) / max(", "max(v_first, v_second)) / min(")],
            ),
            Mistake(
                "That is still equation 5.4. It agrees only when the first text happens to be the smaller.",
                like=lambda x, y: (size(x + y) - size(x)) / size(y),
                edits=[("min(v_first, v_second)) / max(v_first, v_second)", "v_first) / v_second")],
            ),
        ],
        advice="Take the minimum and the maximum of the two compressed sizes, not of the texts.",
    ),
    Exercise(
        id="nearest_neighbours",
        level="core",
        points=2,
        cases=_tables,
        reference=_nearest,
        mistakes=[
            Mistake(
                "Every language is nearest to itself. Rule out the diagonal.",
                like=lambda t: np.arange(len(t)),
                edits=[("np.fill_diagonal(others, np.inf)", "pass")],
            ),
            Mistake(
                "Those are the farthest. These are distances: small is near.",
                like=lambda t: t.argmax(axis=1),
                edits=[("others.argmin", "table.argmax")],
            ),
            Mistake(
                "You search each column. The table isn't symmetric: search each row.",
                like=lambda t: _nearest(t.T),
                edits=[("axis=1", "axis=0")],
            ),
            Mistake(
                "Those are distances. Return where they are.",
                like=lambda t: np.sort(t, axis=1)[:, 1],
                edits=[("argmin", "min")],
            ),
        ],
        advice="For each row, return the number of the column with the smallest value off the diagonal.",
        other_solutions=[
            """
def nearest_neighbours(t):
    return [row.argsort()[1] for row in t]
"""
        ],
    ),
    Exercise(
        id="family_score",
        level="core",
        points=2,
        cases=_neighbours,
        reference=_family_score,
        mistakes=[
            Mistake(
                "The first number is right. The second includes languages with no relative, which could never score.",
                like=lambda nearest, families: (_family_score(nearest, families)[0], len(families)),
                edits=[("sum(families.count(family) > 1 for family in families)", "len(families)")],
            ),
            Mistake(
                "The second number counts families. Count the languages in them.",
                like=lambda nearest, families: (
                    _family_score(nearest, families)[0],
                    sum(count > 1 for count in Counter(families).values()),
                ),
                edits=[("for family in families)", "for family in set(families))")],
            ),
        ],
        advice="Return two whole numbers. Language i scores if families[i] equals the family of nearest[i].",
    ),
    Exercise(
        id="blockwise_size",
        level="challenge",
        points=3,
        cases=_blocks,
        reference=lambda text, block: size(text, in_blocks(block)),
        mistakes=[
            Mistake(
                "The last, shorter block is missing.",
                when=lambda got, _, text, block: got == 0 and len(text.encode()) < block,
                edits=[("range(0, len(data), block)", "range(0, len(data) - block + 1, block)")],
            ),
            Mistake(
                "You cut the string into characters. A block holds bytes, and ä takes two: encode first.",
                like=lambda text, block: sum(size(text[i : i + block]) for i in range(0, len(text), block)),
                edits=[
                    (
                        "data[start : start + block])) for start in range(0, len(data)",
                        "text[start : start + block].encode())) for start in range(0, len(text)",
                    )
                ],
            ),
            Mistake(
                "The text is compressed in one piece. Each block must start afresh.",
                like=lambda t, _: size(t),
                edits=[("return sum(", "return len(bz2.compress(data)) or sum(")],
            ),
        ],
        advice="Encode the text, slice the bytes into blocks, compress each by itself, and add up the sizes.",
    ),
]
