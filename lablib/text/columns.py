"""The texts in one column of a table."""

import re
from collections.abc import Iterator
from itertools import dropwhile

from lablib.text import tables
from lablib.text.files import File, TextError
from lablib.text.tables import Table


def cells(file: File, encoding: str, column: str | int | None) -> Iterator[str]:
    """The cells under a heading, by default "text"; or those at a position, from 0, if there is no header."""
    if isinstance(column, int):
        for table in tables.read(file, encoding):
            whole_lines = column in (0, -1) and _is_prose(table, column)
            yield from _at(tables.cuts(file, encoding)[0] if whole_lines else table, column)
        return
    wanted = {"text": [tables.key(column or "text")]}
    found = tables.read(file, encoding, wanted)
    headed = [(table, header) for table in found if (header := table.header(wanted))]
    if found and not headed:
        start = max((row.filled for row in found[0].head[:5]), key=len)
        raise TextError(
            f"{file} has no column {column or 'text'!r}; its first full row is {[cell[:30] for cell in start]}. Name "
            "the column that holds the text with column='...', or give its position (column=0) if there is no header."
        )
    for table, header in headed:
        yield from (row.cells[header.positions["text"]] for row in table.under(header))


def _is_prose(table: Table, column: int) -> bool:
    """Whether the file has one column, and what looked like its separator is the text's own punctuation."""
    if table.file is None or 2 * table.tight_rows() >= len(table.head):
        return False
    if table.regular_rows() < max(len(table.head), 2):
        return True
    # Even rows, as in "Good food, 5", are a table if the other cells are numbers, or labels that come again.
    texts = {row.cells[column] for row in table.head}
    others = {" ".join(row.cells[:-1] if column else row.cells[1:]) for row in table.head}
    return any(map(str.isalpha, "".join(others))) and not 1 < len(others) <= len(texts) / 2


def _at(table: Table, column: int) -> Iterator[str]:
    """With no header to go by, a comma in the text shows only in uneven rows, or in the space after it."""
    rows = dropwhile(lambda row: len(row.cells) < 2, table.rows()) if column > 0 else table.rows()  # past any title
    punctuation = table.separator in (",", ";")
    tight, width = punctuation and 2 * table.tight_rows() >= len(table.head), None
    spaced = re.compile(rf'{re.escape(table.separator)} +[^\s"]')
    for line, row in rows:
        first, width = width is None, width or len(row)
        loose = tight and line <= len(table.lines) and '"' not in table.lines[line - 1]
        if punctuation and (len(row) != width or (loose and spaced.search(table.lines[line - 1]))):
            raise TextError(
                f"{table.place}, line {line}: it is unclear which {table.separator!r} separate cells and which belong "
                "to the text. Put each text in quotes, as a spreadsheet does on saving, and delete any title. If each "
                "line is one text, give format='plain' and unit='line'."
            )
        if first and not -width <= column < width:
            break
        if -len(row) <= column < len(row):
            yield row[column]
    if not (width and -width <= column < width):
        raise TextError(f"{table.place} has no column {column}. The first is column 0.")
