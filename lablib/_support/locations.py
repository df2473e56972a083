"""Where the notebooks and the data are, in a checkout or in an installed package."""

from pathlib import Path

_PACKAGE = Path(__file__).resolve().parents[1]

IN_CHECKOUT = not (_PACKAGE / "_bundle").is_dir()
ROOT = _PACKAGE.parent if IN_CHECKOUT else _PACKAGE / "_bundle"
DATA = ROOT / "data"
NOTEBOOKS = ROOT / "notebooks"
SOLUTIONS = NOTEBOOKS / "solutions"
