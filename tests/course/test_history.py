"""`lablib build` records each edition that a student may hold, and no draft."""

import subprocess

import pytest

from lablib.course import building, history, pairs


@pytest.fixture
def source(tmp_path):
    source = tmp_path / "solutions" / "90_trial.py"
    source.parent.mkdir()
    pairs.check_file(source).write_text("EXERCISES = []")
    return source


def build(source, prose):
    source.write_text(f"# %% [markdown]\n# {prose}\n")
    building.build(source)
    return [edition["cells"][0]["source"] for edition in history.earlier(source)]


def test_in_git_what_was_committed_is_recorded_and_drafts_are_not(source, tmp_path):
    def git(*arguments):
        who = ["-c", "user.name=Test", "-c", "user.email=test@example.org", "-c", "commit.gpgsign=false"]
        subprocess.run(["git", *who, *arguments], cwd=tmp_path, check=True, capture_output=True)

    git("init")
    git("commit", "--allow-empty", "-m", "Begin")
    assert build(source, "Draft") == build(source, "First") == []
    git("add", ".")
    git("commit", "-m", "Add a notebook")
    assert build(source, "Another draft") == build(source, "Second") == ["First"]
    git("commit", "-am", "Correct it")
    git("clean", "-fd")  # `commit -a` has taken the record along
    assert build(source, "Third") == ["First", "Second"]


def test_outside_git_every_edition_is_recorded_once(source):
    for prose in ["First", "Second", "First"]:
        build(source, prose)
    assert build(source, "Third") == ["First", "Second"]
