"""Figures 6.2 and 6.7: whether an adjective's opposite is among its nearest neighbours."""

from collections.abc import Iterator

import numpy as np
import pandas as pd
from sklearn.decomposition import PCA
from sklearn.manifold import TSNE

from lablib import datasets, nerv
from lablib.course.findings import Finding, mean_interval
from lablib.som import SOM
from lablib.spaces import WordSpace

ALL_FEATURES, FEW_FEATURES = 24_868, 500  # as in the thesis
NEIGHBOURS = 10  # the test looks no farther, so NeRV and t-SNE are asked to keep as many
DATA = "72 adjectives from WordNet"


def vectors(counts: WordSpace, features: int) -> pd.DataFrame:
    """PPMI rows of unit length. Rows 0 and 1 are opposites, rows 2 and 3, and so on."""
    words = list(datasets.antonyms()[["word", "partner"]].to_numpy().ravel())
    return counts.subset(words).weight("ppmi").subset(features=features).normalise().to_frame().astype(float)


def both_ways(n_words: int) -> list[tuple[int, int]]:
    """Each row with the row of its opposite."""
    return [(row, row ^ 1) for row in range(n_words)]


def pictures(X: np.ndarray, seed: int, neighbours: int = NEIGHBOURS) -> dict[str, np.ndarray]:
    """The rows in two dimensions by each method. The map has more units than words, so that it can part them."""
    return {
        "PCA": PCA(2, svd_solver="full").fit_transform(X),
        "SOM": SOM(10, 10, init="sample", random_state=seed).fit_transform(X),
        "NeRV": nerv.NeRV(n_neighbors=neighbours, init="random", random_state=seed).fit_transform(X),
        "t-SNE": TSNE(perplexity=neighbours, init="random", method="exact", random_state=seed).fit_transform(X),
    }


def runs(counts: WordSpace, n_seeds: int = 10) -> pd.DataFrame:
    """For each method, seed and pair: the share of its two words that find the other among 1 to 10 neighbours."""
    full, few = (vectors(counts, features).to_numpy() for features in (ALL_FEATURES, FEW_FEATURES))
    found = {}
    for seed in range(n_seeds):
        spaces = {"full space": full, "500 features": few} if seed == 0 else {}
        for method, points in (spaces | pictures(few, seed)).items():
            by_word = nerv.partner_found(points, both_ways(len(points)), NEIGHBOURS)
            found[method, seed] = pd.DataFrame((by_word[::2] + by_word[1::2]) / 2, columns=range(1, NEIGHBOURS + 1))
    return pd.concat(found, names=["method", "seed", "pair"]).rename_axis(columns="neighbours")


def lead(table: pd.DataFrame, method: str, other: str) -> pd.Series:
    """For each pair of opposites, how much more often `method` finds it, averaged over seeds and neighbours."""
    by_pair = table.mean(axis="columns").groupby(["method", "pair"]).mean()
    return by_pair[method] - by_pair[other]


def findings(table: pd.DataFrame) -> Iterator[Finding]:
    """From a table of `runs`. Intervals are over the 36 pairs, which are not the thesis's."""
    scores = [
        ("Opposite among two neighbours, full space (published: over)", 0.5, table.xs("full space")[2]),
        ("Loss from keeping 500 features", 0.1, lead(table, "full space", "500 features")),
    ]
    for claim, published, values in scores:
        yield Finding("Figure 6.2", claim, published, values.mean(), DATA, mean_interval(values), comparable=False)
    by_count = table.groupby("method").mean()
    wins = int((by_count.loc["NeRV"] > by_count.loc["SOM"]).sum())
    yield Finding("Figure 6.2", "Neighbourhood sizes, of 10, where NeRV beats SOM", 10, wins, DATA)
    gap = lead(table, "SOM", "PCA")
    claim = "SOM's lead over PCA (published: comparable)"
    yield Finding("Figure 6.2", claim, 0, gap.mean(), DATA, mean_interval(gap), better=None)
