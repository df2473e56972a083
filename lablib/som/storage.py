"""A map's file: a NumPy archive that holds no pickle. `docs/maps.md` describes the format."""

import json
import zipfile
import zlib
from pathlib import Path
from typing import Any

import numpy as np

from lablib import archives
from lablib.errors import DataError

KIND, FORMAT = "lablib.som", 1


def write(path: str | Path, description: dict[str, Any], arrays: dict[str, np.ndarray]) -> None:
    """Write a map's description and its arrays."""
    header = json.dumps({"kind": KIND, "format": FORMAT, **description}, default=lambda number: number.item())
    archives.write(path, {"header": header, **arrays})


def read(path: str | Path) -> tuple[dict[str, Any], dict[str, np.ndarray]]:
    """The description and the arrays that `write` was given."""
    try:
        with Path(path).expanduser().open("rb") as file, np.lib.npyio.NpzFile(file, allow_pickle=False) as archive:
            arrays = dict(archive)
        header = json.loads(str(arrays.pop("header")))
        if header["kind"] != KIND:
            raise ValueError
    except (zipfile.BadZipFile, zlib.error, ValueError, KeyError, TypeError, EOFError):
        raise DataError(f"{path} is damaged, or is not a map that SOM.save wrote.") from None
    if header["format"] > FORMAT:
        raise DataError(f"{path} is in format {header['format']}, and this lablib reads up to {FORMAT}. Upgrade it.")
    return header, arrays
