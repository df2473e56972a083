"""Cutting text into sentences and words."""

import re
import unicodedata

import regex

# Typographers' apostrophes and hyphens become plain ones; soft hyphens, word joiners and direction marks go.
_PLAIN = {"’": "'", "‘": "'", "ʼ": "'", "‐": "-", "‑": "-"} | dict.fromkeys("\xad\u2060\ufeff\u200e\u200f", "")
_PLAIN |= {ligature: unicodedata.normalize("NFKC", ligature) for ligature in "ﬀﬁﬂﬃﬄﬅﬆ"}
_PLAIN |= {"İ": "i"}  # `lower` would leave a second dot on the i
_IRREGULAR = re.compile(f"[{''.join(_PLAIN)}]")
_ASCII = bytes(range(128))
_ASCII_BREAKS = bytes(b if b > 127 or chr(b).isalnum() or chr(b) in "-'" else ord(" ") for b in range(256))
_OTHER_BREAKS = regex.compile(r"[^\p{L}\p{M}\p{N}\u200c\u200d]")
_LOOSE_HYPHEN, _LOOSE_APOSTROPHE = (re.compile(f"{mark}(?:(?<![^ '-].)|(?![^ '-]))") for mark in "-'")
_LOOSE_MARKS = regex.compile(r"(?<![^ ])[\p{M}\u200c\u200d]+")  # what is left of an emoji, say
_MARK = regex.compile(r"[\p{M}\u200c\u200d]")
_HAN = regex.compile(r"[\p{Han}\p{Hiragana}]")
_UNSPACED = regex.compile(r"(?:[\p{Han}\p{Hiragana}]\p{M}*){5,}")
_CHARACTER = regex.compile(r".\p{M}*")

PARAGRAPH_BREAK = r"\n\s*\n"
SENTENCE_BREAK = (
    r"(?<=[.!?…।؟][\"'”’»)\]]*)(?<!\b(?:\p{Lu}|Mrs?|Ms|Dr|Prof|St|vs|e\.g|i\.e)\.)\s+(?=[^\s\p{Ll}])"
    rf"|(?<=[。！？][」』”）]*)(?=[^」』”）。！？])|{PARAGRAPH_BREAK}"
)


def fold(text: str) -> str:
    """Lower case, with one spelling for each accent (Unicode's NFC), apostrophe and hyphen.

    Examples
    --------
    >>> fold("L’E\\u0301te\\u0301")
    "l'été"
    """
    _require_string(text)
    if text.isascii():
        return text.lower()
    text = unicodedata.normalize("NFC", text)
    for character in set(_IRREGULAR.findall(_beyond_ascii(text))):
        text = text.replace(character, _PLAIN[character])
    return unicodedata.normalize("NFC", text.lower())


def tokenise(text: str) -> list[str]:
    """The words of a text, folded: runs of letters and digits, with the hyphens and apostrophes inside them.

    Chinese and Japanese have no spaces. A run of five or more Han characters and hiragana is too long for a
    word, and is cut into characters; text that has been segmented beforehand thus keeps its words.

    Examples
    --------
    >>> tokenise("'Don’t re-read it,' said the Café's owner -- twice.")
    ["don't", 're-read', 'it', 'said', 'the', "café's", 'owner', 'twice']
    """
    # Blanking what is not a word, then splitting, is several times faster than matching the words one by one.
    text = fold(text)
    others = "" if text.isascii() else "".join(set(_beyond_ascii(text)))
    for character in _OTHER_BREAKS.findall(others):
        text = text.replace(character, " ")
    text = text.encode().translate(_ASCII_BREAKS).decode()
    if _HAN.search(others):
        text = _UNSPACED.sub(lambda run: f" {' '.join(_CHARACTER.findall(run[0]))} ", text)
    if _MARK.search(others):
        text = _LOOSE_MARKS.sub("", text)
    return _LOOSE_APOSTROPHE.sub(" ", _LOOSE_HYPHEN.sub(" ", text)).split()


def sentences(text: str) -> list[str]:
    """The sentences of a text. One ends at a blank line, or at a stop that no lower-case letter follows.

    Examples
    --------
    >>> sentences("Dr. Who met J. Smith at 3.15. They left!")
    ['Dr. Who met J. Smith at 3.15.', 'They left!']
    """
    _require_string(text)
    return [sentence for part in regex.split(SENTENCE_BREAK, text) if (sentence := part.strip())]


def _require_string(text: object) -> None:
    if not isinstance(text, str):
        raise TypeError(f"Expected one string of text, not {type(text).__name__}. For a list, take its items in turn.")


def _beyond_ascii(text: str) -> str:
    return text.encode(errors="surrogatepass").translate(None, _ASCII).decode(errors="surrogatepass")
