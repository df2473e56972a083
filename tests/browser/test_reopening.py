"""A notebook with a bar and every explorer is run, saved and opened again with no kernel: trusted, and untrusted."""

import nbformat
import pytest

from lablib import agents
from lablib._support.locations import NOTEBOOKS

expect = pytest.importorskip("playwright.sync_api").expect

CELLS = [
    """
import pathlib, time
from lablib.progress import track

print("started")
for _ in track(range(2), "<b>Outer</b>"):
    for _ in track(range(9000), "Waiting"):
        if pathlib.Path("seen").exists():
            break
        time.sleep(0.02)
print("finished")
""",
    """
from matplotlib.colors import CSS4_COLORS, to_rgb
from lablib import agents, spaces
from lablib.plots import agents as games, maps, spaces as draw
from lablib.som import SOM

colours = {**CSS4_COLORS, "<i>$ink$</i>": "#000080"}
space = spaces.WordSpace(colours, ["R", "G", "B"], [to_rgb(colour) for colour in colours.values()])
maps.explorer(SOM(14, 10).fit(space.matrix), space.matrix, space.words, glosses={"navy": "dark blue/added"})
""",
    'draw.explorer(space, "navy")',
    """
def game(*players):
    if pathlib.Path("broken").exists():
        raise KeyError("<b>mine")
    return agents.naming_game(*players)

games.explorer(game=game, n_games=200)
""",
]


def output(page, number):
    page.evaluate("async n => { await window.jupyterapp.shell.currentWidget.content.scrollToItem(n) }", number)
    return page.locator(f".jp-Cell[data-windowed-list-index='{number}'] .jp-OutputArea")


def result(radius):
    return f"lexicon_size {agents.simulate(radius=radius, n_games=200).history.lexicon_size.iloc[-1]:.2f}"


def use_explorers(page):
    """Typing "added" would add and delete cells, if JupyterLab took the keys for its shortcuts."""
    on_map = output(page, 1)
    on_map.get_by_role("searchbox").click()
    page.keyboard.type("added")
    expect(on_map.get_by_role("status")).to_contain_text("navy (dark blue/added)")
    expect(on_map.get_by_role("status")).to_contain_text("<i>$ink$</i>")
    for shown in (on_map.get_by_role("status"), on_map.locator(".unit[data-state=chosen]")):
        expect(shown).to_be_in_viewport(ratio=0.99)
    on_map.locator(".unit").first.click()
    page.keyboard.press("ArrowDown")
    expect(on_map.get_by_role("status")).to_contain_text("Unit 10 ")

    near = output(page, 2)
    near.get_by_role("searchbox").fill("Tomato")
    near.get_by_role("button", name="coral", exact=True).press("Enter")
    expect(near.get_by_role("status")).to_contain_text("coral occurs with: R, G, B")
    expect(near.get_by_role("status")).to_be_in_viewport(ratio=0.99)
    assert page.evaluate("window.jupyterapp.shell.currentWidget.content.widgets.length") == len(CELLS)


def use_sliders(lab):
    sliders = output(lab.page, 3)
    radius = sliders.locator(".widget-slider", has_text="radius R").get_by_role("slider")
    expect(sliders).to_contain_text(result(2), use_inner_text=True)
    (lab.folder / "broken").touch()
    radius.press("ArrowRight")
    expect(sliders.get_by_role("alert")).to_contain_text("KeyError: '<b>mine'\nin game, line 3")
    expect(sliders.locator("img")).to_have_count(0)
    expect(sliders).not_to_contain_text("lexicon_size")
    (lab.folder / "broken").unlink()
    radius.press("ArrowRight")
    expect(sliders.locator(".lablib-still")).to_contain_text(result(4))
    expect(sliders.get_by_role("img", name="colour maps")).to_have_count(1)  # only one of the two is visible


def no_error_and_the_last_picture(page):
    expect(output(page, 0)).to_have_text("started finished", use_inner_text=True)
    sliders = output(page, 3)
    expect(sliders).to_contain_text("radius R 4", use_inner_text=True)
    expect(sliders).to_contain_text(result(4), use_inner_text=True)
    assert sliders.get_by_role("img", name="colour maps").evaluate("picture => picture.naturalWidth") == 1000
    expect(sliders).not_to_contain_text("Loading widget")
    for number in range(len(CELLS)):
        shown = output(page, number).inner_text()
        assert not any(word in shown for word in ("Error", "not found", "widget", "inline scripts")), shown


def test_a_saved_notebook_reopens_whole(lab):
    page = lab.open("saved.ipynb", CELLS)
    page.evaluate("void window.jupyterapp.commands.execute('notebook:run-all-cells')")
    expect(output(page, 0)).to_contain_text("/9000")
    (lab.folder / "seen").touch()
    expect(page.locator(".lablib-still")).to_be_attached()
    use_explorers(page)
    use_sliders(lab)
    saved = lab.close("saved.ipynb")
    assert [each.text for each in saved.cells[0].outputs if each.get("data") != {}] == ["started\n", "finished\n"]

    lab.open("saved.ipynb")  # with a new kernel, which knows nothing of these cells
    use_explorers(page)
    no_error_and_the_last_picture(page)

    saved.metadata["handed_in"] = True  # any change breaks the signature
    nbformat.write(saved, lab.folder / "untrusted.ipynb")
    lab.open("untrusted.ipynb")
    expect(output(page, 1).get_by_role("table", name="A map of 149 words")).to_contain_text("<i>$ink$</i>")
    expect(output(page, 2).get_by_role("table", name="nearest to “navy”")).to_contain_text("mediumblue")
    expect(page.get_by_placeholder("type a word")).to_have_count(0)
    no_error_and_the_last_picture(page)


def test_a_lab_of_the_course_reopens_whole(lab):
    name = "13_verbs_by_nouns.ipynb"
    (lab.folder / name).write_bytes((NOTEBOOKS / name).read_bytes())
    lab.open(name)
    lab.command("notebook:run-all-cells")
    cells = lab.close(name).cells
    assert all(cell.execution_count for cell in cells if cell.cell_type == "code")
    page = lab.open(name)
    for number, cell in enumerate(cells):
        if cell.get("outputs"):
            expect(output(page, number)).to_be_attached()
            expect(output(page, number)).not_to_contain_text("Error")
        if "explorer" in cell.metadata.get("tags", []):
            explorer = number
    output(page, explorer).get_by_role("searchbox").fill("pay")
    expect(output(page, explorer).get_by_role("status")).to_contain_text("maksaa")
