import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays

from lablib import spaces

SCORES = arrays(float, (4, 7), elements=st.sampled_from([-np.inf, -1, 0, 0.25, 0.5, 3]))


@given(SCORES, st.integers(1, 9), arrays(int, (4, 7), elements=st.integers(0, 2)))
def test_nearest_is_the_start_of_a_plain_sort(scores, k, ties):
    plain = [sorted(range(7), key=lambda j: (-scores[i, j], ties[i, j], j))[:k] for i in range(4)]
    assert spaces.nearest(scores, k, ties).tolist() == plain
    assert spaces.nearest(scores[0], k, ties[0]).tolist() == plain[0]


@given(st.integers(0, 999), st.integers(1, 6))
def test_so_it_is_in_long_rows(seed, k):
    scores = np.random.default_rng(seed).integers(0, 300, (3, 500))
    assert np.array_equal(spaces.nearest(scores, k), np.argsort(-scores, kind="stable")[:, :k])


def test_rounding_noise_breaks_no_tie():
    assert spaces.nearest([0.3, 0.1 + 0.2]).tolist() == [0]


def test_labels_are_read_as_people_type_them():
    typed = pd.DataFrame({" Category": ["Tree", "tree ", None, "Tree"], "WORD": ["Oak", "Elm", None, "oak"]})
    assert spaces.as_labels(typed, {"oak", "Elm"}).to_numpy().tolist() == [["oak", "Tree"], ["Elm", "Tree"]]
    with pytest.raises(ValueError, match=r"Row 1 .* empty cell"):
        spaces.as_labels(pd.DataFrame({"word": ["oak", "elm"], "category": ["tree", None]}))
