import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.sparse.csgraph import shortest_path
from scipy.spatial.distance import cdist

from lablib.som import Grid

LATTICES = st.sampled_from(["hexagonal", "rectangular"])


@given(st.integers(1, 9), st.integers(1, 9), LATTICES, st.booleans())
def test_distances_are_geometry_and_steps_are_shortest_paths(rows, columns, lattice, toroid):
    grid = Grid(rows + rows % 2 * toroid, columns, lattice, toroid)
    period = np.array([grid.columns, grid.rows * grid.row_height]) * toroid
    copies = [cdist(grid.positions, grid.positions + period * (a, b)) for a in (-1, 0, 1) for b in (-1, 0, 1)]
    np.testing.assert_allclose(grid.distances, np.min(copies, axis=0), atol=1e-12)
    np.testing.assert_array_equal(grid.steps, shortest_path(np.isclose(grid.distances, 1), unweighted=True))


@pytest.mark.parametrize(("lattice", "sizes"), [("hexagonal", [1, 7, 19, 37]), ("rectangular", [1, 5, 13, 25])])
def test_neighbourhoods_grow_ring_by_ring_and_a_toroid_has_no_edge(lattice, sizes):
    sheet, toroid = Grid(10, 9, lattice), Grid(10, 9, lattice, toroid=True)
    assert [len(sheet.neighbours(sheet.unit(5, 4), radius)) for radius in range(4)] == sizes
    assert len(sheet.neighbours(0)) == 3
    assert {len(toroid.neighbours(unit, 3)) for unit in range(90)} == {sizes[3]}


@pytest.mark.parametrize(
    ("call", "words"),
    [
        (lambda: Grid(0, 3), "from 1 up"),
        (lambda: Grid(2.5, 3), "whole number"),
        (lambda: Grid(1000, 1000), "4,096 units"),
        (lambda: Grid(3, 3, "hex"), "hexagonal"),
        (lambda: Grid(3, 3, toroid=True), "even number of rows"),
        (lambda: Grid(3, 3).neighbours(-1), "from 0 to 8, not -1"),
        (lambda: Grid(3, 3).neighbours(0, -1), "from 0 up"),
        (lambda: Grid(3, 3).unit(0, 3), "column must be a whole number from 0 to 2"),
    ],
)
def test_refusals(call, words):
    with pytest.raises(ValueError, match=words):
        call()
