"""Exercises of notebook 15: the formal model, guessing, learning without feedback, inhibition and repair."""

from collections.abc import Callable, Iterator
from itertools import product
from random import Random

import numpy as np

from lablib import agents
from lablib.agents.dialogue import nearest
from lablib.agents.rules import CEILING
from lablib.course.exercise import Case, Exercise, Mistake

Lexicon = dict[int, dict[str, int]]
Tables = tuple[np.ndarray, np.ndarray]
Situations = list[tuple[str, list[str]]]

UNITS = 40
WORDS = [first + second for first in ("ba", "de", "ki", "lo", "mu") for second in ("fa", "ge", "ni", "po", "su")]


def _talkers(rng: np.random.Generator) -> Iterator[Case]:
    for features, symbols, heard_features, heard_symbols in [(1, 2, 1, 2), (3, 4, 2, 5), *[(3, 8, 3, 8)] * 18]:
        speaker = rng.random((symbols, features)), rng.normal(size=(symbols, 2))
        hearer = rng.random((heard_symbols, heard_features)), rng.normal(size=(heard_symbols, 2))
        yield rng.random(features), speaker, hearer


def _heard_symbol(seen: np.ndarray, speaker: Tables, hearer: Tables) -> int:
    return int(nearest(speaker[1][nearest(seen, speaker[0])], hearer[1])[0])


def _hearer(lexicon: Lexicon, *scene: list[int]) -> agents.Agent:
    """An agent that sees the things 0, 1, ... in the neighbourhoods of `scene`."""
    return agents.Agent(range(len(scene)), [*scene, *[[]] * UNITS], "counter", lexicon=lexicon)


def _scenes(rng: np.random.Generator) -> Iterator[Case]:
    for kind in ["strong", "zero", "absent", "strong", "strong", "zero"]:
        word, rival = rng.choice(WORDS, 2, replace=False).tolist()
        a, b, c, d, e, outside = rng.choice(UNITS, 6, replace=False).tolist()
        top = int(rng.integers(6, 19))
        lexicon = {d: {rival: CEILING}, outside: {word: CEILING}}
        if kind == "strong":
            lexicon |= {a: {word: top - 1}, b: {word: top - 2}, c: {rival: 19, word: top}}
        elif kind == "zero":
            lexicon |= {c: {word: 0}}
        scene = [[a, b], [e, c], [d]]
        yield word, lexicon, [scene[position] for position in rng.permutation(3)]


def _summed(word: str, lexicon: Lexicon, scene: list[list[int]]) -> int:
    return int(np.argmax([sum(lexicon.get(unit, {}).get(word, 0) for unit in near) for near in scene]))


def _situations(rng: np.random.Generator) -> Iterator[Case]:
    for n_words in (2, 3, 5, 8):
        situations = []
        for word in rng.choice(WORDS, n_words, replace=False).tolist():
            meant, *others = rng.permutation(agents.COLOURS).tolist()
            # The thing meant is missed once, and no other is there more than twice.
            scenes = [[others[number], others[number + 1], meant] for number in range(4)] + [others[5:]]
            situations += [
                (word, [rng.permutation(scene).tolist(), scene][number % 2]) for number, scene in enumerate(scenes)
            ]
        yield ([situations[number] for number in rng.permutation(len(situations))],)


def _learnt(situations: Situations) -> dict[str, str]:
    things = range(len(agents.COLOURS))
    hearer = agents.Agent(things, [[thing] for thing in things], agents.success_count)
    for word, scene in situations:
        for colour in scene:
            hearer.reward(word, agents.COLOURS.index(colour))
    return {word: agents.COLOURS[hearer.guess(word, things) or 0] for word in hearer.known}


def _outcomes(rng: np.random.Generator) -> Iterator[Case]:
    """Each outcome for a word in the middle of the range, at either end of it, and new; beside rivals, or alone."""
    for weight, success in product([int(rng.integers(2, 19)), CEILING, 1, 0, None], [True, False]):
        word, rival, spent = rng.choice(WORDS, 3, replace=False).tolist()
        own = {} if weight is None else {word: weight}
        yield {rival: int(rng.integers(2, CEILING + 1)), **own, spent: 0}, word, success
    yield {}, word, False


def _slips(rng: np.random.Generator) -> Iterator[Case]:
    random = Random(int(rng.integers(2**32)))
    for heard_count, near_count in [(None, 9), (1, 9), (12, 4), (None, None), (None, 3), (2, None)]:
        heard = agents.new_word(random)[:4]
        near, far = (agents.garble(heard[:wrong], 1, random) + heard[wrong:] for wrong in (1, 2))
        familiar = {
            far: 20,
            agents.garble(heard[0], 1, random) + heard[1:] + "ba": 30,
            near: near_count,
            heard: heard_count,
        }
        yield heard, {word: count for word, count in familiar.items() if count}


def _takes(fault: Callable[[str, str], bool]) -> Callable[..., bool]:
    return lambda got, _, heard, familiar: got in familiar and fault(got, heard)


EXERCISES = [
    Exercise(
        id="evoked_meaning",
        level="core",
        points=2,
        cases=_talkers,
        reference=lambda seen, speaker, hearer: hearer[0][_heard_symbol(seen, speaker, hearer)],
        mistakes=[
            Mistake(
                "You use the speaker's symbol number in the hearer's table. Only the signal passes between them.",
                like=lambda seen, speaker, hearer: hearer[0][nearest(seen, speaker[0])[0]],
                edits=[("hearer_signals - signal", "speaker_signals - signal")],
            ),
            Mistake(
                "That is the number of the hearer's symbol. Return its meaning.",
                like=_heard_symbol,
                edits=[("return hearer_meanings[", "return np.arange(99)[")],
            ),
            Mistake(
                "That is the hearer's signal for the symbol. Return its meaning.",
                like=lambda seen, speaker, hearer: hearer[1][_heard_symbol(seen, speaker, hearer)],
                edits=[("return hearer_meanings[", "return hearer_signals[")],
            ),
        ],
        advice="There are two searches for a nearest row: in the speaker's meanings, then in the hearer's signals.",
        other_edits={("argmin", "argmax"): "nearest row"},
    ),
    Exercise(
        id="guess_topic",
        level="core",
        points=2,
        cases=_scenes,
        reference=lambda word, lexicon, scene: _hearer(lexicon, *scene).guess(word, range(len(scene))),
        mistakes=[
            Mistake(
                "You add up a word's weights in a neighbourhood. Its strength is the highest single one.",
                when=lambda got, want, *case: (
                    got == _summed(*case) != want and _hearer(case[1], case[2][got]).strength(case[0], 0) > 0
                ),
                edits=[("max(weights)", "sum(weights)")],
            ),
            Mistake(
                "You guess even when the word is in no neighbourhood. A missing word is not the same as a weight of 0.",
                when=lambda got, want, *_: want is None and got is not None,
                edits=[("else None", "else 0")],
            ),
            Mistake(
                "You give up on a word of weight 0. It still points to a thing.",
                when=lambda got, want, word, lexicon, scene: (
                    got is None and _hearer(lexicon, scene[want]).strength(word, 0) == 0
                ),
                edits=[("if weights:", "if any(weights):")],
            ),
        ],
        advice="For each thing, list the word's weights in its units. Skip empty lists, and compare the maxima.",
    ),
    Exercise(
        id="cross_situational_meanings",
        level="core",
        points=2,
        cases=_situations,
        reference=_learnt,
        mistakes=[
            Mistake(
                "Your dict goes from things to words. Turn the question round: for each word, which thing?",
                when=lambda got, *_: set(got) <= set(agents.COLOURS) and len(got) > 0,
                edits=[("word: seen.most_common(1)[0][0]", "seen.most_common(1)[0][0]: word")],
            ),
            Mistake(
                "Each word should map to one thing, the most frequent, without its count or the others.",
                when=lambda got, *_: not all(isinstance(thing, str) for thing in got.values()),
                edits=[("[0][0]", "[0]")],
            ),
        ],
        advice="Keep a Counter for each word, and add all the things of every situation to it. Then take its top.",
        other_edits={("update(things)", "update(things[:1])"): "all the things"},
    ),
    Exercise(
        id="inhibition_rule",
        level="warm-up",
        points=1,
        cases=_outcomes,
        reference=agents.lateral_inhibition,
        mistakes=[
            Mistake(
                "That is the plain counter rule. The other words must lose something.",
                like=agents.bounded_counter,
                edits=[("loss = 1 if success else 0", "loss = 0")],
            ),
            Mistake(
                "The other words lose after a failure too. Only a success inhibits them.",
                when=lambda got, _, weights, word, success: (
                    not success and any(got[other] < weights[other] for other in weights if other != word)
                ),
                edits=[("loss = 1 if success else 0", "loss = 1")],
            ),
            Mistake(
                "A weight has left the range. Keep all of them between 0 and 20.",
                when=lambda got, *_: not all(0 <= weight <= CEILING for weight in got.values()),
                edits=[("max(weight - loss, 0)", "weight - loss")],
            ),
        ],
        advice="Treat `word` exactly as the counter rule does, and take 1 from each other word if the game succeeded.",
    ),
    Exercise(
        id="repair_word",
        level="challenge",
        points=3,
        cases=_slips,
        reference=agents.repair,
        mistakes=[
            Mistake(
                "You accept a word of another length. `zip` stops at the shorter word, so compare the lengths too.",
                when=_takes(lambda got, heard: len(got) != len(heard)),
                edits=[("len(word) == len(heard) and ", "")],
            ),
            Mistake(
                "You accept a word that differs in more than one letter.",
                when=_takes(lambda got, heard: sum(map(str.__ne__, got, heard)) > 1),
                edits=[("== 1", "<= 2")],
            ),
            Mistake(
                "You keep any word that is familiar. A slip can be familiar too: compare its count with the others.",
                like=lambda heard, familiar: heard if heard in familiar else agents.repair(heard, familiar),
                edits=[("return max(", "return heard if heard in familiar else max(")],
            ),
        ],
        advice="List the candidates, `heard` among them, and return the one with the highest count.",
    ),
]
