"""The answer to a prediction stays out of sight, as handed out and after Run All, until the student opens it."""

import nbformat
import pytest

from lablib.course.editions import solution_edition
from lablib.course.outputs import run

expect = pytest.importorskip("playwright.sync_api").expect

SOURCE = """# %%
from lablib.course import fold

# %% [markdown]
# **Predict.** What is six times seven?

# %%
fold()
print("It is", 6 * 7)

# %% [markdown] tags=["folded"]
# As *you* see, $x$ is even.
"""


def test_output_and_prose_are_folded(lab, tmp_path):
    (tmp_path / "fold.py").write_text(SOURCE)
    (tmp_path / "fold_check.py").write_text("EXERCISES = []")
    run(notebook := solution_edition(tmp_path / "fold.py"))
    nbformat.write(notebook, lab.folder / "fold.ipynb")
    page = lab.open("fold.ipynb")
    result, prose = page.get_by_text("It is 42"), page.locator("details em", has_text="you")
    expect(page.locator(".jp-OutputPlaceholder")).to_contain_text("Predict first")
    expect(result).to_be_hidden()
    page.locator(".jp-OutputPlaceholder .jp-Placeholder-content").click()
    expect(result).to_be_visible()

    lab.command("notebook:run-all-cells")
    expect(page.get_by_label("Show it")).to_be_enabled()
    expect(result).to_have_count(1)
    expect(result).to_be_hidden()
    expect(prose).to_be_hidden()
    page.get_by_label("Show it").check()
    expect(result).to_be_visible()
    page.locator("summary").click()
    expect(prose).to_be_visible()
    expect(page.locator("details mjx-container")).to_be_visible()


def test_an_error_is_never_folded(lab):
    page = lab.open("error.ipynb", ["from lablib.course import fold\nfold()\n1 / 0"])
    lab.command("notebook:run-all-cells")
    expect(page.locator(".jp-OutputArea").get_by_text("division by zero")).to_be_visible()
