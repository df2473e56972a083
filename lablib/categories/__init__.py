"""Finding categories without labels, by ICA and LDA, and comparing them with those that people give."""

from lablib.categories.independent import ica, ica_sweep, negentropy, orient, skewness, svd, whiten
from lablib.categories.matching import LAX, STRICT, top_words

__all__ = ["LAX", "STRICT", "ica", "ica_sweep", "negentropy", "orient", "skewness", "svd", "top_words", "whiten"]
