"""Compression distances between languages, and the maps and trees that they give (thesis 5.3)."""

import math
import unicodedata
from collections.abc import Mapping, Sequence
from itertools import combinations, permutations

import numpy as np
import pandas as pd
import regex
from anyascii import anyascii

from lablib._support import arguments
from lablib.complexity.information import Compressor, check_texts, find_compressor
from lablib.complexity.lengths import of_like_length
from lablib.parallel import each

# Bytes of each text that may be joined while the compressor still sees both at once (lzma: within 200 MB of memory).
_PIECE = {"lzma": 8_000_000, "bzip2": 350_000, "zlib": 16_000}


def to_latin(text: str) -> str:
    """A text in lower-case Latin letters. Letters that are Latin already keep their accents.

    Examples
    --------
    >>> to_latin("Δημοκρατία, demokrātija")
    'dimokratia, demokrātija'
    """
    arguments.string(text=text)
    composed = unicodedata.normalize("NFC", text)
    return regex.sub(r"[^\p{Latin}\p{ASCII}]+", lambda found: anyascii(found[0]), composed).lower()


def distances(
    texts: Mapping[str, str],
    symmetric: bool = True,
    transliterate: bool = True,
    compressor: Compressor = "lzma",
    *,
    cut: bool = True,
) -> pd.DataFrame:
    """How far apart texts are: near 0 if one tells all about the other, near 1 if it tells nothing.

    A short text can tell little about a long one, so texts of unlike length are first cut to the shortest.

    Parameters
    ----------
    symmetric
        The normalised compression distance. Otherwise equation 5.4: the cost of the column's text after
        the row's, as a share of its cost alone.
    transliterate
        Apply `to_latin` first. Without that, a text in another script is equally far from all others.
    compressor
        "lzma", "bzip2" or "zlib". Texts too long for its block are cut into equally many pieces, which are
        compared in pairs. A function from bytes to bytes is applied to the whole texts, whatever their length.
    cut
        Turn it off to take every text whole. The distances then tell of the lengths as much as of the languages.

    Returns
    -------
    A square frame, with zeros on the diagonal.

    Examples
    --------
    >>> from lablib import datasets
    >>> nearest(distances(datasets.udhr(["Czech", "Danish", "Greek", "Slovak"])))["Czech"]
    'Slovak'
    """
    check_texts(texts)
    arguments.switch(symmetric=symmetric, transliterate=transliterate, cut=cut)
    compress = find_compressor(compressor)
    cleaned = {name: " ".join((to_latin(text) if transliterate else text).split()) for name, text in texts.items()}
    encoded = [text.encode() for text in (of_like_length(cleaned) if cut else cleaned).values()]
    longest = max(map(len, encoded))
    count = math.ceil(longest / _PIECE[compressor]) if isinstance(compressor, str) else 1
    pieces = [[data[len(data) * k // count : len(data) * (k + 1) // count] for k in range(count)] for data in encoded]

    def size(which: tuple[int, ...]) -> int:
        return sum(len(compress(b"".join(parts))) for parts in zip(*(pieces[i] for i in which), strict=True))

    order = sorted(range(len(encoded)), key=encoded.__getitem__)  # so that the order of `texts` doesn't count
    pairs = list(combinations(order, 2) if symmetric else permutations(order, 2))
    jobs = [*((i,) for i in order), *pairs]
    sizes = dict(zip(jobs, each(size, jobs, "Compressing pairs", threads=True), strict=True))
    table = np.zeros((len(order), len(order)))
    for i, j in pairs:
        first, second, joint = sizes[i,], sizes[j,], sizes[i, j]
        if symmetric:
            table[i, j] = table[j, i] = (joint - min(first, second)) / max(first, second)
        else:
            table[i, j] = (joint - first) / second
    return pd.DataFrame(table, index=list(texts), columns=list(texts))


def nearest(table: pd.DataFrame) -> pd.Series:
    """For each row of a table of distances, the nearest of the other columns."""
    from lablib import spaces

    others = _checked(table).mask(np.eye(len(table), dtype=bool), np.inf)
    return pd.Series(table.columns[spaces.nearest(-others)[:, 0]], table.index, name="nearest")


def family_score(
    table: pd.DataFrame | Sequence[int], families: Mapping[str, str] | pd.Series | Sequence[str]
) -> tuple[int, int]:
    """How many languages have a relative as their nearest neighbour, and how many have a relative at all.

    Give a table of distances and the families by language. Or give two lists: for each language the position of its
    nearest neighbour, and its family.

    Examples
    --------
    >>> family_score([1, 2, 0], ["Baltic", "Baltic", "Celtic"])
    (1, 2)
    """
    if isinstance(table, pd.DataFrame):
        family = _families(table, families)
        places = table.index.get_indexer(pd.Index(nearest(table)))
    else:
        family, places = pd.Series(arguments.strings(families=families)), np.asarray(table)
        listed = places.shape == family.shape and places.dtype.kind in "iu" and not isinstance(families, Mapping)
        if not listed or not np.isin(places, family.index).all():
            raise ValueError("Give a frame of distances, or two lists of one length: positions from 0, and families.")
    right = family.to_numpy() == family.to_numpy()[places]
    return int(right.sum()), int(family.duplicated(keep=False).sum())


def svd_map(table: pd.DataFrame) -> pd.DataFrame:
    """The rows of a table of distances on their first two singular vectors (Figure 5.3).

    Each row is first replaced by its ranks, or the one or two closest pairs would take both dimensions for
    themselves. Columns are centred, or the first vector would only hold their means.
    """
    ranks = _checked(table).rank(axis="columns")
    left, values, _ = np.linalg.svd(ranks - ranks.mean(), full_matrices=False)
    points = left[:, :2] * values[:2]
    points *= np.sign(points[np.abs(points).argmax(axis=0), [0, 1]])  # the sign of a singular vector is arbitrary
    return pd.DataFrame(points, index=table.index, columns=["first component", "second component"])


def tree(table: pd.DataFrame, method: str = "average") -> np.ndarray:
    """Join the nearest groups of languages, step by step. The result is a SciPy linkage matrix."""
    from scipy.cluster.hierarchy import linkage

    both_ways = (_checked(table).to_numpy() + table.to_numpy().T) / 2
    return linkage(both_ways[np.triu_indices(len(table), 1)], method)


def tree_score(table: pd.DataFrame, families: Mapping[str, str] | pd.Series, method: str = "average") -> pd.Series:
    """For each family of two or more, its overlap with the branch of the `tree` that fits it best.

    The overlap is the languages in both over the languages in either: 1 if the family is exactly a branch.
    """
    family = _families(table, families)
    branches = [{language} for language in table.index]
    for left, right in tree(table, method)[:, :2].astype(int):
        branches.append(branches[left] | branches[right])
    members = {name: set(group.index) for name, group in family.groupby(family) if len(group) > 1}
    best = {name: max(len(kin & branch) / len(kin | branch) for branch in branches) for name, kin in members.items()}
    return pd.Series(best, name="overlap", dtype=float)


def _checked(table: pd.DataFrame) -> pd.DataFrame:
    if not isinstance(table, pd.DataFrame) or table.empty or not table.index.equals(table.columns):
        raise ValueError("Give a square frame of distances between two or more texts, as `distances` returns.")
    if len(table) == 1:
        raise ValueError(f"A comparison needs two or more languages, and there is only {table.index[0]!r}.")
    if not np.isfinite(table.to_numpy(dtype=float)).all():
        raise ValueError("The table of distances has missing or infinite values.")
    return table


def _families(table: pd.DataFrame, families: Mapping[str, str] | pd.Series | Sequence[str]) -> pd.Series:
    family = pd.Series(families).reindex(_checked(table).index)
    if family.isna().any():
        raise ValueError(
            f"No family is given for {', '.join(map(repr, family.index[family.isna()]))}. A score needs the family of "
            "every language. `nearest` and the tree need none."
        )
    return family
