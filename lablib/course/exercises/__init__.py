"""The course's exercises. Module `nbNN` lists those of notebook NN in `EXERCISES`."""

import re
from difflib import get_close_matches
from importlib import import_module
from pathlib import Path

from lablib.course.exercise import Exercise


def modules() -> dict[str, str]:
    """The module of each exercise id, read from the text so that one check doesn't import every method."""
    return {
        name: path.stem
        for path in sorted(Path(__file__).parent.glob("nb*.py"))
        for name in re.findall(r'\bid="(\w+)"', path.read_text(encoding="utf-8"))
    }


def find(name: str) -> Exercise:
    """The exercise with this id."""
    known = modules()
    if name not in known:
        near = get_close_matches(str(name), known, n=1)
        advice = f"Did you mean {near[0]!r}?" if near else 'Call it as in check("entropy", entropy).'
        raise ValueError(f"There is no exercise called {name!r}. {advice}")
    listed: list[Exercise] = import_module(f"{__name__}.{known[name]}").EXERCISES
    return next(exercise for exercise in listed if exercise.id == name)
