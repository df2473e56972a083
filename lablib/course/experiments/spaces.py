"""The Wikipedia space on the thesis's tests (sections 6.1-6.3), and our own recipe beside it."""

from collections.abc import Iterable, Iterator

import pandas as pd

from lablib import categories, datasets, evaluation, spaces
from lablib.course.findings import Finding
from lablib.datasets import download
from lablib.datasets.evaluation_sets import FOLDER
from lablib.spaces import WordSpace

DIMENSIONS = 50
STAND_INS = {  # a row of Table 6.3 -> our set in `datasets.standard_tests()`
    "Battig": "Categories",
    "Syncat 1": "Syncat 1",
    "Syncat 2": "Syncat 2",
    "TOEFL": "Synonyms",
    "Distance": "Distance",
    "Deese": "Antonyms",
}
_STORED = FOLDER / "real_scores.csv"


def thesis_space(counts: WordSpace, words: Iterable[str]) -> WordSpace:
    """The thesis's recipe, PPMI with the 5,000 most frequent features, for those of `words` that were counted."""
    return counts.subset([word for word in dict.fromkeys(words) if word in counts], 5000).weight("ppmi")


def contestants(counts: WordSpace, words: Iterable[str]) -> dict[str, WordSpace]:
    """The four columns of Table 6.3, with word2vec for SENNA."""
    return {
        "full space": thesis_space(counts, words),
        "ICA": datasets.english_vectors("ica"),
        "SVD": datasets.english_vectors("svd").subset(features=DIMENSIONS),
        "word2vec": datasets.english_vectors("word2vec"),
    }


def subset_reductions(space: WordSpace, labels: pd.DataFrame) -> dict[str, WordSpace]:
    """ICA and SVD to 50 of a category test's own words: the second figures in the first row of Table 6.3."""
    own = space.subset([word for word in labels["word"] if word in space])
    components = categories.ica(own, DIMENSIONS, seed=0, contrast="tanh", unit_rows=False)
    return {"ICA subset": spaces.as_space(components), "SVD subset": own.reduce(DIMENSIONS)}


def published_errors() -> pd.DataFrame:
    """Table 6.3, with SENNA's column under the name of its stand-in."""
    return datasets.published("table_6_3").rename(columns={"SENNA": "word2vec"})


def stored_scores() -> pd.DataFrame:
    """What `real_scores` gave when the data was built. It needs no download."""
    return pd.read_csv(_STORED, index_col=["test", "space"])


def real_scores(counts: WordSpace) -> pd.DataFrame:
    """Category errors on the real Battig set and on the classes of BLESS's 200 concepts, indexed by test and space."""
    battig, bless = datasets.category_set("battig"), datasets.relation_set("bless")
    tests = {"Battig": battig, "BLESS": bless[["concept", "category"]].rename(columns={"concept": "word"})}
    words = [word for word in sorted({*battig["word"], *bless["concept"]}) if word in counts]
    named = contestants(counts, words) | {"SVD 500": datasets.english_vectors("svd")}
    named["recommended"] = spaces.recommended(counts, words)
    own = subset_reductions(named["full space"], battig)
    scores = pd.concat([evaluation.report(named, tests), evaluation.report(own, {"Battig": battig})])
    scores = scores.set_index(["test", "space"]).sort_index(level="test", sort_remaining=False)
    for space in ("SVD 500", "recommended"):
        one, other = (evaluation.category_error(named[name], battig) for name in (space, "full space"))
        scores.loc[("Battig", f"{space} minus full space"), :] = [
            "difference",
            *evaluation.difference(one, other),
            None,
        ]
    for claim, count in {
        "links": len(bless),
        "words": bless["word"].nunique(),
        "words with a vector": sum(word in counts for word in set(bless["word"])),
    }.items():
        scores.loc[("BLESS", claim), ["measure", "score"]] = ["count", count]
    return scores.astype({"coverage": float}).round(4)


def store_real_scores() -> None:
    """The recipe of the item "real-scores"."""
    download.fetch("battig")
    download.fetch("bless")
    real_scores(datasets.english()).to_csv(_STORED, lineterminator="\n")


def findings(full: bool = False) -> Iterator[Finding]:
    """Tables 4.1 and 6.3, and the figures in the text of sections 6.1.3 and 6.3.1. There is no longer run."""
    counts = datasets.english()
    yield _worked_example()
    if download.is_fetched("battig") and download.is_fetched("bless"):
        yield from real_findings(real_scores(counts), stored=False)
    else:
        yield from real_findings(stored_scores(), stored=True)
    tests = datasets.standard_tests()
    tests = {name: tests[ours] for name, ours in STAND_INS.items() if name != "Battig"}
    table = evaluation.report(contestants(counts, datasets.evaluation_words()), tests)
    for name in tests:
        for row in table[table["test"] == name].itertuples():
            published = published_errors().loc[name, row.space]
            claim, data = f"{name} error, {_described(row.space)}", f"our set for {name}"
            yield Finding("Table 6.3", claim, published, row.score, data, (row.low, row.high), "lower", False)


def real_findings(scores: pd.DataFrame, stored: bool = True) -> Iterator[Finding]:
    """The findings that rest on the real Battig and BLESS."""
    note = ", stored" if stored else ""

    def on_battig(source: str, claim: str, published: float, space: str) -> Finding:
        row = scores.loc[("Battig", space)]
        return Finding(source, claim, published, row["score"], f"Battig{note}", (row["low"], row["high"]), "lower")

    printed = published_errors().loc["Battig"]
    for space, published in printed.items():
        yield on_battig("Table 6.3", f"Battig error, {_described(space)}", published, space)
    yield on_battig(
        "Table 6.3", "Battig error, our recipe against the full space", printed["full space"], "recommended"
    )
    yield on_battig("Table 6.3", "Battig error, our recipe against the best", printed.min(), "recommended")
    yield on_battig("Section 6.3.1", "Battig error added by SVD to 500", 0.0, "SVD 500 minus full space")
    for source, claim, published in [
        ("Section 6.1.3", "links", 14_400),
        ("Section 6.1.3", "words", 1698),
        ("Section 6.5.1", "words with a vector", 1673),
    ]:
        ours = scores.loc[("BLESS", claim), "score"]
        yield Finding(source, f"BLESS's {claim}", published, ours, f"BLESS{note}", better=None)


def _worked_example() -> Finding:
    printed = datasets.published("table_4_1").drop(index="jumped")  # that row is misprinted
    sentence = ["a", "quick", "brown", "fox", "jumped", "over", "a", "lazy", "dog"]
    ours = spaces.count([sentence], 1, full_windows=True).to_frame().reindex_like(printed).fillna(0)
    claim = "Cells as printed, without the row for 'jumped'"
    return Finding("Table 4.1", claim, printed.size, (ours == printed).sum(axis=None), "its sentence", better=None)


def _described(space: str) -> str:
    return {
        "ICA": "ICA to 50",
        "SVD": "SVD to 50",
        "word2vec": "word2vec for SENNA",
        "ICA subset": "ICA of its own words",
        "SVD subset": "SVD of its own words",
    }.get(space, space)
