"""Every exercise against its blank, its solution, and the mistakes listed in tests/mistakes."""

import ast
import runpy
from functools import cache
from pathlib import Path

import pytest

from lablib.course import building, exercises
from lablib.course.attempts import Attempt
from lablib.course.checks import assess
from lablib.course.editions import blank, role, solution_edition
from lablib.course.verdicts import judge

pytestmark = pytest.mark.filterwarnings("ignore::RuntimeWarning")  # mistakes divide by zero
EXERCISES = [pytest.param(module[2:], name, id=f"{module}-{name}") for name, module in exercises.modules().items()]
SEEDS = range(12)


@cache
def notebook(number):
    (source,) = building.sources([number])
    return solution_edition(source)


def solution(number, name):
    return next(cell.source for cell in notebook(number).cells if role(cell) == ("answer", name))


def listed(number, table):
    return runpy.run_path(str(Path(__file__).parents[1] / "mistakes" / f"nb{number}.py")).get(table, {})


def define(number, name, source):
    """An answer may use the first cell's imports, lablib's apart, and nothing else from the notebook."""
    first = next(cell.source for cell in notebook(number).cells if cell.cell_type == "code")
    imports = [ast.unparse(line) for line in ast.parse(first).body if isinstance(line, ast.Import | ast.ImportFrom)]
    names = {}
    exec("\n".join([*(line for line in imports if "lablib" not in line), source]), names)
    return names[name]


@pytest.mark.parametrize(("number", "name"), EXERCISES)
def test_blank_is_not_attempted(number, name):
    assert assess(name, define(number, name, blank(solution(number, name), name))).status == "not attempted"


@pytest.mark.parametrize(("number", "name"), EXERCISES)
def test_solutions_agree_with_lablib_on_any_seed(number, name):
    for source in filter(None, [solution(number, name), listed(number, "OTHER_SOLUTIONS").get(name)]):
        function = define(number, name, source)
        assert {str(assess(name, function, seed)) for seed in SEEDS} == {f"✅ {name}: correct."}


@pytest.mark.parametrize(("number", "name"), EXERCISES)
def test_each_mistake_gets_its_own_hint_and_never_passes(number, name):
    mistakes = listed(number, "MISTAKES")[name]
    right = solution(number, name)
    head = blank(right, name).removesuffix("    ...")
    hints = set()
    for old, new, words in mistakes:
        assert old in right.removeprefix(head)
        function = define(number, name, head + right.removeprefix(head).replace(old, new))
        verdicts = [assess(name, function, seed) for seed in SEEDS[:4]]
        assert {verdict.status for verdict in verdicts} == {"not yet"}, (old, new)
        assert words in verdicts[0].hint, (old, new)
        hints.add(verdicts[0].hint)
    assert len(hints & {mistake.hint for mistake in exercises.find(name).mistakes}) >= 2


@pytest.mark.parametrize(("number", "name"), EXERCISES)
def test_answers_remembered_from_the_visible_inputs_fail_on_fresh_ones(number, name):
    exercise = exercises.find(name)
    remembered = iter([exercise.reference(*case) for case in exercise.draw(0)])
    assert assess(name, lambda *_: next(remembered), seed=1).status == "not yet"


@pytest.mark.parametrize(("number", "name"), EXERCISES)
def test_every_known_mistake_can_be_recognised(number, name):
    """A check swallows the errors of `like`, so one that raised would never give its hint."""
    exercise = exercises.find(name)
    cases = exercise.draw(0)
    for mistake in exercise.mistakes:
        if mistake.like:
            results = [mistake.like(*case) for case in exercise.draw(0)]
            assert judge(exercise, cases, Attempt(results)).status == "not yet", mistake.hint
