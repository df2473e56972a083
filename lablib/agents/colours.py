"""What there is to talk about: eight colours, blurred by noise (thesis 7.1)."""

from itertools import product
from typing import Literal, get_args

import numpy as np

from lablib._support import arguments

Noise = Literal["uniform", "gaussian"]

COLOURS = ("black", "blue", "green", "cyan", "red", "magenta", "yellow", "white")
PROTOTYPES = np.array(list(product([0.0, 1.0], repeat=3)))
PROTOTYPES.flags.writeable = False

_SIDE = 40  # pixels: about eight for each unit of a 16 x 12 map
_WHITE = COLOURS.index("white")
_LEAST_SHARE = 0.03  # of the picture, for each colour


def picture(seed: int | list[int] | None = 0, noise: float = 0.2, noise_kind: Noise = "uniform") -> np.ndarray:
    """Shapes in the prototype colours on a white ground, with noise (Figure 7.2): 40 x 40 x (red, green, blue).

    Uniform noise moves each channel by up to `noise` towards the middle of the colour cube. Gaussian noise has
    that standard deviation, and is cut off at the cube's faces.

    Examples
    --------
    >>> pixels = picture(seed=1).reshape(-1, 3)
    >>> sorted(set(nearest_prototypes(pixels).tolist()))
    [0, 1, 2, 3, 4, 5, 6, 7]
    """
    arguments.number(noise=noise, most=1)
    arguments.one_of(get_args(Noise), noise_kind=noise_kind)
    rng = np.random.default_rng(seed)
    clean = PROTOTYPES[_drawing(rng)]
    if noise_kind == "gaussian":
        return np.clip(clean + rng.normal(0, noise, clean.shape), 0, 1)
    return np.abs(clean - rng.uniform(0, noise, clean.shape))


def _drawing(rng: np.random.Generator) -> np.ndarray:
    """Each pixel's colour number: a box and an oval of each colour, drawn again if one colour is all but hidden."""
    places = np.arange(_SIDE) / _SIDE
    while True:
        drawing = np.full((_SIDE, _SIDE), _WHITE)
        for shape in rng.permutation(2 * _WHITE):
            down, across = ((places - rng.random((2, 1))) / rng.uniform(0.1, 0.22, (2, 1))) ** 2
            drawing[(np.add if shape % 2 else np.maximum).outer(down, across) < 1] = shape // 2
        if np.bincount(drawing.ravel(), minlength=len(COLOURS)).min() >= _LEAST_SHARE * drawing.size:
            return drawing


def nearest_prototypes(colours: np.ndarray) -> np.ndarray:
    """For each row of red, green and blue, the number of the nearest corner of the colour cube."""
    return (np.asarray(colours) > 0.5) @ np.array([4, 2, 1])
