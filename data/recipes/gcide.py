"""Running text from GCIDE, the free dictionary that grew out of Webster's of 1913."""

import gzip
import os
import re
from collections.abc import Iterator
from pathlib import Path

import pooch

from lablib._support.errors import DataError

_SHA256 = "3e6b2cdcbc1b3664c2f1466e3c8e44012e815c4c67fa83fa61f39777cd6e8517"
_ENTRY = re.compile(r"^(\S[^\\\n]*) \\[^\\]*\\", re.MULTILINE)  # Dog \Dog\
_BRACKETS = re.compile(r"\[[^\[\]]*\]")  # etymologies, inflections, sources and accents
_NOISE = re.compile(r"\\[^\\]*\\|--\s?[A-Z].*|^\s*\d+\.|\([^()]*\)|\b(?:See|Cf\.)\s[^.]*\.?")


def definitions() -> Iterator[str]:
    """Each definition, after its headword; and each note and quotation.

    The lists of synonyms, and the senses that GCIDE took from WordNet, are left out: the workbook's synonym and
    antonym tests come from WordNet.
    """
    path = Path(os.environ.get("LABLIB_GCIDE", "/usr/share/dictd/gcide.dict.dz"))
    if not path.is_file() or pooch.file_hash(str(path)) != _SHA256:
        raise DataError(
            f"{path} is not GCIDE 0.48.5. Install Debian's or Ubuntu's package dict-gcide, or set LABLIB_GCIDE to "
            "its file gcide.dict.dz."
        )
    parts = _ENTRY.split(gzip.decompress(path.read_bytes()).decode("latin-1"))
    for headword, entry in zip(parts[1::2], parts[2::2], strict=True):
        for place, paragraph in enumerate(re.split(r"\n\s*\n", entry)):
            if "WordNet" in paragraph or paragraph.lstrip().startswith("Syn"):
                continue
            defines = place == 0 or re.match(r"\s*\d+\.", paragraph)
            # The inner brackets go first, and they spell accents, so they leave no space.
            plain = _BRACKETS.sub("", _BRACKETS.sub("", paragraph))
            if place == 0:
                plain = plain.partition("\n")[2]  # the first line holds pronunciation and grammar
            if plain := " ".join(_NOISE.sub(" ", plain).split()).removeprefix("Note: "):
                yield f"{headword} {plain}" if defines else plain
