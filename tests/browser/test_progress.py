"""A progress bar shows during a wait, and is gone afterwards."""

import pytest

expect = pytest.importorskip("playwright.sync_api").expect

CELL = """
import pathlib, time
from lablib.progress import track

for _ in track(range(3000), "Waiting"):
    if pathlib.Path("seen").exists():
        break
    time.sleep(0.02)
print("finished")
"""


def test_a_bar_comes_and_goes(lab):
    page = lab.open("progress.ipynb", [CELL])
    page.evaluate("void window.jupyterapp.commands.execute('notebook:run-all-cells')")
    output = page.locator(".jp-OutputArea")
    expect(output).to_contain_text("Waiting")
    expect(output.locator(".progress-bar")).to_be_visible()
    (lab.folder / "seen").touch()
    expect(output).to_contain_text("finished")
    expect(output).not_to_contain_text("Waiting")
