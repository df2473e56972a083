"""ICA and LDA against scikit-learn, tomotopy and gensim: `python -m benchmarks.categories`."""

import warnings
from collections.abc import Callable
from functools import partial

import numpy as np
import pandas as pd
from sklearn.decomposition import FastICA, LatentDirichletAllocation
from threadpoolctl import threadpool_limits

from benchmarks.timing import timed
from lablib import categories
from lablib.course.experiments import categories as experiments
from lablib.course.experiments.categories.methods import TESTS, is_at_hand
from lablib.spaces import WordSpace

SIZE = 50
SEEDS = range(10)


def main() -> None:
    test = "battig" if is_at_hand("battig") else "categories"
    with threadpool_limits(1), warnings.catch_warnings(action="ignore"):
        _ica(test, "categories")
        _ica("relations", "classes")
        _lda(test)


def _ica(test: str, kind: str) -> None:
    space, labels = experiments.ppmi(test), experiments.labellings(test)[kind]
    matrix = space.dense()

    def fastica(**options: str) -> list[pd.DataFrame]:
        fits = (FastICA(SIZE, random_state=seed, **options).fit_transform(matrix) for seed in SEEDS)  # type: ignore[arg-type]
        return [pd.DataFrame(categories.orient(fit), list(space.words)) for fit in fits]

    calls: dict[str, Callable[[], list[pd.DataFrame]]] = {
        "lablib": lambda: list(categories.ica_sweep(space, [SIZE], SEEDS)),
        "lablib, plain recipe": lambda: list(
            categories.ica_sweep(space, [SIZE], SEEDS, contrast="tanh", unit_rows=False)
        ),
        "scikit-learn `FastICA`": fastica,
    }
    rows = {}
    for name, call in calls.items():
        seconds, runs = timed(call)
        rows[name] = [seconds, *np.mean([categories.found(run, labels)[["strict", "lax"]] for run in runs], axis=0)]
    _print(f"Ten runs of ICA, {SIZE} components: {TESTS[test]}, {space.shape[0]:,} x {space.shape[1]:,}", rows, [])


def _lda(test: str) -> None:
    labels = experiments.labellings(test)["categories"]
    train, held_out = categories.hold_out(experiments.ppmi(test))
    fit = partial(categories.fit_lda, train, SIZE)
    calls: dict[str, Callable[[], categories.TopicModel]] = {
        "lablib": fit,
        "tomotopy, 500 sweeps": partial(fit, method="gibbs"),
        "gensim, 20 passes": partial(fit, method="gensim"),
        "scikit-learn, 10 passes": partial(_scikit_learn_lda, train),
    }
    rows = {}
    for name, call in calls.items():
        seconds, model = timed(call)
        found = categories.found(model.word_topics, labels)
        rows[name] = [seconds, found["strict"], found["lax"], model.perplexity(held_out)]
    title = f"One run of LDA, {SIZE} topics: {TESTS[test]}, {train.matrix.sum():,} tokens, a further tenth held out"
    _print(title, rows, ["held-out perplexity"])


def _scikit_learn_lda(train: WordSpace) -> categories.TopicModel:
    model = LatentDirichletAllocation(SIZE, random_state=0)
    theta = pd.DataFrame(model.fit_transform(train.matrix), list(train.words))
    phi = pd.DataFrame(model.components_ / model.components_.sum(axis=1, keepdims=True), columns=list(train.features))
    return categories.TopicModel(theta, phi.loc[:, train.matrix.sum(axis=0) > 0], False, model.n_iter_)


def _print(title: str, rows: dict[str, list[float]], more: list[str]) -> None:
    header = ["One core", "seconds", "times lablib's", "strict", "lax", *more]
    print(f"### {title}\n\n| {' | '.join(header)} |\n|{' --- |' * len(header)}")
    for name, (seconds, *quality) in rows.items():
        cells = [name, f"{seconds:.2f}", f"{seconds / rows['lablib'][0]:.1f}", *(f"{round(q, 1):g}" for q in quality)]
        print(f"| {' | '.join(cells)} |")
    print(flush=True)


if __name__ == "__main__":
    main()
