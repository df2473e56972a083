"""Figures 6.2 and 6.7: whether an adjective's opposite is among its nearest neighbours."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np
import pandas as pd
from sklearn.decomposition import PCA
from sklearn.manifold import TSNE

from lablib import datasets, nerv
from lablib.course.findings import Claim, Finding, mean_interval, resampled
from lablib.som import SOM
from lablib.spaces import WordSpace

ALL_FEATURES, FEW_FEATURES = 24_868, 500  # as in the thesis
NEIGHBOURS = 10  # the test looks no farther, so NeRV and t-SNE are asked to keep as many
DATA = "72 adjectives from WordNet"
COMPARABLE = 0.05  # half of the ten points that the thesis reports as a loss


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
    drawn = {(method, seed): Y for seed in range(n_seeds) for method, Y in pictures(few, seed).items()}
    return _scored({("full space", 0): full, ("500 features", 0): few, **drawn})


def _scored(drawn: dict[tuple[str, int], np.ndarray]) -> pd.DataFrame:
    found = {}
    for run, points in drawn.items():
        by_word = nerv.partner_found(points, both_ways(len(points)), NEIGHBOURS)
        found[run] = pd.DataFrame((by_word[::2] + by_word[1::2]) / 2, columns=range(1, NEIGHBOURS + 1))
    return pd.concat(found, names=["method", "seed", "pair"]).rename_axis(columns="neighbours")


def lead(table: pd.DataFrame, method: str, other: str) -> pd.Series:
    """For each pair of opposites, how much more often `method` finds it, averaged over seeds and neighbours."""
    by_pair = table.mean(axis="columns").groupby(["method", "pair"]).mean()
    return by_pair[method] - by_pair[other]


def findings(table: pd.DataFrame) -> Iterator[Finding | Claim]:
    """From a table of `runs`. Intervals are over the 36 pairs, which are not the thesis's."""
    scores = [
        ("Opposite among two neighbours, full space (published: over)", 0.5, table.xs("full space")[2]),
        ("Loss from keeping 500 features", 0.1, lead(table, "full space", "500 features")),
    ]
    for claim, published, values in scores:
        interval = mean_interval(values)
        yield Finding("Figure 6.2", claim, published, values.mean(), DATA, interval, comparable=False, over="pairs")

    def wins(leads: np.ndarray) -> float:
        return float(np.sum(leads.mean(axis=0) > 0))

    by_pair = table.groupby(["method", "pair"]).mean()
    leads = (by_pair.loc["NeRV"] - by_pair.loc["SOM"]).to_numpy()
    claim = "NeRV beats the SOM: at how many of 10 sizes of neighbourhood"
    yield Claim("Figure 6.2", claim, wins(leads), DATA, resampled(wins, leads), above=NEIGHBOURS / 2, over="pairs")
    yield _som_and_pca(table)


def on_a_smaller_map(counts: WordSpace, table: pd.DataFrame) -> Claim:
    """The last of the `findings` for a map of the usual 5 √n units, since the thesis gives no size."""
    X, seeds = vectors(counts, FEW_FEATURES).to_numpy(), table.index.unique("seed")
    small = _scored({("SOM", seed): SOM(init="sample", random_state=seed).fit_transform(X) for seed in seeds})
    return replace(_som_and_pca(pd.concat([table.loc[["PCA"]], small])), aside="a map of 42 units, not 100")


def _som_and_pca(table: pd.DataFrame) -> Claim:
    gap, claim = lead(table, "SOM", "PCA"), "The SOM and PCA are comparable: the SOM's lead"
    interval = mean_interval(gap)
    return Claim("Figure 6.2", claim, gap.mean(), DATA, interval, above=-COMPARABLE, below=COMPARABLE, over="pairs")
