"""Translating by nearest neighbours, and scoring the result against a dictionary."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd

from lablib import spaces, text
from lablib._support import arguments
from lablib.bilingual.building import checked_languages, tag, untag
from lablib.spaces import WordSpace, measures, vocabulary
from lablib.spaces.neighbours import DECIMALS

_BLOCK = 400  # words compared with the whole vocabulary at once


def translate(space: Any, word: str, n: int = 4) -> pd.Series:
    """The `n` nearest words of the other language, with their cosines.

    Examples
    --------
    >>> space = pd.DataFrame([[9, 1], [9, 1], [8, 2], [1, 9]], ["fi:koira", "fi:koirat", "en:dog", "en:cat"])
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
    arguments.whole(n_words=n_words)
    codes = _languages(space)
    first, second = ([space.words[i] for i in np.flatnonzero(codes == code)[:n_words]] for code in (0, 1))
    return mutual_nearest(space.similarities(first, second))


def mutual_nearest(cosines: pd.DataFrame) -> pd.DataFrame:
    """The positive cells that are the largest of both their row (`word`) and their column (`partner`).

    Examples
    --------
    >>> mutual_nearest(pd.DataFrame([[0.9, 0.2], [0.8, 0.3]], ["koira", "pentu"], ["dog", "cat"])).to_numpy().tolist()
    [['koira', 'dog', 0.9]]
    """
    table = spaces.as_space(cosines)
    values = table.dense().round(DECIMALS)
    best, back = spaces.nearest(values)[:, 0], spaces.nearest(values.T)[:, 0]
    rows = np.flatnonzero((back[best] == np.arange(len(values))) & (values.max(axis=1) > 0))
    words, partners = np.array(table.words)[rows], np.array(table.features)[best[rows]]
    return pd.DataFrame({"word": words, "partner": partners, "cosine": values[rows, best[rows]]})


def dictionary(pairs: pd.DataFrame, languages: Sequence[str] = ("fi", "en")) -> pd.DataFrame:
    """A test in both directions from a frame of untagged `word` and `partner`, as `lists.pairs` gives it."""
    pairs = arguments.columns(pairs, ["word", "partner"])
    first, second = (
        [
            tag(code, text.fold(str(word), text.languages.known(code)).strip().removeprefix(f"{code}:"))
            for word in pairs[column]
        ]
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
    arguments.whole(n=n)
    answers = arguments.columns(test, ["word", "partner"]).map(lambda word: vocabulary.spelled(str(word), space))
    whole = arguments.columns(test, ["match"])["match"] != "part" if "match" in arguments.columns(test) else slice(None)
    right, nearly = (set(map(tuple, rows.to_numpy().tolist())) for rows in (answers[whole], answers))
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
    everything = measures.Vectors(space.matrix)
    empty = everything.lengths == 0
    for start in range(0, len(words), _BLOCK):
        block = words[start : start + _BLOCK]
        rows = space.rows(block)
        cosines = measures.cosines(measures.Vectors(space.matrix[rows]), everything)
        cosines[:, empty] = cosines[empty[rows]] = cosines[np.arange(len(rows)), rows] = -np.inf
        if across:
            cosines[codes == codes[rows, None]] = -np.inf
        for word, row, order in zip(block, cosines, spaces.nearest(cosines, n), strict=True):
            found[word] = [space.words[i] for i in order if row[i] > -np.inf]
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
