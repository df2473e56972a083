"""Language complexity and language similarity, measured with a compressor (thesis 4.2 and chapter 5)."""

from lablib.complexity.distance import distances, family_score, nearest, svd_map, to_latin, tree, tree_score
from lablib.complexity.distortion import (
    delete_letters,
    deletion_profile,
    hide_morphology,
    profile,
    profile_runs,
    shuffle_words,
)
from lablib.complexity.information import (
    compressed_size,
    conditional_entropy,
    entropy,
    frequencies,
    sentences,
    type_token_ratio,
    unparse,
    words,
    zipf_exponent,
)

__all__ = [
    "compressed_size",
    "conditional_entropy",
    "delete_letters",
    "deletion_profile",
    "distances",
    "entropy",
    "family_score",
    "frequencies",
    "hide_morphology",
    "nearest",
    "profile",
    "profile_runs",
    "sentences",
    "shuffle_words",
    "svd_map",
    "to_latin",
    "tree",
    "tree_score",
    "type_token_ratio",
    "unparse",
    "words",
    "zipf_exponent",
]
