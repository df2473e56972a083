"""The tests of a word space beside other ways to get the same numbers, and the recommended recipe's quality."""

from collections.abc import Callable
from functools import partial

import numpy as np
import pandas as pd
from gensim.models import Word2Vec
from gensim.test.utils import datapath
from scipy import stats
from sklearn.model_selection import LeaveOneOut, cross_val_predict
from sklearn.neighbors import KNeighborsClassifier

from benchmarks.timing import timed
from lablib import datasets, evaluation, spaces
from lablib.course.experiments import spaces as experiment


def centroid_loop(vectors: np.ndarray, labels: np.ndarray) -> float:
    """What one writes without lablib: scikit-learn's NearestCentroid has no cosine."""
    names, codes = np.unique(labels, return_inverse=True)
    sums = np.array([vectors[labels == name].sum(axis=0) for name in names])
    wrong = 0
    for vector, code in zip(vectors, codes, strict=True):
        centroids = sums.copy()
        centroids[code] -= vector
        wrong += (centroids @ vector / np.linalg.norm(centroids, axis=1)).argmax() != code
    return wrong / len(vectors)


def tests(full: spaces.WordSpace) -> None:
    labels, simlex = datasets.category_set(), datasets.similarity_set("simlex")
    rows, kinds = full.subset(list(labels["word"])).dense(), labels["category"].to_numpy()
    word2vec = datasets.english_vectors()
    small, keyed = word2vec.subset(list(labels["word"])).dense(), word2vec.to_keyed_vectors()
    items = evaluation.rating_correlation(word2vec, simlex).items
    neighbour = KNeighborsClassifier(1, metric="cosine")

    def scipy_interval() -> float:
        pair, rho = (items["rating"], items["cosine"]), lambda x, y: stats.spearmanr(x, y).statistic
        return stats.bootstrap(pair, rho, paired=True, n_resamples=1000, method="percentile").confidence_interval.low

    races: list[tuple[str, Callable[[], float], str, Callable[[], float]]] = [
        (
            "Centroid test, 530 x 5,000",
            partial(evaluation.category_error, full, labels),
            "a NumPy loop",
            partial(centroid_loop, rows, kinds),
        ),
        (
            "Neighbour test, 530 x 50",
            partial(evaluation.neighbour_error, word2vec, labels),
            "scikit-learn, leave-one-out",
            lambda: np.mean(cross_val_predict(neighbour, small, kinds, cv=LeaveOneOut()) != kinds),
        ),
        (
            "SimLex, with reading the set",
            lambda: evaluation.rating_correlation(word2vec, datasets.similarity_set("simlex")),
            "gensim",
            lambda: keyed.evaluate_word_pairs(datapath("simlex999.txt"))[1].statistic,
        ),
        (
            "Lower end of SimLex's interval",
            lambda: evaluation.Score(items, 1, []).interval[0],
            "SciPy's spearmanr in the same bootstrap",
            scipy_interval,
        ),
    ]
    print("| Test | Ours, ms | Peer | Peer, ms | Ratio | Our result | Peer's result |\n" + "| --- " * 7 + "|")
    for name, ours, peer, theirs in races:
        (a, got), (b, want) = timed(ours), timed(theirs)
        print(f"| {name} | {1000 * a:.1f} | {peer} | {1000 * b:.1f} | {b / a:.1f}x | {got:.3f} | {want:.3f} |")


def small_corpus() -> None:
    text, sets = datasets.wikipedia_sample("paragraph"), datasets.standard_tests()
    print("\n| From gensim's Wikipedia excerpt | Seconds | Ratio | Category error | SimLex |\n" + "| --- " * 5 + "|")
    ours = timed(lambda: spaces.recommended(spaces.count(text, 2, min_count=5)))
    theirs = timed(lambda: Word2Vec(text, workers=1).wv)
    for name, (seconds, space) in {"count and recommended": ours, "gensim's word2vec, defaults": theirs}.items():
        marks = " | ".join(f"{evaluation.score(space, sets[test]):.3f}" for test in ("Categories", "SimLex"))
        print(f"| {name} | {seconds:.2f} | {seconds / ours[0]:.1f}x | {marks} |")


def quality(counts: spaces.WordSpace, full: spaces.WordSpace) -> None:
    seconds, best = timed(partial(spaces.recommended, counts))
    print(f"\n`spaces.recommended` on the whole English table: {seconds:.2f} s\n")
    named = {"full space": full, "word2vec": datasets.english_vectors(), "recommended": best}
    own = evaluation.report(named, {"Tuning": datasets.category_set("tuning"), **datasets.standard_tests()})
    table = pd.concat([experiment.stored_scores(), own.set_index(["test", "space"])])
    print(f"| Test | Measure | {' | '.join(named)} |\n" + "| --- " * 5 + "|")
    for test, part in table.groupby("test", sort=False):
        rows = part.droplevel("test").loc[list(named)]
        cells = " | ".join(f"{row.score:.3f} ({row.low:.2f}-{row.high:.2f})" for row in rows.itertuples())
        print(f"| {test} | {rows['measure'].iloc[0]} | {cells} |")


def main() -> None:
    counts = datasets.english()
    full = experiment.thesis_space(datasets.english_window("2+2"), datasets.evaluation_words())
    tests(full)
    small_corpus()
    quality(counts, full)


if __name__ == "__main__":
    main()
