"""`check`, the call that follows each exercise."""

import os
from collections.abc import Callable
from typing import Any

from lablib._support import arguments
from lablib.course import plain
from lablib.course.attempts import attempt
from lablib.course.exercise import Exercise
from lablib.course.pairs import find
from lablib.course.verdicts import Verdict, judge


class NotSolved(AssertionError):
    """Raised in place of a hint when `LABLIB_STRICT=1`, so that nbval fails the cell."""

    def _render_traceback_(self) -> list[str]:  # IPython shows this in place of our frames
        return [str(self)]


def assess(name: str, function: Callable[..., Any], seed: int = 0) -> Verdict:
    """The verdict on `function` as an answer to the exercise `name`."""
    exercise = find(name)
    cases = exercise.draw(seed)
    return judge(exercise, cases, attempt(function, cases))


def _assess_on_examples(name: str, function: Callable[..., Any], examples: str) -> Verdict:
    cases, wanted = plain.loads(examples)
    results = iter(wanted)
    exercise = Exercise(
        id=name, level="core", points=0, cases=lambda _: cases, reference=lambda *_: next(results), mistakes=[],
        advice="That is not the result that your instructor's version gives.",
    )  # fmt: skip
    return judge(exercise, cases, attempt(function, cases))


def check(name: str, function: Callable[..., Any], examples: str | None = None) -> None:
    """Try `function` on the inputs of the exercise `name`, and say how it went.

    For an instructor's private exercise, `lablib export` supplies `examples`: inputs and results, as JSON.

    Examples
    --------
    >>> def entropy(counts): ...
    >>> check("entropy", entropy)
    ⬜ entropy: not attempted.
    """
    arguments.string(name=name)
    if callable(function):
        verdict = assess(name, function) if examples is None else _assess_on_examples(name, function, examples)
    else:
        hint = f"`{name}` is not a function now. Run the cell that defines it again, and pass it without brackets."
        verdict = Verdict(name, "not yet", hint)
    if verdict.status != "correct" and os.environ.get("LABLIB_STRICT") == "1":
        raise NotSolved(verdict)
    print(verdict)
