"""Others' word vectors: the text format of word2vec, fastText and GloVe, and word2vec's binary one."""

import os
import re
from collections.abc import Iterator
from itertools import chain
from pathlib import Path
from typing import Any

import numpy as np

from lablib._support.errors import DataError
from lablib.spaces import memory
from lablib.text.files import opened, suffix

_HEADER = re.compile(r"\s*(\d+)\s+(\d+)\s*")  # how many words, and how many dimensions


def recognises(path: str | os.PathLike[str]) -> bool:
    """Whether there is a file that is no archive, as those of `WordSpace.save` are under any name."""
    file = Path(path).expanduser()
    if not file.is_file() or suffix(file) == ".npz":
        return False
    with file.open("rb") as data:
        return data.read(4) != b"PK\3\4"


def read(path: str | os.PathLike[str], encoding: str) -> dict[str, Any]:
    """The arguments of the `WordSpace` in a file. Of a word that is listed twice, the first vector counts."""
    file = Path(path).expanduser()
    memory.require(2 * file.stat().st_size, f"Loading {path}", "Keep its first lines, which hold the commonest words.")
    try:
        words, matrix = _binary(file, encoding) if suffix(file) == ".bin" else _text(file, encoding)
    except (ValueError, EOFError, StopIteration) as error:
        raise DataError(
            f"{path} is damaged, or is neither a file that WordSpace.save wrote nor one of word vectors, with a word "
            f"and its numbers on each line. {error!s:.400}"
        ) from error
    firsts = {word: row for row, word in reversed(list(enumerate(words))) if word is not None}
    rows = sorted(firsts.values())
    kept = matrix if len(rows) == len(matrix) else matrix[rows]
    return {"words": [words[row] for row in rows], "features": range(matrix.shape[1]), "matrix": kept}


def _binary(file: Path, encoding: str) -> tuple[list[str], np.ndarray]:
    from gensim.models import KeyedVectors

    vectors = KeyedVectors.load_word2vec_format(file, binary=True, encoding=encoding)
    return vectors.index_to_key, vectors.vectors


def _text(file: Path, encoding: str) -> tuple[list[str], np.ndarray]:
    words: list[str] = []
    with opened(file, encoding) as stream:
        lines = (line.replace("\t", " ").strip(" \n") for line in stream if not line.isspace())
        header = _HEADER.fullmatch(first := next(lines))
        first = next(lines) if header else first
        width = int(header[2]) if header else len(first.split(" ")) - 1
        if not width:
            raise ValueError("Its first line has no numbers.")

        def numbers() -> Iterator[str]:
            for line in chain([first], lines):
                *parts, rest = line.split(
                    " ", max(1, line.count(" ") - width + 1)
                )  # a few of GloVe's words hold spaces
                if not parts or any(re.fullmatch(r"-?\d*\.?\d+(e[-+]?\d+)?", part) for part in parts[1:]):
                    raise ValueError(f"The line {line!r:.40} does not have {width} numbers.")
                words.append(" ".join(parts))
                yield rest

        matrix = np.loadtxt(numbers(), np.float32, comments=None, ndmin=2)
    if header and (len(words) > int(header[1]) or matrix.shape[1] != width):
        raise ValueError(f"Its first line promises {header[1]} words with {width} numbers each.")
    return words, matrix
