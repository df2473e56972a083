"""A student's own copies of the notebooks."""

from pathlib import Path

from lablib._support.locations import NOTEBOOKS, SOLUTIONS


def copy_notebooks(folder: Path, solutions: bool = False) -> str:
    """Copy into `folder` the notebooks that it lacks, and return a line that says what was done."""
    originals = sorted([*NOTEBOOKS.glob("*.ipynb"), *(SOLUTIONS.glob("*.ipynb") if solutions else ())])
    copied = 0
    for original in originals:
        target = folder / original.relative_to(NOTEBOOKS)
        target.parent.mkdir(parents=True, exist_ok=True)
        try:
            with target.open("xb") as file:  # "x" never opens a file that exists
                file.write(original.read_bytes())
            copied += 1
        except FileExistsError:
            continue
    return f"{folder}: copied {copied} notebooks, left {len(originals) - copied} of yours as they were."
