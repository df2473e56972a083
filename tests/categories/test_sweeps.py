import os
import shutil
import subprocess
import sys
from functools import partial
from pathlib import Path

import joblib
import numpy as np
import pandas as pd
import pytest

import lablib
from lablib import categories
from lablib._support import fingerprints
from lablib._support.locations import DATA
from lablib.course.experiments import categories as experiments
from lablib.course.experiments.categories import claims, figures, methods, results, sweeps, tables
from lablib.course.findings import Finding
from lablib.spaces import WordSpace


@pytest.fixture
def plan(planted, monkeypatch, tmp_path):
    """Three jobs on the planted table, with an empty cache."""
    monkeypatch.setenv("LABLIB_CACHE", str(tmp_path))
    monkeypatch.setitem(methods.METHODS, "LDA", methods.METHODS["LDA"]._replace(table=lambda _: planted[0]))
    return sweeps.jobs("planted", ["LDA"], [2, 4, 8], runs=2)


def words(runs):
    return [(*run[:5], run.top.to_numpy().tolist(), run.highest) for run in runs]


def test_a_stopped_sweep_resumes_and_says_what_is_left(plan, monkeypatch, capsys):
    work, done = sweeps._work, []

    def interrupted(task):
        if len(done) == 1:
            done.append(None)
            raise KeyboardInterrupt
        done.append(task[2].size)
        return work(task)

    monkeypatch.setattr(sweeps, "_work", interrupted)
    with joblib.parallel_config(n_jobs=1):
        with pytest.raises(KeyboardInterrupt):
            sweeps.resume(plan)
        resumed = sweeps.resume(plan)
        sweeps.resume(plan)
    assert done == [2, None, 4, 8]
    messages = capsys.readouterr().err.splitlines()
    assert [message.split(".")[0] for message in messages] == [f"Categories: {n} of 3 jobs to run" for n in (3, 2)]
    assert words(resumed) == words(sweeps.run(plan))


def test_workers_do_not_change_the_result(plan):
    with joblib.parallel_config(backend="loky", n_jobs=2):
        assert words(sweeps.resume(plan)) == words(sweeps.run(plan))


@pytest.mark.parametrize("change", ["the cells, but no row's sum", "a setting"])
def test_a_changed_job_is_not_served_from_the_cache(plan, planted, monkeypatch, change):
    space, method = planted[0], methods.METHODS["LDA"]
    other = WordSpace(space.words, space.features, np.random.default_rng(0).permuted(space.dense(), axis=1))
    changed = {"fit": partial(method.fit, method="em")} if change == "a setting" else {"table": lambda _: other}
    with joblib.parallel_config(n_jobs=1):
        before = sweeps.resume(plan[2:])
        monkeypatch.setitem(methods.METHODS, "LDA", method._replace(**changed))
        assert words(sweeps.resume(plan[2:])) == words(sweeps.run(plan[2:])) != words(before)


def test_another_library_version_begins_anew(plan, monkeypatch, capsys):
    with joblib.parallel_config(n_jobs=1):
        sweeps.resume(plan)
        real = fingerprints.version
        monkeypatch.setattr(fingerprints, "version", lambda name: "0.1" if name == "scipy" else real(name))
        sweeps.resume(plan)
    assert capsys.readouterr().err.count("3 of 3") == 2


def test_what_a_worker_with_other_code_returns_is_not_kept(plan, monkeypatch, tmp_path):
    monkeypatch.setattr(fingerprints, "of_code", iter(["ours", "ours", "theirs", "ours"]).__next__)
    with joblib.parallel_config(n_jobs=1):
        assert words(sweeps.resume(plan)) == words(sweeps.run(plan))
    assert len(list(tmp_path.rglob("*.json"))) == 2


SWEEP = """
import sys
from pathlib import Path
import lablib
from lablib import categories
from lablib.course.experiments.categories import sweeps, tables
assert Path(lablib.__file__).parent == Path("lablib").resolve()
exec(sys.argv[1])
(run,) = sweeps.resume(sweeps.jobs("categories", ["ICA"], [30], runs=1))
print(categories.tally(categories.match_words(run.top, tables.labellings("categories")["categories"]))["lax"])
"""
# A random projection in place of PCA. It changes no table, and no file of `categories`.
WORSE = """
_good = WordSpace.reduce
WordSpace.reduce = lambda self, k, *rest, **options: _good(_good(self, k, "random"), k, *rest, **options)
"""


def test_a_result_does_not_outlive_its_code(tmp_path):
    shutil.copytree(Path(lablib.__file__).parent, tmp_path / "lablib")
    (tmp_path / "data").symlink_to(DATA)
    source = tmp_path / "lablib" / "spaces" / "space.py"

    def sweep(first="pass"):
        environment = os.environ | {"PYTHONPATH": str(tmp_path), "LABLIB_CACHE": str(tmp_path / "cache")}
        command = [sys.executable, "-c", SWEEP, first]
        done = subprocess.run(command, cwd=tmp_path, env=environment, capture_output=True, text=True, check=True)
        return int(done.stdout), "computed" if "to run" in done.stderr else "resumed"

    good, how = sweep()
    assert how == "computed" and sweep() == (good, "resumed")
    # The edit comes while a process runs, which keeps the good code. That result must not be filed under the new code.
    assert sweep(f"with open({str(source)!r}, 'a') as file: file.write({WORSE!r})") == (good, "computed")
    os.utime(source, (0, 0))  # a process knows its own start only to the second
    worse, how = sweep()
    assert how == "computed" and worse < good / 2


@pytest.mark.parametrize("method", ["ICA", "LDA"])
def test_the_shipped_runs_are_those_of_this_code(method):
    live = results.scores(
        "categories", [method], table=results.matches(sweeps.run(sweeps.jobs("categories", [method], [30], 4)))
    )
    stored = results.scores("categories", [method], 30).query("seed < 4")
    pd.testing.assert_series_equal(live[["strict", "lax"]].mean(), stored[["strict", "lax"]].mean(), atol=2)


def test_the_stored_runs_are_exactly_those_of_the_plan():
    stored = results.stored("matches").query("labels in ('categories', 'classes')")
    components = stored.groupby(["test", "method", "size", "seed"]).size()
    planned = [(*job[:3], seed) for job in sweeps.short_plan() + sweeps.long_plan() for seed in job.seeds]
    assert sorted(planned) == components.index.tolist()
    assert (components == components.index.get_level_values("size")).all()


def test_the_real_sets_words_are_not_stored():
    assert (results.stored("word sets").query("test == 'bless'")["words"] == "").all()


def test_the_typed_sets_are_the_stored_ones():
    sets = results.stored("word sets").query("test == 'relations' and size == 60 and rule == 'strict'")
    typed = results.stored("types")
    assert sorted(map(tuple, typed[["method", "words"]].to_numpy())) == sorted(
        map(tuple, sets[["method", "words"]].to_numpy())
    )
    assert set(typed["type"]) <= set("ABCD")


def test_the_rows_are_the_same_without_downloads(optional, monkeypatch, tmp_path):
    optional("battig")
    optional("bless")
    live = list(experiments.findings())
    monkeypatch.setenv("LABLIB_CACHE", str(tmp_path))
    for fresh, stored in zip(live, experiments.findings(), strict=True):
        assert (fresh.claim, fresh.aside, fresh.data) == (stored.claim, stored.aside, stored.data)
        assert fresh.ours == pytest.approx(stored.ours, abs=1.5)


def test_every_chosen_figure_is_on_the_scorecard_once(monkeypatch, tmp_path):
    monkeypatch.setenv("LABLIB_CACHE", str(tmp_path))
    shown = [(row.claim, row.aside) for row in experiments.findings() if isinstance(row, Finding)]
    assert sorted(shown) == sorted((claim, aside) for claim, asides in claims._SHOWN.items() for aside in ["", *asides])


@pytest.mark.parametrize("source", figures._SOURCES)
def test_each_table_can_be_set_beside_ours(source):
    table = experiments.beside_published(source)
    assert len(table) and table.index.is_unique and (table["ours"] != "nan").all()


def test_shares_of_the_runs_add_up_to_the_mean_score():
    for method in ("ICA", "LDA, Gibbs"):  # ten runs at each size, and one to five
        means = results.scores("battig", [method]).groupby("size")["lax"].mean()
        assert np.allclose(results.share_found("battig", method, "lax").sum(), means)


def test_ppmi_within_the_rows_knows_nothing_of_other_words():
    counts = tables.counts("categories").dense().astype(float)
    expected = np.outer(counts.sum(axis=1), counts.sum(axis=0)) / counts.sum()
    by_hand = np.log(np.maximum(counts / expected.clip(1e-12), 1))
    ours = tables.ppmi_within("categories").dense()
    assert np.allclose(ours / ours.max(), by_hand / by_hand.max(), atol=1e-4)
    assert not np.allclose(ours, tables.ppmi("categories").dense(), atol=0.1)


def test_ica_beats_the_thesis_on_the_real_battig(optional):
    optional("battig")
    runs = sweeps.run(sweeps.jobs("battig", ["ICA, neighbourhoods"]))
    live = results.scores("battig", ["ICA, neighbourhoods"], table=results.matches(runs))[["strict", "lax"]].mean()
    stored = results.scores("battig", ["ICA, neighbourhoods"], 50)[["strict", "lax"]].mean()
    assert live["strict"] >= 22 and live["lax"] >= 40
    pd.testing.assert_series_equal(live, stored, atol=1)


def test_the_default_lda_finds_far_more_than_plain_em():
    space, labels = experiments.ppmi("tuning"), experiments.labellings("tuning")["categories"]
    part = space.subset(sorted(labels["word"][:300]))
    fast, plain = (categories.found(categories.lda(part, 30, method=method), labels) for method in ("fast", "em"))
    assert fast["strict"] >= plain["strict"] + 4
