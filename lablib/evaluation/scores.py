"""A test's result, and how far to trust it."""

from collections.abc import Sequence
from functools import cached_property

import numpy as np
import pandas as pd

RESAMPLES = 1000
_AT_ONCE = 2_000_000  # resampled items in memory


class Score(float):
    """A float that remembers how it came about.

    Attributes
    ----------
    measure
        "error" (lower is better) or "correlation" (higher is better).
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

    def __new__(cls, items: pd.DataFrame, coverage: float, missing: Sequence[str]) -> "Score":
        self = super().__new__(cls, _statistic(items, np.arange(len(items))))
        self.items, self.coverage, self.missing = items, coverage, list(missing)
        return self

    def __getnewargs__(self) -> tuple[pd.DataFrame, float, list[str]]:  # type: ignore[override]
        return self.items, self.coverage, self.missing

    @property
    def measure(self) -> str:
        return "error" if "error" in self.items else "correlation"

    @cached_property
    def interval(self) -> tuple[float, float]:
        return _middle(_bootstrap(self.items, RESAMPLES, seed=0))

    def __repr__(self) -> str:
        low, high = self.interval
        return f"{self.measure} {self:.3f} (95% interval {low:.3f} to {high:.3f}; coverage {self.coverage:.1%})"


def difference(first: Score, second: Score, seed: int = 0) -> pd.Series:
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
    low, high = _middle(_bootstrap(one, RESAMPLES, seed) - _bootstrap(other, RESAMPLES, seed))
    everything = np.arange(len(shared))
    gap = _statistic(one, everything) - _statistic(other, everything)
    return pd.Series({"difference": gap, "low": low, "high": high}, dtype=float)


def _numbered(items: pd.DataFrame) -> pd.DataFrame:
    """Tell apart the repeats of an item: WordSim has (money, cash) twice."""
    return items.set_index(items.groupby(items.index.names).cumcount(), append=True)


def _statistic(items: pd.DataFrame, rows: np.ndarray) -> np.ndarray:
    """The mean error, or Spearman's rho, of the items that the last axis of `rows` picks."""
    if "error" in items:
        return items["error"].to_numpy(dtype=float)[rows].mean(axis=-1)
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


def _bootstrap(items: pd.DataFrame, resamples: int, seed: int) -> np.ndarray:
    rng, size = np.random.default_rng(seed), len(items)
    step = max(1, _AT_ONCE // size)
    batches = (rng.integers(size, size=(min(step, left), size)) for left in range(resamples, 0, -step))
    return np.concatenate([_statistic(items, rows) for rows in batches])


def _middle(values: np.ndarray) -> tuple[float, float]:
    low, high = np.percentile(values, [2.5, 97.5])
    return float(low), float(high)
