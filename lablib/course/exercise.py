"""What an exercise is: its inputs, what counts as right, and the mistakes that it knows."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal

import numpy as np
import pandas as pd

from lablib._support import arguments

Case = tuple[Any, ...]
Edit = tuple[str, str]  # text in the body of the solution, and what replaces it


def same(got: Any, want: Any) -> bool:
    """Whether `got` holds the values of `want`, up to rounding, in any container that makes sense."""
    if isinstance(want, pd.DataFrame):
        if isinstance(got, pd.DataFrame):
            if set(got.index) != set(want.index) or set(got.columns) != set(want.columns):
                return False
            got = got.loc[want.index, want.columns]
        return same(got, want.to_numpy())
    if isinstance(want, pd.Series):
        return same(got, want.to_dict() if isinstance(got, Mapping | pd.Series) else want.to_numpy())
    if isinstance(want, Mapping):
        if not isinstance(got, Mapping | pd.Series):
            return False
        return set(got.keys()) == set(want) and all(same(got[key], want[key]) for key in want)
    if isinstance(want, set | frozenset):
        return _is_collection(got) and len(got) == len(want) and all(item in list(got) for item in want)
    if isinstance(want, list | tuple) or (isinstance(want, np.ndarray) and want.dtype.kind in "OUS"):
        ordered = _is_collection(got) and not isinstance(got, set | frozenset)
        rows = got.to_numpy() if isinstance(got, pd.DataFrame) else got
        return ordered and len(got) == len(want) and all(map(same, rows, want))
    if want is None or isinstance(want, str | bytes):
        return isinstance(got, type(want)) and bool(got == want)
    try:
        numbers = np.asarray(got)
    except ValueError:  # rows of unequal length
        return False
    return (
        numbers.dtype.kind in "biuf"
        and numbers.shape == np.shape(want)
        and np.allclose(numbers, want, rtol=1e-5, atol=1e-7, equal_nan=True)
    )


def _is_collection(value: Any) -> bool:
    kinds = list | tuple | set | frozenset | pd.Series | pd.Index | pd.DataFrame
    return isinstance(value, kinds) or (isinstance(value, np.ndarray) and value.ndim > 0)


@dataclass(frozen=True)
class Mistake:
    """A mistake that students make, and what to tell them. Give `like`, `when` or `raises`.

    Attributes
    ----------
    hint
        Names the mistake and keeps the answer back.
    like
        `like(*case)` returns what code with this mistake returns. It must match on every case.
    when
        `when(got, want, *case)` is true for a result that shows the mistake. One failed case is enough.
    edits
        Each `(old, new)` puts this mistake into the solution, which must then get this hint.
    raises
        Words of the error with which code with this mistake stops.
    """

    hint: str
    like: Callable[..., Any] | None = None
    when: Callable[..., Any] | None = None
    edits: Sequence[Edit] = ()
    raises: str | None = None

    def __post_init__(self) -> None:
        if any(isinstance(edit, str) or len(edit) != 2 for edit in self.edits):
            raise TypeError(f"edits must be a list of pairs, such as [('log2', 'log')], not {self.edits!r:.60}.")


@dataclass(frozen=True, kw_only=True)
class Exercise:
    """A function for the student to write.

    Attributes
    ----------
    id
        The function's name. It is unique in the course and never changes: answered notebooks rely on it.
    level, points
        "warm-up", "core", "challenge" or "build"; and what the exercise is worth.
    cases
        Draws argument tuples from a random generator, smallest first. Arguments are plain data (numbers,
        strings, lists, tuples, sets, dicts, arrays, frames), so that they can be sent to another process.
    reference
        The right result for a case, by way of `lablib`.
    advice
        A reminder of the method, for a wrong result that no known mistake explains. It blames no step.
    accept
        `accept(got, want, *case)`, for exercises with more than one right result. By default, `same`.
    seeded
        The last argument is a seed, on which the result must depend.
    pieces
        The exercises of the course whose answers a build may call. Ours stand in for those that a student lacks.
    results
        A name for each part of a result that is a tuple, so that a hint can say which is wrong. A part is right if
        the reference's result is still accepted with that part in place of its own.
    equivalent
        For each mutant of the solution that rightly passes: the text that only it has, and why it is right.
    other_edits
        Edits that make none of the `mistakes`, each with words of the hint that it must get.
    other_solutions
        The source of right answers that go another way than the solution does.
    """

    id: str
    level: Literal["warm-up", "core", "challenge", "build"]
    points: int
    cases: Callable[[np.random.Generator], Iterable[Case]]
    reference: Callable[..., Any]
    mistakes: Sequence[Mistake]
    advice: str
    accept: Callable[..., Any] | None = None
    seeded: bool = False
    pieces: Sequence[str] = ()
    results: Sequence[str] = ()
    equivalent: Mapping[str, str] = field(default_factory=dict)
    other_edits: Mapping[Edit, str] = field(default_factory=dict)
    other_solutions: Sequence[str] = ()

    def __post_init__(self) -> None:
        arguments.strings(pieces=self.pieces)
        arguments.strings(results=self.results)
        arguments.strings(other_solutions=self.other_solutions)

    def draw(self, seed: int) -> list[Case]:
        """The cases for a seed. If `seeded`, the last comes again, and then once more with another seed."""
        cases = list(self.cases(np.random.default_rng(seed)))
        if self.seeded:
            *inputs, last_seed = cases[-1]
            cases += [cases[-1], (*inputs, last_seed + 1)]
        return cases
