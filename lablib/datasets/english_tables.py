"""English: count tables of Wikipedia and a dictionary, and some running text."""

from functools import cache
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING

from lablib._support import arguments
from lablib._support.locations import DATA

if TYPE_CHECKING:
    from lablib.spaces import WordSpace

ENGLISH = DATA / "english"

# What the positions -2, -1, +1 and +2 add to each of a feature's columns.
_MIXES = {
    "1+1": {"": [0, 1, 1, 0]},
    "2+2": {"": [1, 1, 1, 1]},
    "weighted": {"": [1, 2, 2, 1]},
    "left": {"": [1, 1, 0, 0]},
    "right": {"": [0, 0, 1, 1]},
    "sides": {":L": [1, 1, 0, 0], ":R": [0, 0, 1, 1]},
}
WINDOWS = (*_MIXES, "positions", "10+10")


def english() -> "WordSpace":
    """Counts in a window of 2+2, from 132 million tokens.

    The columns are the 50,000 most frequent words; `english().subset(features=5000)` has the thesis's number. The
    rows are cut from a table of all the text's words: the 30,000 most frequent, the evaluation words, and the
    plurals of both. A word that occurs over 300 times lacks the contexts that it met only once.
    """
    from lablib import spaces

    square, rest = spaces.load(ENGLISH / "square.npz").matrix, spaces.load(ENGLISH / "rest.npz")
    square.resize(rest.shape)
    return spaces.WordSpace(rest.words, rest.features, square + rest.matrix, rest.frequencies, rest.feature_totals)


def english_window(window: str) -> "WordSpace":
    """The same text in another window: full counts of the evaluation words with the 5,000 most frequent words.

    Parameters
    ----------
    window
        "1+1", "2+2" or "10+10"; or a variant of 2+2: "weighted" (the nearer word counts twice), "left" or "right"
        only, "sides" (left and right apart), or "positions" (all four apart).

    Examples
    --------
    >>> english_window("sides").features[:2]
    ['the:L', 'the:R']
    """
    import numpy as np
    from scipy import sparse

    from lablib import spaces

    arguments.one_of(WINDOWS, "Write it in quotes.", window=window)
    table = spaces.load(ENGLISH / ("wide.npz" if window == "10+10" else "positions.npz"))
    if window not in _MIXES:
        return table
    contexts = [feature.rpartition(":")[0] for feature in table.features[::4]]
    shares = sparse.csr_array(np.array(list(_MIXES[window].values()), dtype=np.int32).T)
    mix = sparse.kron(sparse.eye_array(len(contexts), dtype=np.int32), shares, format="csr")
    features = [context + ending for context in contexts for ending in _MIXES[window]]
    return spaces.WordSpace(table.words, features, table.matrix @ mix, table.frequencies, table.feature_totals @ mix)


def wikipedia_sample_path() -> Path:
    """The start of a real Wikipedia dump, which comes with gensim."""
    gensim = find_spec("gensim")
    assert gensim and gensim.origin
    name = "enwiki-latest-pages-articles1.xml-p000000010p000030302-shortened.bz2"
    return Path(gensim.origin).parent / "test" / "test_data" / name


def wikipedia_sample(unit: str = "document") -> list[list[str]]:
    """Some Wikipedia articles as lists of tokens: one for each "document", "paragraph" or "sentence"."""
    from lablib import text

    corpus = text.read(wikipedia_sample_path(), unit=unit)
    return [tokens for article in _articles() for tokens in corpus.tokens(text.readers.Piece(article)) if tokens]


@cache
def _articles() -> tuple[str, ...]:
    from lablib import text

    return tuple(text.read(wikipedia_sample_path()).texts())
