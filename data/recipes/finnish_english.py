"""The Finnish-English count tables, of word forms and of lemmas."""

import pandas as pd

from lablib import bilingual
from lablib.datasets import bilingual_tables

from . import sentence_pairs

# A row sums the unordered words of at least this many pairs, so that no row gives a sentence away.
MIN_PAIRS = 5


def build() -> None:
    """Count with the thesis's 10,000 words and 1,000 features for each language; half as many lemmas suffice."""
    sources = sentence_pairs.by_source()
    bilingual_tables.SOURCES.parent.mkdir(exist_ok=True)
    sizes = {}
    pairs: dict[tuple[str, ...], sentence_pairs.Pair] = {}
    for name, found in sources.items():
        # Pairs that differ only in numbers or punctuation count once.
        fresh = {tuple(words): pair for words, pair in zip(bilingual.contexts(found), found, strict=True)}
        codes = {words: [bilingual.untag(word)[0] for word in words] for words in fresh}
        fresh = {words: pair for words, pair in fresh.items() if len(set(codes[words])) == 2 and words not in pairs}
        finnish = sum(codes[words].count("fi") for words in fresh)
        sizes[name] = len(fresh), finnish, sum(map(len, fresh)) - finnish
        pairs |= fresh
    table = pd.DataFrame(sizes, index=["pairs", "Finnish tokens", "English tokens"]).T.rename_axis("source")
    table.to_csv(bilingual_tables.SOURCES, lineterminator="\n")
    for lemmas, path in bilingual_tables.TABLES.items():
        bilingual.count(pairs.values(), n_words=5000 if lemmas else 10_000, min_pairs=MIN_PAIRS, lemmas=lemmas).save(
            path
        )
