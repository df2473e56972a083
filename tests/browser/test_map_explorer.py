"""The map explorer as a student uses it."""

import pytest

expect = pytest.importorskip("playwright.sync_api").expect

CELL = """
import numpy as np, pandas as pd
from matplotlib.colors import CSS4_COLORS, to_rgb
from lablib.plots import maps
from lablib.som import SOM

colours = {**CSS4_COLORS, "<i>ink</i>": "#000080"}
X = np.array([to_rgb(colour) for colour in colours.values()])
reds = pd.DataFrame({"word": ["red", "crimson", "tomato"], "category": "reds"})
maps.explorer(SOM(8, 6).fit(X), X, list(colours), reds, glosses={"navy": "dark blue"})
"""
CHOSEN = "rgb(230, 159, 0)"


def test_a_word_a_unit_and_a_category_can_be_picked(lab):
    page = lab.open("explorer.ipynb", [CELL])
    lab.command("notebook:run-all-cells")
    cells, details = page.locator(".lablib-unit"), page.locator(".lablib-details")
    expect(cells).to_have_count(48)
    expect(details).to_contain_text("Click a unit")

    first, right, below = (cells.nth(unit).bounding_box() for unit in (0, 1, 6))
    step = right["x"] - first["x"]
    assert below["x"] - first["x"] == pytest.approx(step / 2, abs=1)
    assert below["y"] - first["y"] == pytest.approx(step * 3**0.5 / 2, abs=1)

    page.get_by_placeholder("type a word").fill(" Navy")
    expect(details).to_contain_text("navy (dark blue)")
    expect(details).to_contain_text("<i>ink</i>")  # as text: markup would have lost its tags
    expect(page.get_by_role("button", name="navy", exact=True)).to_have_css("background-color", CHOSEN)

    page.get_by_placeholder("type a word").fill("crimsen")
    expect(details).to_contain_text("Did you mean crimson")

    cells.nth(14).click()
    expect(details).to_contain_text("Unit 14 (row 2, column 2)")
    expect(cells.nth(14)).to_have_css("background-color", CHOSEN)

    page.get_by_label("Category").select_option("reds")
    expect(details).to_contain_text("reds: 3 words")
    expect(details).to_contain_text("tomato")
