"""Where paragraphs, lines and sentences end. This is the package's one rule for sentences."""

import regex

from lablib._support import arguments

PARAGRAPH = r"\n\s*\n"
LINE = r"\n"

_CLOSERS = r"""["'\p{Pi}\p{Pf}\p{Pe}]"""
_ABBREVIATION = r"(?<![\w'’])(?:\p{Lu}|(?i:mrs?|ms|dr|prof|st|vs|cf|e\.g|i\.e))\."
# The stops of other scripts have no second use, and need no space after them. U+104A is the Burmese comma.
_OTHER_STOP = r"[^\P{Sentence_Terminal}.!?\u104a]"
# Before a lower-case letter these are no end: 15., p.m., "Why?"; nor, where capitals are in use, any that may be none.
_DOUBTFUL = rf"\d\.|\.\p{{L}}\.|\.\.|…|[!?]{_CLOSERS}+|\b(?i:etc)\."
_DOUBTFUL_AMONG_CAPITALS = rf"{_DOUBTFUL}|(?<!\p{{L}}{{7}})\.|[!?]|\.{_CLOSERS}+"

_STOP = regex.compile(rf"[.!?]{_CLOSERS}*(?!\S)|{_OTHER_STOP}")
_AFTER_A_STOP = regex.compile(r"[.!?](?<=\p{L}{3}.)\s+(\p{L})")
ENDS_IN_A_STOP = regex.compile(rf"\p{{Sentence_Terminal}}{_CLOSERS}*$", regex.REVERSE)


def sentences(text: str) -> list[str]:
    """The sentences of a text. One ends at a blank line, or at a stop of any script that is no abbreviation's.

    Where the lines of prose are broken does not matter. Only in text that does without stops, as headlines, chat
    and much verse do, is the end of a line the end of a sentence.

    Examples
    --------
    >>> sentences("Dr. Who met J. Smith\\nat 3.15. They left!")
    ['Dr. Who met J. Smith\\nat 3.15.', 'They left!']
    """
    arguments.string(text=text)
    text = text.replace("\r\n", "\n").replace("\r", "\n")
    return [sentence for part in regex.split(sentence_end(text), text) if (sentence := part.strip())]


def sentence_end(text: str) -> str:
    """The pattern that ends a sentence in this text."""
    doubtful = _DOUBTFUL_AMONG_CAPITALS if _uses_capitals(text) else _DOUBTFUL
    stop = rf"[.!?…](?<!{_ABBREVIATION}){_CLOSERS}*+(?:\s+»(?=\s))?+(?=\s+\S)(?!(?=\s+\p{{Ll}})(?<={doubtful}))"
    other_stop = rf"{_OTHER_STOP}++(?:[”’»\p{{Pe}}]|{_CLOSERS}(?=\s))*+(?=\s*\S)"
    return rf"(?:{stop}|{other_stop})\K|{PARAGRAPH}" + f"|{LINE}" * ("\n" in text and _without_stops(text))


def _uses_capitals(text: str) -> bool:
    """Whether the writer starts sentences with capitals, so that a small letter after a stop tells something."""
    small = [letter.islower() for letter in _AFTER_A_STOP.findall(text)]
    return not text.islower() and sum(small) <= max(1, len(small) / 2)


def _without_stops(text: str) -> bool:
    """Whether stops are rare; or few lines end in one, although the lines were not broken to fit a width."""
    if 1000 * len(_STOP.findall(text)) < len(text):
        return True
    lines = [line for part in text.split("\n") if (line := part.strip())]
    unended = [len(line) for line in lines if not ENDS_IN_A_STOP.match(line)]
    capitals = sum(not line[0].islower() and not line.isupper() and line.lower() != line for line in lines)
    if len(lines) < 5 or len(unended) <= len(lines) / 2:
        return False
    width = sorted(unended)[len(unended) * 9 // 10]
    ragged = sum(length < 0.75 * width - 5 for length in unended) > len(unended) / 2
    return capitals >= 0.9 * len(lines) or (ragged and len(unended) > 0.75 * len(lines))
