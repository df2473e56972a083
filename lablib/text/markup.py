"""The running text of web pages, Word files, PDFs and subtitles, each by a library that knows the format."""

import html
import io
import re
from collections.abc import Iterator
from html.entities import html5

from lablib.progress import track
from lablib.text.files import LEAVE_OUT, File, TextError, opened, unpacked
from lablib.text.tokens import WRAPPED, fold, tokenise

_BLOCKS = (
    "address|article|aside|blockquote|caption|center|dd|details|div|dl|dt|fieldset|figcaption|figure|footer|form|h[1-6]"
    "|header|hr|label|legend|li|main|nav|ol|option|p|pre|section|summary|table|td|th|title|tr|ul"
)
_INLINE = "a|abbr|b|big|cite|code|del|em|font|i|img|ins|mark|q|s|small|span|strong|sub|sup|tbody|thead|tt|u"
_ATTRIBUTES = r"""(?:\s+[\w:-]+=(?:"[^"<>]*"|'[^'<>]*'|[^\s<>]+))*"""
_TAG = re.compile(rf"</?(?:(?P<block>{_BLOCKS})|(?P<line>br)|{_INLINE}){_ATTRIBUTES}\s*/?>", re.IGNORECASE)
_ENTITY = re.compile(r"&(#\d{1,7};|#[xX][\da-fA-F]{1,6};|\w+;)")
_UNSEEN = "script, style, template, noscript, svg, rt, rp, a[href^='#footnote-'], a[href^='#endnote-']"


def prose(text: str) -> str:
    """Text without the HTML that scraping leaves in it. Only whole tags and entities count: "a<b" and "R&D" stay.

    Examples
    --------
    >>> prose("Fish &amp; chips<br />all&nothing, <i>if</i> a<b")
    'Fish & chips\\nall&nothing, if a<b'
    """
    text = _TAG.sub(lambda tag: "\n\n" if tag["block"] else "\n" if tag["line"] else "", text)
    return _ENTITY.sub(
        lambda found: html.unescape(found[0]) if found[1] in html5 or "#" in found[1] else found[0], text
    )


def web_page(file: File, encoding: str) -> Iterator[str]:
    """What a browser would show of a page."""
    from bs4.dammit import EncodingDetector

    with unpacked(file) as data:
        declared = EncodingDetector.find_declared_encoding(data.read(4096), is_html=True) or "utf-8"
    # Browsers take Latin-1 to mean cp1252, and so do the pages.
    named = encoding if declared.startswith("utf") else "cp1252" if declared == "iso-8859-1" else declared
    with opened(file, named) as stream:
        yield _shown(stream.read())


def markdown(file: File, encoding: str) -> Iterator[str]:
    """Markdown as it is shown: without its marks and the addresses of its links."""
    from markdown_it import MarkdownIt

    with opened(file, encoding) as stream:
        yield _shown(MarkdownIt("js-default", {"breaks": True, "html": True}).render(stream.read()))


def word(file: File, _encoding: str) -> Iterator[str]:
    """A Word document with its tables, text boxes and notes, and with tracked changes accepted."""
    import mammoth

    with unpacked(file) as data:
        yield _shown(mammoth.convert_to_html(data, convert_image=lambda _: []).value)


def pdf(file: File, _encoding: str) -> Iterator[str]:
    """The text of a PDF, without page numbers, and with the words whole that were broken at the end of a line."""
    import pypdf

    with unpacked(file) as data:
        document = pypdf.PdfReader(io.BytesIO(data.read()))
    pages = [page.extract_text().strip() for page in track(document.pages, f"Reading {file.name}")]
    if sum(not text and bool(page.images) for text, page in zip(pages, document.pages, strict=True)) > len(pages) / 2:
        raise TextError(f"{file} is mostly pictures of text, as a scan is. Run it through OCR first. {LEAVE_OUT}")
    text = "\n".join(re.sub(r"\A\d+\n|\n\d+\Z", "", page) if len(pages) > 1 else page for page in pages if page)
    broken = re.compile(rf"\b(\w+){WRAPPED.pattern}(\w+)")
    words = set(tokenise(broken.sub(" ", text)))

    def mend(found: re.Match[str]) -> str:
        """The hyphen is the word's own if the rest of the text spells it so, or knows only its two halves."""
        halves = list(map(fold, found.groups()))
        own = "-".join(halves) in words or ("".join(halves) not in words and words.issuperset(halves))
        return ("-" * own).join(found.groups())

    yield broken.sub(mend, text)


def subrip(file: File, encoding: str) -> Iterator[str]:
    """The lines of .srt subtitles, without numbers, times and styles."""
    import srt

    with opened(file, encoding) as stream:
        yield prose(re.sub(r"\{\\[^{}]*\}", "", "\n".join(cue.content for cue in srt.parse(stream.read()))))


def web_subtitles(file: File, encoding: str) -> Iterator[str]:
    """The lines of .vtt subtitles."""
    import webvtt

    with opened(file, encoding) as stream:
        yield prose("\n".join(cue.text for cue in webvtt.from_buffer(io.StringIO(stream.read())).captions))


def _shown(page: str) -> str:
    """The text of some HTML, with a blank line around each block."""
    from bs4 import BeautifulSoup

    soup = BeautifulSoup(f"<html>{page}", "html.parser")
    for unseen in soup.select(_UNSEEN):
        unseen.extract()
    for string in list(soup.strings):
        if not string.find_parent("pre"):
            string.replace_with(re.sub(r"[ \t\n]+", " ", string))
    for tag in soup.find_all(re.compile(f"^(?:{_BLOCKS}|br)$")):
        tag.insert(0, "\n" if tag.name == "br" else "\n\n")
        tag.append("" if tag.name == "br" else "\n\n")
    return soup.get_text()


def without_wiki_markup(source: str) -> str:
    """The running text of a Wikipedia article."""
    from gensim.corpora.wikicorpus import filter_wiki

    return str(filter_wiki(source))
