"""Verb maps repeated over seeds, and their scores."""

from collections.abc import Mapping
from functools import cache
from itertools import combinations
from operator import attrgetter
from typing import Any

import pandas as pd
from scipy import stats

from lablib import datasets, verbs
from lablib._support import arguments
from lablib.progress import track
from lablib.spaces import WordSpace, as_labels

PAPER = ("morphosyntax", "nouns", "noun_categories")
OURS = ("square roots", "tuned grammar, no layout", "tuned grammar", "best, no layout", "best")


@cache
def encoded(encoding: str, seed: int = 0) -> WordSpace:
    """The shipped counts in an encoding of the `PAPER` or in one of `OURS`, kept for the next call.

    "Tuned grammar" is the morphosyntactic table with the settings that won the same search as "best" did.
    """
    arguments.one_of(PAPER + OURS, encoding=encoding)
    counts = datasets.finnish_verbs()
    match encoding:
        case "nouns" | "noun_categories":
            return verbs.encode(counts, encoding, seed)
        case "best":
            return verbs.flatten(encoded("best, no layout"), seed=seed)
        case "tuned grammar":
            return verbs.flatten(encoded("tuned grammar, no layout"), perplexity=8, seed=seed)
        case _ if seed:  # the rest draw nothing
            return encoded(encoding)
        case "best, no layout":
            return verbs.condense(counts.neighbours)
        case "tuned grammar, no layout":
            return verbs.condense(counts.morphosyntax, 40, weighting="sqrt")
        case "square roots":
            return encoded("morphosyntax").weight("sqrt")
    return verbs.encode(counts, encoding)


def runs(encoding: Any, seeds: int = 20, method: str = "SOM", n_clusters: int = 140) -> pd.DataFrame:
    """Verbs by seeds: each verb's unit in each run.

    `encoding` is a space or a frame of your own, or the name of one of ours. Then the seed also draws the random
    projection, and starts the noun map or the layout.
    """
    arguments.whole(seeds=seeds)
    found = {}
    for seed in track(range(seeds), "Clustering"):
        space = encoded(encoding, seed) if isinstance(encoding, str) else encoding
        found[seed] = verbs.cluster(space, seed, method, n_clusters)
    return pd.DataFrame(found)


def scores(units: pd.DataFrame, classes: pd.DataFrame) -> pd.DataFrame:
    """`verbs.precision` for each of some `runs`."""
    names = ["precision", "chance", "scored", "labelled"]
    return pd.DataFrame([attrgetter(*names)(verbs.precision(units[s], classes)) for s in units], units.columns, names)


def summary(units: Mapping[Any, pd.DataFrame], classes: pd.DataFrame) -> pd.DataFrame:
    """For each named set of `runs`: the mean precision in %, its standard deviation, chance, and the verbs scored."""
    rows = {}
    for name, found in units.items():
        each = scores(found, classes)
        mean = each.mean()
        rows[name] = {
            "precision": 100 * mean["precision"],
            "sd": 100 * each["precision"].std(),
            "chance": 100 * mean["chance"],
            "times chance": mean["precision"] / mean["chance"],
            "scored": mean["scored"],
            "labelled": mean["labelled"],
        }
    return pd.DataFrame.from_dict(rows, orient="index")


def paired_tests(units: Mapping[str, pd.DataFrame], classes: pd.DataFrame) -> pd.DataFrame:
    """For each two sets of `runs`: the lead of the first in points of precision, and two paired t-tests.

    Paired by seed, the test asks whether other maps of these verbs would agree. Paired by class, on the classes'
    mean precisions, it asks whether other classes would. (The verbs of one class are not independent.)
    """
    label = as_labels(classes, next(iter(units.values())).index).set_index("word")["category"]
    each = {name: found.apply(verbs.verb_precisions, args=(classes,)) for name, found in units.items()}
    rows = {}
    for first, second in combinations(each, 2):
        by_seed = [each[name].mean() for name in (first, second)]
        by_class = [each[name].mean(axis=1).groupby(label).mean() for name in (first, second)]
        rows[f"{first} - {second}"] = {
            "lead": 100 * (by_seed[0] - by_seed[1]).mean(),
            "p by seed": stats.ttest_rel(*by_seed).pvalue,
            "p by class": stats.ttest_rel(*by_class, nan_policy="omit").pvalue,
        }
    return pd.DataFrame.from_dict(rows, orient="index")


def clusterings(encoding: str, classes: pd.DataFrame, seeds: int = 5) -> pd.DataFrame:
    """A `summary` by method and number of clusters: the map, and k-means and Ward's method at several sizes."""
    space = encoded(encoding)
    units = {("SOM", 140): runs(space, 4 * seeds)}
    for size in (40, 70, 100, 140, 200):
        units["k-means", size] = runs(space, seeds, "k-means", size)
        units["Ward", size] = runs(space, 1, "Ward", size)
    return summary(units, classes).rename_axis(["method", "clusters"]).sort_index()
