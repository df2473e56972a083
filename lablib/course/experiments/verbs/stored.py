"""The long runs, which are stored: fifty maps of each encoding, and other readings of the paper."""

from collections.abc import Iterator
from functools import cache

import numpy as np
import pandas as pd
from sklearn.preprocessing import scale

from lablib import datasets, verbs
from lablib.course.experiments.verbs.repeats import OURS, PAPER, encoded, runs
from lablib.course.experiments.verbs.structure import pair_correlation
from lablib.datasets.finnish_tables import FOLDER
from lablib.progress import track
from lablib.som import SOM
from lablib.spaces import WordSpace

MAPS = FOLDER / "maps.csv.gz"
CORRELATIONS = FOLDER / "pair_correlations.csv"
READINGS = FOLDER / "readings_of_the_paper.csv"

_SEEDS, _READING_SEEDS = 50, 20


def stored_runs() -> dict[str, pd.DataFrame]:
    """`runs` of each encoding, of the `PAPER` and of `OURS`, with the seeds 0 to 49."""
    return {name: _maps()[name].rename(columns=int) for name in PAPER + OURS}


def vector_correlations() -> pd.DataFrame:
    """Seeds by encodings: the `pair_correlation` of the vectors behind `stored_runs`."""
    return pd.read_csv(CORRELATIONS, index_col=0)


def readings() -> pd.DataFrame:
    """Readings of the paper by its encodings: the mean precision in % of twenty maps, on the speakers' classes."""
    return pd.read_csv(READINGS, index_col=0)


def computed_runs() -> dict[str, pd.DataFrame]:
    """What `stored_runs` holds, computed anew."""
    return {name: runs(name, _SEEDS) for name in PAPER + OURS}


def computed_readings() -> pd.DataFrame:
    """What `readings` holds, computed anew."""
    rows = [
        (reading, name, 100 * score)
        for name in PAPER
        for seed in track(range(_READING_SEEDS), name)
        for reading, score in _scores(name, seed)
    ]
    table = pd.DataFrame(rows, columns=["reading", "encoding", "precision"])
    return table.pivot_table("precision", "reading", "encoding", sort=False).round(2)


def build() -> None:
    """Compute and store them all."""
    maps = pd.concat(computed_runs(), axis=1)
    maps.to_csv(MAPS, lineterminator="\n", compression={"method": "gzip", "mtime": 0})
    _maps.cache_clear()
    rho = pd.DataFrame({name: [pair_correlation(encoded(name, s)) for s in range(_SEEDS)] for name in PAPER + OURS})
    rho.round(4).rename_axis("seed").to_csv(CORRELATIONS, lineterminator="\n")
    computed_readings().to_csv(READINGS, lineterminator="\n")


@cache
def _maps() -> pd.DataFrame:
    return pd.read_csv(MAPS, header=[0, 1], index_col=0)


def _scores(name: str, seed: int) -> Iterator[tuple[str, float]]:
    """One run's precision under each reading. Each differs from ours in one point."""
    space, classes = encoded(name, seed), datasets.verb_classes("speakers")

    def score(matrix: np.ndarray, rows: int = 14, radius: float = 0.7) -> pd.Series:
        som = SOM(rows, 140 // rows, final_radius=radius, init="sample", random_state=seed)
        return verbs.verb_precisions(pd.Series(som.fit_predict(matrix), space.words), classes)

    ours = score(space.dense())
    yield "our reading", ours.mean()
    yield "a verb alone scores 0", ours.fillna(0).mean()
    yield "final radius 1", score(space.dense(), radius=1).mean()
    yield "final radius 0.3", score(space.dense(), radius=0.3).mean()
    yield "20 x 7 units", score(space.dense(), rows=20).mean()
    yield "verbs at unit length", score(space.normalise().dense()).mean()
    yield "features at unit variance", score(scale(space.dense())).mean()
    yield "noun map without PPMI", score(_plain_categories(seed).dense()).mean() if name == PAPER[2] else ours.mean()


def _plain_categories(seed: int) -> WordSpace:
    """Experiment 3 with the nouns described as the verbs are, by conditional probabilities."""
    counts = datasets.finnish_verbs()
    vectors = verbs.probabilities(counts.noun_verbs).dense() @ verbs.projection(counts.noun_verbs.shape[1], seed=seed)
    units = SOM(16, 10, init="sample", random_state=seed).fit_predict(vectors)
    return verbs.probabilities(verbs.recode(counts.nouns, np.eye(160)[units]))
