"""Finding text files and opening them."""

import bz2
import glob
import gzip
import lzma
import os
import zlib
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO, Any

from lablib._support.errors import LablibError

Source = str | os.PathLike[str]

_OPENERS: dict[str, Callable[..., Any]] = {".gz": gzip.open, ".bz2": bz2.open, ".xz": lzma.open}
_NOT_TEXT = {".doc", ".docx", ".epub", ".htm", ".html", ".odt", ".pdf", ".rtf", ".ods", ".xls", ".xlsx"}
_NOT_TEXT |= {".7z", ".tar", ".tgz", ".zip"}
_CLUTTER = {"__MACOSX", "Thumbs.db", "desktop.ini"}


class TextError(LablibError, ValueError):
    """A file cannot be read as it stands. The message names the file and the cause."""


def find(source: Source | Iterable[Source]) -> list[Path]:
    """The files that a name, a folder, a pattern or a list of these stands for, each once, in a fixed order."""
    if not isinstance(source, str | os.PathLike):
        if not isinstance(source, Iterable):
            raise TextError(f"Expected the name of a file or a folder, a pattern, or a list of these, not {source!r}.")
        found = list(dict.fromkeys(path for part in source for path in find(part)))
        if not found:
            raise TextError("The list of files is empty.")
        return found
    name = os.path.expanduser(source)  # noqa: PTH111 - an empty name must not become the current folder
    if os.path.exists(name):  # noqa: PTH110 - Path.exists raises on a name that is too long
        found = _within(Path(name))
    else:
        matches = sorted(glob.glob(name, recursive=True))  # noqa: PTH207 - the pattern may be absolute
        found = list(dict.fromkeys(path for match in matches for path in _within(Path(match))))
    if not found:
        raise TextError(
            f"Found no file at {name[:200]!r} (the current folder is {Path.cwd()}). Give the name of a file or a "
            "folder, or a pattern such as 'texts/*.txt'. For text that is already in a string, use text.tokenise."
        )
    return found


def _within(path: Path) -> list[Path]:
    if not path.is_dir():
        return [path]
    visible = [child for child in path.iterdir() if not child.name.startswith(".") and child.name not in _CLUTTER]
    return [found for child in sorted(visible, key=lambda child: child.name) for found in _within(child)]


def suffix(path: Path) -> str:
    """The file's ending in lower case, without that of its compression: ".csv" for "A.CSV.gz"."""
    return (path.with_suffix("") if path.suffix.lower() in _OPENERS else path).suffix.lower()


@contextmanager
def opened(path: Source, encoding: str = "utf-8") -> Iterator[IO[str]]:
    """Open a text file, compressed or not. Trouble in reading it becomes a `TextError` that names it."""
    path = Path(path)
    way_out = "To leave it out, give a pattern such as 'folder/*.txt'."
    if suffix(path) in _NOT_TEXT:
        raise TextError(f"{path} is not plain text. Unpack it, or save it as text or CSV. {way_out}")
    try:
        with _OPENERS.get(path.suffix.lower(), open)(path, "rt", encoding=encoding) as stream:
            start = stream.read(1024)
            if "\0" in start:  # UTF-16 without a byte-order mark passes for UTF-8
                raise TextError(
                    f"{path} holds NUL characters, so it is damaged, or not text, or in another encoding. For "
                    f"UTF-16, give the `encoding` argument: encoding='utf-16'. {way_out}"
                )
            stream.seek(0)
            if start.startswith("\ufeff"):
                stream.read(1)
            yield stream
    except UnicodeError as error:
        raise TextError(
            f"{path} is not {encoding} text. Name its encoding with the `encoding` argument: encoding='cp1252' is "
            "usual for Western European files from Windows, and encoding='utf-16' for its \"Unicode\". The argument "
            f"holds for all your files, so if only this one differs, save it as UTF-8 instead. {way_out}"
        ) from error
    except (OSError, EOFError, zlib.error, lzma.LZMAError) as error:
        raise TextError(f"Could not read {path}: {error}. Is it there, and was it copied to its end?") from error
