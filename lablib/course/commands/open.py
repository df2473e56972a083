"""Get what is missing, and start JupyterLab on the first notebook."""

import os
import subprocess
import sys
import sysconfig
from argparse import ArgumentParser, Namespace
from pathlib import Path
from shlex import split

from lablib._support.errors import DataError
from lablib._support.locations import NOTEBOOKS
from lablib.course.copies import copy_notebooks


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        "folder", type=Path, nargs="?", default=Path("my-notebooks"), metavar="DIR",
        help="where your copies of the notebooks are kept (default: my-notebooks)",
    )  # fmt: skip
    parser.add_argument("--jupyter", default="", metavar="OPTIONS", help='for example --jupyter="--no-browser"')


def run(options: Namespace) -> int:
    from lablib.datasets.parallel_texts import get_udhr

    print(copy_notebooks(options.folder), flush=True)
    try:
        get_udhr()
    except DataError as error:  # most notebooks need no download
        print(f"The notebooks that read the Universal Declaration won't run yet. {error}", file=sys.stderr)
    first = min(NOTEBOOKS.glob("*.ipynb")).name
    command = [sys.executable, "-m", "jupyterlab", f"--LabApp.default_url=/lab/tree/{first}"]
    path = os.pathsep.join([sysconfig.get_path("scripts"), os.environ.get("PATH", "")])  # for `!lablib check`
    server = subprocess.Popen([*command, *split(options.jupyter)], cwd=options.folder, env=os.environ | {"PATH": path})
    while True:
        try:
            return server.wait()
        except KeyboardInterrupt:  # JupyterLab got it too, and asks whether to stop
            continue
