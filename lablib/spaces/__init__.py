"""Word spaces: count, weight, reduce, compare (thesis 4.4)."""

from lablib.spaces import memory
from lablib.spaces.counting import count
from lablib.spaces.labels import as_labels
from lablib.spaces.measures import MEASURES
from lablib.spaces.memory import TooLarge
from lablib.spaces.neighbours import nearest
from lablib.spaces.recommendation import recommended
from lablib.spaces.reduction import REDUCTIONS
from lablib.spaces.space import WordSpace, as_space, load
from lablib.spaces.vocabulary import UnknownWord
from lablib.spaces.weighting import WEIGHTINGS

__all__ = [
    "MEASURES",
    "REDUCTIONS",
    "WEIGHTINGS",
    "TooLarge",
    "UnknownWord",
    "WordSpace",
    "as_labels",
    "as_space",
    "count",
    "load",
    "memory",
    "nearest",
    "recommended",
]
