"""Several spaces on several tests."""

from collections.abc import Mapping
from typing import Any

import pandas as pd

from lablib._support import arguments
from lablib.evaluation.categories import category_error
from lablib.evaluation.lookup import NotCovered
from lablib.evaluation.pairs import choice_error, pair_error, rating_correlation
from lablib.evaluation.scores import Score
from lablib.progress import track
from lablib.spaces import as_space

_BY_COLUMN = {"rating": rating_correlation, "answer": choice_error, "partner": pair_error, "category": category_error}
_COLUMNS = ["space", "test", "measure", "score", "low", "high", "coverage"]


def score(space: Any, test: pd.DataFrame) -> Score:
    """Run the test that a set is made for, which its `rating`, `answer`, `partner` or `category` column tells."""
    columns = list(frame := arguments.columns(test))
    numbers = [name for name in frame.select_dtypes("number") if name not in ("id", "index", "unnamed: 0")]
    if "partner" in columns and "rating" not in columns and numbers:
        raise ValueError(
            f"The pairs have numbers under {numbers[0]!r}. If those are ratings, rename the column 'rating'. "
            "If not, drop it, or call pair_error."
        )
    for column, run in _BY_COLUMN.items():
        if column in columns:
            return run(space, test)
    raise ValueError(f"A test set needs 'word' and one of the columns {list(_BY_COLUMN)}, but this has {columns}.")


def report(spaces: Mapping[str, Any] | Any, tests: Mapping[str, pd.DataFrame]) -> pd.DataFrame:
    """Score one space, or a dict of them, on a dict of test sets such as `datasets.standard_tests()`.

    Returns
    -------
    DataFrame
        A row for each `space` and `test`, with the `measure`, the `score`, its interval from `low` to `high`, and
        the `coverage`. Where a space has too few of the words to take a test, the coverage is 0 and the rest is NaN.
    """
    if not isinstance(tests, Mapping):
        raise TypeError("Give the tests as a dict with a name for each, such as {'mine': labels}.")
    named = spaces if isinstance(spaces, Mapping) else {"space": spaces}
    rows = []
    for name, space in track(named.items(), "Evaluating"):
        space = as_space(space)
        for title, test in tests.items():
            try:
                result = score(space, test)
            except NotCovered:
                rows.append((name, title, None, *[float("nan")] * 3, 0.0))
            else:
                rows.append((name, title, result.measure, float(result), *result.interval, result.coverage))
    return pd.DataFrame(rows, columns=_COLUMNS)
