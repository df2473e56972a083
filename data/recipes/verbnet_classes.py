"""Classes for Finnish verbs, by way of their senses: FinnWordNet to WordNet to VerbNet."""

from collections import Counter, defaultdict
from xml.etree import ElementTree

import pandas as pd

from lablib.datasets.finnish_tables import FOLDER, verb_glosses

from . import nltk_data

_MAJORITY = 0.7


def build() -> None:
    """Keep each verb whose weightiest class has 70% of the weight, in classes that get two verbs or more."""
    weights, senses = _synset_classes(), _finnish_senses()
    rows = []
    for verb in verb_glosses():
        total: Counter[str] = Counter()
        for synset in senses[verb]:
            total.update(weights[synset])
        rows += [(verb, name) for name, weight in total.items() if weight >= _MAJORITY * total.total()]
    table = pd.DataFrame(rows, columns=["word", "category"])
    table = table[table.duplicated("category", keep=False)].sort_values(["category", "word"])
    table.to_csv(FOLDER / "classes_verbnet.csv", index=False, lineterminator="\n")


def _synset_classes() -> dict[str, Counter[str]]:
    """For each WordNet synset, the VerbNet classes of its English senses. A sense weighs its count plus one."""
    senses = {}
    for line in (nltk_data.corpus("wordnet") / "index.sense").read_text(encoding="utf-8").splitlines():
        key, synset, _, count = line.split()
        senses[key.removesuffix("::")] = synset, int(count) + 1
    weights: dict[str, Counter[str]] = defaultdict(Counter)
    for path in sorted(nltk_data.corpus("verbnet3").glob("*.xml")):
        root = ElementTree.parse(path).getroot()
        keys = {key for member in root.iter("MEMBER") for key in member.get("wn", "").split()}
        for synset, weight in (senses[key] for key in keys & senses.keys()):  # VerbNet's doubtful links begin with "?"
            weights[synset][root.attrib["ID"]] += weight
    return weights


def _finnish_senses() -> dict[str, set[str]]:
    senses = defaultdict(set)
    for line in (nltk_data.corpus("omw-1.4") / "fin" / "wn-data-fin.tab").read_text(encoding="utf-8").splitlines():
        synset, *fields = line.split("\t")
        if synset.endswith("-v") and fields[0] == "lemma":
            senses[fields[1]].add(synset.removesuffix("-v"))
    return senses
