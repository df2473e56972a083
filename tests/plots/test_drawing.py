"""Heat maps, strips and bands show the numbers that they are given."""

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd

from lablib import spaces
from lablib.plots import agents, categories, drawing
from lablib.plots import spaces as draw_spaces

MATHS = r"$\nonsense$"


def test_a_heat_map_names_every_row_and_reads_no_name_as_mathematics():
    table = pd.DataFrame(np.arange(160).reshape(80, 2), [MATHS, *map(str, range(79))], ["a", MATHS])
    (ax,) = draw_spaces.tables({"counts": table})
    ax.figure.draw_without_rendering()
    assert [label.get_text() for label in ax.get_yticklabels()] == list(table.index)
    assert [text.get_text() for text in ax.texts] == list(map(str, range(160)))
    np.testing.assert_array_equal(ax.collections[0].get_array(), table)


def test_strips_keep_the_order_of_their_names_and_a_row_for_runs_that_never_ended():
    values = pd.Series([1, 5, np.nan, 2, 4], [MATHS, MATHS, 10, 2, 2])
    drawing.strips(ax := plt.gca(), values, {MATHS: "red", 10: "red", 2: "blue"}, mean=9)
    ax.figure.draw_without_rendering()
    assert [label.get_text() for label in ax.get_yticklabels()] == [MATHS, "10", "2"]
    dots = np.vstack([each.get_offsets() for each in ax.collections])
    np.testing.assert_allclose(dots, [[1, 0], [5, 0], [2, 2], [4, 2]], atol=1e-9)
    means = np.vstack([line.get_xydata() for line in ax.lines])
    assert means[~np.isnan(means).any(axis=1)].tolist() == [[3, 0], [3, 2]]


def edges(ax):
    return sorted({*map(tuple, ax.collections[0].get_paths()[0].vertices.round(6).tolist())})


def test_a_band_spans_the_runs():
    drawing.band(ax := plt.gca(), pd.Series([1, 2, 9, 4, 6], [5, 5, 5, 7, 7]))
    assert ax.lines[0].get_xydata().tolist() == [[5, 4], [7, 5]]
    assert edges(ax) == [(5, 1), (5, 9), (7, 4), (7, 6)]


def test_the_band_of_a_share_is_a_standard_deviation_and_ends_at_one():
    index = pd.MultiIndex.from_product([["a"], range(3), [0, 100]], names=["condition", "run", "game"])
    (ax,) = agents.curves(pd.DataFrame({"success": [0.1, 0.4, 0.2, 1, 0.3, 1]}, index), ["success"])
    assert edges(ax) == [(0, 0.1), (0, 0.3), (100, round(0.8 - 0.12**0.5, 6)), (100, 1)]


def test_labels_may_be_headed_and_spelled_as_people_type_them():
    table = pd.DataFrame({0: range(12, 0, -1), 1: [1, 2] * 6}, list("abcdefghijkl"))
    typed = pd.DataFrame({"Word": list("ABCDEFG"), "CATEGORY": ["Tree", *["tree "] * 6]})
    (ax,) = categories.strongest(table[[0]], typed, 11)
    assert "Tree\n7 of 10" in (ax.get_title(), ax.get_title("left"))
    assert [bar.get_facecolor() == ax.patches[0].get_facecolor() for bar in ax.patches] == [True] * 7 + [False] * 4
    for labels in (typed, dict.fromkeys("abcdefg", "Tree")):
        ax = draw_spaces.plane(spaces.as_space(table), labels)
        assert {dots.get_label(): len(dots.get_offsets()) for dots in ax.collections} == {"Tree": 7, "other": 5}
