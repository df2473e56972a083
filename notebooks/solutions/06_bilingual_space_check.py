"""Exercises of notebook 06: a bilingual word space."""

from collections import Counter
from typing import Any

import numpy as np
import pandas as pd

from lablib import bilingual, evaluation, spaces
from lablib.course.exercise import Case, Exercise, Mistake, same

FINNISH = ["koira", "kissa", "talo", "vesi", "on", "ja", "puu", "kala"]
ENGLISH = ["dog", "cat", "house", "water", "on", "and", "tree", "fish"]
TAGGED = [bilingual.tag(code, word) for code, words in (("fi", FINNISH), ("en", ENGLISH)) for word in words]


def _sentences(rng: np.random.Generator) -> list[Case]:
    drawn = [[rng.choice(words, size).tolist() for words in (FINNISH, ENGLISH)] for size in (1, 3, 5)]
    return [(["on", *finnish], [*english, "on", english[0]]) for finnish, english in drawn]


def _contexts(rng: np.random.Generator) -> list[Case]:
    cases = []
    for size in (1, 3, 6):
        word, other, apart, *rest = rng.permutation(TAGGED).tolist()
        lists = [[word, other, other], [other, word, word], [apart, other]]
        cases.append((lists + rng.choice([word, *rest[:4]], (size, 4)).tolist(), word))
    return cases


def _meetings(contexts: list[list[str]], word: str) -> dict[str, int]:
    row = spaces.count(contexts, "sentence").contexts(word, len(TAGGED))
    return {str(other): int(n) for other, n in row.items() if other != word}


def _once_each(contexts: list[list[str]], word: str) -> Counter[str]:
    return Counter(other for context in contexts if word in context for other in context if other != word)


def _vectors(rng: np.random.Generator) -> list[Case]:
    """Each has a nearer word in the same language, and a long vector that wins on the dot product."""
    cases = []
    for size, (own, foreign) in zip((3, 3, 5, 8, 8), [(0, 8), (8, 0)] * 3, strict=False):
        same_side, other_side = (rng.permutation(TAGGED[start : start + 8])[:size].tolist() for start in (own, foreign))
        angles = np.r_[0, 0.05, rng.uniform(1, 3, size - 2), 0.2, 0.5, rng.uniform(1, 3, size - 2)] + rng.uniform(0, 6)
        lengths = np.r_[np.ones(size), 3, 9, rng.uniform(0.5, 2, size - 2)] * rng.uniform(1, 2)
        points = (lengths * np.array([np.cos(angles), np.sin(angles)])).T.round(2)
        vectors = pd.DataFrame(points, same_side + other_side, ["x", "y"])
        cases.append((vectors.iloc[rng.permutation(2 * size)], same_side[0]))
    return cases


def _foreign(vectors: pd.DataFrame, word: str) -> pd.DataFrame:
    return vectors[[other[:2] != word[:2] for other in vectors.index]]


def _searches(rng: np.random.Generator) -> list[Case]:
    cases = []
    for size, n in [(4, 2), (5, 1), (7, 3), (8, 2), (8, 4)]:
        neighbours = {word: rng.permutation(TAGGED[8:]).tolist()[:5] for word in TAGGED[:size]}
        places = [(n - 1,), (n,), (0, n - 1), *((place,) for place in rng.integers(5, size=size - 3))]
        accepted = {w: {"en:fox", *(neighbours[w][i] for i in at)} for w, at in zip(neighbours, places, strict=True)}
        cases.append((neighbours, accepted, n))
    return cases


def _shares(neighbours: dict[str, list[str]], accepted: dict[str, set[str]], n: int) -> pd.Series:
    """For each word, the share of its first n neighbours that are accepted."""
    return pd.Series([evaluation.precision_recall(neighbours[w][:n], accepted[w])["precision"] for w in neighbours])


def _forms(rng: np.random.Generator) -> list[Case]:
    endings = ["", "n", "ssa", "sta"]
    cases = []
    for size in (1, 2, 3):
        stems = rng.permutation(["talo", "koira", "kissa", "kala"])[:size].tolist()
        lemmas = {f"fi:{stem}{end}": f"fi:{stem}" for stem in stems for end in endings[: rng.integers(2, 5)]}
        words = rng.permutation([*lemmas, "fi:ja"]).tolist()
        cases.append((pd.DataFrame(rng.integers(1, 9, (len(words), 3)), words, TAGGED[8:11]), lemmas))
    return cases


def _cosines(rng: np.random.Generator) -> list[Case]:
    """More rows than columns, and the last column is nobody's favourite."""
    cases = []
    for size in (3, 4, 6):
        values = rng.permutation(np.arange(30, 99))[: size * (size + 1)].reshape(size + 1, size) / 100
        values[:, -1] = rng.permutation(np.arange(1, 30))[: size + 1] / 100
        cases.append((pd.DataFrame(values, TAGGED[: size + 1], TAGGED[8 : 8 + size]),))
    return cases


def _mutual(cosines: pd.DataFrame) -> set[tuple[str, str]]:
    found = bilingual.mutual_nearest(cosines)
    return set(zip(found["word"].tolist(), found["partner"].tolist(), strict=True))


def _same_pairs(got: Any, want: set[tuple[str, str]], *_: Any) -> bool:
    return isinstance(got, list | set | tuple) and same([tuple(p) if isinstance(p, list) else p for p in got], want)


EXERCISES = [
    Exercise(
        id="sentence_context",
        level="warm-up",
        points=1,
        cases=_sentences,
        reference=lambda finnish, english: bilingual.contexts([(finnish, english)])[0],
        mistakes=[
            Mistake(
                "The words have no tags, so Finnish 'on' and English 'on' have become one word.",
                like=lambda finnish, english: finnish + english,
                edits=[
                    ('["fi:" + word for word in finnish] + ["en:" + word for word in english]', "finnish + english")
                ],
            ),
            Mistake(
                "The tags are on the wrong languages. The first argument is the Finnish.",
                like=lambda *pair: bilingual.contexts([pair], ("en", "fi"))[0],
                edits=[('"fi:" + word for word in finnish] + ["en:"', '"en:" + word for word in finnish] + ["fi:"')],
            ),
            Mistake(
                "You return two lists. A context is one flat list, with both sentences in it.",
                when=lambda got, *_: len(got) == 2 and isinstance(got[0], list),
                edits=[("] + [", "], [")],
            ),
        ],
        advice="Tag each Finnish word, then each English word, keeping their order and any repeats.",
    ),
    Exercise(
        id="meeting_counts",
        level="core",
        points=2,
        cases=_contexts,
        reference=_meetings,
        mistakes=[
            Mistake(
                "The word itself is in your result. Leave it out.",
                when=lambda got, _, __, word: word in got,
                edits=[("times and other != word", "times")],
            ),
            Mistake(
                "Where the word stands twice in a context, each of its tokens meets the others.",
                like=_once_each,
                edits=[("0) + times", "0) + 1")],
            ),
            Mistake(
                "You count each other word once for a context. If it stands there twice, it is met twice.",
                like=lambda contexts, word: Counter(
                    other for context in contexts for other in [*{*context} - {word}] * context.count(word)
                ),
                edits=[("other in context", "other in set(context)")],
            ),
            Mistake(
                "Some of your words never share a context with this word. Leave those out.",
                when=lambda got, want, *_: set(got.keys()) > set(want),
                edits=[("times and other", "other")],
            ),
        ],
        advice="In each context, every token of the word meets every token of another word once.",
        other_solutions=[
            """
from collections import Counter
def meeting_counts(contexts, word):
    return Counter(b for c in contexts for a in c for b in c if a == word != b)
"""
        ],
    ),
    Exercise(
        id="nearest_across",
        level="core",
        points=2,
        cases=_vectors,
        reference=lambda vectors, word: bilingual.translate(vectors, word, 1).index[0],
        mistakes=[
            Mistake(
                "Your answer is in the word's own language. Keep only the rows with the other tag, whichever that is.",
                when=lambda got, _, __, word: got[:3] == word[:3],
                edits=[("other[:2] != word[:2]", "other != word"), ("other[:2] != word[:2]", 'other[:2] == "en"')],
            ),
            Mistake(
                "You rank by the dot product, which favours long vectors. The cosine divides by the lengths.",
                like=lambda vectors, word: (_foreign(vectors, word) @ vectors.loc[word]).idxmax(),
                edits=[(" / np.linalg.norm(others, axis=1)", "")],
            ),
            Mistake(
                "That is the farthest word. A large cosine means near.",
                like=lambda vectors, word: bilingual.translate(vectors, word, len(vectors)).index[-1],
                edits=[("idxmax", "idxmin")],
            ),
            Mistake(
                "That is a number. Return the word that has it.",
                when=lambda got, *_: isinstance(got, float | np.integer),
                edits=[("idxmax", "max")],
            ),
        ],
        advice="Keep the other language's rows, compute the cosine of each with the word's row, and name the best.",
    ),
    Exercise(
        id="precision_at",
        level="core",
        points=2,
        cases=_searches,
        reference=lambda *case: (_shares(*case) > 0).mean(),
        mistakes=[
            Mistake(
                "That is the share of the neighbours that are right. Here one right neighbour makes a whole hit.",
                like=lambda *case: _shares(*case).mean(),
                edits=[
                    ("any(other in accepted[word] for other in found[:n])", "len(accepted[word] & set(found[:n])) / n")
                ],
            ),
            Mistake(
                "You look at all the neighbours. Only the first n count.",
                like=lambda neighbours, accepted, _: (_shares(neighbours, accepted, 5) > 0).mean(),
                edits=[("[:n]", "")],
            ),
            Mistake(
                "That is the number of hits. Make it a share.",
                like=lambda *case: (_shares(*case) > 0).sum(),
                edits=[(" / len(hits)", "")],
            ),
            Mistake(
                "A word with two right neighbours is still one hit.",
                like=lambda *case: _shares(*case).mean() * case[-1],
                edits=[("any(", "sum(")],
            ),
        ],
        advice="For each word, ask whether any of its first n neighbours is accepted. Then average over the words.",
    ),
    Exercise(
        id="merge_forms",
        level="core",
        points=2,
        cases=_forms,
        reference=lambda counts, lemmas: bilingual.merge(counts, lemmas).to_frame(),
        mistakes=[
            Mistake(
                "You lose the words that `lemmas` doesn't list. They stay as they are.",
                like=lambda counts, lemmas: counts.groupby(lemmas).sum(),
                edits=[("lemmas.get(word, word)", "lemmas.get(word)")],
            ),
            Mistake(
                "You average the rows. A lemma occurs as often as all its forms together.",
                like=lambda counts, lemmas: counts.rename(index=lemmas).groupby(level=0).mean(),
                edits=[(".sum()", ".mean()")],
            ),
            Mistake(
                "A lemma still has several rows. After renaming them, add them up.",
                when=lambda got, *_: got.index.has_duplicates,
                edits=[("counts.groupby(lambda word: lemmas.get(word, word)).sum()", "counts.rename(index=lemmas)")],
            ),
        ],
        advice="Give each row its lemma's name, or its own if it has none, and sum the rows with the same name.",
        other_solutions=[
            """
def merge_forms(c, lemmas):
    return c.rename(index=lemmas).groupby(level=0, sort=False).sum()
"""
        ],
    ),
    Exercise(
        id="mutual_pairs",
        level="challenge",
        points=3,
        cases=_cosines,
        reference=_mutual,
        accept=_same_pairs,
        mistakes=[
            Mistake(
                "Every Finnish word has got a partner. Keep a pair only if the English word chooses it back.",
                when=lambda got, _, cosines: _same_pairs(got, set(cosines.idxmax(axis=1).items())),
                edits=[(" if best_row[column] == row", "")],
            ),
            Mistake(
                "Your pairs are the wrong way round. The row's word comes first.",
                when=lambda got, want, _: _same_pairs(got, {(b, a) for a, b in want}),
                edits=[("(row, column) for", "(column, row) for")],
            ),
        ],
        advice="Find each row's best column and each column's best row, and keep the pairs on which they agree.",
        other_solutions=[
            """
def mutual_pairs(c):
    return [[r, k] for r in c.index for k in c if c.loc[r, k] == c.loc[r].max() == c[k].max()]
"""
        ],
    ),
]
