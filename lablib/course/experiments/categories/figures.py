"""Every figure that sections 6.5 and 6.6 print, beside what the thesis's own recipe gives here.

An interval is over runs, since each figure is about one fixed list of words.
"""

from collections.abc import Iterator
from typing import Any

import numpy as np
import pandas as pd

from lablib import datasets
from lablib.course.experiments.categories import results, sweeps
from lablib.course.experiments.categories.methods import READINGS
from lablib.course.findings import Finding, mean_interval, table

TABLE_6_7 = {  # the thesis's row -> our method, and how a claim names it
    "subset+ICA": ("ICA, plain", "ICA"),
    "ICA+subset": ("ICA, whole vocabulary", "ICA of the whole vocabulary"),
    "subset+SVD": ("SVD", "SVD"),
    "SVD+subset": ("SVD, whole vocabulary", "SVD of the whole vocabulary"),
    "SENNA": ("word2vec", "word2vec, for SENNA"),
}
TABLE_6_8 = {"ICA": "ICA, plain", "LDA 1": "LDA, Gibbs", "LDA 2": "LDA, Gibbs, long", "LDA 3": "LDA, Gibbs, raw counts"}


def beside_published(source: str) -> pd.DataFrame:
    """The stored figures for "Table 6.7", "Figure 6.3", "Table 6.8", "Table 6.9", "Table 6.10" or "Table 6.13"."""
    if source not in _SOURCES:
        raise ValueError(f"No figures of {source!r} are stored. Choose from {', '.join(_SOURCES)}.")
    return table(_SOURCES[source](results.stored("matches"))).set_index("claim").drop(columns=["source", "data"])


def table_6_7(matches: pd.DataFrame) -> Iterator[Finding]:
    """Distinct categories at size 50."""
    published = datasets.published("table_6_7")
    for row, (method, name) in TABLE_6_7.items():
        for rule in results.RULES:
            for reading, runs in _readings(method, matches).items():
                options = {"better": "higher" if row == "subset+ICA" else None, "comparable": row != "SENNA"}
                claim, theirs = f"Categories found by {name}, {rule}", published.loc[row, rule]
                yield _finding("Table 6.7", claim, theirs, runs[rule], "Battig", aside=reading, **options)


def figure_6_3(matches: pd.DataFrame) -> Iterator[Finding]:
    """BLESS's labels that 50 independent components match."""
    for labels, row in datasets.published("section_6_5").iterrows():
        runs = results.scores("bless", ["ICA, plain"], 50, labels, matches)
        name = "class-relation pairs" if labels == "pairs" else labels
        claim = f"{name.capitalize()} found by ICA, lax"
        yield _finding("Figure 6.3", claim, row["found"], runs["lax"], "BLESS", better="higher")
        if pd.notna(row["components"]):
            claim = f"Components that match {name}, lax"
            yield _finding("Figure 6.3", claim, row["components"], runs["lax components"], "BLESS")


def table_6_8(matches: pd.DataFrame) -> Iterator[Finding]:
    """Matching components at size 50, and as a mean of the ten sizes where all were run."""
    published = datasets.published("table_6_8").set_index("rule", append=True)
    for row, method in TABLE_6_8.items():
        readings, swept = _readings(method, matches), results.scores("battig", [method], table=matches)
        for rule in results.RULES:
            theirs, measure = published.loc[(row, rule)], f"{rule} components"
            claim = f"{row}: {'components' if row == 'ICA' else 'topics'} that match, {rule}"
            for reading, runs in readings.items():
                yield _finding("Table 6.8", f"{claim}, of 50", theirs["50"], runs[measure], "Battig", aside=reading)
            by_size = swept.pivot(index="seed", columns="size", values=measure).dropna()
            if by_size.shape[1] == len(sweeps.SIZES):
                yield _finding("Table 6.8", f"{claim}, over ten sizes", theirs.mean(), by_size.mean(axis=1), "Battig")


def table_6_9(matches: pd.DataFrame) -> Iterator[Finding]:
    """The thesis's sample of word sets."""
    runs = results.scores("bless", ["ICA, plain"], 50, "Table 6.9", matches)
    published = datasets.published("table_6_9").shape[1]
    yield _finding("Table 6.9", "Word sets found again by ICA, 6 of 10 words", published, runs["lax"], "BLESS")


def table_6_10(maximal: pd.DataFrame, one_each: pd.DataFrame) -> Iterator[Finding]:
    """Recurring sets. The thesis keeps every set that recurs, but cannot be counting the subsets of those it keeps."""
    published = datasets.published("table_6_10")
    for row, size, rule, theirs in published[["size", "rule", "total"]].itertuples():
        if sweeps.planned_runs("bless", TABLE_6_8[row], size) == sweeps.RUNS:
            for aside, sets in {"": maximal, "one set to a component": one_each}.items():
                ours = sets[["test", "method", "size", "rule"]].eq(["bless", TABLE_6_8[row], size, rule]).all(axis=1)
                claim = f"{row}: word sets that recur at size {size}, {rule}"
                yield Finding("Table 6.10", claim, float(theirs), float(ours.sum()), "BLESS", aside=aside)


def table_6_13() -> Iterator[Finding]:
    """The types of the strict sets at size 60: other words, our own recipes, and another judge."""
    published = datasets.published("table_6_10").set_index(["size", "rule"], append=True)[list("ABCD")]
    typed = results.stored("types")
    for method, (row, name) in {"ICA": ("ICA", "ICA by skew"), "LDA": ("LDA 1", "LDA by EM from k-means")}.items():
        theirs, types = published.loc[row, 60, "strict"], typed.loc[typed["method"] == method, "type"]
        for kind in theirs.index:
            claim, share = f"Share of type {kind} among the sets of {name}", float((types == kind).mean())
            data = "our relations, model-labelled"
            yield Finding("Table 6.13", claim, theirs[kind] / theirs.sum(), share, data, comparable=False)


def _readings(method: str, matches: pd.DataFrame) -> dict[str, pd.DataFrame]:
    """The runs at size 50 by our own reading, whose name is empty, and by the others that were run."""
    names = {"": method} | {reading: f"{method}, {reading}" for reading in READINGS}
    return {
        reading: results.scores("battig", [name], 50, table=matches)
        for reading, name in names.items()
        if sweeps.planned_runs("battig", name, 50)
    }


def _finding(source: str, claim: str, published: Any, runs: pd.Series, data: str, **options: Any) -> Finding:
    """With under three runs, their spread says too little for an interval."""
    interval = mean_interval(runs) if len(runs) > 2 and np.ptp(runs) > 0 else None
    if "LDA" in claim and len(runs) < sweeps.RUNS:
        data += f", {len(runs)} run{'s' * (len(runs) > 1)}"
    over = "runs" if interval else ""
    return Finding(source, claim, float(published), float(runs.mean()), data, interval, over=over, **options)


_SOURCES = {
    "Table 6.7": table_6_7,
    "Figure 6.3": figure_6_3,
    "Table 6.8": table_6_8,
    "Table 6.9": table_6_9,
    "Table 6.10": lambda _: table_6_10(results.stored("maximal sets"), results.stored("word sets")),
    "Table 6.13": lambda _: table_6_13(),
}
