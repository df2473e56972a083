"""The shipped vectors and stored scores against what the English table gives today."""

import numpy as np
import pandas as pd
import pytest

from lablib import datasets
from lablib.course.experiments import spaces as experiment
from lablib.course.findings import Finding


@pytest.fixture(scope="module")
def counts():
    return datasets.english()


def test_stored_scores_are_what_the_real_sets_give(optional, counts):
    optional("battig"), optional("bless")
    # ICA of the subset stops within a tolerance, which may tip one word of 530 on another machine.
    pd.testing.assert_frame_equal(experiment.real_scores(counts), experiment.stored_scores(), atol=0.005, rtol=0)


def test_the_recommended_recipe_stays_under_015_on_battig_and_beats_the_thesis_s_best():
    gains = [gain for gain in experiment.real_gains(experiment.stored_scores()) if "Battig" in gain.data]
    assert all(gain.ours < 0.15 and gain.verdict == "better" for gain in gains)
    assert len(gains) == 4


def test_shipped_vectors_cover_the_evaluation_words_of_the_thesis_s_vocabulary(counts):
    frequencies = counts.frequencies[[word for word in datasets.evaluation_words() if word in counts]]
    for name, width in [("word2vec", 50), ("ica", 50), ("svd", 500)]:
        vectors = datasets.english_vectors(name)
        shipped = frequencies.index.isin(vectors.words)
        assert frequencies[~shipped].max() <= frequencies[shipped].min()  # cut off by frequency alone
        assert shipped.mean() > 0.99
        assert vectors.shape[1] == width


def test_the_shipped_svd_is_a_projection_of_today_s_table():
    """Projecting on 500 orthogonal directions can only shorten a row, and keeps most of what two rows share."""
    words = list(datasets.category_set()["word"])
    full, reduced = (
        experiment.thesis_space(datasets.english_window("2+2"), words).dense(),
        datasets.english_vectors("svd").subset(words).dense(),
    )
    assert (np.linalg.norm(reduced, axis=1) < np.linalg.norm(full, axis=1)).all()
    above = np.triu_indices(len(words), 1)
    assert np.corrcoef((full @ full.T)[above], (reduced @ reduced.T)[above])[0, 1] > 0.98


def test_each_battig_figure_is_counted_once_without_a_download(tmp_path, monkeypatch, counts):
    monkeypatch.setenv("LABLIB_CACHE", str(tmp_path))
    monkeypatch.setattr(datasets, "english", lambda: counts)
    rows = list(experiment.findings())
    counted = [row.published for row in rows if isinstance(row, Finding) and not row.aside]
    assert counted == datasets.published("table_6_3").loc["Battig"].tolist()
    assert {row.aside for row in rows if isinstance(row, Finding)} == {"", "window 1+1"}
    assert sum(row.headline for row in rows) == 2
