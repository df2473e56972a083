"""What a score is: a number that knows its items, its coverage and how far to trust it."""

from collections.abc import Callable, Sequence
from functools import cached_property
from typing import Any, Self

import numpy as np
import pandas as pd

RESAMPLES = 1000
_AT_ONCE = 2_000_000  # resampled items in memory
_MEANS = ("error", "precision", "agreement")  # the columns whose mean is a score


class Score(float):
    """A float that remembers how it came about. Every test that gives one figure gives it as a `Score`.

    Attributes
    ----------
    measure
        "error" (lower is better); or "correlation", "precision" or "agreement" (higher is better).
    items
        A frame with a row for each item that could be scored, indexed by its words.
    coverage
        The share of the test's items that could be scored. The thesis calls it recall.
    missing
        The test's words that have no vector.
    interval
        The 95% bootstrap interval over items.
    """

    items: pd.DataFrame
    coverage: float
    missing: list[str]

    def __new__(cls, items: pd.DataFrame, coverage: float, missing: Sequence[str], **more: Any) -> Self:
        self = super().__new__(cls, _statistic(items, np.arange(len(items))) if len(items) else np.nan)
        vars(self).update(more, items=items, coverage=coverage, missing=list(missing))
        return self

    def __getnewargs__(self) -> tuple[pd.DataFrame, float, list[str]]:  # type: ignore[override]
        return self.items, self.coverage, self.missing

    @property
    def measure(self) -> str:
        return _measure(self.items)

    @cached_property
    def interval(self) -> tuple[float, float]:
        return _interval(lambda rows: _statistic(self.items, rows), len(self.items), seed=0)

    def __repr__(self) -> str:
        low, high = self.interval
        return f"{self.measure} {self:.3f} (95% interval {low:.3f} to {high:.3f}; coverage {self.coverage:.1%})"


def difference(first: Score, second: Score, seed: int | None = 0) -> pd.Series:
    """`first` minus `second` on the items that both cover, with the 95% interval of a paired bootstrap.

    Both are scored on the same resampled items, so that the luck of drawing easy or hard items cancels.
    """
    if not (isinstance(first, Score) and isinstance(second, Score)):
        raise TypeError("Give two results of the same test, such as category_error(space, labels) for two spaces.")
    one, other = (_numbered(score.items) for score in (first, second))
    same_test = one.index.names == other.index.names and first.measure == second.measure
    shared = one.index.intersection(other.index) if same_test else []
    if len(shared) < 2:
        raise ValueError("The two scores have hardly any items in common. Run the same test on both spaces.")
    one, other = one.loc[shared], other.loc[shared]

    def gap(rows: np.ndarray) -> np.ndarray:
        return _statistic(one, rows) - _statistic(other, rows)

    low, high = _interval(gap, len(shared), seed)
    return pd.Series({"difference": gap(np.arange(len(shared))), "low": low, "high": high}, dtype=float)


def _numbered(items: pd.DataFrame) -> pd.DataFrame:
    """Tell apart the repeats of an item: WordSim has (money, cash) twice."""
    return items.set_index(items.groupby(items.index.names).cumcount(), append=True)


def _measure(items: pd.DataFrame) -> str:
    return next((name for name in _MEANS if name in items), "correlation")


def _statistic(items: pd.DataFrame, rows: np.ndarray) -> np.ndarray:
    """The mean, or Spearman's rho, of the items that the last axis of `rows` picks."""
    if (measure := _measure(items)) in _MEANS:
        return items[measure].to_numpy(dtype=float)[rows].mean(axis=-1)
    x, y = (_centred_ranks(items[column].to_numpy(), rows) for column in ("rating", "cosine"))
    spread = np.sqrt((x * x).sum(axis=-1) * (y * y).sum(axis=-1))
    return (x * y).sum(axis=-1) / np.where(spread > 0, spread, 1)  # a constant follows nothing: 0


def _centred_ranks(values: np.ndarray, rows: np.ndarray) -> np.ndarray:
    """Ranks within each sample, ties sharing their mean. One sort serves all samples, which then only count."""
    levels, codes = np.unique(values, return_inverse=True)
    samples = np.atleast_2d(codes[rows])
    cells = samples + len(levels) * np.arange(len(samples))[:, None]
    counts = np.bincount(cells.ravel(), minlength=len(samples) * len(levels)).reshape(len(samples), -1)
    ranks = counts.cumsum(axis=1) - counts / 2 - rows.shape[-1] / 2
    return ranks.ravel()[cells].reshape(rows.shape)


def _interval(statistic: Callable[[np.ndarray], np.ndarray], size: int, seed: int | None) -> tuple[float, float]:
    from scipy.stats import bootstrap

    if size < 2:
        return (float(statistic(np.arange(1))),) * 2 if size else (np.nan, np.nan)
    options = {"n_resamples": RESAMPLES, "batch": max(1, _AT_ONCE // size), "method": "percentile", "rng": seed}
    low, high = bootstrap([np.arange(size)], lambda rows, axis: statistic(rows), **options).confidence_interval
    return float(low), float(high)
