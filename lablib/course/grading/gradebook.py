"""The gradebook, as CSV and as an Excel workbook with a sheet for marking the written answers."""

import csv
from collections.abc import Sequence
from pathlib import Path

from lablib.course.grading.batch import Row

COLUMNS = ("student", "notebook", "points", "max_points", "problem")
_LONGEST_CELL = 32_000  # Excel's limit is 32,767 characters

Value = str | float | None


def start_csv(path: Path, exercises: Sequence[str]) -> None:
    """Write the header. The byte order mark is what tells Excel that the file is UTF-8."""
    with path.open("w", encoding="utf-8-sig", newline="") as file:
        csv.writer(file).writerow([*COLUMNS, *exercises])


def append_csv(path: Path, rows: Sequence[Row], exercises: Sequence[str]) -> None:
    """Add rows to a file that `start_csv` began."""
    with path.open("a", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows([map(_as_text, _values(row, exercises)) for row in rows])


def write_xlsx(path: Path, rows: Sequence[Row], exercises: Sequence[str]) -> None:
    """Write the workbook. Points typed on its second sheet add up on its first."""
    from openpyxl import Workbook
    from openpyxl.styles import Alignment, Font, PatternFill
    from openpyxl.utils import get_column_letter

    book = Workbook()
    marks, written = book.worksheets[0], book.create_sheet("Written answers")
    marks.title = "Gradebook"
    answers = [
        (row.sheet.name, row.sheet.questions[name].title, number, name)
        for number, row in enumerate(rows)
        if row.sheet
        for name in row.written
    ]
    places: list[list[str]] = [[] for _ in rows]
    written.append(["student", "notebook", "question", "answer", "points", "max_points"])
    for line, (notebook, title, number, name) in enumerate(sorted(answers), start=2):  # question by question
        row = rows[number]
        written.append([row.student, notebook, title, row.written[name], None, row.worth[name]])
        written.cell(line, 4).alignment = Alignment(wrap_text=True)
        written.cell(line, 5).fill = PatternFill("solid", fgColor="FFF3C4")
        places[number].append(f"'{written.title}'!E{line}")
    marks.append([*COLUMNS, *exercises, "written_points", "total"])
    for row in rows:
        marks.append(_values(row, exercises))

    for sheet, wide in ((marks, {"A": 28, "B": 24, "E": 40}), (written, {"A": 28, "B": 24, "D": 90})):
        for cells in sheet.iter_rows():
            for cell in cells:
                if isinstance(cell.value, str):
                    cell.data_type = "s"  # never a formula, whatever it starts with
        for cell in sheet[1]:
            cell.font = Font(bold=True)
            sheet.column_dimensions[cell.column_letter].width = wide.get(cell.column_letter, len(str(cell.value)) + 5)
        sheet.freeze_panes = "B2"
    column = len(COLUMNS) + len(exercises) + 1
    for line, cells in enumerate(places, start=2):
        marks.cell(line, column, f"=SUM({','.join(cells)})" if cells else 0)
        marks.cell(line, column + 1, f"=C{line}+{get_column_letter(column)}{line}")
    book.save(path)


def _values(row: Row, exercises: Sequence[str]) -> list[Value]:
    notebook, most = (row.sheet.name, row.max_points) if row.sheet else ("", None)
    return [row.student, notebook, row.points, most, row.problem[:_LONGEST_CELL], *map(row.earned.get, exercises)]


def _as_text(value: Value) -> str:
    if isinstance(value, str):  # a spreadsheet would run a formula; the apostrophe keeps it text
        return f"'{value}" if value.lstrip().startswith(("=", "+", "-", "@")) else value
    return "" if value is None else f"{value:g}"
