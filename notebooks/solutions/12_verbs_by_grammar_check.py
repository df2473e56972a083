"""Exercises of notebook 12: a verb's contexts, the paper's precision, and choosing a lemma."""

from collections import Counter
from typing import Any

import numpy as np
import pandas as pd

from lablib import verbs
from lablib.course.exercise import Case, Exercise, Mistake
from lablib.verbs.tokens import COLUMNS

Sentence = list[tuple[str, str]]

_TAGGED = [
    ("tyttö", "Nom"), ("kirjan", "Gen"), ("kirjaa", "Par"), ("taloon", "Ill"), ("talossa", "Ine"), ("nyt", "Adverb"),
    (",", "Punct"), ("ja", ""),
]  # fmt: skip
_VERBS = ["say", "tell", "claim", "run", "walk", "ski", "kill", "slay", "buy", "sell", "sit", "lie", "eat", "sing"]


def _filler(rng: np.random.Generator, size: int | np.integer, kinds: int = len(_TAGGED)) -> Sentence:
    return [_TAGGED[i] for i in rng.integers(kinds, size=size)]


def _windows(rng: np.random.Generator) -> list[Case]:
    cases = []
    for before, after in [(1, 2), (3, 4), (0, 3), (2, 1), (2, 0)]:
        tags = [tag for _, tag in [*_filler(rng, before, 7), ("", ""), *_filler(rng, after, 7)]]
        cases.append((tags, before))
    return [*cases, (["Nom", "", "", cases[1][0][0]], 1)]


def _corpora(rng: np.random.Generator) -> list[Case]:
    verb = [("lukea", "")]
    cases = []
    for size in (2, 5, 12):
        sentences = [_filler(rng, rng.integers(1, 4)) + verb + _filler(rng, rng.integers(2, 4)) for _ in range(size)]
        twice = verb + _filler(rng, 2, 5) + verb + _filler(rng, 1, 5)
        cases.append(([*sentences, twice, _filler(rng, 3), _filler(rng, 2)], "lukea"))
    return cases


def _counted(sentences: list[Sentence], verb: str) -> tuple[dict[str, int], int]:
    """The verb's counts and frequency, by way of a table of tokens."""
    kinds = {"Adverb": "ADV", "Punct": "PUNCT", "": "X"}
    rows = [
        (number, word, word, *(("VERB", "", "Fin") if word == verb else (kinds.get(tag, "NOUN"), tag, "")))
        for number, sentence in enumerate([*sentences, _TAGGED[:1]])
        for word, tag in sentence
    ]
    table = verbs.count(pd.DataFrame(rows, columns=COLUMNS)).morphosyntax
    assert table.frequencies is not None
    return table.contexts(verb, len(table.features)).to_dict(), int(table.frequencies[verb])


def _features(tags: list[str], place: int) -> set[str]:
    return set(_counted([[("verb" if i == place else "word", tag) for i, tag in enumerate(tags)]], "verb")[0])


def _probabilities(sentences: list[Sentence], verb: str, total: float | None = None) -> dict[str, float]:
    counts, frequency = _counted(sentences, verb)
    return {name: count / (total or frequency) for name, count in counts.items()}


def _maps(rng: np.random.Generator) -> list[Case]:
    """Always a unit with a pair, an unlabelled verb and a stranger; a unit of two; and a verb on its own."""
    cases = []
    for extra in (0, 3, 6, 7):
        names = rng.permutation(_VERBS)[: 7 + extra].tolist()
        places = rng.choice(140, 5, replace=False)
        units = [*places[[0, 0, 0, 0, 1, 1, 2]].tolist(), *rng.choice(places[3:], extra).tolist()]
        labels = ["A", "A", "B", None, "C", "C", "A", *rng.choice(["A", "B"], extra).tolist()]
        classes = {name: label for name, label in zip(names, labels, strict=True) if label}
        cases.append((dict(zip(names, units, strict=True)), classes))
    return cases


def _frame(classes: dict[str, str]) -> pd.DataFrame:
    return pd.DataFrame(list(classes.items()), columns=["word", "category"])


def _hits_and_company(units: dict[str, int], classes: dict[str, str], among: Any) -> tuple[np.ndarray, np.ndarray]:
    pairs = Counter((units[verb], label) for verb, label in classes.items())
    sizes = Counter(units[verb] for verb in among)
    hits = [pairs[units[verb], label] - 1 for verb, label in classes.items()]
    return np.array(hits), np.array([sizes[units[verb]] - 1 for verb in classes])


def _with_itself(units: dict[str, int], classes: dict[str, str]) -> float:
    hits, company = _hits_and_company(units, classes, classes)
    return float(np.mean((hits + 1) / (company + 1)))


def _with_unlabelled(units: dict[str, int], classes: dict[str, str]) -> float:
    hits, company = _hits_and_company(units, classes, units)
    return float(np.mean(hits[company > 0] / company[company > 0]))


def _pooled(units: dict[str, int], classes: dict[str, str]) -> float:
    hits, company = _hits_and_company(units, classes, classes)
    return float(hits.sum() / company.sum())


def _chance(sizes: list[int]) -> float:
    classes = {f"{label} {i}": str(label) for label, size in enumerate(sizes) for i in range(size)}
    return verbs.precision(dict.fromkeys(classes, 0), _frame(classes)).chance


def _ambiguous(rng: np.random.Generator) -> list[Case]:
    lemmas = {
        "ampui": ["ampua"], "ammuttiin": ["ammua", "ampua"], "ampuu": ["ampua"], "ammuu": ["ammua"],
        "palaa": ["palata", "palaa", "pala"], "paloi": ["palaa"], "tuli": ["tulla", "tuli"], "tulee": ["tulla"],
    }  # fmt: skip
    forms = list(lemmas)
    return [
        ({form: int(rng.integers(2, 90)) for form in forms[:size]}, {form: lemmas[form] for form in forms[:size]})
        for size in (3, 4, 6, 8)
    ]


EXERCISES = [
    Exercise(
        id="context_features",
        level="warm-up",
        points=1,
        cases=_windows,
        reference=_features,
        mistakes=[
            Mistake(
                "A verb that opens its sentence gets a feature at -1. In Python, tags[-1] is the last token.",
                when=lambda got, _, tags, place: place == 0 and f"{tags[-1]}:-1" in got,
                edits=[("0 <= place + offset < len(tags)", "place + offset < len(tags)")],
            ),
            Mistake(
                "A token without a feature has slipped in, with an empty name. Leave such tokens out.",
                when=lambda got, *_: any(name.startswith(":") for name in got),
                edits=[(" and tags[place + offset]", "")],
            ),
            Mistake(
                'The positions after the verb lack their plus sign. f"{offset:+}" writes it.',
                when=lambda got, *_: any(name.endswith((":1", ":2")) for name in got),
                edits=[("{offset:+}", "{offset}")],
            ),
        ],
        advice="Look at place - 1, place + 1 and place + 2, where those lie inside the sentence and have a feature.",
        other_solutions=[
            """
def context_features(t, i):
    t = ['', *t, '', '']
    return [a + b for a, b in [(t[i], ':-1'), (t[i + 2], ':+1'), (t[i + 3], ':+2')] if a]
"""
        ],
    ),
    Exercise(
        id="context_probabilities",
        level="core",
        points=3,
        cases=_corpora,
        reference=_probabilities,
        mistakes=[
            Mistake(
                "Those are counts. A frequent verb would have large ones everywhere: divide.",
                like=lambda sentences, verb: _counted(sentences, verb)[0],
                edits=[("count / occurrences", "count")],
            ),
            Mistake(
                "Your values sum to 1. Each occurrence of the verb brings up to three features, so they need not.",
                when=lambda got, *_: np.isclose(sum(got.values()), 1),
                edits=[("count / occurrences", "count / sum(counts.values())")],
            ),
            Mistake(
                "You divide by the number of sentences. Some lack the verb, and some have it twice.",
                like=lambda sentences, verb: _probabilities(sentences, verb, len(sentences)),
                edits=[("count / occurrences", "count / len(sentences)")],
            ),
        ],
        advice="Visit every occurrence of the verb, also a second one in a sentence, and mind the sentence's edges.",
    ),
    Exercise(
        id="unit_precision",
        level="core",
        points=3,
        cases=_maps,
        reference=lambda units, classes: verbs.precision(units, _frame(classes)).precision,
        mistakes=[
            Mistake(
                "Each verb counts as a hit for itself. Only the others in its unit count.",
                like=_with_itself,
                edits=[("other != verb and ", "")],
            ),
            Mistake(
                "Unlabelled verbs count as misses. Leave them out of the company too.",
                like=_with_unlabelled,
                edits=[
                    ("classes[other] == label for other in classes", "classes.get(other) == label for other in units")
                ],
            ),
            Mistake(
                "A verb that is alone scores 0 in your mean. It has no precision, so skip it.",
                like=lambda units, classes: verbs.verb_precisions(units, _frame(classes)).fillna(0).mean(),
                edits=[
                    (
                        "shares.append(np.mean(hits))",
                        "shares.append(np.mean(hits))\n        else:\n            shares.append(0)",
                    )
                ],
            ),
            Mistake(
                "You pool all the pairs, so crowded units weigh more. Average over verbs.",
                like=_pooled,
                edits=[("shares.append(np.mean(hits))", "shares.extend(hits)")],
            ),
        ],
        advice="For each labelled verb, list the other labelled verbs in its unit. What share is of its class?",
    ),
    Exercise(
        id="chance_precision",
        level="challenge",
        points=2,
        cases=lambda rng: [([1, *rng.integers(2, 9, size).tolist(), 12],) for size in (1, 2, 5, 20)],
        reference=_chance,
        mistakes=[
            Mistake(
                "One over the number of classes ignores their sizes. A large class is hit more often.",
                like=lambda sizes: 1 / len(sizes),
                edits=[("sum(size * (size - 1) for size in sizes) / (n * (n - 1))", "1 / len(sizes)")],
            ),
            Mistake(
                "You let a verb be drawn twice. Once the first is drawn, its class has one member fewer to offer.",
                like=lambda sizes: sum(size**2 for size in sizes) / sum(sizes) ** 2,
                edits=[("(size - 1) for size in sizes) / (n * (n - 1))", "size for size in sizes) / n**2")],
            ),
        ],
        advice="Count the pairs of different verbs that share a class, and divide by all pairs of different verbs.",
        other_solutions=[
            """
from math import comb
def chance_precision(s):
    return sum(comb(n, 2) for n in s) / comb(sum(s), 2)
"""
        ],
    ),
    Exercise(
        id="unambiguous_counts",
        level="core",
        points=2,
        cases=_ambiguous,
        reference=verbs.unambiguous_counts,
        mistakes=[
            Mistake(
                "An ambiguous form has been counted. It is evidence for none of its lemmas.",
                when=lambda got, want, *_: sum(got.values()) > sum(want.values()),
                edits=[("len(lemmas[form]) == 1", "True")],
            ),
            Mistake(
                "You count forms, not tokens. Add the form's count.",
                like=lambda counts, lemmas: verbs.unambiguous_counts(dict.fromkeys(counts, 1), lemmas),
                edits=[("+= count", "+= 1")],
            ),
            Mistake(
                "A lemma's later form overwrites its earlier one. Add them up.",
                like=lambda counts, lemmas: {lemmas[form][0]: n for form, n in counts.items() if len(lemmas[form]) < 2},
                edits=[("+= count", "= count")],
            ),
        ],
        advice="Sum the counts of the forms with exactly one lemma. A lemma that has no such form gets no entry.",
    ),
]
