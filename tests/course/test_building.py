import nbformat
import pytest

from lablib._support.errors import LablibError
from lablib.course import building, pairs
from lablib.course.cli import main
from lablib.course.editions import role

SOURCE = '''# %% [markdown]
# Some prose.

# %%
import time

import matplotlib.pyplot as plt

from lablib.course import check
from lablib.progress import track

for _ in track(range(3), "Waiting"):
    time.sleep(0.4)
plt.plot([1, 3, 2])
plt.show()

# %% [markdown] task="type_token_ratio"
# Write it.

# %% answer="type_token_ratio"
def type_token_ratio(tokens):
    """The ratio."""
    return len(set(tokens)) / len(tokens)  # secret

# %%
check("type_token_ratio", type_token_ratio)

# %% [markdown] question="why"
# Why?

# %% [markdown] answer="why"
# A secret.
'''


def write(folder, text):
    source = folder / "solutions" / "90_trial.py"
    source.parent.mkdir(exist_ok=True)
    source.write_text(text)
    pairs.check_file(source).write_text("EXERCISES = []")
    return source


def test_the_life_of_a_notebook(tmp_path):
    source = write(tmp_path, SOURCE)
    solution, student = building.paths(source)
    assert building.is_stale(source)
    assert building.build(source)
    assert solution.read_text(encoding="utf-8").count("secret") == 2
    assert "secret" not in student.read_text(encoding="utf-8")
    assert "widget" not in student.read_text(encoding="utf-8")
    assert not building.is_stale(source)
    assert not building.build(source, rerun=True), "a second run gives the same bytes"

    write(tmp_path, SOURCE.replace("Some prose", "Other prose"))
    assert building.is_stale(source)
    assert building.build(source)

    worked = nbformat.read(student, 4)
    next(cell for cell in worked.cells if role(cell)[0] == "answer").source += "\n    # my try"
    nbformat.write(worked, student)
    with pytest.raises(LablibError, match="would erase"):
        building.build(source)
    assert "my try" in student.read_text(encoding="utf-8")


def test_a_warning_stops_the_build(tmp_path):
    source = write(tmp_path, "# %%\nimport sys\nprint('careful', file=sys.stderr)\n")
    with pytest.raises(LablibError, match="a warning"):
        building.build(source)
    assert not list(tmp_path.rglob("*.ipynb"))


@pytest.mark.parametrize("flags", [[], ["--run"]])
def test_the_command_runs_unchanged_code_only_when_asked(flags, monkeypatch):
    asked = []
    monkeypatch.setattr(building, "build", lambda source, rerun: asked.append((source.stem, rerun)))
    assert main(["build", "00", *flags]) == 0
    assert asked == [("00_start_here", bool(flags))]


def test_init_never_overwrites(tmp_path, capsys):
    mine = tmp_path / "00_start_here.ipynb"
    mine.write_text("my work")
    assert main(["init", str(tmp_path)]) == 0
    assert not (tmp_path / "solutions").exists()
    assert main(["init", str(tmp_path), "--solutions"]) == 0
    assert mine.read_text() == "my work"
    assert len(list(tmp_path.rglob("*.ipynb"))) == 2 * len(building.sources())
    assert "left 1 of yours" in capsys.readouterr().out


def test_a_fault_is_a_message_not_a_traceback(tmp_path, capsys):
    (tmp_path / "file").touch()
    assert main(["init", str(tmp_path / "file")]) == main(["build", "99"]) == main(["data", "get", "nope"]) == 1
    assert capsys.readouterr().err.count("lablib: ") == 3
