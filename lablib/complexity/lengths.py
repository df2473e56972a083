"""Texts that can be compared. Whatever a compressor measures depends on how much text it has seen."""

import bz2
from collections.abc import Mapping

ALIKE = 1.35  # translations of one text into the EU's languages differ in length by less than this factor
SHORTEST = 2000  # characters. With fewer, a compressor has learned next to nothing of a language


def of_like_length(texts: Mapping[str, str]) -> dict[str, str]:
    """The texts as they are, if they hold about as much as each other; or else all cut to the length of the shortest.

    A text holds more if it has both more characters and a larger compressed size. One alone may be due to its script.

    Examples
    --------
    >>> numbers = " ".join(map(str, range(5000)))
    >>> len(of_like_length({"short": numbers[:3000], "long": numbers})["long"])
    3000
    """
    name, shortest = min(texts.items(), key=lambda named: len(named[1]))
    enough = ALIKE * len(bz2.compress(shortest.encode())) + 50  # a sentence more is no difference
    if any(len(text) > ALIKE * len(shortest) and len(bz2.compress(text.encode())) > enough for text in texts.values()):
        if len(shortest) < SHORTEST:
            raise ValueError(
                f"The text {name!r} is too short, at {len(shortest):,} characters, to be compared with the longer "
                "ones. Leave it out, or cut them all to its length."
            )
        return {name: text[: len(shortest)] for name, text in texts.items()}
    return dict(texts)
