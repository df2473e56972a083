"""Checks of arguments that several modules make."""

from numbers import Integral


def check_whole(**numbers: object) -> None:
    """Refuse any of the named arguments that is not a whole number, 1 or more."""
    for name, number in numbers.items():
        if not isinstance(number, Integral) or int(number) < 1:
            raise ValueError(f"`{name}` must be a whole number, 1 or more, not {number!r}.")
