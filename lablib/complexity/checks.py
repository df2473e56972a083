"""Refusing a text, a list of words or a list of sentences that is given in place of another."""

from collections.abc import Iterable
from itertools import chain


def as_text(text: str) -> str:
    """One string."""
    if not isinstance(text, str):
        raise TypeError(f"A text is one string, not a {type(text).__name__}.")
    return text


def as_tokens(tokens: Iterable[str]) -> list[str]:
    """A flat list of strings. A string is the list of its letters."""
    listed = list(tokens)
    if not all(issubclass(kind, str) for kind in set(map(type, listed))):
        raise TypeError("Give a flat list of words, such as complexity.words(text) returns.")
    return listed


def as_sentences(parsed: Iterable[Iterable[str]]) -> list[list[str]]:
    """A list of lists of strings."""
    listed = list(parsed)
    nested = all(issubclass(kind, Iterable) and not issubclass(kind, str) for kind in set(map(type, listed)))
    rows = list(map(list, listed)) if nested else []
    if not nested or not all(issubclass(kind, str) for kind in set(map(type, chain.from_iterable(rows)))):
        raise TypeError("Give a list of lists of strings, such as [['a', 'dog'], ['it', 'barks']].")
    return rows
