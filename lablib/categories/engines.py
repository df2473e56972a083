"""LDA by other libraries: Gibbs sampling as the thesis ran it, and gensim's variational method."""

from collections import deque
from collections.abc import Iterator
from itertools import pairwise
from typing import Any

import numpy as np
from scipy import sparse

from lablib.categories.fitting import TOLERANCE, Fit
from lablib.categories.tokens import cell_probabilities, log_likelihood
from lablib.progress import track
from lablib.spaces import memory

MOST_TOPICS = 32_767  # tomotopy's limit
_BYTES_PER_TOKEN = 60


def gibbs(counts: sparse.csr_array, n_topics: int, seed: int | None, alpha: float, beta: float, sweeps: int) -> Fit:
    """Collapsed Gibbs sampling (equation 4.32), by tomotopy. It has converged if its last tenth gained nothing."""
    model = random_start(counts, n_topics, seed, alpha, beta)
    for part in track([len(part) for part in np.array_split(range(sweeps), min(sweeps, 10))], "Sampling"):
        before = model.ll_per_word
        model.train(part, workers=1)
    theta = np.array([document.get_topic_dist() for document in model.docs])
    phi = np.empty((n_topics, counts.shape[1]))
    phi[:, list(map(int, model.used_vocabs))] = [model.get_topic_word_dist(topic) for topic in range(n_topics)]
    return Fit(theta, phi, (model.ll_per_word - before) / part < TOLERANCE, sweeps)


def random_start(counts: sparse.csr_array, n_topics: int, seed: int | None, alpha: float, beta: float) -> Any:
    """tomotopy's sampler, with every token in a random topic. Its features are named by their column numbers."""
    import tomotopy

    tokens = counts.data.sum(dtype=float)
    memory.require(_BYTES_PER_TOKEN * tokens, f"Sampling {tokens:,.0f} tokens", "Use PPMI, or the fast method.")
    model = tomotopy.LDAModel(k=n_topics, alpha=alpha, eta=beta, seed=seed)
    model.optim_interval = 0  # keep alpha as it was given
    names = np.array([str(column) for column in range(counts.shape[1])], dtype=object)
    for columns, repeats in _documents(counts):
        model.add_doc(names[columns].repeat(repeats).tolist())
    model.train(0, workers=1)  # with more workers, a seed no longer fixes the result
    return model


def variational(
    counts: sparse.csr_array, n_topics: int, seed: int | None, alpha: float, beta: float, passes: int
) -> Fit:
    """Online variational Bayes, by gensim. It has converged if its last pass gained nothing."""
    from gensim.models import LdaModel
    from gensim.models.callbacks import Metric

    last_topics: deque[np.ndarray] = deque(maxlen=2)

    class AfterEachPass(Metric):
        logger = title = None

        def get_value(self, model: LdaModel, **_: Any) -> None:
            last_topics.append(model.get_topics())

    corpus = [list(zip(columns.tolist(), repeats.tolist(), strict=True)) for columns, repeats in _documents(counts)]
    names = {column: str(column) for column in range(counts.shape[1])}
    options = {"passes": passes, "alpha": alpha, "eta": beta, "eval_every": 0, "random_state": seed}
    model = LdaModel(corpus, n_topics, names, callbacks=[AfterEachPass()], **options)
    theta = model.inference(corpus)[0]
    theta /= theta.sum(axis=1, keepdims=True)
    likelihoods = [log_likelihood(counts, cell_probabilities(counts, theta, phi)) for phi in last_topics]
    return Fit(theta, last_topics[-1], passes > 1 and np.ptp(likelihoods) < TOLERANCE, passes)


def _documents(counts: sparse.csr_array) -> Iterator[tuple[np.ndarray, np.ndarray]]:
    return ((counts.indices[a:b], counts.data[a:b].astype(int)) for a, b in pairwise(counts.indptr))
