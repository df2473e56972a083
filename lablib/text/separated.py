"""Cutting the lines of a CSV or TSV file into cells."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from importlib.util import find_spec, module_from_spec
from typing import Any, NamedTuple

from lablib.text.files import TextError

ONE_COLUMN = "\x1f"  # a separator that no file has
SEPARATORS = "\t;,|"


def _own_csv() -> Any:
    """Python's CSV parser, loaded a second time: a cell may hold a book, and the limit on cells is the module's."""
    spec = find_spec("_csv")
    assert spec and spec.loader
    module = module_from_spec(spec)
    spec.loader.exec_module(module)
    module.field_size_limit(2**31 - 1)
    return module


_csv = _own_csv()


class Row(NamedTuple):
    """The stripped cells of a row, and the number of the line on which it starts."""

    line: int
    cells: list[str]

    @property
    def filled(self) -> list[str]:
        return [cell for cell in self.cells if cell]


def split(lines: Iterable[str], separator: str, quoted: bool, place: str | None = None) -> Iterator[Row]:
    """The rows that are not empty. If a `place` is given, a quote that would swallow the next rows is refused."""
    for start, source, cells in _records(lines, separator, quoted):
        if place and quoted and (len(source) > 1 or source[0].count('"') % 2) and not _is_sound(source, separator):
            raise TextError(
                f'{place}, line {start}: a cell opens with a quote (") that is not closed at its end. Close it, and '
                "double any quote inside the cell, as a spreadsheet does on saving."
            )
        stripped = [cell.strip() if quoted else re.sub('^"([^"]*)"$', r"\1", cell.strip()) for cell in cells]
        if any(stripped):
            yield Row(start, stripped)


def uses_quotes(lines: Iterable[str], separator: str, head: list[str]) -> bool:
    """Whether quotes enclose cells. Tabs and bars need no enclosing, so many programs write quotes as mere text.

    That shows in a quote that breaks the rules, or in one that would join whole rows or their cells.
    """
    if separator in ",;":
        return True
    usual = max(Counter(line.count(separator) for line in head if separator in line).most_common(1), default=[0])[0]
    for _, source, cells in _records(lines, separator, True):
        counts = [line.count(separator) for line in source if line.strip()]
        rows_joined = all(counts) and any(separator in cell and "\n" in cell for cell in cells)
        joined = rows_joined or (any(cells) and counts == [usual] and len(cells) <= usual)
        if joined or ('"' in source[0] and not _is_sound(source, separator)):
            return False
    return True


def _records(lines: Iterable[str], separator: str, quoted: bool) -> Iterator[tuple[int, list[str], list[str]]]:
    """For each row: the number of its first line, its lines, and its cells."""
    source: list[str] = []
    noted = (source.append(line) or line for line in lines)  # type: ignore[func-returns-value]
    quoting = _csv.QUOTE_MINIMAL if quoted else _csv.QUOTE_NONE
    reader = _csv.reader(noted, delimiter=separator, skipinitialspace=True, quoting=quoting)
    for cells in reader:
        yield reader.line_num - len(source) + 1, source, cells
        source.clear()


def _is_sound(source: list[str], separator: str) -> bool:
    try:
        list(_csv.reader(source, delimiter=separator, skipinitialspace=True, strict=True))
    except _csv.Error:
        return False
    return True
