"""An agent: the units that things fall on, and the words that it has attached to those units (thesis 7.1.3)."""

from collections import Counter
from collections.abc import Mapping, Sequence
from math import inf
from random import Random
from typing import Literal, get_args

from lablib._support import arguments
from lablib.agents.colours import COLOURS
from lablib.agents.rules import Rule, Update, Weights, as_rule
from lablib.agents.seeds import as_seed
from lablib.agents.words import new_word
from lablib.som import SOM

Ties = Literal["random", "nearest", "oldest", "alphabetical"]

_TRIES = 50  # at inventing a word that the agent doesn't know; only 6,156 are possible


class Agent:
    """One player. A *thing* is a number that the `World` gives out; a *unit* is a place on the agent's own map.

    Parameters
    ----------
    units
        Each thing's best-matching unit.
    neighbourhoods
        For each unit, the units that are searched for words, nearest first.
    ties
        Which of several equally strong associations wins: a "random" one, the "nearest" on the map, the word
        that the agent has known longest ("oldest"), or the first in "alphabetical" order.
    lexicon
        Associations to start with, as `{unit: {word: weight}}`.

    Attributes
    ----------
    lexicon
        `{unit: {word: weight}}`. Read it freely, but change it through `set_weights`.
    known
        Every word that it has attached to a unit, numbered in the order of learning.
    successes
        For each word, how often using it was rewarded.
    map
        The `SOM` that `units` came from, if any.

    Examples
    --------
    >>> agent = Agent(units=[0, 1, 2], neighbourhoods=[[0, 1], [1, 0, 2], [2, 1]])
    >>> agent.adopt("baba", 0)
    >>> [agent.name(thing) for thing in range(3)]
    ['baba', 'baba', None]
    """

    def __init__(
        self,
        units: Sequence[int],
        neighbourhoods: Sequence[Sequence[int]],
        rule: str | Rule | Update = "counter",
        ties: Ties = "random",
        *,
        lexicon: Mapping[int, Weights] | None = None,
        map: SOM | None = None,
        seed: int | None = 0,
    ) -> None:
        arguments.one_of(get_args(Ties), ties=ties)
        self.units, self.neighbourhoods, self.map = units, neighbourhoods, map
        self.rule, self.ties = as_rule(rule), ties
        self.lexicon: dict[int, Weights] = {}
        self.known: dict[str, int] = {}
        self.successes: Counter[str] = Counter()
        self._seed = as_seed(seed)
        self._random = Random(self._seed)
        # Each unit's scores, its top score and the words that have it: speaking then never looks at the losers,
        # whose number grows with the population.
        self._scores: list[Weights] = [{}] * len(neighbourhoods)
        self._top = [-inf] * len(neighbourhoods)
        self._leaders: list[list[str]] = [[]] * len(neighbourhoods)
        for unit, weights in (lexicon or {}).items():
            self.set_weights(unit, weights)

    def __repr__(self) -> str:
        return f"<Agent that knows {len(self.known)} words>"

    def near(self, thing: int) -> Sequence[int]:
        """The neighbourhood of the thing's best-matching unit."""
        return self.neighbourhoods[self.units[thing]]

    def candidates(self, thing: int) -> dict[str, float]:
        """Each word that could denote the thing, with its best score in the neighbourhood, strongest first."""
        pairs = [pair for unit in self.near(thing) for pair in self._scores[unit].items()]
        found: dict[str, float] = {}
        for word, score in sorted(pairs, key=lambda pair: -pair[1]):
            found.setdefault(word, score)
        return found

    def name(self, thing: int) -> str | None:
        """The word with the highest score in the thing's neighbourhood, or None if there is no word."""
        return self._choose(self.near(thing), self._random)

    def name_carefully(self, thing: int) -> str | None:
        """The strongest of the `candidates` that scores higher in the thing's neighbourhood than anywhere else."""
        near = self.near(thing)
        elsewhere = [self._scores[unit] for unit in self.lexicon if unit not in near]
        for word, score in self.candidates(thing).items():
            if all(scores.get(word, -inf) < score for scores in elsewhere):
                return word
        return None

    def vocabulary(self) -> list[str | None]:
        """Its word for each of the eight prototypes. Asking changes neither the answer nor any later game."""
        random = Random(self._seed + 1)
        return [self._choose(self.near(thing), random) for thing in range(len(COLOURS))]

    def accepts(self, word: str, thing: int) -> bool:
        """Whether the word is attached anywhere in the thing's neighbourhood, however weakly."""
        scores = self._scores
        for unit in self.near(thing):  # noqa: SIM110 (any() takes several times as long, in every game)
            if word in scores[unit]:
                return True
        return False

    def strength(self, word: str, thing: int) -> float:
        """The word's best score in the thing's neighbourhood, or minus infinity if it is not there."""
        scores = self._scores
        return max([scores[unit][word] for unit in self.near(thing) if word in scores[unit]], default=-inf)

    def guess(self, word: str, things: Sequence[int]) -> int | None:
        """The thing for which the word is strongest, by lot in a tie, or None if it fits none of them."""
        strengths = [self.strength(word, thing) for thing in things]
        best = max(strengths, default=-inf)
        if best == -inf:
            return None
        return self._random.choice([thing for thing, value in zip(things, strengths, strict=True) if value == best])

    def invent(self, thing: int) -> str:
        """Make up a word, and attach it to the thing's own unit."""
        for _ in range(_TRIES):
            if (word := new_word(self._random)) not in self.known:
                break
        self.adopt(word, thing)
        return word

    def adopt(self, word: str, thing: int) -> None:
        """Attach the word to the thing's own unit, unless it is there already."""
        if word not in self._scores[unit := self.units[thing]]:
            self._learn(unit, word, False)

    def reward(self, word: str, thing: int) -> None:
        """Count a success for the word at the thing's own unit, attaching it there if need be."""
        self.successes[word] += 1
        self._learn(self.units[thing], word, True)

    def punish(self, word: str, thing: int) -> None:
        """Count a failure for the word where it is strongest in the thing's neighbourhood."""
        scores = self._scores
        if places := [unit for unit in self.near(thing) if word in scores[unit]]:
            self._learn(max(places, key=lambda unit: scores[unit][word]), word, False)

    def set_weights(self, unit: int, weights: Weights) -> None:
        """Replace the words and weights of one unit."""
        scores = self._scores[unit] = self.rule.score(weights) if self.rule.score else weights
        top = self._top[unit] = max(scores.values(), default=-inf)
        self._leaders[unit] = [word for word, score in scores.items() if score == top]
        if not weights.keys() <= self.known.keys():
            for word in weights:
                self.known.setdefault(word, len(self.known))
        self.lexicon[unit] = weights

    def _learn(self, unit: int, word: str, success: bool) -> None:
        old = self.lexicon.get(unit, {})
        new = self.rule.update(old, word, success)
        if not isinstance(new, dict):
            raise TypeError(f"A learning rule must return the unit's new weights as a dict, but it returned {new!r}.")
        if new is old or new != old:  # a rule may have changed the old weights in place
            self.set_weights(unit, new)

    def _choose(self, units: Sequence[int], random: Random) -> str | None:
        top, leaders = self._top, self._leaders
        best = -inf
        for unit in units:
            if top[unit] > best:
                best = top[unit]
        words = [word for unit in units if top[unit] == best for word in leaders[unit]]
        if len(words) <= 1 or self.ties == "nearest":
            return words[0] if words else None
        if self.ties == "random":
            return random.choice(words)
        return min(words, key=self.known.__getitem__) if self.ties == "oldest" else min(words)
