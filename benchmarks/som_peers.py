"""Other Python SOMs behind one signature: batch training from given prototypes, under the same neighbourhood.

Each function takes the samples, the prototypes as rows x columns x features, and each epoch's radius. It converts
the samples to the form that the library likes best, and returns the call to time. The lattice is rectangular,
since python-som has no other. sparse-som and somoclu take only a first and a last radius, and shrink it
geometrically through all epochs.
"""

from collections.abc import Callable
from contextlib import suppress
from importlib import import_module
from typing import Any

import numpy as np
from scipy import sparse

from lablib.spaces.matrices import dense

Training = Callable[[], np.ndarray]


def minisom(X: Any, start: np.ndarray, radii: np.ndarray) -> Training:
    from minisom import MiniSom

    samples = dense(X)
    # It takes no schedule of radii, so each epoch has a map of its own.
    maps = [MiniSom(*start.shape, sigma=radius, learning_rate=1) for radius in radii]

    def train() -> np.ndarray:
        weights = start
        for som in maps:
            som.get_weights()[:] = weights
            som.train_batch_offline(samples, 1)
            weights = som.get_weights()
        return weights

    return train


def python_som(X: Any, start: np.ndarray, radii: np.ndarray) -> Training:
    from python_som import SOM

    samples = dense(X).astype(float)

    def train() -> np.ndarray:
        som = SOM(*start.shape, neighborhood_radius_decay=lambda _, epoch, __: radii[epoch], random_seed=0)
        som.get_weights()[:] = start
        som.train(samples, len(radii), mode="batch")
        return som.get_weights()

    return train


def sparse_som(X: Any, start: np.ndarray, radii: np.ndarray) -> Training:
    from sparse_som import BSom, cooling, topology

    samples = sparse.csr_matrix(X, dtype=np.float32)
    cut = 3  # its neighbourhood ends at its radius, and `std` is the Gaussian's width as a share of that

    def train() -> np.ndarray:
        som = BSom(*start.shape, topology.RECT, verbose=0)
        som.codebook = start.astype(np.float32)
        som.train(samples, len(radii), cut * radii[0], cut * radii[-1], std=1 / cut, cool=cooling.EXPONENTIAL)
        return np.array(som.codebook)

    return train


def somoclu(X: Any, start: np.ndarray, radii: np.ndarray) -> Training:
    import somoclu.somoclu_wrap  # a failed compilation still installs, but lacks this

    samples = dense(X).astype(np.float32)
    rows, columns, features = start.shape

    def train() -> np.ndarray:
        codebook = start.astype(np.float32).reshape(-1, features)
        som = somoclu.Somoclu(columns, rows, codebook, compactsupport=False, std_coeff=1)
        som.train(samples, len(radii), radii[0], radii[-1], "exponential", scale0=1, scaleN=1)
        return som.codebook

    return train


_PYTHON_SOM = "python-som"
with suppress(ImportError):  # given numba, it takes a compiled loop that is several times slower than its own products
    _PYTHON_SOM += f", slowed by numba {import_module('numba').__version__}"

PEERS = {"MiniSom": minisom, _PYTHON_SOM: python_som, "sparse-som": sparse_som, "somoclu": somoclu}
