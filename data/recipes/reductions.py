"""The thesis's space, reduced over its vocabulary of 200,000 words. Only the evaluation words' rows are shipped."""

import numpy as np

from lablib import categories, datasets, spaces
from lablib._support.errors import DataError
from lablib.datasets.evaluation_sets import FOLDER
from lablib.spaces import WordSpace, as_space

from . import english

SVD_DIMENSIONS = 500  # the size at which section 6.3.1 expects the full space's results
ICA_DIMENSIONS = 50


def build() -> None:
    """Write `svd.npz` and `ica.npz`."""
    space = spaces.count(english.corpus(), 2, n_words=english.THESIS_WORDS, n_features=english.THESIS_FEATURES)
    space = space.weight("ppmi")
    words = [word for word in datasets.evaluation_words(downloads=True) if word in space]
    components = categories.ica(space, ICA_DIMENSIONS, seed=0, contrast="tanh", unit_rows=False)
    if not components.attrs["converged"]:
        raise DataError("ICA of the whole vocabulary did not converge, so nothing was written.")
    for name, reduced in (("ica", as_space(components)), ("svd", space.reduce(SVD_DIMENSIONS))):
        part = reduced.subset(words)
        WordSpace(words, part.features, part.matrix.astype(np.float16)).save(FOLDER / f"{name}.npz")
