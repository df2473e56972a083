"""NeRV as a scikit-learn estimator."""

from typing import Any, Literal, Self

import numpy as np
from scipy.optimize import minimize
from sklearn.base import BaseEstimator, ClassNamePrefixFeaturesOutMixin, TransformerMixin
from sklearn.utils import Tags, check_random_state
from sklearn.utils.extmath import randomized_svd
from sklearn.utils.validation import validate_data
from threadpoolctl import threadpool_limits

from lablib._support import arguments
from lablib.nerv.distances import Metric, refuse_unfit, squared_distances
from lablib.nerv.objective import Objective, calibrate, check_tradeoff
from lablib.progress import track

_MAX_COMPONENTS = 100
_SPARE = 3  # dimensions in which groups of points can pass each other, before the picture is pressed flat
_NARROWING = np.linspace(0, 1, 6, endpoint=False)  # from the mean distance towards each point's own σ
_PRESSURES = np.geomspace(0.003, 1, 8)  # on the spare dimensions, for a distance of one typical σ


class NeRV(ClassNamePrefixFeaturesOutMixin, TransformerMixin, BaseEstimator):
    """Place up to 5,000 points in the plane so that a viewer can retrieve each point's true neighbours.

    The cost has many local minima, so two searches are run and the lower cost wins. Both start with wide
    neighbourhoods and narrow them. One stays in the plane, which suits curved surfaces. The other has three spare
    dimensions that it then presses out, which suits clusters.

    Parameters
    ----------
    n_components
        Dimensions of the picture.
    tradeoff
        λ of equation 4.36. At 0 only false neighbours cost (precision), and at 1 only missed ones (recall).
    n_neighbors
        The effective number of neighbours of each point. By default 30, or a third of the points if that is fewer.
    metric
        "cosine" suits word vectors. With "precomputed", `X` is a table of distances.
    init
        Start from the principal components, or from random places.
    max_iter
        Steps of L-BFGS on the flat picture, after those that prepare it.

    Attributes
    ----------
    embedding_ : array of points by components
        On the scale of the input's distances, and turned so that the widest spread is along the first axis.
    sigmas_ : array
        Each point's σ in equation 4.34, the same for the input and the picture.
    cost_ : float
        Equation 4.36, as a mean over the points.

    Examples
    --------
    >>> line = np.arange(12.0)[:, None] * np.ones(5)
    >>> x = NeRV(random_state=0).fit_transform(line)[:, 0]
    >>> bool(np.all(np.diff(x) > 0) or np.all(np.diff(x) < 0))
    True
    """

    def __init__(
        self,
        n_components: int = 2,
        *,
        tradeoff: float = 0.1,
        n_neighbors: float | None = None,
        metric: Metric = "euclidean",
        init: Literal["pca", "random"] = "pca",
        max_iter: int = 60,
        random_state: int | np.random.RandomState | None = None,
    ) -> None:
        self.n_components = n_components
        self.tradeoff = tradeoff
        self.n_neighbors = n_neighbors
        self.metric = metric
        self.init = init
        self.max_iter = max_iter
        self.random_state = random_state

    def fit(self, X: Any, y: None = None) -> Self:
        """Find a picture of the rows of `X`."""
        check_tradeoff(self.tradeoff)
        arguments.whole(n_components=self.n_components, most=_MAX_COMPONENTS)
        arguments.whole(max_iter=self.max_iter)
        if self.init not in ("pca", "random"):
            raise ValueError(f'init is "pca" or "random", not {self.init!r}.')
        refuse_unfit(X)
        squared = squared_distances(validate_data(self, X, accept_sparse="csr", ensure_min_samples=2), self.metric)
        scale = squared.mean() ** 0.5
        squared /= scale**2 or 1
        neighbours = np.clip(len(squared) / 3, 1, 30) if self.n_neighbors is None else self.n_neighbors
        sigmas = calibrate(squared, neighbours)
        if sigmas.min() > 0.02:  # single precision is twice as fast, and enough unless some cluster is very tight
            squared = squared.astype(np.float32)
        with threadpool_limits(1, "blas"):  # the products are too thin to share out
            self.cost_, points = self._search(squared, sigmas)
        self.embedding_, self.sigmas_ = _turned(points) * scale, sigmas * (scale or 1)
        return self

    def fit_transform(self, X: Any, y: None = None) -> np.ndarray:
        """Find a picture of the rows of `X`, and return it. As with t-SNE, new points can't be added later."""
        return self.fit(X).embedding_

    def _search(self, squared: np.ndarray, sigmas: np.ndarray) -> tuple[float, np.ndarray]:
        """The cost and the points of the better of two searches: one flat throughout, one with spare dimensions."""
        kept, roomy = self.n_components, self._start(squared, check_random_state(self.random_state))
        flat = roomy[:, :kept]
        for time in track(_NARROWING, "Ordering the points"):
            objective = Objective(squared, sigmas**time, self.tradeoff)
            flat, roomy = (_descend(objective, points, 10)[1] for points in (flat, roomy))
        objective, roomy = Objective(squared, sigmas, self.tradeoff), _turned(roomy)
        for pressure in track(_PRESSURES / np.mean(sigmas**2), "Pressing them flat"):
            _, roomy = _descend(objective, roomy, 15, pressure * (np.arange(roomy.shape[1]) >= kept))
        finalists = track([flat, roomy[:, :kept]], "Settling")
        return min((_descend(objective, points, self.max_iter) for points in finalists), key=lambda found: found[0])

    def _start(self, squared: np.ndarray, rng: np.random.RandomState) -> np.ndarray:
        noise = rng.standard_normal((len(squared), self.n_components + _SPARE))
        if self.init == "random":
            return noise / 10
        centred = squared - squared.mean(axis=0)  # classical scaling gives the principal components from distances
        centred -= centred.mean(axis=1, keepdims=True)
        vectors, values, _ = randomized_svd(centred, noise.shape[1], random_state=rng)
        points = noise / 1000  # parts equal points, and opens the dimensions that flat data leaves unused
        points[:, : len(values)] += vectors * np.sqrt(values / 2)
        return points

    @property
    def _n_features_out(self) -> int:
        return self.embedding_.shape[1]

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.input_tags.pairwise = self.metric == "precomputed"
        tags.input_tags.sparse = not tags.input_tags.pairwise
        return tags


def _descend(objective: Objective, start: np.ndarray, steps: int, pressure: Any = 0) -> tuple[float, np.ndarray]:
    """Lower the cost, plus the mean square of each coordinate times its `pressure`."""

    def penalised(flat: np.ndarray) -> tuple[float, np.ndarray]:
        points = flat.reshape(start.shape)
        value, gradient = objective(points)
        push = pressure * points / len(points)
        return value + np.sum(push * points), (gradient + 2 * push).ravel()

    options = {"maxiter": steps, "gtol": 0, "ftol": 1e-7}
    found = minimize(penalised, start.ravel(), jac=True, method="L-BFGS-B", options=options)
    return float(found.fun), found.x.reshape(start.shape)


def _turned(points: np.ndarray) -> np.ndarray:
    """The points on their principal axes, each pointing towards its farthest point."""
    centred = points - points.mean(axis=0)
    turned = centred @ np.linalg.eigh(centred.T @ centred)[1][:, ::-1]
    return turned * np.where(turned.max(axis=0) < -turned.min(axis=0), -1, 1)
