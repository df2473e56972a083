"""How good a vocabulary is (thesis 7.3). None stands for a referent that an agent has no word for."""

from collections import Counter
from collections.abc import Callable, Hashable, Sequence
from statistics import fmean

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike

from lablib._support import arguments
from lablib.agents.agent import Agent
from lablib.agents.colours import COLOURS, nearest_prototypes
from lablib.agents.world import World

Words = Sequence[str | None]
Measure = Callable[[list[Agent]], float]

WINDOW = 100  # games over which success is counted


def success_rate(outcomes: ArrayLike, window: int = WINDOW) -> np.ndarray:
    """After each game, the share of successes in the last `window` games, or in all so far if they are fewer.

    Examples
    --------
    >>> success_rate([False, True, True, False], window=2).tolist()
    [0.0, 0.5, 1.0, 0.5]
    """
    arguments.whole(window=window, most=10**9)
    results = np.asarray(outcomes)
    if results.ndim != 1 or not np.isin(results, (0, 1)).all():
        raise ValueError("Give the outcomes as one list, with True or False for each game.")
    wins = np.cumsum(results)
    wins[window:] = wins[window:] - wins[:-window]
    return wins / np.minimum(np.arange(1, len(wins) + 1), window)


def specificity(words: Words) -> float:
    """The share of pairs of referents that one agent's preferred words tell apart (equation 7.8).

    Referents without a word are not told apart from each other.

    Examples
    --------
    >>> round(specificity(["baba", "baba", "gidi"]), 3)
    0.667
    """
    n = len(words)
    if isinstance(words, str) or n < 2 or not isinstance(next(iter(words)), Hashable):
        raise ValueError("Specificity needs a list with a word for each referent, and two referents at least.")
    return (n * n - sum(count * count for count in Counter(list(words)).values())) / (n * n - n)


def coherence(vocabularies: Sequence[Words]) -> float:
    """The share of agents that prefer the commonest word, averaged over referents (equations 7.10 and 7.11).

    `vocabularies` has a list for each agent, with its word for each referent. Having no word is not agreement.

    Examples
    --------
    >>> coherence([["baba", "gidi"], ["baba", "hefe"]])
    0.75
    """
    return fmean(max(votes.values(), default=0) for votes in _votes(vocabularies)) / len(vocabularies)


def majority(vocabularies: Sequence[Words]) -> list[str | None]:
    """The commonest word for each referent; in a tie, the first in the alphabet."""
    return [max(sorted(votes), key=votes.__getitem__, default=None) for votes in _votes(vocabularies)]


def retention(old: Sequence[Words], new: Sequence[Words]) -> float:
    """The share of referents whose `majority` word is the same in two populations.

    Examples
    --------
    >>> retention([["baba", "gidi"]], [["baba", "hefe"]])
    0.5
    """
    before, after = majority(old), majority(new)
    if len(before) != len(after):
        raise ValueError(f"One population names {len(before)} referents, and the other {len(after)}.")
    return fmean(word is not None and word == later for word, later in zip(before, after, strict=True))


def _votes(vocabularies: Sequence[Words] | pd.DataFrame) -> list[Counter[str]]:
    if isinstance(vocabularies, pd.DataFrame):
        vocabularies = vocabularies.to_numpy(dtype=object, na_value=None).tolist()
    lengths = {0 if isinstance(words, str) else len(words) for words in vocabularies}
    if len(lengths) != 1 or 0 in lengths:
        raise ValueError("Give a list for each agent, with its word for each referent: all of one length, none empty.")
    return [Counter(filter(None, words)) for words in zip(*vocabularies, strict=True)]


def survey(agents: list[Agent]) -> dict[str, float]:
    """A population's coherence, mean specificity (equation 7.9), and mean lexicon with and without unused words."""
    if not all(isinstance(agent, Agent) for agent in agents):
        raise TypeError("Give a list of agents, such as simulate().agents.")
    vocabularies = [agent.vocabulary() for agent in agents]
    return {
        "coherence": coherence(vocabularies),
        "specificity": fmean(map(specificity, vocabularies)),
        "lexicon_size": fmean(len(agent.known) for agent in agents),
        "used_words": fmean(len(agent.successes) for agent in agents),
    }


def overlap(agent: Agent, world: World) -> float:
    """Of the topics that fall in a prototype's neighbourhood, the share that have another colour, averaged.

    It depends on the map and the radius alone, so it is known before any game.
    """
    units, kinds = np.array(agent.units), nearest_prototypes(world.colours)
    return fmean(np.mean(kinds[np.isin(units, agent.near(colour))] != colour) for colour in range(len(COLOURS)))


def games_to_reach(runs: pd.DataFrame, level: float = 0.9) -> pd.Series:
    """For each run of `repeat` or `compare`, the first measured game with that much success, or NaN if none."""
    levels = _run_levels(runs)
    arguments.number(level=level, most=1)
    games = pd.Series(runs.index.get_level_values("game"), runs.index, name="games").where(runs["success"] >= level)
    return games.groupby(levels, sort=False).min()


def final(runs: pd.DataFrame) -> pd.DataFrame:
    """The last row of each run of `repeat` or `compare`."""
    levels = _run_levels(runs)
    return runs.groupby(levels, sort=False).last(skipna=False)


def _run_levels(runs: pd.DataFrame) -> list[str]:
    if not isinstance(runs, pd.DataFrame | pd.Series) or "run" not in runs.index.names:
        raise ValueError("Give the result of `repeat` or `compare`. One history's last row is history.iloc[-1].")
    return [str(name) for name in runs.index.names[:-1]]
