"""The experiments of thesis 7.4, and those that notebooks 14 and 15 add. Each takes the number of runs.

Further keywords go to `agents.simulate`, to try another of the `READINGS`.
"""

from collections.abc import Mapping, Sequence
from functools import partial
from statistics import fmean
from typing import Any

import numpy as np
import pandas as pd

from lablib import agents, parallel

N_RUNS = 10
LARGE, SMALL = (16, 12), (8, 12)
MAPS: dict[str, dict[str, Any]] = {
    "16 x 12": {},
    "8 x 12": {"shape": SMALL},
    "16 x 12, tight": {"final_radius": 0.5},
    "16 x 12, smooth": {"final_radius": 2.0},
}
DEFAULT = "our defaults"
READINGS: dict[str, dict[str, Any]] = {  # of what the thesis leaves open, one change at a time
    DEFAULT: {},
    "Gaussian noise": {"noise_kind": "gaussian"},
    "tight maps": MAPS["16 x 12, tight"],
    "smooth maps": MAPS["16 x 12, smooth"],
    **{f"ties: {ties}": {"ties": ties} for ties in ("nearest", "oldest", "alphabetical")},
}


def populations(n_runs: int = N_RUNS, **reading: Any) -> pd.DataFrame:
    """Figure 7.6: the counter rule on 16 x 12 maps, for 2 to 10 agents."""
    return agents.compare({n: {"n_agents": n} for n in (2, 4, 6, 8, 10)}, n_runs, radius=2, n_games=5000, **reading)


def likelihood(n_runs: int = N_RUNS, radius: int = 2, **reading: Any) -> pd.DataFrame:
    """Figure 7.7: the likelihood rule on 8 x 12 maps. The thesis gives no radius for it, so R stays 2."""
    sizes = {n: {"n_agents": n} for n in (2, 4, 10)}
    return agents.compare(sizes, n_runs, rule="likelihood", shape=SMALL, radius=radius, n_games=10_000, **reading)


def rules(n_runs: int = N_RUNS, **reading: Any) -> pd.DataFrame:
    """Both rules on both maps, for ten agents."""
    conditions = {
        f"{rule}, {shape[0]} x {shape[1]}": {"rule": rule, "shape": shape}
        for shape in (LARGE, SMALL)
        for rule in ("counter", "likelihood")
    }
    return agents.compare(conditions, n_runs, n_agents=10, radius=2, n_games=5000, **reading)


def late_failures(runs: pd.DataFrame) -> pd.Series:
    """For each run, the share of the games after the first 2,000 that failed."""
    return 1 - runs.query("game > 2000")["success"].groupby(["condition", "run"], sort=False).mean()


def last_success(runs: pd.DataFrame, n_games: int = 1000) -> pd.Series:
    """For each run, the share of its last games that succeeded. The histories must have a row every 100 games."""
    games = runs.index.get_level_values("game")
    return runs["success"][games > games.max() - n_games].groupby(["condition", "run"], sort=False).mean()


def radii(n_runs: int = N_RUNS, **reading: Any) -> pd.DataFrame:
    """Figure 7.9: six agents with a search radius of 1, 2 and 4."""
    conditions = {radius: {"radius": radius} for radius in (1, 2, 4)}
    return agents.compare(conditions, n_runs, n_agents=6, n_games=5000, **reading)


def readings(n_runs: int = N_RUNS) -> pd.DataFrame:
    """R = 4 under each reading of what the thesis leaves open, one change at a time."""
    return agents.compare(READINGS, n_runs, n_agents=6, radius=4, n_games=5000, every=250)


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
