"""The experiments of the thesis's chapter 5."""

import bz2
from collections.abc import Callable, Iterator

import numpy as np
import pandas as pd

from lablib import complexity, datasets, morphology
from lablib.course.findings import Finding, mean_interval
from lablib.datasets import download


def in_blocks(block: int) -> Callable[[bytes], bytes]:
    """bzip2 with blocks of `block` bytes in place of 900,000, to show its limit on short texts."""
    return lambda data: b"".join(bz2.compress(data[start : start + block]) for start in range(0, len(data), block))


def rho(x: pd.Series, y: pd.Series) -> float:
    """Spearman's correlation over the languages that have both values."""
    return float(x.corr(y, method="spearman"))


def flexibility_finding(runs: pd.DataFrame, data: str) -> Finding:
    """Table 5.1: the syntactic score of `complexity.profile_runs` against Bakker's flexibility, run by run."""
    flexibility = datasets.published("table_5_1")["flexibility"]
    values = [rho(run, flexibility) for _, run in runs["synt"].unstack("run").items()]
    claim = "Syntactic score against Bakker's flexibility, rho"
    return Finding("Table 5.1", claim, 0.65, float(np.mean(values)), data, mean_interval(values))


def morfessor_finding(variables: pd.DataFrame, runs: pd.DataFrame, data: str) -> Finding:
    """Table 5.2: Morfessor's morphs per word against the morphological score of each run."""
    values = [rho(run, variables["morphs per word"]) for _, run in runs["morph"].unstack("run").items()]
    claim = "Morphs per word against the morphological score, rho"
    return Finding("Table 5.2", claim, 0.61, float(np.mean(values)), data, mean_interval(values))


def findings(full: bool = False) -> Iterator[Finding]:
    """Chapter 5 on the Declaration, and on NTREX where it has been downloaded."""
    yield from _findings(datasets.udhr(), "UDHR")
    if download.is_fetched("ntrex"):
        yield from _findings(datasets.ntrex(), "NTREX")


def _findings(texts: dict[str, str], data: str) -> Iterator[Finding]:
    runs = complexity.profile_runs(texts)
    yield flexibility_finding(runs, data)
    means = runs.groupby("language").mean()
    in_top_three = (means.rank(ascending=False).loc["Finnish"] <= 3).sum()
    yield Finding("Figure 5.1", "Scores on which Finnish is in the top three", 3, in_top_three, data)
    lowest = {"Italian", "Spanish", "French", "Portuguese", "Irish", "Slovene"}
    shared = len(lowest & set(means["morphosynt"].nsmallest(6).index))
    yield Finding("Figure 5.1", "Of the thesis's six lowest languages, those in our six", 6, shared, data)

    nearest = complexity.nearest(complexity.distances(texts, symmetric=False, compressor="bzip2"))
    pairs = [("Czech", "Slovak"), ("Danish", "Swedish")]
    mutual = sum(nearest[a] == b and nearest[b] == a for a, b in pairs)
    yield Finding("Figure 5.3", "Czech-Slovak and Danish-Swedish: mutually nearest pairs", 2, mutual, data)

    variables = morphology.variables(morphology.segment_all(texts))
    yield morfessor_finding(variables, runs, data)
    place = variables["kurtosis"].rank(ascending=False)["Dutch"]
    yield Finding("Section 5.4", "Place of Dutch by the kurtosis of morph lengths", 1, place, data, better=None)
