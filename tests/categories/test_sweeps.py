import joblib
import pandas as pd
import pytest

from lablib import categories
from lablib.course.experiments import categories as experiments
from lablib.course.experiments.categories import claims, methods, results, sweeps


@pytest.fixture
def plan(planted, monkeypatch, tmp_path):
    """Three jobs on the planted table, with an empty cache."""
    monkeypatch.setenv("LABLIB_CACHE", str(tmp_path))
    monkeypatch.setattr(sweeps, "counts", lambda _: planted[0])
    monkeypatch.setitem(methods.METHODS, "LDA", methods.METHODS["LDA"]._replace(table=lambda _: planted[0]))
    return sweeps.jobs("planted", ["LDA"], [2, 4, 8], runs=2)


def words(runs):
    return [(*run[:5], run.top.to_numpy().tolist()) for run in runs]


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
    assert [message.split(",")[0] for message in messages] == [f"Categories: {n} of 3 jobs to run" for n in (3, 2)]
    assert words(resumed) == words(sweeps.run(plan))


def test_workers_do_not_change_the_result(plan):
    with joblib.parallel_config(backend="loky", n_jobs=2):
        assert words(sweeps.resume(plan)) == words(sweeps.run(plan))


def test_a_changed_table_is_not_served_from_the_cache(plan, planted, monkeypatch):
    with joblib.parallel_config(n_jobs=1):
        before = sweeps.resume(plan[:1])
        other = planted[0].subset(features=80)
        monkeypatch.setitem(methods.METHODS, "LDA", methods.METHODS["LDA"]._replace(table=lambda _: other))
        assert words(sweeps.resume(plan[:1])) != words(before)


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


def test_without_downloads_the_findings_are_stored_and_say_so(monkeypatch, tmp_path):
    monkeypatch.setenv("LABLIB_CACHE", str(tmp_path))
    findings = list(experiments.findings())
    assert {finding.source for finding in findings} == set(claims._SOURCES)
    assert all("stored" in finding.data or "model-labelled" in finding.data for finding in findings)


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
