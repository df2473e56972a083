import numpy as np
import pytest
from scipy import stats

from lablib.course.findings import Finding, mean_interval


@pytest.mark.parametrize(
    ("ours", "options", "verdict"),
    [
        (0.48, {}, "reproduced"),
        (0.40, {"interval": (0.3, 0.5)}, "reproduced"),
        (0.40, {"interval": (0.35, 0.45)}, "not reproduced"),
        (0.60, {}, "exceeded"),
        (0.60, {"better": "lower"}, "not reproduced"),
        (0.40, {"better": "lower"}, "exceeded"),
        (0.60, {"better": None}, "not reproduced"),
        (np.nan, {"better": "lower"}, "not reproduced"),
        (0.50, {"comparable": False}, "not comparable"),
    ],
)
def test_verdicts(ours, options, verdict):
    assert Finding("Table 0", "claim", 0.5, ours, "data", **options).verdict == verdict


def test_interval_agrees_with_scipy():
    runs = [0.2, 0.5, 0.4, 0.9]
    assert mean_interval(runs) == pytest.approx(stats.ttest_1samp(runs, 0).confidence_interval())
