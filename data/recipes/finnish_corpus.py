"""The Finnish count tables, and the text behind them, of which nothing is shipped."""

import pandas as pd

from lablib import verbs
from lablib.datasets import download
from lablib.datasets.finnish_tables import COUNTS, SOURCES, finnish_verbs

from . import nltk_data, sentence_pairs


def build() -> None:
    """Analyse every source and count. Looking up 700,000 word forms takes most of the time."""
    sources = {name: verbs.tokenise("\n\n".join(lines)) for name, lines in by_source().items()}
    words = {name: sum(token[0].isalnum() for tokens in text for token in tokens) for name, text in sources.items()}
    verbs.count(verbs.analyse(tokens for text in sources.values() for tokens in text)).save(COUNTS)
    pd.Series(words, name="words").rename_axis("source").to_csv(SOURCES, lineterminator="\n")
    finnish_verbs.cache_clear()


def by_source() -> dict[str, list[str]]:
    """The lines of each source."""
    translated = list(dict.fromkeys(finnish for finnish, _ in sentence_pairs.news()))
    return {"news": news(), "WMT news": translated, "Europarl": europarl(), "treebank": treebank()}


def news() -> list[str]:
    """The distinct headlines and lead paragraphs of the news corpus."""
    shards = sorted((download.fetch("finnish-news") / "corpus").glob("shard-*.csv"))
    table = pd.concat(pd.read_csv(shard, usecols=["otsikko", "tiivistelma"], dtype=str) for shard in shards)
    return pd.concat([table["otsikko"], table["tiivistelma"]]).dropna().drop_duplicates().tolist()


def europarl() -> list[str]:
    """The lines of ten days of the European Parliament."""
    return [line for lines in nltk_data.europarl("finnish").values() for line in lines]


def treebank() -> list[str]:
    """The sentences of NLTK's Turku treebank as plain text. Its labels are not read."""
    sentences = []
    for path in sorted((nltk_data.corpus("universal_treebanks_v20") / "ch" / "fi").glob("*.conll")):
        for block in path.read_text(encoding="utf-8").strip().split("\n\n"):
            sentences.append(" ".join(line.split("\t")[1] for line in block.splitlines()))
    return sentences
