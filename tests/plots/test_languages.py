"""Figures name, and tell apart, whatever languages they are given."""

import pandas as pd
import pytest

from lablib import datasets
from lablib.plots import bilingual, languages

COUNTS = pd.Series([6, 3, 2])


@pytest.mark.parametrize("names", [["Danish", "Swedish"], ["Zulu", "Basque"], datasets.languages(everyone=True).index])
def test_each_language_has_a_line_of_its_own(names):
    lines = languages.zipf(dict.fromkeys(names, COUNTS)).get_lines()
    assert len({(line.get_color(), line.get_linestyle()) for line in lines}) == len(names) + 1


def test_a_language_outside_the_eu_is_not_said_to_be_of_another_family():
    names = ["Polish", "Russian"]
    ax = languages.dendrogram(pd.DataFrame([[0, 0.9], [0.9, 0]], names, names))
    assert [key.get_text() for key in ax.figure.legends[0].texts] == ["Slavic", "family not listed"]


def test_sentence_lengths_are_labelled_with_their_languages():
    left, _ = bilingual.lengths([("a", "bb"), ("ccc", "dddd"), ("ee", "f")], ("Swedish", "German"))
    assert (left.get_xlabel(), left.get_ylabel()) == ("characters in Swedish", "characters in German")
