"""The student copy of an assignment."""

import copy
from pathlib import Path

import nbformat
from nbformat import NotebookNode

from lablib._support.errors import LablibError
from lablib.course import editions, outputs
from lablib.course.editions import role
from lablib.course.grading import marking, plain
from lablib.course.grading.assignment import Assignment, Sheet
from lablib.course.grading.engine import Answer, Mark, mark_all
from lablib.course.grading.programs import Code
from lablib.course.grading.sandbox import Limits, Sandbox

_EXAMPLES = 3


def export(assignment: Assignment, folder: Path) -> list[Path]:
    """Write the chosen notebooks, or all, without solutions. A file that holds anything else is never replaced."""
    sheets = assignment.chosen or assignment.sheets
    _verify([sheet for sheet in sheets if sheet.checks])
    contents = {
        folder / f"{sheet.name}.ipynb": f"{nbformat.writes(student_copy(sheet, assignment))}\n".encode()
        for sheet in sheets
    }
    if taken := [path.name for path in contents if path.exists() and path.read_bytes() != contents[path]]:
        raise LablibError(
            f"{folder} has another version of {', '.join(taken)}, which may hold someone's work. "
            "Nothing was written. Delete it, or export to a new folder."
        )
    folder.mkdir(parents=True, exist_ok=True)
    for path, content in contents.items():
        path.write_bytes(content)
    return list(contents)


def student_copy(sheet: Sheet, assignment: Assignment) -> NotebookNode:
    """The student edition of a notebook, with the assignment's points."""
    notebook = editions.student_edition(sheet.notebook)
    for cell in notebook.cells:
        kind, name = role(cell)
        if kind in ("task", "question") and name in assignment.changed_points:
            editions.set_points(cell, assignment.changed_points[name])
        elif kind == "check" and sheet.checks and name in marking.private_exercises(sheet.checks):
            cell.source = _private_check(name, sheet.checks)
    if sheet.checks:
        outputs.run(notebook)  # without its answers, so that no output can give one away
    return notebook


def _private_check(name: str, checks: str) -> str:
    """A check cell that needs no check file, since that holds the solution."""
    exercise = marking.find(name, checks)
    if exercise.accept:
        return f"# {name} has many right results, so it is checked only when it is graded."
    cases = exercise.draw(0)[:_EXAMPLES]
    examples = plain.dumps([cases, [exercise.reference(*copy.deepcopy(case)) for case in cases]])
    return f'check("{name}", {name}, examples={examples!r})'


def _verify(sheets: list[Sheet]) -> None:
    """Grade the instructor's own solutions, before any student meets an exercise that can't be passed."""
    answers = []
    for sheet in sheets:
        code = Code([cell.source for cell in sheet.notebook.cells if cell.cell_type == "code"], sheet.given_code)
        for name in sheet.exercises:
            answers.append(Answer(name, sheet.checks, tuple(code.readings(name))))
            if not answers[-1].readings:
                raise LablibError(f"{sheet.name}.py has no solution to {name}.")

    def require(answer: Answer, mark: Mark) -> None:
        if mark.verdict.status != "correct":
            raise LablibError(f"Your solution fails its check in {Path(answer.checks).name}:\n{mark.verdict}")

    if answers:
        with Sandbox(Limits(), isolated=False) as sandbox:
            mark_all(answers, 1, sandbox, require)
