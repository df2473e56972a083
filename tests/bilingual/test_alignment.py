import math
from functools import cache

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from lablib import datasets
from lablib.bilingual import alignment

lengths = st.lists(st.integers(1, 150), min_size=1, max_size=7)


def price(a, b):
    """Gale and Church's cost of one group of sentences, from the formula."""
    deviations = abs(sum(a) - sum(b)) / math.sqrt(6.8 * (sum(a) + sum(b)) / 2)
    return -math.log(alignment.PRIORS[len(a), len(b)] * math.erfc(deviations / math.sqrt(2)))


@cache
def cheapest(a, b):
    options = [price(a[:i], b[:j]) + cheapest(a[i:], b[j:]) for i, j in alignment.PRIORS if i <= len(a) and j <= len(b)]
    return min(options, default=0)


@given(lengths, lengths)
def test_no_path_is_cheaper_than_the_one_found(a, b):
    i = j = cost = 0
    for di, dj in alignment._best_moves(np.array(a, float), np.array(b, float)):
        cost += price(a[i : i + di], b[j : j + dj])
        i, j = i + di, j + dj
    assert (i, j) == (len(a), len(b))
    assert cost == pytest.approx(cheapest(tuple(a), tuple(b)))


@given(lengths, st.integers(1, 4))
def test_a_language_that_is_simply_longer_pairs_one_to_one(sizes, factor):
    first, second = ["a" * n for n in sizes], ["b" * n * factor for n in sizes]
    assert alignment.align(first, second) == list(zip(first, second, strict=True))


def test_it_finds_real_pairs_again_after_sentences_are_joined(optional):
    optional("ntrex")
    finnish, english = (text.splitlines()[:600] for text in datasets.ntrex(["Finnish", "English"]).values())
    joined = [line for i in range(0, 600, 10) for line in [" ".join(english[i : i + 2]), *english[i + 2 : i + 10]]]
    right = {(fi.strip(), en.strip()) for i, (fi, en) in enumerate(zip(finnish, english, strict=True)) if i % 10 > 1}
    assert len(right & set(alignment.align(finnish, joined))) > 0.9 * len(right)
