import gzip

import pandas as pd
import pytest

from lablib import bilingual, datasets
from lablib._support.errors import DataError
from lablib.course.experiments import bilingual as experiment
from lablib.datasets import bilingual_tables
from lablib.datasets.recipes import nltk_data, sentence_pairs, translation_test


@pytest.mark.parametrize("lemmas", [False, True])
def test_a_table_is_symmetric_holds_no_rare_word_and_covers_the_test(lemmas):
    counts = datasets.finnish_english(lemmas)
    square = counts.subset(counts.features).matrix
    assert (square != square.T).nnz == 0
    assert counts.frequencies.min() >= 5
    assert all(word in counts for word in datasets.translation_test(200, lemmas)["word"])


def test_the_tables_fit_their_budget():
    assert sum(path.stat().st_size for path in bilingual_tables.NOUNS.parent.iterdir()) <= 10e6


def test_nouns_come_by_frequency_and_the_tuning_nouns_are_others():
    test, tuning = (datasets.translation_test(nouns)["word"].unique() for nouns in (200, "tuning"))
    assert len(test) == len(tuning) == 400 and not set(test) & set(tuning)
    frequencies = datasets.finnish_english().frequencies[[*test, *tuning]]
    assert frequencies.groupby(frequencies.index.str[:2]).is_monotonic_decreasing.all()


def test_hits_pair_the_nouns_by_rank_and_agree_with_the_precision():
    space = bilingual.thesis_space(datasets.finnish_english(lemmas=True))
    hits = experiment.hits(space, lemmas=True)
    table = bilingual.precision(space, datasets.translation_test(200, lemmas=True))
    assert hits.mean().to_dict() == pytest.approx(table.loc["1"].to_dict())
    assert hits[:30].equals(experiment.hits(space, 30, lemmas=True))


def test_counterparts_find_a_planted_component():
    printed = datasets.published("table_6_6")
    planted = pd.get_dummies(printed.melt().set_index("value")["variable"], dtype=float)
    assert experiment.counterparts(planted)["shared"].tolist() == [14, 14, 14]


def test_dictionary_entries_give_translations_and_not_definitions(tmp_path):
    entries = "kuu /kuː/ <n>\n1. moon, satellite 2.\nkiertolainen\n 3.\nmuu\n2. month\njakso\nja /ja/\nand\nsana\n"
    (tmp_path / "d.dz").write_bytes(gzip.compress(entries.encode()))
    found = list(translation_test._entries(tmp_path / "d.dz"))
    assert found == [("kuu", "n", ["moon", "satellite", "month"]), ("ja", None, ["and"])]


def test_inflected_forms_match_wholly_and_words_of_a_phrase_in_part():
    vocabulary = {"states": {"states", "state"}, "lands": {"lands", "land"}, "island": {"island"}}
    found = dict(translation_test._accepted({"land", "member state"}, vocabulary, compounds=False))
    assert found == {"land": "whole", "lands": "whole", "member": "part", "state": "part", "states": "part"}


def test_help_pages_pair_by_id_and_skip_what_is_untranslated(tmp_path, monkeypatch):
    pages = {"fi": ["Tallenna <b>kaikki</b>", "Quit"], "en-US": ["Save &amp; go", "Quit"]}
    for language, paragraphs in pages.items():
        (tmp_path / language / "text").mkdir(parents=True)
        body = "".join(f'<p id="par_id{i}" class="x">{words}</p>' for i, words in enumerate(paragraphs))
        (tmp_path / language / "text" / "a.html").write_text(body)
    monkeypatch.setenv("LIBREOFFICE_HELP", str(tmp_path))
    assert list(sentence_pairs.software_help()) == [("Tallenna kaikki", "Save & go")]


def test_a_missing_source_says_how_to_get_it(tmp_path, monkeypatch):
    monkeypatch.setenv("NLTK_DATA", str(tmp_path))
    monkeypatch.setenv("LIBREOFFICE_HELP", str(tmp_path))
    with pytest.raises(DataError, match=r"nltk\.downloader europarl_raw"):
        nltk_data.europarl("finnish")
    with pytest.raises(DataError, match="apt-get download"):
        next(sentence_pairs.software_help())
