"""Section 6.4: translating by nearest neighbours (Table 6.5), and bilingual components (Table 6.6)."""

from collections.abc import Iterator
from dataclasses import replace

import pandas as pd
from scipy import stats

from lablib import bilingual, categories, datasets
from lablib.course.findings import Claim, Finding, Gain, Interval, Row, mean_interval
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
            claim, interval = f"Translation from {language}, precision at {row}", share_interval(ours, nouns)
            figures = printed.loc[row, code], ours, f"{nouns} nouns, {data}", interval
            yield Finding("Table 6.5", claim, *figures, better="higher", over="nouns")


def hits(space: WordSpace, nouns: int = 200, lemmas: bool = False) -> pd.DataFrame:
    """1 where a test noun's nearest neighbour is a translation: by the noun's rank, with a column for each language."""
    judged = bilingual.judge(space, datasets.translation_test(nouns, lemmas), n=1)
    right = (judged["rank"] == 1).astype(float)
    return pd.DataFrame({code: right[judged["language"] == code].to_numpy() for code in LANGUAGES})


def gain_rows(thesis: pd.DataFrame, ours: pd.DataFrame, aside: str = "") -> Iterator[Gain]:
    """For each language, what our recipe adds to the thesis's, from the `hits` of both on the same nouns."""
    for code, language in LANGUAGES.items():
        claim = f"Precision at 1 from {language}, with lemmas, square roots and 500 dimensions"
        old, new = thesis[code], ours[code]
        figures = old.mean(), new.mean(), f"{len(old)} nouns", mean_interval(new - old)
        yield Gain("Table 6.5", claim, *figures, over="nouns", aside=aside)


def finnish_lead(thesis: pd.DataFrame, aside: str = "") -> Claim:
    """Section 6.4 finds Finnish queries the easier. The two languages' nouns are independent samples."""
    test = stats.ttest_ind(thesis["fi"], thesis["en"], equal_var=False)
    low, high = test.confidence_interval()
    lead, data = thesis["fi"].mean() - thesis["en"].mean(), f"{len(thesis)} nouns"
    claim = "Finnish queries do better: their lead at 1"
    return Claim("Section 6.4", claim, lead, data, (low, high), above=0, over="nouns", aside=aside)


def findings(full: bool = False) -> Iterator[Row]:
    """Our corpus is other than the thesis's, and a dictionary judges the answers, which it checked by hand."""
    forms, lemmas = datasets.finnish_english(), datasets.finnish_english(lemmas=True)
    space = bilingual.thesis_space(forms)
    thesis = hits(space)

    few, many = (bilingual.precision(space, datasets.translation_test(nouns)) for nouns in (30, 200))
    for number, row in enumerate(precision_findings(few, 30, "FreeDict", ["1", "4"])):
        yield replace(row, headline=number == 0)
    yield from (replace(row, aside="more nouns") for row in precision_findings(many, 200, "FreeDict", ["1", "4"]))
    yield finnish_lead(thesis[:30])
    yield finnish_lead(thesis, "more nouns")
    again = int((counterparts(components(space))["shared"] > 7).sum())
    yield Claim("Table 6.6", "Sample components of which most words recur in one of ours", again, "ICA", at_least=3)

    ours = hits(bilingual.recommended(lemmas), lemmas=True)
    for number, gain in enumerate(gain_rows(thesis, ours)):
        yield replace(gain, headline=number == 0)
    yield from gain_rows(thesis[:30], ours[:30], "as few nouns as the thesis")
    yield from gain_rows(thesis, hits(bilingual.thesis_space(lemmas), lemmas=True), "lemmas alone")
    yield from gain_rows(thesis, hits(bilingual.recommended(forms)), "without lemmas")
