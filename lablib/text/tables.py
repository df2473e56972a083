"""CSV and TSV files, as spreadsheets and people save them."""

import csv
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import chain, islice

from lablib.text.files import Source, TextError, opened

_SEPARATORS = "\t;,|"
_HEAD = 200  # the lines in which the separator and the header are looked for


def read_rows(path: Source, encoding: str = "utf-8") -> Iterator[list[str]]:
    """The rows of a table that are not empty, with their cells stripped. Every cell stays a string."""
    head = _head(path, encoding)
    separator = max(_SEPARATORS, key=lambda separator: _regularity(_split(head, separator)))
    return (row for _, row in _rows(path, encoding, _declared(head) or separator))


def read_column(path: Source, column: str | int | None, encoding: str = "utf-8") -> Iterator[str]:
    """The cells under a heading, in any letter case; or those at a position, from 0, if there is no header.

    With no `column`, the heading is "text".
    """
    if isinstance(column, int):
        cells = (row[column] for row in read_rows(path, encoding) if -len(row) <= column < len(row))
        first = next(cells, None)
        if first is None:
            raise TextError(f"{path} has no column {column}. The first is column 0.")
        yield from chain([first], cells)
        return
    name = _heading("text" if column is None else column)
    head = _head(path, encoding)
    if not any(line.strip() for line in head):
        return
    # The header is the first of the widest rows that hold the name: a title above it may hold the name too.
    headers = [
        (separator, row)
        for separator in _declared(head) or _SEPARATORS
        for row in _split(head, separator)[:20]
        if name in map(_heading, row)
    ]
    if not headers:
        start = max(islice(read_rows(path, encoding), 5), key=lambda row: sum(map(bool, row)), default=[])
        raise TextError(
            f"{path} has no column {name!r}; its first full row is {[cell[:30] for cell in start]}. Name the column "
            "that holds the text with column='...', or give its position (column=0) if there is no header."
        )
    separator, header = max(headers, key=lambda found: sum(map(bool, found[1])))
    if list(map(_heading, header)).count(name) > 1:
        raise TextError(f"{path} has more than one column {name!r}. Rename one of them.")
    position = list(map(_heading, header)).index(name)
    rows = _rows(path, encoding, separator)
    next((row for _, row in rows if row == header), None)
    for line, row in rows:
        if len(header) == 1:
            yield " ".join(row)
        elif any(row[len(header) :]):
            raise TextError(
                f"{path}, line {line}, has more cells than the header. Put text that holds a {separator!r} in quotes."
            )
        elif position < len(row) and row != header:
            yield row[position]


def _heading(cell: str) -> str:
    return " ".join(cell.replace("_", " ").split()).casefold()


def _head(path: Source, encoding: str) -> list[str]:
    csv.field_size_limit(2**31 - 1)  # a cell may hold a whole book
    with opened(path, encoding) as stream:
        return list(islice(stream, _HEAD))


def _declared(head: list[str]) -> str:
    """The separator that Excel's optional first line, "sep=;", declares."""
    match = re.fullmatch(r'"?sep=(.)"?\n?', head[0], re.IGNORECASE) if head else None
    return match[1] if match else ""


def _split(lines: Iterable[str], separator: str) -> list[list[str]]:
    rows = ([cell.strip() for cell in row] for row in csv.reader(lines, delimiter=separator, skipinitialspace=True))
    return [row for row in rows if any(row)]


def _regularity(rows: list[list[str]]) -> int:
    """How many rows share the commonest number of cells above one."""
    return max(Counter(len(row) for row in rows if len(row) > 1).values(), default=0)


def _rows(path: Source, encoding: str, separator: str) -> Iterator[tuple[int, list[str]]]:
    """Each row that is not empty, with the number of the line on which it starts."""
    declared = bool(_declared(_head(path, encoding)))
    with opened(path, encoding) as stream:
        lines: list[str] = []
        reader = csv.reader(_noting(stream, lines), delimiter=separator, skipinitialspace=True)
        for row in reader:
            start = reader.line_num - len(lines) + 1
            if len(lines) > 1 or lines[0].count('"') % 2:
                _check_quotes(lines, separator, f"{path}, line {start}")
            lines.clear()
            cells = [cell.strip() for cell in row]
            if any(cells) and not (declared and start == 1):
                yield start, cells


def _noting(stream: Iterable[str], lines: list[str]) -> Iterator[str]:
    for line in stream:
        lines.append(line)
        yield line


def _check_quotes(lines: list[str], separator: str, place: str) -> None:
    """A quote that is never closed would silently swallow the rows after it."""
    try:
        list(csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=True))
    except csv.Error as error:
        raise TextError(
            f'{place}: a cell opens with a quote (") that is not closed at its end. Close it, and double any quote '
            "inside the cell, as a spreadsheet does on saving."
        ) from error
