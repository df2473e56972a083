"""The published figures of sections 6.5 and 6.6, each beside ours."""

from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from lablib import datasets
from lablib.course.experiments.battig import EASY, HARD
from lablib.course.experiments.categories import results, sweeps, tables
from lablib.course.findings import Finding, mean_interval, table

TABLE_6_7 = {  # our method -> the thesis's row
    "ICA, plain": "subset+ICA",
    "ICA, neighbourhoods": "subset+ICA",
    "ICA, whole vocabulary": "ICA+subset",
    "SVD": "subset+SVD",
    "SVD, whole vocabulary": "SVD+subset",
    "word2vec": "SENNA",
}
TABLE_6_8 = {
    "ICA, plain": "ICA",
    "ICA, neighbourhoods": "ICA",
    "LDA, Gibbs": "LDA 1",
    "LDA": "LDA 1",
    "LDA, recommended space": "LDA 1",
    "LDA, Gibbs, long": "LDA 2",
    "LDA, raw counts": "LDA 3",
}


class Evidence(NamedTuple):
    """Matches with a column `fresh`, which tells those just computed from the stored ones; likewise word sets."""

    matches: pd.DataFrame
    word_sets: pd.DataFrame

    def data(self, test: str, method: str, size: int | None, labels: str = "categories") -> str:
        rows = results.select(test, [method], size, labels, self.matches)
        runs = rows.drop_duplicates(["size", "seed"])
        stuck = int((~runs["converged"]).sum())
        return _data(test, rows) + (f"; {stuck} of {len(runs)} runs not converged" if stuck else "")


def findings(full: bool = False) -> Iterator[Finding]:
    """Every figure. The long sweeps are read from the stored results unless `full`; so is a set not downloaded."""
    evidence = _gather(full)
    for part in dict.fromkeys(_SOURCES.values()):
        yield from part(evidence)


def beside_published(source: str) -> pd.DataFrame:
    """The stored findings for one table or figure of the thesis, such as "Table 6.7", ready to show."""
    ours = table(finding for finding in _SOURCES[source](_stored()) if finding.source == source)
    return ours.set_index("claim").drop(columns=["source", "data"])


def _stored() -> Evidence:
    return Evidence(*(results.stored(name).assign(fresh=False) for name in ("matches", "word sets")))


def _gather(full: bool) -> Evidence:
    plan = sweeps.short_plan() + (sweeps.long_plan() if full else [])
    plan = [job for job in plan if tables.is_at_hand(job.test)]
    runs = sweeps.resume(plan) if full else sweeps.run(plan)
    matches, sets = _stored()
    if runs:
        matches = _replace(matches, results.matches(runs))
    if full:
        sets = _replace(sets, results.word_sets(runs))
    return Evidence(matches, sets)


def _replace(old: pd.DataFrame, new: pd.DataFrame) -> pd.DataFrame:
    keys = ["test", "method", "size"]
    outdated = pd.MultiIndex.from_frame(old[keys]).isin(pd.MultiIndex.from_frame(new[keys]))
    return pd.concat([old[~outdated], new.assign(fresh=True)], ignore_index=True)


def _data(test: str, rows: pd.DataFrame) -> str:
    return tables.TESTS[test] + ("" if rows["fresh"].all() else ", stored")


def _finding(source: str, claim: str, published: Any, runs: Any, data: str, **options: Any) -> Finding:
    interval = mean_interval(runs) if np.ptp(runs) > 0 else None
    return Finding(source, claim, float(published), float(np.mean(runs)), data, interval, **options)


def _table_6_7(evidence: Evidence) -> Iterator[Finding]:
    published = datasets.published("table_6_7")
    for method, row in TABLE_6_7.items():
        runs = results.scores("battig", [method], 50, table=evidence.matches)
        for rule in results.RULES:
            claim = f"{row}, {rule} categories ({method})"
            data = evidence.data("battig", method, 50)
            yield _finding("Table 6.7", claim, published.loc[row, rule], runs[rule], data, comparable=row != "SENNA")


def _bless(evidence: Evidence) -> Iterator[Finding]:
    data = evidence.data("bless", "ICA, plain", 50, "classes")
    for labels, row in datasets.published("section_6_5").iterrows():
        runs = results.scores("bless", ["ICA, plain"], 50, labels, evidence.matches)
        yield _finding("Figure 6.3", f"{labels} found, lax (ICA, plain)", row["found"], runs["lax"], data)
        if pd.notna(row["components"]):
            claim = f"components that match {labels}, lax (ICA, plain)"
            yield _finding("Figure 6.3", claim, row["components"], runs["lax components"], data)
    runs = results.scores("bless", ["ICA, plain"], 50, "Table 6.9", evidence.matches)
    published = datasets.published("table_6_9").shape[1]
    yield _finding("Table 6.9", "word sets found again, 6 of 10 words (ICA, plain)", published, runs["lax"], data)


def _table_6_8(evidence: Evidence) -> Iterator[Finding]:
    published = datasets.published("table_6_8").set_index("rule", append=True)
    for method, row in TABLE_6_8.items():
        runs = results.scores("battig", [method], table=evidence.matches)
        for rule in results.RULES:
            by_size = runs.pivot(index="seed", columns="size", values=f"{rule} components")
            theirs, claim = published.loc[(row, rule)], f"{row}, {rule} components"
            data = evidence.data("battig", method, 50)
            yield _finding("Table 6.8", f"{claim} at size 50 ({method})", theirs["50"], by_size[50], data)
            if by_size.shape[1] == len(sweeps.SIZES):
                claim, data = f"{claim}, mean of the ten sizes ({method})", evidence.data("battig", method, None)
                yield _finding("Table 6.8", claim, theirs.mean(), by_size.mean(axis=1), data)


def _easy_and_hard(evidence: Evidence) -> Iterator[Finding]:
    data = evidence.data("battig", "ICA, plain", None)
    strict, lax = (results.how_often("battig", "ICA, plain", rule, evidence.matches) for rule in results.RULES)
    early = (strict.loc[EASY, :30] > 5).any(axis=1).sum()
    claim = "of five easy categories, found strictly in most runs at a size up to 30 (ICA, plain)"
    yield Finding("Figure 6.5", claim, len(EASY), float(early), data)
    never = (lax.loc[HARD] == 0).all(axis=1).sum()
    claim = "of five hard categories, never found, lax (ICA, plain)"
    yield Finding("Figure 6.6", claim, len(HARD), float(never), data, better=None)


def _table_6_10(evidence: Evidence) -> Iterator[Finding]:
    published = datasets.published("table_6_10").set_index(["size", "rule"], append=True)["total"]
    sets = evidence.word_sets.query("test == 'bless'")
    for method, row in {"ICA, plain": "ICA", "ICA": "ICA", "LDA": "LDA 1"}.items():
        for (size, rule), ours in sets[sets["method"] == method].groupby(["size", "rule"]):
            claim = f"{row}, {rule} recurring sets at size {size} ({method})"
            data = evidence.data("bless", method, size, "classes")
            yield Finding("Table 6.10", claim, float(published[row, size, rule]), len(ours), data)


def _table_6_13(_: Evidence) -> Iterator[Finding]:
    published = datasets.published("table_6_10").set_index(["size", "rule"], append=True)[list("ABCD")]
    typed = results.stored("types")
    for method, row in {"ICA": "ICA", "LDA": "LDA 1"}.items():
        theirs, types = published.loc[row, 60, "strict"], typed.loc[typed["method"] == method, "type"]
        for kind in theirs.index:
            claim = f"{row}, share of type {kind} among the strict sets at size 60"
            share, data = float((types == kind).mean()), "our relations, model-labelled"
            yield Finding("Table 6.13", claim, theirs[kind] / theirs.sum(), share, data, better=None, comparable=False)


_SOURCES = {
    "Table 6.7": _table_6_7,
    "Figure 6.3": _bless,
    "Table 6.9": _bless,
    "Table 6.8": _table_6_8,
    "Figure 6.5": _easy_and_hard,
    "Figure 6.6": _easy_and_hard,
    "Table 6.10": _table_6_10,
    "Table 6.13": _table_6_13,
}
