"""What Finnish speakers said about our 600 verbs, cut from Multi-SpA-Verb (Majewska et al. 2020)."""

import pandas as pd

from lablib.datasets import download
from lablib.datasets.finnish_tables import FOLDER, verb_glosses


def build() -> None:
    """Keep the verbs that are in exactly one class, and the pairs of which both verbs are ours."""
    source, ours = download.fetch("multi-spa-verb") / "fi", list(verb_glosses())
    lines = (source / "fi-verb-classes.txt").read_text(encoding="utf-8").splitlines()
    rows = [(word.strip(), f"class {line.split()[0]}") for line in lines for word in line.split("\t")[1:]]
    classes = pd.DataFrame(rows, columns=["word", "category"]).drop_duplicates().drop_duplicates("word", keep=False)
    classes[classes["word"].isin(ours)].to_csv(FOLDER / "classes_speakers.csv", index=False, lineterminator="\n")

    pairs = pd.read_csv(source / "fi-spaverb-thr.txt", sep="\t").set_axis(["first", "second", "distance"], axis=1)
    pairs = pairs[pairs[["first", "second"]].isin(ours).all(axis=1)].sort_values(["first", "second"])
    pairs.round(4).to_csv(FOLDER / "pairs_speakers.csv", index=False, lineterminator="\n")
