"""The output folder. It fills up student by student, and nothing in it is ever overwritten."""

import itertools
import re
import secrets
from collections.abc import Sequence
from pathlib import Path

from lablib._support.errors import LablibError
from lablib.course.grading import gradebook, pages
from lablib.course.grading.batch import Row

_WRITTEN = ("gradebook.csv", "gradebook.xlsx", "summary.html", "feedback", "seed.txt")


def earlier_seed(folder: Path) -> int | None:
    """The seed of the last run into `folder`. Using it again keeps everybody's marks as they were."""
    file = folder / "seed.txt"
    text = file.read_text(encoding="utf-8").strip() if file.is_file() else ""
    return int(text) if text.isdecimal() else None


def check_apart(source: Path, folder: Path) -> None:
    """Refuse an output folder whose files would mix with the submissions."""
    source, folder = source.resolve(), folder.resolve()
    if source == folder or any(source.is_relative_to(folder / name) for name in _WRITTEN):
        raise LablibError("The results would land among the submissions. Give --out a folder of its own.")


class Results:
    """Starts a run's results in `folder`, after moving those of the run before to `folder/earlier/N`."""

    def __init__(self, folder: Path, exercises: Sequence[str], seed: int | None) -> None:
        self.folder, self.exercises = folder, exercises
        known = earlier_seed(folder) if seed is None else seed
        self.seed = 1 + secrets.randbelow(10**9) if known is None else known
        self.journal = folder / "unfinished.jsonl"
        self.rows: list[Row] = []
        self.links: dict[str, str] = {}
        self.earlier: Path | None = None
        if old := [folder / name for name in _WRITTEN if (folder / name).exists()]:
            self.earlier = next(path for n in itertools.count(1) if not (path := folder / "earlier" / str(n)).exists())
            self.earlier.mkdir(parents=True)
            for path in old:  # the instructor may have typed marks into them
                path.rename(self.earlier / path.name)
        (folder / "feedback").mkdir(parents=True)
        (folder / "seed.txt").write_text(f"{self.seed}\n", encoding="utf-8")
        gradebook.start_csv(folder / "gradebook.csv", exercises)

    def add(self, rows: list[Row]) -> None:
        """Write one student's feedback page and rows."""
        stem = re.sub(r"\W+", "_", rows[0].student).strip("_")[:50] or "student"
        names = (f"feedback/{stem}{f'_{n}' * (n > 1)}.html" for n in itertools.count(1))
        link = next(name for name in names if not (self.folder / name).exists())
        (self.folder / link).write_text(pages.feedback(rows), encoding="utf-8")
        gradebook.append_csv(self.folder / "gradebook.csv", rows, self.exercises)
        self.links[rows[0].student] = link
        self.rows += rows

    def close(self, n_students: int) -> None:
        """Write the summary and the workbook, for those who have been graded."""
        summary = pages.summary(self.rows, self.links, n_students, self.seed)
        (self.folder / "summary.html").write_text(summary, encoding="utf-8")
        gradebook.write_xlsx(self.folder / "gradebook.xlsx", self.rows, self.exercises)
        if len(self.links) == n_students:
            self.journal.unlink(missing_ok=True)
