"""The scorecard's rows for sections 6.5 and 6.6: the main figures, the claims made in words, and our own gains."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

import pandas as pd

from lablib.course.experiments.battig import EASY, HARD
from lablib.course.experiments.categories import figures, results, sweeps, tables
from lablib.course.experiments.categories.methods import READINGS
from lablib.course.findings import Claim, Finding, Gain, Row, mean_interval

_PLAIN, _GIBBS, _GRAPH = "ICA, plain", "LDA, Gibbs", "ICA, neighbourhoods"
_SHOWN = {  # of the figures: claim -> the asides that go with it
    "Categories found by ICA, strict": list(READINGS),
    "Categories found by ICA, lax": list(READINGS),
    "Categories found by SVD, strict": [],
    "Categories found by SVD, lax": [],
    "Classes found by ICA, lax": [],
    "Class-relation pairs found by ICA, lax": [],
    **{f"LDA {n}: topics that match, {rule}, of 50": [] for n in (1, 2, 3) for rule in results.RULES},
    "ICA: word sets that recur at size 60, lax": ["one set to a component"],
    "LDA 1: word sets that recur at size 60, lax": [],
}
_HEADLINES = ["Categories found by ICA, lax", "LDA 1: topics that match, lax, of 50"]


def findings(full: bool = False) -> Iterator[Row]:
    """Every row. The long sweeps are read from the stored results unless `full`; so is a set not downloaded."""
    matches, maximal, one_each = _gather(full)
    yield from _shown([*figures.table_6_7(matches), *figures.figure_6_3(matches), *figures.table_6_8(matches)])
    yield from _shown(figures.table_6_10(maximal, one_each))
    yield from _in_words(matches)
    yield from _gains(matches)


def _gather(full: bool) -> tuple[pd.DataFrame, pd.DataFrame, pd.DataFrame]:
    plan = sweeps.short_plan() + (sweeps.long_plan() if full else [])
    plan = [job for job in plan if tables.is_at_hand(job.test)]
    runs = sweeps.resume(plan) if full else sweeps.run(plan)
    matches, maximal, one_each = map(results.stored, ("matches", "maximal sets", "word sets"))
    if runs:
        matches = _replace(matches, results.matches(runs))
    if full:
        maximal = _replace(maximal, results.word_sets(runs, maximal=True))
        one_each = _replace(one_each, results.word_sets(runs))
    return matches, maximal, one_each


def _replace(old: pd.DataFrame, new: pd.DataFrame) -> pd.DataFrame:
    keys = ["test", "method", "size"]
    outdated = pd.MultiIndex.from_frame(old[keys]).isin(pd.MultiIndex.from_frame(new[keys]))
    return pd.concat([old[~outdated], new], ignore_index=True)


def _shown(rows: Iterable[Finding]) -> Iterator[Finding]:
    for row in rows:
        if row.claim in _SHOWN and row.aside in ["", *_SHOWN[row.claim]]:
            yield replace(row, headline=row.claim in _HEADLINES and not row.aside)


def _in_words(matches: pd.DataFrame) -> Iterator[Claim]:
    def lax(method: str, sizes: Iterable[int] = (50,)) -> pd.Series:
        return results.share_found("battig", method, "lax", matches)[list(sizes)].mean(axis=1)

    def lead(source: str, claim: str, by_category: pd.Series) -> Claim:
        interval = mean_interval(by_category * len(by_category))
        return Claim(source, claim, by_category.sum(), "Battig, lax rule", interval, above=0, over="categories")

    yield lead("Table 6.7", "ICA finds more categories than SVD: its lead", lax(_PLAIN) - lax("SVD"))
    whole = lax("ICA, whole vocabulary")
    yield lead("Table 6.7", "ICA finds more if the words are picked first: the gain", lax(_PLAIN) - whole)
    small = (10, 20, 30)
    yield lead("Table 6.8", "ICA leads LDA 1 at sizes up to 30: its lead", lax(_PLAIN, small) - lax(_GIBBS, small))
    strict, ever = (results.share_found("battig", _PLAIN, rule, matches) for rule in results.RULES)
    early = float((strict.loc[EASY, :30] > 0.5).any(axis=1).sum())
    claim = "Five easy categories are found strictly by size 30: how many ICA finds"
    yield Claim("Figure 6.5", claim, early, "Battig", at_least=len(EASY))
    claim = "ICA never finds five hard categories: how many it does find"
    yield Claim("Figure 6.6", claim, float((ever.loc[HARD] > 0).any(axis=1).sum()), "Battig", at_most=0)


def _gains(matches: pd.DataFrame) -> Iterator[Gain]:
    def gain(source: str, claim: str, ours: str, rival: str, aside: str = "", rule: str = "strict") -> Gain:
        test = tables.THINNED if aside == "unequal categories" else "battig"
        new, old = (results.share_found(test, method, rule, matches)[50] for method in (ours, rival))
        interval, data = mean_interval((new - old) * len(new)), f"{tables.TESTS[test]}, {rule} rule"
        if ours.startswith("ICA"):  # rows of length 1, and parts of the recommended space, were first tried on Battig
            data += ", seen when we chose"
        return Gain(source, claim, old.sum(), new.sum(), data, interval, over="categories", aside=aside)

    yield gain("Table 6.7", "Categories found by ICA by skew, on rows of length 1", "ICA", _PLAIN)
    graph = "Table 6.7", "Categories found by ICA on the neighbour graph of our space", _GRAPH
    yield replace(gain(*graph, _PLAIN), headline=True)
    yield gain(*graph, _PLAIN, "lax rule", "lax")
    yield gain(*graph, "k-means, plain, neighbourhoods", "against k-means on that graph")
    yield gain(*graph, "k-means, neighbourhoods", "against k-means after SVD of that graph")
    yield gain(*graph, "spectral, neighbourhoods", "against spectral clustering of that graph")
    started = "Table 6.8", "Categories found by LDA with EM from k-means, against Gibbs", "LDA"
    yield gain(*started, _GIBBS)
    yield gain(*started, _GIBBS, "lax rule", "lax")
    yield gain(*started, _GIBBS, "unequal categories", "lax")
    yield gain(*started, "start alone", "against the start alone, with no LDA")
