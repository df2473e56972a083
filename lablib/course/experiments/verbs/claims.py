"""The verb paper's claims, and what our encodings add, as rows of the scorecard."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd
from scipy import stats

from lablib import datasets, verbs
from lablib.course.experiments.verbs import stored, structure
from lablib.course.experiments.verbs.tuning import STAND_INS
from lablib.course.findings import Claim, Finding, Gain, Interval, Row, mean_interval, resampled

Runs = Mapping[str, pd.DataFrame]

_SPEAKERS = "Finnish speakers' classes of 237 verbs, 50 maps"
_NAMES = {"morphosyntax": "grammar", "nouns": "nouns", "noun_categories": "noun categories"}
_HARDLY = 55  # the closeness that divides "reflected" from "not reflected", in our reading


def findings(full: bool = False) -> Iterator[Row]:
    """Pajunen's classes are not open, so of Table 2 only the order is judged, on the speakers' classes."""
    units = stored.computed_runs() if full else stored.stored_runs()
    yield from order(units)
    yield from figures(units)
    yield from observations(units)
    yield from gains(units)


def lead(first: pd.DataFrame, second: pd.DataFrame, classes: pd.DataFrame) -> tuple[float, float, Interval]:
    """The mean precisions in % of two sets of `runs`, and an interval for the first one's lead, over the classes."""
    label, totals = classes.set_index("word")["category"], []
    for units in (first, second):
        each = units.apply(verbs.verb_precisions, args=(classes,)).groupby(label)
        totals.append(np.stack([each.sum(), each.count()], axis=1))  # classes by (sum, number scored) by maps

    def mean(table: np.ndarray) -> float:
        shares, scored = table.sum(axis=0)
        return float(100 * np.mean(shares / scored))

    return mean(totals[0]), mean(totals[1]), resampled(lambda a, b: mean(a) - mean(b), *totals)


def unseen_classes() -> pd.DataFrame:
    """The speakers' classes, without the verbs that either stand-in has and that the tuning could therefore see."""
    classes = datasets.verb_classes("speakers")
    seen = pd.concat([datasets.verb_classes("verbnet"), datasets.verb_classes("model")])["word"]
    return classes[~classes["word"].isin(seen)]


def order(units: Runs) -> Iterator[Claim]:
    """Table 2's three leads."""

    def row(first: str, second: str, name: str, data: str) -> Claim:
        ahead, behind, interval = lead(units[first], units[second], datasets.verb_classes(name))  # type: ignore[arg-type]
        words = f"Maps from {_NAMES[first]} beat maps from {_NAMES[second]}: lead in points"
        return Claim("Verbs, Table 2", words, ahead - behind, data, interval, above=0, over="classes")

    yield replace(row("morphosyntax", "nouns", "speakers", _SPEAKERS), headline=True)
    for name, title in STAND_INS.items():
        yield replace(row("morphosyntax", "nouns", name, f"{title}, 50 maps"), aside=title)
    yield row("morphosyntax", "noun_categories", "speakers", _SPEAKERS)
    yield row("noun_categories", "nouns", "speakers", _SPEAKERS)


def figures(units: Runs) -> Iterator[Finding]:
    """Table 2's precisions beside ours, which are on other classes."""
    classes = datasets.verb_classes("speakers")
    for name, published in datasets.published("verbs_table_2")["precision"].items():
        ours = 100 * units[name].apply(verbs.verb_precisions, args=(classes,)).mean().mean()
        words = f"Precision in % of maps from {_NAMES[name]}"
        yield Finding("Verbs, Table 2", words, published, ours, _SPEAKERS, comparable=False)


def observations(units: Runs) -> Iterator[Claim]:
    """What the paper saw on its maps."""
    grammar, nouns = units["morphosyntax"], pd.concat([units["nouns"], units["noun_categories"]], axis=1)
    yield _continuum(nouns, grammar, "wide")
    yield replace(_continuum(nouns, grammar, "narrow"), aside="narrower fields")

    kinds, consequences = datasets.verb_patients("kind"), datasets.verb_patients("consequence")
    parts, ignores = {"above": _HARDLY}, {"below": _HARDLY}
    tests: list[tuple[str, pd.DataFrame, pd.DataFrame, dict[str, Any]]] = [
        ("Grammar parts human from abstract patients", grammar, _only(kinds, "human", "abstraction"), parts),
        ("Grammar ignores the consequence for the patient", grammar, consequences, ignores),
        ("Nouns part humans, food and artefacts", nouns, _only(kinds, "human", "food", "artefact"), parts),
        ("Nouns part the consequences for the patient", nouns, consequences, parts),
    ]
    for words, maps, labels, bound in tests:
        share, interval = structure.closeness(maps, labels)
        data = f"{len(labels)} model-labelled verbs; chance 50"
        yield Claim("Verbs, Discussion", f"{words}: closeness", share, data, interval, over="verbs", **bound)

    maps = units["noun_categories"]
    groups = [structure.published_groups("Table 3", maps[[seed]], structure.GRID).mean() for seed in maps]
    excess = [100 * (each["near"] - each["chance"]) for each in groups]
    words, data = "Its three topics hold together: near pairs above chance, in points", "its own verbs, 50 maps"
    yield Claim("Verbs, Table 3", words, float(np.mean(excess)), data, mean_interval(excess), above=0, over="runs")


def gains(units: Runs) -> Iterator[Gain]:
    """Our encodings against the paper's first, and against their rivals."""
    classes = datasets.verb_classes("speakers")

    def row(words: str, ours: str, baseline: str, labelled: pd.DataFrame = classes) -> Gain:
        ahead, behind, interval = lead(units[ours], units[baseline], labelled)
        scored = (
            units[name].apply(verbs.verb_precisions, args=(labelled,)).count().mean() for name in (baseline, ours)
        )
        data = "Finnish speakers' classes of {} verbs; {:.0f} and {:.0f} scored".format(len(labelled), *scored)
        return Gain("Verbs, Table 2", words, behind, ahead, data, interval, over="classes")

    words = "Precision in %: word forms, PPMI, PCA and a t-SNE layout"
    yield replace(row(words, "best", "morphosyntax"), headline=True)
    yield replace(row(words, "best", "square roots"), aside="against grammar with square roots")
    yield replace(row(words, "best", "tuned grammar"), aside="against grammar tuned as hard")
    yield replace(row(words, "best", "best, no layout"), aside="against itself without the layout")
    yield replace(row(words, "best", "morphosyntax", unseen_classes()), aside="verbs in neither stand-in")
    yield row("Precision in %: grammar with square roots", "square roots", "morphosyntax")
    yield _pairs(units["best"], units["morphosyntax"])


def _only(labels: pd.DataFrame, *names: str) -> pd.DataFrame:
    return labels[labels["category"].isin(names)]


def _continuum(nouns: pd.DataFrame, grammar: pd.DataFrame, reading: str) -> Claim:
    ends = structure.cognitive_and_social(reading)
    columns = [structure.GRID.positions[units.loc[ends["word"]].to_numpy()] for units in (nouns, grammar)]
    columns.append((ends["category"] == "social").to_numpy())

    def difference(first: np.ndarray, second: np.ndarray, social: np.ndarray) -> float:
        return structure.alignment(first, social) - structure.alignment(second, social)

    words = "Noun maps run from cognitive to social more than grammar's: lead in r"
    data, interval = f"{len(ends)} verbs, by their fields in WordNet", resampled(difference, *columns)
    return Claim("Verbs, Results", words, difference(*columns), data, interval, above=0, over="verbs")


def _pairs(ours: pd.DataFrame, baseline: pd.DataFrame) -> Gain:
    """Spearman's rho is the mean of a term for each pair. Verbs are drawn, and a pair counts as often as it arises."""
    pairs = datasets.verb_pairs()
    ends, words = pd.factorize(pd.concat([pairs["first"], pairs["second"]]))
    people = stats.zscore(stats.rankdata(pairs["distance"]))
    before, after = (
        people * stats.zscore(structure.pair_steps(units).rank().to_numpy()).mean(axis=1) for units in (baseline, ours)
    )

    def difference(drawn: np.ndarray) -> float:
        weights = np.bincount(drawn, minlength=len(words))[ends].reshape(2, -1).prod(axis=0)
        return float(np.average(after - before, weights=weights))

    claim = "Rho of map steps with rated pairs: word forms, PPMI, PCA and t-SNE"
    data, interval = f"{len(pairs):,} pairs rated by Finnish speakers", resampled(difference, np.arange(len(words)))
    return Gain("Verbs, Discussion", claim, before.mean(), after.mean(), data, interval, over="verbs")
