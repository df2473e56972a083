"""Every exercise against its blank, its solution, and the edits and other solutions in its check file."""

import ast
from functools import cache

import pytest

from lablib.course import building, pairs
from lablib.course.attempts import Attempt
from lablib.course.checks import assess
from lablib.course.editions import blank, role, solution_edition
from lablib.course.variants import variants
from lablib.course.verdicts import judge

pytestmark = pytest.mark.filterwarnings("ignore::RuntimeWarning")  # mistakes divide by zero
EXERCISES = [pytest.param(file.name[:2], name, id=f"nb{file.name[:2]}-{name}") for name, file in pairs.stock().items()]
SEEDS = range(12)


@cache
def notebook(number):
    (source,) = building.sources([number])
    return solution_edition(source)


def solution(number, name):
    return next(cell.source for cell in notebook(number).cells if role(cell) == ("answer", name))


def answers(number, name, right):
    found = [each for each in variants(pairs.find(name), solution(number, name)) if (each.hint is None) == right]
    assert found
    return found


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
    for variant in answers(number, name, right=True):
        function = define(number, name, variant.source)
        assert {str(assess(name, function, seed)) for seed in SEEDS} == {f"✅ {name}: correct."}


@pytest.mark.parametrize(("number", "name"), EXERCISES)
def test_each_mistake_gets_its_own_hint_and_never_passes(number, name):
    mistakes = pairs.find(name).mistakes
    assert len({mistake.hint for mistake in mistakes}) == len(mistakes) >= 2
    assert [mistake.hint for mistake in mistakes if not mistake.edits] == []
    for variant in answers(number, name, right=False):
        function = define(number, name, variant.source)
        verdicts = [assess(name, function, seed) for seed in SEEDS[:4]]
        assert {verdict.status for verdict in verdicts} == {"not yet"}, variant.title
        assert variant.hint in verdicts[0].hint, variant.title


@pytest.mark.parametrize(("number", "name"), EXERCISES)
def test_answers_remembered_from_the_visible_inputs_fail_on_fresh_ones(number, name):
    exercise = pairs.find(name)
    remembered = iter([exercise.reference(*case) for case in exercise.draw(0)])
    assert assess(name, lambda *_: next(remembered), seed=1).status == "not yet"


@pytest.mark.parametrize(("number", "name"), EXERCISES)
def test_every_known_mistake_can_be_recognised(number, name):
    """A check swallows the errors of `like`, so one that raised would never give its hint."""
    exercise = pairs.find(name)
    cases = exercise.draw(0)
    for mistake in exercise.mistakes:
        if mistake.like:
            results = [mistake.like(*case) for case in exercise.draw(0)]
            assert judge(exercise, cases, Attempt(results)).status == "not yet", mistake.hint
