"""Maps of Finnish verbs, after Lagus, Airola and Creutz (2002): analyse, count, encode, score."""

from lablib.verbs.counting import FEATURES, POSITIONS, VerbCounts, count, features
from lablib.verbs.lexicon import CASES, Reading, readings
from lablib.verbs.scoring import Precision, precision, verb_precisions
from lablib.verbs.tokens import accuracy, analyse, read_conllu, tokenise
