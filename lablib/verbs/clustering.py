"""Grouping the verbs: by the paper's map, or by plain clustering."""

from typing import Any, Literal

import pandas as pd

from lablib._support import arguments
from lablib.som import SOM
from lablib.spaces import as_space

METHODS = ("SOM", "k-means", "Ward")

Start = int | Literal["pca"] | None


def verb_map(space: Any, seed: Start = "pca", final_radius: float = 0.7) -> SOM:
    """The paper's map of 140 units, as 14 rows of 10. It starts from PCA; or, given a `seed`, from random verbs.

    The paper gives no `final_radius`. A narrower one clusters better and is less of a map: of 1, 0.7, 0.5 and 0.3,
    the default is the narrowest that keeps the topographic error under 10%.
    """
    start: dict[str, Any] = {"init": "pca"} if seed == "pca" else {"init": "sample", "random_state": seed}
    som = SOM(14, 10, final_radius=final_radius, **start)
    return som.fit(as_space(space).matrix)


def cluster(space: Any, seed: Start = "pca", method: str = "SOM", n_clusters: int = 140) -> pd.Series:
    """Each verb's unit on `verb_map(space, seed)`, or its cluster by "k-means" or by "Ward"'s method.

    Examples
    --------
    >>> cluster(pd.DataFrame({"x": [0, 1, 9]}, ["run", "walk", "say"]), method="Ward", n_clusters=2).to_dict()
    {'run': 0, 'walk': 0, 'say': 1}
    """
    from sklearn.cluster import AgglomerativeClustering, KMeans

    vectors = as_space(space)
    arguments.one_of(METHODS, method=method)
    if method == "SOM":
        if n_clusters != 140:
            raise ValueError("The paper's map has 140 units. For another size, use `lablib.som.SOM` itself.")
        units = verb_map(vectors, seed).predict(vectors.matrix)
    else:
        arguments.whole(n_clusters=n_clusters, most=len(vectors))
        start = 0 if seed == "pca" else seed
        model = AgglomerativeClustering(n_clusters) if method == "Ward" else KMeans(n_clusters, random_state=start)
        units = model.fit_predict(vectors.dense())
    return pd.Series(units, vectors.words, name="unit")
