"""Damage one level of a language, and see what that does to the compressed size (thesis 5.2)."""

from collections.abc import Callable, Mapping
from functools import partial
from itertools import chain, compress, islice

import numpy as np
import pandas as pd

from lablib._support import arguments
from lablib.complexity.information import Sentences, compressed_size, parse_all, unparse
from lablib.complexity.lengths import of_like_length
from lablib.parallel import each

Seed = int | np.random.Generator | None
Distortion = Callable[[Sentences, Seed], Sentences]


def hide_morphology(parsed: Sentences, seed: Seed = 0) -> Sentences:
    """Replace each word type by a random number of its own, so that related words no longer look alike.

    The numbers run from 10,000 to 30,000, as in the thesis. A larger vocabulary gets a digit more, so that
    all numbers keep one length.
    """
    parsed = list(arguments.token_lists(sentences=parsed))
    types = dict.fromkeys(chain.from_iterable(parsed))
    lowest = 10_000
    while 2 * lowest + 1 < len(types):
        lowest *= 10
    numbers = lowest + np.random.default_rng(seed).choice(2 * lowest + 1, len(types), replace=False)
    code = dict(zip(types, map(str, numbers.tolist()), strict=True))
    return [[code[word] for word in sentence] for sentence in parsed]


def shuffle_words(parsed: Sentences, seed: Seed = 0) -> Sentences:
    """Put the words of each sentence in random order."""
    parsed = list(arguments.token_lists(sentences=parsed))
    tokens = np.array(list(chain.from_iterable(parsed)), dtype=object)
    lengths = [len(sentence) for sentence in parsed]
    # A word's key is the number of its sentence plus a random fraction, so one sort shuffles every sentence.
    keys = np.repeat(np.arange(len(parsed)), lengths) + np.random.default_rng(seed).random(len(tokens))
    shuffled = iter(tokens[np.argsort(keys)].tolist())
    return [list(islice(shuffled, length)) for length in lengths]


def profile_runs(
    texts: Mapping[str, str], seed: int | None = 0, repeats: int = 10, *, cut: bool = True
) -> pd.DataFrame:
    """The scores of `profile` for each random run, indexed by language and run."""
    sizes = _sizes(texts, {"morph": hide_morphology, "synt": shuffle_words}, seed, repeats, cut)
    sizes["morphosynt"] = sizes["morph"] + sizes["synt"]
    original = sizes.pop("original")
    return sizes.rdiv(original, axis="index")  # equations 5.1-5.3


def profile(texts: Mapping[str, str], seed: int | None = 0, repeats: int = 10, *, cut: bool = True) -> pd.DataFrame:
    """Each language's complexity by equations 5.1-5.3, as the mean of `repeats` random runs.

    Scores depend on a text's content, so compare translations of one text. They depend on its length too, so
    texts of unlike length are first cut to the shortest, unless `cut` is turned off.

    Returns
    -------
    A frame by language. `morph` is higher where more information lies inside words. `synt` is higher where
    word order matters *less*. `morphosynt` is half the harmonic mean of the two.

    Examples
    --------
    >>> from lablib import datasets
    >>> profile(datasets.udhr(["English", "Finnish"]))["synt"].idxmax()
    'Finnish'
    """
    return _mean(profile_runs(texts, seed, repeats, cut=cut))


def deletion_profile(
    texts: Mapping[str, str], seed: int | None = 0, repeats: int = 10, share: float = 0.1, *, cut: bool = True
) -> pd.DataFrame:
    """Juola's (2008) variant: delete a `share` of the `letters`, `words` or `sentences` at random.

    Each score is the compressed size after the deletion over the size before, as the mean of `repeats` runs.
    """
    deletions = {"letters": _delete_letters, "words": _delete_words, "sentences": _delete_sentences}
    sizes = _sizes(
        texts, {unit: partial(delete, share=share) for unit, delete in deletions.items()}, seed, repeats, cut
    )
    original = sizes.pop("original")
    return _mean(sizes.div(original, axis="index"))


def _kept(count: int, seed: Seed, share: float) -> np.ndarray:
    arguments.number(share=share, most=1)
    if share == 1:
        raise ValueError("A share of 1 would delete everything, and leave nothing to compress.")
    return np.random.default_rng(seed).permutation(count) >= round(share * count)


def _delete_sentences(parsed: Sentences, seed: Seed, share: float) -> Sentences:
    return list(compress(parsed, _kept(len(parsed), seed, share)))


def _delete_words(parsed: Sentences, seed: Seed, share: float) -> Sentences:
    kept = iter(_kept(sum(map(len, parsed)), seed, share).tolist())
    return [list(compress(sentence, kept)) for sentence in parsed]


def _delete_letters(parsed: Sentences, seed: Seed, share: float) -> Sentences:
    return [line.split() for line in delete_letters(unparse(parsed), share, seed).split("\n")]


def delete_letters(text: str, share: float = 0.1, seed: Seed = 0) -> str:
    """Delete a `share` of a text's letters, at random. Spaces and line breaks stay."""
    arguments.string(text=text)
    characters = np.frombuffer(text.encode("utf-32-le"), dtype="<u4")
    kept = characters <= ord(" ")
    kept[~kept] = _kept(int((~kept).sum()), seed, share)
    return characters[kept].tobytes().decode("utf-32-le")


def _sizes(
    texts: Mapping[str, str], distortions: Mapping[str, Distortion], seed: int | None, repeats: int, cut: bool
) -> pd.DataFrame:
    arguments.whole(repeats=repeats)
    parsed = parse_all(texts)
    if cut:
        alike = of_like_length({name: unparse(sentences) for name, sentences in parsed.items()})
        parsed = {name: [line.split() for line in text.splitlines()] for name, text in alike.items()}
    measure = partial(_measure, distortions=distortions, seed=seed, repeats=repeats)
    tables = each(measure, parsed.values(), "Compressing", threads=True)
    return pd.concat(dict(zip(parsed, tables, strict=True)), names=["language", "run"])


def _measure(parsed: Sentences, distortions: Mapping[str, Distortion], seed: int | None, repeats: int) -> pd.DataFrame:
    # Each language starts from the same seed, so its scores don't depend on which others are measured.
    random = np.random.default_rng(seed)
    runs = [
        {name: compressed_size(unparse(distort(parsed, random))) for name, distort in distortions.items()}
        for _ in range(repeats)
    ]
    return pd.DataFrame(runs).assign(original=compressed_size(unparse(parsed)))


def _mean(runs: pd.DataFrame) -> pd.DataFrame:
    return runs.groupby("language", sort=False).mean()
