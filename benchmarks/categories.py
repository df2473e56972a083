"""ICA and LDA against scikit-learn, tomotopy and gensim: `python -m benchmarks.categories`."""

import warnings
from collections.abc import Callable, Iterable
from functools import partial
from typing import Any

import numpy as np
import pandas as pd
from sklearn.decomposition import PCA, FastICA, LatentDirichletAllocation
from threadpoolctl import threadpool_limits

from benchmarks.timing import timed
from lablib import categories
from lablib.course.experiments import categories as experiments
from lablib.course.experiments.categories.tables import TESTS, is_at_hand
from lablib.spaces import WordSpace

SIZE = 50
SEEDS = range(10)
PRIORS = {"alpha": 0.1, "beta": 0.05}  # lablib's


def main() -> None:
    test = "battig" if is_at_hand("battig") else "categories"
    with threadpool_limits(1), warnings.catch_warnings(action="ignore"):
        _ica(test, "categories")
        _ica("relations", "classes")
        _lda(test)


def _ica(test: str, kind: str) -> None:
    space, labels = experiments.ppmi(test), experiments.labellings(test)[kind]
    matrix = space.dense()

    def compare(title: str, calls: dict[str, Callable[[], Iterable[Any]]]) -> None:
        rows = {}
        for name, call in calls.items():
            seconds, runs = timed(lambda call=call: list(call()))
            frames = [pd.DataFrame(categories.orient(np.asarray(run)), list(space.words)) for run in runs]
            rows[name] = [seconds, *np.mean([categories.found(each, labels)[["strict", "lax"]] for each in frames], 0)]
        _print(f"Ten runs of ICA, {SIZE} components, {TESTS[test]}: {title}", rows, [])

    def fastica(X: np.ndarray, **options: Any) -> Iterable[np.ndarray]:
        return (FastICA(random_state=seed, **options).fit_transform(X) for seed in SEEDS)

    def rotations(white: pd.DataFrame, **options: Any) -> Iterable[pd.DataFrame]:
        return (categories.rotate(white, seed=seed, **options) for seed in SEEDS)

    plain: dict[str, Any] = {"contrast": "tanh", "unit_rows": False}
    compare(
        f"the thesis's recipe, from the table of {space.shape[0]:,} x {space.shape[1]:,}",
        {
            "lablib, whitening once": lambda: categories.ica_sweep(space, [SIZE], SEEDS, **plain),
            "scikit-learn, `PCA` once, then `FastICA`": lambda: fastica(
                PCA(SIZE, whiten=True, random_state=0).fit_transform(matrix), whiten=False
            ),
            "lablib, whitening in each run": lambda: (categories.ica(space, SIZE, seed=s, **plain) for s in SEEDS),
            "scikit-learn `FastICA`, whitening in each run": lambda: fastica(matrix, n_components=SIZE),
        },
    )
    same = {"whiten": False, "tol": 1e-5, "max_iter": 1000}  # lablib's rule for stopping
    for contrast, function in {"tanh": "logcosh", "skew": lambda y: (y * y, 2 * y.mean(axis=-1))}.items():
        white = categories.whiten(space, SIZE, unit_rows=contrast == "skew")
        calls = {
            "lablib": partial(rotations, white, contrast=contrast),
            "scikit-learn `FastICA`": partial(fastica, white.to_numpy(), fun=function, **same),
        }
        compare(f"the rotation alone, by {contrast}, on the same white data and to the same tolerance", calls)


def _lda(test: str) -> None:
    labels = experiments.labellings(test)["categories"]
    train, held_out = categories.hold_out(experiments.ppmi(test))
    fit = partial(categories.fit_lda, train, SIZE)

    def measured(call: Callable[[], categories.TopicModel]) -> list[float]:
        seconds, model = timed(call)
        return [seconds, *categories.found(model.word_topics, labels)[["strict", "lax"]], model.perplexity(held_out)]

    title = f"One run of LDA, {SIZE} topics, {TESTS[test]}, {train.matrix.sum():,} tokens and a further tenth held out"
    at_random = {
        "lablib, EM alone": partial(fit, method="em"),
        "tomotopy, 500 sweeps, the thesis's priors": partial(fit, method="gibbs"),
        "tomotopy, 500 sweeps, lablib's priors": partial(fit, method="gibbs", **PRIORS),
        "gensim, 20 passes, its own priors": partial(fit, method="gensim"),
        "gensim, 20 passes, lablib's priors": partial(fit, method="gensim", **PRIORS),
        "scikit-learn, 10 passes, its own priors": partial(_scikit_learn_lda, train),
        "scikit-learn, 10 passes, lablib's priors": partial(_scikit_learn_lda, train, **PRIORS),
    }
    rows = {name: measured(call) for name, call in at_random.items()}
    _print(f"{title}: all from a random start", rows, ["held-out perplexity"])

    seconds, shares = timed(lambda: categories.kmeans_start(train, SIZE))
    found = categories.found(shares, labels)[["strict", "lax"]]
    rows = {"lablib, k-means and then EM": measured(fit), "the k-means start alone": [seconds, *found, np.nan]}
    _print("The same, from lablib's default start, which no peer is given", rows, ["held-out perplexity"])


def _scikit_learn_lda(train: WordSpace, alpha: float | None = None, beta: float | None = None) -> categories.TopicModel:
    model = LatentDirichletAllocation(SIZE, doc_topic_prior=alpha, topic_word_prior=beta, random_state=0)
    theta = pd.DataFrame(model.fit_transform(train.matrix), list(train.words))
    phi = pd.DataFrame(model.components_ / model.components_.sum(axis=1, keepdims=True), columns=list(train.features))
    seen = phi.loc[:, train.matrix.sum(axis=0) > 0]
    return categories.TopicModel(theta, seen, False, model.n_iter_, "scikit-learn", "random")


def _print(title: str, rows: dict[str, list[float]], more: list[str]) -> None:
    header, first = ["One core", "seconds", "times the first row's", "strict", "lax", *more], next(iter(rows.values()))
    print(f"### {title}\n\n| {' | '.join(header)} |\n|{' --- |' * len(header)}")
    for name, (seconds, *quality) in rows.items():
        scores = ("" if np.isnan(score) else f"{round(score, 1):g}" for score in quality)
        print(f"| {' | '.join([name, f'{seconds:.2f}', f'{seconds / first[0]:.1f}', *scores])} |")
    print(flush=True)


if __name__ == "__main__":
    main()
