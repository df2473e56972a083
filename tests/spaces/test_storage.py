import json
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import sparse

from lablib import spaces
from lablib._support.errors import DataError

SAVED = Path(__file__).with_name("format_1")  # written by the first release: never write these again
WORDS = ["päivä", "null", "don't"]
FORMAT_1 = {
    "triangle": (WORDS, np.array([[2, 70_000, 0], [70_000, 0, 1], [0, 1, 0]], np.int32)),
    "sparse": (["x", "y"], np.array([[0, -0.5], [0, 0], [1.25, 3]], np.float32)),
    "dense": (["0", "1"], np.array([[0.1, 0.2], [0.3, 0], [-1, 1e300]])),
}


@pytest.mark.parametrize("layout", FORMAT_1)
def test_format_1_opens_whole(layout):
    features, matrix = FORMAT_1[layout]
    space = spaces.load(SAVED / f"{layout}.npz")
    assert (space.words, space.features) == (WORDS, features)
    assert space.matrix.dtype == matrix.dtype and (space.dense() == matrix).all()
    assert sparse.issparse(space.matrix) == (layout != "dense")
    assert space.frequencies.tolist() == [9, 5, 1]
    assert space.feature_totals.tolist() == [10, 20, 30][: len(features)]


@given(
    st.lists(st.text(), min_size=1, max_size=400, unique=True),
    st.sampled_from(["int32", "int64", "uint8", "float32", "float64"]),
    st.sampled_from([0, 0.05, 0.9]),
    st.booleans(),
    st.booleans(),
)
def test_round_trip(tmp_path_factory, words, dtype, density, symmetric, dense):
    rng = np.random.default_rng(len(words))
    features = words if symmetric else range(700)
    table = rng.normal(0, 1e6, (len(words), len(features))) * (rng.random((len(words), len(features))) < density)
    table = table + table.T if symmetric else table
    table = (table % 256 if dtype == "uint8" else table).astype(dtype)
    path = tmp_path_factory.getbasetemp() / "no ending"
    spaces.WordSpace(words, features, table if dense else sparse.csr_array(table)).save(path)
    loaded = spaces.load(path)
    assert loaded.words == words and loaded.frequencies is None
    assert loaded.matrix.dtype == dtype and (loaded.dense() == table).all()


def test_half_precision_loads_as_single(tmp_path):
    spaces.WordSpace(["a"], ["x"], np.array([[0.5]], np.float16)).save(tmp_path / "a.npz")
    assert spaces.load(tmp_path / "a.npz").matrix.dtype == np.float32


def altered(tmp_path, **changes):
    with np.load(SAVED / "sparse.npz") as arrays:
        np.savez(tmp_path / "a.npz", **{**arrays, **changes})
    return tmp_path / "a.npz"


def test_a_later_format_asks_for_an_upgrade(tmp_path):
    with pytest.raises(DataError, match="Upgrade"):
        spaces.load(altered(tmp_path, header=np.frombuffer(json.dumps({"format": 99}).encode(), np.uint8)))


@pytest.mark.parametrize("changes", [{"gaps": np.full((1, 3), 200, np.uint8)}, {"values": np.array([{}])}])
def test_wild_indices_and_pickles_are_refused(tmp_path, changes):
    with pytest.raises(DataError, match="damaged"):
        spaces.load(altered(tmp_path, **changes))


def test_missing_and_cut_files(tmp_path):
    with pytest.raises(DataError, match="no file"):
        spaces.load(tmp_path / "a.npz")
    (tmp_path / "a.npz").write_bytes((SAVED / "dense.npz").read_bytes()[:300])
    with pytest.raises(DataError, match="damaged"):
        spaces.load(tmp_path / "a.npz")


def test_a_failed_save_keeps_the_old_file(tmp_path, monkeypatch):
    def fill_the_disk(stream, **_):
        stream.write(b"half")
        raise OSError("No space left on device")

    space = spaces.load(SAVED / "dense.npz")
    space.save(tmp_path / "a.npz")
    monkeypatch.setattr(np, "savez_compressed", fill_the_disk)
    with pytest.raises(OSError, match="No space"):
        space.subset(1).save(tmp_path / "a.npz")
    assert [len(spaces.load(path)) for path in tmp_path.iterdir()] == [3]
