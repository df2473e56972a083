"""Grading a class: from each student's files to that student's rows of the gradebook."""

import hashlib
import json
from collections import deque
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import astuple, dataclass, field, replace
from pathlib import Path

from lablib.course import pairs
from lablib.course.grading import engine
from lablib.course.grading.assignment import Assignment, Sheet
from lablib.course.grading.engine import Answer, Mark
from lablib.course.grading.files import printable
from lablib.course.grading.programs import with_loans
from lablib.course.grading.sandbox import Sandbox
from lablib.course.grading.submissions import Submission
from lablib.course.verdicts import Verdict


@dataclass(frozen=True)
class Row:
    """One student's result on one notebook, or a file of theirs that could not be graded.

    Attributes
    ----------
    earned, worth
        Points by exercise. A written question has its worth here too.
    lacks
        The exercises and questions that the student's edition doesn't have.
    """

    student: str
    file: str = ""
    sheet: Sheet | None = None
    problem: str = ""
    marks: dict[str, Mark] = field(default_factory=dict)
    earned: dict[str, float] = field(default_factory=dict)
    worth: dict[str, float] = field(default_factory=dict)
    written: dict[str, str] = field(default_factory=dict)
    lacks: Sequence[str] = ()

    @property
    def points(self) -> float:
        return round(sum(self.earned.values()), 6)

    @property
    def max_points(self) -> float:
        return round(sum(self.worth[name] for name in self.earned), 6)


class Journal:
    """Marks, stored as they are reached, so that an interrupted run can go on where it stopped."""

    def __init__(self, path: Path, conditions: object) -> None:
        self._path, self._conditions = path, repr(conditions)
        self._marks: dict[str, Mark] = {}
        for line in path.read_text(encoding="ascii").splitlines() if path.exists() else ():
            with suppress(ValueError):  # the line that was being written
                key, (verdict, code) = json.loads(line)
                self._marks[key] = Mark(Verdict(*verdict), code)

    def get(self, answer: Answer) -> Mark | None:
        return self._marks.get(self._key(answer))

    def add(self, answer: Answer, mark: Mark) -> None:
        with self._path.open("a", encoding="ascii") as file:
            file.write("\n" + json.dumps([self._key(answer), astuple(mark)]))

    def _key(self, answer: Answer) -> str:
        return hashlib.sha256(ascii((self._conditions, answer, answer.checks.read_bytes())).encode()).hexdigest()


def grade(
    students: Mapping[str, Sequence[Submission]],
    assignment: Assignment,
    seed: int,
    sandbox: Sandbox,
    finished: Callable[[list[Row]], None],
    journal: Journal | None = None,
    jobs: int | None = None,
) -> None:
    """Call `finished` with the rows of each student in turn. An answer that several share is run once."""
    needs = {
        student: [answer for file in files for answer in _answers(file).values() if answer.readings]
        for student, files in students.items()
    }
    answers = dict.fromkeys(answer for needed in needs.values() for answer in needed)
    marks = {answer: mark for answer in answers if journal and (mark := journal.get(answer))}
    waiting = deque(students)

    def hand_over() -> None:
        while waiting and all(answer in marks for answer in needs[waiting[0]]):
            student = waiting.popleft()
            finished(_rows(student, students[student], assignment, marks))

    def done(answer: Answer, mark: Mark) -> None:
        verdict = Verdict(answer.name, mark.verdict.status, *map(printable, astuple(mark.verdict)[2:]))
        marks[answer] = Mark(verdict, printable(mark.code))
        if journal:
            journal.add(answer, marks[answer])
        hand_over()

    hand_over()
    engine.mark_all([answer for answer in answers if answer not in marks], seed, sandbox, done, jobs)


def _answers(file: Submission) -> dict[str, Answer]:
    if file.sheet is None:
        return {}
    answers = {}
    for name, readings in file.readings.items():
        pieces = pairs.find(name, file.sheet.checks).pieces
        blank = [piece for piece in pieces if not file.readings.get(piece)]
        answers[name] = Answer(name, file.sheet.checks, with_loans(readings, pieces, blank))
    return answers


def _rows(student: str, files: Sequence[Submission], assignment: Assignment, marks: Mapping[Answer, Mark]) -> list[Row]:
    rows, missing = [], []
    for sheet in assignment.sheets:
        copies = [file for file in files if file.sheet is sheet]
        # A student's folder may hold the public solutions, as `lablib init --solutions` leaves them.
        copies = [file for file in copies if file.parts[-2:] != ("solutions", f"{sheet.name}.ipynb")] or copies
        if copies:
            rows.append(_best([_row(student, file, sheet, assignment, marks) for file in copies]))
        elif sheet in assignment.chosen:
            missing.append(sheet)
    unread = [file for file in files if file.problem and (missing or not rows or not file.stray)]
    problems = [f"{file.path} {file.problem}." for file in unread]
    if not missing:
        return rows + [Row(student, file.path, problem=text) for file, text in zip(unread, problems, strict=True)]
    absent = Submission((), problem=" ".join(problems) or "Not handed in.")
    rows += [_row(student, absent, sheet, assignment, marks) for sheet in missing]
    return sorted(rows, key=lambda row: row.sheet.name if row.sheet else "")


def _row(student: str, file: Submission, sheet: Sheet, assignment: Assignment, known: Mapping[Answer, Mark]) -> Row:
    marks = {name: Mark(Verdict(name, "not attempted")) for name in sheet.exercises}
    marks |= {name: known[answer] for name, answer in _answers(file).items() if answer.readings}
    worth = {name: assignment.points(sheet, name) for name in (*sheet.exercises, *sheet.questions)}
    earned = {name: worth[name] if mark.verdict.status == "correct" else 0 for name, mark in marks.items()}
    unmarked = [
        f"The check failed on {name}: mark it yourself."
        for name in marks
        if marks[name].verdict.hint == engine.UNMARKED
    ]
    lacking = [
        f"{sheet.questions[name].title if name in sheet.questions else name} ({worth[name]:g})" for name in file.lacks
    ]
    earlier = f"An earlier edition. It lacks these, with their points: {', '.join(lacking)}." * bool(lacking)
    problem = " ".join(filter(None, [file.problem, earlier, *unmarked]))
    return Row(student, file.path, sheet, problem, marks, earned, worth, file.written, file.lacks)


def _best(copies: Sequence[Row]) -> Row:
    """The copy with most points, and with the longest written answer to each question."""
    best = max(copies, key=lambda row: (row.points, -len(row.lacks)))
    if all((row.marks, row.written) == (best.marks, best.written) for row in copies):
        return best
    written = {name: max((row.written[name] for row in copies), key=len) for name in best.written}
    listed = ", ".join(f"{row.file} ({row.points:g})" for row in copies)
    problem = f"{best.problem} The best of {len(copies)} differing copies counts: {listed}.".strip()
    return replace(best, problem=problem, written=written)
