import numpy as np
import pandas as pd
import pytest

from lablib.course import claim


@pytest.mark.parametrize("holds", [False, np.array([True, False]), pd.Series([], dtype=bool), pd.DataFrame([[1, 0]])])
def test_a_failed_claim_says_what_was_claimed_and_what_came_out(holds):
    with pytest.raises(AssertionError, match=r"The text says: It is large\.\nThis run gives: 0\.123\n"):
        claim("It is large.", holds, np.float64(0.12345))


def test_a_true_claim_shows_nothing(capsys):
    claim("All are positive.", pd.Series([1, 2]) > 0, "anything")
    assert capsys.readouterr() == ("", "")
