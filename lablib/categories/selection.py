"""Forward feature selection: which few contexts tell one category from all other words (section 6.6.1)?"""

from collections.abc import Iterable
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike
from scipy import sparse
from scipy.special import xlogy

from lablib._support import arguments
from lablib.categories.matching import labels_of_rows
from lablib.categories.tables import as_table
from lablib.spaces import WordSpace, as_labels, nearest


def remaining_entropy(is_member: ArrayLike, groups: ArrayLike) -> float:
    """The bits of doubt about whether a word is a member, once its group is known: H(member | group).

    Examples
    --------
    >>> remaining_entropy([True, False, False, False], ["a", "a", "b", "b"])
    0.5
    """
    members, groups = np.asarray(is_member), np.asarray(groups)
    if members.ndim != 1 or members.shape != groups.shape or not len(members) or not np.isin(members, (0, 1)).all():
        raise ValueError("Expected True or False for each word, and as many groups as words.")
    if pd.isna(groups).any():
        raise ValueError("Every word needs a group, and some are NaN.")
    codes = np.unique(groups, return_inverse=True)[1]
    return float(_bits(np.bincount(codes, members), np.bincount(codes)).sum() / len(members))


def select_features(space: Any, members: Iterable[str], n_features: int = 3, *, above: float = 0.0) -> pd.DataFrame:
    """Add features one at a time, each time the one that leaves the least entropy about who is a member.

    A feature is a question with a yes or no answer: is the word's value above `above`? Of equally good
    features, the earlier column wins.

    Returns
    -------
    By step, the `feature` added and the share of the first entropy that is `left`. It ends early when no
    feature helps any more.

    Examples
    --------
    >>> table = pd.DataFrame({"tall": [1, 1, 1, 0], "leaves": [1, 1, 0, 0]}, index=["oak", "elm", "tower", "red"])
    >>> select_features(table, ["oak", "elm"]).to_numpy().tolist()
    [['leaves', 0.0]]
    """
    table = as_table(space)
    steps = _select(_answers(table, above), np.isin(np.arange(len(table)), table.rows(members)), n_features)
    rows = [(table.features[column], left) for column, left in steps]
    return pd.DataFrame(rows, columns=["feature", "left"], index=pd.RangeIndex(1, len(rows) + 1, name="step"))


def separation(space: Any, labels: pd.DataFrame, n_features: int = 3, *, above: float = 0.0) -> pd.DataFrame:
    """`select_features` for each category: the share of entropy left after 0, 1, ... `n_features` features."""
    table = as_table(space)
    answers, by_word = _answers(table, above), labels_of_rows(labels, table)
    own = [by_word.get(word, set()) for word in table.words]
    arguments.whole(n_features=n_features, most=table.shape[1])
    curves = {}
    for category in sorted(set().union(*own)):
        steps = _select(answers, np.array([category in labels for labels in own]), n_features)
        left = [1.0, *(left for _, left in steps)]
        curves[category] = left + left[-1:] * (n_features - len(steps))
    return pd.DataFrame(curves).T.rename_axis(index="category", columns="features")


def shuffle_labels(labels: pd.DataFrame, seed: int | None = 0) -> pd.DataFrame:
    """Random categories of the same sizes and overlaps: each word's labels go to another word."""
    labels = as_labels(labels)
    words = list(dict.fromkeys(labels["word"].tolist()))
    others = [words[i] for i in np.random.default_rng(seed).permutation(len(words))]
    return labels.assign(word=labels["word"].map(dict(zip(words, others, strict=True))))


def _answers(table: WordSpace, above: float) -> sparse.csr_array:
    arguments.number(above=above)
    return sparse.csr_array(table.matrix > above, dtype=np.int32)


def _bits(members: np.ndarray, size: np.ndarray) -> np.ndarray:
    """The entropy of membership in a group, times the group's size."""
    others = size - members
    return (xlogy(size, size) - xlogy(members, members) - xlogy(others, others)) / np.log(2)


def _select(answers: sparse.csr_array, is_member: np.ndarray, n_features: int) -> list[tuple[int, float]]:
    arguments.whole(n_features=n_features)
    if is_member.all() or not is_member.any():
        raise ValueError("A category needs at least one member, and at least one word outside it.")
    groups = [np.arange(len(is_member))]  # only those that still mix members and others: the rest add no entropy
    first = left = float(_bits(is_member.sum(), len(is_member)))  # type: ignore[arg-type]
    steps: list[tuple[int, float]] = []
    while groups and len(steps) < n_features:
        bits = np.zeros(answers.shape[1])
        for rows in groups:
            inside = rows[is_member[rows]]
            yes, members = (np.bincount(answers[some].indices, minlength=len(bits)) for some in (rows, inside))
            bits += _bits(members, yes) + _bits(len(inside) - members, len(rows) - yes)
        best = int(nearest(-bits)[0])
        if bits[best] > left - 1e-9:
            break
        left = max(float(bits[best]), 0.0)
        steps.append((best, left / first))
        says_yes = answers[:, [best]].toarray().ravel() > 0
        parts = [rows[says_yes[rows] == answer] for rows in groups for answer in (True, False)]
        groups = [rows for rows in parts if 0 < is_member[rows].sum() < len(rows)]
    return steps
