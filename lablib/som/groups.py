"""Numbers for what a hit histogram shows: how a labelled group of samples lies on a map."""

import numpy as np
from numpy.typing import ArrayLike


def spread(units: ArrayLike, steps: ArrayLike) -> float:
    """The mean number of steps between two different samples of a group, given their units and `Grid.steps`.

    Examples
    --------
    >>> spread([0, 0, 2], [[0, 1, 2], [1, 0, 1], [2, 1, 0]]) == (0 + 2 + 2) / 3
    True
    """
    table = np.asarray(steps)
    if table.ndim != 2 or table.shape[0] != table.shape[1] or not np.isfinite(table).all():
        raise ValueError("`steps` must be a square table of units by units, with no NaN, as `Grid.steps` is.")
    members = _units(units, len(table))
    if len(members) < 2:
        raise ValueError("A spread needs two or more samples.")
    hits = np.bincount(members, minlength=len(table))
    return float(hits @ table @ hits / (len(members) * (len(members) - 1)))


def separation(units: ArrayLike, inside: ArrayLike) -> float:
    """How far a group keeps to itself: 1 if it shares no unit with other samples, and about 0 if it is scattered.

    It is the share of a member's unit-mates that are members too, rescaled so that chance gives 0. A member that
    is alone in its unit counts as kept apart.

    Parameters
    ----------
    units
        The best-matching unit of every sample on the map.
    inside
        For each sample, whether it belongs to the group.

    Examples
    --------
    >>> separation([0, 0, 1, 1], [True, True, False, False])
    1.0
    """
    return float(separation_of_each(units, inside).mean())


def separation_of_each(units: ArrayLike, inside: ArrayLike) -> np.ndarray:
    """A value for each member of the group. `separation` is their mean."""
    homes, member = _units(units, np.inf), np.asarray(inside)
    if member.dtype != bool or member.shape != homes.shape or member.all() or not member.any():
        raise ValueError("Give True or False for each sample, with some of both.")
    mates, strangers = (np.bincount(homes, weights)[homes[member]] for weights in (None, ~member))
    chance = np.sum(~member) / (len(member) - 1)
    return 1 - strangers / np.maximum(mates - 1, 1) / chance


def _units(units: ArrayLike, n_units: float) -> np.ndarray:
    numbers = np.asarray(units)
    if numbers.ndim != 1 or numbers.dtype.kind not in "iu" or not np.all((numbers >= 0) & (numbers < n_units)):
        raise ValueError("Give a list of the map's unit numbers, as SOM.predict returns.")
    return numbers
