"""The naming game's sliders as a student uses them."""

import pytest

from lablib import agents

expect = pytest.importorskip("playwright.sync_api").expect

CELL = "from lablib import plots\nfrom lablib.plots import agents as draw\nplots.use_style()\ndraw.explorer()"


def shown(**settings):
    return f"lexicon_size {agents.simulate(**settings).history.lexicon_size.iloc[-1]:.2f}"


def test_a_slider_and_a_menu_rerun_the_game(lab):
    page = lab.open("sliders.ipynb", [CELL])
    lab.command("notebook:run-all-cells")
    output = page.locator(".jp-OutputArea")
    expect(output).to_contain_text(shown())
    picture = page.locator("img.widget-image")
    before = picture.get_attribute("src")

    page.locator(".widget-slider", has_text="radius R").get_by_role("slider").press("ArrowRight")
    expect(output).to_contain_text(shown(radius=3))
    expect(picture).not_to_have_attribute("src", before)

    page.locator(".widget-dropdown", has_text="guessing").get_by_role("combobox").select_option("guessing")
    expect(output).to_contain_text(shown(radius=3, game="guessing"))
