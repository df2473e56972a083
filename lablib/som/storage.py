"""A map's file: a NumPy archive that holds no pickle. `docs/maps.md` describes the format."""

import json
from dataclasses import asdict
from numbers import Integral
from pathlib import Path
from typing import Any

import numpy as np

from lablib._support import archives
from lablib.som.grid import Grid

KIND, FORMAT = "lablib.som", 1


def write(som: Any, path: str | Path) -> None:
    """Write a trained map."""
    settings = som.get_params()
    arrays = {name: vars(som)[f"{name}_"] for name in ("weights", "history") if hasattr(som, f"{name}_")}
    if not isinstance(som.init, str):
        arrays["init"] = np.asarray(settings.pop("init"), dtype=float)
    if not isinstance(som.random_state, Integral):
        settings["random_state"] = None
    header = {"kind": KIND, "format": FORMAT, "settings": settings, "grid": asdict(som.grid_), "path": som.path_}
    header["features"] = list(getattr(som, "feature_names_in_", []))
    archives.write(path, {"header": json.dumps(header, default=lambda number: number.item()), **arrays})


def read(kind: type, path: str | Path) -> Any:
    """The map that `write` was given, as an instance of `kind`."""
    with archives.read(path, FORMAT, "a map that SOM.save wrote") as (header, arrays):
        if header["kind"] != KIND:
            raise ValueError
        som = kind(**header["settings"])
        som.init = arrays.get("init", som.init)
        som.grid_, som.weights_, som.path_ = Grid(**header["grid"]), arrays["weights"], header.get("path")
        som.n_features_in_ = som.weights_.shape[1]
        if "history" in arrays:
            som.history_ = arrays["history"]
        if header["features"]:
            som.feature_names_in_ = np.array(header["features"], dtype=object)
        return som
