"""Tests on words that are sorted into categories (thesis 6.1.2 and 6.1.3)."""

from typing import Any

import numpy as np
import pandas as pd
from scipy import sparse

from lablib._support import arguments
from lablib.evaluation.lookup import Covered, cover
from lablib.evaluation.scores import Score
from lablib.spaces import as_labels, as_space, matrices, nearest
from lablib.spaces.neighbours import DECIMALS


def category_error(space: Any, labels: pd.DataFrame) -> Score:
    """The share of words that are nearer to another category's centroid than to their own. A tie is an error.

    A centroid is the mean of a category's vectors as they stand, leaving out the word that is being tested. A word
    with several labels may go to any of them. A word that is alone in its category cannot be scored.

    Parameters
    ----------
    labels
        A frame with `word` and `category`.

    Returns
    -------
    Score
        Its `items` give each word's `category`, the `nearest` one, the `error`, and the `margin`: the cosine with
        its own centroid minus that with the best rival.

    Examples
    --------
    >>> vectors = pd.DataFrame([[9, 1], [8, 2], [1, 9], [7, 3]], index=["oak", "elm", "cod", "pike"])
    >>> labels = pd.DataFrame({"word": vectors.index, "category": ["tree", "tree", "fish", "fish"]})
    >>> result = category_error(vectors, labels)
    >>> float(result), result.items.loc["pike", "nearest"]
    (0.25, 'tree')
    """
    test, names, member = members(space, labels)
    sums = matrices.dense(
        sparse.csr_array(member.T, dtype=float) @ test.vectors.matrix
    )  # they point the way of the means
    dots, own = test.vectors.matrix @ sums.T, test.vectors.lengths[:, None] ** 2
    # Taking x out of a sum s leaves x.(s - x) = x.s - |x|^2 and |s - x|^2 = |s|^2 - 2 x.s + |x|^2.
    squares = (sums * sums).sum(axis=1) - member * (2 * dots - own)
    lengths = np.sqrt(own * np.where(squares > 1e-12 * own, squares, np.inf))
    cosines = np.round((dots - member * own) / lengths, DECIMALS)
    company = member & (member.sum(axis=0) > 1)
    ours, rivals = np.where(company, cosines, -np.inf), np.where(member, -np.inf, cosines)
    margin = ours.max(axis=1) - rivals.max(axis=1)
    items = pd.DataFrame(
        {
            "category": names[ours.argmax(axis=1)],
            "nearest": names[np.where(margin > 0, ours.argmax(axis=1), rivals.argmax(axis=1))],
            "error": margin <= 0,
            "margin": margin,
        },
        index=test.words.rename("word"),
    )
    return test.score(items[company.any(axis=1)], test.asked["word"].nunique())


def neighbour_error(space: Any, labels: pd.DataFrame, n: int = 1) -> Score:
    """The share of each word's `n` nearest test words that have no category in common with it.

    Among equally near words, those of another category come first. The `items` name each word's `nearest`.
    """
    test, _, member = members(space, labels)
    arguments.whole(n=n, most=len(member) - 1)
    cosines = test.all_cosines(test.words)
    np.fill_diagonal(cosines, -np.inf)
    alike = member.astype(np.float32) @ member.T > 0
    closest = nearest(cosines, n, ties=alike)
    errors = 1 - np.take_along_axis(alike, closest, axis=1).mean(axis=1)
    items = pd.DataFrame({"nearest": test.words[closest[:, 0]], "error": errors}, index=test.words.rename("word"))
    return test.score(items[alike.sum(axis=1) > 1], test.asked["word"].nunique())


def members(space: Any, labels: pd.DataFrame) -> tuple[Covered, pd.Index, np.ndarray]:
    """The covered words, the categories' names, and a table of which word is in which category."""
    space = as_space(space)
    test = cover(space, as_labels(labels, space), ["word"], ["category"])
    codes, names = pd.factorize(test.items["category"])
    member = np.zeros((len(test.words), len(names)), dtype=bool)
    member[test.words.get_indexer(test.items["word"]), codes] = True
    test.require(len(names) > 1 and member.sum(axis=0).max() > 1, "two categories, with two words in one of them")
    return test, names, member
