"""A slider's rerun of the naming game, and the cost of a game in growing populations.

No package plays this game, so the peer is the program that one would write from the thesis: MiniSom's maps, and
a search of the map in every game.
"""

from cProfile import Profile
from itertools import count
from random import Random
from statistics import fmean

import numpy as np

from benchmarks.timing import timed
from lablib import agents, plots
from lablib.plots.agents import Explorer
from lablib.som import Grid

GAMES_PER_AGENT = 500
RUNS = 5


def peer(seed: int, n_agents: int = 6, radius: int = 2, n_games: int = 5000) -> dict[str, float]:
    """The counter rule on the same pictures and grid. It takes the measures only once, and trains for 2 epochs."""
    from minisom import MiniSom

    random, upbringing = Random(seed), agents.Setting().upbringing
    topics = upbringing.topics(seed).reshape(-1, 3)
    maps = [MiniSom(16, 12, 3, sigma=3, topology="hexagonal", random_seed=seed) for _ in range(n_agents)]
    for number, som in enumerate(maps):
        pixels = upbringing.picture(seed, number).reshape(-1, 3)
        som.train(pixels, 2 * len(pixels), random_order=True)
    steps = Grid(12, 16).steps
    lexicons: list[list[dict[str, int]]] = [[{} for _ in steps] for _ in maps]

    def look(agent: int, colour: np.ndarray) -> tuple[dict[str, int], list[dict[str, int]]]:
        column, row = maps[agent].winner(colour)
        unit = 16 * row + 15 - column  # in a mirror, MiniSom's hexagons lie as ours do
        return lexicons[agent][unit], [lexicons[agent][other] for other in np.flatnonzero(steps[unit] <= radius)]

    def best(near: list[dict[str, int]]) -> tuple[str, dict[str, int]] | None:
        options = [(word, unit) for unit in near for word in unit]
        return max(options, key=lambda option: (option[1][option[0]], random.random()), default=None)

    outcomes = []
    for _ in range(n_games):
        speaker, hearer = random.sample(range(n_agents), 2)
        topic = topics[random.randrange(len(topics))]
        (own, near), (hearers_own, hearers_near) = look(speaker, topic), look(hearer, topic)
        word, found = best(near) or (agents.new_word(random), own)
        outcomes.append(any(word in unit for unit in hearers_near))
        for unit in (own, hearers_own) if outcomes[-1] else ():
            unit[word] = min(unit.get(word, 0) + 1, 20)
        if not outcomes[-1]:
            found[word], hearers_own[word] = max(found.get(word, 1) - 1, 0), 1
    words = [[(best(look(agent, c)[1]) or [None])[0] for c in agents.PROTOTYPES] for agent in range(n_agents)]
    specificity = fmean(map(agents.specificity, words))
    return {"success": fmean(outcomes[-100:]), "coherence": agents.coherence(words), "specificity": specificity}


def reruns() -> None:
    plots.use_style()
    explorer, fresh = Explorer(), count(1)  # each call has a new seed, so that no trained map is used again
    explorer.controls["seed"].max = 1000

    def slide(seed: int) -> dict[str, float]:
        explorer.controls["seed"].value = seed
        return explorer.simulation.history.iloc[-1]

    ways = {
        "`agents.simulate`": lambda seed: agents.simulate(seed=seed).history.iloc[-1],
        "A slider: the same, and drawing the picture": slide,
        "Peer: MiniSom (2 epochs) and a plain loop": peer,
    }
    runs = {name: [timed(lambda way=way: way(next(fresh)), 1) for _ in range(RUNS)] for name, way in ways.items()}
    medians = {name: float(np.median([seconds for seconds, _ in results])) for name, results in runs.items()}
    print(f"6 agents, 5,000 games, map training included. Median time and mean measures of {RUNS} runs.\n")
    print("| Way | Seconds | Times `simulate` | Success | Coherence | Specificity |\n" + "| --- " * 6 + "|")
    for name, results in runs.items():
        means = [fmean(end[measure] for _, end in results) for measure in ("success", "coherence", "specificity")]
        ratio = medians[name] / medians["`agents.simulate`"]
        print(f"| {name} | {medians[name]:.2f} | {ratio:.1f} | " + " | ".join(f"{mean:.2f}" for mean in means) + " |")


def calls(n_agents: int, n_games: int) -> int:
    with Profile() as profile:
        agents.simulate(n_agents, n_games=n_games)
    return sum(entry.callcount for entry in profile.getstats())


def populations() -> None:
    print(f"\nThe cost of a game, measures included and map training left out. {GAMES_PER_AGENT} games per agent.\n")
    print("| Agents | Microseconds a game | Calls a game | Success | Coherence | Specificity |\n" + "| --- " * 6 + "|")
    for n_agents in (6, 10, 30, 100):
        n_games = GAMES_PER_AGENT * n_agents
        agents.simulate(n_agents, n_games=0)  # trains the maps
        start, _ = timed(lambda n=n_agents: agents.simulate(n, n_games=0))
        whole, run = timed(lambda n=n_agents, games=n_games: agents.simulate(n, n_games=games))
        end = " | ".join(f"{value:.2f}" for value in run.history.iloc[-1, :3])
        work = (calls(n_agents, n_games) - calls(n_agents, 0)) / n_games
        print(f"| {n_agents} | {(whole - start) / n_games * 1e6:.1f} | {work:.0f} | {end} |")
    print("\nCalls count the work alone. The time also depends on whether all the agents fit in the processor's cache.")


def main() -> None:
    reruns()
    populations()


if __name__ == "__main__":
    main()
