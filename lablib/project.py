"""Tools for a corpus that nobody has studied yet: reading it, sizing the methods to it, and doubting the results."""

import re
from collections.abc import Container, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import islice
from typing import Any, overload

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike
from scipy.special import xlogy

from lablib import evaluation, spaces, text
from lablib._support import arguments
from lablib.spaces.vocabulary import as_list, spelled

MIN_TYPES = 30


@dataclass(frozen=True)
class Plan:
    """Sizes that suit a corpus and fit in a small machine's memory. `plan` makes one.

    Attributes
    ----------
    min_count, n_words, n_features
        For `spaces.count`.
    n_studied
        So many of the most frequent words are searched for categories, and tested for stability.
    n_components
        For ICA.
    """

    min_count: int
    n_words: int
    n_features: int
    n_studied: int
    n_components: int


def frequencies(documents: Iterable[Iterable[str]]) -> pd.Series:
    """How often each word occurs, from the most frequent down, and in alphabetical order where they tie."""
    corpus = text.number(documents)
    counts = pd.Series(corpus.frequencies, pd.Index(corpus.words, dtype=str), name="frequency")
    return counts.sort_index().sort_values(ascending=False, kind="stable")


def plan(documents: Iterable[Iterable[str]]) -> Plan:
    """Keep the words seen five times; or fewer times, if that would leave under a hundred words."""
    counts = text.number(documents).frequencies
    if len(counts) < MIN_TYPES:
        raise ValueError(f"The text has {len(counts)} different words, and these methods need {MIN_TYPES}. Add a page.")
    min_count = next((least for least in (5, 3, 2) if (counts >= least).sum() >= 100), 1)
    n_words = min(int((counts >= min_count).sum()), 30_000)
    n_studied = min(n_words, max(int((counts >= 20).sum()), 100), 1500)
    return Plan(min_count, n_words, min(n_words, 5000), n_studied, int(np.clip(n_studied // 25, 2, 40)))


def look_up(words: str | Iterable[str] | None, known: text.Numbered | Container[str]) -> tuple[list[str], list[str]]:
    """The typed words that a corpus or a space has, as it spells them; and those that it lacks.

    A string may hold several words, with commas or spaces between them.

    Examples
    --------
    >>> look_up("Oak, elm", {"oak", "ash"}), look_up(["oak"], {"oak", "ash"})
    ((['oak'], ['elm']), (['oak'], []))
    """
    entries = (
        [] if words is None else arguments.strings(words=as_list(words) if isinstance(words, str | set) else words)
    )
    typed = [word for entry in entries for word in re.findall(r"[^\s,;]+", entry)]
    if isinstance(known, text.Numbered):
        spellings, known = known.spelled(typed), set(known.words)
    else:
        spellings = [spelled(word, known) for word in typed]
    distinct = dict.fromkeys(spellings)
    return [word for word in distinct if word in known], [word for word in distinct if word not in known]


def concordance(documents: Iterable[Sequence[str]], word: str, width: int = 6, n: int | None = 8) -> pd.DataFrame:
    """The first `n` occurrences of a word, with up to `width` tokens to its `left` and `right`.

    In a corpus of lemmas, or of some parts of speech, it finds every form of the word, and shows all words as written.
    One flat list of tokens counts as one document.

    Examples
    --------
    >>> concordance([["to", "be", "or", "not", "to", "be"]], "be", 2).to_numpy().tolist()
    [['to', 'be', 'or not'], ['not to', 'be', '']]
    """
    arguments.whole(width=width)
    arguments.whole(n=n, optional=True)
    arguments.string(word=word)
    if isinstance(documents, list) and documents and all(isinstance(token, str) for token in documents):
        documents = [arguments.strings(tokens=documents)]
    source = documents.source if isinstance(documents, text.Numbered) else documents
    files = source if isinstance(source, text.Corpus) else None

    def lines(spellings: set[str]) -> Iterator[tuple[str, str, str]]:
        if files and (files.lemmas or files.pos):
            units = (([form for form, _ in words], [token for _, token in words]) for words in files.words())
        else:
            units = ((tokens, [*tokens]) for tokens in arguments.token_lists(documents=documents))
        for forms, tokens in units:
            for i in (i for i, token in enumerate(tokens) if token in spellings):
                yield " ".join(forms[max(0, i - width) : i]), forms[i], " ".join(forms[i + 1 : i + 1 + width])

    found = list(islice(lines({word, text.fold(word, files.language if files else None).strip()}), n))
    if files and files.lemmas and not found:  # no lemma, so perhaps a form of one
        found = list(islice(lines({files.spelled(word)}), n))
    return pd.DataFrame(found, columns=["left", "word", "right"])


@overload
def keyness(counts: Mapping[str, int] | pd.Series, reference: Mapping[str, int] | pd.Series) -> pd.Series: ...
@overload
def keyness(a: int, size_a: int, b: int, size_b: int, /) -> float: ...
def keyness(counts: Any, reference: Any, *others: Any) -> Any:
    """How surely each word is more frequent in `counts` than in `reference`, the surest first.

    The score is the log-likelihood ratio G2 of the word's two counts, negative where the word is rarer.
    `keyness(a, size_a, b, size_b)` scores one word, from its count and the number of tokens in each corpus.

    Examples
    --------
    >>> keyness({"cat": 8, "the": 2}, {"cat": 2, "the": 8}).round(2).to_dict()
    {'cat': 3.85, 'the': -3.85}
    >>> round(keyness(8, 10, 2, 10), 2)
    3.85
    """
    if others:
        if len(others) != 2:
            raise TypeError("Give two tables of counts, or four numbers: a, size_a, b and size_b.")
        one, other = ({"word": seen, "rest": size - seen} for seen, size in [(counts, reference), others])
        return float(keyness(one, other)["word"])
    table = pd.concat([_counts(counts), _counts(reference)], axis=1).fillna(0).sort_index()
    seen = table.to_numpy()
    expected = np.outer(seen.sum(axis=1), seen.sum(axis=0)) / seen.sum()
    scores = 2 * (xlogy(seen, seen) - xlogy(seen, expected)).sum(axis=1) * np.sign(seen - expected)[:, 0]
    return pd.Series(scores.round(9), table.index, name="keyness").sort_values(ascending=False, kind="stable")


def halves(documents: Iterable[Sequence[str]], passage: int = 200, limit: int = 5_000_000) -> list[text.Numbered]:
    """Deal the first `limit` tokens into two corpora, a passage to each in turn."""
    arguments.whole(passage=passage, limit=limit)
    dealt: list[list[list[str]]] = [[], []]
    sizes = [0, 0]
    passages = (
        tokens[i : i + passage]
        for tokens in arguments.token_lists(documents=documents)
        for i in range(0, len(tokens), passage)
    )
    for tokens in passages:
        smaller = int(sizes[1] < sizes[0])
        dealt[smaller].append(tokens)
        sizes[smaller] += len(tokens)
        if sum(sizes) >= limit:
            break
    if not sizes[1]:
        raise ValueError(f"{sizes[0]} tokens make fewer than two passages of {passage}. Give a smaller `passage`.")
    return [text.number(half) for half in dealt]


def neighbour_overlap(first: Any, second: Any, n: int = 5) -> pd.Series:
    """For each word of both spaces, the share of its `n` nearest that they agree on, among those same words.

    A word whose row is empty in either space scores 0. A square frame of cosines may stand for a space.
    """
    one, other = spaces.as_space(first), spaces.as_space(second)
    words = [word for word in one.words if word in other]
    arguments.whole(n=n)
    if len(words) <= n:
        raise ValueError(f"The spaces share {len(words)} words, too few for {n} neighbours each.")
    spaces.memory.require(32 * len(words) ** 2, f"Comparing all pairs of {len(words):,} words", "Take a .subset.")
    agreed = np.ones((len(words), len(words)), dtype=bool)
    for given, space in [(first, one), (second, other)]:
        table = given.loc[words, words] if _holds_cosines(given) else space.subset(words).similarities()
        cosines = table.to_numpy(dtype=float).round(6)
        np.fill_diagonal(cosines, -np.inf)
        nearest = np.zeros_like(agreed)
        np.put_along_axis(nearest, spaces.nearest(cosines, n), True, axis=1)
        agreed &= nearest & (cosines != 0)  # words with nothing in common are no neighbours, though they tie
    return pd.Series(agreed.sum(axis=1) / n, words, name="overlap")


def permutation_p(nearest: ArrayLike, labels: ArrayLike, shuffles: ArrayLike) -> float:
    """The chance that shuffled labels let as many words share their nearest word's label as the true ones do.

    `nearest` holds each word's neighbour as a position, and `shuffles` a row of labels for each shuffle.

    Examples
    --------
    >>> permutation_p([1, 0, 3, 2], [0, 0, 1, 1], [[0, 1, 0, 1], [1, 1, 0, 0], [0, 1, 1, 0]])
    0.5
    """
    places, true, shuffled = np.asarray(nearest), np.asarray(labels), np.asarray(shuffles)
    fits = shuffled.ndim == 2 and places.shape == true.shape == shuffled.shape[1:] and places.dtype.kind in "iu"
    missing = pd.isna(true).any() or pd.isna(shuffled).any()
    if missing or not (fits and shuffled.size and places.min() >= 0 and places.max() < len(true)):
        raise ValueError("Give each word's neighbour as a position, each word's label, and a row of labels a shuffle.")
    return float((1 + (_hits(places, shuffled) >= _hits(places, true)).sum()) / (1 + len(shuffled)))


class Trial(evaluation.Score):
    """What `against_chance` returns: the share of words whose nearest test word has their label, as a `Score`.

    `shuffled` holds that share for each shuffle of the labels, and `p` is the permutation test's.
    """

    shuffled: np.ndarray
    p: float

    @property
    def observed(self) -> float:
        return float(self)

    @property
    def n_words(self) -> int:
        return len(self.items)

    def __repr__(self) -> str:
        return (
            f"{self.observed:.0%} of {self.n_words} words ({self.coverage:.0%} of the list) have a neighbour of their "
            f"own category. Shuffled labels give {self.shuffled.mean():.0%}; p = {self.p:.3f}"
        )


def against_chance(space: Any, labels: pd.DataFrame, shuffles: int = 999, seed: int | None = 0) -> Trial:
    """The nearest-neighbour test, beside the same test on shuffled labels. A word keeps only its first label."""
    arguments.whole(shuffles=shuffles)
    test = evaluation.categories.members(space, labels)[0]
    items = test.items.drop_duplicates("word")
    codes = pd.factorize(items["category"])[0]
    test.require(1 < len(set(codes)) < len(codes), "two categories, with two words in one of them")
    spaces.memory.require(24 * shuffles * len(codes), f"{shuffles:,} shuffles", "Ask for fewer.")
    rng = np.random.default_rng(seed)
    cosines = test.all_cosines(items["word"])
    np.fill_diagonal(cosines, -np.inf)
    # Lists come sorted by category, so a tie must not go to the word that stands first.
    nearest = spaces.nearest(cosines, ties=-rng.random(cosines.shape))[:, 0]
    shuffled = rng.permuted(np.tile(codes, (shuffles, 1)), axis=1)
    words = pd.Index(items["word"])
    outcomes = pd.DataFrame({"nearest": words[nearest], "agreement": codes[nearest] == codes}, words)
    chance = {"shuffled": _hits(nearest, shuffled) / len(codes), "p": permutation_p(nearest, codes, shuffled)}
    return Trial(outcomes, len(codes) / test.asked["word"].nunique(), test.missing, **chance)


def for_map(space: Any, labels: pd.DataFrame, words: Iterable[str] = (), limit: int = 200) -> pd.Series:
    """The words that a map should show, each with its first category, or "" if it has none.

    They are the `words` with three neighbours each, and up to `limit` words of the list, evenly from its categories.
    A word that the space lacks, or has an empty row for, is left out.
    """
    space = spaces.as_space(space)
    arguments.whole(limit=limit)

    def has_place(word: str) -> bool:
        return word in space and bool(space.vector(word).any())

    listed = spaces.as_labels(labels, space).drop_duplicates("word").set_index("word")["category"].astype(str)
    listed = listed[[word for word in listed.index if has_place(word)]]
    turns = listed.groupby(listed).cumcount()  # each category's first word, then each one's second, and so on
    own = list(filter(has_place, arguments.strings(words=words)))
    near = [other for word in own for other, cosine in space.neighbours(word, 3).items() if cosine > 0]
    shown = [*listed.index[turns.rank(method="first") <= limit], *own, *near]
    return listed.reindex(list(dict.fromkeys(shown)), fill_value="")


def shortened(space: Any) -> np.ndarray:
    """The vectors of n words in √n dimensions, by SVD, at unit length: what a map of a few words is best trained on.

    In all its dimensions a word is far from every other, and tends to stay in whichever unit first wins it.
    """
    space = spaces.as_space(space).normalise()
    return space.reduce(min(round(len(space) ** 0.5), len(space.features))).normalise().dense().astype(float)


def samples(corpus: text.Corpus, length: int, n: int = 5) -> list[str]:
    """Up to `n` stretches of `length` characters from the start of a corpus; or all of it, if it is shorter."""
    if not isinstance(corpus, text.Corpus):
        raise TypeError("Give what text.read returns: the samples need the text's own punctuation.")
    arguments.whole(length=length, n=n)
    kept, size = [], 0
    for sentence in corpus.in_sentences().texts():
        kept.append(" ".join(sentence.split()))
        size += len(kept[-1]) + 2
        if size > length * n:
            break
    whole = "\n\n".join(kept)[: length * n]
    return [whole[start : start + length] for start in range(0, len(whole) - length + 1, length)] or [whole]


def _holds_cosines(table: Any) -> bool:
    if not (isinstance(table, pd.DataFrame) and table.index.equals(table.columns)):
        return False
    return bool(np.allclose(np.diag(table), 1) and np.allclose(table, table.T) and table.abs().max(axis=None) < 1.001)


def _hits(nearest: np.ndarray, labels: np.ndarray) -> Any:
    return (labels[..., nearest] == labels).sum(axis=-1)


def _counts(counts: Mapping[str, int] | pd.Series) -> pd.Series:
    values = pd.to_numeric(pd.Series(counts), errors="coerce") if isinstance(counts, Mapping | pd.Series) else None
    if values is None or not (values.between(0, np.inf, "left").all() and values.sum() > 0 and values.index.is_unique):
        raise ValueError("Give each word's count, as `frequencies` does: none negative or missing, and not all zero.")
    return values.astype(float)
