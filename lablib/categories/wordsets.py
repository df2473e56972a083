"""Word sets that recur from run to run (section 6.6.5)."""

from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import combinations
from math import comb

import pandas as pd

from lablib._support import arguments
from lablib.categories.matching import LAX

_MAX_SUBSETS = 5_000_000

Lists = list[list[set[str]]]  # for each run, the top words of each component
Recurring = tuple[tuple[str, ...], int]  # some sorted words, and in how many runs they were together


def recurring_sets(
    runs: Iterable[pd.DataFrame], min_runs: int = LAX, min_size: int = 7, *, maximal: bool = False
) -> pd.DataFrame:
    """The largest sets of words that stand together at the top of some component in `min_runs` runs or more.

    Larger sets are taken first, and among them the more frequent. A set uses up the components that it stands
    in, so its subsets and its variants are not counted again.

    Parameters
    ----------
    runs
        For each run, the result of `top_words`.
    maximal
        Count every recurring set that is not part of a larger one, as Table 6.10 does. One component may then give
        several variants of a set.

    Returns
    -------
    A frame with the sorted `words` as a tuple, their number `size`, and in how many `runs` they were together.

    Examples
    --------
    >>> runs = [pd.DataFrame({0: ["oak", "elm", third]}) for third in ["ash", "fir", "ash"]]
    >>> recurring_sets(runs, min_runs=3, min_size=2).to_numpy().tolist()
    [[('elm', 'oak'), 2, 3]]
    >>> runs = [pd.DataFrame({0: words}) for words in (["oak", "elm"], ["oak", "ash"], ["oak", "elm", "ash"])]
    >>> len(recurring_sets(runs, 2, 2)), len(recurring_sets(runs, 2, 2, maximal=True))
    (1, 2)
    """
    arguments.whole(min_runs=min_runs, min_size=min_size)
    tops = list(runs)
    if len(tops) < min_runs:
        raise ValueError(f"No set can recur in {min_runs} runs out of {len(tops)}. Make more runs, or lower min_runs.")
    if not all(isinstance(top, pd.DataFrame) and top.select_dtypes("float").empty for top in tops):
        raise ValueError("Each run must be a frame of words: pass `top_words(components)`, not the components.")
    sizes = range(max(map(len, tops)), min_size - 1, -1)
    if sum(top.shape[1] * comb(len(top), size) for top in tops for size in sizes) > _MAX_SUBSETS:
        raise ValueError(f"That makes over {_MAX_SUBSETS:,} subsets. Take fewer top words, or raise min_size.")
    lists = [[set(words) for words in top.to_numpy().T.tolist()] for top in tops]
    sets = (_maximal if maximal else _one_to_a_component)(lists, sizes, min_runs)
    return pd.DataFrame([(words, len(words), count) for words, count in sets], columns=["words", "size", "runs"])


def _maximal(lists: Lists, sizes: range, min_runs: int) -> Iterator[Recurring]:
    within_larger: set[tuple[str, ...]] = set()
    for size in sizes:
        recurring = _recurring(lists, size, min_runs)
        yield from ((words, count) for words, count in recurring if words not in within_larger)
        within_larger = {part for words, _ in recurring for part in combinations(words, size - 1)}


def _one_to_a_component(free: Lists, sizes: range, min_runs: int) -> Iterator[Recurring]:
    for size in sizes:
        for words, _ in _recurring(free, size, min_runs):
            rest = [[others for others in run if not others.issuperset(words)] for run in free]
            if (count := sum(len(a) < len(b) for a, b in zip(rest, free, strict=True))) >= min_runs:
                yield words, count
                free = rest


def _recurring(lists: Lists, size: int, min_runs: int) -> list[Recurring]:
    """The sets of one size that recur, the most frequent first, and then by the alphabet."""
    often = [(words, count) for words, count in count_subsets(lists, size).items() if count >= min_runs]
    return sorted(often, key=lambda found: (-found[1], found[0]))


def count_subsets(runs: Iterable[Iterable[Iterable[str]]], size: int) -> Counter[tuple[str, ...]]:
    """In how many runs each sorted tuple of `size` words lies within one of the run's word lists."""
    seen: Counter[tuple[str, ...]] = Counter()
    for run in runs:
        seen.update({subset for words in run for subset in combinations(sorted(set(words)), size)})
    return seen
