"""A published result beside ours, and the rules that give the verdict."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

TOLERANCE = 0.05  # of the published value

Interval = tuple[float, float]


@dataclass(frozen=True)
class Finding:
    """One row of the scorecard.

    Attributes
    ----------
    source
        Where it was published: "Table 6.7", "Section 7.4", "Verbs, Table 2".
    claim
        What is measured, in a few words.
    data
        What ours was measured on.
    interval
        A 95% interval for `ours`, over seeds or by bootstrap. None where nothing varies.
    better
        The direction in which a result beats the published one. None where only agreement counts.
    comparable
        False where a stand-in replaces the published test, so that the two figures are on different scales.
    """

    source: str
    claim: str
    published: float
    ours: float
    data: str
    interval: Interval | None = None
    better: Literal["higher", "lower"] | None = "higher"
    comparable: bool = True

    @property
    def verdict(self) -> str:
        """The verdict, by the rules in `docs/scorecard.md`."""
        if not self.comparable:
            return "not comparable"
        low, high = self.interval or (self.ours, self.ours)
        if low <= self.published <= high or abs(self.ours - self.published) <= TOLERANCE * abs(self.published):
            return "reproduced"
        if self.better == ("higher" if self.ours > self.published else "lower") and np.isfinite(self.ours):
            return "exceeded"
        return "not reproduced"


def mean_interval(runs: ArrayLike) -> Interval:
    """The 95% Student's t interval for the mean of repeated runs."""
    from scipy import stats

    values = np.asarray(runs, dtype=float)
    margin = stats.t.ppf(0.975, len(values) - 1) * stats.sem(values)
    return float(values.mean() - margin), float(values.mean() + margin)


def table(findings: Iterable[Finding]) -> pd.DataFrame:
    """Findings as a frame of text, ready to show."""
    return pd.DataFrame(
        {
            "source": finding.source,
            "claim": finding.claim,
            "published": _figure(finding.published),
            "ours": _figure(finding.ours),
            "interval": " to ".join(map(_figure, finding.interval or ())),
            "data": finding.data,
            "verdict": finding.verdict,
        }
        for finding in findings
    )


def _figure(value: float) -> str:
    return f"{value:.2f}" if abs(value) < 10 and value % 1 else f"{value:.1f}".removesuffix(".0")
