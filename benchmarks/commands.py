"""The commands and the first part's functions, as a user meets them. Grading has a benchmark of its own."""

import subprocess
import sys
import tempfile
from functools import partial

from benchmarks.timing import timed
from lablib import complexity, datasets, morphology


def main() -> None:
    print("| Command | Seconds |\n| --- | --- |")
    with tempfile.TemporaryDirectory() as folder:
        commands = {"import lablib": ["-c", "import lablib"]}
        for words in ("--help", "init work", "data list", "data get udhr", "build --check"):
            commands[f"lablib {words}"] = ["-m", "lablib", *words.split()]
        for name, arguments in commands.items():
            run = partial(subprocess.run, [sys.executable, *arguments], cwd=folder, check=True, capture_output=True)
            print(f"| `{name}` | {timed(run, repeats=3)[0]:.2f} |", flush=True)

    print("\n| Function, on 21 languages | UDHR (s) | NTREX (s) |\n| --- | --- | --- |")
    corpora = [datasets.udhr(), datasets.ntrex()]
    for function in (complexity.profile, complexity.distances, morphology.segment_all):
        seconds = [f"{timed(partial(function, texts))[0]:.1f}" for texts in corpora]
        print(f"| `{function.__name__}` | {' | '.join(seconds)} |", flush=True)


if __name__ == "__main__":
    main()
