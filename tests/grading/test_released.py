"""What students and instructors made with release 0.1.0 keeps its marks. No fixture here may be edited."""

import json
import tomllib
from pathlib import Path

import pytest

from lablib.course.cli import main
from lablib.course.grading.assignment import Assignment
from tests.grading.making import cell, grade, marks, rows, write

FIXTURES = Path(__file__).parent / "fixtures"
RELEASED = tomllib.loads((FIXTURES / "released.toml").read_text(encoding="utf-8"))


def solved(notebook):
    sources = [notebook["imports"], *(exercise["solution"] for exercise in notebook["exercises"].values())]
    return json.dumps({"cells": [cell(source) for source in sources]}).encode()


@pytest.fixture(scope="module")
def gradebook(tmp_path_factory):
    folder = tmp_path_factory.mktemp("released")
    write(folder / "in", {f"{name}/work.ipynb": solved(notebook) for name, notebook in RELEASED.items()})
    grade(folder / "in", folder / "out", "--seed", 1)
    return {row["notebook"]: row for row in rows(folder / "out")}


@pytest.mark.parametrize("name", RELEASED)
def test_each_released_solution_earns_its_released_points(gradebook, name):
    points = {exercise: entry["points"] for exercise, entry in RELEASED[name]["exercises"].items()}
    assert {exercise: float(gradebook[name][exercise]) for exercise in points} == points


def test_each_released_question_is_still_asked():
    asked = {(sheet.name, question) for sheet in Assignment().sheets for question in sheet.questions}
    assert asked >= {(name, question) for name, notebook in RELEASED.items() for question in notebook["questions"]}


def test_a_private_exercise_in_format_1_exports_and_grades(tmp_path, capsys):
    stored = FIXTURES / "private_format_1"
    private = write(tmp_path / "private", {path.stem: path.read_bytes() for path in stored.glob("*.py.txt")})
    assert main(["export", str(tmp_path / "in"), "--private", str(private), "--notebooks", "hapax"]) == 0
    write(tmp_path / "in", {"ann.ipynb": (stored / "answered.ipynb").read_bytes()})
    (tmp_path / "in" / "hapax.ipynb").rename(tmp_path / "in" / "blank.ipynb")
    grade(tmp_path / "in", tmp_path / "out", "--private", private)
    assert marks(tmp_path / "out", ["hapax_share"]) == {"ann": (2,), "blank": (0,)}

    names = {}
    for found in json.loads((stored / "answered.ipynb").read_bytes())["cells"]:
        if found["cell_type"] == "code":
            exec("".join(found["source"]), names)
    assert capsys.readouterr().out.endswith("hapax_share: correct.\n")
