"""A map's file: a NumPy archive that holds no pickle. `docs/maps.md` describes the format."""

import json
from pathlib import Path
from typing import Any

import numpy as np

from lablib._support import archives

KIND, FORMAT = "lablib.som", 1


def write(path: str | Path, description: dict[str, Any], arrays: dict[str, np.ndarray]) -> None:
    """Write a map's description and its arrays."""
    header = json.dumps({"kind": KIND, "format": FORMAT, **description}, default=lambda number: number.item())
    archives.write(path, {"header": header, **arrays})


def read(path: str | Path) -> tuple[dict[str, Any], dict[str, np.ndarray]]:
    """The description and the arrays that `write` was given."""
    with archives.read(path, FORMAT, "a map that SOM.save wrote") as (header, arrays):
        if header["kind"] != KIND:
            raise ValueError
        return header, dict(arrays)
