"""Tests of a word space against what people know about words (thesis 4.5 and 6.1).

Every test takes a `WordSpace`, a frame of vectors or gensim's `KeyedVectors`, compares words by their cosine, and
returns a `Score`: a number that also knows its interval, its coverage and the outcome of each item.
"""

from lablib.evaluation.categories import category_error, neighbour_error
from lablib.evaluation.pairs import choice_error, pair_error, rating_correlation, relation_cosines
from lablib.evaluation.reports import report, score
from lablib.evaluation.retrieval import precision_recall
from lablib.evaluation.scores import Score, difference

__all__ = [
    "Score",
    "category_error",
    "choice_error",
    "difference",
    "neighbour_error",
    "pair_error",
    "precision_recall",
    "rating_correlation",
    "relation_cosines",
    "report",
    "score",
]
