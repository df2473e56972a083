"""From a table of tokens to the count tables of the three experiments."""

import os
from collections.abc import Sequence
from dataclasses import dataclass, fields
from pathlib import Path

import numpy as np
import pandas as pd
from scipy import sparse

from lablib import spaces
from lablib._support import arguments
from lablib.spaces import WordSpace
from lablib.verbs.lexicon import CASES
from lablib.verbs.tokens import check_tokens, sentence_numbers

# The paper names the kinds of feature and gives their number. With Finnish's fifteen cases, they come to its 21.
FEATURES = (*CASES, "Inf1", "Inf3", "Adverb", "Adposition", "Digit", "Punct")
POSITIONS = (-1, 1, 2)

_NOUN_WINDOW = 5
_OFTEN = 20  # the paper's threshold for a verb to describe nouns; ours too for a form to get a row
_FEWEST = 500


@dataclass(frozen=True, repr=False)
class VerbCounts:
    """What stands around some verbs. Each table is a `WordSpace` of counts, with the commonest words first.

    Attributes
    ----------
    morphosyntax
        Verbs by `FEATURES` at `POSITIONS` ("Ill:+1"), around finite forms. Its `frequencies` count those forms.
    forms
        The same for each common finite form on its own. A row is named by verb and form: "ampua ammuttiin".
    nouns
        Verbs by nouns at `POSITIONS` ("poliisi:-1"), around finite forms: a block of all the nouns per position.
    noun_verbs
        Nouns by the verbs within five tokens of them.
    neighbours
        Verbs by the word forms up to two tokens away, by position ("ja:-2"), around all of a verb's forms.
    lemmas
        Verbs by the lemmas within five tokens, around all of a verb's forms.
    """

    morphosyntax: WordSpace
    forms: WordSpace
    nouns: WordSpace
    noun_verbs: WordSpace
    neighbours: WordSpace
    lemmas: WordSpace

    def __repr__(self) -> str:
        return "\n".join(f"{field.name}: {getattr(self, field.name)}" for field in fields(self))

    def __getitem__(self, table: str) -> WordSpace:
        """A table by its name."""
        arguments.one_of([field.name for field in fields(self)], table=table)
        return getattr(self, table)

    def save(self, folder: str | os.PathLike[str]) -> None:
        """Write the tables into a folder, one file each."""
        Path(folder).mkdir(parents=True, exist_ok=True)
        for field in fields(self):
            getattr(self, field.name).save(Path(folder, f"{field.name}.npz"))

    @classmethod
    def load(cls, folder: str | os.PathLike[str]) -> "VerbCounts":
        """Read what `save` wrote."""
        return cls(*(spaces.load(Path(folder, f"{field.name}.npz")) for field in fields(cls)))


def features(tokens: pd.DataFrame) -> pd.DataFrame:
    """Which of the 21 `FEATURES` each token has. A token may have none, or two: an infinitive can have a case."""
    check_tokens(tokens)
    digit = tokens["form"].astype("category").str.fullmatch(r"\d[\d\W]*").astype(bool)
    marks = {case: (tokens["case"] == case) & ~digit for case in CASES}  # 15 shows no case, whatever a treebank says
    marks |= {name: tokens["verbform"] == name for name in ("Inf1", "Inf3")}
    marks |= {"Adverb": tokens["pos"] == "ADV", "Adposition": tokens["pos"] == "ADP"}
    return pd.DataFrame(marks | {"Digit": digit, "Punct": tokens["pos"] == "PUNCT"})


def count(tokens: pd.DataFrame, n_verbs: int = 600, n_nouns: int = 10_000) -> VerbCounts:
    """Count what stands around the verbs with the most finite forms. No context crosses a sentence's edge.

    Examples
    --------
    >>> from lablib.verbs import analyse
    >>> count(analyse("Lapset ajoivat kaupunkiin.")).morphosyntax.contexts("ajaa").to_dict()
    {'Nom:-1': 1, 'Ill:+1': 1, 'Punct:+2': 1}
    """
    marks = features(tokens)
    arguments.whole(n_verbs=n_verbs, n_nouns=n_nouns)
    lemma, finite = pd.Categorical(tokens["lemma"]), (tokens["verbform"] == "Fin").to_numpy()
    is_verb, is_noun = (tokens["pos"] == "VERB").to_numpy(), tokens["pos"].isin(["NOUN", "PROPN"]).to_numpy()
    if not finite.any() or not is_noun.any():
        raise ValueError("The text needs at least one finite verb and one noun. Is it Finnish?")
    form = pd.Categorical(tokens["form"])
    lower, names = pd.factorize(form.categories.str.lower(), sort=True)
    form = pd.Categorical.from_codes(lower[form.codes], names)
    sentence = sentence_numbers(tokens)

    verbs, nouns = _commonest(lemma[finite])[:n_verbs], _commonest(lemma[is_noun])[:n_nouns]
    finite_verbs, all_verbs = _Marks.of(lemma, verbs, finite), _Marks.of(lemma, verbs, is_verb)
    noun_marks = _Marks.of(lemma, nouns, is_noun)
    feature_marks = _Marks(sparse.csr_array(marks.to_numpy()).astype(np.int32), list(FEATURES))
    counted = finite_verbs.table.sum(axis=1) > 0
    pairs = np.full(len(tokens), None, dtype=object)
    pairs[counted] = np.asarray(lemma[counted], dtype=object) + " " + np.asarray(form[counted], dtype=object)
    named = pd.Categorical(pairs)
    window = [offset for offset in range(-_NOUN_WINDOW, _NOUN_WINDOW + 1) if offset]
    return VerbCounts(
        morphosyntax=_around(finite_verbs, feature_marks, sentence, POSITIONS),
        forms=_around(_Marks.of(named, _commonest(named, _OFTEN)), feature_marks, sentence, POSITIONS),
        nouns=_around(finite_verbs, noun_marks, sentence, POSITIONS),
        noun_verbs=_around(
            noun_marks, _Marks.of(lemma, _commonest(lemma[is_verb], _OFTEN), is_verb), sentence, window, apart=False
        ),
        neighbours=_shared(_around(all_verbs, _Marks.of(form, _commonest(form)), sentence, (-2, -1, 1, 2))),
        lemmas=_shared(_around(all_verbs, _Marks.of(lemma, _commonest(lemma)), sentence, window, apart=False)),
    )


@dataclass(frozen=True)
class _Marks:
    """A table of tokens by names, with a 1 where the token is or has what the name says."""

    table: sparse.csr_array
    names: list[str]

    @classmethod
    def of(cls, values: pd.Categorical, names: list[str], where: np.ndarray | bool = True) -> "_Marks":
        codes = values.set_categories(names).codes
        marked = (codes >= 0) & where
        cells = np.ones(marked.sum(), np.int32), codes[marked].astype(np.int32), np.append(0, marked.cumsum())
        return cls(sparse.csr_array(cells, shape=(len(codes), len(names))), names)


def _around(
    centres: _Marks, others: _Marks, sentence: np.ndarray, offsets: Sequence[int], apart: bool = True
) -> WordSpace:
    """How often each of `others` stands at each offset from each of `centres`."""
    at = np.flatnonzero(np.diff(centres.table.indptr))
    blocks = []
    for offset in offsets:
        here = at[(at + offset >= 0) & (at + offset < len(sentence))]
        here = here[sentence[here] == sentence[here + offset]]
        blocks.append(centres.table[here].T.tocsr() @ others.table[here + offset])
    names = [f"{name}:{offset:+}" for offset in offsets for name in others.names] if apart else others.names
    matrix = sparse.hstack(blocks, format="csr") if apart else sum(blocks[1:], blocks[0])
    return WordSpace(centres.names, names, matrix, centres.table.sum(axis=0))


def _shared(space: WordSpace) -> WordSpace:
    """Without the features that only one or two verbs have, which are most of them and link hardly any verbs."""
    users = (space.matrix > 0).sum(axis=0)
    return space.subset(features=[space.features[i] for i in np.flatnonzero(users >= min(3, users.max()))])


def _commonest(values: pd.Categorical, at_least: int = 1) -> list[str]:
    """By falling frequency, then by the alphabet. Rarer ones than `at_least` make up the number in a short text."""
    counts = values.value_counts()
    ranked = sorted(counts[counts > 0].items(), key=lambda item: (-item[1], item[0]))
    return [name for rank, (name, count) in enumerate(ranked) if count >= at_least or rank < _FEWEST]
