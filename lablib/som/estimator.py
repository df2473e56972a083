"""The self-organizing map as a scikit-learn estimator."""

from collections import deque
from collections.abc import Iterator
from functools import partial
from numbers import Integral
from pathlib import Path
from typing import Literal, Self

import numpy as np
from scipy import sparse
from sklearn.base import BaseEstimator, ClassNamePrefixFeaturesOutMixin, TransformerMixin
from sklearn.utils import Tags, check_array, check_random_state
from sklearn.utils.validation import check_is_fitted, validate_data

from lablib._support import arguments
from lablib.progress import track
from lablib.som import starts, storage, subspace, training
from lablib.som.grid import MAX_UNITS, Grid, Lattice
from lablib.som.matching import ACCEPTED, Matrix, has_gaps, nearest, residuals

_MAX_NUMBERS = 2**25  # in the prototypes, with their history if it is kept: 268 MB
_LONG = 5e9  # multiplications, below which even a hidden progress bar would cost a notable share of the time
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
        neighbourhood: training.Shape = "gaussian",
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
        """Train the map on the rows of `X`."""
        X = self._samples(X, reset=True)
        grid, rng = self._grid(X.shape[0]), check_random_state(self.random_state)
        self._check_settings(len(grid) * X.shape[1])
        if has_gaps(X) and (blank := np.flatnonzero(np.isnan(np.fmin.reduce(X)))).size:
            raise ValueError(f"Column {blank[0]} is all NaN, so the map can learn nothing about it. Leave it out.")
        history = deque(self._train(X, grid, rng), maxlen=None if self.keep_history else 1)
        self.grid_, self.weights_ = grid, history[-1].astype(float)
        if self.keep_history:
            self.history_ = np.array(history, dtype=float)
        elif hasattr(self, "history_"):
            del self.history_
        return self

    def predict(self, X: Matrix) -> np.ndarray:
        """Each row's best-matching unit, found from the values that are not NaN."""
        return nearest(self._samples(X), self.weights_)[:, 0]

    def fit_predict(self, X: Matrix, y: None = None) -> np.ndarray:
        """Train the map, and return each row's best-matching unit."""
        return self.fit(X).predict(X)

    def transform(self, X: Matrix) -> np.ndarray:
        """Each row's place on the map: the (x, y) of its best-matching unit."""
        units = self.predict(X)
        return self.grid_.positions[units]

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
        first, second = nearest(self._samples(X), self.weights_, 2).T
        return float(np.mean(self.grid_.steps[first, second] > 1))

    def score(self, X: Matrix, y: None = None) -> float:
        """Minus the quantisation error, since scikit-learn takes a higher score to be better."""
        return -self.quantisation_error(X)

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
        settings = self.get_params()
        arrays = {name: vars(self)[f"{name}_"] for name in ("weights", "history") if hasattr(self, f"{name}_")}
        if not isinstance(self.init, str):
            arrays["init"] = np.asarray(settings.pop("init"), dtype=float)
        if not isinstance(self.random_state, Integral):
            settings["random_state"] = None
        grid = {name: getattr(self.grid_, name) for name in ("rows", "columns", "lattice", "toroid")}
        features = list(getattr(self, "feature_names_in_", []))
        storage.write(path, {"settings": settings, "grid": grid, "features": features}, arrays)

    @classmethod
    def load(cls, path: str | Path) -> Self:
        """Read a map that `save` wrote. No code in the file is ever run."""
        header, arrays = storage.read(path)
        som = cls(**header["settings"])
        som.init = arrays.get("init", som.init)
        som.grid_, som.weights_ = Grid(**header["grid"]), arrays["weights"]
        som.n_features_in_ = som.weights_.shape[1]
        if "history" in arrays:
            som.history_ = arrays["history"]
        if header["features"]:
            som.feature_names_in_ = np.array(header["features"], dtype=object)
        return som

    def _train(self, X: Matrix, grid: Grid, rng: np.random.RandomState) -> Iterator[np.ndarray]:
        """Yield the start, and then the prototypes after each epoch, or at least after the last."""
        one_by_one, n = self.training == "sequential", X.shape[0]
        work = self.epochs * n * (len(grid) * X.shape[1] + one_by_one * 1e5)
        epochs = track(range(self.epochs), "Training the map") if work > _LONG else range(self.epochs)
        radii = self._radii(grid, np.linspace(1, 0, self.epochs)[::-1])
        ordering = 0 if self.exact or one_by_one else subspace.ordering_epochs(X, len(grid), radii)
        space = subspace.Projection(X, len(grid)) if ordering else None
        yield (start := self._start(X, grid, rng, space))
        pull = partial(training.neighbourhood, shape=self.neighbourhood)
        schedule = (grid.by_distance(partial(pull, radius=radii[epoch])) for epoch in epochs)
        if one_by_one:
            times = ((epoch + np.arange(1, n + 1) / n) / self.epochs for epoch in epochs)
            stages = ((self._radii(grid, time), self.learning_rate * _FINAL_RATE**time) for time in times)
            yield from training.sequential(X, start, grid.distances, self.neighbourhood, stages, rng)
        elif space is None:
            yield from training.batch(X, start, schedule, has_gaps(X))
        else:
            yield from subspace.batch(space, start, schedule, ordering, self.keep_history)

    def _start(self, X: Matrix, grid: Grid, rng: np.random.RandomState, space: subspace.Projection | None) -> Matrix:
        if not isinstance(self.init, str):
            if (given := check_array(self.init, dtype=float)).shape != (len(grid), X.shape[1]):
                raise ValueError(f"init needs the shape {len(grid), X.shape[1]}, units by features, not {given.shape}.")
            return given
        if self.init == "pca" and space is not None:
            return space.up(starts.plane(starts.some_rows(space), grid))
        return starts.start(self.init, X, grid, rng)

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
            units = min(5 * n_samples**0.5, MAX_UNITS / 4)
            rows = 2 * round((units / 4) ** 0.5)  # even, as a toroid needs
            return Grid(rows, round(units / rows), self.lattice, self.toroid)
        if self.rows is None or self.columns is None:
            raise ValueError("Give both rows and columns, as in SOM(14, 10), or neither.")
        return Grid(self.rows, self.columns, self.lattice, self.toroid)

    def _check_settings(self, n_weights: int) -> None:
        if self.training not in ("batch", "sequential"):
            raise ValueError(f'training is "batch" or "sequential", not {self.training!r}.')
        arguments.whole(epochs=self.epochs)
        if not 0 < self.final_radius < np.inf or not (self.radius is None or 0 < self.radius < np.inf):
            raise ValueError(f"radius and final_radius must be above 0, not {self.radius} and {self.final_radius}.")
        if not 0 < self.learning_rate <= 1:
            raise ValueError(f"learning_rate is above 0 and at most 1, not {self.learning_rate!r}.")
        if (numbers := n_weights * (self.epochs + 1 if self.keep_history else 1)) > _MAX_NUMBERS:
            raise ValueError(
                f"The prototypes would hold {numbers:,} numbers, and the limit is {_MAX_NUMBERS:,}. Use fewer units, "
                f"or fewer features, as space.reduce(300) gives{', or keep no history' if self.keep_history else ''}."
            )

    @property
    def _n_features_out(self) -> int:
        return self.grid_.positions.shape[1]

    def __sklearn_is_fitted__(self) -> bool:
        return hasattr(self, "weights_")

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.input_tags.sparse = tags.input_tags.allow_nan = True
        return tags
