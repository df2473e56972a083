"""The formal two-agent model (thesis 7.1.2 and 7.2.2): private concept spaces joined by a continuous signal space."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike
from scipy.spatial.distance import cdist

from lablib import spaces
from lablib._support import arguments
from lablib.agents.colours import COLOURS, nearest_prototypes, picture
from lablib.agents.seeds import as_seed

TOLERANCE = 0.3  # the ε of equation 7.5: more than the noise can move a colour, less than half the cube's edge

_CHANNELS = "RGB"
_ACCENT = 0.05  # the standard deviation of one talker's signals around the common ones, which lie on a unit circle
_MAX_EXAMPLES = 10_000


def nearest(points: ArrayLike, choices: ArrayLike) -> np.ndarray:
    """For each row of `points`, the number of the nearest row of `choices`."""
    return spaces.nearest(-cdist(np.atleast_2d(points), choices, "sqeuclidean"))[:, 0]


def perceive(colours: ArrayLike, senses: str) -> np.ndarray:
    """The features that an agent gets from rows of red, green and blue. `senses` names its channels, as in "RG"."""
    if not (isinstance(senses, str) and senses and set(senses.upper()) <= set(_CHANNELS)):
        raise ValueError(f'Senses are one or more of the letters R, G and B, such as "RG", not {senses!r}.')
    rows = np.atleast_2d(np.asarray(colours, dtype=float))
    if rows.ndim != 2 or rows.shape[1] != len(_CHANNELS) or not np.isfinite(rows).all():
        raise ValueError("Give each colour as a row of three numbers: red, green and blue.")
    return rows[:, [number for number, channel in enumerate(_CHANNELS) if channel in senses.upper()]]


@dataclass(frozen=True)
class Talker:
    """An agent of the formal model. Symbol number s is row s of both arrays.

    Attributes
    ----------
    senses
        The channels that it perceives: the dimensions of its concept space.
    meanings
        ξ: each symbol's point in that space.
    signals
        φ: each symbol's point in the signal space, which all talkers share.
    """

    senses: str
    meanings: np.ndarray
    signals: np.ndarray

    def speak(self, colours: ArrayLike) -> np.ndarray:
        """For each colour, the signal of the symbol whose meaning is nearest (equations 7.3 and 7.4)."""
        return self.signals[nearest(perceive(colours, self.senses), self.meanings)]

    def interpret(self, signals: ArrayLike) -> np.ndarray:
        """For each signal, the meaning of the symbol whose own signal is nearest."""
        return self.meanings[nearest(signals, self.signals)]

    def understands(self, signals: ArrayLike, colours: ArrayLike, tolerance: float = TOLERANCE) -> np.ndarray:
        """Whether each signal's meaning is within `tolerance` of what it sees itself (equation 7.5)."""
        return np.linalg.norm(self.interpret(signals) - perceive(colours, self.senses), axis=1) <= tolerance

    def model(self, colours: ArrayLike, signals: ArrayLike) -> "Talker":
        """Its estimate of a partner who gave these signals for these colours. Let that `speak`: equation 7.6.

        Each signal heard counts as a symbol of the partner's, and means what this talker saw at the time. The
        estimate thus lies in its own concept space, and needs no distance between two spaces (equation 7.2).
        """
        seen, heard = perceive(colours, self.senses), np.atleast_2d(np.asarray(signals, dtype=float))
        if not 0 < len(seen) == len(heard):
            raise ValueError(f"Give a signal for each colour, one at least, not {len(heard)} for {len(seen)}.")
        return Talker(self.senses, seen, heard)


def talker(senses: str = "RGB", seed: int | None = 0, number: int = 0) -> Talker:
    """A talker who has learnt the eight colour words of its community from a picture of its own.

    A word means the average of what it saw when the word was used. Of words that mean the same to it, within
    the tolerance, it keeps the commonest. Talkers with the same `seed` belong to one community.

    Examples
    --------
    >>> talker("RGB").meanings.shape, talker("RG").meanings.shape
    ((8, 3), (4, 2))
    """
    arguments.whole(number=number, least=0)
    seed = as_seed(seed)
    pixels = picture([seed, 1 + number]).reshape(-1, 3)
    seen, words = perceive(pixels, senses), nearest_prototypes(pixels)
    means = np.array([seen[words == word].mean(axis=0) for word in range(len(COLOURS))])
    kept: list[int] = []
    for word in np.argsort(-np.bincount(words), kind="stable"):
        if all(np.linalg.norm(means[word] - means[other]) > TOLERANCE for other in kept):
            kept.append(word)
    angles = 2 * np.pi * np.random.default_rng(seed).permutation(len(COLOURS)) / len(COLOURS)
    accent = np.random.default_rng([seed, 1 + number, 1]).normal(0, _ACCENT, (len(COLOURS), 2))
    signals = np.column_stack([np.cos(angles), np.sin(angles)]) + accent
    return Talker(senses, means[sorted(kept)], signals[sorted(kept)])


def conversation(
    speaker: str = "RGB", hearer: str = "RGB", *, signal_noise: float = 0.0, n_examples: int = 0, seed: int | None = 0
) -> float:
    """The share of a new picture's pixels that a speaker gets across to a hearer. Each is given by its senses.

    Parameters
    ----------
    signal_noise
        The standard deviation of the Gaussian noise on each coordinate of a signal.
    n_examples
        How many colours the speaker has heard the hearer name. With any at all, it speaks by its `model`.

    Examples
    --------
    >>> conversation("RGB", "RGB"), conversation("RGB", "RG", n_examples=200)
    (1.0, 1.0)
    """
    arguments.number(signal_noise=signal_noise, most=1)
    arguments.whole(n_examples=n_examples, least=0, most=_MAX_EXAMPLES)
    seed = as_seed(seed)
    first, second = talker(speaker, seed, 0), talker(hearer, seed, 1)
    rng = np.random.default_rng([seed, 0, 1])
    if n_examples:
        examples = rng.choice(picture([seed, 0, 2]).reshape(-1, 3), n_examples)
        first = first.model(examples, rng.normal(second.speak(examples), signal_noise))
    topics = picture([seed, 0]).reshape(-1, 3)
    return float(second.understands(rng.normal(first.speak(topics), signal_noise), topics).mean())
