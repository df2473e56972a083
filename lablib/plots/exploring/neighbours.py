"""The neighbour explorer: its data, and the table that stands in for it."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from html import escape
from itertools import chain
from typing import Any

from lablib import text
from lablib._support import arguments
from lablib.plots.exploring import lists
from lablib.plots.exploring.page import Explorer, checked_glosses
from lablib.spaces import WordSpace, measures, vocabulary


def explorer(
    named: Mapping[str, WordSpace], word: str | None, words: Any, glosses: Any, measure: Any, n: int
) -> Explorer:
    """`lablib.plots.spaces.explorer`, for spaces that have their names."""
    arguments.whole(n=n, most=100)
    glosses = checked_glosses(glosses)
    kinds = list(map(measures.measure_name, [measure] if isinstance(measure, str) else measure))
    arguments.whole(measures=len(kinds))
    word = next(iter(named.values())).words[0] if word is None else word
    arguments.string(word=word)
    asked = list(dict.fromkeys([word.strip(), *arguments.strings(words=vocabulary.as_list(words))]))
    most = lists.MOST_NEIGHBOURS // (max(n, 10) * len(named) * len(kinds))
    if len(asked) > most:
        raise ValueError(
            f"This explorer has room for {most:,} words, not {len(asked):,}. Give fewer words, spaces or measures."
        )

    views = []
    for name, space in named.items():
        meant = _meant(space, asked, glosses)
        for kind in kinds:
            title = name if len(kinds) == 1 else kind if len(named) == 1 else f"{name}, {kind}"
            views.append({"name": title, **_view(space, meant, most, n, kind)})
    caption, rows = _stand_in(views[0], asked[0], glosses)
    return Explorer("neighbours", {"start": asked[0], **_numbered(views, glosses)}, caption, rows)


def _meant(space: WordSpace, asked: Sequence[str], glosses: Mapping[str, str]) -> dict[str, list[str]]:
    """The words of the space that each typed word names: itself in any case, with a language tag, or by a gloss."""
    meant = {typed: [word] if (word := vocabulary.spelled(typed, space)) in space else [] for typed in asked}
    if lacking := {text.fold(typed).strip(): found for typed, found in meant.items() if not found}:
        for word in space.words:
            gloss = glosses.get(word, "")
            for name in {word, word.partition(":")[2], gloss, *gloss.split("/")} - {""}:
                lacking.get(text.fold(name).strip(), []).append(word)
    return meant


def _view(space: WordSpace, meant: Mapping[str, list[str]], most: int, n: int, measure: str) -> dict[str, Any]:
    """One space under one measure. Its `faults` say why a word that was asked for has no list."""
    stored = lists.stored(space, list(chain(*meant.values())), most, n, measure)
    held = {each.word for each in stored}
    faults = {
        typed: f"{typed!r} has no neighbours: it is all zeros." if found else f"{typed!r} is not in this space."
        for typed, found in meant.items()
        if held.isdisjoint(found)
    }
    start = next(iter(meant))
    if start and not meant[start] and (near := vocabulary.Vocabulary(space.words, "words").near(start)):
        faults[start] += f" It has {' and '.join(map(repr, near))}."
    return {
        "score": "cosine" if measure == "cosine" else "distance",
        "size": len(space),
        "complete": len(stored) == int((measures.Vectors(space.matrix).lengths > 0).sum()),
        "explained": lists.has_contexts(space),
        "faults": list(faults.items()),
        "lists": stored,
    }


def _numbered(views: list[dict[str, Any]], glosses: Mapping[str, str]) -> dict[str, Any]:
    """The views with a number for each word. The words that they use most get the shortest."""
    uses = Counter(
        name
        for view in views
        for each in view["lists"]
        for name in chain([each.word], each.contexts, each.words, *each.reasons)
    )
    place = {name: i for i, (name, _) in enumerate(uses.most_common())}

    def numbers(names: Iterable[str]) -> list[int]:
        return [place[name] for name in names]

    def packed(each: lists.Neighbours) -> list[Any]:
        reasons = list(map(numbers, each.reasons))
        return [place[each.word], numbers(each.contexts), numbers(each.words), each.scores, reasons]

    return {
        "names": list(place),
        "glosses": {i: glosses[name] for name, i in place.items() if name in glosses},
        "views": [{**view, "lists": list(map(packed, view["lists"]))} for view in views],
    }


def _stand_in(view: dict[str, Any], start: str, glosses: Mapping[str, str]) -> tuple[str, str]:
    """The caption and the rows of a table of the first word's neighbours."""
    if fault := dict(view["faults"]).get(start):
        return fault, ""
    first = view["lists"][0]

    def label(word: str) -> str:
        return f"{word} ({glosses[word]})" if word in glosses else word

    def row(tag: str, *cells: str) -> str:
        shown = cells if view["explained"] else cells[:2]
        return "<tr>" + "".join(f'<{tag} style="text-align:left">{escape(cell)}</{tag}>' for cell in shown) + "</tr>"

    rows = [
        row("td", label(word), f"{score:.2f}", ", ".join(map(label, reasons)))
        for word, score, reasons in zip(first.words, first.scores, first.reasons, strict=True)
    ]
    heading = row("th", "neighbour", view["score"], "strongest shared contexts")
    return f"The words nearest to “{label(first.word)}”.", heading + "".join(rows)
