"""Progress bars leave nothing to store, and nothing for nbval to compare."""

import subprocess
import sys

import nbformat
from nbclient import NotebookClient

from lablib import progress
from lablib.course import outputs

START = "import time\nfrom lablib.progress import track"
QUICK = "for _ in track(range(3), 'Quick'):\n    pass"
SLOW = "for number in track(range(9), 'Slow'):\n    time.sleep(0.4)\n    if number == 2:\n        {}"


def notebook(*sources):
    cells = [nbformat.v4.new_code_cell(source) for source in (START, *sources)]
    return nbformat.v4.new_notebook(cells=cells, metadata={"lablib": {"notebook": "bars"}})


def test_only_a_wait_shows_a_bar_and_an_error_takes_it_away():
    book = notebook(QUICK, SLOW.format("1 / 0"))
    NotebookClient(book, allow_errors=True).execute()
    assert book.cells[1].outputs == []
    bar, error = book.cells[2].outputs
    assert (bar.data, error.ename) == ({}, "ZeroDivisionError")


def test_a_build_stores_no_bar_and_nbval_sees_none(tmp_path):
    book = notebook(SLOW.format("break"))
    outputs.run(book)
    assert book.cells[1].outputs == []
    nbformat.write(book, tmp_path / "bars.ipynb")
    command = [sys.executable, "-m", "pytest", "-q", "-p", "no:cacheprovider", "--nbval", "bars.ipynb"]
    assert "2 passed" in subprocess.run(command, cwd=tmp_path, capture_output=True, text=True).stdout


def test_a_log_file_gets_no_bar(capfd, monkeypatch):
    monkeypatch.setattr(progress, "_PATIENCE", 0)
    assert list(progress.track("abc", "Reading")) == ["a", "b", "c"]
    assert capfd.readouterr() == ("", "")
