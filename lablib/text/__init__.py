"""From files to tokens: a streaming reader and a tokeniser (thesis 4.4.1 and 6.2)."""

from lablib.text import conllu
from lablib.text.corpus import Corpus, read
from lablib.text.files import TextError
from lablib.text.numbering import Numbered, number
from lablib.text.tokens import fold, sentences, tokenise

__all__ = ["Corpus", "Numbered", "TextError", "conllu", "fold", "number", "read", "sentences", "tokenise"]
