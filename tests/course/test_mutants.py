"""Wrong code can't pass: a mutant of a solution fails its check on every seed, or the check says why it is right."""

from dataclasses import replace

import numpy as np
import pytest

from lablib.course import pairs
from tests.course.answers import EXERCISES

pytest.importorskip("mutmut", reason="mutmut doesn't run on Windows")
from tests.course.mutants import mutants


@pytest.mark.parametrize(("number", "name"), EXERCISES)
def test_no_mutant_survives(number, name):
    found = list(mutants(number, name))
    assert any(mutant.fate == "rejected" for mutant in found)
    assert [f"{mutant.change}  ({mutant.hint})" for mutant in found if mutant.fate == "survived"] == []
    excused = [mutant.source for mutant in found if mutant.fate == "equivalent"]
    assert [text for text in pairs.find(name).equivalent if not any(text in code for code in excused)] == []


def test_a_check_whose_inputs_miss_an_edge_has_survivors(monkeypatch):
    lax = replace(pairs.find("entropy"), cases=lambda _: [(np.array([5]),)], equivalent={})
    monkeypatch.setitem(pairs.exercises(pairs.stock()["entropy"]), "entropy", lax)
    assert any(mutant.fate == "survived" for mutant in mutants("00", "entropy"))
