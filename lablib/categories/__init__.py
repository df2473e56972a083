"""Finding categories without labels, by ICA and LDA, and comparing them with those that people give."""

from lablib.categories.clusters import kmeans, spectral
from lablib.categories.independent import ica, ica_sweep, negentropy, orient, rotate, skewness, svd, whiten
from lablib.categories.matching import (
    LAX,
    STRICT,
    count_found,
    found,
    labels_by_word,
    majority_label,
    match,
    match_words,
    relation_labels,
    tally,
    times_found,
    top_words,
)
from lablib.categories.neighbours import neighbourhoods
from lablib.categories.sampling import gibbs_sampler, topic_chances
from lablib.categories.selection import remaining_entropy, select_features, separation, shuffle_labels
from lablib.categories.tokens import generate, hold_out, round_up
from lablib.categories.topics import TopicModel, fit_lda, kmeans_start, lda
from lablib.categories.wordsets import recurring_sets

__all__ = [
    "LAX",
    "STRICT",
    "TopicModel",
    "count_found",
    "fit_lda",
    "found",
    "generate",
    "gibbs_sampler",
    "hold_out",
    "ica",
    "ica_sweep",
    "kmeans",
    "kmeans_start",
    "labels_by_word",
    "lda",
    "majority_label",
    "match",
    "match_words",
    "negentropy",
    "neighbourhoods",
    "orient",
    "recurring_sets",
    "relation_labels",
    "remaining_entropy",
    "rotate",
    "round_up",
    "select_features",
    "separation",
    "shuffle_labels",
    "skewness",
    "spectral",
    "svd",
    "tally",
    "times_found",
    "top_words",
    "topic_chances",
    "whiten",
]
