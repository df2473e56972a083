"""Texts that can be compared. Whatever a compressor measures depends on how much text it has seen."""

import bz2
from collections.abc import Mapping

ALIKE = 1.35  # translations of one text into the EU's languages differ in length by less than this factor


def of_like_length(texts: Mapping[str, str]) -> dict[str, str]:
    """The texts as they are, if they hold about as much as each other; or else all cut to the length of the shortest.

    A text holds more if it has both more characters and a larger compressed size. One alone may be due to its script.

    Examples
    --------
    >>> of_like_length({"short": "one two", "long": " ".join(map(str, range(1000)))})
    {'short': 'one two', 'long': '0 1 2 3'}
    """
    shortest = min(texts.values(), key=len)
    enough = ALIKE * len(bz2.compress(shortest.encode())) + 50  # a sentence more is no difference
    if any(len(text) > ALIKE * len(shortest) and len(bz2.compress(text.encode())) > enough for text in texts.values()):
        return {name: text[: len(shortest)] for name, text in texts.items()}
    return dict(texts)
