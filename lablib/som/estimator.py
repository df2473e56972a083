"""The self-organizing map as a scikit-learn estimator.

On a rectangular lattice 4 units are adjacent, and a hexagonal toroid needs even `rows`. The Gaussian counts as 0 beyond
ten radii, and a unit that nothing pulls stays where it is.
"""

from pathlib import Path
from typing import Literal, Self

import numpy as np
from scipy import sparse
from sklearn.base import BaseEstimator, ClassNamePrefixFeaturesOutMixin, TransformerMixin
from sklearn.utils import Tags, check_random_state
from sklearn.utils.validation import check_is_fitted, validate_data

from lablib._support import arguments
from lablib.progress import track
from lablib.som import storage, subspace
from lablib.som.grid import MAX_UNITS, Grid, Lattice
from lablib.som.matching import ACCEPTED, Matrix, best_two, compete, has_gaps, residuals, units
from lablib.som.starts import first_prototypes
from lablib.som.training import SHAPES, Shape, neighbourhood, one_by_one, weighted_means

_MAX_NUMBERS = 2**25  # in the prototypes, with their history if it is kept: 268 MB
_SHRINKING = 0.8  # of the training; in the rest, the map settles at the final radius
_FINAL_RATE = 0.02  # of the first learning rate


class SOM(ClassNamePrefixFeaturesOutMixin, TransformerMixin, BaseEstimator):
    """A grid of prototype vectors, trained so that similar samples fall on nearby units.

    Samples are the rows of an array, a frame or a sparse matrix, compared by Euclidean distance: bring the
    features to one scale first, and word vectors to unit length. A NaN is an unknown value, and is left out.

    Parameters
    ----------
    rows, columns
        The size of the grid. By default, about 5 √n units for n samples.
    lattice, toroid
        See `Grid`.
    training
        "batch" is equation 4.31. "sequential" is 4.29, and is far slower.
    neighbourhood
        "gaussian" is equation 4.30. "bubble" is 1 within the radius and 0 outside.
    init
        "pca" lays the grid on the first two principal components, "sample" draws rows, and "random" draws from
        each feature's range. An array of units by features is used as it is.
    epochs
        Passes over the samples.
    radius, final_radius
        The neighbourhood's width in units, which shrinks geometrically from the one to the other in the first
        80% of the training. By default it starts at a third of the grid's longer side. A smaller final radius
        gives a map that fits closer and is less smooth.
    learning_rate
        The first α of sequential training, which shrinks to a fiftieth of it.
    exact
        Match in all features and in double precision in every epoch. By default, a large batch job finds the
        winners of its wide epochs among the leading principal components, and keeps to the precision of `X`. That
        gives another map with much the same errors, several times sooner.
    keep_history
        Keep the prototypes of every epoch, to draw the training.
    random_state
        Seeds the start and the order of samples. The default, batch training from "pca", draws on neither:
        for repeated runs that differ, use `init="sample"`.

    Attributes
    ----------
    weights_ : array of units by features
        The prototypes. Unit `row * columns + column` is in that row and column.
    grid_ : Grid
    history_ : array of epochs + 1 by units by features
        Only with `keep_history`. The first is the start.
    path_ : str or None
        How it was trained: "exact" (the batch rule throughout), "subspace" (the shortcut that `exact` forbids) or
        "sequential". None if it was loaded from a file that does not say.

    Examples
    --------
    >>> greys = np.linspace(0, 1, 50)[:, None]
    >>> som = SOM(1, 5).fit(greys)
    >>> som.predict([[0.0], [0.5], [1.0]]).tolist(), som.topographic_error(greys)
    ([0, 2, 4], 0.0)
    """

    def __init__(
        self,
        rows: int | None = None,
        columns: int | None = None,
        *,
        lattice: Lattice = "hexagonal",
        toroid: bool = False,
        training: Literal["batch", "sequential"] = "batch",
        neighbourhood: Shape = "gaussian",
        init: Literal["pca", "sample", "random"] | np.ndarray = "pca",
        epochs: int = 30,
        radius: float | None = None,
        final_radius: float = 1.0,
        learning_rate: float = 0.5,
        exact: bool = False,
        keep_history: bool = False,
        random_state: int | np.random.RandomState | None = None,
    ) -> None:
        self.rows = rows
        self.columns = columns
        self.lattice = lattice
        self.toroid = toroid
        self.training = training
        self.neighbourhood = neighbourhood
        self.init = init
        self.epochs = epochs
        self.radius = radius
        self.final_radius = final_radius
        self.learning_rate = learning_rate
        self.exact = exact
        self.keep_history = keep_history
        self.random_state = random_state

    def fit(self, X: Matrix, y: None = None) -> Self:
        """Train the map on the rows of `X`: units compete for each sample, and the winner's neighbours learn too."""
        X, grid, rng = self._checked(X)
        gaps = has_gaps(X)  # unknown values are left out of both steps
        radii = self._radii(grid, np.linspace(1, 0, self.epochs)[::-1])  # from wide to narrow
        shortcut = None if self.exact or self.training == "sequential" else subspace.shortcut(X, grid, radii)

        history = [first_prototypes(self.init, X, grid, rng, shortcut)]
        if shortcut:  # a large job runs its wide epochs, by the same steps, among the leading principal components
            history += shortcut.wide_epochs(history[0], self.neighbourhood, self.keep_history)
        weights = history[-1]
        for epoch in track(range(len(shortcut.radii) if shortcut else 0, self.epochs), "Training the map"):
            if self.training == "batch":
                winners = compete(X, weights, gaps)  # match: each sample's best-matching unit
                pulls = grid.by_distance(neighbourhood, radii[epoch], self.neighbourhood)  # equation 4.30
                weights = weighted_means(winners, pulls, weights, gaps)  # update: equation 4.31
            else:  # match and update for one sample at a time: equation 4.29
                weights = one_by_one(X, weights, grid, self.neighbourhood, *self._cooling(X, grid, epoch), rng)
            if self.keep_history:
                history.append(weights)

        self.grid_, self.weights_ = grid, weights.astype(float)
        self.path_: str | None = "subspace" if shortcut else "exact" if self.training == "batch" else "sequential"
        if self.keep_history:
            self.history_ = np.array(history, dtype=float)
        elif hasattr(self, "history_"):
            del self.history_
        return self

    def predict(self, X: Matrix) -> np.ndarray:
        """Each row's best-matching unit, found from the values that are not NaN."""
        X = self._samples(X)
        return units(compete(X, self.weights_, has_gaps(X)))

    def fit_predict(self, X: Matrix, y: None = None) -> np.ndarray:
        """Train the map, and return each row's best-matching unit."""
        return self.fit(X).predict(X)

    def transform(self, X: Matrix) -> np.ndarray:
        """Each row's place on the map: the (x, y) of its best-matching unit."""
        winners = self.predict(X)
        return self.grid_.positions[winners]

    def hits(self, X: Matrix) -> np.ndarray:
        """How many rows each unit wins."""
        return np.bincount(self.predict(X), minlength=len(self.grid_))

    def residuals(self, X: Matrix) -> np.ndarray:
        """Each row's distance from the prototype of its best-matching unit."""
        return residuals(self._samples(X), self.weights_)

    def quantisation_error(self, X: Matrix) -> float:
        """The mean of the `residuals`: how closely the map fits."""
        return float(self.residuals(X).mean())

    def topographic_error(self, X: Matrix) -> float:
        """The share of rows whose two nearest prototypes are not adjacent on the grid: how much the map folds."""
        first, second = best_two(self._samples(X), self.weights_).T
        return float(np.mean(self.grid_.steps[first, second] > 1))

    def u_matrix(self) -> np.ndarray:
        """For each unit, the mean distance from its prototype to those of the adjacent units."""
        check_is_fitted(self)
        return np.array(
            [
                np.linalg.norm(self.weights_[adjacent] - prototype, axis=1).sum() / max(adjacent.sum(), 1)
                for prototype, adjacent in zip(self.weights_, self.grid_.steps == 1, strict=True)
            ]
        )

    def save(self, path: str | Path) -> None:
        """Write the trained map to a file, by convention `*.npz`, that every later release can `load`."""
        check_is_fitted(self)
        storage.write(self, path)

    @classmethod
    def load(cls, path: str | Path) -> Self:
        """Read a map that `save` wrote. No code in the file is ever run."""
        return storage.read(cls, path)

    def _checked(self, X: Matrix) -> tuple[Matrix, Grid, np.random.RandomState]:
        arguments.one_of(("batch", "sequential"), training=self.training)
        arguments.one_of(SHAPES, neighbourhood=self.neighbourhood)
        arguments.whole(epochs=self.epochs)
        arguments.number(radius=self.radius, positive=True, optional=True)
        arguments.number(final_radius=self.final_radius, positive=True)
        arguments.number(learning_rate=self.learning_rate, positive=True, most=1)
        X = self._samples(X, reset=True)
        grid = self._grid(X.shape[0])
        if (numbers := len(grid) * X.shape[1] * (self.epochs + 1 if self.keep_history else 1)) > _MAX_NUMBERS:
            raise ValueError(
                f"The prototypes would hold {numbers:,} numbers, and the limit is {_MAX_NUMBERS:,}. Use fewer units, "
                f"or fewer features, as space.reduce(300) gives{', or keep no history' if self.keep_history else ''}."
            )
        if has_gaps(X) and (blank := np.flatnonzero(np.isnan(np.fmin.reduce(X)))).size:
            raise ValueError(f"Column {blank[0]} is all NaN, so the map can learn nothing about it. Leave it out.")
        return X, grid, check_random_state(self.random_state)

    def _cooling(self, X: Matrix, grid: Grid, epoch: int) -> tuple[np.ndarray, np.ndarray]:
        """The radius and the learning rate for each sample of a sequential epoch."""
        times = (epoch + np.arange(1, X.shape[0] + 1) / X.shape[0]) / self.epochs
        return self._radii(grid, times), self.learning_rate * _FINAL_RATE**times

    def _radii(self, grid: Grid, times: np.ndarray) -> np.ndarray:
        """The radius at some times, which run from 0 to 1."""
        first = max(grid.rows / 3, grid.columns / 3, self.final_radius) if self.radius is None else self.radius
        return first * (self.final_radius / first) ** np.minimum(times / _SHRINKING, 1)

    def _samples(self, X: Matrix, reset: bool = False) -> Matrix:
        if not reset:
            check_is_fitted(self)
        if hasattr(X, "matrix") and not hasattr(X, "columns"):  # a frame may have a column of that name
            raise TypeError("A map takes the vectors of a word space: pass space.normalise().matrix.")
        X = validate_data(self, X, reset=reset, **ACCEPTED)
        return sparse.csr_array(X) if sparse.issparse(X) else X

    def _grid(self, n_samples: int) -> Grid:
        if self.rows is None and self.columns is None:
            size = min(5 * n_samples**0.5, MAX_UNITS / 4)
            rows = 2 * round((size / 4) ** 0.5)  # even, as a toroid needs
            return Grid(rows, round(size / rows), self.lattice, self.toroid)
        if self.rows is None or self.columns is None:
            raise ValueError("Give both rows and columns, as in SOM(14, 10), or neither.")
        return Grid(self.rows, self.columns, self.lattice, self.toroid)

    @property
    def _n_features_out(self) -> int:
        return self.grid_.positions.shape[1]

    def __sklearn_is_fitted__(self) -> bool:
        return hasattr(self, "weights_")

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.input_tags.sparse = tags.input_tags.allow_nan = True
        return tags
