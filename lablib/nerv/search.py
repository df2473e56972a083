"""The steps of NeRV's search for a picture with a low cost."""

from typing import Any, NamedTuple

import numpy as np
from scipy.optimize import minimize
from sklearn.utils.extmath import randomized_svd

from lablib.nerv.objective import Objective
from lablib.progress import track

_SPARE = 3  # dimensions in which groups of points can pass each other, before the picture is pressed flat
_PRESSURES = np.geomspace(0.003, 1, 8)  # on the spare dimensions, for a distance of one typical σ


class Picture(NamedTuple):
    cost: float
    points: np.ndarray


def first_places(squared: np.ndarray, n_components: int, init: str, rng: np.random.RandomState) -> np.ndarray:
    """Points in `n_components` dimensions and the spare ones: at random, or on the principal components."""
    noise = rng.standard_normal((len(squared), n_components + _SPARE))
    if init == "random":
        return noise / 10
    centred = squared - squared.mean(axis=0)  # classical scaling gives the principal components from distances
    centred -= centred.mean(axis=1, keepdims=True)
    vectors, values, _ = randomized_svd(centred, noise.shape[1], random_state=rng)
    points = noise / 1000  # parts equal points, and opens the dimensions that flat data leaves unused
    points[:, : len(values)] += vectors * np.sqrt(values / 2)
    return points


def descend(objective: Objective, start: np.ndarray, steps: int, pressure: Any = 0) -> Picture:
    """Move all points downhill, by L-BFGS. The mean square of each coordinate, times its `pressure`, costs too."""

    def penalised(flat: np.ndarray) -> tuple[float, np.ndarray]:
        points = flat.reshape(start.shape)
        cost, gradient = objective.cost_and_gradient(points)
        push = pressure * points / len(points)
        return cost + np.sum(push * points), (gradient + 2 * push).ravel()

    options = {"maxiter": steps, "gtol": 0, "ftol": 1e-7}
    found = minimize(penalised, start.ravel(), jac=True, method="L-BFGS-B", options=options)
    return Picture(float(found.fun), found.x.reshape(start.shape))


def press_flat(objective: Objective, points: np.ndarray, n_components: int, sigmas: np.ndarray) -> np.ndarray:
    """Make all but the widest `n_components` dimensions ever dearer, and then drop them."""
    points, spare = turned(points), np.arange(points.shape[1]) >= n_components
    for pressure in track(_PRESSURES / np.mean(sigmas**2), "Pressing them flat"):
        points = descend(objective, points, 15, pressure * spare).points
    return points[:, :n_components]


def turned(points: np.ndarray) -> np.ndarray:
    """The points on their principal axes, each pointing towards its farthest point."""
    centred = points - points.mean(axis=0)
    rotated = centred @ np.linalg.eigh(centred.T @ centred)[1][:, ::-1]
    return rotated * np.where(rotated.max(axis=0) < -rotated.min(axis=0), -1, 1)
