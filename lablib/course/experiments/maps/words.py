"""Figures 6.8-6.10: relations on a map of BLESS's words, and categories on a map of the words of both sets."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np
import pandas as pd

from lablib import datasets
from lablib._support import arguments
from lablib._support.locations import DATA
from lablib.categories import relation_labels
from lablib.course.experiments.battig import EASY, HARD
from lablib.course.findings import Claim, resampled
from lablib.datasets import download
from lablib.progress import track
from lablib.som import SOM, Grid, spread
from lablib.som.groups import separation_of_each
from lablib.spaces import WordSpace, as_labels

STORED, STORED_HITS = DATA / "maps" / "battig_and_bless.csv", DATA / "maps" / "bless_hits.csv"
ROWS, COLUMNS = 18, 13  # the thesis gives no size; this is about 5 √n units
GRID, SMALL_GRID = Grid(ROWS, COLUMNS), Grid(9, 7)

NAMES = ["male's first name", "girl's first name"]
HUMAN = [*NAMES, "member of the clergy", "elective office", "relative", "occupation or profession", "military title"]
WOMEN, MEN = ["mother", "sister", "aunt", "grandmother"], ["father", "brother", "uncle", "grandfather"]

Measure = tuple[float, float, float]  # a value, and the ends of its 95% interval

_claim = partial(Claim, ours=np.nan, data="Battig and BLESS")
_VERBS = _claim("Figure 6.8", "Verbs (EVENT) keep apart best: lead in separation", above=0, over="words")
_ONE_UNIT = _claim("Figure 6.10", "Elective offices fill one unit, as do first names: share", at_least=1, over="runs")
# What section 6.6.4 says in words, by the names that `runs` gives to the measurements.
CLAIMS = {
    "event": replace(_VERBS, data="BLESS", headline=True),
    "event, joint map": replace(_VERBS, aside="Battig's words on the map too"),
    "easy": _claim("Figure 6.9", "Easy categories are tighter than hard: lead in steps", above=0, over="categories"),
    "brown": _claim("Figure 6.9", "Brown lies among people, not colours: steps nearer", above=0, over="runs"),
    "strays": _claim("Figure 6.10", "Private and major stray farthest: how many of the two", at_least=2, over="runs"),
    "one unit": _ONE_UNIT,
    "one unit, small map": replace(_ONE_UNIT, aside=f"a map of {len(SMALL_GRID)} units, not {len(GRID)}"),
    "gender": _claim("Figure 6.10", "Female and male relatives lie apart: share of pairs", at_least=1, over="runs"),
}


def vectors(counts: WordSpace, words: Iterable[str]) -> WordSpace:
    """The vectors of the thesis's maps: PPMI with 5,000 features. Rows have unit length."""
    space = counts.subset(words).weight("ppmi").subset(features=5000)
    return WordSpace(space.words, space.features, space.matrix.astype(float)).normalise()


def joint_space(counts: WordSpace, categories: pd.DataFrame, relations: pd.DataFrame) -> WordSpace:
    """The `vectors` of the words of both sets (Figures 6.9 and 6.10)."""
    return _space(counts, categories, relation_labels(relations)["classes"])


def relation_space(counts: WordSpace, relations: pd.DataFrame) -> WordSpace:
    """The `vectors` of the words of a set of relations alone (Figure 6.8)."""
    return _space(counts, relation_labels(relations)["classes"])


def _space(counts: WordSpace, *sets: pd.DataFrame) -> WordSpace:
    listed = {word for labels in sets for word in as_labels(labels, counts)["word"]}
    return vectors(counts, sorted(word for word in listed if word in counts))


def placings(space: WordSpace, grid: Grid, n_maps: int) -> list[pd.Series]:
    """Each word's unit, on maps that start from random samples and keep to the batch rule throughout."""
    seeds = track(range(n_maps), "Training maps")
    maps = (SOM(grid.rows, grid.columns, init="sample", exact=True, random_state=seed) for seed in seeds)
    return [pd.Series(som.fit_predict(space.matrix), space.words) for som in maps]


def spreads(som: SOM | Grid, units: pd.Series, categories: pd.DataFrame) -> pd.Series:
    """Each category's `spread`. `units` is the best-matching unit by word."""
    categories = as_labels(categories, units.index)
    placed = categories.assign(unit=categories["word"].map(units)).dropna().astype({"unit": int})
    return placed.groupby("category")["unit"].apply(spread, _steps(som)).rename("spread")


def remoteness(som: SOM | Grid, units: pd.Series) -> pd.Series:
    """Each word's mean number of steps to the words of `units`."""
    return pd.Series(_steps(som)[np.ix_(units, units)].mean(axis=1), units.index, name="steps")


def _steps(som: SOM | Grid) -> np.ndarray:
    return (som if isinstance(som, Grid) else som.grid_).steps


def separations(units: pd.Series, relations: pd.DataFrame) -> pd.Series:
    """Each relation's `separation`."""
    return _separations_by_word(units, relations).mean().rename("separation")


def _separations_by_word(units: pd.Series, relations: pd.DataFrame) -> pd.DataFrame:
    """Words by relations, with NaN where a word is not in a relation."""
    members = _members(units, relations).items()
    found = {name: pd.Series(separation_of_each(units, inside), units.index[inside]) for name, inside in members}
    return pd.DataFrame(found).rename_axis(columns="relation")


def _members(units: pd.Series, relations: pd.DataFrame) -> dict[Any, np.ndarray]:
    links = arguments.columns(relations, ["word", "relation"]).rename(columns={"relation": "category"})
    return {name: units.index.isin(words) for name, words in as_labels(links, units.index).groupby("category")["word"]}


def relation_hits(units: pd.Series, relations: pd.DataFrame) -> pd.DataFrame:
    """Units of `GRID` by relations: how many of a relation's words each unit wins."""
    members = _members(units, relations).items()
    return pd.DataFrame({name: np.bincount(units[inside], minlength=len(GRID)) for name, inside in members})


def lead_of_events(maps: Sequence[pd.Series], relations: pd.DataFrame) -> Measure:
    """EVENT's separation less the highest of the other relations'. The interval is over words."""
    by_word = pd.concat([_separations_by_word(units, relations) for units in maps]).groupby(level=0).mean()

    def lead(event: np.ndarray, others: np.ndarray) -> float:
        return float(np.nanmean(event) - np.nanmean(others, axis=0).max())

    columns = by_word["event"].to_numpy(), by_word.drop(columns="event").to_numpy()
    return lead(*columns), *resampled(lead, *columns)


def lead_of_easy(grid: Grid, maps: Sequence[pd.Series], categories: pd.DataFrame) -> Measure:
    """The hard categories' spread less the easy ones'. The interval is Welch's, over categories."""
    from scipy import stats

    means = pd.concat([spreads(grid, units, categories) for units in maps], axis=1).mean(axis=1)
    low, high = stats.ttest_ind(means[HARD], means[EASY], equal_var=False).confidence_interval()
    return means[HARD].mean() - means[EASY].mean(), low, high


def named_words(grid: Grid, units: pd.Series, categories: pd.DataFrame) -> dict[str, float]:
    """The measurements of `CLAIMS` that are about particular words, on one map."""
    categories = as_labels(categories, units.index)

    def of(*names: str) -> pd.Series:
        return units[units.index.isin(categories.loc[categories["category"].isin(names), "word"])]

    from_brown = grid.steps[units["brown"]]
    return {
        "brown": from_brown[of("color").drop("brown")].mean() - from_brown[of(*HUMAN)].mean(),
        "strays": remoteness(grid, of(*HUMAN)).nlargest(2).index.isin(["private", "major"]).sum(),
        "one unit": np.mean(
            [group.value_counts(normalize=True).max() for group in (of("elective office"), of(*NAMES))]
        ),
        "gender": np.not_equal.outer(units[WOMEN].to_numpy(), units[MEN].to_numpy()).mean(),
    }


def runs(counts: WordSpace, categories: pd.DataFrame, relations: pd.DataFrame, n_maps: int = 10) -> pd.DataFrame:
    """For each of `CLAIMS`: `ours`, over maps with different starts, and its interval from `low` to `high`."""
    both = joint_space(counts, categories, relations)
    joint, small = placings(both, GRID, n_maps), placings(both, SMALL_GRID, n_maps)
    by_map = pd.DataFrame([named_words(GRID, units, categories) for units in joint])
    by_map["one unit, small map"] = [named_words(SMALL_GRID, units, categories)["one unit"] for units in small]
    found = {
        "event": lead_of_events(placings(relation_space(counts, relations), GRID, n_maps), relations),
        "event, joint map": lead_of_events(joint, relations),
        "easy": lead_of_easy(GRID, joint, categories),
        **{name: (values.mean(), *resampled(np.mean, values)) for name, values in by_map.items()},
    }
    return pd.DataFrame(found, ["ours", "low", "high"]).T.loc[list(CLAIMS)].rename_axis("measure").round(4)


def real_sets() -> tuple[pd.DataFrame, pd.DataFrame]:
    """Battig's categories and BLESS's relations, downloaded if need be."""
    download.fetch("battig")
    download.fetch("bless")
    return datasets.category_set("battig"), datasets.relation_set("bless")


def first_map_hits(counts: WordSpace, relations: pd.DataFrame) -> pd.DataFrame:
    """Figure 6.8: the `relation_hits` on the first of the maps of these words alone."""
    return relation_hits(placings(relation_space(counts, relations), GRID, 1)[0], relations).rename_axis("unit")


def store() -> None:
    """The recipe of the stored results. They hold none of the two sets' words."""
    counts, (categories, relations) = datasets.english(), real_sets()
    runs(counts, categories, relations).to_csv(STORED, lineterminator="\n")
    first_map_hits(counts, relations).to_csv(STORED_HITS, lineterminator="\n")


def stored_runs() -> pd.DataFrame:
    """Our `runs` on the real Battig and BLESS, as shipped."""
    return pd.read_csv(STORED, index_col="measure")


def stored_hits() -> pd.DataFrame:
    """Our `first_map_hits` on the real BLESS, as shipped."""
    return pd.read_csv(STORED_HITS, index_col="unit")


def findings(table: pd.DataFrame, data: str = "") -> Iterator[Claim]:
    """From a table of `runs`. `data` names the sets, if they are not the real ones."""
    for name, ours, low, high in table.itertuples():
        interval = (low, high) if low < high else None
        yield replace(CLAIMS[name], ours=ours, interval=interval, data=data or CLAIMS[name].data)
