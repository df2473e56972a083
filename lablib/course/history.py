"""The text of each notebook's earlier editions, by which our words are told from a student's.

Any edition that was committed may be in a student's hands, so `lablib build` records it when it replaces it. A
notebook has one record: a list of student editions without outputs, as JSON, packed with xz.
"""

import json
import lzma
import shutil
import subprocess
from pathlib import Path
from typing import Any

Edition = dict[str, Any]


def record_file(source: Path) -> Path:
    """Where the earlier editions of a source are recorded."""
    return source.parent / "earlier" / f"{source.stem}.json.xz"


def earlier(source: Path) -> list[Edition]:
    """The recorded editions of a source, oldest first."""
    record = record_file(source)
    return list(json.loads(lzma.decompress(record.read_bytes()))) if record.exists() else []


def remember(source: Path, student: Path, new: bytes) -> None:
    """Record the student edition that `new` is about to replace, unless the text is the same."""
    known, old = earlier(source), _published(student)
    added = [_text(old)] if old and _text(old) not in [*known, _text(new)] else []
    if added or not record_file(source).exists():  # a new notebook's record is committed along with it
        record_file(source).parent.mkdir(exist_ok=True)
        record_file(source).write_bytes(lzma.compress(json.dumps(known + added).encode()))


def _published(student: Path) -> bytes:
    """The edition in the last commit. Outside git, nothing tells a draft from a release, so it is the file."""

    def git(*arguments: str) -> subprocess.CompletedProcess[bytes]:
        return subprocess.run(["git", *arguments], cwd=student.parent, capture_output=True)

    if shutil.which("git") and git("rev-parse", "HEAD").returncode == 0:
        return git("show", f"HEAD:./{student.name}").stdout
    return student.read_bytes() if student.exists() else b""


def _text(content: bytes) -> Edition:
    return {
        "cells": [
            {
                "cell_type": cell["cell_type"],
                "metadata": {key: value for key, value in cell["metadata"].items() if key == "lablib"},
                "source": "".join(cell["source"]),
            }
            for cell in json.loads(content)["cells"]
        ]
    }
