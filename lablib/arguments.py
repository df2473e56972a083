"""Refusals of arguments that make no sense, in words that say what would."""

from collections.abc import Collection, Mapping
from math import inf, nan
from numbers import Integral, Real


def whole(name: str, value: object, least: int = 1, most: float = inf) -> None:
    if not (isinstance(value, int | Integral) and least <= int(value) <= most):
        end = "up" if most == inf else f"to {most:,}"
        raise ValueError(f"{name} must be a whole number from {least:,} {end}, not {value!r}.")


def check_whole(**numbers: object) -> None:
    """`whole`, from 1 up, for each of the named arguments."""
    for name, number in numbers.items():
        whole(name, number)


def share(name: str, value: object) -> None:
    if not (isinstance(value, Real) and 0 <= float(value) <= 1):
        raise ValueError(f"{name} must be a number from 0 to 1 (0.2 for 20%), not {value!r}.")


def word(value: object) -> None:
    if not isinstance(value, str):
        raise TypeError(f"A word is a string, such as 'bako', not {value!r}.")


def total(weights: Mapping[str, float]) -> float:
    """The sum of some words' weights. It is called in every game, so it looks closer only when that fails."""
    try:
        found = sum(weights.values())
    except (AttributeError, TypeError):
        found = nan
    if found != found:
        raise ValueError(f"Give a dict from words to numbers, with no NaN, such as {{'bako': 2}}, not {weights!r:.60}.")
    return found


def one_of(name: str, value: object, choices: Collection[str]) -> None:
    if not (isinstance(value, str) and value in choices):
        raise ValueError(f"{name} must be one of {', '.join(map(repr, choices))}, not {value!r}.")
