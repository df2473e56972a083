"""What is graded: the notebooks, their exercises and questions, and the points."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from difflib import get_close_matches
from functools import cached_property
from pathlib import Path

from nbformat import NotebookNode, from_dict

from lablib._support.errors import LablibError
from lablib.course import editions, pairs
from lablib.course.editions import role


@dataclass(frozen=True)
class Question:
    """A written question, in Markdown."""

    title: str
    text: str
    model_answer: str


@dataclass(eq=False)
class Sheet:
    """One notebook as the instructor has it: the solution edition and the check file."""

    name: str
    notebook: NotebookNode
    checks: Path
    private: bool = False

    @cached_property
    def exercises(self) -> list[str]:
        return [name for kind, name in map(role, self.notebook.cells) if kind == "answer"]

    @cached_property
    def questions(self) -> dict[str, Question]:
        sources = {role(cell): cell.source for cell in self.notebook.cells}
        questions = {}
        for (kind, name), source in sources.items():
            if kind == "question":
                title, _, text = source.split("\n\n", 2)
                questions[name] = Question(title.lstrip("# "), text, sources.get(("written", name), ""))
        return questions

    @cached_property
    def given(self) -> set[str]:
        """The cells that are handed out, but for those that the student fills in."""
        return {cell.source for cell in self.notebook.cells if role(cell)[0] not in ("answer", "written")}

    @cached_property
    def given_code(self) -> list[str]:
        """The code that is handed out."""
        return [
            editions.blank(cell.source, role(cell)[1]) if role(cell)[0] == "answer" else cell.source
            for cell in self.notebook.cells
            if cell.cell_type == "code"
        ]


class Assignment:
    """The course's notebooks and the instructor's own, with the instructor's choices.

    Attributes
    ----------
    sheets
        Every notebook that can be recognised.
    chosen
        Those that were asked for. If there are none, whatever a student hands in is graded.
    """

    def __init__(
        self, notebooks: Sequence[str] = (), points: Mapping[str, float] | None = None, private: Path | None = None
    ) -> None:
        self.sheets = [_stock(source) for source in pairs.sources() if source.with_suffix(".ipynb").exists()]
        for sheet in _private(private) if private else ():
            if any(sheet.name == other.name for other in self.sheets):
                raise LablibError(f"The course has a notebook called {sheet.name}. Give your own another name.")
            self.sheets.append(sheet)
        wanted = {sheet for start in notebooks for sheet in self._starting(start)}
        self.chosen = [sheet for sheet in self.sheets if sheet in wanted]
        self.changed_points = dict(points or {})
        known = [name for sheet in self.chosen or self.sheets for name in (*sheet.exercises, *sheet.questions)]
        for name in self.changed_points:
            if name not in known:
                advice = "".join(f" Did you mean {near!r}?" for near in get_close_matches(name, known, n=1))
                raise LablibError(f"--points: the chosen notebooks have no exercise or question {name!r}.{advice}")

    def points(self, sheet: Sheet, name: str) -> float:
        """What an exercise or a written question is worth."""
        if name in self.changed_points:
            return self.changed_points[name]
        return pairs.find(name, sheet.checks).points if name in sheet.exercises else editions.QUESTION_POINTS

    def _starting(self, start: str) -> list[Sheet]:
        start = Path(start).stem.zfill(2) if start.isdigit() else Path(start).stem
        found = [sheet for sheet in self.sheets if sheet.name == start]
        if not (found := found or [sheet for sheet in self.sheets if sheet.name.startswith(start)]):
            names = ", ".join(sheet.name for sheet in self.sheets)
            raise LablibError(f"No notebook's name starts with {start!r}. There are {names}.")
        return found


def _stock(source: Path) -> Sheet:
    """The edition that `lablib build` has stored, outputs and all."""
    content = json.loads(source.with_suffix(".ipynb").read_bytes())  # nbformat would validate it, ten times as slowly
    for cell in content["cells"]:
        cell["source"] = "".join(cell["source"])
    return Sheet(source.stem, from_dict(content), pairs.check_file(source))


def _private(folder: Path) -> list[Sheet]:
    sheets = []
    for source in pairs.sources(folder):
        checks = pairs.check_file(source)
        try:
            sheets.append(Sheet(source.stem, editions.solution_edition(source), checks, private=True))
            if not sheets[-1].given_code or not sheets[-1].exercises:
                raise ValueError('It has no cell that is marked answer="NAME".')
        except (ValueError, SyntaxError) as error:
            raise LablibError(f"{source} can't be used with {checks.name}. {error}") from None
    if not sheets:
        raise LablibError(f"{folder} holds no private exercise. Each is a pair of files, NAME.py and NAME_check.py.")
    return sheets
