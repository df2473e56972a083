"""Refusals of settings that make no sense, in words that say what would."""

from collections.abc import Collection
from numbers import Integral, Real


def whole(name: str, value: object, least: int, most: int) -> None:
    if not (isinstance(value, int | Integral) and least <= int(value) <= most):
        raise ValueError(f"{name} must be a whole number from {least:,} to {most:,}, not {value!r}.")


def share(name: str, value: object) -> None:
    if not (isinstance(value, Real) and 0 <= float(value) <= 1):
        raise ValueError(f"{name} must be a number from 0 to 1 (0.2 for 20%), not {value!r}.")


def one_of(name: str, value: object, choices: Collection[str]) -> None:
    if not (isinstance(value, str) and value in choices):
        raise ValueError(f"{name} must be one of {', '.join(map(repr, choices))}, not {value!r}.")
