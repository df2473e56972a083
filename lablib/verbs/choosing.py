"""Choosing among the readings of each token: a linear score of the reading and its neighbours."""

import math
from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from functools import cache

import numpy as np
import pandas as pd
from scipy import sparse

from lablib._support.locations import DATA
from lablib.progress import track
from lablib.verbs import lexicon
from lablib.verbs.lexicon import Reading

WEIGHTS = DATA / "finnish" / "reading_weights.csv"
LEMMA_COUNTS = DATA / "finnish" / "lemma_counts.csv.gz"

_OFFSETS = (-2, -1, 1)
_EDGE = "edge"


@dataclass(frozen=True)
class Chooser:
    """What the choice rests on: a weight for each clue, and how common each lemma is in unambiguous forms."""

    weights: Mapping[str, float]
    lemma_counts: Mapping[str, int]


@cache
def shipped() -> Chooser:
    """The chooser that `lablib data build finnish-analyser` fitted."""
    weights, counts = (
        pd.read_csv(path, index_col=0, keep_default_na=False).iloc[:, 0].to_dict() for path in (WEIGHTS, LEMMA_COUNTS)
    )
    return Chooser(weights, counts)


def unambiguous_counts(counts: Mapping[str, int], lemmas: Mapping[str, Collection[str]]) -> dict[str, int]:
    """How often each lemma stands in a form that can have no other, given each form's count and possible lemmas.

    Examples
    --------
    >>> unambiguous_counts({"ampui": 7, "ammun": 2}, {"ampui": ["ampua"], "ammun": ["ammua", "ampua"]})
    {'ampua': 7}
    """
    if not (isinstance(counts, Mapping) and isinstance(lemmas, Mapping)):
        raise TypeError("Expected two dicts by word form: one of counts, and one of lists of lemmas.")
    sure: Counter[str] = Counter()
    for form, count in counts.items():
        if not count >= 0 or not isinstance(lemmas.get(form), list | tuple | set):
            raise ValueError(f"{form!r} needs a count of 0 or more, and a list of its possible lemmas.")
        if len(options := set(lemmas[form])) == 1:
            sure[options.pop()] += count
    return dict(sure)


class Candidates:
    """All the readings of all the tokens of a text. Each distinct form is looked up and described once.

    Attributes
    ----------
    readings
        Those of the distinct forms, end to end.
    token, reading
        For each candidate of an ambiguous token: the token's number, and the reading's place in `readings`.
    clues, names
        A sparse table of readings by clues, and the names of its columns.
    """

    def __init__(self, forms: Sequence[str], sentence: np.ndarray, lemma_counts: Mapping[str, int]) -> None:
        codes, distinct = pd.factorize(np.asarray(forms, dtype=object))
        self._sentence = sentence
        # A capital says little at the start of a sentence, or after a quotation mark or a colon.
        opener = np.array([not form[0].isalnum() and form != "," for form in distinct], dtype=bool)
        capital = np.array([form[0].isupper() for form in distinct], dtype=bool)
        opens = (np.diff(sentence, prepend=-1) != 0) | np.roll(opener[codes], 1)
        keys, self._type = np.unique(2 * codes + (capital[codes] & ~opens), return_inverse=True)

        self.readings: list[Reading] = []
        sizes, rows, columns, values = [], [], [], []
        names: dict[str, int] = {}
        known = lexicon.look_up(distinct.tolist())
        for key in track(keys.tolist(), "Weighing readings"):
            form = distinct[key // 2]
            options = known[form]
            for row, reading in enumerate(options if len(options) > 1 else (), len(self.readings)):
                for name, value in _clues(form, reading, bool(key % 2), lemma_counts).items():
                    rows.append(row)
                    columns.append(names.setdefault(name, len(names)))
                    values.append(value)
            self.readings += options
            sizes.append(len(options))
        self.names = list(names)
        self.clues = sparse.csr_array((values, (rows, columns)), shape=(len(self.readings), len(names)), dtype=float)

        size = np.array(sizes, dtype=int)
        self._owner = np.repeat(np.arange(len(size)), size)
        self._first = (np.cumsum(size) - size)[self._type]
        many = np.where(size > 1, size, 0)[self._type]
        self.token = np.repeat(np.arange(len(many)), many)
        self.reading = self._first[self.token] + np.arange(many.sum()) - (np.cumsum(many) - many)[self.token]

    def surroundings(self, weights: Mapping[str, float]) -> tuple[np.ndarray, list[str]]:
        """For each candidate, a clue from each neighbour's likeliest reading: their numbers, and the clues' names."""
        kind, kinds = pd.factorize(np.array([*map(_kind, self.readings), _EDGE], dtype=object))
        guess = kind[_best(self.clues @ _vector(self.names, weights), self._owner)][self._type]
        numbers = []
        for slot, offset in enumerate(_OFFSETS):
            other = np.clip(self.token + offset, 0, len(guess) - 1)
            inside = (other == self.token + offset) & (self._sentence[other] == self._sentence[self.token])
            neighbour = np.where(inside, guess[other], kind[-1])
            numbers.append((slot * len(kinds) + kind[self.reading]) * len(kinds) + neighbour)
        names = [f"{own} with {other} at {offset:+}" for offset in _OFFSETS for own in kinds for other in kinds]
        return np.column_stack(numbers), names

    def choose(self, weights: Mapping[str, float]) -> np.ndarray:
        """For each token, the place in `readings` of the one that scores highest."""
        numbers, names = self.surroundings(weights)
        scores = (self.clues @ _vector(self.names, weights))[self.reading] + _vector(names, weights)[numbers].sum(1)
        winners = _best(scores, self.token)
        chosen = self._first.copy()
        chosen[self.token[winners]] = self.reading[winners]
        return chosen


def _clues(form: str, reading: Reading, mid_sentence_capital: bool, counts: Mapping[str, int]) -> dict[str, float]:
    commonness = math.log1p(counts.get(reading.lemma, 0))
    clues = {
        "penalty": reading.penalty,
        "commonness": commonness,
        f"commonness of {reading.pos} {reading.verbform}": commonness,
        f"kind {_kind(reading)}": 1.0,
        f"tags {reading.pos} {reading.tags}": 1.0,
        f"source {reading.source}": 1.0,
        f"lemma {reading.lemma} {reading.pos}": 1.0,
        f"form {form.lower()} {_kind(reading)}": 1.0,
    }
    clues |= {f"tag {tag}": 1.0 for tag in reading.tags.split("+")[1:]}
    if form[0].isupper():
        clues[f"capital {'inside' if mid_sentence_capital else 'first'} {reading.lemma[0].isupper()}"] = 1.0
    return clues


def _kind(reading: Reading) -> str:
    """A coarse tag, of which there are few enough to learn how each pair gets along."""
    if reading.pos == "VERB":
        if reading.verbform == "Fin" and reading.lemma in ("ei", "olla", "voida"):
            return reading.lemma
        return "negated" if "+conneg" in reading.tags else reading.verbform + reading.case
    if reading.case:
        return ("modifier" if reading.pos in ("ADJ", "NUM") else "") + reading.case
    return "comma" if reading.lemma == "," else reading.pos


def _vector(names: Sequence[str], weights: Mapping[str, float]) -> np.ndarray:
    return np.array([weights.get(name, 0.0) for name in names], dtype=float)


def _best(scores: np.ndarray, groups: np.ndarray) -> np.ndarray:
    """The place of the highest score in each run of equal `groups`, the first where scores tie."""
    return np.lexsort((-scores.round(6), groups))[np.flatnonzero(np.diff(groups, prepend=-1))]
