"""A progress bar shows during a wait, and is gone afterwards: from the page, and from the saved notebook."""

import nbformat
import pytest

expect = pytest.importorskip("playwright.sync_api").expect

CELL = """
import pathlib, time
from lablib.progress import track

print("started")
for _ in track(range(2), "<b>Outer</b>"):
    for _ in track(range(3000), "Waiting"):
        if pathlib.Path("seen").exists():
            break
        time.sleep(0.02)
print("finished")
"""


def test_a_bar_comes_and_goes_and_the_saved_notebook_reopens_without_it(lab):
    page = lab.open("progress.ipynb", [CELL])
    page.evaluate("void window.jupyterapp.commands.execute('notebook:run-all-cells')")
    output = page.locator(".jp-OutputArea")
    expect(output).to_contain_text("Waiting")
    expect(output).to_contain_text("/3000")
    (lab.folder / "seen").touch()
    expect(output).to_contain_text("finished")
    expect(output).to_have_text("started finished", use_inner_text=True)

    lab.command("docmanager:save")
    saved = nbformat.read(lab.folder / "progress.ipynb", 4)
    assert [each.text for each in saved.cells[0].outputs if each.get("data") != {}] == ["started\n", "finished\n"]
    page.evaluate("async () => { await window.jupyterapp.shell.currentWidget.sessionContext.shutdown() }")
    lab.open("progress.ipynb")
    expect(output).to_have_text("started finished", use_inner_text=True)
