"""The numbers that sum up a language's morphs (thesis 5.4)."""

from collections.abc import Iterable, Mapping

import numpy as np
import pandas as pd

from lablib._support import arguments
from lablib.morphology.segmentation import Segmentation


def moments(values: Iterable[float]) -> tuple[float, float, float, float]:
    """Mean, variance, skewness and excess kurtosis. The last two are 0 where the values are all alike."""
    from scipy import stats

    sample = np.asarray(list(values), dtype=float)
    if sample.ndim != 1 or not len(sample) or not np.isfinite(sample).all():
        raise ValueError("Moments need a flat list of one or more finite values.")
    if np.allclose(sample, sample[0], rtol=1e-12, atol=0):
        return float(sample[0]), 0.0, 0.0, 0.0
    found = stats.describe(sample, ddof=0)
    return float(found.mean), float(found.variance), float(found.skewness), float(found.kurtosis)


def variables(segmentations: Mapping[str, Segmentation], *, standardise: bool = False) -> pd.DataFrame:
    """The seven variables of section 5.4, by language. The last four describe the lengths of morphs.

    With `standardise`, each variable gets the mean 0 and the variance 1. One that doesn't vary becomes 0.
    """
    arguments.switch(standardise=standardise)
    if not isinstance(segmentations, Mapping) or not all(isinstance(s, Segmentation) for s in segmentations.values()):
        raise TypeError("Give segmentations by language, as `segment_all(texts)` returns them.")
    rows = {
        language: (len(found.counts), found.counts.total(), found.morphs_per_word(), *moments(found.lengths()))
        for language, found in segmentations.items()
    }
    names = ["types", "tokens", "morphs per word", "mean length", "variance", "skewness", "kurtosis"]
    table = pd.DataFrame.from_dict(rows, orient="index", columns=names).rename_axis("language")
    return (table - table.mean()) / table.std().where(table.nunique() > 1, np.inf) if standardise else table
