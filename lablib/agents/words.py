"""The forms of words: how they are made up (thesis 7.1.1), damaged and mended (3.4.2)."""

from collections.abc import Mapping
from operator import ne
from random import Random

from lablib._support import arguments
from lablib.agents.rules import check_weights

CONSONANTS, VOWELS = "bcdfgh", "aei"


def new_word(random: Random) -> str:
    """Two or three syllables, with equal chances, each a consonant and a vowel.

    Examples
    --------
    >>> new_word(Random(0))
    'fadife'
    """
    return "".join(random.choice(CONSONANTS) + random.choice(VOWELS) for _ in range(random.choice((2, 3))))


def garble(word: str, rate: float, random: Random) -> str:
    """`word`, with each letter swapped at this rate for another of its kind, vowel or consonant."""
    arguments.string(word=word)
    if not 0 <= rate <= 1:  # quicker than the full check, in a function that every noisy game calls
        arguments.number(rate=rate, most=1)
    return "".join(
        random.choice((VOWELS if letter in VOWELS else CONSONANTS).replace(letter, ""))
        if random.random() < rate
        else letter
        for letter in word
    )


def repair(heard: str, familiar: Mapping[str, float]) -> str:
    """The most familiar word that differs from `heard` in one letter at most. `heard` wins a tie, or else the first.

    Examples
    --------
    >>> repair("bada", {"baba": 9, "bada": 1, "gigi": 30}), repair("hehe", {"baba": 9})
    ('baba', 'hehe')
    """
    arguments.string(heard=heard)
    check_weights(familiar)
    best, most = heard, familiar.get(heard, 0)
    for word, count in familiar.items():
        if count > most and len(word) == len(heard) and sum(map(ne, word, heard)) == 1:
            best, most = word, count
    return best
