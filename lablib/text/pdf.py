"""The running text of a PDF. pypdf gives the lines of each page; what the typesetter added is taken out here."""

import io
import re
from collections import Counter
from collections.abc import Iterator

from lablib.progress import track
from lablib.text.breaks import ENDS_IN_A_STOP
from lablib.text.files import LEAVE_OUT, File, TextError, unpacked
from lablib.text.tokens import WRAPPED, fold, tokenise

_EDGE = 2  # lines at each end of a page that may be running heads
_BROKEN = re.compile(rf"\b(\w+){WRAPPED.pattern}(\w+)")


def texts(file: File, _encoding: str) -> Iterator[str]:
    """The file as one text. A short line that ends in a stop ends a paragraph."""
    import pypdf

    with unpacked(file) as data:
        document = pypdf.PdfReader(io.BytesIO(data.read()))
    pages = [page.extract_text().strip() for page in track(document.pages, f"Reading {file.name}")]
    if sum(not text and bool(page.images) for text, page in zip(pages, document.pages, strict=True)) > len(pages) / 2:
        raise TextError(f"{file} is mostly pictures of text, as a scan is. Run it through OCR first. {LEAVE_OUT}")
    lines = _without_running_heads([[line.strip() for line in page.split("\n") if line.strip()] for page in pages])
    width = sorted(map(len, lines or [""]))[len(lines) * 3 // 4]
    yield _mended(
        "\n".join(line + "\n" * bool(len(line) < 0.85 * width and ENDS_IN_A_STOP.match(line)) for line in lines)
    )


def _without_running_heads(pages: list[list[str]]) -> list[str]:
    """The lines, less those at the edge of a page that are its number, or stand on many pages but for a number."""

    def edges(page: list[str]) -> dict[int, str]:
        places = {*range(len(page))[:_EDGE], *range(len(page))[-_EDGE:]}
        return {i: shape for i in places if (shape := re.sub(r"\d+", "0", page[i])) == "0" or len(page) > 3 * _EDGE}

    seen = Counter(shape for page in pages for shape in set(edges(page).values()))
    running = {shape for shape, count in seen.items() if count >= max(2 if shape == "0" else 3, len(pages) / 3)}
    return [
        line for page in pages for edge in [edges(page)] for i, line in enumerate(page) if edge.get(i) not in running
    ]


def _mended(text: str) -> str:
    """A word that is broken at a line's end is spelled as elsewhere in the text; or else as most such words are."""
    words = set(tokenise(_BROKEN.sub(" ", text)))
    known = Counter(mark for halves in _BROKEN.findall(text) for mark in ("", "-") if fold(mark.join(halves)) in words)

    def mend(found: re.Match[str]) -> str:
        first, second = found.groups()
        if spelled := [word for mark in ("-", "") if fold(word := first + mark + second) in words]:
            return spelled[0]
        own = not ((first + second)[1:].islower() and (first + second).isalpha()) or (known["-"] > 1 and not known[""])
        return first + "-" * (own or words.issuperset([fold(first), fold(second)])) + second

    return _BROKEN.sub(mend, text)
