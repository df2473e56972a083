"""The Wikipedia space on the thesis's tests (sections 6.1-6.3), and our own recipe beside it."""

from collections.abc import Iterable, Iterator

import pandas as pd

from lablib import categories, datasets, evaluation, spaces
from lablib.course.findings import Claim, Direction, Finding, Gain, Row, mean_interval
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
LEVEL = 0.03  # two errors this close are "at the same level": about half the width of one error's interval
OUR_RECIPE = "50,000 features, plurals, our weights"
_STORED = FOLDER / "real_scores.csv"
_BATTIG = "Battig, our rebuilt list"
_DESCRIBED = {
    "full space": "full space",
    "ICA": "ICA to 50",
    "SVD": "SVD to 50",
    "word2vec": "word2vec for SENNA",
    "ICA subset": "ICA of its own words",
    "SVD subset": "SVD of its own words",
}
_RIVALS = {
    "ICA subset": "against the thesis's best, ICA of its own words",
    "recommended, no plurals": "against ours without plurals",
    "recommended, 5,000 features": "against ours with 5,000 features",
}


def thesis_space(counts: WordSpace, words: Iterable[str]) -> WordSpace:
    """The thesis's recipe, PPMI with the 5,000 most frequent features, for those of `words` that were counted."""
    return counts.subset([word for word in dict.fromkeys(words) if word in counts], 5000).weight("ppmi")


def contestants(counts: WordSpace, words: Iterable[str]) -> dict[str, WordSpace]:
    """The four columns of Table 6.3, with word2vec for SENNA."""
    return {"full space": thesis_space(counts, words)} | reduced_spaces()


def reduced_spaces() -> dict[str, WordSpace]:
    """The three columns of Table 6.3 that have 50 dimensions."""
    return {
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
    """Category errors on the real Battig set and on the classes of BLESS's 200 concepts, indexed by test and space.

    The thesis's spaces come from the unpruned tables, and ours from `counts`. "A minus B" is a paired difference.
    """
    battig, bless = datasets.category_set("battig"), datasets.relation_set("bless")
    tests = {"Battig": battig, "BLESS": bless[["concept", "category"]].rename(columns={"concept": "word"})}
    words = [word for word in sorted({*battig["word"], *bless["concept"]}) if word in counts]
    named = contestants(datasets.english_window("2+2"), words) | {
        "SVD 500": datasets.english_vectors("svd"),
        "recommended": spaces.recommended(counts, words),
        "recommended, no plurals": spaces.recommended(counts, words, inflections=False),
        "recommended, 5,000 features": spaces.recommended(counts.subset(features=5000), words),
    }
    narrow = thesis_space(datasets.english_window("1+1"), words)
    narrow_spaces = {"full space": narrow} | subset_reductions(narrow, battig)
    own = subset_reductions(named["full space"], battig) | {f"{name}, 1+1": s for name, s in narrow_spaces.items()}
    scores = pd.concat([evaluation.report(named, tests), evaluation.report(own, {"Battig": battig})])
    scores = scores.set_index(["test", "space"])
    for test, first, second in [
        ("Battig", "SVD 500", "full space"),
        ("Battig", "ICA", "SVD"),
        *(("Battig", "recommended", rival) for rival in ["full space", *_RIVALS]),
        ("BLESS", "recommended", "full space"),
    ]:
        one, other = (evaluation.score((named | own)[name], tests[test]) for name in (first, second))
        scores.loc[(test, f"{first} minus {second}"), :] = ["difference", *evaluation.difference(one, other), None]
    return scores.sort_index(level="test", sort_remaining=False).astype({"coverage": float}).round(4)


def store_real_scores() -> None:
    """The recipe of the item "real-scores"."""
    _fetched_scores().to_csv(_STORED, lineterminator="\n")


def findings(full: bool = False) -> Iterator[Row]:
    """Table 6.3, section 6.3.1, and our recipe. `full` downloads Battig and BLESS, and scores them anew."""
    scores = _fetched_scores() if full else stored_scores()
    yield from real_findings(scores)
    words = datasets.evaluation_words()
    named, tests = contestants(datasets.english_window("2+2"), words), datasets.standard_tests()
    yield _cost_of_reducing(named, [tests[ours] for name, ours in STAND_INS.items() if name != "Battig"])
    yield from real_gains(scores)
    counts = datasets.english()
    ours = spaces.recommended(counts, [word for word in words if word in counts])
    for test, claim, data, items in [
        ("SimLex", "SimLex correlation", "SimLex-999", "pairs"),
        ("Syncat 1", "Error on narrow parts of speech", "our set for Syncat 1", "words"),
    ]:
        new, old = (evaluation.score(space, tests[test]) for space in (ours, named["full space"]))
        _, low, high = evaluation.difference(new, old)
        better: Direction = "lower" if new.measure == "error" else "higher"
        yield Gain("Section 6.2", f"{claim}: {OUR_RECIPE}", old, new, data, (low, high), better, over=items)


def real_findings(scores: pd.DataFrame) -> Iterator[Finding | Claim]:
    """What the thesis says of Battig, against its recipe on our rebuilt list. The thesis states no window."""
    battig = scores.loc["Battig"]
    for space, published in published_errors().loc["Battig"].items():
        for name, aside in [(space, ""), (f"{space}, 1+1", "window 1+1")]:
            if name in battig.index:
                ours, low, high = battig.loc[name, ["score", "low", "high"]]
                yield Finding(
                    "Table 6.3",
                    f"Battig error, {_DESCRIBED[space]}",
                    published,
                    ours,
                    _BATTIG,
                    (low, high),
                    better=None if space.startswith("SVD") else "lower",
                    comparable=space != "word2vec",
                    null=52 / 53,
                    over="words",
                    aside=aside,
                    headline=name == "full space",
                )
    for name, claim, least in [
        ("SVD 500 minus full space", "500 dimensions are enough: the error that they add", None),
        ("ICA minus SVD", "ICA and SVD to 50 are level: ICA's error less SVD's", -LEVEL),
    ]:
        ours, low, high = battig.loc[name, ["score", "low", "high"]]
        yield Claim("Section 6.3.1", claim, ours, _BATTIG, (low, high), above=least, below=LEVEL, over="words")


def real_gains(scores: pd.DataFrame) -> Iterator[Gain]:
    """`spaces.recommended` against the thesis's recipe, and against rivals, on Battig and BLESS."""
    for test, rival in [("Battig", "full space"), *(("Battig", rival) for rival in _RIVALS), ("BLESS", "full space")]:
        baseline, ours = (scores.loc[(test, name), "score"] for name in (rival, "recommended"))
        low, high = scores.loc[(test, f"recommended minus {rival}"), ["low", "high"]]
        yield Gain(
            "Table 6.3" if test == "Battig" else "Section 6.2",
            f"{test} error: {OUR_RECIPE}",
            baseline,
            ours,
            f"{_BATTIG}, on which some steps were first tried" if test == "Battig" else "BLESS's 17 classes",
            (low, high),
            "lower",
            over="words",
            aside=_RIVALS.get(rival, ""),
            headline=(test, rival) == ("Battig", "full space"),
        )


def _fetched_scores() -> pd.DataFrame:
    download.fetch("battig")
    download.fetch("bless")
    return real_scores(datasets.english())


def _cost_of_reducing(named: dict[str, WordSpace], tests: list[pd.DataFrame]) -> Claim:
    """The other five rows of Table 6.3 are on sets that we lack, so only their ordering is judged."""
    added = [evaluation.score(named["SVD"], test) - evaluation.score(named["full space"], test) for test in tests]
    claim = "SVD to 50 does worse on the other tests: the error added"
    data = "our sets for the five tests"
    return Claim("Table 6.3", claim, sum(added) / len(added), data, mean_interval(added), above=0, over="tests")
