"""Finding words in a list of them, and saying what is wrong when one is not there."""

from collections import Counter
from collections.abc import Container, Hashable, Iterable
from difflib import get_close_matches
from functools import cached_property
from typing import Any, NoReturn

import numpy as np

from lablib._support.errors import LablibError
from lablib.text.tokens import fold

Choice = Iterable[str] | int | None


class UnknownWord(LablibError, KeyError):
    """A word is not in the space. The message offers near spellings."""

    def __str__(self) -> str:
        return str(self.args[0])  # KeyError would put it in quotes


class Names(list[str]):
    """Strings that are known to differ, in a list that cannot be changed: sorting it would mislabel every row."""

    def _refuse(self, *_: Any, **__: Any) -> NoReturn:
        raise TypeError("A space's words and features cannot be changed. Work on a copy: list(space.words).")

    append = extend = insert = remove = pop = clear = sort = reverse = _refuse
    __setitem__ = __delitem__ = __iadd__ = __imul__ = _refuse

    def __reduce__(self) -> tuple[Any, ...]:
        return Names, (list(self),)

    def take(self, positions: np.ndarray) -> "Names":
        """The names at some distinct positions."""
        return Names(map(self.__getitem__, positions.tolist()))


class Vocabulary:
    """The names of a table's rows or columns, each with its position."""

    def __init__(self, names: Iterable[Any], what: str) -> None:
        self.what = what
        if not isinstance(names, Names):
            names = as_list(names)
            if what == "words" and (odd := [name for name in names if not isinstance(name, str)]):
                raise TypeError(
                    f"The words must be strings, and {odd[0]!r} is not. (pandas reads words such as 'null' as NaN "
                    "unless you pass keep_default_na=False.)"
                )
            names = Names(map(str, names))
            if len(set(names)) < len(names):
                repeated = [name for name, n in Counter(names).items() if n > 1]
                raise ValueError(f"The {what} must all differ, but these are repeated: {repeated[:5]}.")
        self.names = names

    @cached_property
    def position(self) -> dict[str, int]:
        return {name: i for i, name in enumerate(self.names)}

    def find(self, names: Iterable[str]) -> np.ndarray:
        """The positions of some names."""
        names = as_list(names)
        missing = [name for name in names if name not in self.position]
        if missing:
            near = self.near(str(missing[0]))
            place = "in the vocabulary" if self.what == "words" else "among the features"
            raise UnknownWord(
                f"{missing[0]!r} is not {place}."
                + (f" Did you mean {' or '.join(map(repr, near))}?" if near else "")
                + (f" Missing too: {', '.join(map(repr, missing[1:6]))}" if missing[1:] else "")
                + (f" and {len(missing) - 6:,} more." if missing[6:] else "." * len(missing[1:2]))
            )
        return np.array([self.position[name] for name in names], dtype=np.intp)

    def choose(self, choice: Choice) -> np.ndarray:
        """The positions of all the names, of the first so many, or of those listed, each once."""
        if choice is None:
            return np.arange(len(self.names))
        if isinstance(choice, int | np.integer):
            found = np.arange(min(choice, len(self.names)))
        else:
            found = self.find(dict.fromkeys(as_list(choice)))
        if not len(found):
            raise ValueError(f"That selects no {self.what}. Give at least one.")
        return found

    def near(self, name: str) -> list[str]:
        """Up to three names that are spelled much like `name`."""
        name = fold(name).strip()
        if name in self.position:
            return [name]
        if self.what == "words" and all(":" in each for each in self.names):
            return self._near_tagged(name)
        return self._near(name)

    def _near_tagged(self, name: str) -> list[str]:
        """A language's tag is no part of a spelling: "goverment" is nearer to "en:government" than to "en:movement"."""
        tag, _, typed = name.rpartition(":")
        names = [each for each in self.names if each.startswith(f"{tag}:")] or self.names
        bare = [each.partition(":")[2] for each in names]
        nearest = [typed] if typed in bare else Vocabulary(dict.fromkeys(bare), self.what)._near(typed)[:1]
        return [each for each, word in zip(names, bare, strict=True) if word in nearest]

    def _near(self, name: str) -> list[str]:
        swaps = (name[:i] + name[i + 1] + name[i] + name[i + 2 :] for i in range(min(len(name), 50) - 1))
        swapped = [swap for swap in swaps if swap in self.position]  # the commonest slip, which difflib rates low
        letters = set(name)
        alike = [n for n in self.names if abs(len(n) - len(name)) < 3 and len(letters.symmetric_difference(n)) < 5]
        return list(dict.fromkeys(swapped + get_close_matches(name, alike, n=3, cutoff=0.7)))[:3]


def as_list(names: Iterable[str]) -> list[str]:
    """A list of names. One string is one name, and a set is sorted so that results repeat."""
    if isinstance(names, str):
        return [names]
    if not isinstance(names, Iterable):
        raise TypeError(f"Expected a list of words, or a whole number of them, not {names!r}.")
    listed = sorted(names) if isinstance(names, set | frozenset) else list(names)
    for name in listed:
        if not isinstance(name, Hashable):
            raise TypeError(f"Expected one word, not the {type(name).__name__} {name!r:.60}. Take its words in turn.")
    return listed


def spelled(word: str, known: Container[str]) -> str:
    """A typed word as it is `known`: as it stands, or else folded as tokens are. An unknown word stays as typed."""
    word = word.strip()
    if word in known:
        return word
    forms = fold(word), fold(word, "tr" if "I" in word else None), word.capitalize()  # some vectors keep case
    return next((form for form in forms if form in known), word)
