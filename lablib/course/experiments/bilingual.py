"""Section 6.4: translating by nearest neighbours (Table 6.5), and bilingual components (Table 6.6)."""

from collections.abc import Iterator

import pandas as pd
from scipy import stats

from lablib import bilingual, categories, datasets
from lablib.course.findings import Finding, Interval
from lablib.spaces import WordSpace

LANGUAGES = {"fi": "Finnish", "en": "English"}


def share_interval(share: float, n: int) -> Interval:
    """Wilson's 95% interval for a share of `n` test words."""
    low, high = stats.binomtest(round(share * n), n).proportion_ci(method="wilson")
    return float(low), float(high)


def components(space: WordSpace, seed: int = 0) -> pd.DataFrame:
    """ICA of a whitened space: a pure rotation, since the rows keep their lengths."""
    return categories.ica(space, space.shape[1], seed=seed, unit_rows=False, max_iter=200)


def counterparts(found: pd.DataFrame) -> pd.DataFrame:
    """For each component of Table 6.6, ours that shares the most of its 14 top words with it."""
    printed = datasets.published("table_6_6")
    top = categories.top_words(found, len(printed))
    shared = pd.DataFrame({name: top.isin(set(words)).sum() for name, words in printed.items()})
    return pd.DataFrame(
        {"shared": shared.max(), "ours": [" ".join(top[best]) for best in shared.idxmax()]}, list(printed)
    )


def mixed_share(found: pd.DataFrame, n: int = 14) -> float:
    """The share of components with three or more words of each language among their top `n`."""
    finnish = categories.top_words(found, n).map(lambda word: word.startswith("fi:")).sum()
    return float(finnish.between(3, n - 3).mean())


def precision_findings(table: pd.DataFrame, nouns: int, data: str, rows: list[str] | None = None) -> Iterator[Finding]:
    """Rows of `bilingual.precision` beside those of Table 6.5."""
    printed = datasets.published("table_6_5")
    for row in rows or list(printed.index):
        for code, language in LANGUAGES.items():
            ours = float(table.loc[row, code])
            claim = f"From {language}, precision at {row}"
            interval = share_interval(ours, nouns)
            yield Finding(
                "Table 6.5", claim, printed.loc[row, code], ours, f"{nouns} nouns, {data}", interval, "higher"
            )


def findings(full: bool = False) -> Iterator[Finding]:
    """Our corpus is other than the thesis's, and a dictionary judges the answers, which it checked by hand."""
    forms = datasets.finnish_english()
    space = bilingual.thesis_space(forms)
    for what, words, printed in [("rows", forms.words, 19_758), ("columns", forms.features, 1983)]:
        spellings = len({bilingual.untag(word)[1] for word in words})
        yield Finding("Section 6.4", f"Distinct spellings among the {what}", printed, spellings, "forms", better=None)

    tables = {nouns: bilingual.precision(space, datasets.translation_test(nouns)) for nouns in (30, 200)}
    yield from precision_findings(tables[30], 30, "forms, the thesis's recipe")
    yield from precision_findings(tables[200], 200, "forms, the thesis's recipe", ["1"])

    best = bilingual.recommended(datasets.finnish_english(lemmas=True))
    for nouns in (30, 200):
        table = bilingual.precision(best, datasets.translation_test(nouns, lemmas=True))
        yield from precision_findings(table, nouns, "lemmas, our recipe", None if full else ["1", "4"])

    printed = datasets.published("table_6_5").loc["1"]
    for nouns, table in tables.items():
        lead, data = table.loc["1", "fi"] - table.loc["1", "en"], f"{nouns} nouns, forms, the thesis's recipe"
        margin = 1.96 * float((table.loc["1"] * (1 - table.loc["1"])).sum() / nouns) ** 0.5
        interval = lead - margin, lead + margin
        claim = "Finnish queries' lead at 1"
        yield Finding("Section 6.4", claim, printed["fi"] - printed["en"], lead, data, interval, better=None)

    for name, shared in counterparts(components(space))["shared"].items():
        claim = f"Of the 14 words of the {name} component, those in one of ours"
        yield Finding("Table 6.6", claim, 14, shared, "forms of another corpus", comparable=False)
