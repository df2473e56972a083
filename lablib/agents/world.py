"""What there is to talk about: eight colours, blurred by noise (thesis 7.1)."""

from collections.abc import Callable
from itertools import product
from random import Random
from typing import TYPE_CHECKING, Literal

import numpy as np

from lablib._support import arguments

if TYPE_CHECKING:
    from lablib.agents.agent import Agent

Noise = Literal["uniform", "gaussian"]
Channel = Callable[[str, "Agent", Random], str]

COLOURS = ("black", "blue", "green", "cyan", "red", "magenta", "yellow", "white")
PROTOTYPES = np.array(list(product([0.0, 1.0], repeat=3)))
PROTOTYPES.flags.writeable = False

_SIDE = 40  # pixels: about eight for each unit of a 16 x 12 map
_WHITE = COLOURS.index("white")
_LEAST_SHARE = 0.03  # of the picture, for each colour


def picture(seed: int | list[int] = 0, noise: float = 0.2, noise_kind: Noise = "uniform") -> np.ndarray:
    """Shapes in the prototype colours on a white ground, with noise (Figure 7.2): 40 x 40 x (red, green, blue).

    Uniform noise moves each channel by up to `noise` towards the middle of the colour cube. Gaussian noise has
    that standard deviation, and is cut off at the cube's faces.

    Examples
    --------
    >>> pixels = picture(seed=1).reshape(-1, 3)
    >>> sorted(set(nearest_prototypes(pixels).tolist()))
    [0, 1, 2, 3, 4, 5, 6, 7]
    """
    arguments.number(noise=noise, most=1)
    arguments.one_of(["uniform", "gaussian"], noise_kind=noise_kind)
    rng = np.random.default_rng(seed)
    clean = PROTOTYPES[_drawing(rng)]
    if noise_kind == "gaussian":
        return np.clip(clean + rng.normal(0, noise, clean.shape), 0, 1)
    return np.abs(clean - rng.uniform(0, noise, clean.shape))


def _drawing(rng: np.random.Generator) -> np.ndarray:
    """Each pixel's colour number: a box and an oval of each colour, drawn again if one colour is all but hidden."""
    places = np.indices((_SIDE, _SIDE)) / _SIDE
    while True:
        drawing = np.full((_SIDE, _SIDE), _WHITE)
        for shape in rng.permutation(2 * _WHITE):
            offsets = np.abs(places - rng.random((2, 1, 1))) / rng.uniform(0.1, 0.22, (2, 1, 1))
            drawing[(np.hypot(*offsets) if shape % 2 else offsets.max(axis=0)) < 1] = shape // 2
        if np.bincount(drawing.ravel(), minlength=len(COLOURS)).min() >= _LEAST_SHARE * drawing.size:
            return drawing


def nearest_prototypes(colours: np.ndarray) -> np.ndarray:
    """For each row of red, green and blue, the number of the nearest corner of the colour cube."""
    return (np.asarray(colours) > 0.5) @ np.array([4, 2, 1])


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

    def carry(self, word: str, hearer: "Agent") -> str:
        """The word as it reaches `hearer`."""
        return self.channel(word, hearer, self.random) if self.channel else word
