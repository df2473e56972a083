"""Exercises of notebook 08: LDA's story, the Gibbs step, EM and perplexity."""

from typing import Any

import numpy as np
from scipy import sparse

from lablib import categories
from lablib.categories import fitting, tokens
from lablib.course.exercise import Case, Exercise, Mistake, same

CONTEXTS = ["bark", "tail", "wild", "feed", "ripe", "juice", "the", "red", "drive", "eat", "tall", "leaf"]


def _stories(rng: np.random.Generator) -> list[Case]:
    cases = []
    for k, width in ((2, 3), (3, 5), (4, 8)):
        theta = rng.permutation(np.r_[0.7, np.full(k - 1, 0.3 / (k - 1))])
        phi = 0.8 * np.eye(width)[rng.permutation(width)[:k]] + 0.2 * rng.dirichlet(np.ones(width), k)
        cases.append((theta, phi, int(rng.integers(1500, 2500)), int(rng.integers(1000))))
    return cases


def _fits(got: Any, chances: np.ndarray, n: int) -> bool:
    """Whether `got` holds whole counts within five standard deviations (and a little) of what `chances` expects."""
    counts = np.asarray(got)
    if counts.shape != chances.shape or counts.sum() != n or (counts % 1).any():
        return False
    return bool((np.abs(counts - n * chances) <= 5 * np.sqrt(n * chances * (1 - chances)) + 3).all())


def _states(rng: np.random.Generator) -> list[Case]:
    cases = []
    for n, k, width in ((2, 2, 3), (3, 2, 4), (4, 3, 5), (6, 4, 7)):
        counts = rng.integers(1, 5, (n, k, 1)) * rng.integers(1, 4, (1, k, width)) + rng.integers(0, 2, (n, k, width))
        token = (int(rng.integers(size)) for size in (n, width, k))
        priors = round(rng.uniform(1, 2), 2), round(rng.uniform(0.1, 0.5), 2)
        cases.append((counts.sum(axis=2), counts.sum(axis=0), *token, *priors))
    return cases


def _chances(
    by_document: np.ndarray,
    by_topic: np.ndarray,
    document: int,
    feature: int,
    topic: int,
    alpha: float,
    beta: float,
    *,
    remove: bool = True,
    width: int = 0,
) -> np.ndarray:
    own = np.eye(len(by_topic))[topic] * remove
    counts = by_topic[:, feature] - own, by_document[document] - own, by_topic.sum(axis=1) - own
    return categories.topic_chances(*counts, width or by_topic.shape[1], alpha, beta)


def _rows(rng: np.random.Generator) -> list[Case]:
    cases = []
    for size in (4, 6, 12):
        weights = np.r_[0, rng.integers(1, 4) + 0.2, 2, rng.uniform(0.1, 4, size - 3).round(1)]
        cases.append((rng.permutation(weights), rng.choice(CONTEXTS, size, replace=False).tolist()))
    return cases


def _document(weights: np.ndarray, features: list[str]) -> list[str]:
    return np.repeat(features, categories.round_up([weights]).dense()[0]).tolist()


def _models(rng: np.random.Generator) -> list[Case]:
    return [
        (
            rng.integers(1, 9, (n, width)) * (np.eye(n, width) == 0),
            rng.dirichlet([2] * k, n),
            rng.dirichlet([2] * width, k),
        )
        for n, k, width in ((2, 2, 3), (4, 3, 5), (7, 4, 9))
    ]


def _perplexity(counts: np.ndarray, theta: np.ndarray, phi: np.ndarray) -> float:
    cells = sparse.csr_array(counts)
    return float(np.exp(-tokens.log_likelihood(cells, tokens.cell_probabilities(cells, theta, phi))))


def _em(counts: np.ndarray, theta: np.ndarray, phi: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    return fitting.em_step(sparse.csr_array(counts), theta, phi, 0, 0)[:2]


def _proportional(got: Any, want: np.ndarray) -> bool:
    return same(got / np.sum(got, axis=-1, keepdims=True), want)


EXERCISES = [
    Exercise(
        id="generate_document",
        level="core",
        points=2,
        cases=_stories,
        reference=lambda theta, phi, n, seed: categories.generate([theta], phi, n, seed)[0],
        accept=lambda got, _, theta, phi, n, seed: _fits(got, theta @ phi, n),
        seeded=True,
        mistakes=[
            Mistake(
                "All your tokens come from one topic. Each token draws a topic of its own.",
                when=lambda got, _, theta, phi, n, seed: any(_fits(got, topic, n) for topic in phi),
                edits=[
                    ("rng.choice(len(theta), size=n_tokens, p=theta)", "[rng.choice(len(theta), p=theta)] * n_tokens")
                ],
            ),
            Mistake(
                "Your topics are all equally likely. Draw them with the probabilities in theta.",
                when=lambda got, _, theta, phi, n, seed: _fits(got, phi.mean(axis=0), n),
                edits=[(", p=theta", "")],
            ),
            Mistake(
                "You return the tokens. Return how many there are of each feature.",
                when=lambda got, _, theta, phi, n, seed: len(got) == n,
                edits=[("return counts", "return np.repeat(np.arange(len(counts)), counts)")],
            ),
        ],
        advice="Return one whole number for each column of phi, zeros included. They must add up to n_tokens.",
        other_edits={("default_rng(seed)", "default_rng()"): "different result each time"},
        other_solutions=[
            """
def generate_document(theta, phi, n, seed):
    rng = np.random.default_rng(seed)
    return list(sum(map(rng.multinomial, rng.multinomial(n, theta), phi)))
"""
        ],
    ),
    Exercise(
        id="topic_chances",
        level="core",
        points=3,
        cases=_states,
        reference=_chances,
        mistakes=[
            Mistake(
                "The token still votes for its own topic. Take it out of the counts first.",
                like=lambda *case: _chances(*case, remove=False),
                edits=[("-= 1", "-= 0")],
            ),
            Mistake(
                "The proportions are right. Now make them sum to 1.",
                when=lambda got, want, *_: _proportional(got, want),
                edits=[(" / weights.sum()", "")],
            ),
            Mistake(
                "Your denominator adds beta once. Each of the W features has that prior count.",
                like=lambda *case: _chances(*case, width=1),
                edits=[("by_topic.shape[1] * beta", "beta")],
            ),
            Mistake(
                "You have swapped the priors: alpha belongs to the document's topics, beta to the topic's features.",
                like=lambda *case: _chances(*case[:5], *case[:4:-1]),
                edits=[("    by_document, by_topic =", "    alpha, beta = beta, alpha\n    by_document, by_topic =")],
            ),
        ],
        advice="The token must leave three counts: its feature's, its topic's total and its document's.",
        other_edits={("by_document[document, topic] -= 1", "pass"): "three counts"},
    ),
    Exercise(
        id="as_document",
        level="warm-up",
        points=1,
        cases=_rows,
        reference=_document,
        mistakes=[
            Mistake(
                "You round to the nearest whole number. The thesis rounds up, so that no positive weight is lost.",
                like=lambda weights, features: _document(weights.round(), features),
                edits=[("np.ceil", "np.round")],
            ),
            Mistake(
                "You round down, as `int` does. Round up.",
                like=lambda weights, features: _document(np.floor(weights), features),
                edits=[("np.ceil(weight)", "weight")],
            ),
            Mistake(
                "A whole number needs no rounding: a weight of 0 gives no token, and 2 gives two.",
                like=lambda weights, features: _document(np.floor(weights) + 1, features),
                edits=[("np.ceil(weight)", "weight + 1")],
            ),
        ],
        advice="Go through the features in order, and repeat each as many times as its weight, rounded up.",
    ),
    Exercise(
        id="em_step",
        level="challenge",
        points=3,
        cases=_models,
        reference=_em,
        mistakes=[
            Mistake(
                "Those are the expected counts. Scale each row of both tables to sum to 1.",
                when=lambda got, want, *_: all(_proportional(*pair) for pair in zip(got, want, strict=True)),
                edits=[(" / by_topic.sum(axis=1, keepdims=True)", "")],
            ),
            Mistake(
                "Your theta is right. The new phi needs a row for each topic and a column for each feature.",
                when=lambda got, want, *_: same(got[0], want[0]) and np.shape(got[1]) != want[1].shape,
                edits=[("by_topic / by_topic.sum(axis=1, keepdims=True)", "by_topic.T")],
            ),
            Mistake(
                "You give each cell one token. Weight its shares by its count.",
                like=lambda counts, theta, phi: _em(np.ones_like(counts), theta, phi),
                edits=[("ratio = counts /", "ratio = 1 /")],
            ),
            Mistake(
                "A token's shares must sum to 1 over the topics: divide by the cell's probability, theta @ phi.",
                like=lambda counts, theta, phi: _em(counts * (theta @ phi), theta, phi),
                edits=[(" / (theta @ phi)", "")],
            ),
        ],
        advice="Compute both new tables from the old theta and phi, and return them as the pair (theta, phi).",
        other_solutions=[
            """
def em_step(counts, theta, phi):
    shares = theta[:, :, None] * phi
    shares *= (counts / shares.sum(1))[:, None]
    return [table / table.sum(1)[:, None] for table in (shares.sum(2), shares.sum(0))]
"""
        ],
    ),
    Exercise(
        id="perplexity",
        level="core",
        points=2,
        cases=_models,
        reference=_perplexity,
        mistakes=[
            Mistake(
                "That is the mean surprise. One more step undoes the logarithm.",
                like=lambda *case: np.log(_perplexity(*case)),
                edits=[("np.exp(surprise)", "surprise")],
            ),
            Mistake(
                "That is below 1, so it is a probability. Check the sign.",
                like=lambda *case: 1 / _perplexity(*case),
                edits=[("-np.sum", "np.sum")],
            ),
            Mistake(
                "You average over the cells. Average over the tokens: the sum of the counts.",
                like=lambda counts, *model: _perplexity(counts, *model) ** (counts.sum() / counts.size),
                edits=[("counts.sum()", "counts.size")],
            ),
            Mistake(
                "You give every cell the same say. Weight each cell's logarithm by its count.",
                like=lambda counts, *model: _perplexity(np.ones_like(counts), *model),
                edits=[("np.sum(counts * np.log(theta @ phi)) / counts.sum()", "np.log(theta @ phi).mean()")],
            ),
            Mistake(
                "Your logarithm and your power have different bases.",
                when=lambda got, want, *_: np.isclose(np.log(got) / np.log(want), [np.log(2), 1 / np.log(2)]).any(),
                edits=[("np.exp(surprise)", "2**surprise"), ("np.log(", "np.log2(")],
            ),
        ],
        advice="theta @ phi has each cell's probability. Weight its logarithm by the cell's count.",
    ),
]
