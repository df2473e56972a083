"""Finding the notebooks, whose they are, and what they say. No code is run."""

import io
import json
import os
import zipfile

import pytest

from lablib._support.errors import LablibError
from lablib._support.locations import NOTEBOOKS
from lablib.course.grading import files, students, submissions
from lablib.course.grading.assignment import Assignment
from tests.grading.making import NAME, RIGHT, Work, cell, pack, write

WORK, FILE = bytes(Work()), f"{NAME}.ipynb"
LITTER = [f"__MACOSX/ann/._{FILE}", ".DS_Store", f"ann/.ipynb_checkpoints/{NAME}-checkpoint.ipynb", "ann/Thumbs.db"]
LAYOUTS = {
    "Moodle folders": {
        f"Anna A\u0308ija\u0308la\u0308_1234_assignsubmission_file_/{FILE}": "Anna Äijälä",
        f"Jo Li_77_assignsubmission_file/{NAME} (1).ipynb": "Jo Li (77)",
        f"Jo Li_78_assignsubmission_file/labs/{FILE}": "Jo Li (78)",
    },
    "Moodle files": {
        f"José Núñez_1234_assignsubmission_file_{FILE}": "José Núñez",
        "Bo_12_assignsubmission_file_my work.ipynb": "Bo",
    },
    "Moodle, one student": {f"Week 1/Bo_12_assignsubmission_file_/{FILE}": "Bo"},
    "Canvas": {
        f"lijo_101_9001_{FILE}": "lijo",
        f"lijo_101_9002_{NAME}-1.ipynb": "lijo",
        f"nunezjose_LATE_102_9003_{NAME} (2).ipynb": "nunezjose",
        "smithal_103_9004_lab.ipynb": "smithal (103)",
        "smithal_104_9005_lab.ipynb": "smithal (104)",
    },
    "Canvas, one student": {f"submissions/lijo_101_9001_{FILE}": "lijo"},
    "Canvas among other things": {"submissions/lijo_101_9001_a.ipynb": "lijo", f"handout/{FILE}": "handout"},
    "folders": {f"ann/{FILE}": "ann", "ann/old/draft.ipynb": "ann", "Åke Öst/Untitled.ipynb": "Åke Öst"},
    "folders in a wrapper": {f"week 1/all/ann/{FILE}": "ann", f"week 1/all/bo/{FILE}": "bo"},
    "groups": {f"A/ann/{FILE}": "A/ann", f"A/bo/{FILE}": "A/bo", f"B/ann/{FILE}": "B/ann", f"B/cy/{FILE}": "B/cy"},
    "one folder": {"ann/lab.ipynb": "ann", "ann/lab (1).ipynb": "ann"},
    "one folder with the solutions": {f"ann/{FILE}": "ann", f"ann/solutions/{FILE}": "ann"},
    "one folder with copies": {f"ann/{FILE}": "ann", f"ann/{NAME} (1).ipynb": "ann", "ann/00.ipynb": "ann"},
    "names in files": {
        "class/ann.ipynb": "ann",
        "class/ann (1).ipynb": "ann",
        f"class/Bo Ek_{FILE}": "Bo Ek",
        f"class/{NAME} - J. R. Cy.IPYNB": "J. R. Cy",
        "class/dee.ipynb.txt": "dee",
        f"class/student_01_{FILE}": "student_01",
        f"class/student_02_{FILE}": "student_02",
    },
    "no names": {FILE: NAME, f"{NAME} (1).ipynb": f"{NAME} (1)"},
}


@pytest.fixture(scope="module")
def assignment():
    return Assignment()


def read(source, assignment):
    return [submissions.read(file, assignment) for file in files.handed_in(source)]


def one(content, assignment, name="work.ipynb"):
    return submissions.read(files.File((name,), bytes(content)), assignment)


def zipped(content, method=zipfile.ZIP_DEFLATED):
    return pack(io.BytesIO(), content, method).getvalue()


@pytest.mark.parametrize("packed", [False, True], ids=["folder", "zip"])
@pytest.mark.parametrize("layout", LAYOUTS)
def test_each_file_goes_to_its_student(tmp_path, assignment, layout, packed):
    content = dict.fromkeys([*LAYOUTS[layout], *LITTER], WORK)
    source = pack(tmp_path / "class.ZIP", content) if packed else write(tmp_path, content)
    found = students.by_student(read(source, assignment))
    assert {file.path: student for student, own in found.items() for file in own} == {
        files.printable(path): student for path, student in LAYOUTS[layout].items()
    }
    assert {file.sheet.name for own in found.values() for file in own} == {NAME}


def test_one_good_notebook_does_not_make_its_folder_a_wrapper(tmp_path, assignment):
    write(tmp_path, {f"all/ann/labs/{FILE}": WORK, "all/bo/essay.pdf": b"%PDF", "all/cy/lab.ipynb": b"{"})
    assert list(students.by_student(read(tmp_path, assignment))) == ["ann", "bo", "cy"]


def test_students_own_zips_are_opened(tmp_path, assignment):
    inner = zipped({f"labs/{FILE}": WORK})
    source = pack(tmp_path / "all.zip", {"lijo_101_9001_labs.zip": inner, "ann/labs.zip": inner, "bo.zip": inner})
    found = students.by_student(read(source, assignment))
    assert {name: [file.sheet.name for file in own] for name, own in found.items()} == {
        name: [NAME] for name in ("ann", "bo", "lijo")
    }


def test_a_folder_that_holds_only_the_class_zip(tmp_path, assignment):
    pack(tmp_path / "submissions.zip", {"lijo_101_9001_a.ipynb": WORK, "ekbo_102_9002_a.ipynb": WORK})
    assert list(students.by_student(read(tmp_path, assignment))) == ["ekbo", "lijo"]


def test_a_folder_of_class_zips(tmp_path, assignment):
    pack(tmp_path / "canvas.zip", {"lijo_101_9001_a.ipynb": WORK, "ekbo_102_9002_a.ipynb": WORK})
    pack(tmp_path / "late.zip", {"ann/a.ipynb": WORK, "cy/a.ipynb": WORK})
    assert list(students.by_student(read(tmp_path, assignment))) == ["ekbo", "late.zip/ann", "late.zip/cy", "lijo"]


def test_a_heap_of_copies_is_cut_short(tmp_path, assignment):
    write(tmp_path, {f"ann/lab ({number}).ipynb": WORK for number in range(12)})
    (own,) = students.by_student(read(tmp_path, assignment)).values()
    assert ["not graded" in file.problem for file in own] == [False] * 10 + [True] * 2


@pytest.mark.parametrize("encoding", ["utf-8", "cp437"])
def test_accents_survive_a_zip_that_does_not_name_its_encoding(tmp_path, assignment, encoding):
    name = "Äijälä".encode(encoding)
    (tmp_path / "a.zip").write_bytes(zipped({f"{'Q' * len(name)}.ipynb": WORK}).replace(b"Q" * len(name), name))
    assert list(students.by_student(read(tmp_path / "a.zip", assignment))) == ["Äijälä"]


@pytest.mark.parametrize("path", sorted(NOTEBOOKS.glob("*.ipynb")), ids=lambda path: path.stem)
def test_a_notebook_is_known_by_its_content(assignment, path):
    content = json.loads(path.read_bytes())
    bare = {
        "cells": [{**found, "metadata": {}} for found in content["cells"]],
        "metadata": {"lablib": {"notebook": NAME}},
    }
    assert one(json.dumps(bare).encode("utf-8-sig"), assignment, FILE).sheet.name == path.stem


def test_an_answer_alone_in_a_new_notebook_is_known(assignment):
    assert one(json.dumps({"cells": [cell(RIGHT)]}).encode(), assignment).sheet.name == NAME


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.ipynb", WORK[:5000], "corrupt notebook: it is not valid JSON"),
        ("a.ipynb", b"", "is empty"),
        ("a.ipynb", b"\xff\xfe\x00\xd8<html>", "not valid JSON"),
        ("a.ipynb", b"[" * 100_000, "corrupt"),
        ("a.ipynb", b'{"cells": [7]}', "no list of cells"),
        ("a.ipynb", b'{"cells": [{"source": 7}]}', "no list of cells"),
        ("a.ipynb", json.dumps({"cells": [cell("print(1)")]}).encode(), "not a notebook of this course"),
        ("a.ipynb", Work().last("x = 1\n" * 60_000), "too large"),
        ("a.ipynb", Work().last(*["1"] * 5000), "too large"),
        ("a.ipynb", Work().add("x = []\n" + "x.pop()\n" * 1500).answer("def entropy(c): return x"), "too large"),
        ("a.pdf", b"%PDF-1.7", "not a notebook"),
        ("a.zip", b"PK broken", "corrupt zip"),
        ("a.zip", zipped({}), "empty zip"),
        ("a.zip", zipped({"../../a.ipynb": WORK}), "reaches outside"),
        ("a.zip", zipped({"/tmp/a.ipynb": WORK}), "reaches outside"),
        ("a.zip", zipped({"..\\a.ipynb": WORK}), "reaches outside"),
        ("a.zip", zipped({"a.ipynb": WORK}, zipfile.ZIP_BZIP2), "unusual method"),
        ("a.zip", zipped({"a.ipynb": WORK}, zipfile.ZIP_STORED).replace(b"cells", b"sells"), "can't be read"),
        ("a.zip", zipped({"b.zip": zipped({"c.zip": zipped({"a.ipynb": WORK})})}), "not opened"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_file_names_its_cause_and_the_rest_goes_on(tmp_path, assignment, name, content, cause):
    bad, good = read(write(tmp_path, {f"ann/{name}": content, "bo/a.ipynb": WORK}), assignment)
    assert cause in bad.problem
    assert (bad.parts[0], bad.sheet, good.sheet.name) == ("ann", None, NAME)


def test_sizes_are_refused_before_anything_is_unpacked(tmp_path, assignment, monkeypatch):
    for limit, value in {"LARGEST_FILE": 2**20, "LARGEST_STUDENT_ZIP": 2**21, "MOST_FILES": 10}.items():
        monkeypatch.setattr(files, limit, value)
    content = {
        "ann/a.ipynb": bytes(2**20 + 1),
        "bo/a.zip": zipped({f"{i}.ipynb": bytes(2**20) for i in range(3)}),
        "cy/a.zip": zipped({f"{i}.txt": b"" for i in range(11)}),
        "dee/a.ipynb": WORK,
    }
    source = pack(tmp_path / "all.zip", content)
    assert ["too large" in found.problem for found in read(source, assignment)] == [True, True, True, False]
    monkeypatch.setattr(files, "LARGEST_CLASS_ZIP", 2**20)
    assert [(found.path, "too large" in found.problem) for found in read(source, assignment)] == [("all.zip", True)]


@pytest.mark.skipif(os.name != "posix", reason="needs links and pipes")
def test_links_are_not_followed_and_pipes_not_read(tmp_path, assignment):
    write(tmp_path, {"elsewhere/a.ipynb": WORK, "in/ann/notes.txt": b""})
    (tmp_path / "in/ann/a.ipynb").symlink_to(tmp_path / "elsewhere/a.ipynb")
    (tmp_path / "in/bo").symlink_to(tmp_path / "elsewhere")
    os.mkfifo(tmp_path / "in/pipe.ipynb")
    found = read(tmp_path / "in", assignment)
    assert {file.path for file in found if "link" in file.problem} == {"ann/a.ipynb", "bo"}
    assert not any(file.sheet for file in found)


def test_a_missing_path_is_an_error(tmp_path, assignment):
    with pytest.raises(LablibError, match="does not exist"):
        read(tmp_path / "nowhere", assignment)


@pytest.mark.parametrize(
    "source", ["(" * 500, "x = " + "1 + " * 20_000 + "1", "\0", "'\ud800'", "def f(:\n" * 500, "if x:"]
)
def test_code_that_python_cannot_read_spoils_only_itself(assignment, source):
    assert one(Work().add(source), assignment).readings == one(WORK, assignment).readings


def asked(work, addition):
    question = work.place("question-pi_digits")
    return work.set("question-pi_digits", source="".join(question["source"]) + addition)


@pytest.mark.parametrize(
    ("work", "expected"),
    [
        (Work(), ""),
        (Work().set("written-pi_digits", source="No."), "No."),
        (Work().set("written-pi_digits", source="*Double-click here and write your answer.* No."), "No."),
        (Work().set("written-pi_digits", source="No.", cell_type="code"), "No."),
        (
            Work()
            .set("written-pi_digits", source="No.")
            .add("Low.", at="written-pi_digits", after=True, kind="markdown"),
            "No.\n\nLow.",
        ),
        (Work().add("No.", at="written-pi_digits", kind="markdown").drop("written-pi_digits"), "No."),
        (Work().set("written-pi_digits", source="No.").each(lambda found: found.update(metadata={})), "No."),
        (asked(Work(), "\n\nNo."), "No."),
    ],
)
def test_a_written_answer_is_found_where_it_was_typed(assignment, work, expected):
    assert one(work, assignment).written == {"pi_digits": expected}


def test_the_cell_that_checks_a_notebook_is_no_written_answer(tmp_path):
    work = Work().add("!lablib check 00_start_here.ipynb", at="written-pi_digits", after=True)
    (file,) = files.handed_in(write(tmp_path, {"00.ipynb": work}) / "00.ipynb")
    assert submissions.read(file, Assignment()).written["pi_digits"] == ""
