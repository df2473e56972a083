"""Finding categories without labels, by ICA and LDA, and comparing them with those that people give."""

from lablib.categories.independent import ica, ica_sweep, negentropy, orient, skewness, svd, whiten
from lablib.categories.matching import (
    LAX,
    STRICT,
    count_found,
    found,
    labels_by_word,
    majority_label,
    match,
    tally,
    top_words,
)
from lablib.categories.selection import remaining_entropy, select_features, separation, shuffle_labels
from lablib.categories.wordsets import recurring_sets

__all__ = [
    "LAX",
    "STRICT",
    "count_found",
    "found",
    "ica",
    "ica_sweep",
    "labels_by_word",
    "majority_label",
    "match",
    "negentropy",
    "orient",
    "recurring_sets",
    "remaining_entropy",
    "select_features",
    "separation",
    "shuffle_labels",
    "skewness",
    "svd",
    "tally",
    "top_words",
    "whiten",
]
