"""What crosses the wall of the sandbox comes out as it went in, and nothing else does."""

from collections import Counter

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra import numpy as arrays

from lablib.course import pairs
from lablib.course.plain import dumps, loads

KEYS = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats(allow_nan=False) | st.text() | st.binary(),
    lambda inner: st.tuples(inner, inner) | st.frozensets(inner, max_size=3),
    max_leaves=4,
)
VALUES = st.recursive(KEYS | st.sets(KEYS), lambda inner: st.lists(inner) | st.dictionaries(KEYS, inner), max_leaves=8)
TYPES = st.sampled_from(["bool", "uint8", "int64", "float16", "float32", "float64", "complex128"])


def assert_identical(got, want):
    assert type(got) is type(want) or (isinstance(want, np.str_) and type(got) is str)
    if isinstance(want, pd.DataFrame):
        pd.testing.assert_frame_equal(got, want, check_exact=True)
    elif isinstance(want, pd.Series):
        pd.testing.assert_series_equal(got, want, check_exact=True)
    elif isinstance(want, np.ndarray):
        np.testing.assert_array_equal(got, want, strict=want.dtype.kind != "U")
    elif isinstance(want, dict):
        assert_identical(list(got.items()), list(want.items()))
    elif isinstance(want, list | tuple):
        for pair in zip(got, want, strict=True):
            assert_identical(*pair)
    else:
        assert got == want or (got != got and want != want)


@given(VALUES | arrays.arrays(TYPES, arrays.array_shapes(min_dims=0, min_side=0, max_side=3)))
def test_round_trip(value):
    assert_identical(loads(dumps(value)), value)


@pytest.mark.parametrize(
    "value",
    [
        Counter("abb"),
        [np.int64(3), np.float32(0.1), np.True_, float("nan"), ...],
        np.array([["a", "bb"]]),
        np.array([[1], "a", None], dtype=object),
        pd.Series([1.5, np.nan], index=["dog", "NA"], name="x"),
        pd.DataFrame({"word": ["a", None], "n": [1, 2]}, index=pd.MultiIndex.from_tuples([("a", 1), ("b", 2)])),
        pd.DataFrame(np.eye(2), columns=["twice", "twice"]),
    ],
)
def test_round_trip_of_numpy_and_pandas(value):
    assert_identical(loads(dumps(value)), value)


@pytest.mark.parametrize("name", pairs.stock())
def test_grading_gives_each_exercise_the_inputs_that_its_check_does(name):
    cases = pairs.find(name).draw(0)
    assert_identical(loads(dumps(cases)), cases)


def test_an_object_arrives_as_its_name_only():
    assert repr(loads(dumps([open]))) == "[<builtin_function_or_method>]"


@pytest.mark.parametrize("text", ['{"eval":"1"}', '{"array":["V999999999",[1],[0]]}', '{"array":["int8",[99999],[0]]}'])
def test_a_forged_value_is_refused(text):
    with pytest.raises((KeyError, ValueError)):
        loads(text)
