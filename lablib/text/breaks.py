"""Where paragraphs, lines and sentences end. This is the package's one rule for sentences."""

import regex

from lablib._support import arguments

PARAGRAPH = r"\n\s*\n"
LINE = r"\n"

_CLOSERS = r"""["'\p{Pi}\p{Pf}\p{Pe}]"""
_ABBREVIATION = r"(?<![\w'’])(?:\p{Lu}|(?i:mrs?|ms|dr|prof|st|vs|cf|e\.g|i\.e))\."
# Before a lower-case letter, these may well not be an end. Those on the second line are not, if capitals are in use.
_DOUBTFUL = (
    rf"\d\.|\.\p{{L}}\.|\.\.|…|[!?]{_CLOSERS}+|\b(?i:etc)\."
    rf"|\p{{Lu}}(?:[^.!?]|(?<!\p{{L}}{{4}})\.){{0,300}}(?:(?<!\p{{L}}{{7}})\.|[!?]|\.{_CLOSERS}+)"
)
_STOP = (
    rf"[.!?…](?<!{_ABBREVIATION}){_CLOSERS}*+(?:\s+»(?=\s))?+(?=\s+\S)(?!(?=\s+\p{{Ll}})(?<={_DOUBTFUL}))"
    # The stops of other scripts have no second use, and need no space after them. U+104A is the Burmese comma.
    rf"|[^\P{{Sentence_Terminal}}.!?\u104a]++(?:[”’»\p{{Pe}}]|{_CLOSERS}(?=\s))*+(?=\s*\S)"
)
SENTENCE = rf"(?:{_STOP})\K|{PARAGRAPH}"
_ANY_STOP = regex.compile(r"\p{Sentence_Terminal}")
_ENDS_IN_STOP = regex.compile(rf"\p{{Sentence_Terminal}}{_CLOSERS}*$")


def sentences(text: str) -> list[str]:
    """The sentences of a text. One ends at a blank line, or at a stop of any script that is no abbreviation's.

    Where the lines of prose are broken does not matter. Only in text that does without stops, as headlines, lists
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
    return f"{SENTENCE}|{LINE}" if "\n" in text and _without_stops(text) else SENTENCE


def _without_stops(text: str) -> bool:
    """Whether there is less than a stop to 1,000 characters; or lines start with a capital, but end with no stop."""
    if 1000 * len(_ANY_STOP.findall(text)) < len(text):
        return True
    lines = [line for part in text.split("\n") if (line := part.strip())]
    capitals = sum(not line[0].islower() and not line.isupper() and line.lower() != line for line in lines)
    return 0.9 * len(lines) <= capitals > 4 and sum(bool(_ENDS_IN_STOP.search(line)) for line in lines) < len(lines) / 2
