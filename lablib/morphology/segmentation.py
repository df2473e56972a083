"""Training Morfessor Baseline on a text's words (thesis 4.6.1)."""

import io
import random
import threading
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager, redirect_stderr
from dataclasses import dataclass
from functools import partial
from itertools import chain
from typing import Literal, get_args

import morfessor
import numpy as np

from lablib._support import arguments
from lablib.complexity.information import parse_all
from lablib.parallel import each

Training = Literal["tokens", "types"]

_ONE_THREAD = threading.Lock()


@dataclass(frozen=True)
class Segmentation:
    """A text's words as morphs.

    Attributes
    ----------
    morphs
        The morphs of each word type.
    counts
        How often each word type occurs.
    """

    morphs: dict[str, list[str]]
    counts: Counter[str]

    def morph_counts(self) -> Counter[str]:
        """How often each morph occurs in the running text."""
        total: Counter[str] = Counter()
        for word, count in self.counts.items():
            for morph in self.morphs[word]:
                total[morph] += count
        return total

    def lengths(self) -> np.ndarray:
        """The length in letters of each morph of the running text."""
        counts = self.morph_counts()
        return np.repeat([len(morph) for morph in counts], list(counts.values()))

    def morphs_per_word(self) -> float:
        """The mean number of morphs in a word of the running text."""
        return self.morph_counts().total() / self.counts.total()

    def show(self, words: Iterable[str]) -> list[str]:
        """Words of the text with "+" between their morphs."""
        try:
            return ["+".join(self.morphs[word.lower()]) for word in arguments.strings(words=words)]
        except KeyError as error:
            raise ValueError(f"{error} is not in the text, so it has no segmentation.") from None


def segment(tokens: Iterable[str], seed: int | None = 0, train_on: Training = "tokens") -> Segmentation:
    """Train Morfessor Baseline on a list of words.

    Parameters
    ----------
    train_on
        "tokens" weighs a word by its frequency, which fits the thesis's Table 5.2 and keeps frequent words
        whole. "types" counts each word once, splits far more, and is nearer to a linguist's analysis.

    Examples
    --------
    >>> words = [stem + end for stem in ("talo", "auto", "koulu", "kirja") for end in ("", "ssa", "sta", "lla")]
    >>> segment(words).show(["talossa"])
    ['talo+ssa']
    """
    arguments.one_of(get_args(Training), train_on=train_on)
    arguments.whole(seed=seed, least=0, optional=True)
    counts = Counter(arguments.strings(tokens=tokens))
    if not counts or "" in counts:
        raise ValueError("Give a list of one or more words. complexity.words(text) makes one from a text.")
    model = morfessor.BaselineModel()
    model.load_data([(count if train_on == "tokens" else 1, word) for word, count in sorted(counts.items())])
    with _seeded_and_quiet(seed):
        model.train_batch()
    return Segmentation({word: list(model.segment(word)) for word in counts}, counts)


def segment_all(
    texts: Mapping[str, str], seed: int | None = 0, train_on: Training = "tokens"
) -> dict[str, Segmentation]:
    """`segment` each of several texts, in parallel."""
    tokens = [list(chain.from_iterable(parsed)) for parsed in parse_all(texts).values()]
    trained = each(partial(segment, seed=seed, train_on=train_on), tokens, "Training Morfessor")
    return dict(zip(texts, trained, strict=True))


@contextmanager
def _seeded_and_quiet(seed: int | None) -> Iterator[None]:
    """Morfessor shuffles with Python's shared generator, and prints dots to standard error. Lend it both."""
    with _ONE_THREAD, redirect_stderr(io.StringIO()):
        state = random.getstate()
        random.seed(None if seed is None else int(seed))
        try:
            yield
        finally:
            random.setstate(state)
