"""What a verb map is ordered by: the paper's observations, each as a number with a chance level."""

from itertools import combinations

import numpy as np
import pandas as pd
from scipy import stats

from lablib import datasets
from lablib.course.findings import Interval, resampled
from lablib.som import Grid
from lablib.spaces import WordSpace

GRID = Grid(14, 10)

# WordNet's fields for the paper's "subjective cognitive events" and "mostly social actions", widely and narrowly read.
ENDS = {
    "wide": {"cognitive": ["cognition", "emotion"], "social": ["social", "communication", "competition"]},
    "narrow": {"cognitive": ["cognition"], "social": ["social"]},
}

# Model-labelled. In each pair one event is told from two sides: somebody makes it happen, or it just happens.
CAUSE_AND_EFFECT = {
    "tappaa": "kuolla", "nostaa": "nousta", "kaataa": "kaatua", "pudottaa": "pudota", "sytyttää": "syttyä",
    "polttaa": "palaa", "räjäyttää": "räjähtää", "tuhota": "tuhoutua", "katkaista": "katketa", "sulattaa": "sulaa",
    "löytää": "löytyä", "synnyttää": "syntyä", "kasvattaa": "kasvaa", "levittää": "levitä", "pysäyttää": "pysähtyä",
    "keskeyttää": "keskeytyä", "käynnistää": "käynnistyä", "vaihtaa": "vaihtua", "ratkaista": "ratketa",
    "tallentaa": "tallentua",
}  # fmt: skip


def partner_ranks(space: WordSpace) -> pd.Series:
    """For each pair of `CAUSE_AND_EFFECT`, the place of the second verb among the first one's neighbours."""
    ranks = space.distances(list(CAUSE_AND_EFFECT), space.words, "euclidean").round(9).rank(axis=1, method="min") - 1
    return pd.Series({cause: ranks.loc[cause, effect] for cause, effect in CAUSE_AND_EFFECT.items()}).astype(int)


def published_groups(source: str, units: pd.DataFrame, grid: Grid) -> pd.DataFrame:
    """For each group in the paper's "Table 1", "Table 3" or "Figure 1": how close its words lie in our runs.

    `near` is the share of the group's pairs in the same or adjacent units, and `chance` that of all pairs.
    """
    near = grid.steps <= 1
    hits = [np.bincount(units[seed], minlength=len(grid)) for seed in units]
    chance = np.mean([(hit @ near @ hit - len(units)) / (len(units) * (len(units) - 1)) for hit in hits])
    rows = {}
    for group, listed in datasets.published("verbs_groups").query("source == @source")["words"].items():
        ours = [word for word in listed.split() if word in units.index]
        shares = [near[units.loc[a], units.loc[b]].mean() for a, b in combinations(ours, 2)]
        rows[group] = {"listed": len(listed.split()), "ours": len(ours), "near": np.mean(shares), "chance": chance}
    return pd.DataFrame.from_dict(rows, orient="index")


def pair_correlation(space: WordSpace) -> float:
    """Spearman's rho between the speakers' distances and the Euclidean distances of the vectors."""
    pairs = datasets.verb_pairs()
    table = space.to_frame()
    apart = np.linalg.norm(table.loc[pairs["first"]].to_numpy() - table.loc[pairs["second"]].to_numpy(), axis=1)
    return float(stats.spearmanr(apart, pairs["distance"]).statistic)


def pair_steps(units: pd.DataFrame) -> pd.DataFrame:
    """The speakers' pairs by some `runs`: how many steps lie between the two verbs."""
    pairs = datasets.verb_pairs()
    return pd.DataFrame(GRID.steps[units.loc[pairs["first"]].to_numpy(), units.loc[pairs["second"]].to_numpy()])


def pair_correlations(units: pd.DataFrame) -> pd.Series:
    """For each of some `runs`, Spearman's rho between the speakers' distances and the steps on the map."""
    return pair_steps(units).corrwith(datasets.verb_pairs()["distance"], method="spearman").set_axis(units.columns)


def cognitive_and_social(reading: str = "wide") -> pd.DataFrame:
    """The verbs at the two ends of the paper's continuum, by their fields in WordNet."""
    end = {field: name for name, fields in ENDS[reading].items() for field in fields}
    fields = datasets.verb_fields()
    return fields.assign(category=fields["category"].map(end)).dropna().reset_index(drop=True)


def alignment(places: np.ndarray, social: np.ndarray) -> float:
    """How well the best straight line across a map tells two kinds of verb apart: a correlation, averaged over maps.

    `places` is verbs by maps by (x, y), and `social` is True or False for each verb.
    """
    centred, label = (places - places.mean(axis=0)).transpose(1, 0, 2), social - social.mean()
    leaning = label @ centred
    direction = np.linalg.solve(centred.transpose(0, 2, 1) @ centred, leaning[..., None])[..., 0]
    return float(np.sqrt((direction * leaning).sum(axis=1) / (label @ label)).mean())


def continuum(units: pd.DataFrame, ends: pd.DataFrame, shuffles: int = 1000) -> pd.Series:
    """The `alignment` of some `runs` with two kinds of verb, its mean when they are shuffled, and the p-value."""
    places = GRID.positions[units.loc[ends["word"]].to_numpy()]
    second = (ends["category"] != ends["category"].iloc[0]).to_numpy()
    rng, real = np.random.default_rng(0), alignment(places, second)
    shuffled = np.array([alignment(places, rng.permutation(second)) for _ in range(shuffles)])
    return pd.Series(
        {"correlation": real, "chance": shuffled.mean(), "p": (1 + np.sum(shuffled >= real)) / (1 + shuffles)}
    )


def closeness(units: pd.DataFrame, labels: pd.DataFrame) -> tuple[float, Interval]:
    """How often, in %, a verb lies fewer steps from one of its own kind than from one of another; and an interval.

    Each verb weighs the same, and a tie counts as a half: chance is 50, whatever the map and the sizes of the kinds.
    """
    kind, placed = labels["category"].to_numpy(), units.loc[labels["word"]].to_numpy().T
    other = kind[:, None] != kind
    own = ~other & ~np.eye(len(kind), dtype=bool)
    maps = GRID.steps[placed[:, :, None], placed[:, None]].astype(np.int8)
    wins = sum(np.sign(steps[:, None, :] - steps[:, :, None]) / len(maps) for steps in maps)
    wins *= own[:, :, None] & other[:, None, :]  # a verb, by one of its own kind, by one of another

    def share(drawn: np.ndarray) -> float:
        times = np.bincount(drawn, minlength=len(kind)).astype(float)
        trials = (own @ times) * (other @ times)
        each = wins @ times @ times / trials.clip(1)
        return float(50 + 50 * np.average(each, weights=times * (trials > 0))) if times @ trials else np.nan

    everyone = np.arange(len(kind))
    return share(everyone), resampled(share, everyone, n=1000)
