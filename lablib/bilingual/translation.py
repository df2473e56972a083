"""Translating by nearest neighbours, and scoring the result against a dictionary."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd

from lablib import spaces, text
from lablib.bilingual.building import checked_languages, tag, untag
from lablib.evaluation.lookup import DECIMALS, with_columns
from lablib.spaces import WordSpace

_BLOCK = 250  # words compared with the whole vocabulary at once


def translate(space: Any, word: str, n: int = 4) -> pd.Series:
    """The `n` nearest words of the other language, with their cosines.

    Examples
    --------
    >>> space = WordSpace(["fi:koira", "fi:koirat", "en:dog", "en:cat"], "xy", [[9, 1], [9, 1], [8, 2], [1, 9]])
    >>> translate(space, "fi:koira", 1).round(2).to_dict()
    {'en:dog': 0.99}
    """
    space = spaces.as_space(space)
    codes = _languages(space)
    word = _spelled(space, word)
    others = np.flatnonzero(codes != codes[space.rows([word])])
    return space.neighbours(word, n, among=[space.words[i] for i in others])


def lexicon(space: Any, n_words: int = 2000) -> pd.DataFrame:
    """A dictionary with no teacher: the pairs of words that are each other's nearest in the other language.

    Only the first `n_words` of each language take part. The columns are `word`, `partner` and `cosine`.
    """
    space = spaces.as_space(space)
    _check_n(n_words, "n_words")
    codes = _languages(space)
    first, second = ([space.words[i] for i in np.flatnonzero(codes == code)[:n_words]] for code in (0, 1))
    cosines = space.similarities(first, second).to_numpy().round(DECIMALS)
    best = cosines.argmax(axis=1)
    rows = np.flatnonzero((cosines.argmax(axis=0)[best] == np.arange(len(first))) & (cosines.max(axis=1) > 0))
    words, partners = np.array(first)[rows], np.array(second)[best[rows]]
    return pd.DataFrame({"word": words, "partner": partners, "cosine": cosines[rows, best[rows]]})


def dictionary(pairs: pd.DataFrame, languages: Sequence[str] = ("fi", "en")) -> pd.DataFrame:
    """A test in both directions from a frame of untagged `word` and `partner`, as `lists.pairs` gives it."""
    pairs = with_columns(pairs, ["word", "partner"])
    first, second = (
        [tag(code, text.fold(str(word)).strip()) for word in pairs[column]]
        for code, column in zip(checked_languages(languages), pairs, strict=True)
    )
    return pd.DataFrame({"word": first + second, "partner": second + first})


def judge(space: Any, test: pd.DataFrame, n: int = 4, *, across: bool = False) -> pd.DataFrame:
    """Look for a translation among each test word's `n` nearest neighbours.

    Parameters
    ----------
    test
        A row for each accepted answer: `word`, `partner`, and optionally `match`, "whole" or "part".
    across
        Search the other language only. By default, as in the thesis, words of both languages compete.

    Returns
    -------
    A frame by word, with its `language`, its `neighbours`, the `rank` of the first whole translation among them and
    the `part_rank` of the first of either kind. A rank is infinite if there is none. A word that the space
    lacks has no neighbours, and so counts as a failure.
    """
    space = spaces.as_space(space)
    _check_n(n, "n")
    answers = with_columns(test, ["word", "partner"])
    whole = with_columns(test, ["match"])["match"] != "part" if "match" in with_columns(test) else slice(None)
    right, nearly = (set(zip(rows["word"], rows["partner"], strict=True)) for rows in (answers[whole], answers))
    words = list(answers["word"].unique())
    languages = [untag(word)[0] for word in words]
    found = _nearest(space, [word for word in words if word in space], n, across)
    if not found:
        raise ValueError(f"The space has none of the test's {len(words)} words. Do both use the same language tags?")

    def rank(word: str, accepted: set[tuple[str, str]]) -> float:
        return next((i for i, other in enumerate(found.get(word, []), 1) if (word, other) in accepted), np.inf)

    return pd.DataFrame(
        {
            "language": languages,
            "neighbours": [found.get(word, []) for word in words],
            "rank": [float(rank(word, right)) for word in words],
            "part_rank": [float(rank(word, nearly)) for word in words],
        },
        index=pd.Index(words, name="word"),
    )


def precision(space: Any, test: pd.DataFrame, n: int = 4, *, across: bool = False) -> pd.DataFrame:
    """Table 6.5: for each language, the share of its test words with a translation among 1, 2, ... `n` neighbours.

    The starred row also accepts a part of a compound. `coverage` is the share of the words that have a vector.
    """
    judged = judge(space, test, n, across=across)
    n = min(n, len(spaces.as_space(space)) - 1)
    hits = pd.DataFrame({str(k): judged["rank"] <= k for k in range(1, n + 1)})
    hits[f"{n}*"] = judged["part_rank"] <= n
    hits["coverage"] = judged["neighbours"].map(bool)
    return hits.groupby(judged["language"], sort=False).mean().T.rename_axis(index="neighbours", columns="from")


def _nearest(space: WordSpace, words: list[str], n: int, across: bool) -> dict[str, list[str]]:
    """Each word's nearest neighbours. Ties go to the more frequent word, and an empty row is nobody's neighbour."""
    codes, found = _languages(space), {}
    empty = np.asarray(abs(space.matrix).sum(axis=1) == 0)
    for start in range(0, len(words), _BLOCK):
        block = words[start : start + _BLOCK]
        table = space.similarities(block, len(space)).to_numpy()
        for word, row, cosines in zip(block, space.rows(block), table, strict=True):
            allowed = ~empty & ~empty[row] & (codes != codes[row] if across else np.arange(len(space)) != row)
            candidates = np.flatnonzero(allowed)
            order = pd.Series(cosines[candidates].round(DECIMALS), candidates).nlargest(n).index
            found[word] = [space.words[i] for i in order]
    return found


def _languages(space: WordSpace) -> np.ndarray:
    """0 or 1 for each word, by the alphabetical order of the two languages."""
    codes, names = pd.factorize(pd.Index([untag(word)[0] for word in space.words]), sort=True)
    if len(names) != 2:
        raise ValueError(f"A bilingual space has two languages, and this one has {list(names[:5])}.")
    return codes


def _spelled(space: WordSpace, word: str) -> str:
    """The word as the space spells it. The tag may be left out where only one language has the word."""
    if isinstance(word, str) and word in space:
        return word
    typed = "".join(text.fold(word).split())
    options = [known for known in space.words if known.endswith(f":{typed}")]
    if len(options) > 1:
        raise ValueError(f"Both languages have the word {typed!r}. Ask for {options[0]!r} or {options[1]!r}.")
    return options[0] if options else typed


def _check_n(n: int, name: str) -> None:
    if not isinstance(n, int | np.integer) or n < 1:
        raise ValueError(f"`{name}` must be a whole number, 1 or more, not {n!r}.")
