"""Your own category lists and word pairs, from CSV, TSV or Excel, in the form that `lablib.evaluation` takes."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import zip_longest
from pathlib import Path
from typing import Any, Literal
from zipfile import BadZipFile

import pandas as pd

from lablib.text import TextError, fold
from lablib.text.files import Source
from lablib.text.tables import read_rows

__all__ = ["categories", "pairs"]

MAX_BYTES = 20_000_000
_TITLE_ROWS = 10  # at most, above the headings

# The headings that are understood, as `_key` spells them. For each column, the likelier come first.
_HEADINGS = {
    "word": ["word", "words", "word1", "worda", "w1", "cue", "term"],
    "category": ["category", "categories", "class", "label", "group"],
    "partner": ["partner", "word2", "wordb", "w2", "translation", "synonym", "antonym"],
    "rating": ["rating", "score", "similarity", "relatedness", "humanmean", "mean"],
}
_NUMBER = re.compile(r"[-+]?(\d+[.,]?\d*|[.,]\d+)(e[-+]?\d+)?")

Row = list[str]


def categories(
    path: Source,
    *,
    layout: Literal["list", "columns", "rows"] = "list",
    columns: Sequence[str | int] | None = None,
    sheet: str | None = None,
    encoding: str = "utf-8",
) -> pd.DataFrame:
    """Read words and their categories, as a frame with `word` and `category`, folded as `text.tokenise` folds.

    Parameters
    ----------
    layout
        "list": a row for each word, under the headings *word* and *category*. "columns": a column of words under
        each category's name. "rows": a row for each category, its name first.
    columns
        For a list with other headings: those of the words and of the categories. Or their positions, from 0, if
        there are no headings.
    sheet
        The sheet of a workbook. It is needed only where several sheets would do.

    Examples
    --------
    >>> import tempfile
    >>> with tempfile.TemporaryDirectory() as folder:
    ...     _ = Path(folder, "mine.csv").write_text("My list\\n\\nCategory;Word\\nTree; Oak\\nfish;cod\\n")
    ...     categories(Path(folder, "mine.csv")).to_numpy().tolist()
    [['oak', 'tree'], ['cod', 'fish']]
    """
    if layout not in ("list", "columns", "rows"):
        raise ValueError(f"`layout` is 'list', 'columns' or 'rows', not {layout!r}.")
    if layout != "list" and columns is not None:
        raise ValueError("`columns` belongs to layout='list'. The other layouts use every column.")
    sheets = _sheets(path, sheet, encoding)
    if layout == "list":
        advice = " For a column of words under each category, give layout='columns'; for a row each, layout='rows'."
        entries = _records(sheets, ["word", "category"], [], columns, advice).to_numpy().tolist()
    else:
        entries = list(_grouped(_only(sheets), layout))
    words = [(word.strip(), name) for cell, name in entries for word in re.split("[,;] ", cell) if word.strip()]
    if not words:
        raise TextError(f"{path} has no words in it.")
    return pd.DataFrame(words, columns=["word", "category"]).drop_duplicates(ignore_index=True)


def pairs(
    path: Source, *, columns: Sequence[str | int] | None = None, sheet: str | None = None, encoding: str = "utf-8"
) -> pd.DataFrame:
    """Read pairs of words, as a frame with `word`, `partner` and, if the file has ratings, `rating`.

    The headings may be *word* and *partner*, *word 1* and *word 2*, or the like, and *rating* or *score*.

    Parameters
    ----------
    columns
        For other headings: those of the two words and perhaps of the rating. Or their positions, from 0, if there
        are no headings.
    sheet
        The sheet of a workbook. It is needed only where several sheets would do.
    """
    table = _records(_sheets(path, sheet, encoding), ["word", "partner"], ["rating"], columns)
    if "rating" not in table:
        return table.drop_duplicates(ignore_index=True)
    ratings = table["rating"].str.replace("−", "-")
    commas = ratings.str.contains(",")
    # Beside 7.35, or with nothing to compare it with, 1,234 may be a thousand and more.
    unclear = commas & (ratings.str.contains(".", regex=False).any() or ratings[commas].str.contains(r",\d{3}$").all())
    wrong = table[~ratings.str.fullmatch(_NUMBER) | unclear]
    if len(wrong):
        word, partner, rating = wrong.iloc[0]
        raise TextError(
            f"{path}: the rating of {word!r} and {partner!r} is {rating!r}. Write all ratings as plain numbers such "
            "as 7.5 or 1234, with a decimal point and no thousands separator."
        )
    return table.assign(rating=ratings.str.replace(",", ".").astype(float))


@dataclass(frozen=True)
class _Sheet:
    """The rows of a table that are not empty, folded; and how a message names the table."""

    place: str
    rows: list[Row]


def _sheets(source: Source, name: str | None, encoding: str) -> list[_Sheet]:
    path = Path(source).expanduser()
    if not path.is_file():
        raise TextError(f"There is no file {source} (the current folder is {Path.cwd()}).")
    if path.stat().st_size > MAX_BYTES:
        raise TextError(
            f"{path} is over {MAX_BYTES / 1e6:.0f} MB, too large for a word list. text.read reads a corpus."
        )
    if path.suffix.lower() in (".xls", ".ods", ".numbers"):
        raise TextError(f"{path} is in a format that cannot be read here. Save it as .xlsx or as CSV.")
    if path.suffix.lower() in (".xlsx", ".xlsm"):
        tables = {f"{path}, sheet {title!r}": rows for title, rows in _workbook(path, name).items()}
    else:
        tables = {str(path): read_rows(path, encoding)}
    sheets = [_Sheet(place, [row for row in map(_folded, rows) if any(row)]) for place, rows in tables.items()]
    if not any(sheet.rows for sheet in sheets):
        raise TextError(f"{path} is empty.")
    return [sheet for sheet in sheets if sheet.rows]


def _workbook(path: Path, name: str | None) -> dict[str, Any]:
    """The cells of each visible sheet, or of the named one. A merged cell fills all the rows that it covers."""
    import openpyxl

    try:
        book = openpyxl.load_workbook(path, data_only=True)
    except (BadZipFile, KeyError, OSError) as error:
        raise TextError(f"{path} is not an Excel workbook, or is damaged. If it is text, name it .csv.") from error
    if name is None:
        sheets = [sheet for sheet in book.worksheets if sheet.sheet_state == "visible"]
    elif not (sheets := [sheet for sheet in book.worksheets if _key(sheet.title) == _key(name)]):
        raise TextError(f"{path} has no sheet {name!r}. It has {book.sheetnames}.")
    for sheet in sheets:
        for merged in list(sheet.merged_cells.ranges):
            sheet.unmerge_cells(str(merged))
            for row in range(merged.min_row + 1, merged.max_row + 1):
                sheet.cell(row, merged.min_col, sheet.cell(merged.min_row, merged.min_col).value)
    return {sheet.title: sheet.values for sheet in sheets}


def _folded(row: Sequence[Any]) -> Row:
    return ["" if cell is None else " ".join(fold(str(cell)).replace("\u200b", "").split()) for cell in row]


def _key(heading: object) -> str:
    return re.sub(r"[\W_]", "", fold(str(heading)))


def _only(sheets: list[_Sheet]) -> _Sheet:
    if len(sheets) > 1:
        raise TextError(f"Both {sheets[0].place} and {sheets[1].place} hold a table. Choose one with sheet='...'.")
    return sheets[0]


def _records(
    sheets: list[_Sheet], needed: Row, optional: Row, columns: Sequence[str | int] | None, advice: str = ""
) -> pd.DataFrame:
    """The cells under the wanted headings."""
    names = needed + optional
    if columns is not None and (isinstance(columns, str) or len(columns) not in (len(needed), len(names))):
        raise ValueError(f"`columns` lists the file's headings or positions for {names}, in order; not {columns!r}.")
    if columns is not None and all(isinstance(column, int) for column in columns):
        sheet, header, positions = _only(sheets), [], dict(zip(names, map(int, columns), strict=False))
        rows = _below_titles(sheet.rows)
    else:
        wanted = {name: _HEADINGS[name] for name in names}
        if columns is not None:
            wanted = {name: [_key(column)] for name, column in zip(names, columns, strict=False)}
            needed = list(wanted)
        headed = [(sheet, found) for sheet in sheets if (found := _header(sheet, wanted, needed))]
        if not headed:
            raise TextError(
                f"{sheets[0].place} has no row with the headings {' and '.join(wanted[name][0] for name in needed)}; "
                f"it begins with {_below_titles(sheets[0].rows)[:1]!s:.150}. Add such a row, or name your own headings "
                f"with columns=[...], or give columns={list(range(len(needed)))} if there are none.{advice}"
            )
        sheet, (start, positions) = _only([sheet for sheet, _ in headed]), headed[0][1]
        header, rows = sheet.rows[start], sheet.rows[start + 1 :]
    records = []
    for row in rows:
        if row == header or (sum(map(bool, row)) == 1 and row[0].startswith("#")):
            continue
        if header and any(row[len(header) :]):
            raise TextError(f"{sheet.place}: the row {row} is longer than the header. Quote a cell that has a comma.")
        records.append({name: row[i] if -len(row) <= i < len(row) else "" for name, i in positions.items()})
        if gap := next((name for name, cell in records[-1].items() if not cell), None):
            raise TextError(f"{sheet.place}: the row {row} has no {gap}. Fill it in, or delete the row.")
    if not records:
        raise TextError(f"{sheet.place} has no words under its headings.")
    return pd.DataFrame(records)


def _header(sheet: _Sheet, wanted: dict[str, Row], needed: Row) -> tuple[int, dict[str, int]] | None:
    """The number of the first row with the needed headings, and the position of each wanted one in it."""
    for number, row in enumerate(sheet.rows[: _TITLE_ROWS + 1]):
        keys = list(map(_key, row))
        found = {name: key for name, known in wanted.items() if (key := next((k for k in known if k in keys), None))}
        if set(needed) <= set(found):
            if twice := next((key for key in found.values() if keys.count(key) > 1), None):
                raise TextError(f"{sheet.place} has two columns called {twice!r}. Rename one of them.")
            return number, {name: keys.index(key) for name, key in found.items()}
    return None


def _below_titles(rows: list[Row]) -> list[Row]:
    """The rows from the first that has more than one cell."""
    return rows[next((i for i, row in enumerate(rows) if sum(map(bool, row)) > 1), 0) :]


def _grouped(sheet: _Sheet, layout: str) -> Iterator[Row]:
    """Each word with the name at the head of its column, or of its row."""
    rows = _below_titles(sheet.rows)
    used = [column for column in zip_longest(*rows, fillvalue="") if any(column)]
    for name, *words in used if layout == "columns" else zip(*used, strict=True):
        if not name:
            raise TextError(f"{sheet.place}: {next(filter(None, words))!r} has no category's name before it. Add one.")
        yield from ([word, name] for word in words if word)
