"""SOM and NeRV beside their peers, on one core: `python -m benchmarks.maps`. `--small` skips the largest matrix.

Each SOM gets our PCA start free, a rectangular grid, and our radii as nearly as its options allow. They all run the
exact rule, so their like is `exact=True`, whose map MiniSom and python-som repeat. Run `python -m benchmarks.maps`
without numba installed, which `vectorizers` brings: with it, python-som is several times slower, and its row says so.
t-SNE is another method with another cost, and is timed both as it comes and cut short, as NeRV's search is.

somoclu is timed if it is installed. It builds with `pip install --no-build-isolation somoclu`, given NumPy, setuptools,
wheel and a C++ compiler; with `nvcc` on the path it also wants the CUDA headers.
"""

import sys
import tracemalloc
from collections.abc import Iterator
from functools import partial
from typing import Any

import numpy as np
from sklearn.datasets import load_digits, load_sample_image
from sklearn.feature_extraction.image import extract_patches_2d
from sklearn.manifold import TSNE, trustworthiness
from threadpoolctl import threadpool_limits

from benchmarks.som_peers import PEERS
from benchmarks.timing import timed
from lablib import datasets
from lablib.nerv import NeRV
from lablib.som import SOM, starts

EPOCHS = 20
SLOW = ("MiniSom", "somoclu")  # far behind, and linear in the rows: on all but the smallest matrix, timed on a part
PART = 200  # rows


def new_map(**settings: Any) -> SOM:
    return SOM(14, 10, lattice="rectangular", epochs=EPOCHS, **settings)


def matrices(largest: bool) -> Iterator[tuple[str, Any]]:
    """English words by their most frequent contexts: PPMI, in rows of unit length and single precision."""
    counts = datasets.english()
    tested = [word for word in datasets.evaluation_words() if word in counts][:2200]
    shapes = [(600, 63, False), (600, 1500, False), (10_000, 500, False), (tested, 5000, True), (30_000, 5000, True)]
    for words, features, is_sparse in shapes if largest else shapes[:-1]:
        X = counts.subset(words).weight("ppmi").subset(features=features).normalise().matrix.astype(np.float32)
        yield f"{X.shape[0]:,} x {X.shape[1]:,}{', sparse' * is_sparse}", X if is_sparse else X.toarray()


def row(*cells: str) -> None:
    print(f"| {' | '.join(cells)} |", flush=True)


def errors(som: SOM, X: Any) -> tuple[str, str]:
    return f"{som.quantisation_error(X):.4f}", f"{som.topographic_error(X):.3f}"


def compare_soms(name: str, X: Any) -> None:
    ours, som = timed(partial(new_map().fit, X), 15, 1.0)
    plain, exact = timed(partial(new_map(exact=True).fit, X), 15, 1.0)

    def times(seconds: float, about: str = "") -> list[str]:
        return [f"{about}{value:.3g}" for value in (seconds, seconds / plain, seconds / ours)]

    row(name, f"lablib, default: {som.path_}", *times(ours), *errors(som, X))
    row("", "lablib, exact=True", *times(plain), *errors(exact, X))
    start = starts.first_prototypes("pca", X, som.grid_, np.random.RandomState(0)).reshape(14, 10, -1)
    radii = som._radii(som.grid_, np.linspace(0, 1, EPOCHS))
    for peer, prepare in PEERS.items():
        try:
            if peer in SLOW and X.shape[1] > 100:
                seconds = timed(prepare(X[:PART], start, radii[-2:]), 1)[0] * EPOCHS / 2 * X.shape[0] / PART
                row("", peer, *times(seconds, "about "), "", "")
                continue
            seconds, weights = timed(prepare(X, start, radii), 15, 1.0)
        except ImportError:
            row("", peer, "not installed", "", "", "", "")
            continue
        som.weights_ = weights.reshape(len(som.grid_), -1).astype(float)
        row("", peer, *times(seconds), *errors(som, X))


def shortcut(name: str, X: Any) -> None:
    """One map's errors vary with its start, so compare the default with the plain rule over several."""
    print(f"\n| {name}, 6 sample starts | Quantisation error | Topographic error |\n|" + " --- |" * 3)
    for exact in (False, True):
        maps = [new_map(init="sample", exact=exact, random_state=seed).fit(X) for seed in range(6)]
        fit, order = np.transpose([(som.quantisation_error(X), som.topographic_error(X)) for som in maps])
        row(f"{exact=}", f"{fit.mean():.4f} ± {fit.std(ddof=1):.4f}", f"{order.mean():.3f} ± {order.std(ddof=1):.3f}")


def memory() -> None:
    """Patches of 6 x 6 pixels from scikit-learn's two photographs."""
    photographs = (load_sample_image(name).astype(np.float32) for name in ("china.jpg", "flower.jpg"))
    X = np.vstack([extract_patches_2d(photograph, (6, 6)).reshape(-1, 108) for photograph in photographs])
    print("\n| Rows of 108 features | Input (MB) | Peak memory besides the input (MB) |\n|" + " --- |" * 3)
    for part in (X[:10_000], X[:100_000], X[:250_000], X):
        tracemalloc.start()
        new_map().fit(part)
        row(f"{len(part):,}", f"{part.nbytes / 1e6:.0f}", f"{tracemalloc.get_traced_memory()[1] / 1e6:.0f}")
        tracemalloc.stop()


def compare_projections() -> None:
    X = load_digits().data[:600]
    methods = {
        "lablib NeRV": NeRV(random_state=0),
        "t-SNE, exact": TSNE(method="exact", random_state=0),
        "t-SNE, Barnes-Hut": TSNE(random_state=0),
        # NeRV's number of steps was tuned on the other digits. There, 300 of t-SNE's 1,000 lose it under 0.003.
        "t-SNE, exact, 300 steps": TSNE(method="exact", max_iter=300, random_state=0),
        "t-SNE, Barnes-Hut, 300 steps": TSNE(max_iter=300, random_state=0),
    }
    print("\n| First 600 digits | Seconds | Times ours | Trustworthiness, 5 | Trustworthiness, 20 | Continuity, 20 |")
    print("|" + " --- |" * 6)
    ours = None
    for name, method in methods.items():
        seconds, Y = timed(partial(method.fit_transform, X), budget=2)
        ours = ours or seconds
        quality = [trustworthiness(a, b, n_neighbors=k) for a, b, k in ((X, Y, 5), (X, Y, 20), (Y, X, 20))]
        row(name, f"{seconds:.3g}", f"{seconds / ours:.1f}", *(f"{value:.4f}" for value in quality))


def main(largest: bool = True) -> None:
    print(
        f"{EPOCHS} batch epochs on a 14 x 10 grid. Our time includes the PCA start, which the peers are given. "
        "The peers run the exact rule, so like for like is the ratio to exact=True. "
        f'"About" is scaled up from 2 epochs on {PART} rows.\n'
    )
    row("Matrix", "Program", "Seconds", "Times exact=True", "Times default", "Quantisation error", "Topographic error")
    row(*["---"] * 7)
    with threadpool_limits(1):
        shapes = list(matrices(largest))
        for name, X in shapes:
            compare_soms(name, X)
        for name, X in shapes[1:3]:
            shortcut(name, X)
        memory()
        compare_projections()


if __name__ == "__main__":
    main("--small" not in sys.argv)
