"""The count tables, against plain loops."""

from collections import Counter

import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from lablib import verbs
from lablib.verbs.tokens import COLUMNS

TOKENS = {  # form, lemma, part of speech, case, verb form: the features
    ("ajoi", "ajaa", "VERB", "", "Fin"): [],
    ("Ajaa", "ajaa", "VERB", "", "Inf1"): ["Inf1"],
    ("söi", "syödä", "VERB", "", "Fin"): [],
    ("tuli", "tulla", "VERB", "", "Fin"): [],
    ("syömään", "syödä", "VERB", "Ill", "Inf3"): ["Ill", "Inf3"],
    ("talo", "talo", "NOUN", "Nom", ""): ["Nom"],
    ("Annan", "Anna", "PROPN", "Gen", ""): ["Gen"],
    ("15", "15", "NUM", "Nom", ""): ["Digit"],
    ("nyt", "nyt", "ADV", "", ""): ["Adverb"],
    ("kohti", "kohti", "ADP", "", ""): ["Adposition"],
    (",", ",", "PUNCT", "", ""): ["Punct"],
}
KINDS = list(TOKENS)
TEXTS = st.lists(st.lists(st.sampled_from(KINDS), min_size=1, max_size=9), max_size=6)


def frame(sentences):
    return pd.DataFrame([(n, *token) for n, tokens in enumerate(sentences) for token in tokens], columns=COLUMNS)


def cells(space):
    return {key: n for key, n in space.to_frame().stack().items() if n}


@given(TEXTS)
def test_tables_equal_plain_loops(sentences):
    sentences = [*sentences, [KINDS[5], KINDS[0]]]
    finite = Counter(token[1] for tokens in sentences for token in tokens if token[4] == "Fin")
    want = {name: Counter() for name in ["morphosyntax", "forms", "nouns", "noun_verbs", "neighbours", "lemmas"]}
    for tokens in sentences:
        for i, (form, lemma, pos, _, verbform) in enumerate(tokens):
            for j, other in enumerate(tokens):
                at = f":{j - i:+}"
                if verbform == "Fin" and j - i in (-1, 1, 2):
                    want["morphosyntax"].update((lemma, name + at) for name in TOKENS[other])
                    want["forms"].update((f"{lemma} {form}", name + at) for name in TOKENS[other])
                    want["nouns"].update([(lemma, other[1] + at)] * (other[2] in ("NOUN", "PROPN")))
                if pos in ("NOUN", "PROPN") and other[2] == "VERB" and abs(j - i) <= 5:
                    want["noun_verbs"][lemma, other[1]] += 1
                if lemma in finite and 0 < abs(j - i) <= 5:
                    want["lemmas"][lemma, other[1]] += 1
                    want["neighbours"].update([(lemma, other[0].lower() + at)] * (abs(j - i) <= 2))
    counts = verbs.count(frame(sentences))
    assert counts.morphosyntax.frequencies.to_dict() == finite
    for name in ["neighbours", "lemmas"]:
        users = Counter(feature for _, feature in want[name])
        want[name] = {key: n for key, n in want[name].items() if users[key[1]] >= min(3, max(users.values()))}
    assert {name: cells(getattr(counts, name)) for name in want} == want


def test_limits_keep_the_commonest_and_a_filtered_frame_is_counted_by_its_rows():
    tokens = frame([[KINDS[i] for i in (5, 2, 6, 2, 5, 0)]])
    counts = verbs.count(tokens.set_axis(range(12, 0, -2)), n_verbs=1, n_nouns=1)
    assert cells(counts.nouns) == {("syödä", "talo:-1"): 1, ("syödä", "talo:+1"): 1}


def test_texts_joined_with_concat_do_not_run_into_each_other():
    first, second = verbs.analyse("Lapset ajoivat"), verbs.analyse("Kaupunkiin mentiin")
    assert cells(verbs.count(pd.concat([first, second])).morphosyntax) == {
        ("ajaa", "Nom:-1"): 1,
        ("mennä", "Ill:-1"): 1,
    }


def test_save_and_load(tmp_path):
    counts = verbs.count(verbs.analyse("Lapset ajoivat kaupunkiin."))
    counts.save(tmp_path / "new" / "counts")
    again = verbs.VerbCounts.load(tmp_path / "new" / "counts")
    for encoding in verbs.ENCODINGS:
        pd.testing.assert_frame_equal(*(verbs.encode(each, encoding).to_frame() for each in (counts, again)))


@pytest.mark.parametrize(
    ("tokens", "options", "words"),
    [
        ("Lapset ajoivat.", {}, "table of tokens"),
        (frame([]), {}, "finite verb"),
        (frame([[KINDS[5]]]), {}, "finite verb"),
        (frame([[KINDS[5], KINDS[0]]]), {"n_verbs": 0}, "whole number"),
    ],
)
def test_bad_input(tokens, options, words):
    with pytest.raises(ValueError, match=words):
        verbs.count(tokens, **options)
