"""A build with pieces that are right, blank or wrong: in the notebook, and in grading."""

import json

import pytest

from lablib._support.locations import NOTEBOOKS
from lablib.course import builds, built
from lablib.course.checks import assess
from lablib.course.editions import blank
from tests.course.answers import solution
from tests.grading import making

BUILD, PIECES = "measure_language", ("hide_morphology", "shuffle_words", "complexity_scores")
RIGHT = {name: solution("01", name) for name in (*PIECES, BUILD)}
AS_LIST = RIGHT["complexity_scores"].replace("return v_orig", "return [v_orig") + "]"

# Each student's answers, and the points that they earn for the three pieces and the build.
STUDENTS = {
    "all": ({}, (3, 2, 2, 5)),
    "blank": ({name: blank(RIGHT[name], name) for name in PIECES}, (0, 0, 0, 5)),
    "wrong": ({"shuffle_words": "def shuffle_words(sentences, seed):\n    return 1 / 0"}, (3, 0, 2, 5)),
    "deleted": ({"hide_morphology": ""}, (0, 2, 2, 5)),
    "library": ({"shuffle_words": "from lablib.complexity import shuffle_words"}, (3, 0, 2, 5)),
    "own-form": (
        {
            "hide_morphology": blank(RIGHT["hide_morphology"], "hide_morphology"),
            "complexity_scores": AS_LIST,
            BUILD: RIGHT[BUILD].replace("as_text(shuffled))", "as_text(shuffled)) + []"),
        },
        (0, 2, 2, 5),
    ),
    "bad-build": ({BUILD: RIGHT[BUILD].replace("seed + run", "seed")}, (3, 2, 2, 0)),
    "borrowed-build": ({BUILD: RIGHT[BUILD].replace("= hide_", "= complexity.hide_")}, (3, 2, 2, 0)),
}


def kernel(changes):
    names = {}
    first = "import bz2\nimport numpy as np\nimport pandas as pd\nfrom lablib import complexity"
    exec("\n".join([first, *(RIGHT | changes).values()]), names)
    return names


@pytest.mark.parametrize("student", STUDENTS)
def test_the_notebook_runs_a_right_build_and_leaves_the_pieces_as_they_were(student, capsys):
    changes, points = STUDENTS[student]
    names = kernel(changes)
    before = {piece: names.get(piece) for piece in PIECES}
    assert (assess(BUILD, names[BUILD]).status == "correct") == bool(points[-1])
    mine, said = built(BUILD, names[BUILD]), capsys.readouterr().out
    if points[-1]:
        assert mine("a b c\nd e", 2, 0).shape == (2, 3)
        assert [f"our {piece}" in said for piece in PIECES] == [not earned for earned in points[:3]]
    else:
        assert mine is None and "waits for your measure_language" in said
    assert {piece: names.get(piece) for piece in PIECES} == before


def test_a_right_piece_is_the_one_that_meets_the_data():
    names = kernel(
        {"shuffle_words": RIGHT["shuffle_words"].replace("    rng =", "    seen.append(sentences)\n    rng =")}
    )
    names["seen"] = []
    built(BUILD, names[BUILD])("real data", 1, 0)
    assert names["seen"][-1] == [["real", "data"]]


def test_a_piece_that_spoils_its_argument_is_replaced_alone_and_with_the_reason(capsys):
    spoils = (
        RIGHT["hide_morphology"].replace("    return [[", "    hidden = [[")
        + "\n    sentences.pop()\n    return hidden"
    )
    names = kernel({"hide_morphology": spoils})
    assert built(BUILD, names[BUILD])
    (said,) = capsys.readouterr().out.splitlines()
    assert said.startswith("This run uses our hide_morphology. Yours passes its own check, but")


def test_grading_gives_the_notebooks_verdicts(tmp_path):
    files = {}
    for student, (changes, _) in STUDENTS.items():
        content = json.loads(next(NOTEBOOKS.glob("01_*.ipynb")).read_bytes())
        for cell in content["cells"]:
            cell["source"] = (RIGHT | changes).get(cell["id"].removeprefix("answer-"), cell["source"])
        files[f"{student}/01.ipynb"] = json.dumps(content).encode()
    making.grade(making.write(tmp_path / "in", files), tmp_path / "out")
    assert making.marks(tmp_path / "out", (*PIECES, BUILD)) == {name: earned for name, (_, earned) in STUDENTS.items()}


def test_a_lent_solution_needs_nothing_of_lablib():
    assert "lablib" not in builds.solution("complexity_scores") and "import bz2" in builds.solution("complexity_scores")
