"""Maps of Finnish verbs, after Lagus, Airola and Creutz (2002): analyse, count, encode, cluster, score."""

from lablib.verbs.choosing import unambiguous_counts
from lablib.verbs.clustering import METHODS, cluster, verb_map
from lablib.verbs.condensing import condense, flatten
from lablib.verbs.counting import FEATURES, POSITIONS, VerbCounts, count, features
from lablib.verbs.encodings import (
    ENCODINGS,
    encode,
    noun_categories,
    noun_vectors,
    probabilities,
    projection,
    recode,
)
from lablib.verbs.lexicon import CASES, Reading, readings
from lablib.verbs.scoring import Precision, precision, verb_precisions
from lablib.verbs.tokens import accuracy, analyse, read_conllu, tokenise

__all__ = [
    "CASES",
    "ENCODINGS",
    "FEATURES",
    "METHODS",
    "POSITIONS",
    "Precision",
    "Reading",
    "VerbCounts",
    "accuracy",
    "analyse",
    "cluster",
    "condense",
    "count",
    "encode",
    "features",
    "flatten",
    "noun_categories",
    "noun_vectors",
    "precision",
    "probabilities",
    "projection",
    "read_conllu",
    "readings",
    "recode",
    "tokenise",
    "unambiguous_counts",
    "verb_map",
    "verb_precisions",
]
