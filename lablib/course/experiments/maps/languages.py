"""Figures 5.4 and 5.5: the languages by their Morfessor variables."""

from collections.abc import Iterator

import numpy as np
import pandas as pd

from lablib.course.findings import Claim, mean_interval, resampled
from lablib.som import SOM

TOP_GROUP = ["English", "French", "Italian", "Portuguese", "Spanish"]
CLOSE_PAIRS = [
    ("Hungarian", "Estonian"),
    ("Czech", "Slovak"),
    ("German", "Danish"),
    ("German", "Swedish"),
    ("Danish", "Swedish"),
]


def steps_apart(som: SOM, standard: pd.DataFrame) -> pd.DataFrame:
    """The number of steps on a map between each two languages."""
    units = som.predict(standard)
    return pd.DataFrame(som.grid_.steps[np.ix_(units, units)], standard.index, standard.index)


def claims(steps: pd.DataFrame) -> Iterator[Claim]:
    """What section 5.4 says of Figure 5.4, judged on a table of `steps_apart`."""
    within = steps.loc[TOP_GROUP, TOP_GROUP].sum() / (len(TOP_GROUP) - 1)
    nearer = steps.drop(index=TOP_GROUP)[TOP_GROUP].mean() - within
    claim = "Romance and English keep together: steps nearer than the rest"
    yield Claim("Figure 5.4", claim, nearer.mean(), "UDHR", mean_interval(nearer), above=0, over="languages")
    apart = steps.stack()[CLOSE_PAIRS]
    claim = "Five named pairs of languages are close: steps apart"
    yield Claim("Figure 5.4", claim, apart.mean(), "UDHR", resampled(np.mean, apart), at_most=2, over="pairs")


def findings(variables: pd.DataFrame) -> Iterator[Claim]:
    """From `morphology.variables`. Steps are means over ten maps with different starts."""
    standard = (variables - variables.mean()) / variables.std()
    maps = [SOM(6, 5, init="sample", random_state=seed).fit(standard) for seed in range(10)]
    yield from claims(sum(steps_apart(som, standard) for som in maps) / len(maps))
    rank = (standard["skewness"] + standard["kurtosis"]).rank(ascending=False)["Dutch"]
    yield Claim("Figure 5.5", "Dutch stands out in skewness and kurtosis: its rank", rank, "UDHR", at_most=1)
