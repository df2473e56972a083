"""The course's solutions, as source and as functions."""

import ast
from functools import cache

import pytest

from lablib.course import building, pairs
from lablib.course.editions import role, solution_edition

EXERCISES = [pytest.param(file.name[:2], name, id=f"nb{file.name[:2]}-{name}") for name, file in pairs.stock().items()]


@cache
def notebook(number):
    (source,) = building.sources([number])
    return solution_edition(source)


def solution(number, name):
    return next(cell.source for cell in notebook(number).cells if role(cell) == ("answer", name))


def define(number, name, source):
    """An answer may use the first cell's imports, lablib's apart, and nothing else from the notebook."""
    first = next(cell.source for cell in notebook(number).cells if cell.cell_type == "code")
    imports = [ast.unparse(line) for line in ast.parse(first).body if isinstance(line, ast.Import | ast.ImportFrom)]
    names = {}
    exec("\n".join([*(line for line in imports if "lablib" not in line), source]), names)
    return names[name]
