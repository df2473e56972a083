import unicodedata

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats

from lablib import complexity


@given(st.lists(st.integers(0, 1000), min_size=1).filter(any))
def test_entropy_agrees_with_scipy(counts):
    assert complexity.entropy(counts) == pytest.approx(stats.entropy(counts, base=2))


def test_conditional_entropy_by_hand():
    # After a: a or b, equally often. After b: always a. Two pairs in three start with a.
    assert complexity.conditional_entropy("aabaaba", 1) == pytest.approx(2 / 3)
    assert complexity.conditional_entropy("aabaaba", 2) == pytest.approx(0)


@given(st.floats(0.2, 3))
def test_zipf_exponent_of_an_exact_power_law(exponent):
    assert complexity.zipf_exponent(np.arange(50.0, 0, -1) ** -exponent) == pytest.approx(exponent)


@pytest.mark.parametrize("form", ["NFC", "NFD"])
def test_sentences_in_any_script_form_and_line_ending(form):
    text = unicodedata.normalize(form, "\ufeffHy\u00advää YÖTÄ!\r\n\r\nमैं हूँ। 3 Ωραία")
    assert complexity.sentences(text) == [["hyvää", "yötä"], ["मैं", "हूँ"], ["ωραία"]]


@pytest.mark.parametrize("counts", [[], [0, 0], [1, -1], [1, np.nan], [[1, 2]]])
def test_bad_counts_are_refused(counts):
    with pytest.raises(ValueError, match="Counts must"):
        complexity.entropy(counts)
