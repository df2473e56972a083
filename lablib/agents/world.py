"""What lies between two agents: the things that they see, and the channel that carries their words."""

from collections.abc import Callable
from random import Random

import numpy as np

from lablib._support import arguments
from lablib.agents.agent import Agent
from lablib.agents.colours import COLOURS, PROTOTYPES, nearest_prototypes
from lablib.agents.words import garble, repair

Channel = Callable[[str, Agent, Random], str]


class World:
    """The things that games are about, the channel that carries words, and the dice.

    A *thing* is a row number of `colours`. Things 0 to 7 are the prototypes, which the measures ask about. The
    rest are the pixels of `topics`, from which the games draw.

    Parameters
    ----------
    topics
        A `picture`.
    channel
        `channel(word, hearer, random)` returns the word that the hearer gets. By default it gets what was said.
    """

    def __init__(self, topics: np.ndarray, random: Random, channel: Channel | None = None) -> None:
        self.colours = np.vstack([PROTOTYPES, np.reshape(topics, (-1, 3))])
        self.random = random
        self.channel = channel
        self._kinds = nearest_prototypes(self.colours).tolist()
        self._topics = range(len(COLOURS), len(self.colours))
        self._n_kinds = len(set(self._kinds[len(COLOURS) :]))

    def thing(self) -> int:
        """A pixel, drawn at random."""
        return self.random.choice(self._topics)

    def scene(self, size: int) -> list[int]:
        """Pixels of `size` different colours, drawn at random."""
        arguments.whole(size=size, most=self._n_kinds)
        things: dict[int, int] = {}
        while len(things) < size:
            thing = self.thing()
            things.setdefault(self._kinds[thing], thing)
        return list(things.values())

    def colour(self, thing: int) -> str:
        """Our name for the prototype nearest to a thing. No agent ever sees it."""
        return COLOURS[self._kinds[thing]]

    def carry(self, word: str, hearer: Agent) -> str:
        """The word as it reaches `hearer`."""
        return self.channel(word, hearer, self.random) if self.channel else word


def noisy_channel(rate: float, mend: bool = False) -> Channel:
    """A channel that garbles letters at this rate. With `mend`, hearers `repair` words by their past successes."""
    arguments.number(rate=rate, most=1)
    if mend:
        return lambda word, hearer, random: repair(garble(word, rate, random), hearer.successes)
    return lambda word, _, random: garble(word, rate, random)
