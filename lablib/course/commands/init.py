"""Copy the notebooks into a folder. Files that are already there are left alone."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from lablib.course.copies import copy_notebooks


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("folder", type=Path, metavar="DIR")
    parser.add_argument("--solutions", action="store_true", help="also copy the solutions, to DIR/solutions")


def run(options: Namespace) -> int:
    from lablib.course.updating.folders import stale_notice

    print(copy_notebooks(options.folder, options.solutions))
    print(stale_notice(options.folder), end="")
    return 0
