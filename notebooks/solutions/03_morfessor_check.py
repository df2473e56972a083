"""Exercises of notebook 03: description length, and describing a segmentation."""

from collections import Counter
from itertools import chain
from typing import Any

import numpy as np

from lablib import complexity, morphology
from lablib.course.exercise import Case, Exercise, Mistake

STEMS = ["talo", "auto", "koulu", "kirja", "kala", "laiva", "kukko", "juna"]
ENDINGS = ["ssa", "sta", "lla", "n", "t", "ksi", "ni", "kin"]


def _words(rng: np.random.Generator, count: int) -> list[list[str]]:
    return [
        [str(rng.choice(STEMS)), *rng.choice(ENDINGS, rng.integers(3), replace=False).tolist()] for _ in range(count)
    ]


def _segmentations(rng: np.random.Generator) -> list[Case]:
    cases = [{"".join(word): word for word in _words(rng, count)} for count in (3, 6, 15, 40)]
    return [(morphs, {word: int(rng.integers(1, 20)) for word in morphs}) for morphs in cases]


def _lexicons(rng: np.random.Generator) -> list[Case]:
    cases: list[Case] = []
    for length in (4, 6, 7, 8, 9, 10, 12):
        word = "".join(rng.permutation(list("aehiklmnopstuv"))[:length])
        parts = [word[start : start + size] for size in (1, 2, 3, 4) for start in range(length - size + 1)]
        cases.append((word, {part: int(rng.integers(1, 12) ** 3) for part in parts}))
    return [*cases, (f"{cases[0][0]}z", cases[0][1])]


def _bits(morphs: Any, counts: dict[str, int]) -> float:
    return -sum(np.log2(counts[morph] / sum(counts.values())) for morph in morphs)


def _as_good(got: Any, want: list[str], word: str, counts: dict[str, int]) -> bool:
    spelled = not isinstance(got, str) and "".join(got) == word
    return spelled and (list(got) == want or bool(np.isclose(_bits(got, counts), _bits(want, counts))))


def _longest_first(word: str, counts: dict[str, int]) -> list[str]:
    morphs, rest = [], word
    while rest:
        fitting = [morph for morph in counts if rest.startswith(morph)]
        if not fitting:
            return [word]
        morphs.append(max(fitting, key=len))
        rest = rest.removeprefix(morphs[-1])
    return morphs


def _paid_once(words: list[list[str]]) -> tuple[float, float]:
    counts = Counter(chain(*words))
    return morphology.description_length(words)[0], _bits(counts, counts)


def _moments_but(position: int) -> Any:
    return lambda got, want, _: np.flatnonzero(~np.isclose(got, want)).tolist() == [position]


EXERCISES = [
    Exercise(
        id="description_length",
        level="core",
        points=3,
        cases=lambda rng: [(_words(rng, count),) for count in (3, 6, 15, 40)],
        reference=morphology.description_length,
        mistakes=[
            Mistake(
                "Your lexicon spells a morph each time it is used. Each distinct morph is spelled once.",
                when=lambda got, want, words: want[0] != got[0] == 5 * sum(len(morph) + 1 for morph in chain(*words)),
                edits=[("for morph in counts)", "for morph in counts.elements())")],
            ),
            Mistake(
                "Your lexicon can't be read back: each morph needs a mark at its end, which costs as much as a letter.",
                when=lambda got, _, words: got[0] == 5 * sum(map(len, set(chain(*words)))),
                edits=[("(len(morph) + 1)", "len(morph)")],
            ),
            Mistake(
                "Your text pays once for each different morph. It needs a pointer each time that a morph is used.",
                like=_paid_once,
                edits=[("-sum(n * np", "-sum(np")],
            ),
            Mistake(
                "That is the cost of one average morph. The text pays for every morph in it.",
                when=lambda got, _, words: np.isclose(
                    got[1], complexity.entropy(list(Counter(chain(*words)).values()))
                ),
                edits=[("-sum(n * np", "-sum(n / counts.total() * np")],
            ),
        ],
        advice="Return two numbers: the lexicon's bits, then the text's. A morph's p is its share of all morph tokens.",
    ),
    Exercise(
        id="best_split",
        level="challenge",
        points=4,
        cases=_lexicons,
        reference=morphology.best_split,
        accept=_as_good,
        mistakes=[
            Mistake(
                "The longest morph that fits isn't always part of the cheapest split.",
                like=_longest_first,
                edits=[
                    (
                        "in counts:",
                        "in counts and all(word[start:k] not in counts for k in range(end + 1, len(word) + 1)):",
                    )
                ],
            ),
            Mistake(
                "Your split is dearer than it need be, with too many morphs. Do you turn counts into probabilities, "
                "and keep the *lowest* cost?",
                when=lambda got, want, word, _: len(got) == len(word) > len(want) > 1,
                edits=[(" / total", "")],
            ),
            Mistake(
                "When the known morphs can't spell the word, return a list that holds the word itself.",
                when=lambda got, want, word, _: want == [word] and (not got or isinstance(got, str)),
                edits=[("else [word]", "else None")],
            ),
        ],
        advice="For each beginning of the word, keep the cheapest split: a shorter beginning's, plus one known morph.",
        other_solutions=[
            """
import math
def best_split(word, counts):
    def splits(rest):
        if not rest:
            yield ()
        for morph in counts:
            if rest.startswith(morph):
                yield from ((morph, *tail) for tail in splits(rest[len(morph):]))
    total = sum(counts.values())
    return max(splits(word), key=lambda way: math.prod(counts[m] / total for m in way), default=[word])
"""
        ],
    ),
    Exercise(
        id="morphs_per_word",
        level="warm-up",
        points=1,
        cases=_segmentations,
        reference=lambda morphs, counts: morphology.Segmentation(morphs, Counter(counts)).morphs_per_word(),
        mistakes=[
            Mistake(
                "That is the mean over types. In running text a word counts as often as it occurs.",
                like=lambda morphs, _: np.mean([len(parts) for parts in morphs.values()]),
                edits=[
                    (" * counts[word] for word in counts) / sum(counts.values())", " for word in counts) / len(counts)")
                ],
            ),
            Mistake(
                "You count the morphs of all tokens, but divide by the number of types.",
                like=lambda morphs, counts: sum(len(morphs[word]) * counts[word] for word in counts) / len(counts),
                edits=[("sum(counts.values())", "len(counts)")],
            ),
        ],
        advice="Divide the number of morphs in the whole text by the number of words in the whole text.",
    ),
    Exercise(
        id="moments",
        level="core",
        points=2,
        cases=lambda rng: [(np.append(rng.poisson(3, size) + 1, [1, 9]),) for size in (4, 10, 50, 300)],
        reference=morphology.moments,
        mistakes=[
            Mistake(
                "Only the kurtosis is off. It is measured from the Gaussian's value.",
                when=_moments_but(3),
                edits=[(" - 3", "")],
            ),
            Mistake(
                "Only the second is off. It is the variance, not its root, and divides by n, not by n - 1.",
                when=_moments_but(1),
                edits=[("lengths.var()", "lengths.std()")],
            ),
            Mistake(
                "Mean and variance are right. For the rest, centre the values and divide by the standard deviation.",
                when=lambda got, want, _: np.allclose(got[:2], want[:2]),
                edits=[(" / lengths.std()", "")],
            ),
        ],
        advice="Return four numbers: mean, variance, skewness, kurtosis. Each is a plain mean over the values.",
        other_solutions=[
            """
from scipy import stats
def moments(x):
    return [np.mean(x), np.var(x), stats.skew(x), stats.kurtosis(x)]
"""
        ],
    ),
]
