"""The claims of section 7.4: the effect that measures each in a run, and its verdict under each reading."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

import pandas as pd

from lablib import agents, datasets
from lablib._support.locations import DATA
from lablib.course.experiments.agents import runs
from lablib.course.findings import TOLERANCE, Claim, Finding, Gain, Row, mean_interval
from lablib.progress import track

STORED = DATA / "agents" / "effects.csv"
NARROW = "R = 1 for the likelihood rule"

_UNCHANGED = {"above": -TOLERANCE, "below": TOLERANCE}
_ROWS: dict[str, tuple[str, str, Any]] = {  # effect -> source, claim, and its bounds or the published figure's name
    "success": ("Figure 7.6", "Ten agents reach a shared vocabulary: their success", {"at_least": 0.9}),
    "delay": ("Figure 7.6", "Ten agents need more games than two: how many more", {"above": 0}),
    "unused": ("Figure 7.6", "Ten agents keep more unused words than two: how many more", {"above": 0}),
    "likely success": ("Figure 7.7", "The likelihood rule gets there too: its success", {"at_least": 0.9}),
    "games saved": ("Section 7.4", "The counter rule converges faster: games saved", {"above": 0}),
    "lead": ("Section 7.4", "The counter rule ends higher: its lead in the last 1,000 games", {"above": 0}),
    "early": ("Figure 7.9", "Specificity at R = 1, after 500 games", "specificity_r1_at_500"),
    "drop": ("Figure 7.9", "Specificity at R = 2 drops after its peak: by how much", {"above": 0}),
    "collapse": ("Figure 7.9", "Specificity collapses at R = 4: its loss against R = 1", {"above": 0}),
    "peak": ("Figure 7.9", "Specificity at R = 4, at its peak", "specificity_r4_peak"),
    "end": ("Figure 7.9", "Specificity at R = 4, at the end", "specificity_r4_final"),
    "success change": ("Section 7.4", "R leaves success unchanged: R = 4 less R = 1", _UNCHANGED),
    "coherence change": ("Section 7.4", "R leaves coherence unchanged: R = 4 less R = 1", _UNCHANGED),
}
_OTHER_WAYS = {  # effect -> other ways to take it, each of which has a column "effect, way"
    "games saved": ["16 x 12 for both"],
    "lead": ["5,000 games for both", "5,000 games and 16 x 12 for both"],
}


def effects(sizes: pd.DataFrame, likely: pd.DataFrame, both: pd.DataFrame, radius: pd.DataFrame) -> pd.DataFrame:
    """For each run of `populations`, `likelihood`, `rules` and `radii`, the effect that measures each claim.

    The rules are compared as in the thesis: on 16 x 12 for 5,000 games, against 8 x 12 for 10,000.
    """
    games, success, end = agents.games_to_reach(sizes), runs.last_success(sizes), agents.final(sizes)
    unused = end["lexicon_size"] - end["used_words"]
    one, two, four = (radius.loc[steps, "specificity"].unstack("game") for steps in (1, 2, 4))
    slow, late = agents.games_to_reach(both), runs.last_success(both)

    def wide_less_narrow(values: pd.Series) -> pd.Series:
        return values.loc[4] - values.loc[1]

    return pd.DataFrame(
        {
            "success": success.loc[10],
            "delay": games.loc[10] - games.loc[2],
            "unused": unused.loc[10] - unused.loc[2],
            "likely success": runs.last_success(likely).loc[10],
            "games saved": agents.games_to_reach(likely).loc[10] - games.loc[10],
            "games saved, 16 x 12 for both": slow["likelihood, 16 x 12"] - slow["counter, 16 x 12"],
            "lead": success.loc[10] - runs.last_success(likely).loc[10],
            "lead, 5,000 games for both": late["counter, 16 x 12"] - late["likelihood, 8 x 12"],
            "lead, 5,000 games and 16 x 12 for both": late["counter, 16 x 12"] - late["likelihood, 16 x 12"],
            "early": one[500],
            "drop": two[two.mean().idxmax()] - two.iloc[:, -1],
            "collapse": one.iloc[:, -1] - four.iloc[:, -1],
            "peak": four[four.mean().idxmax()],
            "end": four.iloc[:, -1],
            "success change": wide_less_narrow(runs.last_success(radius)),
            "coherence change": wide_less_narrow(agents.final(radius)["coherence"]),
        }
    )


def claims(sizes: pd.DataFrame, likely: pd.DataFrame, both: pd.DataFrame, radius: pd.DataFrame) -> Iterator[Row]:
    """The claims of section 7.4 against the results of `populations`, `likelihood`, `rules` and `radii`."""
    table = effects(sizes, likely, both, radius)
    return (_row(effect, table[effect]) for effect in _ROWS)


def _row(effect: str, values: pd.Series, aside: str = "") -> Finding | Claim:
    source, claim, target = _ROWS[effect]
    measured = values.mean(skipna=False), f"{len(values)} runs", mean_interval(values) if values.nunique() > 1 else None
    if isinstance(target, dict):
        return Claim(source, claim, *measured, **target, over="runs", aside=aside)
    published = datasets.published("section_7_4").at[target, "value"]
    return Finding(
        source, claim, published, *measured, "higher" if effect == "early" else None, over="runs", aside=aside
    )


def measure(reading: str) -> pd.DataFrame:
    """The `effects` under one reading."""
    setting, radius = ({}, 1) if reading == NARROW else (runs.READINGS[reading], 2)
    likely = runs.likelihood(radius=radius, **setting)
    return effects(runs.populations(**setting), likely, runs.rules(**setting), runs.radii(**setting)).round(4)


def _measure_all() -> pd.DataFrame:
    readings = track([*runs.READINGS, NARROW], "Readings")
    return pd.concat({reading: measure(reading) for reading in readings}, names=["reading"])


def stored() -> pd.DataFrame:
    """The `effects` by reading and run, as shipped."""
    return pd.read_csv(STORED, index_col=["reading", "run"])


def store() -> None:
    """The recipe of the stored effects."""
    _measure_all().to_csv(STORED, lineterminator="\n")


def by_reading() -> pd.DataFrame:
    """For each claim: its verdict by our defaults, its range over all readings, and how many give that verdict."""
    table, lines = stored(), {}
    for effect in _ROWS:
        ours, *_ = rows = [_row(effect, values) for _, values in table[effect].groupby("reading", sort=False)]
        means, agree = [row.ours for row in rows], sum(row.verdict == ours.verdict for row in rows)
        lines[ours.claim] = ours.verdict, min(means), max(means), f"{agree} of {len(rows)}"
    return pd.DataFrame.from_dict(lines, "index", columns=["verdict", "least", "most", "readings that agree"])


def findings(full: bool = False) -> Iterator[Row]:
    """Our default reading counts. Another is shown where it changes the verdict, and always for the headline."""
    table = _measure_all() if full else stored()
    ours, others = table.loc[runs.DEFAULT], table.drop(runs.DEFAULT, level="reading").groupby("reading", sort=False)
    for effect in _ROWS:
        counted = replace(_row(effect, ours[effect]), headline=effect == "end")
        yield counted
        yield from (_row(effect, ours[f"{effect}, {way}"], way) for way in _OTHER_WAYS.get(effect, []))
        for reading, values in others[effect]:
            row = _row(effect, values, str(reading))
            if row.verdict != counted.verdict or (effect == "end" and reading != NARROW):
                yield row
    yield from _remedies()


def _remedies() -> Iterator[Gain]:
    """The two cures for the collapse that the thesis suggests and leaves unbuilt."""
    cures: dict[str, dict[str, Any]] = {
        "the guessing game": {"game": "guessing"},
        "24 categories for the radius": {"n_categories": 24},
    }
    ends = agents.final(agents.compare({"thesis": {}, **cures}, runs.N_RUNS, radius=4, every=5000))
    for cure in cures:
        for name in ("specificity", "success"):
            old, new = ends.loc["thesis", name], ends.loc[cure, name]
            figures = old.mean(), new.mean(), f"{len(old)} runs", mean_interval(new - old)
            yield Gain("Section 7.4", f"{name.capitalize()} at R = 4, with {cure}", *figures, over="runs")
