"""From a test set's words to a space's vectors."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from lablib import spaces
from lablib._support import arguments
from lablib.evaluation.scores import Score
from lablib.spaces import measures, vocabulary
from lablib.spaces.neighbours import DECIMALS


class NotCovered(ValueError):
    """The space has too few of a test's words to take the test."""


@dataclass(frozen=True)
class Covered:
    """The items of a test whose words all have a vector.

    Attributes
    ----------
    items
        Their rows of the test, with the words spelled as in the space.
    words, vectors
        Those of the test's words that have a vector, and the vectors.
    """

    items: pd.DataFrame
    words: pd.Index
    vectors: measures.Vectors
    missing: list[str]
    asked: pd.DataFrame

    def cosines(self, words: pd.Series, others: pd.Series) -> np.ndarray:
        """The cosine of each of `words` with the one of `others` beside it."""
        rows = self.words.get_indexer(words), self.words.get_indexer(others)
        return measures.paired_cosines(self.vectors, *rows).round(DECIMALS)

    def all_cosines(self, words: Sequence[str]) -> np.ndarray:
        """The cosine of each of `words` with each."""
        vectors = measures.Vectors(self.vectors.matrix[self.words.get_indexer(words)])
        return measures.cosines(vectors, vectors).round(DECIMALS)

    def require(self, enough: bool, what: str) -> None:
        """Refuse a test that the covered items cannot carry."""
        if not enough:
            lacks = f" It has no vector for {', '.join(map(repr, self.missing[:3]))}." if self.missing else ""
            raise NotCovered(
                f"This test needs {what}, and the space covers {len(self.items)} of its {len(self.asked)} rows.{lacks}"
            )

    def score(self, items: pd.DataFrame, out_of: int | None = None) -> Score:
        return Score(items, len(items) / (out_of or len(self.asked)), self.missing)


def cover(space: Any, test: pd.DataFrame, words: Sequence[str], others: Sequence[str] = ()) -> Covered:
    """Look up the columns `words` of a test. A word that the space lacks as typed is folded as tokens are."""
    space = spaces.as_space(space)
    asked = arguments.columns(test, [*words, *others])
    codes, typed = pd.factorize(asked[list(words)].to_numpy().ravel())
    codes = codes.reshape(-1, len(words))
    spelled = np.array([vocabulary.spelled(str(word), space) for word in typed], dtype=object)
    asked = asked.assign(**dict(zip(words, spelled[codes].T, strict=True)))
    known = [word for word in dict.fromkeys(spelled) if word in space]
    matrix = space.matrix[space.rows(known)].astype(float)
    seen = np.flatnonzero(measures.Vectors(matrix).lengths)  # a row of zeros points nowhere
    usable = pd.Index(known)[seen]
    found = usable.get_indexer(spelled) >= 0
    items = asked[found[codes].all(axis=1)]
    return Covered(items, usable, measures.Vectors(matrix[seen]), sorted(set(spelled[~found])), asked)
