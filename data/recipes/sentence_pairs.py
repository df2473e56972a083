"""Finnish sentences with their English translations, from three sources. None of this text is shipped."""

import html
import os
import re
from collections.abc import Iterator
from pathlib import Path

from lablib._support.errors import DataError
from lablib.bilingual import align
from lablib.datasets import download
from lablib.datasets.catalogue import item

from . import nltk_data

Pair = tuple[str, str]

_INCOMPLETE_DAYS = {"00-01-19", "00-01-20", "00-01-21", "00-02-17"}
_HELP_ELEMENT = re.compile(r'<(p|h\d) id="((?:par|hd)_id[^"]*)"[^>]*>(.*?)</\1>', re.S)


def by_source() -> dict[str, list[Pair]]:
    """Each source's distinct pairs, Finnish first."""
    sources = {"parliament": parliament(), "news": news(), "software help": software_help()}
    return {name: list(dict.fromkeys(pairs)) for name, pairs in sources.items()}


def parliament() -> Iterator[Pair]:
    """NLTK's sample of Europarl, aligned day by day."""
    finnish, english = nltk_data.europarl("finnish"), nltk_data.europarl("english")
    for day in sorted(set(finnish) - _INCOMPLETE_DAYS):
        yield from align(finnish[day], english[day])


def news() -> Iterator[Pair]:
    """The WMT news test sets, which are aligned line by line."""
    folder = download.fetch("wmt-finnish")
    for path in item("wmt-finnish").files:
        if path.endswith(".fi"):
            sides = [(folder / path).with_suffix(end).read_text(encoding="utf-8") for end in (".fi", ".en")]
            yield from zip(*(side.rstrip("\n").split("\n") for side in sides), strict=True)


def software_help() -> Iterator[Pair]:
    """LibreOffice's help pages, where a paragraph has the same id in every language."""
    root = Path(os.environ.get("LIBREOFFICE_HELP") or "/usr/share/libreoffice/help")
    if not ((root / "fi").is_dir() and (root / "en-US").is_dir()):
        raise DataError(
            f"{root} has no folders fi and en-US. Run `apt-get download libreoffice-help-fi libreoffice-help-en-us`, "
            "unpack both with `dpkg -x FILE DIR`, and set LIBREOFFICE_HELP to DIR/usr/share/libreoffice/help."
        )
    for page in sorted((root / "fi").glob("text/**/*.html")):
        finnish, english = _paragraphs(page), _paragraphs(root / "en-US" / page.relative_to(root / "fi"))
        # A paragraph that nobody has translated stands in English on both pages.
        yield from ((finnish[key], english[key]) for key in finnish if finnish[key] != english.get(key, finnish[key]))


def _paragraphs(page: Path) -> dict[str, str]:
    found = _HELP_ELEMENT.findall(page.read_text(encoding="utf-8"))
    return {key: " ".join(html.unescape(re.sub("<[^>]*>", " ", body)).split()) for _, key, body in found}
