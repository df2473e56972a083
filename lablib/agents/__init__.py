"""Agents that invent a shared vocabulary by playing language games (thesis chapter 7).

Read `games.naming_game` first, then `agent.Agent` for what its steps do, then `simulation.simulate`.
"""

from lablib.agents.agent import Agent
from lablib.agents.colours import COLOURS, PROTOTYPES, picture
from lablib.agents.dialogue import Talker, conversation, talker
from lablib.agents.games import cross_situational_game, guessing_game, naming_game
from lablib.agents.lineage import Lineage, generations
from lablib.agents.measures import (
    coherence,
    final,
    games_to_reach,
    majority,
    overlap,
    retention,
    specificity,
    success_rate,
    survey,
)
from lablib.agents.rules import Rule, bounded_counter, lateral_inhibition, likelihoods, success_count
from lablib.agents.simulation import Setting, Simulation, compare, play, repeat, simulate
from lablib.agents.words import garble, new_word, repair
from lablib.agents.world import World, noisy_channel

__all__ = [
    "COLOURS", "PROTOTYPES", "Agent", "Lineage", "Rule", "Setting", "Simulation", "Talker", "World",
    "bounded_counter", "coherence", "compare", "conversation", "cross_situational_game", "final", "games_to_reach",
    "garble", "generations", "guessing_game", "lateral_inhibition",
    "likelihoods", "majority", "naming_game", "new_word", "noisy_channel",
    "overlap", "picture", "play", "repair", "repeat", "retention", "simulate", "specificity", "success_count",
    "success_rate", "survey", "talker",
]  # fmt: skip
