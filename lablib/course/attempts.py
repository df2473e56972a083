"""Calling a student's function. Nothing here knows a right answer."""

import copy
import dis
import inspect
import itertools
import sys
import traceback
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, KeysView, ValuesView
from dataclasses import dataclass
from types import FrameType
from typing import Any

_DOES_NOTHING = {"RESUME", "NOP", "LOAD_CONST", "RETURN_CONST", "RETURN_VALUE"}
_OURS = (__name__, "lablib.course.builds")  # these only pass a call on
_LONGEST = 1_000_000  # items taken from a generator


@dataclass(frozen=True)
class Raised:
    """An error in the student's code, with the line that caused it."""

    error: str
    line: str = ""


@dataclass(frozen=True)
class Attempt:
    """What a function did on each case: a result, or `Raised`.

    Attributes
    ----------
    blank
        The function still has no body.
    borrowed
        The name of a `lablib` function that it called.
    """

    results: list[Any]
    blank: bool = False
    borrowed: str | None = None


def attempt(function: Callable[..., Any], cases: Iterable[tuple[Any, ...]]) -> Attempt:
    """Call `function` on a copy of each case."""
    borrowed: list[str] = []

    def watch(frame: FrameType, event: str, _argument: Any) -> None:
        if event != "call":
            return
        module = frame.f_globals.get("__name__") or ""
        if module.startswith("lablib.") and module not in _OURS:
            borrowed.append(f"{module}.{frame.f_code.co_name}")
        if frame.f_code.co_name == "lstsq" and module.startswith("numpy."):
            _refuse_gaps(frame.f_locals.get("a", 0))

    previous = sys.getprofile()
    results = []
    for case in map(copy.deepcopy, cases):  # one by one: cases may share an object that the function changes
        sys.setprofile(watch)
        try:
            results.append(_call(function, case))
        finally:
            sys.setprofile(previous)
    nothing = all(result is None or result is ... for result in results)
    return Attempt(results, nothing and has_no_body(inspect.unwrap(function)), borrowed[0] if borrowed else None)


def _refuse_gaps(matrix: Any) -> None:
    """Stop a fit before LAPACK sees a NaN: it would complain, line after line, where Python can't catch it."""
    numpy = sys.modules["numpy"]
    if not numpy.isfinite(numpy.asarray(matrix, dtype=float)).all():
        raise FloatingPointError("NaN or infinity went into a fit. Look for a division by 0, or log 0")


def _call(function: Callable[..., Any], case: tuple[Any, ...]) -> Any:
    try:
        result = function(*case)
        if isinstance(result, Iterator | KeysView | ValuesView | range):
            return list(itertools.islice(result, _LONGEST))
        if isinstance(result, defaultdict):  # looking for a mistake in it would add keys
            return dict(result)
        return result.toarray() if hasattr(result, "toarray") else result
    except (Exception, SystemExit) as error:
        home = getattr(getattr(inspect.unwrap(function), "__code__", None), "co_filename", None)
        lines = [frame.line or "" for frame in traceback.extract_tb(error.__traceback__) if frame.filename == home]
        return Raised(f"{type(error).__name__}: {error}"[:300], lines[-1] if lines else "")


def has_no_body(function: Callable[..., Any]) -> bool:
    """Whether a function is still as it was handed out, with nothing below its docstring."""
    code = getattr(function, "__code__", None)
    return code is not None and {step.opname for step in dis.get_instructions(code)} <= _DOES_NOTHING
