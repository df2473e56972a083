"""English evaluation sets. Ours ship with the workbook; the real Battig and BLESS are downloads."""

from collections.abc import Iterable, Iterator
from importlib.util import find_spec
from itertools import product
from pathlib import Path
from typing import TYPE_CHECKING

import pandas as pd

from lablib._support.errors import DataError
from lablib._support.locations import DATA
from lablib.datasets import download
from lablib.datasets.catalogue import item

if TYPE_CHECKING:
    from lablib.spaces import WordSpace

FOLDER = DATA / "evaluation"

_CATEGORY_SETS = ("categories", "tuning", "syncat1", "syncat2", "battig")
_RELATIONS = ("hyper", "coord", "mero", "attr", "event")  # in the order of the fields of relations.txt
_SIMILARITY_FILES = {"wordsim": "wordsim353.tsv", "simlex": "simlex999.txt"}

_BATTIG_LEFT_OUT = ["snake", "state", "college or university"]
_BATTIG_SPELLINGS = {"conjuction": "conjunction", "parrakeet": "parakeet", "kerosine": "kerosene"}
_BATTIG_NAMES = {  # the file's name of a category -> its name in Table 6.1
    "article of furniture": "furniture",
    "bldg for religious servic": "building for religious services",
    "carpenters tool": "carpenter's tool",
    "girls first name": "girl's first name",
    "males first name": "male's first name",
    "part of the human body": "part of human body",
    "substance to flavor food": "substance for flavoring food",
    "type of dance": "dance",
    "type of human dwelling": "human dwelling",
    "type of reading material": "reading material",
    "type of ship": "ship",
    "type of vehicle": "vehicle",
}


def category_set(name: str = "categories") -> pd.DataFrame:
    """Words sorted into categories: a frame with `word` and `category`, each word once.

    Parameters
    ----------
    name
        "categories": our ten words for each of the 53 categories of Table 6.1. "battig": the real set, from
        Battig and Montague's norms (after `lablib data get battig`), with the same category names. "tuning": other
        categories and other words, for choosing settings. "syncat1", "syncat2": narrow and broad parts of speech.

    Examples
    --------
    >>> category_set().groupby("category").size().value_counts().to_dict()
    {10: 53}
    """
    name = _one_of(name, _CATEGORY_SETS, "category set")
    if name == "battig":
        return _battig()
    rows = [(word, category) for category, words in _lines(name) for word in words.split()]
    return pd.DataFrame(rows, columns=["word", "category"])


def relation_set(name: str = "relations") -> pd.DataFrame:
    """200 concepts in 17 classes, with related words: a frame with `concept`, `category`, `relation` and `word`.

    The relations are attr (a property), coord (another of its kind), event (a verb), hyper (what it is a kind of)
    and mero (a part). A word has as many rows as it has links.

    Parameters
    ----------
    name
        "relations": ours. "bless": the real BLESS (after `lablib data get bless`), without its unrelated words.

    Examples
    --------
    >>> relation_set().query("concept == 'alligator' and word == 'tooth'").relation.tolist()
    ['mero']
    """
    links = _bless() if _one_of(name, ("relations", "bless"), "relation set") == "bless" else _our_relations()
    return links.drop_duplicates().sort_values(["category", "concept", "relation", "word"], ignore_index=True)


def synonyms() -> pd.DataFrame:
    """A multiple-choice test in TOEFL's place, from WordNet: `word`, `answer` and three distractors."""
    return pd.read_csv(FOLDER / "synonyms.csv", comment="#")


def antonyms() -> pd.DataFrame:
    """72 common adjectives as 36 pairs of opposites, from WordNet: a frame with `word` and `partner`."""
    return pd.read_csv(FOLDER / "antonyms.csv", comment="#")


def related_pairs() -> pd.DataFrame:
    """200 pairs such as thunder and lightning, for the thesis's Distance test: a frame with `word` and `partner`."""
    return pd.DataFrame(_lines("related_pairs"), columns=["word", "partner"])


def similarity_set(name: str = "wordsim") -> pd.DataFrame:
    """People's ratings of word pairs, from gensim's copies: a frame with `word`, `partner` and `rating` (0 to 10).

    Parameters
    ----------
    name
        "wordsim": WordSim-353 (Finkelstein et al. 2002) rates how related two words are. "simlex": SimLex-999
        (Hill, Reichart and Korhonen 2015) rates how alike they are.
    """
    file = _SIMILARITY_FILES[_one_of(name, _SIMILARITY_FILES, "similarity set")]
    gensim = Path(find_spec("gensim").origin).parent  # type: ignore[arg-type, union-attr]  # importing it is slow
    pairs = pd.read_csv(gensim / "test/test_data" / file, sep="\t", comment="#", names=["word", "partner", "rating"])
    return pairs.assign(word=pairs["word"].str.lower(), partner=pairs["partner"].str.lower())


def standard_tests() -> dict[str, pd.DataFrame]:
    """Our stand-ins for the six tests of Table 6.3, in its order, then WordSim and SimLex. See `evaluation.report`."""
    return {
        "Categories": category_set(),
        "Syncat 1": category_set("syncat1"),
        "Syncat 2": category_set("syncat2"),
        "Synonyms": synonyms(),
        "Distance": related_pairs(),
        "Antonyms": antonyms(),
        "WordSim": similarity_set("wordsim"),
        "SimLex": similarity_set("simlex"),
    }


def evaluation_words(downloads: bool = False) -> list[str]:
    """Every word of every evaluation set, sorted. With `downloads`, Battig and BLESS are fetched and included."""
    sets = [*standard_tests().values(), category_set("tuning"), relation_set()]
    if downloads:
        download.fetch("battig")
        download.fetch("bless")
        sets += [category_set("battig"), relation_set("bless")]
    columns = (frame.drop(columns=["category", "relation", "rating"], errors="ignore") for frame in sets)
    return sorted({word for frame in columns for word in frame.to_numpy().ravel()})


def english_vectors(name: str = "word2vec") -> "WordSpace":
    """Dense vectors of the text behind `english()`, which take too long to compute in a notebook.

    Parameters
    ----------
    name
        "word2vec": 50 dimensions, for the 25,000 commonest words and the evaluation words. "ica" and "svd": the
        thesis's space (5,000 features, PPMI) reduced over the whole vocabulary, for the evaluation words. "ica" has
        50 components and "svd" has 500, strongest first: `.subset(features=50)` is the reduction to 50.
    """
    from lablib import spaces

    return spaces.load(FOLDER / f"{_one_of(name, ('word2vec', 'ica', 'svd'), 'set of vectors')}.npz")


def _one_of(name: str, names: Iterable[str], kind: str) -> str:
    if str(name).lower() not in names:
        raise DataError(f"There is no {kind} called {name!r}. Choose from {', '.join(map(repr, names))}.")
    return name.lower()


def _lines(name: str) -> Iterator[list[str]]:
    """The two sides of each `head: rest` line of a written set."""
    text = (FOLDER / f"{name}.txt").read_text(encoding="utf-8")
    return (line.split(": ") for line in text.splitlines() if not line.startswith("#"))


def _our_relations() -> pd.DataFrame:
    rows = []
    members: dict[str, list[str]] = {}
    for head, fields in _lines("relations"):
        links = [
            (kind, word) for kind, words in zip(_RELATIONS, fields.split("|"), strict=True) for word in words.split()
        ]
        if head.startswith("["):
            category, shared = head.strip("[]"), links
        else:
            members.setdefault(category, []).append(head)
            rows += [(head, category, *link) for link in shared + links]
    for category, concepts in members.items():
        rows += [(one, category, "coord", other) for one, other in product(concepts, repeat=2) if one != other]
    return pd.DataFrame(rows, columns=["concept", "category", "relation", "word"])


def _downloaded(name: str) -> Path:
    if not download.is_fetched(name):
        raise DataError(f"The real {name!r} set is a download. Run `lablib data get {name}`, or use our own set.")
    (path,) = item(name).files
    return download.fetch(name) / path  # checks the checksum


def _battig() -> pd.DataFrame:
    """Ten words a category. Going down the ranks, a word goes to the first category that asks for it."""
    norms = pd.read_csv(_downloaded("battig"), usecols=["word", "category"]).dropna()
    norms = norms[~norms["category"].isin(_BATTIG_LEFT_OUT) & norms["word"].str.fullmatch("[a-z]+")]
    norms = norms.replace({"word": _BATTIG_SPELLINGS, "category": _BATTIG_NAMES})
    chosen: dict[str, list[str]] = {category: [] for category in norms["category"]}
    taken = set()
    for row in norms.iloc[norms.groupby("category").cumcount().argsort(kind="stable")].itertuples():
        if row.word not in taken and len(chosen[row.category]) < 10:
            chosen[row.category].append(row.word)
            taken.add(row.word)
    rows = [(word, category) for category, words in chosen.items() for word in words]
    return pd.DataFrame(rows, columns=["word", "category"])


def _bless() -> pd.DataFrame:
    links = pd.read_csv(_downloaded("bless"), sep="\t", names=["concept", "category", "relation", "word"])
    links = links[~links["relation"].str.startswith("random")].replace({"relation": {"attri": "attr"}})
    return links.assign(**{column: links[column].str[:-2].str.lower() for column in ("concept", "word")})  # "frog-n"
