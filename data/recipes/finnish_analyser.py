"""The Finnish analyser's tables: readings and lemma counts from the news, and weights from the treebank's dev file."""

from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import chain

import numpy as np
import pandas as pd
from scipy import optimize, sparse

from lablib import verbs
from lablib.datasets.finnish_tables import ACCURACY, finnish_treebank
from lablib.verbs import choosing, lexicon

from .finnish_corpus import news

_AGREEMENT = {"lemma": 2, "case": 2, "verbform": 1, "pos": 1}  # what counts when no reading is wholly right


def build() -> None:
    """Fit, then score on the test file. The fit sees neither it nor NLTK's treebank, which holds its sentences."""
    forms = Counter(chain.from_iterable(verbs.tokenise("\n\n".join(news()))))
    known = lexicon.look_up([form for form in forms if any(map(str.isalpha, form))], afresh=True)
    lexicon.store({form: readings for form, readings in known.items() if forms[form] > 2})
    counts = lemma_counts(forms, known)
    weights = fit(finnish_treebank("dev"), counts)
    pd.Series(weights, name="weight").rename_axis("clue").sort_index().to_csv(choosing.WEIGHTS, lineterminator="\n")
    pd.Series(counts, name="count").rename_axis("lemma").sort_index().to_csv(
        choosing.LEMMA_COUNTS, lineterminator="\n", compression={"method": "gzip", "mtime": 0}
    )
    choosing.shipped.cache_clear()
    verbs.accuracy(finnish_treebank("test")).round(4).rename_axis("measure").to_csv(ACCURACY, lineterminator="\n")


def lemma_counts(forms: Mapping[str, int], known: Mapping[str, Sequence[verbs.Reading]]) -> dict[str, int]:
    """How often each lemma stands in a form that can have no other. Lemmas seen once or twice are left out."""
    lemmas = {form: [each.lemma for each in known[form] if not each.penalty] for form in known if form[0].isalpha()}
    counts = verbs.unambiguous_counts({form: forms[form] for form in lemmas}, lemmas)
    return {lemma: count for lemma, count in counts.items() if count > 2}


def fit(gold: pd.DataFrame, counts: Mapping[str, int], shrinkage: float = 1.0) -> dict[str, float]:
    """Weights that make the right readings likely: logistic regression among each token's candidates."""
    candidates = choosing.Candidates(gold["form"].tolist(), gold["sentence"].to_numpy(), counts)
    offered = pd.DataFrame(candidates.readings).iloc[candidates.reading]
    merit = sum(
        points * (offered[name].to_numpy(object) == gold[name].to_numpy(object)[candidates.token])
        for name, points in _AGREEMENT.items()
    )
    right = merit == pd.Series(merit).groupby(candidates.token).transform("max").to_numpy()
    weights: dict[str, float] = {}
    for _ in range(3):  # the neighbours' likeliest readings depend on the weights
        numbers, names = candidates.surroundings(weights)
        rows = np.repeat(np.arange(len(numbers)), numbers.shape[1])
        around = sparse.csr_array((np.ones(numbers.size), (rows, numbers.ravel())), shape=(len(numbers), len(names)))
        clues = sparse.hstack([candidates.clues[candidates.reading], around], format="csr")
        problem = (clues, pd.factorize(candidates.token)[0], right, shrinkage)
        found = optimize.minimize(_loss, np.zeros(clues.shape[1]), problem, "L-BFGS-B", jac=True).x.round(2)
        weights = {name: float(w) for name, w in zip(candidates.names + names, found, strict=True) if abs(w) > 0.02}
    return weights


def _loss(
    weights: np.ndarray, clues: sparse.csr_array, token: np.ndarray, right: np.ndarray, shrinkage: float
) -> tuple[float, np.ndarray]:
    odds = np.exp(clues @ weights)
    every, good = np.bincount(token, odds), np.bincount(token, odds * right)
    gradient = clues.T @ (odds / every[token] - odds * right / good[token]) + shrinkage * weights
    return np.log(every / good).sum() + shrinkage * (weights @ weights) / 2, gradient
