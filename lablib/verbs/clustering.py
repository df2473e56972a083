"""Grouping the verbs: by the paper's map, or by plain clustering."""

from typing import Any

import pandas as pd

from lablib.som import SOM
from lablib.spaces import as_space

METHODS = ("SOM", "k-means", "Ward")


def verb_map(space: Any, seed: int | None = None, final_radius: float = 0.7) -> SOM:
    """The paper's map of 140 units, as 14 rows of 10. It starts from random verbs, or with no seed from PCA.

    The paper gives no `final_radius`. A narrower one clusters better and is less of a map: of 1, 0.7, 0.5 and 0.3,
    the default is the narrowest that keeps the topographic error under 10%.
    """
    som = SOM(14, 10, init="pca" if seed is None else "sample", final_radius=final_radius, random_state=seed)
    return som.fit(as_space(space).matrix)


def cluster(space: Any, seed: int | None = None, method: str = "SOM", n_clusters: int = 140) -> pd.Series:
    """Each verb's unit on `verb_map(space, seed)`, or its cluster by "k-means" or by "Ward"'s method.

    Examples
    --------
    >>> cluster(pd.DataFrame({"x": [0, 1, 9]}, ["run", "walk", "say"]), method="Ward", n_clusters=2).to_dict()
    {'run': 0, 'walk': 0, 'say': 1}
    """
    from sklearn.cluster import AgglomerativeClustering, KMeans

    vectors = as_space(space)
    if method not in METHODS:
        raise ValueError(f"There is no method {method!r}. Choose from {', '.join(METHODS)}.")
    if method == "SOM":
        if n_clusters != 140:
            raise ValueError("The paper's map has 140 units. For another size, use `lablib.som.SOM` itself.")
        units = verb_map(vectors, seed).predict(vectors.matrix)
    elif not 1 <= n_clusters <= len(vectors):
        raise ValueError(f"{len(vectors)} verbs make between 1 and {len(vectors)} clusters, not {n_clusters}.")
    else:
        model = AgglomerativeClustering(n_clusters) if method == "Ward" else KMeans(n_clusters, random_state=seed or 0)
        units = model.fit_predict(vectors.dense())
    return pd.Series(units, vectors.words, name="unit")
