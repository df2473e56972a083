"""The experiments of thesis 7.4, and those that notebooks 14 and 15 add. Each takes the number of runs."""

from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from statistics import fmean
from typing import Any, Literal

import numpy as np
import pandas as pd

from lablib import agents, datasets, parallel
from lablib.course.findings import Finding, mean_interval

Better = Literal["higher"] | None

N_RUNS = 10
LARGE, SMALL = (16, 12), (8, 12)
MAPS: dict[str, dict[str, Any]] = {
    "16 x 12": {},
    "8 x 12": {"shape": SMALL},
    "16 x 12, tight": {"final_radius": 0.5},
    "16 x 12, smooth": {"final_radius": 2.0},
}


def populations(n_runs: int = N_RUNS) -> pd.DataFrame:
    """Figure 7.6: the counter rule on 16 x 12 maps, for 2 to 10 agents."""
    return agents.compare({n: {"n_agents": n} for n in (2, 4, 6, 8, 10)}, n_runs, radius=2, n_games=5000)


def likelihood(n_runs: int = N_RUNS) -> pd.DataFrame:
    """Figure 7.7: the likelihood rule on 8 x 12 maps. The thesis gives no radius for it, so R stays 2."""
    sizes = {n: {"n_agents": n} for n in (2, 4, 10)}
    return agents.compare(sizes, n_runs, rule="likelihood", shape=SMALL, radius=2, n_games=10_000)


def rules(n_runs: int = N_RUNS) -> pd.DataFrame:
    """Both rules on both maps, for ten agents."""
    conditions = {
        f"{rule}, {shape[0]} x {shape[1]}": {"rule": rule, "shape": shape}
        for shape in (LARGE, SMALL)
        for rule in ("counter", "likelihood")
    }
    return agents.compare(conditions, n_runs, n_agents=10, radius=2, n_games=5000)


def late_failures(runs: pd.DataFrame) -> pd.Series:
    """For each run, the share of the games after the first 2,000 that failed."""
    return 1 - runs.query("game > 2000")["success"].groupby(["condition", "run"], sort=False).mean()


def radii(n_runs: int = N_RUNS) -> pd.DataFrame:
    """Figure 7.9: six agents with a search radius of 1, 2 and 4."""
    return agents.compare({radius: {"radius": radius} for radius in (1, 2, 4)}, n_runs, n_agents=6, n_games=5000)


def readings(n_runs: int = N_RUNS) -> pd.DataFrame:
    """R = 4 under each reading of what the thesis leaves open, one change at a time."""
    conditions: dict[str, dict[str, Any]] = {
        "our defaults": {},
        "Gaussian noise": {"noise_kind": "gaussian"},
        "tight maps": MAPS["16 x 12, tight"],
        "smooth maps": MAPS["16 x 12, smooth"],
        **{f"ties: {ties}": {"ties": ties} for ties in ("nearest", "oldest", "alphabetical")},
    }
    return agents.compare(conditions, n_runs, n_agents=6, radius=4, n_games=5000, every=250)


def overlaps(n_runs: int = N_RUNS) -> pd.DataFrame:
    """For four kinds of map and five radii: the mean overlap, and the mean specificity after 1,000 games."""
    runs = pd.concat(parallel.each(_overlaps, range(n_runs), "Repeating"))
    return runs.groupby(["map", "radius"], sort=False).mean().reset_index()


def _overlaps(seed: int) -> pd.DataFrame:
    rows = []
    for name, setting in MAPS.items():
        for radius in range(1, 6):
            run = agents.simulate(6, radius, 1000, every=1000, seed=seed, **setting)
            overlap = fmean(agents.overlap(agent, run.world) for agent in run.agents)
            rows.append((name, radius, overlap, run.history["specificity"].iloc[-1]))
    return pd.DataFrame(rows, columns=["map", "radius", "overlap", "specificity"])


def conversations(
    pairs: Sequence[tuple[str, str]], trials: Mapping[str, Mapping[str, Any]], n_runs: int = N_RUNS
) -> pd.DataFrame:
    """The mean of `agents.conversation` for each speaker's and hearer's senses (rows) and each trial (columns)."""
    runs = list(parallel.each(partial(_conversations, pairs, trials), range(n_runs), "Repeating"))
    rows = pd.MultiIndex.from_tuples(pairs, names=["speaker sees", "hearer sees"])
    return pd.DataFrame(np.mean(runs, axis=0), rows, list(trials))


def _conversations(
    pairs: Sequence[tuple[str, str]], trials: Mapping[str, Mapping[str, Any]], seed: int
) -> list[list[float]]:
    return [[agents.conversation(*pair, seed=seed, **trial) for trial in trials.values()] for pair in pairs]


def lineages(conditions: Mapping[Any, Mapping[str, Any]], n_runs: int = N_RUNS) -> pd.DataFrame:
    """Histories of `agents.generations` by condition, run and generation, with whether each colour kept its word."""
    by_run = parallel.each(partial(_lineages, conditions), range(n_runs), "Repeating")
    return pd.concat(dict(enumerate(by_run)), names=["run"]).swaplevel(0, 1)


def _lineages(conditions: Mapping[Any, Mapping[str, Any]], seed: int) -> pd.DataFrame:
    runs = {label: agents.generations(seed=seed, **settings) for label, settings in conditions.items()}
    tables = {label: run.history.join(run.words == run.words.loc[0]) for label, run in runs.items()}
    return pd.concat(tables, names=["condition"])


def findings(full: bool = False) -> Iterator[Finding]:
    """The claims of section 7.4, on ten runs as in the thesis, or on fifty."""
    n_runs = 50 if full else N_RUNS
    yield from claims(populations(n_runs), likelihood(n_runs), rules(n_runs), radii(n_runs))


def claims(sizes: pd.DataFrame, likely: pd.DataFrame, both: pd.DataFrame, radius: pd.DataFrame) -> Iterator[Finding]:
    """The claims of section 7.4 against the results of `populations`, `likelihood`, `rules` and `radii`."""
    published = datasets.published("section_7_4")["value"]
    data = f"simulated colours, {len(sizes.index.unique('run'))} runs"

    def measured(source: str, claim: str, value: float, runs: pd.Series, better: Better = None) -> Finding:
        return Finding(source, claim, value, float(runs.mean()), data, mean_interval(runs), better)

    def holds(source: str, claim: str, true: bool) -> Finding:
        return Finding(source, f"{claim} (1 = yes)", 1, float(true), data, better=None)

    last = agents.final(sizes)
    worst = last.loc[_means(last["success"]).idxmin(), "success"]
    yield measured("Figure 7.6", "Success of the worst population", published["success"], worst, "higher")
    yield holds("Figure 7.6", "Larger populations take longer", _rises(agents.games_to_reach(sizes)))
    yield holds("Figure 7.6", "They keep more unused words", _rises(last["lexicon_size"] - last["used_words"]))
    lowest = _means(agents.final(likely)["success"]).min()
    yield holds("Figure 7.7", "The likelihood rule succeeds too", lowest >= published["success"])

    counter, other = "counter, 16 x 12", "likelihood, 8 x 12"  # each on the map that the thesis ran it on
    games, success = agents.games_to_reach(both), agents.final(both)["success"]
    yield holds("Section 7.4", "The counter rule converges faster", _above(games[other], games[counter]))
    yield holds("Section 7.4", "It ends with higher success", _above(success[counter], success[other]))
    late = late_failures(both)
    yield holds("Section 7.4", "It fails less after game 2,000", _above(late[other], late[counter]))

    one, two, four = (radius.loc[steps, "specificity"].unstack("game") for steps in (1, 2, 4))
    figure = "Figure 7.9"
    yield measured(figure, "Specificity, R = 1, 500 games", published["specificity_r1_at_500"], one[500], "higher")
    yield holds(figure, "Specificity, R = 2, drops a little", _above(two[two.mean().idxmax()], two.iloc[:, -1]))
    yield measured(figure, "Specificity, R = 4, peak", published["specificity_r4_peak"], four[four.mean().idxmax()])
    yield measured(figure, "Specificity, R = 4, end", published["specificity_r4_final"], four.iloc[:, -1])
    end = agents.final(radius)
    for name in ("success", "coherence"):
        yield measured("Section 7.4", f"Ratio of {name}, R = 4 to R = 1", 1, end.loc[4, name] / end.loc[1, name])


def _means(runs: pd.Series) -> pd.Series:
    """Each condition's mean. A run that never got there (NaN) is not skipped."""
    return runs.groupby("condition", sort=False).mean(skipna=False)


def _rises(runs: pd.Series) -> bool:
    return bool((_means(runs).diff().iloc[1:] > 0).all())


def _above(first: pd.Series, second: pd.Series) -> bool:
    """Whether the 95% interval of the difference between paired runs lies above zero."""
    return mean_interval(first - second)[0] > 0
