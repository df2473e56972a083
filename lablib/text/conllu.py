"""CoNLL-U, the format of the Universal Dependencies treebanks."""

import re
from collections.abc import Iterator
from itertools import groupby
from pathlib import Path

from lablib.text.files import File, Source, TextError, opened

PARTS_OF_SPEECH = (
    "ADJ", "ADP", "ADV", "AUX", "CCONJ", "DET", "INTJ", "NOUN", "NUM", "PART", "PRON", "PROPN", "PUNCT", "SCONJ", "SYM",
    "VERB", "X",
)  # fmt: skip


def blocks(path: File, encoding: str = "utf-8") -> Iterator[tuple[list[str], list[list[str]]]]:
    """For each sentence, its comments and the ten fields of each of its words."""
    with opened(path, encoding) as stream:
        for blank, lines in groupby(enumerate(stream, 1), lambda numbered: numbered[1].isspace()):
            if blank:
                continue
            comments, rows = [], []
            for number, line in lines:
                fields = line.strip().split("\t")
                if fields[0].startswith("#"):
                    comments.append(fields[0].lstrip("# "))
                elif len(fields) < 10:
                    raise TextError(f"{path}, line {number}, is not CoNLL-U: it needs ten fields, with tabs between.")
                elif fields[0].isdigit():  # lines such as "3-4" and "5.1" repeat or add to the words proper
                    if "#" in fields[2]:  # some treebanks mark the parts of a compound
                        fields[2] = re.sub("(?<=.)#(?=.)", "", fields[2])
                    rows.append(fields)
            yield comments, rows


def sentences(path: Source, encoding: str = "utf-8") -> Iterator[list[list[str]]]:
    """For each sentence, the ten fields of each of its words: number, form, lemma, part of speech and so on."""
    return (rows for _, rows in blocks(Path(path).expanduser(), encoding) if rows)
