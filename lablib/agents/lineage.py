"""Iterated learning (thesis 7.1.1): adults speak, children listen, and the children become the next adults."""

from dataclasses import dataclass
from typing import Any

import pandas as pd

from lablib._support import arguments
from lablib.agents.colours import COLOURS
from lablib.agents.games import Game, as_game
from lablib.agents.measures import majority, retention, success_rate, survey
from lablib.agents.seeds import as_seed
from lablib.agents.simulation import MAX_AGENTS, MAX_GAMES, Setting, play
from lablib.progress import track


@dataclass(frozen=True)
class Lineage:
    """A vocabulary's passage down the generations. Generation 0 is the founders.

    Attributes
    ----------
    history
        The measures of each generation as its childhood ends, and its `retention` of the founders' words.
    words
        Each generation's commonest word for each colour.
    """

    history: pd.DataFrame
    words: pd.DataFrame


def generations(
    n_generations: int = 8,
    n_lessons: int = 100,
    n_agents: int = 4,
    n_games: int = 2000,
    *,
    game: str | Game = "naming",
    seed: int | None = 0,
    **setting: Any,
) -> Lineage:
    """Founders play `n_games` among themselves. Then each generation of new agents learns from the one before.

    A child hears `n_lessons` games on average, which is the bottleneck, and never speaks. Other keywords, such as
    `radius` and `rule`, are those of `Setting`.

    Examples
    --------
    >>> generations(2, n_lessons=0, n_agents=2, n_games=500).history.retention.tolist()
    [1.0, 0.0, 0.0]
    """
    _check(n_generations, n_lessons, n_agents, n_games)
    game, chosen = as_game(game), Setting(seed=as_seed(seed), **setting)

    world, adults = chosen.world(), None
    rows, vocabularies = [], []
    for generation in track(range(n_generations + 1), "Generations"):
        young = [chosen.agent(generation * n_agents + number, world) for number in range(n_agents)]
        outcomes = play(game, adults or young, young, world, n_lessons * n_agents if adults else n_games)
        vocabularies.append([agent.vocabulary() for agent in young])
        success = success_rate(outcomes)[-1] if outcomes else 0.0
        rows.append({"success": success, **survey(young), "retention": retention(vocabularies[0], vocabularies[-1])})
        adults = young
    words = pd.DataFrame(map(majority, vocabularies), columns=COLOURS)
    return Lineage(pd.DataFrame(rows).rename_axis("generation"), words.rename_axis("generation"))


def _check(n_generations: int, n_lessons: int, n_agents: int, n_games: int) -> None:
    arguments.whole(n_agents=n_agents, least=2, most=MAX_AGENTS)
    arguments.whole(n_generations=n_generations, least=0, most=5 * MAX_AGENTS // n_agents)
    arguments.whole(n_lessons=n_lessons, least=0, most=MAX_GAMES // (n_agents * max(n_generations, 1)))
    arguments.whole(n_games=n_games, least=0, most=MAX_GAMES)
