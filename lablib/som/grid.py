"""Where a map's units sit, and how far apart they are."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Literal, get_args

import numpy as np

from lablib._support import arguments

Lattice = Literal["hexagonal", "rectangular"]

MAX_UNITS = 4096  # a table of all pairs of units then takes 134 MB


@dataclass(frozen=True)
class Grid:
    """Units numbered row by row from the top left. On a hexagonal lattice, odd rows sit half a unit to the right.

    Adjacent units are 1 apart. An inner unit has six of them on a hexagonal lattice, and four on a rectangular
    one. A toroid joins the left edge to the right and the top to the bottom.

    Examples
    --------
    >>> Grid(3, 3).neighbours(4).tolist()
    [1, 2, 3, 4, 5, 7, 8]
    """

    rows: int
    columns: int
    lattice: Lattice = "hexagonal"
    toroid: bool = False

    def __post_init__(self) -> None:
        arguments.whole(rows=self.rows, columns=self.columns)
        if len(self) > MAX_UNITS:
            raise ValueError(f"A map can have {MAX_UNITS:,} units (64 x 64), and this one would have {len(self):,}.")
        arguments.one_of(get_args(Lattice), lattice=self.lattice)
        arguments.switch(toroid=self.toroid)
        if self.toroid and self.hexagonal and self.rows % 2:
            raise ValueError("A hexagonal toroid needs an even number of rows, or its top and bottom would not fit.")

    def __len__(self) -> int:
        return int(self.rows) * int(self.columns)

    @property
    def hexagonal(self) -> bool:
        return self.lattice == "hexagonal"

    @property
    def row_height(self) -> float:
        return 3**0.5 / 2 if self.hexagonal else 1.0

    @cached_property
    def positions(self) -> np.ndarray:
        """Each unit's (x, y), with y growing downwards."""
        row, column = np.divmod(np.arange(len(self)), self.columns)
        return np.column_stack([column + self.hexagonal * (row % 2) / 2, row * self.row_height])

    @cached_property
    def distances(self) -> np.ndarray:
        """The straight-line distance between each two units, as in equation 4.30."""
        return self.by_distance(lambda distances: distances)

    @cached_property
    def steps(self) -> np.ndarray:
        """The least number of moves between adjacent units that leads from each unit to each other."""
        across, down, pairs = self._offsets
        # On hexagons, each move to another row also carries half a unit sideways.
        return (down + np.maximum(across - self.hexagonal * down / 2, 0)).astype(int).take(pairs)

    def by_distance(self, function: Callable[..., np.ndarray], *settings: Any) -> np.ndarray:
        """`function(self.distances, *settings)`, computed once for all pairs of units that have the same offset."""
        across, down, pairs = self._offsets
        return function(np.sqrt(across**2 + (0.75 if self.hexagonal else 1) * down**2), *settings).take(pairs)

    def unit(self, row: int, column: int) -> int:
        """The number of the unit in a row and column, both counted from 0."""
        arguments.whole(row=row, least=0, most=self.rows - 1)
        arguments.whole(column=column, least=0, most=self.columns - 1)
        return row * self.columns + column

    def neighbours(self, unit: int, radius: float = 1) -> np.ndarray:
        """The units at most `radius` steps from `unit`, itself included (Figure 7.5)."""
        arguments.whole(unit=unit, least=0, most=len(self) - 1)
        arguments.number(radius=radius)
        return np.flatnonzero(self.steps[unit] <= radius)

    @cached_property
    def _offsets(self) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """Each possible offset in unit widths and in rows, and which of them lies between each two units."""
        down, halves = np.divmod(np.arange(2 * len(self)), 2 * self.columns)
        across = halves / 2
        if self.toroid:
            across, down = np.minimum(across, self.columns - across), np.minimum(down, self.rows - down)
        x, y = (2 * self.positions[:, 0]).astype(int), np.arange(len(self)) // self.columns * 2 * self.columns
        return across, down, np.abs(x[:, None] - x) + np.abs(y[:, None] - y)
