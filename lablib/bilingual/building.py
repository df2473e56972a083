"""From pairs of sentences to a table of counts, and from the counts to a space."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from functools import cache, partial
from itertools import chain
from typing import Any

import numpy as np
import pandas as pd
from scipy import sparse

from lablib import categories, spaces, text
from lablib._support import arguments
from lablib.spaces import WordSpace

Sentence = str | Sequence[str]

DIMENSIONS = 500


def tag(language: str, word: str) -> str:
    """A word with its language: "fi:talo"."""
    return f"{language}:{word}"


def untag(word: str) -> tuple[str, str]:
    """The language and the bare word of "fi:talo"."""
    if not isinstance(word, str) or ":" not in word:
        raise ValueError(f"{word!r} has no language. A bilingual space has words such as 'fi:talo' and 'en:house'.")
    language, bare = word.split(":", 1)
    return language, bare


def checked_languages(languages: Sequence[str]) -> tuple[str, str]:
    """Two different codes that can serve as tags."""
    codes = [] if isinstance(languages, str) or not np.iterable(languages) else list(languages)
    if len(codes) != 2 or codes[0] == codes[1] or not all(isinstance(c, str) and c and ":" not in c for c in codes):
        raise ValueError(f"`languages` must be two different codes, such as ('fi', 'en'), not {languages!r}.")
    return codes[0], codes[1]


def contexts(
    pairs: Iterable[tuple[Sentence, Sentence]], languages: Sequence[str] = ("fi", "en"), *, lemmas: bool = False
) -> list[list[str]]:
    """Each sentence and its translation as one list of tagged words (Table 6.4).

    A sentence is a string or a list of tokens. Tokens that begin with a digit are left out.

    Examples
    --------
    >>> contexts([("Kissa on 3.", "The cat is 3.")])
    [['fi:kissa', 'fi:on', 'en:the', 'en:cat', 'en:is']]
    """
    taggers = [cache(partial(_tagged, code, lemmas)) for code in checked_languages(languages)]
    named: list[Any] = [text.languages.code(code) if lemmas else text.languages.known(code) for code in languages]
    cut = text.tokens.for_lemmas if lemmas else text.tokenise
    if isinstance(pairs, pd.DataFrame):
        pairs = pairs.itertuples(index=False)
    found = []
    for number, pair in enumerate(pairs if np.iterable(pairs) else [pairs], 1):
        try:
            if isinstance(pair, str) or len(pair) != 2:
                raise TypeError
            first, second = (cut(s, code) if isinstance(s, str) else s for s, code in zip(pair, named, strict=True))
            found.append(list(filter(None, chain(map(taggers[0], first), map(taggers[1], second)))))
        except TypeError as error:
            raise TypeError(
                f"Pair {number} is {pair!r:.80}, not a sentence and its translation. "
                "bilingual.align(sentences, translations) makes such pairs."
            ) from error
    return found


def _tagged(language: str, lemmas: bool, word: str) -> str:
    return tag(language, text.lemma(word, language) if lemmas else word) if str.isalpha(word[:1]) else ""


def count(
    pairs: Iterable[tuple[Sentence, Sentence]],
    languages: Sequence[str] = ("fi", "en"),
    *,
    n_words: int = 10_000,
    n_features: int = 1000,
    min_pairs: int = 1,
    lemmas: bool = False,
    n_jobs: int | None = None,
) -> WordSpace:
    """Count how often two tokens stand in the same sentence, or in a sentence and its translation.

    Parameters
    ----------
    pairs
        Sentences with their translations, in the order of `languages`.
    n_words, n_features
        So many of each language's most frequent words become rows, and columns. The defaults are the thesis's.
    min_pairs
        Keep only the words that occur in so many pairs.
    lemmas
        Put each word in its dictionary form first. `languages` must then be ISO 639-1 codes.

    Examples
    --------
    >>> count([("koira", "a dog"), ("kissa", "a cat")]).contexts("fi:koira").to_dict()
    {'en:a': 1, 'en:dog': 1}
    """
    arguments.whole(n_words=n_words, n_features=n_features, min_pairs=min_pairs)
    lists = contexts(pairs, languages, lemmas=lemmas)
    tokens, in_pairs = Counter(chain.from_iterable(lists)), Counter(chain.from_iterable(map(set, lists)))
    ranked = sorted((word for word in tokens if in_pairs[word] >= min_pairs), key=lambda word: (-tokens[word], word))
    codes = pd.Series([untag(word)[0] for word in ranked], index=ranked)
    if codes.nunique() < 2:
        raise ValueError(f"The pairs need words in both languages, each in {min_pairs} or more of the pairs.")
    rank = codes.groupby(codes).cumcount()
    words, features = (rank.index[rank < limit].tolist() for limit in (n_words, n_features))
    return spaces.count(lists, "sentence", words=words, features=features, n_jobs=n_jobs)


def merge(counts: Any, lemmas: Mapping[str, str]) -> WordSpace:
    """Add up the rows of the words that share a lemma. A word that `lemmas` doesn't list stays as it is.

    Examples
    --------
    >>> forms = WordSpace(["dog", "dogs"], ["bark"], [[1], [2]])
    >>> merge(forms, {"dogs": "dog"}).to_frame().to_dict()
    {'bark': {'dog': 3}}
    """
    counts = spaces.as_space(counts)
    if not isinstance(lemmas, Mapping | pd.Series) or not all(isinstance(base, str) for _, base in lemmas.items()):
        raise TypeError("`lemmas` must be a dict from words to their lemmas, such as {'en:dogs': 'en:dog'}.")
    groups, names = pd.factorize(pd.Index([lemmas.get(word, word) for word in counts.words]))
    adder = sparse.csr_array((np.ones(len(groups), np.int64), (groups, np.arange(len(groups)))))
    frequencies = None if counts.frequencies is None else adder @ counts.frequencies.to_numpy()
    return WordSpace(names, counts.features, adder @ counts.matrix, frequencies, counts.feature_totals)


def thesis_space(counts: Any, dimensions: int = 100) -> WordSpace:
    """The thesis's recipe: log weighting, then whitened principal components.

    The thesis goes on to rotate these by ICA, which changes no cosine.
    """
    return WordSpace.from_frame(categories.whiten(spaces.as_space(counts).weight("log"), dimensions))


def recommended(counts: Any) -> WordSpace:
    """The recipe that did best on the tuning nouns: square roots, then 500 whitened principal components.

    A table with under 1,000 rows or columns has no need of reducing, and gets PPMI weights instead.
    """
    counts = spaces.as_space(counts)
    if min(counts.shape) < 2 * DIMENSIONS:
        return _meeting_itself(counts).weight("ppmi")
    return WordSpace.from_frame(categories.whiten(counts.weight("sqrt"), DIMENSIONS))


def _meeting_itself(counts: WordSpace) -> WordSpace:
    """Let each token meet itself too. Otherwise a word and its translation differ in the two cells where they meet,
    which in a small table are their heaviest."""
    if counts.frequencies is None:
        return counts
    rows = pd.Index(counts.words).get_indexer(counts.features)
    columns = np.flatnonzero(rows >= 0)
    cells = counts.frequencies.to_numpy()[rows[columns]], (rows[columns], columns)
    matrix = counts.matrix + sparse.csr_array(cells, shape=counts.shape)
    added = np.bincount(columns, cells[0], counts.shape[1])
    totals = None if counts.feature_totals is None else counts.feature_totals + added
    return WordSpace(counts.words, counts.features, matrix, counts.frequencies, totals)
