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
from lablib.course.experiments.categories.methods import METHODS, Fitter
from lablib.datasets import download
from lablib.spaces import WordSpace

SIZES = (10, 20, 30, 40, 50, 60, 80, 100, 150, 200)  # those of Table 6.8
SET_SIZES = (60, 200)  # those of Table 6.10


class Job(NamedTuple):
    """Some runs of one method at one size on one test set."""

    test: str
    method: str
    size: int
    seeds: tuple[int, ...]


class Run(NamedTuple):
    """One fit, of which only each component's top ten words are kept."""

    test: str
    method: str
    size: int
    seed: int
    converged: bool
    top: pd.DataFrame


def jobs(test: str, methods: Iterable[str], sizes: Iterable[int] = (50,), runs: int = 10) -> list[Job]:
    """The jobs for `runs` seeds. A slow method has one for each seed, so that little is lost when it is stopped."""
    sizes, seeds = list(sizes), tuple(range(runs))
    return [
        Job(test, method, size, part)
        for method in methods
        for size in sizes
        for part in ([(seed,) for seed in seeds] if METHODS[method].slow else [seeds])
    ]


def short_plan() -> list[Job]:
    """The runs with 50 components that take seconds."""
    return [
        *jobs("battig", ["ICA, plain", "ICA", "ICA, recommended space", "ICA, neighbourhoods", "word2vec, then ICA"]),
        *jobs("battig", ["SVD", "ICA, whole vocabulary", "SVD, whole vocabulary", "word2vec"], runs=1),
        *jobs("battig", ["LDA"]),
        *jobs("bless", ["ICA, plain", "ICA"]),
    ]


def long_plan() -> list[Job]:
    """All the other runs."""
    others = [size for size in SIZES if size != 50]
    plan = [
        *jobs("battig", ["ICA, plain", "ICA", "ICA, neighbourhoods", "LDA"], others),
        *jobs("battig", ["LDA, raw counts"], SIZES, runs=3),
        *jobs("battig", ["LDA, recommended space", "LDA, neighbourhoods", "LDA, from ICA", "LDA, EM alone"]),
        *jobs("battig", ["LDA, Gibbs"], runs=3),
        *jobs("battig", ["LDA, Gibbs"], (20, 100), runs=1),
        *jobs("battig", ["LDA, gensim"], runs=3),
        *jobs("battig", ["LDA, Gibbs, long"], runs=1),
        *jobs("categories", ["ICA", "LDA"], [30]),
        *jobs("bless", ["ICA, plain"], SET_SIZES),
        *jobs("relations", ["ICA"], (50, *SET_SIZES)),
        *jobs("relations", ["LDA"], [60]),
        *jobs("relations", ["LDA"], [200], runs=2),
        *jobs("bless", ["ICA", "LDA"], SET_SIZES),
    ]
    for test in ("bless", "relations"):
        plan += jobs(test, ["ICA"], [size for size in others if size not in SET_SIZES], runs=3)
        plan += jobs(test, ["LDA"], (10, 20, 30, 50, 100), runs=2)
    return plan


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
        {"converged": result.attrs.get("converged", True), "top": categories.top_words(result).to_numpy().tolist()}
        for result in fit(table, job.size, job.seeds)
    ]


def _runs(job: Job, results: list[dict[str, Any]]) -> Iterator[Run]:
    for seed, result in zip(job.seeds, results, strict=True):
        yield Run(job.test, job.method, job.size, seed, result["converged"], pd.DataFrame(result["top"]))
