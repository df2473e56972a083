"""Exercises of notebook 14: the naming game, its learning rules and its measures."""

from collections import Counter
from collections.abc import Callable, Iterator
from random import Random

import numpy as np

from lablib import agents
from lablib.agents.rules import CEILING, Weights
from lablib.course.exercise import Case, Exercise, Mistake
from lablib.som import Grid

Lexicon = dict[int, dict[str, int]]

_UNITS = 40


def _distinct_words(rng: np.random.Generator, count: int) -> list[str]:
    """`count` different words of the agents' language."""
    random = Random(int(rng.integers(2**32)))
    return list(dict.fromkeys(agents.new_word(random) for _ in range(3 * count + 9)))[:count]


def _listener(lexicon: Lexicon, *scene: list[int], rule: str = "counter") -> agents.Agent:
    """An agent for which thing 0, 1, ... has the neighbourhood given in that place."""
    return agents.Agent(range(len(scene)), [*scene, *[[]] * _UNITS], rule, lexicon=lexicon)


def _shuffled_units(rng: np.random.Generator) -> list[int]:
    return rng.permutation(_UNITS).tolist()


def _grids(rng: np.random.Generator) -> Iterator[Case]:
    for rows, columns, radius in [(2, 3, 1), (3, 3, 0), (5, 6, 2), (8, 9, 3), (12, 16, 4)]:
        grid = Grid(rows, columns)
        yield [np.flatnonzero(steps == 1).tolist() for steps in grid.steps], int(rng.integers(len(grid))), radius


def _grid(adjacent: list[list[int]]) -> Grid:
    columns = adjacent[0][-1]  # unit 0 touches unit 1 and the first unit of the next row
    return Grid(len(adjacent) // columns, columns)


def _within(adjacent: list[list[int]], unit: int, radius: int) -> set[int]:
    return set(_grid(adjacent).neighbours(unit, radius).tolist())


def _rounds(rng: np.random.Generator) -> Iterator[Case]:
    for hearer_has in ["the favourite", "a weak one", "a zero", "it elsewhere", "no need", "a weak one"]:
        best, spread, far = _distinct_words(rng, 3)
        a, b, c, empty, outside, x, y, z = _shuffled_units(rng)[:8]
        top = int(rng.integers(8, 19))
        speaker = {a: {spread: top - 2}, b: {spread: top - 3, best: top}, c: {far: 1}, outside: {far: CEILING}}
        weight = {"the favourite": 15, "a weak one": 2, "a zero": 0}.get(hearer_has)
        hearer = {x: {spread: 9}, z: {best: 12}} if weight is None else {x: {spread: 9}, y: {best: weight}}
        yield speaker, hearer, [empty] if hearer_has == "no need" else [a, empty, b, c], [x, empty, y]


def _round(speaker: Lexicon, hearer: Lexicon, speaker_near: list[int], hearer_near: list[int]) -> Case:
    word = _listener(speaker, speaker_near).name(0)
    return word, word is not None and _listener(hearer, hearer_near).accepts(word, 0)


def _round_judged_by(accepts: Callable[[agents.Agent, str], bool]) -> Callable[..., Case]:
    def result(speaker: Lexicon, hearer: Lexicon, speaker_near: list[int], hearer_near: list[int]) -> Case:
        word, _ = _round(speaker, hearer, speaker_near, hearer_near)
        return word, word is not None and accepts(_listener(hearer, hearer_near), word)

    return result


def _pooled(lexicon: Lexicon, near: list[int]) -> str | None:
    totals: Counter[str] = Counter()
    for unit in near:
        totals.update(lexicon.get(unit, {}))
    return max(totals, key=totals.__getitem__, default=None)


def _updates(rng: np.random.Generator) -> Iterator[Case]:
    """A unit's weights, a word and an outcome: a plain step each way, both bounds, and a new word each way."""
    middle = int(rng.integers(2, 19))
    for weight, success in [(middle, True), (middle, False), (CEILING, True), (1, False), (0, False), (0, True)]:
        word, rival, spent = _distinct_words(rng, 3)
        yield {rival: int(rng.integers(2, 21)), word: weight, spent: 0}, word, success
    for success in (True, False):
        word, rival = _distinct_words(rng, 2)
        yield {rival: middle}, word, success
    yield {}, word, False


def _unbounded(weights: Weights, word: str, success: bool) -> float:
    return weights[word] + (1 if success else -1)


def _shares(rng: np.random.Generator) -> Iterator[Case]:
    for extra in range(4):
        likely, frequent, rival, far = _distinct_words(rng, 4)
        a, b, barren, empty, outside = _shuffled_units(rng)[:5]
        few, many = int(rng.integers(4, 9)), int(rng.integers(20, 30))
        lexicon = {a: {frequent: many, rival: many - 5}, b: {rival: 1, likely: few}, outside: {far: 3}}
        yield lexicon | {barren: {far: 0}}, [a, b, empty, barren][: 2 + extra]
    yield lexicon, [barren, empty]
    yield {barren: {far: 0}}, [empty, barren]


def _vocabulary(rng: np.random.Generator) -> Iterator[Case]:
    drawn = [rng.integers(2, 6, size).tolist() for size in (2, 3, 4)]
    for counts in [[2, 1], [1, 1, 1, 1], [5], [3, 2, 1, 1, 1], *drawn]:
        yield (rng.permutation(np.repeat(_distinct_words(rng, len(counts)), counts)).tolist(),)


def _vocabularies(rng: np.random.Generator) -> Iterator[Case]:
    for n_agents, n_referents in [(3, 2), (2, 3), (4, 8), (6, 8), (10, 8)]:
        columns = [rng.choice(_distinct_words(rng, 3), n_agents, p=[0.6, 0.3, 0.1]) for _ in range(n_referents)]
        yield (np.column_stack(columns).tolist(),)


EXERCISES = [
    Exercise(
        id="neighbourhood_units",
        level="core",
        points=2,
        cases=_grids,
        reference=_within,
        mistakes=[
            Mistake(
                "The unit itself is missing. It belongs to its own neighbourhood at every radius.",
                when=lambda got, want, _, unit, __: set(got) <= want and unit not in got,
                edits=[("return found", "return found - {unit}"), ("found = found | {", "found = {")],
            ),
            Mistake(
                "You stop after one step. Each further step adds the units adjacent to all those found so far.",
                like=lambda adjacent, unit, radius: _within(adjacent, unit, min(radius, 1)),
                edits=[("for inside in found", "for inside in [unit]")],
            ),
            Mistake(
                "You go one step too far. Radius 0 is the unit alone.",
                like=lambda adjacent, unit, radius: _within(adjacent, unit, radius + 1),
                edits=[("range(radius)", "range(radius + 1)")],
            ),
        ],
        advice="Start from the set that holds only the unit. For each step, add all that is adjacent to the set.",
    ),
    Exercise(
        id="naming_round",
        level="core",
        points=3,
        cases=_rounds,
        reference=_round,
        mistakes=[
            Mistake(
                "Your hearer accepts only its own favourite. Any word in its neighbourhood will do.",
                like=_round_judged_by(lambda hearer, word: hearer.name(0) == word),
                edits=[
                    (
                        "any(word in hearer.get(unit, {}) for unit in hearer_near)",
                        "word == max((n, w) for unit in hearer_near for w, n in hearer.get(unit, {}).items())[1]",
                    )
                ],
            ),
            Mistake(
                "Your hearer rejects a word of weight 0. It still knows that word.",
                like=_round_judged_by(lambda hearer, word: hearer.strength(word, 0) > 0),
                edits=[("word in hearer.get(unit, {})", "hearer.get(unit, {}).get(word, 0) > 0")],
            ),
            Mistake(
                "Your hearer searches its whole map. It must find the word in the topic's neighbourhood.",
                like=_round_judged_by(lambda hearer, word: word in hearer.known),
                edits=[("in hearer_near", "in hearer")],
            ),
            Mistake(
                "Your speaker takes a word from outside its neighbourhood.",
                when=lambda got, _, speaker, __, near, ___: (
                    got[0] == _listener(speaker, [*speaker]).name(0) != _listener(speaker, near).name(0)
                ),
                edits=[("in speaker_near", "in speaker")],
            ),
            Mistake(
                "You add up a word's weights, or look in one unit only. Find the highest single weight in any unit.",
                when=lambda got, want, speaker, _, near, __: got[0] == _pooled(speaker, near) != want[0],
                edits=[("in speaker_near", "in speaker_near[:1]")],
            ),
        ],
        advice="Collect (weight, word) from each unit near the speaker; `.get(unit, {})` copes with an empty one.",
        other_edits={("speaker.get(unit, {})", "speaker[unit]"): "error"},
    ),
    Exercise(
        id="counter_rule",
        level="warm-up",
        points=1,
        cases=_updates,
        reference=agents.bounded_counter,
        mistakes=[
            Mistake(
                "A weight has left the range. Keep it between 0 and 20.",
                when=lambda got, _, *case: got[case[1]] == _unbounded(*case) and not 0 <= got[case[1]] <= CEILING,
                edits=[
                    ("min(max(weights[word] + change, 0), 20)", "weights[word] + change"),
                    ("max(weights[word] + change, 0)", "weights[word] + change"),
                ],
            ),
            Mistake(
                "A word that is new to the unit starts at 1, after a failure as after a success.",
                when=lambda got, _, weights, word, __: word not in weights and dict(got).get(word) != 1,
                edits=[("word: 1}", "word: int(success)}")],
            ),
            Mistake(
                "Some words have gone missing. Return the whole unit, with the other words and those at 0.",
                when=lambda got, want, *_: got.keys() < want.keys(),
                edits=[("{**weights, word: min", "{word: min")],
            ),
        ],
        advice="Change only the weight of `word`, and return a dict of all the unit's words.",
        other_solutions=[
            """
def counter_rule(weights, word, success):
    if word in weights:
        weights[word] = min(20, weights[word] + 1) if success else max(0, weights[word] - 1)
    else:
        weights[word] = 1
    return weights
"""
        ],
    ),
    Exercise(
        id="likeliest_word",
        level="challenge",
        points=3,
        cases=_shares,
        reference=lambda lexicon, near: _listener(lexicon, near, rule="likelihood").name(0),
        mistakes=[
            Mistake(
                "You compare counts, or shares of the whole neighbourhood. Divide by each unit's own total.",
                when=lambda got, want, lexicon, near: got == _listener(lexicon, near).name(0) != want,
                edits=[("count / total", "count")],
            ),
            Mistake(
                "You search the whole lexicon. Only the units in `near` count.",
                like=lambda lexicon, _: _listener(lexicon, [*lexicon], rule="likelihood").name(0),
                edits=[("in near", "in lexicon")],
            ),
            Mistake(
                "A word with a share of 0 is still a word. It wins if there is no other.",
                when=lambda got, want, *_: got is None and want is not None,
                edits=[("counts.items()]", "counts.items() if count]")],
            ),
        ],
        advice="In each unit of `near`, divide each count by that unit's total, minding a total of 0. Keep the best.",
        other_edits={(" or 1", ""): "error"},
    ),
    Exercise(
        id="lexicon_specificity",
        level="core",
        points=2,
        cases=_vocabulary,
        reference=agents.specificity,
        mistakes=[
            Mistake(
                "You sum over the distinct words. The sum has a term for each referent, so a shared word counts again.",
                like=lambda words: 1.0,
                edits=[("in words)", "in set(words))")],
            ),
            Mistake(
                "Check the denominator: an agent with a different word for each referent must score 1.",
                like=lambda words: agents.specificity(words) * (1 - 1 / len(words)),
                edits=[("(n**2 - n)", "n**2")],
            ),
            Mistake(
                "That is the share of distinct words. The formula counts pairs of referents.",
                like=lambda words: len(set(words)) / len(words),
                edits=[("(n**2 - shared) / (n**2 - n)", "len(set(words)) / n")],
            ),
        ],
        advice="For each referent, count the referents that have its word. Put the sum of those counts in the formula.",
        other_solutions=[
            """
from itertools import combinations
def lexicon_specificity(words):
    pairs = list(combinations(words, 2))
    return sum(a != b for a, b in pairs) / len(pairs)
"""
        ],
    ),
    Exercise(
        id="lexicon_coherence",
        level="core",
        points=2,
        cases=_vocabularies,
        reference=agents.coherence,
        mistakes=[
            Mistake(
                "You count within each agent's list. Agreement is between agents: take one referent at a time.",
                when=lambda got, _, table: any(
                    np.isclose(got, agents.coherence(list(zip(*table, strict=True))) * scale)
                    for scale in (1, len(table[0]) / len(table))
                ),
                edits=[("zip(*vocabularies, strict=True)", "vocabularies")],
            ),
            Mistake(
                "That is the number of agents that agree. Make it a share of all the agents.",
                like=lambda table: agents.coherence(table) * len(table),
                edits=[(" / len(vocabularies)", "")],
            ),
            Mistake(
                "That is the sum over the referents. Take their mean.",
                like=lambda table: agents.coherence(table) * len(table[0]),
                edits=[("np.mean", "sum")],
            ),
        ],
        advice="`zip(*vocabularies)` gives all the agents' words for one referent at a time. Count the commonest.",
    ),
]
