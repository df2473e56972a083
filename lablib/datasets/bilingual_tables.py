"""The Finnish-English count tables, and the nouns that test them."""

from typing import TYPE_CHECKING, Literal

import pandas as pd

from lablib._support.locations import DATA

if TYPE_CHECKING:
    from lablib.spaces import WordSpace

TABLES = {False: DATA / "bilingual" / "forms.npz", True: DATA / "bilingual" / "lemmas.npz"}
SOURCES = DATA / "bilingual" / "sources.csv"
NOUNS = DATA / "bilingual" / "nouns.csv"
TEST_NOUNS = 200


def finnish_english(lemmas: bool = False) -> "WordSpace":
    """How often two words, such as "fi:vuosi" and "en:year", stand in the same sentence or its translation.

    With `lemmas`, each word was put in its dictionary form before counting.
    """
    from lablib import spaces

    return spaces.load(TABLES[bool(lemmas)])


def finnish_english_sources() -> pd.DataFrame:
    """The number of sentence pairs and of tokens that each source gave to `finnish_english`."""
    return pd.read_csv(SOURCES, index_col=0)


def translation_test(nouns: int | Literal["tuning"] = 30, lemmas: bool = False) -> pd.DataFrame:
    """The most frequent nouns of each language, with every answer that the FreeDict dictionaries accept.

    Parameters
    ----------
    nouns
        How many of each language, up to 200. "tuning" gives the next 200, on which settings are chosen.
    lemmas
        Ask for each noun's dictionary form, to test `finnish_english(lemmas=True)`.

    Returns
    -------
    A frame with `word`, `partner` and `match`, which is "whole", or "part" for a part of a compound.

    Examples
    --------
    >>> test = translation_test(30, lemmas=True)
    >>> test["word"].nunique(), "en:year" in test[test["word"] == "fi:vuosi"]["partner"].tolist()
    (60, True)
    """
    if nouns != "tuning" and nouns not in range(1, TEST_NOUNS + 1):
        raise ValueError(f'nouns must be a whole number from 1 to {TEST_NOUNS}, or "tuning", not {nouns!r}.')
    table = pd.read_csv(NOUNS, keep_default_na=False)
    chosen = table[table["rank"] > TEST_NOUNS] if nouns == "tuning" else table[table["rank"] <= nouns]
    return pd.DataFrame(
        {
            "word": f"{noun['language']}:{noun['lemma' if lemmas else 'form']}",
            "partner": f"{'en' if noun['language'] == 'fi' else 'fi'}:{answer}",
            "match": match,
        }
        for noun in chosen.to_dict("records")
        for match in ("whole", "part")
        for answer in noun[match].split()
    )
