import bz2

import numpy as np
import pandas as pd
import pytest
from sklearn.decomposition import PCA

from lablib import complexity, datasets

LINE = pd.Series({"a": 0.0, "b": 1.0, "c": 5.0, "d": 5.5, "e": 20.0})
TABLE = pd.DataFrame(np.abs(np.subtract.outer(LINE.values, LINE.values)), LINE.index, LINE.index)


def letters(count, seed):
    return bytes(np.random.default_rng(seed).integers(97, 123, count, dtype=np.uint8)).decode()


@pytest.mark.parametrize(("compressor", "length"), [("lzma", 950_000), ("bzip2", 950_000), ("zlib", 100_000)])
def test_a_copy_is_near_however_long_the_text(compressor, length):
    text = letters(length, 0)
    assert complexity.distances({"x": text, "y": text}, compressor=compressor).loc["x", "y"] < 0.5


def test_a_bare_compressor_shows_the_block_error():
    text = letters(950_000, 0)
    assert complexity.distances({"x": text, "y": text}, compressor=bz2.compress).loc["x", "y"] > 0.99


def test_script_case_and_line_endings_do_not_count():
    texts = datasets.udhr(["Bulgarian", "Croatian", "Greek"])
    retyped = {name: complexity.to_latin(text).replace("\n", "\r\n") for name, text in reversed(texts.items())}
    pd.testing.assert_frame_equal(complexity.distances(texts), complexity.distances(retyped), check_like=True)


def test_families_on_longer_texts(optional):
    optional("ntrex")
    texts = {language: text[-15_000:] for language, text in datasets.ntrex().items()}
    right, possible = complexity.family_score(complexity.distances(texts), datasets.languages().family)
    assert (right >= 16, possible) == (True, 18)


def test_scores_by_hand():
    families = {"a": "x", "b": "x", "c": "x", "d": "y", "e": "y"}
    assert complexity.nearest(TABLE).tolist() == ["b", "a", "d", "c", "d"]
    assert complexity.family_score(TABLE, families) == (3, 5)
    assert complexity.tree_score(TABLE, families).to_dict() == {"x": 3 / 4, "y": 1 / 2}


def test_neighbours_by_position_score_as_their_table_does():
    assert complexity.family_score([1, 0, 3, 2, 3], list("xxxyy")) == (3, 5)


@pytest.mark.parametrize("places", [[1, 0], [1, 0, 3], [1, 0, -1], [0.5, 0, 1], TABLE.to_numpy()[:3, :3]])
def test_positions_that_name_no_language_are_refused(places):
    with pytest.raises(ValueError, match="two lists of one length"):
        complexity.family_score(places, list("xxy"))


def test_map_is_the_principal_components_of_the_ranks():
    expected = PCA(2).fit_transform(TABLE.rank(axis=1))
    np.testing.assert_allclose(complexity.svd_map(TABLE).abs(), np.abs(expected), atol=1e-9)


def test_a_missing_family_is_named():
    with pytest.raises(ValueError, match="'e'"):
        complexity.family_score(TABLE, dict.fromkeys("abcd", "x"))


@pytest.mark.parametrize("symmetric", [True, False])
def test_length_does_not_decide_who_is_near(optional, symmetric):
    optional("ntrex")
    lengths = {"Spanish": 10_000, "Finnish": 10_000, "Portuguese": 50_000, "Estonian": 50_000}
    texts = {name: whole[: lengths[name]] for name, whole in datasets.ntrex(lengths).items()}
    nearest = complexity.nearest(complexity.distances(texts, symmetric))
    assert nearest.tolist() == ["Portuguese", "Estonian", "Spanish", "Finnish"]


def test_translations_are_taken_whole_and_a_longer_text_is_cut():
    texts = datasets.udhr(["Estonian", "German", "Greek", "Korean"])
    assert complexity.distances(texts, transliterate=False).equals(complexity.distances(texts, True, False, cut=False))
    scores = complexity.profile({"start": texts["German"][:4000], "whole": texts["German"]})
    assert scores.loc["start"].equals(scores.loc["whole"])


@pytest.mark.parametrize("measure", [complexity.profile, complexity.distances])
def test_a_scrap_of_text_does_not_cut_the_others_to_nothing(measure):
    with pytest.raises(ValueError, match="'mine' is too short"):
        measure(datasets.udhr(["English", "Finnish"]) | {"mine": "One sentence of mine."})
