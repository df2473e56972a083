"""The texts in JSON: a record on each line, an array of records, or such arrays inside an object."""

import json
from collections.abc import Iterator
from typing import Any

from lablib.text.files import File, TextError, opened, suffix
from lablib.text.tables import key


def texts(file: File, encoding: str, column: str | int | None) -> Iterator[str]:
    """The field `column` of each record, in any letter case: by default, "text"."""
    whole = suffix(file) == ".json"
    for place, value in _values(file, encoding):
        for record in _records(value, column, whole):
            if isinstance(record, str):
                yield record
            elif (found := _field(record, column)) is ...:
                fields = f"its fields are {list(record)[:12]}" if isinstance(record, dict) else f"it is {record!r:.60}"
                raise TextError(
                    f"{place} has a record with no field {column or 'text'!r}; {fields}. Give the name or the "
                    "position of the text with column=...; or give such records an empty text."
                )
            else:
                yield from _strings(found, place)


def _values(file: File, encoding: str) -> Iterator[tuple[str, Any]]:
    """The value of each line, with its place; or that of the whole file, if the first line is not a whole one."""
    with opened(file, encoding) as stream:
        lines = ((number, line) for number, line in enumerate(stream, 1) if line.strip())
        for count, (number, line) in enumerate(lines):
            try:
                try:
                    yield f"{file}, line {number},", json.loads(line)
                except json.JSONDecodeError:
                    yield str(file), json.loads(line.rstrip() + ("" if count else stream.read()))
            except json.JSONDecodeError as error:
                raise TextError(
                    f"{file} is not JSON from line {number} on ({error}). If it is plain text, give format='plain'."
                ) from error


def _records(value: Any, column: str | int | None, whole: bool = False) -> list[Any]:
    """The items of an array; or a record itself; or the records that an object holds.

    The value of a `whole` file is no row, and may have the field itself as well as records that do: a post, say.
    """
    if isinstance(value, dict) and _field(value, column) is not ...:
        arrays = [part for part in value.values() if whole and isinstance(part, list)]
        return [value, *(r for part in arrays for r in part if isinstance(r, dict) and _field(r, column) is not ...)]
    if not whole and _field(value, column) is not ... and not isinstance(value[0], list):
        return [value]
    if isinstance(value, dict):
        parts = [part for part in value.values() if isinstance(part, dict | list)]
        inner = [[record for record in _records(part, column) if not isinstance(record, str)] for part in parts]
        holding = [records for records in inner if any(_field(record, column) is not ... for record in records)]
        return [record for records in holding for record in records] or [value]
    return [item for item in value if item is not None] if isinstance(value, list) else [value]


def _field(record: Any, column: str | int | None) -> Any:
    """What a record has under a name or at a position; `...` if it has no such field."""
    if isinstance(column, int):
        return record[column] if isinstance(record, list) and -len(record) <= column < len(record) else ...
    if not isinstance(record, dict):
        return ...
    name = column or "text"
    return record[name] if name in record else next((record[k] for k in record if key(k) == key(name)), ...)


def _strings(value: Any, place: str) -> list[str]:
    """The texts in a field. It may be a whole column, as pandas writes one; or a list of tokens, which is one text."""
    column = isinstance(value, dict) and all(map(str.isdigit, value))
    items = list(value.values()) if column else value if isinstance(value, list) else [value]
    if any(isinstance(item, dict | list) for item in items):
        raise TextError(f"{place} has {value!r:.60} where a text should be. Name another field with column='...'.")
    found = [str(item) for item in items if item is not None and item == item]  # NaN is a missing text
    return [" ".join(found)] if isinstance(value, list) and not any(" " in item for item in found) else found
