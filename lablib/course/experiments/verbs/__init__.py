"""The verb paper's experiments, repeated over seeds, and the comparisons that it left open."""

from collections.abc import Iterator, Mapping
from functools import cache
from itertools import combinations
from operator import attrgetter
from typing import Any

import numpy as np
import pandas as pd
from scipy import stats

from lablib import datasets, verbs
from lablib._support import arguments
from lablib.course.findings import Finding, mean_interval
from lablib.datasets import download
from lablib.progress import track
from lablib.som import Grid
from lablib.spaces import WordSpace, as_labels

PAPER = ("morphosyntax", "nouns", "noun_categories")
STAND_INS = {"verbnet": "VerbNet classes", "model": "model-labelled classes"}

# Model-labelled. In each pair one event is told from two sides: somebody makes it happen, or it just happens.
CAUSE_AND_EFFECT = {
    "tappaa": "kuolla", "nostaa": "nousta", "kaataa": "kaatua", "pudottaa": "pudota", "sytyttää": "syttyä",
    "polttaa": "palaa", "räjäyttää": "räjähtää", "tuhota": "tuhoutua", "katkaista": "katketa", "sulattaa": "sulaa",
    "löytää": "löytyä", "synnyttää": "syntyä", "kasvattaa": "kasvaa", "levittää": "levitä", "pysäyttää": "pysähtyä",
    "keskeyttää": "keskeytyä", "käynnistää": "käynnistyä", "vaihtaa": "vaihtua", "ratkaista": "ratketa",
    "tallentaa": "tallentua",
}  # fmt: skip


@cache
def encoded(encoding: str, seed: int = 0) -> WordSpace:
    """`verbs.encode` of the shipped counts, kept for the next call."""
    if encoding == "tuned grammar":
        return verbs.flatten(verbs.condense(datasets.finnish_verbs().morphosyntax, 40, weighting="sqrt"), 0.99, 8, seed)
    return verbs.encode(datasets.finnish_verbs(), encoding, seed)


def runs(encoding: Any, seeds: int = 20, method: str = "SOM", n_clusters: int = 140) -> pd.DataFrame:
    """Verbs by seeds: each verb's unit in each run.

    `encoding` is a space or a frame of your own, or the name of one of ours. Then the seed also draws the random
    projection and starts the noun map.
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


def partner_ranks(space: WordSpace) -> pd.Series:
    """For each pair of `CAUSE_AND_EFFECT`, the place of the second verb among the first one's neighbours."""
    ranks = space.distances(list(CAUSE_AND_EFFECT), space.words, "euclidean").round(9).rank(axis=1, method="min") - 1
    return pd.Series({cause: ranks.loc[cause, effect] for cause, effect in CAUSE_AND_EFFECT.items()}).astype(int)


def published_groups(source: str, units: pd.DataFrame, grid: Grid) -> pd.DataFrame:
    """For each group in the paper's "Table 1", "Table 3" or "Figure 1": how close its words lie in our runs.

    `near` is the share of the group's pairs in the same or adjacent units, and `chance` that of all pairs.
    """
    near = grid.steps <= 1
    hits = [np.bincount(units[seed], minlength=len(grid)) for seed in units]
    chance = np.mean([(hit @ near @ hit - len(units)) / (len(units) * (len(units) - 1)) for hit in hits])
    rows = {}
    for group, listed in datasets.published("verbs_groups").query("source == @source")["words"].items():
        ours = [word for word in listed.split() if word in units.index]
        shares = [near[units.loc[a], units.loc[b]].mean() for a, b in combinations(ours, 2)]
        rows[group] = {"listed": len(listed.split()), "ours": len(ours), "near": np.mean(shares), "chance": chance}
    return pd.DataFrame.from_dict(rows, orient="index")


def findings(full: bool = False) -> Iterator[Finding]:
    """Every figure of the verb paper. Pajunen's classes are not open, so only the order in Table 2 is comparable."""
    seeds = 100 if full else 20
    units = {encoding: runs(encoding, seeds) for encoding in verbs.ENCODINGS}
    published = datasets.published("verbs_table_2")["precision"]
    for name, title in STAND_INS.items():
        classes = datasets.verb_classes(name)  # type: ignore[arg-type]
        for encoding in PAPER:
            each = scores(units[encoding], classes)
            yield Finding(
                "Verbs, Table 2",
                f"Precision in %, {encoding.replace('_', ' ')}",
                published[encoding],
                100 * each["precision"].mean(),
                f"{title}; chance {each['chance'].mean():.1%}",
                mean_interval(100 * each["precision"]),
                comparable=False,
            )
        tests = paired_tests({best: units[best] for best in published.sort_values(ascending=False).index}, classes)
        agreeing = ((tests["lead"] > 0) & (tests["p by seed"] < 0.05)).sum()
        yield Finding("Verbs, Table 2", "Pairs of encodings in the paper's order, p < 0.05", 3, agreeing, title)
        held_out = scores(units["best"], datasets.verb_classes(name, "test"))  # type: ignore[arg-type]
        baseline = scores(units["morphosyntax"], datasets.verb_classes(name, "test"))  # type: ignore[arg-type]
        yield Finding(
            "Verbs, Discussion",
            "The best encoding's precision, as a multiple of morphosyntax's",
            1,
            held_out["precision"].mean() / baseline["precision"].mean(),
            f"{title}, test half",
            mean_interval(held_out["precision"] / baseline["precision"].mean()),
        )
    yield from _groups(units)
    yield from _materials()


def _groups(units: Mapping[str, pd.DataFrame]) -> Iterator[Finding]:
    """The paper picked these groups from its maps because they lay together, so its figure is 1 by choice."""
    nouns = pd.DataFrame({seed: verbs.noun_categories(datasets.finnish_verbs(), seed) for seed in range(5)})
    maps = {
        "Table 1": (nouns, Grid(16, 10)),
        "Table 3": (units["noun_categories"], Grid(14, 10)),
        "Figure 1": (units["morphosyntax"], Grid(14, 10)),
    }
    for source, (found, grid) in maps.items():
        for group, row in published_groups(source, found, grid).iterrows():
            data = f"{row['ours']:.0f} of its {row['listed']:.0f} words; chance {row['chance']:.2f}"
            claim = f"Pairs in the same or adjacent units: {group}"
            yield Finding(f"Verbs, {source}", claim, 1, row["near"], data, comparable=False)


def _materials() -> Iterator[Finding]:
    sizes = {
        "Millions of words": (13.6, datasets.finnish_sources().sum() / 1e6),
        "Verbs seen 20 times or more": (3089, datasets.finnish_verbs().noun_verbs.shape[1]),
    }
    for claim, (published, ours) in sizes.items():
        yield Finding("Verbs, Experiments", claim, published, ours, "our corpus", better=None, comparable=False)
    fetched = download.is_fetched("tdt")
    accuracy = verbs.accuracy(datasets.finnish_treebank()) if fetched else datasets.analyser_accuracy()
    yield Finding(
        "Verbs, Results",
        "Analyser's errors in % (the paper: 2 to 7, on all words; ours: verbs' lemmas)",
        7,
        100 * (1 - accuracy.loc["lemma of a verb", "right"]),
        "Turku treebank, test file" + ("" if fetched else " (stored)"),
        better="lower",
        comparable=False,
    )
