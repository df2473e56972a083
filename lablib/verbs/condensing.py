"""The two steps of our own encoding: a few dense dimensions, and a flat layout to guide the map."""

import numpy as np

from lablib._support import arguments
from lablib.spaces import WordSpace, as_space


def condense(
    table: WordSpace,
    dimensions: int = 70,
    *,
    weighting: str = "ppmi",
    smoothing: float = 1.0,
    power: float = 0.5,
    layout: bool = False,
) -> WordSpace:
    """Weight the counts, bring the rows to unit length, take principal components, and bring those to unit length.

    `weighting` and `smoothing` are those of `WordSpace.weight`, and `power` is that of `WordSpace.reduce`.
    With `layout`, the result goes through `flatten`.
    """
    arguments.switch(layout=layout)
    weighted = precise(as_space(table)).weight(weighting, smoothing=smoothing).normalise()
    dense = weighted.reduce(min(dimensions, *weighted.shape), "pca", power=power).normalise()
    return flatten(dense) if layout else dense


def flatten(space: WordSpace, share: float = 0.99, perplexity: float = 20, seed: int | None = 0) -> WordSpace:
    """The rows at unit length, with their place in a flat t-SNE layout added as four more features.

    A map is a sheet, and bends badly through many dimensions. The layout shows it where to lie.

    Parameters
    ----------
    share
        The part of each vector's squared length that goes to the layout.
    perplexity
        About how many neighbours of a word t-SNE keeps near it. It is cut to a third of the words.
    seed
        Draws the layout's start.
    """
    arguments.number(share=share, most=1)
    vectors = as_space(space).normalise()
    return with_layout(vectors, layout(vectors, perplexity, seed), share)


def layout(space: WordSpace, perplexity: float, seed: int | None) -> np.ndarray:
    """An (x, y) for each word, by t-SNE."""
    from sklearn.manifold import TSNE

    arguments.number(perplexity=perplexity, positive=True)
    if len(space) < 4:  # so few lie flat already
        return np.zeros((len(space), 2))
    model = TSNE(perplexity=min(perplexity, len(space) / 3), init="random", random_state=seed)
    return np.asarray(model.fit_transform(space.dense()), dtype=float)


def with_layout(space: WordSpace, places: np.ndarray, share: float) -> WordSpace:
    """Each coordinate is written as an angle, by its cosine and sine: all rows keep one length, so cosines work."""
    angles = np.pi * (places - places.min(axis=0)) / (np.ptp(places, axis=0).max() or 1)
    flat = np.hstack([np.cos(angles), np.sin(angles)]) / np.sqrt(2)
    matrix = np.hstack([np.sqrt(1 - share) * space.dense(), np.sqrt(share) * flat])
    return WordSpace(space.words, [*space.features, "cos x", "cos y", "sin x", "sin y"], matrix, space.frequencies)


def precise(table: WordSpace) -> WordSpace:
    """In double precision. In single, one machine's last digit would give another map than the next machine's."""
    return WordSpace(table.words, table.features, table.matrix.astype(float), table.frequencies, table.feature_totals)
