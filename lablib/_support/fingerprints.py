"""What a result that is kept for later must be keyed on, besides its own input and settings."""

import hashlib
import os
import platform
import time
from importlib.metadata import version

import psutil

from lablib._support.locations import PACKAGE

_LIBRARIES = ("numpy", "scipy", "pandas", "scikit-learn", "gensim", "tomotopy", "morfessor")


def of_code() -> str:
    """A hash of all of lablib's code, and of the versions of Python and the numerical libraries.

    A process may still run the old code of a file that was edited after it began. Its hash is then like no other's.
    """
    sources = sorted(path for path in PACKAGE.rglob("*.py") if "_bundle" not in path.relative_to(PACKAGE).parts)
    parts: list[object] = [platform.python_version(), *map(version, _LIBRARIES)]
    parts += [(path.relative_to(PACKAGE).as_posix(), hashlib.sha256(path.read_bytes()).digest()) for path in sources]
    began = psutil.Process().create_time()
    if any(began < path.stat().st_mtime <= time.time() for path in sources):
        parts += [os.getpid(), began]
    return hashlib.sha256(repr(parts).encode()).hexdigest()[:16]
