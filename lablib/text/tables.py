"""Tables as spreadsheets and people save them: which separator, which sheet, and which row is the header."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import chain, islice
from typing import NamedTuple

import regex

from lablib.text import separated
from lablib.text.files import File, TextError, opened, suffix, unpacked
from lablib.text.separated import ONE_COLUMN, SEPARATORS, Row
from lablib.text.tokens import fold

Headings = Mapping[str, Sequence[str]]  # for each wanted column, the keys that it may go by, the likeliest first

_HEAD = 200  # lines in which the separator is looked for
_UNSPACED = r"[\p{Han}\p{Hiragana}\p{Katakana}\p{Thai}]"
_TITLE_ROWS = 20  # at most, above the header


def key(heading: object) -> str:
    """A heading without what does not matter in one: letter case, spaces and punctuation."""
    return re.sub(r"[\W_]", "", fold(str(heading))) or str(heading).strip()


class Header(NamedTuple):
    """The row of headings, and the position in it of each wanted column."""

    row: Row
    positions: dict[str, int]


@dataclass(frozen=True)
class Table:
    """A sheet, whose rows are all in `head`; or a file that is cut at `separator`, with its first `lines` and rows."""

    place: str
    head: list[Row]
    file: File | None = None
    encoding: str = ""
    separator: str = ""
    lines: Sequence[str] = ()

    def rows(self) -> Iterator[Row]:
        """Each row that is not empty."""
        if self.file is None:
            yield from self.head
            return
        with opened(self.file, self.encoding) as stream:
            quoted = separated.uses_quotes(stream, self.separator, list(self.lines))
        with opened(self.file, self.encoding) as stream:
            lines = chain(self.lines, islice(stream, len(self.lines), None))
            yield from separated.split(lines, self.separator, quoted, self.place)

    def header(self, wanted: Headings) -> Header | None:
        """The row that holds the wanted headings. A title may hold them too, so it is the first that fits best."""
        found = [
            Header(row, positions)
            for row in self.head[: _TITLE_ROWS + 1]
            if len(positions := positions_in(row, wanted)) == len(wanted)
        ]
        return max(found, key=lambda header: self.fit(header.row), default=None)

    def fit(self, header: Row) -> tuple[bool, bool, bool]:
        """How well a row serves as the header: it has rows like itself below it, and is neither a note nor a title."""
        below = [(len(row.cells) > 1) == (len(header.cells) > 1) for row in self.head if row.line > header.line]
        wide = any(header.cells[1:]) and not self.is_phrase(header)
        return 0 < len(below) <= 2 * sum(below), not header.filled[0].endswith(":"), wide

    def is_phrase(self, row: Row) -> bool:
        """Whether a row is one cell, or reads like prose with commas in it."""
        spaced = self.file is not None and not self._is_tight(row)
        return len(row.cells) == 1 or (spaced and any(cell.count(" ") > 2 for cell in row.cells))

    def under(self, header: Header) -> Iterator[Row]:
        """The rows below a header, less its repeats, each as long as it is."""
        names = header.row.cells
        for position in header.positions.values():
            if list(map(key, names)).count(key(names[position])) > 1:
                raise TextError(f"{self.place} has more than one column {names[position]!r}. Rename one of them.")
        for line, cells in self.rows():
            if line <= header.row.line or (len(names) > 1 and cells == names):
                continue
            if any(cells[len(names) :]):
                raise TextError(
                    f"{self.place}, line {line}, has more cells than the header. Put text that holds a "
                    f"{self.separator!r} in quotes."
                )
            yield Row(line, cells + [""] * (len(names) - len(cells)))

    def regular_rows(self) -> int:
        """How many rows of the head share the commonest number of cells above one."""
        return max(Counter(len(row.cells) for row in self.head if len(row.cells) > 1).values(), default=0)

    def tight_rows(self) -> int:
        """How many hold the separator as prose never does."""
        return sum(map(self._is_tight, self.head))

    def _is_tight(self, row: Row) -> bool:
        """Prose has a space after a comma, except in numbers and in scripts without spaces; and it quotes no cell."""
        mark = regex.escape(self.separator)
        tight = rf"""{mark}(?!["'”’]?(?:\s|$))(?!(?<=\d.)\d)(?!(?<={_UNSPACED}.){_UNSPACED})|^"[^"]*"{mark}"""
        line = self.lines[row.line - 1].strip(" \n")
        return len(row.cells) > 1 and (self.separator in "\t|" or bool(regex.search(tight, line)))


def positions_in(row: Row, wanted: Headings) -> dict[str, int]:
    """The position of each wanted column that a row of headings has."""
    keys = [key(cell[:100]) for cell in row.cells]
    found = {name: next((known for known in choices if known in keys), None) for name, choices in wanted.items()}
    return {name: keys.index(known) for name, known in found.items() if known}


def read(
    file: File, encoding: str, wanted: Headings | None = None, sheet: str | None = None, *, fill: bool = False
) -> list[Table]:
    """The sheets of a workbook that are not empty; or a text file, cut at the separator that suits it best.

    With `fill`, a merged cell fills all the rows that it covers.
    """
    if suffix(file) in (".xlsx", ".xlsm"):
        return [table for table in _sheets(file, sheet, fill) if table.head]
    tables = cuts(file, encoding)

    def merit(table: Table) -> tuple[object, int]:
        header = table.header(wanted) if wanted else None
        evidence = 0 if header and table.is_phrase(header.row) else table.regular_rows() + table.tight_rows()
        return table.fit(header.row) if header else (), evidence

    return [table for table in [max(tables, key=merit)] if table.head]


def cuts(file: File, encoding: str) -> list[Table]:
    """A text file as one column, and cut at each separator; or only at the one that Excel's "sep=;" declares."""
    with opened(file, encoding) as stream:
        lines = list(islice(stream, _HEAD))
    if declared := re.fullmatch(r'"?sep=(.)"?\s*', "".join(lines[:1]), re.IGNORECASE):
        lines[0] = "\n"
    tables = []
    for separator in declared[1] if declared else ONE_COLUMN + SEPARATORS:
        head = separated.split(lines, separator, separated.uses_quotes(lines, separator, lines))
        tables.append(Table(str(file), list(head), file, encoding, separator, lines))
    return tables


def _sheets(file: File, name: str | None, fill: bool) -> Iterator[Table]:
    """Each visible sheet, or the named one. An error such as #N/A is an empty cell."""
    import openpyxl
    from openpyxl.utils.escape import unescape

    try:
        with unpacked(file) as data:
            book = openpyxl.load_workbook(data, data_only=True)
    except (TextError, KeyError) as error:
        raise TextError(f"{file} is not an Excel workbook, or is damaged. If it is text, name it .csv.") from error
    sheets = [s for s in book.worksheets if (s.sheet_state == "visible" if name is None else key(s.title) == key(name))]
    if not sheets:
        raise TextError(f"{file} has no sheet {name!r}. It has {book.sheetnames}.")
    for sheet in sheets:
        for merged in list(sheet.merged_cells.ranges) if fill else ():
            sheet.unmerge_cells(str(merged))
            for row in range(merged.min_row + 1, merged.max_row + 1):
                sheet.cell(row, merged.min_col, sheet.cell(merged.min_row, merged.min_col).value)
        values = ([None if cell.data_type == "e" else cell.value for cell in row] for row in sheet.iter_rows())
        cells = (["" if value is None else unescape(str(value)).strip() for value in row] for row in values)
        yield Table(f"{file}, sheet {sheet.title!r}", [Row(line, row) for line, row in enumerate(cells, 1) if any(row)])
