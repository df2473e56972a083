"""From raw or parsed Finnish to a table with one row for each token."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from itertools import chain
from os import PathLike

import numpy as np
import pandas as pd

from lablib._support import arguments
from lablib.text import Corpus, breaks, conllu
from lablib.text.tokens import unwrap
from lablib.verbs import choosing

COLUMNS = ["sentence", "form", "lemma", "pos", "case", "verbform"]

# Punctuation is one of the paper's features, and "EU:n" (the EU's) is one word, so lablib.text.tokenise won't do.
_TOKEN = re.compile(r"\d+(?:[.,:]\d+)+(?![\w-])|\w+(?:[-:'’]\w+)*|\S")
_INVISIBLE = re.compile("[\u00ad\u200b\ufeff]")
_MERGED = {"AUX": "VERB", "CCONJ": "CONJ", "SCONJ": "CONJ"}


def tokenise(text: str) -> list[list[str]]:
    """The sentences that `lablib.text.sentences` finds, as lists of words, numbers and punctuation marks.

    Examples
    --------
    >>> tokenise("EU:n johto kokoontui. Miksi?")
    [['EU:n', 'johto', 'kokoontui', '.'], ['Miksi', '?']]
    """
    arguments.string(text=text)
    clean = _INVISIBLE.sub("", unicodedata.normalize("NFC", text))
    return [tokens for part in breaks.sentences(clean) if (tokens := _TOKEN.findall(unwrap(part)))]


def analyse(text: str | Iterable[str | Sequence[str]], chooser: choosing.Chooser | None = None) -> pd.DataFrame:
    """Give each token of Finnish text its lemma, part of speech, case and verb form.

    Parameters
    ----------
    text
        A string, or several, or what `lablib.text.read` gives, or sentences that are already lists of tokens.
    chooser
        What decides between readings. By default, the one that comes with the workbook.

    Returns
    -------
    A frame with `COLUMNS`. See `Reading` for the values.

    Examples
    --------
    >>> analyse("Lapset ajoivat kaupunkiin.")  # doctest: +NORMALIZE_WHITESPACE
       sentence        form     lemma    pos case verbform
    0         0      Lapset     lapsi   NOUN  Nom
    1         0     ajoivat      ajaa   VERB           Fin
    2         0  kaupunkiin  kaupunki   NOUN  Ill
    3         0           .         .  PUNCT
    """
    if isinstance(text, PathLike | bytes) or not isinstance(text, Iterable):
        raise TypeError("`analyse` takes the text itself. For a file, pass `lablib.text.read(path)`.")
    if isinstance(text, pd.DataFrame):
        raise ValueError("Pass the one column that holds the text, not the whole frame.")
    if isinstance(text, Corpus):  # its own tokens have lost their capitals and punctuation
        text = text.texts()
    parts = [text] if isinstance(text, str) else list(text)
    if not all(isinstance(part, Iterable) for part in parts):
        raise ValueError("Some of the texts are missing, or are numbers. For a column, use .dropna().astype(str).")
    sentences = [*chain.from_iterable(tokenise(part) if isinstance(part, str) else [part] for part in parts)]
    forms = [*chain.from_iterable(sentences)]
    if not forms:
        return pd.DataFrame(columns=COLUMNS)
    if not all(isinstance(form, str) and form for form in set(forms)):
        raise ValueError("Every token must be a string that is not empty.")
    sentence = np.repeat(np.arange(len(sentences)), [len(tokens) for tokens in sentences])
    chooser = chooser or choosing.shipped()
    candidates = choosing.Candidates(forms, sentence, chooser.lemma_counts)
    chosen = candidates.choose(chooser.weights)
    fields = {
        name: pd.Categorical([getattr(reading, name) for reading in candidates.readings])[chosen]
        for name in COLUMNS[2:]
    }
    return pd.DataFrame({"sentence": sentence, "form": pd.Categorical(forms), **fields})


def read_conllu(path: str | PathLike[str]) -> pd.DataFrame:
    """Parsed text in Universal Dependencies' CoNLL-U format, as the frame that `analyse` gives."""
    rows = []
    for number, words in enumerate(conllu.sentences(path)):
        for _, form, lemma, pos, _, features, *_ in words:
            feature = dict(pair.partition("=")[::2] for pair in features.split("|"))
            verbform = feature.get("VerbForm", "") + feature.get("InfForm", "") if pos in ("VERB", "AUX") else ""
            rows.append((number, form, lemma, _MERGED.get(pos, pos), feature.get("Case", ""), verbform))
    if all(lemma == "_" for _, _, lemma, *_ in rows):
        raise ValueError(f"{path} holds no lemmas. For text that is not parsed, use `verbs.analyse`.")
    return pd.DataFrame(rows, columns=COLUMNS).astype(dict.fromkeys(COLUMNS[1:], "category"))


def check_tokens(tokens: pd.DataFrame) -> None:
    """Refuse what is not a whole table of tokens."""
    if not set(COLUMNS) <= set(getattr(tokens, "columns", ())):
        raise ValueError("Expected a table of tokens, as `verbs.analyse(text)` or `verbs.read_conllu(path)` gives.")
    if tokens[COLUMNS].isna().any(axis=None):
        raise ValueError("The table of tokens has missing values. Read a CSV with keep_default_na=False.")


def sentence_numbers(tokens: pd.DataFrame) -> np.ndarray:
    """A rising number for each token's sentence, also in tables that `pd.concat` has joined, which each start at 0."""
    return (tokens["sentence"].ne(tokens["sentence"].shift()).to_numpy() | (tokens.index == 0)).cumsum()


def accuracy(gold: pd.DataFrame, chooser: choosing.Chooser | None = None) -> pd.DataFrame:
    """Analyse the tokens of a treebank afresh, and count how often we agree with the people who labelled it.

    Returns
    -------
    For each measure, the number of `tokens` that it looks at, and the share of them that are `right`.
    """
    check_tokens(gold)
    ours = analyse(gold["form"].astype(object).groupby(sentence_numbers(gold)).agg(list), chooser)
    agree = {name: ours[name].to_numpy(object) == gold[name].to_numpy(object) for name in COLUMNS[2:]}
    finite = agree["lemma"] & agree["verbform"]
    measures = {
        "lemma of a verb": agree["lemma"][gold["pos"] == "VERB"],
        "case of a word that has one": agree["case"][gold["case"] != ""],
        "part of speech": agree["pos"],
        "finite verbs found": finite[gold["verbform"] == "Fin"],
        "found finite verbs that are right": finite[ours["verbform"] == "Fin"],
    }
    if not all(map(len, measures.values())):
        raise ValueError("There is too little to measure: the treebank needs finite verbs, and words with a case.")
    return pd.DataFrame({"tokens": map(len, measures.values()), "right": map(np.mean, measures.values())}, [*measures])
