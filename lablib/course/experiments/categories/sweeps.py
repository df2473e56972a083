"""Running the methods over sizes and seeds: in parallel, and resuming from the user's cache."""

import json
import sys
from collections.abc import Iterable, Iterator, Sequence
from typing import Any, NamedTuple

import joblib
import pandas as pd
from scipy import sparse

from lablib import categories, parallel
from lablib._support import fingerprints
from lablib.course.experiments.categories.methods import METHODS, READINGS, Fitter
from lablib.course.experiments.categories.tables import THINNED
from lablib.datasets import download
from lablib.spaces import WordSpace

SIZES = (10, 20, 30, 40, 50, 60, 80, 100, 150, 200)  # those of Table 6.8
SET_SIZES = (60, 200)  # those of Table 6.10
RUNS = 10


class Job(NamedTuple):
    """Some runs of one method at one size on one test set."""

    test: str
    method: str
    size: int
    seeds: tuple[int, ...]


class Run(NamedTuple):
    """One fit. Each component's top ten words are kept, and the component that is `highest` for each word."""

    test: str
    method: str
    size: int
    seed: int
    converged: bool
    top: pd.DataFrame
    highest: dict[str, int]


def jobs(test: str, methods: Iterable[str], sizes: Iterable[int] = (50,), runs: int = RUNS) -> list[Job]:
    """The jobs for `runs` seeds. A slow method has one for each seed, so that little is lost when it is stopped."""
    sizes, seeds = list(sizes), tuple(range(runs))
    return [
        Job(test, method, size, part)
        for method in methods
        for size in sizes
        for part in ([(seed,) for seed in seeds] if METHODS[method].slow else [seeds])
    ]


def short_plan() -> list[Job]:
    """The runs with 50 components that take seconds, and that the scorecard counts."""
    return [
        *jobs("battig", ["ICA, plain", "ICA", "ICA, neighbourhoods", "LDA"]),
        *jobs("battig", ["SVD", "ICA, whole vocabulary"], runs=1),
        *jobs("bless", ["ICA, plain"]),
    ]


def long_plan() -> list[Job]:
    """All the other runs."""
    others = [size for size in SIZES if size != 50]
    on_graph = [f"{name}, neighbourhoods" for name in ("k-means", "k-means, plain", "spectral", "LDA")]
    plan = [
        *jobs("battig", ["ICA, plain", "ICA", "ICA, neighbourhoods", "LDA"], others),
        *jobs("battig", [f"ICA, plain, {reading}" for reading in READINGS]),
        *jobs("battig", [f"SVD, {reading}" for reading in READINGS] + ["SVD, whole vocabulary", "word2vec"], runs=1),
        *jobs("battig", ["word2vec, then ICA", "ICA, recommended space", *on_graph]),
        *jobs("battig", ["k-means", "k-means, recommended space", "LDA, recommended space"]),
        *jobs("battig", ["start alone", "LDA, from ICA", "LDA, EM alone", "LDA, raw counts"]),
        *jobs("battig", ["LDA, gensim"], runs=3),
        *jobs(THINNED, ["LDA", "start alone", "LDA, EM alone", "ICA, plain", "ICA, neighbourhoods", *on_graph[:3]]),
        *jobs("categories", ["ICA", "LDA"], [30]),
        *jobs("bless", ["ICA, plain", "LDA"], SET_SIZES),
        *jobs("relations", ["LDA"], [60]),
        *jobs("relations", ["LDA"], [200], runs=2),
    ]
    for test in ("bless", "relations"):
        plan += jobs(test, ["ICA"], (50, *SET_SIZES))
        plan += jobs(test, ["ICA"], (10, 20, 30, 100), runs=3)
        plan += jobs(test, ["LDA"], (10, 20, 30, 50, 100), runs=2)
    return plan + _gibbs_plan(others)


def _gibbs_plan(other_sizes: Sequence[int]) -> list[Job]:
    """A run of the thesis's sampler costs as much as fifty to a thousand of the others, so there are fewer."""
    return [
        *jobs("battig", ["LDA, Gibbs"], runs=5),
        *jobs("battig", ["LDA, Gibbs, long"], runs=3),
        *jobs("battig", ["LDA, Gibbs", "LDA, Gibbs, long"], other_sizes, runs=1),
        *jobs("battig", ["LDA, Gibbs, raw counts"], runs=1),
        *jobs("battig", [f"LDA, Gibbs, {reading}" for reading in READINGS], runs=3),
        *jobs(THINNED, ["LDA, Gibbs"], runs=3),
        *jobs("bless", ["LDA, Gibbs"], [60]),
    ]


def planned_runs(test: str, method: str, size: int) -> int:
    """How many runs the plans have of a method at one size."""
    return sum(len(job.seeds) for job in short_plan() + long_plan() if job[:3] == (test, method, size))


def run(plan: Sequence[Job]) -> list[Run]:
    """Do the jobs now, one after the other."""
    return [run for job in plan for run in _runs(job, _work(_task(job)))]


def resume(plan: Sequence[Job]) -> list[Run]:
    """Do in parallel those jobs that are not in the cache yet for this very code, table and setting."""
    code = fingerprints.of_code()
    folder = download.cache_folder() / "category-sweeps" / code
    folder.mkdir(parents=True, exist_ok=True)
    files = {job: folder / f"{_fingerprint(*_task(job))}.json" for job in plan}
    done = {job: json.loads(file.read_text(encoding="utf-8")) for job, file in files.items() if file.exists()}
    left = sorted((job for job in files if job not in done), key=lambda job: (METHODS[job.method].slow, job.size))
    if left:
        message = f"Categories: {len(left)} of {len(files)} jobs to run. You can stop at any time: the command resumes."
        print(message, file=sys.stderr)
    for job, (result, by) in zip(left, parallel.each(_signed_work, list(map(_task, left)), "Sweeping"), strict=True):
        done[job] = result
        if by == code:  # a worker may have other libraries, or the code may have been edited meanwhile
            unfinished = files[job].with_suffix(".part")
            unfinished.write_text(json.dumps(result), encoding="utf-8")
            unfinished.replace(files[job])
    return [run for job in plan for run in _runs(job, done[job])]


def _fingerprint(fit: Fitter, table: WordSpace, job: Job) -> str:
    matrix = table.matrix
    cells = (matrix.data, matrix.indices, matrix.indptr) if sparse.issparse(matrix) else matrix
    return joblib.hash((fit, json.dumps([job, table.words, table.shape]), cells))


def _signed_work(task: tuple[Fitter, WordSpace, Job]) -> tuple[list[dict[str, Any]], str]:
    return _work(task), fingerprints.of_code()


def _task(job: Job) -> tuple[Fitter, WordSpace, Job]:
    return METHODS[job.method].fit, METHODS[job.method].table(job.test), job


def _work(task: tuple[Fitter, WordSpace, Job]) -> list[dict[str, Any]]:
    fit, table, job = task
    return [
        {
            "converged": result.attrs.get("converged", True),
            "top": categories.top_words(result).to_numpy().tolist(),
            "highest": dict(zip(result.index, result.to_numpy().argmax(axis=1).tolist(), strict=True)),
        }
        for result in fit(table, job.size, job.seeds)
    ]


def _runs(job: Job, results: list[dict[str, Any]]) -> Iterator[Run]:
    for seed, result in zip(job.seeds, results, strict=True):
        yield Run(*job[:3], seed, result["converged"], pd.DataFrame(result["top"]), result["highest"])
