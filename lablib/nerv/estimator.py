"""NeRV as a scikit-learn estimator."""

from typing import Any, Literal, Self

import numpy as np
from sklearn.base import BaseEstimator, ClassNamePrefixFeaturesOutMixin, TransformerMixin
from sklearn.utils import Tags, check_random_state
from sklearn.utils.validation import validate_data
from threadpoolctl import threadpool_limits

from lablib._support import arguments
from lablib.nerv.distances import Metric, refuse_unfit, squared_distances
from lablib.nerv.objective import Objective, calibrate
from lablib.nerv.search import descend, first_places, press_flat, turned
from lablib.progress import track

_MAX_COMPONENTS = 100
_NARROWING = np.linspace(0, 1, 6, endpoint=False)  # from the mean distance towards each point's own σ


class NeRV(ClassNamePrefixFeaturesOutMixin, TransformerMixin, BaseEstimator):
    """Place up to 5,000 points in the plane so that a viewer can retrieve each point's true neighbours.

    The cost has many local minima, so `fit` searches twice: flat for curved surfaces, and pressed for clusters.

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
    search_, precision_ : str
        Which search won, "flat" or "pressed", and whether it ran in "float32" or, for very tight clusters, "float64".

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
        """Find a picture of the rows of `X`: move the points until their soft neighbourhoods are like the true ones."""
        squared, scale = self._checked_distances(X)
        neighbours = np.clip(len(squared) / 3, 1, 30) if self.n_neighbors is None else self.n_neighbors
        sigmas = calibrate(squared, neighbours)  # each point's width, for that effective number of neighbours
        self.precision_ = "float32" if sigmas.min() > 0.02 else "float64"  # single is twice as fast
        squared = squared.astype(self.precision_, copy=False)

        with threadpool_limits(1, "blas"):  # the products are too thin to share out
            # Two searches: one stays flat, and one has spare dimensions in which points can pass each other.
            roomy = first_places(squared, self.n_components, self.init, check_random_state(self.random_state))
            flat = roomy[:, : self.n_components]
            for time in track(_NARROWING, "Ordering the points"):  # wide neighbourhoods first, then ever narrower
                objective = Objective(squared, sigmas**time, self.tradeoff)  # the cost: equation 4.36
                flat, roomy = descend(objective, flat, 10).points, descend(objective, roomy, 10).points
            objective = Objective(squared, sigmas, self.tradeoff)
            pictures = {"flat": flat, "pressed": press_flat(objective, roomy, self.n_components, sigmas)}
            settled = {name: descend(objective, pictures[name], self.max_iter) for name in track(pictures, "Settling")}

        self.search_ = min(settled, key=lambda name: settled[name].cost)  # the lower cost wins
        self.cost_, points = settled[self.search_]
        self.embedding_, self.sigmas_ = turned(points) * scale, sigmas * (scale or 1)
        return self

    def fit_transform(self, X: Any, y: None = None) -> np.ndarray:
        """Return the picture that `fit` finds; `NeRV.fit??` shows how. As with t-SNE, no point can be added later."""
        return self.fit(X).embedding_

    def _checked_distances(self, X: Any) -> tuple[np.ndarray, float]:
        """The squared distances, scaled to a mean of 1, and the distance that has become 1."""
        arguments.number(tradeoff=self.tradeoff, most=1)
        arguments.whole(n_components=self.n_components, most=_MAX_COMPONENTS)
        arguments.whole(max_iter=self.max_iter)
        arguments.one_of(("pca", "random"), init=self.init)
        refuse_unfit(X)
        squared = squared_distances(validate_data(self, X, accept_sparse="csr", ensure_min_samples=2), self.metric)
        scale = squared.mean() ** 0.5
        squared /= scale**2 or 1
        return squared, scale

    @property
    def _n_features_out(self) -> int:
        return self.embedding_.shape[1]

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.input_tags.pairwise = self.metric == "precomputed"
        tags.input_tags.sparse = not tags.input_tags.pairwise
        return tags
