"""From files to tokens: a reader for each kind of file, a tokeniser, and a rule for sentences (thesis 4.4.1, 6.2)."""

from lablib.text import conllu, languages
from lablib.text.breaks import sentences
from lablib.text.corpus import Corpus, read
from lablib.text.files import TextError
from lablib.text.numbering import Numbered, number
from lablib.text.tokens import fold, lemma, tokenise

__all__ = [
    "Corpus",
    "Numbered",
    "TextError",
    "conllu",
    "fold",
    "languages",
    "lemma",
    "number",
    "read",
    "sentences",
    "tokenise",
]
