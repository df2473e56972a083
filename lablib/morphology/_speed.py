"""Morfessor Baseline with its innermost sums remembered: the same arithmetic in the same order, so the same morphs."""

import math
from collections import defaultdict
from functools import lru_cache

from morfessor import baseline

_logfactorial = staticmethod(lru_cache(2**16)(baseline.Encoding._logfactorial))


class _NLogN(dict[int, float]):
    def __missing__(self, n: int) -> float:
        self[n] = n * math.log(n) if n > 1 else 0.0
        return self[n]


class _Lexicon(baseline.LexiconEncoding):
    """Training spends most of its time here, adding and removing the letters of trial morphs."""

    _logfactorial = _logfactorial

    def __init__(self) -> None:
        super().__init__()
        self.atoms: dict[str, int] = defaultdict(int)
        self._nlogn = _NLogN()

    def add(self, morph: str, step: int = 1) -> None:
        atoms, nlogn, total = self.atoms, self._nlogn, self.logtokensum
        for letter in morph:
            before = atoms[letter]
            atoms[letter] = after = before + step
            total = total - nlogn[before] + nlogn[after]
        self.logtokensum: float = total
        self.tokens += step * len(morph)
        self.boundaries += step

    def remove(self, morph: str) -> None:
        self.add(morph, -1)


class _Corpus(baseline.CorpusEncoding):
    _logfactorial = _logfactorial


def baseline_model() -> baseline.BaselineModel:
    """An untrained model with Morfessor's default settings."""
    model = baseline.BaselineModel()
    model._lexicon_coding = _Lexicon()
    model._corpus_coding = _Corpus(model._lexicon_coding)
    return model
