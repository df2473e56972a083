"""Pinned, checksummed downloads into the user's cache."""

import os
import shutil
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from lablib._support.errors import DataError
from lablib.datasets.catalogue import item
from lablib.progress import track

GITHUB = "https://raw.githubusercontent.com"


def cache_folder() -> Path:
    """The folder that downloads go to: `LABLIB_CACHE`, or else the user's cache."""
    import pooch

    return Path(os.environ.get("LABLIB_CACHE") or pooch.os_cache("lablib"))


def location(name: str) -> Path:
    """The folder in which the files of a download lie once they are there."""
    return cache_folder() / name / item(name).version[:12]


def is_fetched(name: str, paths: Iterable[str] | None = None) -> bool:
    """Whether a download, or the given files of it, are in the cache."""
    folder = location(name)
    return all((folder / path).is_file() for path in paths or item(name).files)


def fetch(name: str, paths: Iterable[str] | None = None) -> Path:
    """Download the files of an item that are missing or damaged, and return their folder.

    Parameters
    ----------
    paths
        The files wanted. By default, all of the item's.
    """
    import pooch

    entry = item(name)
    if entry.shipped:
        raise DataError(f"{name!r} comes with the workbook: there is nothing to download.")
    pooch.get_logger().setLevel("WARNING")
    base = os.environ.get("LABLIB_MIRROR", "").rstrip("/") or GITHUB
    for path in track(list(paths or entry.files), f"Getting {name}"):
        address = f"{base}/{entry.source}/{entry.version}/{path}"
        target = location(name) / path
        target.parent.mkdir(parents=True, exist_ok=True)
        downloader = pooch.HTTPDownloader(timeout=30) if "://" in base else _copy
        try:  # pooch writes to a temporary file, and moves it into place only once the checksum fits
            pooch.retrieve(address, entry.files[path], target.name, target.parent, downloader=downloader)
        except ValueError as error:
            raise DataError(
                f"{address} has the wrong checksum, so it was thrown away. Run `lablib data get {name}` to "
                "try again. If that fails too, a proxy, a login page or LABLIB_MIRROR is changing the file."
            ) from error
        except OSError as error:
            raise DataError(
                f"Could not get {address} ({type(error).__name__}). Check your connection and run "
                f"`lablib data get {name}`, or set LABLIB_MIRROR to a folder or address that holds a copy."
            ) from error
    return location(name)


def _copy(source: str, target: str, _pooch: Any) -> None:
    shutil.copyfile(source, target)
