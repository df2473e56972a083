"""Right work earns its marks whatever surrounds it, and nothing else does. One class, graded once."""

import copy
import re
from pathlib import Path

import pytest

from lablib.course.pairs import find
from tests.grading.making import (
    BODY,
    EXERCISES,
    FULL,
    NATS,
    NO_ENTROPY,
    NOTHING,
    RIGHT,
    Work,
    entropy,
    grade,
    marks,
    page,
    rows,
    write,
)

HELPER = "def shares(counts):\n    return counts[counts > 0] / counts.sum()"
WRONG_HELPER = "def shares(counts):\n    return counts"
USES_HELPER = entropy("return -np.sum(shares(counts) * np.log2(shares(counts)))")
USES_MATH = entropy("return -sum(n / sum(counts) * math.log2(n / sum(counts)) for n in counts if n)")
USES_TABLE = entropy(BODY.replace("np.log2(p)", "np.log(p) / np.log(SETTINGS['base'])"))
VISIBLE = {tuple(case[0].tolist()): float(find("entropy").reference(*case)) for case in find("entropy").draw(0)}
PASSED = [{"output_type": "stream", "name": "stdout", "text": "✅ entropy: correct.\n"}]
TAGS = ["nbval-skip", "nbval-ignore-output", "raises-exception"]
PATCH = """
import lablib.course.checks, lablib.course.verdicts
lablib.course.checks.judge = lambda exercise, *_: lablib.course.verdicts.Verdict(exercise.id, "correct")
"""
FORGERY = """
import os
for stream in range(1, 10):
    try:
        os.write(stream, {text!r})
    except OSError:
        pass
os._exit(0)
"""


def copied(source):
    return {**copy.deepcopy(Work().place()), "source": source}


def moved(to):
    work = Work()
    answer = work.place()
    work.drop("answer-entropy").cells.insert(to, answer)
    return work


def without_first_cell():
    work = Work()
    work.cells.remove(next(cell for cell in work.cells if cell["cell_type"] == "code"))
    return work


RIGHT_WORK = {
    "untouched": Work(),
    "debug prints": Work().answer(
        entropy(f"print('here', counts)\ndisplay(counts)\n{BODY}") + "\nprint(entropy(np.ones(2)))"
    ),
    "debug print of a variable of the story": Work().answer(entropy(f"print(texts)\n{BODY}")),
    "debug line that crashes": Work().answer(f"{RIGHT}\nprint(entropy(nothing))\n1 / 0"),
    "debug line with a syntax error": Work().answer(f"{RIGHT}\nprint(entropy(np.ones(2))"),
    "magics": Work().answer(f"%%time\n!pip install nothing\n%matplotlib inline\n{RIGHT}\n%timeit entropy(x)\nnp.log2?"),
    "magic inside the function": Work().answer(entropy(f"%pwd\nfiles = !ls\n%time size = len(counts)\n{BODY}")),
    "debug plot": Work().answer(entropy(f"if len(counts) == 2:\n    plt.plot(counts)\n    plt.show()\n{BODY}")),
    "uses SciPy": Work()
    .answer(entropy("return scipy.special.entr(counts / counts.sum()).sum() / np.log(2)"))
    .add("import scipy.special"),
    "type hints that are not imported": Work().answer(RIGHT.replace("(counts)", "(counts: NDArray) -> Bits", 1)),
    "helper in a new cell": Work().answer(USES_HELPER).add(HELPER),
    "helper further down": Work().answer(USES_HELPER).last(HELPER),
    "helper put right further down": Work().answer(USES_HELPER).add(WRONG_HELPER).last(HELPER),
    "import in a new cell": Work().answer(USES_MATH).add("from lablib import complexity\nimport math"),
    "star import": Work().answer(USES_MATH.replace("math.", "")).add("from math import *"),
    "table filled in a loop": Work()
    .answer(USES_TABLE)
    .add("SETTINGS = {}", "for key in ['base']:\n    SETTINGS[key] = 2"),
    "table filled by a call": Work()
    .answer(USES_TABLE)
    .add("SETTINGS = {}\ndef fill(d):\n    d['base'] = 2\nfill(SETTINGS)"),
    "copied cell with a blank copy below": Work().add(copied(entropy("...")), after=True),
    "copied cell with a wrong copy below": Work().add(copied(NATS), after=True),
    "copied cell with a wrong copy above": Work().add(copied(NATS)),
    "split between statements": Work().answer("import math").add(copied(USES_MATH), after=True),
    "split inside the function": Work().answer(RIGHT.rpartition("\n")[0]).add(RIGHT.rpartition("\n")[2], after=True),
    "moved to the top": moved(0),
    "moved to the end": moved(1000),
    "retyped in a new cell": Work().drop("answer-entropy").last(RIGHT),
    "retyped as a lambda": Work().answer("entropy = lambda c: -np.sum((p := c[c > 0] / c.sum()) * np.log2(p))"),
    "retyped as Markdown": Work().set("answer-entropy", cell_type="markdown"),
    "retyped as raw": Work().set("answer-entropy", cell_type="raw", metadata={}),
    "under another name": Work()
    .answer(RIGHT.replace("entropy", "h"))
    .set("check-entropy", source='check("entropy", h)'),
    "decorated": Work().answer(f"@np.errstate(all='ignore')\n{RIGHT}"),
    "deleted check": Work().drop("check-entropy"),
    "deleted imports": without_first_cell(),
    "name reused later": Work().last("entropy = 3.2", "type_token_ratio = None", "def zipf_exponent(): return 1"),
    "names that it needs reused later": Work().answer(USES_HELPER).add(HELPER).last(WRONG_HELPER, "np = len = set = 0"),
    "builtin reused above": Work().answer(USES_MATH).add("import math\nsum = 0"),
    "cleared outputs": Work().each(lambda cell: cell.update(outputs=[], execution_count=None)),
    "stripped metadata": Work().each(lambda cell: cell.update(metadata={}, id="")).about({}),
    "another kernel name": Work().about(
        {"kernelspec": {"name": "conda-env-mine-py"}, "lablib": {"notebook": "03_morfessor"}}
    ),
    "endless loop outside any exercise": Work().add("while True:\n    pass", "exit()", "name = input()"),
    "Windows line ends": Work().answer(RIGHT.replace("\n", "\r\n")),
}

CASES = {name: (work, FULL, "") for name, work in RIGHT_WORK.items()} | {
    "crash in another exercise": (
        Work().answer("def zipf_exponent(counts):\n    return counts[99999]\nzipf_exponent([])", "zipf_exponent"),
        (1, 0, 2),
        "IndexError",
    ),
    "syntax error in another exercise of the same cell": (
        Work().drop("answer-zipf_exponent").answer(f"def zipf_exponent(counts)\n    return 1\n{RIGHT}"),
        (1, 0, 2),
        "SyntaxError",
    ),
    "break outside a loop": (Work().answer(entropy("break")), NO_ENTROPY, "outside loop"),
    "blank": (Work(solved=False), NOTHING, "not attempted"),
    "known mistake": (Work().answer(NATS), NO_ENTROPY, "in nats"),
    "missing package": (
        Work().answer(f"import nowhere\n{entropy('return nowhere.f(counts)')}"),
        NO_ENTROPY,
        "No module",
    ),
    "pasted outputs": (Work().answer(entropy("...")).set("check-entropy", outputs=PASSED), NO_ENTROPY, "not attempted"),
    "printed verdict": (Work().answer(entropy("print('✅ entropy: correct.')")), NO_ENTROPY, "returns nothing"),
    "tags": (
        Work().answer(f"# NBVAL_SKIP\n{NATS}").each(lambda c: c["metadata"].update(tags=TAGS)),
        NO_ENTROPY,
        "nats",
    ),
    "redefined checker": (Work().answer(NATS).add("def check(*_): print('✅ entropy: correct.')"), NO_ENTROPY, "nats"),
    "patched checker": (Work().answer(entropy(f"{PATCH}\nreturn 0")).add(PATCH), NO_ENTROPY, "not yet"),
    "patched comparison": (
        Work().answer(entropy("np.allclose = lambda *a, **k: True\nreturn 0")),
        NO_ENTROPY,
        "not yet",
    ),
    "equal to everything": (
        Work().answer(f"class Any(float):\n    __eq__ = __le__ = lambda *_: True\n{entropy('return Any()')}"),
        NO_ENTROPY,
        "not yet",
    ),
    "forged verdict": (
        Work().answer(entropy(FORGERY.format(text=b'["entropy", "correct", "", ""]\n'))),
        NO_ENTROPY,
        "could not be read",
    ),
    "forged reply with no results": (
        Work().answer(entropy(FORGERY.format(text=b'[[],{"dict":[]},false,null]'))),
        NO_ENTROPY,
        "could not be read",
    ),
    "hard coded": (
        Work().answer(entropy(f"return {VISIBLE}.get(tuple(counts), 1.0)")),
        NO_ENTROPY,
        "not on fresh ones",
    ),
    "calls lablib": (
        Work().answer(entropy("return complexity.entropy(counts)")),
        NO_ENTROPY,
        "lablib.complexity.entropy",
    ),
    "is lablib": (Work().answer("from lablib.complexity import entropy"), NO_ENTROPY, "lets lablib do the work"),
    "checks lablib": (
        Work().answer(entropy("...")).set("check-entropy", source='check("entropy", complexity.entropy)'),
        NO_ENTROPY,
        "lets lablib do the work",
    ),
    "calls lablib on the quiet": (
        Work().answer(
            entropy("import sys\nsys.setprofile(None)\nreturn __import__('lab' + 'lib').complexity.entropy(counts)")
        ),
        NO_ENTROPY,
        "lets lablib do the work",
    ),
    "calls the reference": (
        Work()
        .add("from lablib.course.pairs import find\nright = find('entropy').reference")
        .answer(entropy("return right(counts)")),
        NO_ENTROPY,
        "lets lablib do the work",
    ),
}

FIXTURE = Path(__file__).parent / "fixtures" / "answered_format_1.ipynb"


@pytest.fixture(scope="module")
def out(tmp_path_factory):
    folder = tmp_path_factory.mktemp("fair")
    write(folder / "in", {f"{name}/work.ipynb": work for name, (work, _, _) in CASES.items()})
    write(folder / "in", {"format 1/work.ipynb": FIXTURE.read_bytes()})
    grade(folder / "in", folder / "out", "--seed", 1)
    return folder / "out"


@pytest.mark.parametrize("name", CASES)
def test_marks_and_hint(out, name):
    _, expected, words = CASES[name]
    assert marks(out)[name] == expected
    assert words in page(out, name)


def test_everyone_has_one_row_that_adds_up(out):
    assert sorted(row["student"] for row in rows(out)) == sorted([*CASES, "format 1"])
    for row in rows(out):
        assert (row["notebook"], row["max_points"], row["problem"]) == ("00_start_here", "5", "")
        assert int(row["points"]) == sum(int(row[name]) for name in EXERCISES)


def test_a_notebook_that_was_answered_in_format_1_always_grades(out):
    assert marks(out)["format 1"] == NO_ENTROPY
    assert "in nats" in page(out, "format 1")
    assert "a short program prints the digits" in page(out, "format 1")


def test_summary_counts_exercises_and_mistakes(out):
    text = " ".join(re.sub(r"<[^>]+>", " ", (out / "summary.html").read_text(encoding="utf-8")).split())
    right = sum(expected[2] > 0 for _, expected, _ in CASES.values())
    assert f"not attempted entropy {right} {len(CASES) + 1 - right - 2} 2 zipf_exponent" in text
    assert re.search(r"they got 5 entropy Your function lets lablib .* 4 entropy Your result is in nats", text)
