"""What an analysis costs in bits, and the cheapest analysis of a word (thesis 4.2.3)."""

from collections import Counter
from collections.abc import Iterable, Mapping
from itertools import chain

import numpy as np

from lablib._support import arguments
from lablib.complexity import entropy


def description_length(segmented: Iterable[Iterable[str]], bits_per_letter: float = 5) -> tuple[float, float]:
    """A crude two-part code for segmented words (4.2.3): the bits of the lexicon, and of the text given it.

    The lexicon spells each distinct morph once, with a mark at its end. The text pays -log2 p for each morph.

    Examples
    --------
    >>> description_length([["cat"], ["cat", "s"], ["dog"]])
    (50.0, 6.0)
    """
    arguments.number(bits_per_letter=bits_per_letter)
    counts = Counter(chain.from_iterable(arguments.token_lists(segmented=segmented)))
    lexicon = bits_per_letter * sum(len(morph) + 1 for morph in counts)
    return float(lexicon), counts.total() * entropy(list(counts.values()))


def best_split(word: str, morph_counts: Mapping[str, float]) -> list[str]:
    """The most probable way to write a word, new or not, with known morphs; the word itself if there is none.

    Examples
    --------
    >>> best_split("talossani", {"talo": 5, "ssa": 9, "ni": 4, "ta": 1, "lo": 1})
    ['talo', 'ssa', 'ni']
    """
    arguments.string(word=word)
    if not isinstance(morph_counts, Mapping) or not all(0 <= count < np.inf for count in morph_counts.values()):
        raise ValueError("Give the morphs as a dict from each morph to how often it was seen.")
    total = sum(morph_counts.values())
    best: dict[int, tuple[float, list[str]]] = {0: (0.0, [])}  # by the length of the beginning that is covered
    for end in range(1, len(word) + 1):
        ways = [
            (bits - np.log2(morph_counts[word[start:end]] / total), [*morphs, word[start:end]])
            for start, (bits, morphs) in best.items()
            if morph_counts.get(word[start:end], 0) > 0
        ]
        if ways:
            best[end] = min(ways)
    return best[len(word)][1] if len(word) in best else [word]
