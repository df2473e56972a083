"""A released notebook, worked in and saved by a real JupyterLab, then updated, reopened and run."""

from lablib.course.cli import main
from lablib.course.copies import KEPT
from tests.updating.making import Copy


def test_an_open_notebook_is_refused_and_once_closed_it_updates_and_runs(lab, capsys):
    from playwright.sync_api import expect

    copy = Copy().solve().add("check-entropy", "[primer](primer.md)", kind="markdown")
    copy.content["metadata"]["kernelspec"] = {"name": "python3", "display_name": "Python 3", "language": "python"}
    path = copy.save(lab.folder / "mine.ipynb")
    page = lab.open(path.name)
    page.evaluate(
        "window.jupyterapp.shell.currentWidget.content.model.sharedModel.addCell({cell_type: 'code', source: '6 * 7'})"
    )
    lab.command("docmanager:save")
    saved = path.read_bytes()
    assert main(["update", str(path)]) == 1
    assert "is open in JupyterLab" in capsys.readouterr().err and path.read_bytes() == saved

    page.evaluate("async () => { await window.jupyterapp.shell.currentWidget.sessionContext.shutdown() }")
    assert main(["update", str(path)]) == 0
    assert (lab.folder / KEPT / path.name).read_bytes() == saved
    lab.open(path.name)
    lab.command("notebook:run-all-cells")
    lab.command("docmanager:save")
    result = Copy.read(path)
    assert "entropy: correct" in "".join(result["check-entropy"]["outputs"][0]["text"])
    assert result["6 * 7"]["outputs"][0]["data"]["text/plain"] == ["42"]
    assert main(["update", str(path)]) == 0 and len(list((lab.folder / KEPT).iterdir())) == 1

    page.evaluate(
        "async at => { await window.jupyterapp.shell.currentWidget.content.scrollToItem(at) }",
        result.index("check-entropy") + 1,
    )
    page.locator(".jp-MarkdownCell a[href*='primer.md']").last.click()
    expect(page.locator(".jp-MarkdownViewer h2", has_text="Broadcasting")).to_be_attached()
