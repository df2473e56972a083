"""NLTK's corpora, which some recipes read. NLTK itself is not needed."""

import os
from pathlib import Path

from lablib._support.errors import DataError


def corpus(name: str) -> Path:
    """The unpacked folder of the NLTK corpus `name`, under `NLTK_DATA` or else `~/nltk_data`."""
    roots = (os.environ.get("NLTK_DATA") or str(Path.home() / "nltk_data")).split(os.pathsep)
    folders = [Path(root, "corpora", name) for root in roots]
    for folder in folders:
        if folder.is_dir():
            return folder
    raise DataError(
        f"This recipe reads NLTK's {name!r}, and there is no folder {folders[0]}. Run `python -m nltk.downloader "
        f"{name}` and unzip it where it lies, or set NLTK_DATA to the folder that holds corpora/{name}."
    )


def europarl(language: str) -> dict[str, list[str]]:
    """The lines of NLTK's Europarl sample in "finnish" or "english", by day of sitting ("00-01-17").

    A line is about a sentence, with spaces around its punctuation. The languages' lines are not aligned.
    """
    paths = sorted((corpus("europarl_raw") / language).glob("ep-*"))
    if not paths:
        raise DataError(f"{corpus('europarl_raw')} has no files in {language!r}. Unpack the whole corpus there.")
    return {path.stem.removeprefix("ep-"): path.read_text(encoding="utf-8").splitlines() for path in paths}
