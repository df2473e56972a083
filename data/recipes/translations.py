"""The list of the Universal Declaration's translations, by name."""

import html
import re
from pathlib import PurePosixPath

import pandas as pd

from lablib.datasets import download
from lablib.datasets.catalogue import item
from lablib.datasets.parallel_texts import TRANSLATIONS, languages

# Where an EU language has several translations, the one in today's spelling, from Europe.
_VARIANTS = {"deu": "deu_1996", "ell": "ell_monotonic", "por": "por_PT", "ron": "ron_2006"}


def build() -> None:
    """Name each file by its title, and those of the EU's languages as the course names them."""
    folder = download.fetch("udhr")
    ours = {_VARIANTS.get(iso, iso): language for language, iso in languages(everyone=True)["iso"].items()}
    names = {}
    for path in item("udhr").files:
        code = PurePosixPath(path).stem
        title = re.findall("<title>(.*?)</title>", (folder / path).read_text(encoding="utf-8"))[0]
        name = ours.get(code) or html.unescape(title)
        taken = name in names or (code not in ours and name in ours.values())
        names[f"{name} ({code})" if taken else name] = code
    pd.Series(names, name="code").rename_axis("language").sort_index().to_csv(TRANSLATIONS, lineterminator="\n")
