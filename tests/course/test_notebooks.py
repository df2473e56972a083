"""What every notebook of the course keeps to. nbval runs them; these tests only read them."""

import nbformat
import pytest

from lablib.course import building, pairs
from lablib.course.editions import role

pytestmark = pytest.mark.parametrize("source", building.sources(), ids=lambda source: f"nb{source.stem}")


def cells(source):
    return nbformat.read(building.paths(source)[0], 4).cells


def test_editions_are_fresh(source):
    assert not building.is_stale(source), "run `lablib build`"


def test_size(source):
    assert building.paths(source)[0].stat().st_size < 620_000


def test_most_outputs_are_compared_exactly(source):
    shown = [cell for cell in cells(source) if cell.get("outputs")]
    compared = [cell for cell in shown if not cell.metadata.get("tags") and "NBVAL" not in cell.source]
    assert len(compared) >= 0.7 * len(shown)


def test_an_uncompared_output_is_followed_by_an_assertion(source):
    code = [cell for cell in cells(source) if cell.cell_type == "code"]
    for cell, after in zip(code, [*code[1:], code[-1]], strict=True):
        tags = cell.metadata.get("tags", [])
        assert "nbval-skip" not in tags
        if "nbval-ignore-output" in tags and "explorer" not in tags:
            assert "assert " in cell.source + after.source, cell.source


def test_every_task_and_question_has_its_answer(source):
    roles = [role(cell) for cell in cells(source)]
    ids = {
        kind: [name for found, name in roles if found == kind]
        for kind in ("task", "answer", "check", "question", "written")
    }
    listed = pairs.exercises(pairs.check_file(source))
    assert ids["task"] == ids["answer"] == ids["check"]
    assert sorted(ids["task"]) == sorted(listed)
    assert {pairs.stock()[name] for name in listed} == {pairs.check_file(source)}, "an id is unique in the course"
    assert (3 if source.name.startswith("00") else 4) <= len(listed) <= 6
    assert ids["question"] == ids["written"] != []
