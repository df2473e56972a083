"""Figures 5.4 and 5.5: the languages by their Morfessor variables."""

from collections.abc import Iterator

import numpy as np
import pandas as pd

from lablib.course.findings import Finding, mean_interval
from lablib.som import SOM

TOP_GROUP = ["English", "French", "Italian", "Portuguese", "Spanish"]
CLOSE_PAIRS = [
    ("Hungarian", "Estonian"),
    ("Czech", "Slovak"),
    ("German", "Danish"),
    ("German", "Swedish"),
    ("Danish", "Swedish"),
]


def claims(som: SOM, standard: pd.DataFrame) -> tuple[int, int]:
    """How many of `TOP_GROUP` are nearer to it than to the rest, and how many `CLOSE_PAIRS` are within 2 steps."""
    units = som.predict(standard)
    steps = pd.DataFrame(som.grid_.steps[np.ix_(units, units)], standard.index, standard.index)
    within = steps.loc[TOP_GROUP, TOP_GROUP].sum() / (len(TOP_GROUP) - 1)
    apart = (within < steps.drop(index=TOP_GROUP)[TOP_GROUP].mean()).sum()
    return int(apart), sum(int(steps.loc[pair] <= 2) for pair in CLOSE_PAIRS)


def findings(variables: pd.DataFrame) -> Iterator[Finding]:
    """From `morphology.variables`, over ten maps with different starts."""
    standard = (variables - variables.mean()) / variables.std()
    runs = np.array([claims(SOM(6, 5, init="sample", random_state=seed).fit(standard), standard) for seed in range(10)])
    texts = ["Romance languages and English that keep to their group", "Named close pairs within two steps"]
    for claim, values in zip(texts, runs.T, strict=True):
        yield Finding("Figure 5.4", claim, 5, float(values.mean()), "UDHR", mean_interval(values))
    rank = (standard["skewness"] + standard["kurtosis"]).rank(ascending=False)["Dutch"]
    yield Finding("Figure 5.5", "Rank of Dutch by skewness and kurtosis", 1, rank, "UDHR", better="lower")
