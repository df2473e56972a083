"""The shipped vectors and stored scores against what the English table gives today."""

import numpy as np
import pandas as pd
import pytest

from lablib import datasets, evaluation, spaces
from lablib.course.experiments import spaces as experiment


@pytest.fixture(scope="module")
def counts():
    return datasets.english()


def test_stored_scores_are_what_the_real_sets_give(optional, counts):
    optional("battig"), optional("bless")
    # ICA of the subset stops within a tolerance, which may tip one word of 530 on another machine.
    pd.testing.assert_frame_equal(experiment.real_scores(counts), experiment.stored_scores(), atol=0.005, rtol=0)


def test_the_recommended_recipe_beats_the_thesis_s_best_and_reaches_070_on_wordsim(counts):
    verdicts = {finding.claim: finding.verdict for finding in experiment.real_findings(experiment.stored_scores())}
    assert verdicts["Battig error, our recipe against the best"] == "exceeded"
    pairs = datasets.similarity_set("wordsim")
    space = spaces.recommended(counts, sorted({*pairs["word"], *pairs["partner"]}))
    assert evaluation.rating_correlation(space, pairs) > 0.70


def test_shipped_vectors_cover_every_counted_evaluation_word(counts):
    words = {word for word in datasets.evaluation_words() if word in counts}
    for name, width in [("word2vec", 50), ("ica", 50), ("svd", 500)]:
        vectors = datasets.english_vectors(name)
        assert words <= set(vectors.words)
        assert vectors.shape[1] == width


def test_the_shipped_svd_is_a_projection_of_today_s_table(counts):
    """Projecting on 500 orthogonal directions can only shorten a row, and keeps most of what two rows share."""
    words = list(datasets.category_set()["word"])
    full, reduced = (
        experiment.thesis_space(counts, words).dense(),
        datasets.english_vectors("svd").subset(words).dense(),
    )
    assert (np.linalg.norm(reduced, axis=1) < np.linalg.norm(full, axis=1)).all()
    above = np.triu_indices(len(words), 1)
    assert np.corrcoef((full @ full.T)[above], (reduced @ reduced.T)[above])[0, 1] > 0.99


def test_findings_cover_table_6_3_without_a_download(tmp_path, monkeypatch, counts):
    monkeypatch.setenv("LABLIB_CACHE", str(tmp_path))
    monkeypatch.setattr(datasets, "english", lambda: counts)
    found = [finding for finding in experiment.findings() if finding.source == "Table 6.3"]
    printed = datasets.published("table_6_3").stack().dropna()
    assert sorted(f.published for f in found if "our recipe" not in f.claim) == sorted(printed)
    assert all(f.comparable == (f.data == "Battig, stored") for f in found)
