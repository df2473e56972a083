"""Saving arrays so that a failure never costs an older file."""

import os
import uuid
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import numpy as np

from lablib.errors import DataError


def write(path: str | os.PathLike[str], arrays: Mapping[str, Any]) -> None:
    """Write a compressed .npz with no pickle in it. A file that is there is replaced only once the new one is whole."""
    target = Path(path).expanduser().resolve()
    if not target.parent.is_dir() or target.is_dir():
        raise DataError(f"Cannot save to {path}: give the name of a file in a folder that exists.")
    temporary = target.with_name(f".{uuid.uuid4().hex}.part")
    try:
        with temporary.open("wb") as stream:
            np.savez_compressed(stream, allow_pickle=False, **arrays)
        temporary.replace(target)
    finally:
        temporary.unlink(missing_ok=True)
