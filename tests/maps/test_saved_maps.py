import json
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

from lablib._support.errors import DataError
from lablib.som import SOM, Grid, storage

FORMAT_1 = Path(__file__).parent / "fixtures" / "format_1.npz"  # stands for users' files: never write it again
X = pd.DataFrame({"pituus": [0.0, 1, 2, 3, 4, 5, 6, 7], "väri": [0.0, 0, 1, 1, 4, 4, 9, 9]})


def test_a_map_in_format_1_opens_whole():
    som = SOM.load(FORMAT_1)
    weights = [
        [1.161506, 1.166479],
        [2.525185, 3.095712],
        [3.662733, 4.167211],
        [4.723092, 5.490205],
        [7.367958, 8.344741],
        [6.867978, 7.438505],
    ]
    np.testing.assert_allclose(som.weights_, weights, atol=1e-6)
    np.testing.assert_array_equal(som.history_[[0, 2]], [som.init, som.weights_])
    assert som.init.tolist() == np.arange(12).reshape(6, 2).tolist()
    assert som.path_ is None
    assert som.grid_ == Grid(2, 3, "hexagonal", toroid=True)
    assert som.feature_names_in_.tolist() == ["pituus", "väri"]
    assert som.predict(X).tolist() == [0, 0, 0, 0, 2, 2, 4, 4]
    settings = {"training": "sequential", "neighbourhood": "bubble", "epochs": 2, "radius": 1.5, "final_radius": 0.5,
                "learning_rate": 0.25, "keep_history": True, "random_state": 7}  # fmt: skip
    assert {name: getattr(som, name) for name in settings} == settings


@pytest.mark.parametrize("name", ["map.npz", "no suffix"])
def test_a_map_comes_back_as_it_was(tmp_path, name):
    som = SOM(np.int64(3), 2, lattice="rectangular", random_state=np.int64(4)).fit(X.to_numpy())
    som.save(tmp_path / name)
    back = SOM.load(str(tmp_path / name))
    assert (back.get_params(), back.grid_, back.path_) == (som.get_params(), som.grid_, "exact")
    np.testing.assert_array_equal(back.weights_, som.weights_)
    assert [path.name for path in tmp_path.iterdir()] == [name]


def test_a_failed_save_spares_the_older_file(tmp_path, monkeypatch):
    def fill_the_disk(stream, **_):
        stream.write(b"half")
        raise OSError("No space left")

    SOM(2, 2).fit(X).save(tmp_path / "map.npz")
    monkeypatch.setattr(np, "savez_compressed", fill_the_disk)
    with pytest.raises(OSError, match="No space"):
        SOM(3, 3).fit(X).save(tmp_path / "map.npz")
    assert SOM.load(tmp_path / "map.npz").rows == 2
    assert len(list(tmp_path.iterdir())) == 1


@pytest.mark.parametrize(
    "write",
    [
        lambda path: path.write_bytes(b""),
        lambda path: path.write_bytes(FORMAT_1.read_bytes()[:-200]),
        lambda path: np.savez(path, weights=np.eye(2)),
        lambda path: np.savez(path, header=np.array([{"kind": storage.KIND, "format": 1}], dtype=object)),
        lambda path: np.savez(path, header=json.dumps({"kind": storage.KIND, "format": 1})),
    ],
    ids=["empty", "cut short", "another archive", "pickle", "no weights"],
)
def test_other_files_are_refused(tmp_path, write):
    write(tmp_path / "map.npz")
    with pytest.raises(DataError, match="damaged, or is not a map"):
        SOM.load(tmp_path / "map.npz")


def test_a_later_format_asks_for_an_upgrade(tmp_path):
    np.savez(tmp_path / "map.npz", header=json.dumps({"kind": storage.KIND, "format": storage.FORMAT + 1}))
    with pytest.raises(DataError, match="Upgrade"):
        SOM.load(tmp_path / "map.npz")
