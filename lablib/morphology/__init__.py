"""Splitting words into morphs without being told any, with Morfessor Baseline (thesis 4.6.1 and 5.4)."""

import random
from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import partial
from itertools import chain
from typing import Literal

import morfessor
import numpy as np
import pandas as pd

from lablib.complexity.checks import as_sentences, as_text, as_tokens
from lablib.complexity.information import entropy, parse_all
from lablib.morphology._speed import baseline_model
from lablib.parallel import each

Training = Literal["tokens", "types"]

morfessor.utils.show_progress_bar = False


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
            return ["+".join(self.morphs[word.lower()]) for word in words]
        except KeyError as error:
            raise ValueError(f"{error} is not in the text, so it has no segmentation.") from None


def segment(tokens: Iterable[str], seed: int = 0, train_on: Training = "tokens") -> Segmentation:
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
    if train_on not in ("tokens", "types"):
        raise ValueError(f'train_on is "tokens" or "types", not {train_on!r}.')
    counts = Counter(as_tokens(tokens))
    if isinstance(tokens, str) or not counts or "" in counts:
        raise ValueError("Give a list of one or more words. complexity.words(text) makes one from a text.")
    model = baseline_model()
    model.load_data([(count if train_on == "tokens" else 1, word) for word, count in sorted(counts.items())])
    state = random.getstate()  # Morfessor draws from the global generator
    random.seed(seed)
    try:
        model.train_batch()
    finally:
        random.setstate(state)
    return Segmentation({word: list(model.segment(word)) for word in counts}, counts)


def segment_all(texts: Mapping[str, str], seed: int = 0, train_on: Training = "tokens") -> dict[str, Segmentation]:
    """`segment` each of several texts, in parallel."""
    tokens = [list(chain.from_iterable(parsed)) for parsed in parse_all(texts).values()]
    trained = each(partial(segment, seed=seed, train_on=train_on), tokens, "Training Morfessor")
    return dict(zip(texts, trained, strict=True))


def moments(values: Iterable[float]) -> tuple[float, float, float, float]:
    """Mean, variance, skewness and excess kurtosis. The last two are 0 where the values are all alike."""
    sample = np.asarray(list(values), dtype=float)
    if sample.ndim != 1 or not len(sample) or not np.isfinite(sample).all():
        raise ValueError("Moments need a flat list of one or more finite values.")
    if np.ptp(sample) == 0:
        return float(sample[0]), 0.0, 0.0, 0.0
    standard = (sample - sample.mean()) / sample.std()
    return (
        float(sample.mean()),
        float(sample.var()),
        float(np.mean(standard**3)),
        float(np.mean(standard**4) - 3),
    )


def variables(segmentations: Mapping[str, Segmentation]) -> pd.DataFrame:
    """The seven variables of section 5.4, by language. The last four describe the lengths of morphs."""
    if not isinstance(segmentations, Mapping) or not all(isinstance(s, Segmentation) for s in segmentations.values()):
        raise TypeError("Give segmentations by language, as `segment_all(texts)` returns them.")
    rows = {
        language: (
            len(found.counts),
            found.counts.total(),
            found.morphs_per_word(),
            *moments(found.lengths()),
        )
        for language, found in segmentations.items()
    }
    names = ["types", "tokens", "morphs per word", "mean length", "variance", "skewness", "kurtosis"]
    return pd.DataFrame.from_dict(rows, orient="index", columns=names).rename_axis("language")


def description_length(segmented: Iterable[Iterable[str]], bits_per_letter: float = 5) -> tuple[float, float]:
    """A crude two-part code for segmented words (4.2.3): the bits of the lexicon, and of the text given it.

    The lexicon spells each distinct morph once, with a mark at its end. The text pays -log2 p for each morph.

    Examples
    --------
    >>> description_length([["cat"], ["cat", "s"], ["dog"]])
    (50.0, 6.0)
    """
    if not 0 <= bits_per_letter < np.inf:
        raise ValueError(f"bits_per_letter must be 0 or more, not {bits_per_letter}.")
    counts = Counter(chain.from_iterable(as_sentences(segmented)))
    lexicon = bits_per_letter * sum(len(morph) + 1 for morph in counts)
    return float(lexicon), counts.total() * entropy(list(counts.values()))


def best_split(word: str, morph_counts: Mapping[str, float]) -> list[str]:
    """The most probable way to write a word, new or not, with known morphs; the word itself if there is none.

    Examples
    --------
    >>> best_split("talossani", {"talo": 5, "ssa": 9, "ni": 4, "ta": 1, "lo": 1})
    ['talo', 'ssa', 'ni']
    """
    if not isinstance(morph_counts, Mapping) or not all(0 <= count < np.inf for count in morph_counts.values()):
        raise ValueError("Give the morphs as a dict from each morph to how often it was seen.")
    total = sum(morph_counts.values())
    best: dict[int, tuple[float, list[str]]] = {0: (0.0, [])}  # by the length of the beginning that is covered
    for end in range(1, len(as_text(word)) + 1):
        ways = [
            (bits - np.log2(morph_counts[word[start:end]] / total), [*morphs, word[start:end]])
            for start, (bits, morphs) in best.items()
            if morph_counts.get(word[start:end], 0) > 0
        ]
        if ways:
            best[end] = min(ways)
    return best[len(word)][1] if len(word) in best else [word]
