import subprocess
import sys
from collections import defaultdict

import numpy as np
import pandas as pd
import pytest

from lablib import complexity
from lablib.course import check
from lablib.course.attempts import attempt
from lablib.course.checks import NotSolved, assess
from lablib.course.exercise import same
from lablib.course.pairs import find


@pytest.mark.parametrize(
    ("got", "want", "agree"),
    [
        ([1, 2], np.array([1.0, 2.0]), True),
        (pd.Series({"b": 2, "a": 1}), {"a": 1, "b": 2}, True),
        (np.array(["a", "b"]), ["a", "b"], True),
        (pd.DataFrame({"y": [2], "x": [1]}), pd.DataFrame({"x": [1], "y": [2]}), True),
        (1.0, np.array([1.0, 1.0]), False),
        ("1", 1, False),
        ("ab", ["a", "b"], False),
        ({1, 2}, [1, 2], False),
        (np.nan, 1.0, False),
        ([[1], [1, 2]], np.ones((2, 2)), False),
    ],
)
def test_same(got, want, agree):
    assert bool(same(got, want)) == agree


def test_a_hint_keeps_the_answer_back():
    verdict = str(assess("entropy", lambda counts: 42.0))
    assert "42.0" in verdict
    for case in find("entropy").draw(0):
        assert f"{complexity.entropy(*case):.3f}"[:4] not in verdict


def test_an_error_is_shown_with_its_line():
    def entropy(counts):
        return counts.summ()

    assert "AttributeError" in (detail := assess("entropy", entropy).detail)
    assert "`return counts.summ()`" in detail


def test_slips_that_any_exercise_can_meet():
    assert "rounded" in assess("type_token_ratio", lambda tokens: round(len(set(tokens)) / len(tokens), 2)).hint
    assert "NaN or infinity" in assess("zipf_exponent", lambda counts: np.nan).hint
    assert "NaN" not in assess("zipf_exponent", lambda counts: None if len(counts) == 4 else 42.0).hint
    assert "import missing" in assess("entropy", lambda counts: eval("math.log2(2)")).hint
    assert "one string" in assess("nearest_across", lambda vectors, word: ["en:dog"]).hint


def test_a_function_may_change_an_input_that_cases_share():
    shared = [1, 2]
    assert attempt(list.pop, [(shared,), (shared,)]).results == [2, 2]


def test_a_defaultdict_is_shown_as_it_was_returned():
    assert assess("count_window", lambda documents, window: defaultdict(int)).detail.endswith("you return {}.")


def test_calling_lablib_is_not_an_answer():
    for function in (complexity.entropy, lambda counts: complexity.entropy(counts)):
        assert "lets lablib do the work" in assess("entropy", function).hint


def test_calling_into_a_check_file_is_not_an_answer():
    reference = find("spearman").reference  # which uses pandas alone
    assert "lets lablib do the work" in assess("spearman", lambda x, y: reference(x, y)).hint


def test_a_check_imports_only_the_methods_of_its_own_notebook():
    probe = "import sys; from lablib.course import check; check('entropy', len); print(*sys.modules)"
    loaded = set(subprocess.run([sys.executable, "-c", probe], capture_output=True, text=True).stdout.split())
    assert "lablib.complexity" in loaded
    assert not loaded & {"lablib.som", "lablib.categories", "lablib.agents", "lablib.course.grading", "nbformat"}


def test_a_wrong_name_gets_advice():
    with pytest.raises(ValueError, match="Did you mean 'entropy'"):
        check("entropi", len)
    with pytest.raises(TypeError, match="name must be one string"):
        check(len, "entropy")


def test_a_name_reused_for_a_number_gets_a_hint(capsys):
    check("entropy", 1.5)
    assert "is not a function" in capsys.readouterr().out


def test_strict_mode_raises(monkeypatch):
    monkeypatch.setenv("LABLIB_STRICT", "1")
    with pytest.raises(NotSolved, match="not attempted"):
        check("entropy", lambda counts: ...)


def test_of_several_results_the_wrong_one_is_named():
    right = find("complexity_scores").reference
    table = {texts: right(*texts) for texts in find("complexity_scores").draw(0)}
    verdict = assess("complexity_scores", lambda *texts: (table[texts][0], 7, table[texts][2]))
    assert verdict.hint.startswith("Wrong: synt. Right: morph, morphosynt. The check can't tell")
    assert "should return 3 results" in assess("complexity_scores", lambda *texts: table[texts][:2]).hint


@pytest.mark.filterwarnings("ignore::RuntimeWarning")
def test_a_fit_of_log_0_gets_a_hint_and_no_lines_from_lapack():
    code = """
import numpy as np
from lablib.course import check, pairs
check("zipf_exponent", lambda counts: np.polyfit(np.log(np.arange(len(counts))), np.log(counts), 1)[0])"""
    done = subprocess.run([sys.executable, "-X", "utf8", "-c", code], capture_output=True, encoding="utf-8")
    assert "log 0" in done.stdout and "DLASCL" not in done.stdout + done.stderr


def test_none_among_the_results_is_not_taken_for_nan():
    assert "NaN" not in assess("complexity_scores", lambda *_: (None, 1.5, 2)).hint
    assert "NaN" in assess("complexity_scores", lambda *_: (np.nan, 1.5, 2)).hint
