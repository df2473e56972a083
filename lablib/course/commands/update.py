"""Carry your work into the new edition of the notebooks. Your old files are kept."""

import os
import sys
from argparse import ArgumentParser, Namespace
from collections import Counter
from pathlib import Path
from typing import TYPE_CHECKING

from lablib._support.errors import LablibError
from lablib.course.copies import FOLDER, KEPT

if TYPE_CHECKING:
    from lablib.course.updating.merging import Merged


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        "paths", type=Path, nargs="*", metavar="PATH",
        help=f"notebooks, or folders of them (default: {FOLDER} if it is here, or else this folder)",
    )  # fmt: skip


def run(options: Namespace) -> int:
    from lablib.course.grading.assignment import Assignment
    from lablib.course.updating import folders

    asked = options.paths or [FOLDER if FOLDER.is_dir() else Path()]
    for path in asked:
        if not path.exists():
            raise LablibError(f"{path} does not exist. Give a notebook, or the folder that has your notebooks.")
    course, done, homes = Assignment(), Counter[str](), {}
    paths = [file for path in asked for file in (folders.notebooks(path) if path.is_dir() else [path])]
    for path in dict.fromkeys(paths):
        try:
            if update := folders.prepare(path, course):
                print(_describe(path, update.merged, folders.apply(update)), flush=True)
            done["updated" if update else "up to date"] += 1
            homes[path.parent] = True
        except (folders.LeftAlone, OSError) as error:
            if path in asked or not isinstance(error, folders.NotACopy):
                cause = f"could not be updated ({error.strerror})" if isinstance(error, OSError) else error
                print(f"{path} {cause}. It is as it was.", file=sys.stderr, flush=True)
                done["left alone"] += 1
    if not done:
        raise LablibError(f"There is no notebook of the course in {', '.join(str(path.resolve()) for path in asked)}.")
    for folder in homes:
        for page, kept in folders.renew_pages(folder):
            print(f"{page}: updated. The old page, with any notes of yours, is {KEPT}{os.sep}{kept.name}.")
    print(f"Notebooks: {', '.join(f'{count} {state}' for state, count in done.items())}.")
    if done["updated"]:
        print("Open each updated notebook and choose Run > Run All Cells: until then, its outputs are ours.")
    return bool(done["left alone"])


def _describe(path: Path, merged: "Merged", kept: Path) -> str:
    counts = {kind: count for kind, count in merged.counts.items() if kind != "quoted edit"}
    work = ", ".join(f"{count} {kind}{'s' * (count > 1)}" for kind, count in counts.items())
    first = f"{path}: updated{f', with your {work}' * bool(work)}. The old file is {KEPT}{os.sep}{kept.name}."
    quoted = ['Some of your changes no longer fit our cells. They are quoted under "From the earlier edition".']
    return "\n  ".join([first, *quoted * bool(merged.counts["quoted edit"]), *merged.notes])
