"""The search behind "best" and "tuned grammar": the same settings for both, scored on the two stand-ins alone."""

from collections.abc import Iterator
from itertools import product
from typing import Any

import numpy as np
import pandas as pd

from lablib import datasets, verbs
from lablib.datasets.finnish_tables import FOLDER
from lablib.progress import track
from lablib.spaces import WordSpace
from lablib.verbs import condensing

SEARCH = FOLDER / "search.csv"
STAND_INS = {"verbnet": "VerbNet classes", "model": "model-labelled classes"}

_DIMENSIONS = {"neighbours": (40, 70, 150, 300), "morphosyntax": (10, 20, 40, 63)}
_WEIGHTINGS = (("sqrt", 1.0), ("ppmi", 1.0), ("ppmi", 0.75))
_POWERS, _PERPLEXITIES, _SHARES = (0.5, 1.0), (8, 20), (0.8, 0.95, 0.99)
_SEEDS, _FINALISTS = 10, 4


def search() -> pd.DataFrame:
    """The stored search: a row for each table and setting, with its precisions in %, and the winners first."""
    return pd.read_csv(SEARCH).sort_values(["run-off", "mean"], ascending=False, kind="stable", ignore_index=True)


def build() -> None:
    """Run the search, and store it."""
    rows = [settings | _scores([space] * _SEEDS) for table in _DIMENSIONS for settings, space in _candidates(table)]
    _run_off(pd.DataFrame(rows).round(2)).to_csv(SEARCH, index=False, lineterminator="\n")


def _run_off(results: pd.DataFrame) -> pd.DataFrame:
    """One layout may be lucky, so each table's finalists are scored again, with a new layout for each map."""
    again = {}
    finalists = results.sort_values("mean", ascending=False, kind="stable").groupby("table").head(_FINALISTS)
    for number, row in track(finalists.to_dict("index").items(), "Run-off"):
        settings = {name: row[name] for name in ("dimensions", "weighting", "smoothing", "power")}
        space = verbs.condense(datasets.finnish_verbs()[row["table"]], **settings)
        flat = [verbs.flatten(space, row["share"], row["perplexity"], seed) for seed in range(1, _SEEDS + 1)]
        again[number] = _scores(flat)["mean"]
    return results.assign(**{"run-off": pd.Series(again).round(2)})


def _candidates(table: str) -> Iterator[tuple[dict[str, Any], WordSpace]]:
    counts = datasets.finnish_verbs()[table]
    for (weighting, smoothing), size, power in track(list(product(_WEIGHTINGS, _DIMENSIONS[table], _POWERS)), table):
        settings: dict[str, Any] = {"dimensions": size, "weighting": weighting, "smoothing": smoothing, "power": power}
        space = verbs.condense(counts, **settings)
        yield {"table": table, **settings, "share": 0, "perplexity": 0}, space
        for perplexity in _PERPLEXITIES:
            places = condensing.layout(space, perplexity, seed=0)
            for share in _SHARES:
                flat = condensing.with_layout(space, places, share)
                yield {"table": table, **settings, "share": share, "perplexity": perplexity}, flat


def _scores(spaces: list[WordSpace]) -> dict[str, Any]:
    maps = [verbs.cluster(space, seed) for seed, space in enumerate(spaces)]
    found = {}
    for name in STAND_INS:
        classes = datasets.verb_classes(name)  # type: ignore[arg-type]
        found[name] = 100 * np.mean([verbs.precision(units, classes).precision for units in maps])
    return found | {"mean": np.mean(list(found.values()))}
