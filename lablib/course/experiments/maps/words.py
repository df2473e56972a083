"""Figures 6.8-6.10: relations and categories on one map of the words of both sets."""

from collections.abc import Iterator

import numpy as np
import pandas as pd

from lablib import datasets
from lablib._support import arguments
from lablib._support.locations import DATA
from lablib.categories import relation_labels
from lablib.course.experiments.battig import EASY, HARD
from lablib.course.findings import Finding, mean_interval
from lablib.datasets import download
from lablib.som import SOM, separation, spread
from lablib.spaces import WordSpace, as_labels

STORED = DATA / "maps" / "battig_and_bless.csv"
ROWS, COLUMNS = 18, 13  # the thesis gives no size; this is about 5 √n units

NAMES = ["male's first name", "girl's first name"]
HUMAN = [*NAMES, "member of the clergy", "elective office", "relative", "occupation or profession", "military title"]
WOMEN, MEN = ["mother", "sister", "aunt", "grandmother"], ["father", "brother", "uncle", "grandfather"]

# Each claim that section 6.6.4 makes in words, as a number: the figure, the value claimed, and the better direction.
CLAIMS = {
    "Rank of EVENT among the relations, by separation": ("Figure 6.8", 1, "lower"),
    "Share of easy-hard pairs where the easy category is tighter": ("Figure 6.9", 1, "higher"),
    "Share of maps with brown among people, not colours": ("Figure 6.9", 1, "higher"),
    "Of private and major, those among the two farthest": ("Figure 6.10", 2, "higher"),
    "Share of elective offices in one unit": ("Figure 6.10", 1, "higher"),
    "Share of first names in one unit": ("Figure 6.10", 1, "higher"),
    "Share of female-male pairs of relatives in different units": ("Figure 6.10", 1, "higher"),
}


def joint_space(counts: WordSpace, categories: pd.DataFrame, relations: pd.DataFrame) -> WordSpace:
    """The words of both sets, as in the thesis: PPMI with 5,000 features. Rows have unit length."""
    both = categories, relation_labels(relations)["classes"]
    listed = sorted({word for labels in both for word in as_labels(labels, counts)["word"]})
    space = counts.subset([word for word in listed if word in counts]).weight("ppmi").subset(features=5000)
    return WordSpace(space.words, space.features, space.matrix.astype(float)).normalise()


def spreads(som: SOM, units: pd.Series, categories: pd.DataFrame) -> pd.Series:
    """Each category's `spread`. `units` is the best-matching unit by word."""
    categories = as_labels(categories, units.index)
    placed = categories.assign(unit=categories["word"].map(units)).dropna().astype({"unit": int})
    return placed.groupby("category")["unit"].apply(spread, som.grid_.steps).rename("spread")


def separations(units: pd.Series, relations: pd.DataFrame) -> pd.Series:
    """Each relation's `separation`."""
    links = arguments.columns(relations, ["word", "relation"]).rename(columns={"relation": "category"})
    by_relation = as_labels(links, units.index).rename(columns={"category": "relation"}).groupby("relation")["word"]
    return by_relation.apply(lambda words: separation(units, units.index.isin(words))).rename("separation")


def remoteness(som: SOM, units: pd.Series) -> pd.Series:
    """Each word's mean number of steps to the words of `units`."""
    return pd.Series(som.grid_.steps[np.ix_(units, units)].mean(axis=1), units.index, name="steps")


def claims(som: SOM, space: WordSpace, categories: pd.DataFrame, relations: pd.DataFrame) -> pd.Series:
    """The value of each of `CLAIMS` on one map."""
    units, categories = pd.Series(som.predict(space.matrix), space.words), as_labels(categories, space)

    def of(*names: str) -> pd.Series:
        return units[units.index.isin(categories.loc[categories["category"].isin(names), "word"])]

    tightness, from_brown = spreads(som, units, categories), som.grid_.steps[units["brown"]]
    values = [
        separations(units, relations).rank(ascending=False)["event"],
        np.less.outer(tightness[EASY].to_numpy(), tightness[HARD].to_numpy()).mean(),
        from_brown[of(*HUMAN)].mean() < from_brown[of("color").drop("brown")].mean(),
        remoteness(som, of(*HUMAN)).nlargest(2).index.isin(["private", "major"]).sum(),
        of("elective office").value_counts(normalize=True).max(),
        of(*NAMES).value_counts(normalize=True).max(),
        np.not_equal.outer(units[WOMEN].to_numpy(), units[MEN].to_numpy()).mean(),
    ]
    return pd.Series(values, list(CLAIMS), dtype=float)


def runs(counts: WordSpace, categories: pd.DataFrame, relations: pd.DataFrame, n_maps: int = 10) -> pd.DataFrame:
    """Seeds by `CLAIMS`, for maps that start from random samples."""
    space = joint_space(counts, categories, relations)
    maps = (SOM(ROWS, COLUMNS, init="sample", random_state=seed).fit(space.matrix) for seed in range(n_maps))
    return pd.DataFrame([claims(som, space, categories, relations) for som in maps]).rename_axis("seed")


def stored_runs() -> pd.DataFrame:
    """Our `runs` on the real Battig and BLESS, as shipped."""
    return pd.read_csv(STORED, index_col="seed")


def real_runs(counts: WordSpace) -> tuple[pd.DataFrame, str]:
    """`runs` on the real sets where they have been downloaded, or else the stored ones; and which it was."""
    if download.is_fetched("battig") and download.is_fetched("bless"):
        return runs(counts, datasets.category_set("battig"), datasets.relation_set("bless")), "Battig and BLESS"
    return stored_runs(), "Battig and BLESS, stored"


def store() -> None:
    """The recipe of the stored runs."""
    download.fetch("battig")
    download.fetch("bless")
    real_runs(datasets.english())[0].round(4).to_csv(STORED, lineterminator="\n")


def findings(table: pd.DataFrame, data: str) -> Iterator[Finding]:
    """From a table of `runs`."""
    for claim, (source, published, better) in CLAIMS.items():
        values = table[claim]
        interval = mean_interval(values) if values.nunique() > 1 else None
        yield Finding(source, claim, published, float(values.mean()), data, interval, better)  # type: ignore[arg-type]
