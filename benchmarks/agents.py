"""A slider's rerun of the naming game, and the cost of a game in growing populations.

No package plays this game, so the peer is a plain loop written from the thesis. It has our main shortcut: each thing's
unit and each unit's neighbourhood are found once. Both sides take the measures once. The games are timed on the same
trained maps, and then a whole run is timed in which the peer trains its own with MiniSom.
"""

from collections.abc import Callable, Iterator
from cProfile import Profile
from itertools import count, cycle
from random import Random
from statistics import fmean

import numpy as np
from scipy.spatial.distance import cdist

from benchmarks.timing import timed
from lablib import agents, plots
from lablib.plots.agents import explorer
from lablib.som import Grid

GAMES_PER_AGENT = 500
RUNS = 5
NEAR = [np.flatnonzero(steps <= 2).tolist() for steps in Grid(12, 16).steps]


def plain_loop(seed: int, units: list[list[int]], n_games: int = 5000) -> dict[str, float]:
    """The counter rule at R = 2. `units` holds, for each agent, the unit of each of the world's things."""
    random = Random(seed)
    lexicons: list[list[dict[str, int]]] = [[{} for _ in NEAR] for _ in units]
    around = [[[lexicon[other] for other in near] for near in NEAR] for lexicon in lexicons]

    def best(near: list[dict[str, int]]) -> tuple[str, dict[str, int]] | None:
        top = max([max(unit.values()) for unit in near if unit], default=None)
        options = [(word, unit) for unit in near if unit for word, weight in unit.items() if weight == top]
        return random.choice(options) if options else None

    outcomes = []
    while len(outcomes) < n_games:
        speaker, hearer = random.randrange(len(units)), random.randrange(len(units))
        if speaker == hearer:
            continue
        topic = random.randrange(len(agents.COLOURS), len(units[0]))
        own, hearers_own = lexicons[speaker][units[speaker][topic]], lexicons[hearer][units[hearer][topic]]
        word, found = best(around[speaker][units[speaker][topic]]) or (agents.new_word(random), own)
        outcomes.append(any(word in unit for unit in around[hearer][units[hearer][topic]]))
        if outcomes[-1]:
            for unit in (own, hearers_own):
                unit[word] = min(unit.get(word, 0) + 1, 20)
        else:
            found[word], hearers_own[word] = max(found.get(word, 1) - 1, 0), 1
    prototypes = [[near[unit] for unit in own[: len(agents.COLOURS)]] for near, own in zip(around, units, strict=True)]
    words = [[(best(near) or [None])[0] for near in each] for each in prototypes]
    specificity = fmean(map(agents.specificity, words))
    return {"success": fmean(outcomes[-100:]), "coherence": agents.coherence(words), "specificity": specificity}


def our_maps(seed: int) -> list[list[int]]:
    setting = agents.Setting(seed=seed)
    colours = setting.world().colours
    return [setting.upbringing.map(seed, number).predict(colours).tolist() for number in range(6)]


def minisom_maps(seed: int) -> list[list[int]]:
    """Maps of the same pictures on the same grid, after two sequential epochs."""
    from minisom import MiniSom

    setting, units = agents.Setting(seed=seed), []
    colours = setting.world().colours
    for number in range(6):
        som = MiniSom(16, 12, 3, sigma=3, topology="hexagonal", random_seed=seed)
        pixels = setting.upbringing.picture(seed, number).reshape(-1, 3)
        som.train(pixels, 2 * len(pixels), random_order=True)
        weights = som.get_weights()[::-1].transpose(1, 0, 2).reshape(-1, 3)  # in a mirror, its hexagons lie as ours do
        units.append(cdist(colours, weights).argmin(axis=1).tolist())
    return units


def ours(seed: int) -> dict[str, float]:
    return agents.simulate(seed=seed, every=5000).history.iloc[-1]


def table(title: str, ways: dict[str, Callable[[int], dict[str, float]]], seeds: Iterator[int]) -> None:
    runs = {name: [timed(lambda way=way: way(next(seeds)), 1) for _ in range(RUNS)] for name, way in ways.items()}
    medians = [float(np.median([seconds for seconds, _ in results])) for results in runs.values()]
    print(f"\n6 agents, 5,000 games, {title}. Median time and mean measures of {RUNS} runs.\n")
    print("| Way | Seconds | Times `simulate` | Success | Coherence | Specificity |\n" + "| --- " * 6 + "|")
    for (name, results), median in zip(runs.items(), medians, strict=True):
        means = [fmean(end[measure] for _, end in results) for measure in ("success", "coherence", "specificity")]
        print(f"| {name} | {median:.3f} | {median / medians[0]:.1f} | " + " | ".join(f"{m:.2f}" for m in means) + " |")


def reruns() -> None:
    plots.use_style()
    sliders = explorer()
    sliders.controls["seed"].max = 1000

    def slide(seed: int) -> dict[str, float]:
        sliders.controls["seed"].value = seed
        return sliders.simulation.history.iloc[-1]

    for seed in range(RUNS):
        our_maps(seed)  # trained maps are kept
    games = {"`agents.simulate`": ours, "Peer: a plain loop": lambda seed: plain_loop(seed, our_maps(seed))}
    table("on the same trained maps", games, cycle(range(RUNS)))
    whole = {
        "`agents.simulate`": ours,
        "A slider: the same, a full history and the picture": slide,
        "Peer: MiniSom (2 epochs) and a plain loop": lambda seed: plain_loop(seed, minisom_maps(seed)),
    }
    table("map training included", whole, count(RUNS))  # a new seed for each call, so that no map is used again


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
