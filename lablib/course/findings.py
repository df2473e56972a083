"""The rows of the scorecard, and the rules that give each its verdict.

`Finding` and `Claim` ask whether the published recipe gives the published result. `Gain` asks what a recipe of ours
adds to the published recipe. The two questions never share a table.
"""

import operator
from collections.abc import Callable, Iterable
from dataclasses import KW_ONLY, dataclass
from typing import Literal

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

TOLERANCE = 0.05  # of the published value

Interval = tuple[float, float]
Direction = Literal["higher", "lower"]

_BOUNDS = {"above": operator.gt, "at_least": operator.ge, "below": operator.lt, "at_most": operator.le}


@dataclass(frozen=True)
class _Row:
    """What every row has.

    Attributes
    ----------
    source
        Where it was published: "Table 6.7", "Section 7.4", "Verbs, Table 2".
    claim
        What is measured or claimed, in a few words.
    over
        What the row's 95% interval is taken over: "languages", "words", "runs".
    aside
        What sets the row apart from the one that counts: another reading of the paper, other data, or a step taken
        out. Such a row is shown, and not counted.
    headline
        Whether the row is among the dozen that open the scorecard.
    """

    source: str
    claim: str
    _: KW_ONLY
    over: str = ""
    aside: str = ""
    headline: bool = False


@dataclass(frozen=True)
class Finding(_Row):
    """A published figure, beside what the published recipe gives on our `data`.

    Attributes
    ----------
    interval
        A 95% interval for `ours`. None where nothing varies.
    better
        The direction in which a result beats the published one. None for a baseline, and where more is not better.
    comparable
        False where a stand-in replaces the published test, so that the two figures are on different scales.
    null
        What we would see if there were nothing to find: 0 for a lead or a correlation, chance for a score.
    """

    published: float
    ours: float
    data: str
    interval: Interval | None = None
    better: Direction | None = None
    comparable: bool = True
    null: float | None = None

    @property
    def verdict(self) -> str:
        """The verdict, by the rules in `docs/scorecard.md`."""
        if not self.comparable:
            return "not comparable"
        low, high = self.interval or (self.ours, self.ours)
        if low <= self.published <= high or abs(self.ours - self.published) <= TOLERANCE * abs(self.published):
            return "inconclusive" if self.null is not None and low <= self.null <= high else "reproduced"
        if self.better == ("higher" if self.ours > self.published else "lower") and np.isfinite(self.ours):
            return "exceeded"
        return "not reproduced"

    @property
    def stated(self) -> str:
        """What the paper says, as text."""
        return figure(self.published)


@dataclass(frozen=True)
class Claim(_Row):
    """A claim that a paper makes in words. `ours` measures it, and the bounds say where it is true.

    >>> Claim("Section 0", "A beats B: its lead", 0.07, "30 nouns", (-0.19, 0.32), above=0, over="nouns").verdict
    'inconclusive'
    """

    ours: float
    data: str
    interval: Interval | None = None
    _: KW_ONLY
    above: float | None = None
    at_least: float | None = None
    below: float | None = None
    at_most: float | None = None

    def __post_init__(self) -> None:
        if not self._bounds:
            raise ValueError(f"Say where {self.claim!r} is true, with one or more of {', '.join(_BOUNDS)}.")

    @property
    def _bounds(self) -> dict[str, float]:
        return {name: getattr(self, name) for name in _BOUNDS if getattr(self, name) is not None}

    @property
    def verdict(self) -> str:
        """Reproduced if the claim is true in all of the interval, and not reproduced if it is true in none of it."""
        ends = self.interval or (self.ours, self.ours)
        kept = np.array([[_BOUNDS[name](end, bound) for end in ends] for name, bound in self._bounds.items()])
        if kept.all():
            return "reproduced"
        return "inconclusive" if kept.any(axis=1).all() else "not reproduced"

    @property
    def stated(self) -> str:
        """The bounds that stand for the paper's words, as text."""
        bounds = (f"{name.replace('_', ' ')} {figure(bound)}" for name, bound in self._bounds.items())
        return f"in words ({', '.join(bounds)})"


@dataclass(frozen=True)
class Gain(_Row):
    """A recipe of ours against the published recipe, both run by us on the same `data`.

    Attributes
    ----------
    baseline
        What the published recipe gives. In an aside it may be a rival, or our recipe with a step taken out.
    interval
        A 95% interval for `ours - baseline`, from paired measurements.
    """

    baseline: float
    ours: float
    data: str
    interval: Interval
    better: Direction = "higher"

    @property
    def verdict(self) -> str:
        """Better or worse if the interval lies on one side of zero, and otherwise inconclusive."""
        low, high = self.interval
        if low > 0 or high < 0:
            return "better" if (low > 0) == (self.better == "higher") else "worse"
        return "inconclusive"


Row = Finding | Claim | Gain


def mean_interval(runs: ArrayLike) -> Interval:
    """The 95% Student's t interval for the mean of repeated runs, or of a value for each test item."""
    from scipy import stats

    values = np.asarray(runs, dtype=float)
    margin = stats.t.ppf(0.975, len(values) - 1) * stats.sem(values)
    return float(values.mean() - margin), float(values.mean() + margin)


def resampled(statistic: Callable[..., float], *columns: ArrayLike, n: int = 2000, seed: int = 0) -> Interval:
    """The 95% bootstrap interval of `statistic(*columns)`. Each column has a value, or a row, for each item."""
    arrays = [np.asarray(column) for column in columns]
    if len({len(array) for array in arrays}) != 1:
        raise ValueError(f"The columns must be of one length, and have {[len(array) for array in arrays]} items.")
    draws = np.random.default_rng(seed).integers(len(arrays[0]), size=(n, len(arrays[0])))
    low, high = np.nanpercentile([statistic(*(array[drawn] for array in arrays)) for drawn in draws], [2.5, 97.5])
    return float(low), float(high)


def table(findings: Iterable[Row]) -> pd.DataFrame:
    """The findings and claims among the rows, as a frame of text that is ready to show."""
    cells = [_cells(row, row.stated) for row in findings if not isinstance(row, Gain)]
    return pd.DataFrame(cells, columns=["source", "claim", "published", "ours", "interval", "data", "verdict"])


def gains(rows: Iterable[Row]) -> pd.DataFrame:
    """The gains among the rows, as a frame of text that is ready to show."""
    cells = [_cells(row, figure(row.baseline)) for row in rows if isinstance(row, Gain)]
    return pd.DataFrame(cells, columns=["source", "claim", "baseline", "ours", "difference", "data", "verdict"])


def figure(value: float) -> str:
    """A number as the scorecard writes it.

    >>> [figure(value) for value in (0.004, 0.146, 5, 14.86, 928.6)]
    ['0.004', '0.15', '5', '14.9', '929']
    """
    if abs(value) < 10 and round(value, 9) % 1:
        return f"{value:z.{4 if abs(value) < 0.001 else 3 if abs(value) < 0.02 else 2}f}"
    return f"{value:z.{int(abs(value) < 100)}f}".removesuffix(".0")


def _cells(row: Row, reference: str) -> list[str]:
    interval = " to ".join(map(figure, row.interval or ())) + (f" over {row.over}" if row.interval and row.over else "")
    claim, verdict = (f"{row.claim} [{row.aside}]", f"({row.verdict})") if row.aside else (row.claim, row.verdict)
    return [row.source, claim, reference, figure(row.ours), interval, row.data, verdict]
