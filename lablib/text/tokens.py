"""Cutting text into words, and giving each word one spelling."""

import re
import unicodedata
from functools import lru_cache

import regex

from lablib._support import arguments
from lablib.text import languages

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
_DOTLESS = ("tr", "az", "crh", "gag")  # Turkish and its kin, in which the capital of i is İ, and I is that of ı
# A hyphen at the end of a line is inside a word, unless a conjunction follows: "pre- and post-war".
WRAPPED = re.compile(r"-(?<=\w-) ?\r?\n[ \t]*(?!(?:and|or|ja|tai|sekä|und|oder|bzw\.|och|og|eller|en|või|és)\s)(?=\w)")


def fold(text: str, language: str | None = None) -> str:
    """Lower case, with one spelling for each accent (Unicode's NFC), apostrophe and hyphen.

    Examples
    --------
    >>> fold("L’E\\u0301te\\u0301")
    "l'été"
    >>> fold("IŞIK", "Turkish")
    'ışık'
    """
    arguments.string(text=text)
    if language is not None and languages.code(language) in _DOTLESS:
        text = unicodedata.normalize("NFC", text).replace("I", "ı")
    if text.isascii():
        return text.lower()
    return unicodedata.normalize("NFC", _regular(text).lower())


def _regular(text: str) -> str:
    text = unicodedata.normalize("NFC", text)
    for character in set(_IRREGULAR.findall(_beyond_ascii(text))):
        text = text.replace(character, _PLAIN[character])
    return text


def tokenise(text: str, language: str | None = None) -> list[str]:
    """The words of a text, folded: runs of letters and digits, with the hyphens and apostrophes inside them.

    Chinese and Japanese have no spaces. A run of five or more Han characters and hiragana is too long for a
    word, and is cut into characters; text that has been segmented beforehand thus keeps its words.

    Examples
    --------
    >>> tokenise("'Don’t re-read it,' said the Café's owner -- twice.")
    ["don't", 're-read', 'it', 'said', 'the', "café's", 'owner', 'twice']
    """
    return _cut(fold(text, language))


def for_lemmas(text: str, language: str) -> list[str]:
    """The words of a text as `lemma` needs them: folded, unless a capital tells "Tag" (day) from "tag" (meet!)."""
    return _cut(_regular(text)) if languages.code(language) in ("de", "lb") else tokenise(text, language)


def _cut(text: str) -> list[str]:
    # Blanking what is not a word, then splitting, is several times faster than matching the words one by one.
    text = unwrap(text)
    others = "" if text.isascii() else "".join(set(_beyond_ascii(text)))
    for character in _OTHER_BREAKS.findall(others):
        text = text.replace(character, " ")
    text = text.encode().translate(_ASCII_BREAKS).decode()
    if _HAN.search(others):
        text = _UNSPACED.sub(lambda run: f" {' '.join(_CHARACTER.findall(run[0]))} ", text)
    if _MARK.search(others):
        text = _LOOSE_MARKS.sub("", text)
    return _LOOSE_APOSTROPHE.sub(" ", _LOOSE_HYPHEN.sub(" ", text)).split()


def unwrap(text: str) -> str:
    """A text in which the words that were broken at their own hyphen, to fit a line, are whole again."""
    return WRAPPED.sub("-", text) if "\n" in text else text


def lemma(word: str, language: str) -> str:
    """The dictionary form of a word, folded, by simplemma. It sees no context, so it sometimes errs.

    Examples
    --------
    >>> lemma("houses", "en")
    'house'
    """
    arguments.string(word=word, language=language)
    return _lemma(word, language) if word else word


@lru_cache(1 << 19)
def _lemma(word: str, language: str) -> str:
    import simplemma

    try:
        code = languages.code(language)
        return fold(simplemma.lemmatize(word, "hbs" if code in ("bs", "hr", "sr") else code), code)
    except ValueError as error:
        raise ValueError(f"There is no lemmatiser for {language!r}. Use a code such as 'fi', 'en' or 'de'.") from error


def _beyond_ascii(text: str) -> str:
    return text.encode(errors="surrogatepass").translate(None, _ASCII).decode(errors="surrogatepass")
