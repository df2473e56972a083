"""The one way to refuse an argument that makes no sense: `arguments.whole(n=n)` names it and says what would do."""

from collections.abc import Collection, Iterator, Sequence
from math import inf
from numbers import Integral, Real
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    import pandas as pd


def whole(*, least: int = 1, most: float = inf, optional: bool = False, **values: object) -> None:
    """Whole numbers from `least` to `most`; or None, if they are `optional`."""
    for name, value in values.items():
        if not (least <= int(value) <= most if isinstance(value, int | Integral) else optional and value is None):
            end = "up" if most == inf else f"to {most:,}"
            raise ValueError(f"{name} must be a whole number from {least:,} {end}, not {value!r}.")


def number(
    *, least: float = 0, most: float = inf, positive: bool = False, optional: bool = False, **values: Any
) -> None:
    """Finite numbers from `least` to `most`, and not 0 if they must be `positive`; or None, if they are `optional`."""
    for name, value in values.items():
        if optional and value is None:
            continue
        found = float(value) if isinstance(value, float | Real) else inf
        if not (least <= found <= most and abs(found) < inf) or (positive and not found):
            end = "" if most == inf else f" to {most:g}"
            span = f"above 0{end and ', up' + end}" if positive else f"from {least:g}{end or ' up'}"
            advice = " (0.2 for 20%)" if most == 1 and 1 < found <= 100 else ""
            raise ValueError(f"{name} must be a number {span}{advice}, not {value!r}.")


def one_of(choices: Collection[str], advice: str = "", /, **values: object) -> None:
    """Names from among `choices`. Any `advice` ends the message."""
    for name, value in values.items():
        if not (isinstance(value, str) and value in choices):
            raise ValueError(f"{name} must be one of {', '.join(map(repr, choices))}, not {value!r}. {advice}".strip())


def switch(**values: object) -> None:
    """True or False. Text is refused: even "False" would count as true."""
    for name, value in values.items():
        if isinstance(value, Collection) or value not in (True, False):
            advice = ", without quotes" if isinstance(value, str) else ""
            raise TypeError(f"{name} must be True or False{advice}, not {value!r:.60}.")


def string(**values: object) -> None:
    """Single strings."""
    for name, value in values.items():
        if not isinstance(value, str):
            raise TypeError(f"{name} must be one string, not the {type(value).__name__} {value!r:.60}.")


def strings(**value: Any) -> list[str]:
    """One flat collection of strings, as a list. A lone string is refused: it would count as its letters."""
    ((name, items),) = value.items()
    listed = _listed(items)
    if listed is None:
        raise TypeError(f"{name} must be a flat list of strings, such as ['oak', 'elm'], not {items!r:.60}.")
    return listed


def token_lists(**value: Any) -> Iterator[list[str]]:
    """One collection of lists of tokens, which is gone through only as the result is."""
    ((name, documents),) = value.items()
    for tokens in documents if _is_collection(documents) else [None]:
        listed = _listed(tokens)
        if listed is None:
            raise TypeError(
                f"{name} must be lists of tokens, such as [['a', 'dog'], ['it', 'barks']], not {documents!r:.60}. "
                "For files, use text.read(path); for strings, [text.tokenise(s) for s in strings]."
            )
        yield listed


def columns(frame: Any, needed: Sequence[str] = ()) -> "pd.DataFrame":
    """A frame with its headings in lower case. If some are `needed`: only those, and without empty rows."""
    import pandas as pd

    if not isinstance(frame, pd.DataFrame):
        raise TypeError(f"Expected a pandas DataFrame, as lablib.datasets gives it, not a {type(frame).__name__}.")
    frame = frame.rename(columns=lambda name: str(name).strip().lower())
    if not needed:
        return frame
    if any(list(frame).count(name) != 1 for name in needed):
        raise ValueError(f"The frame needs the columns {list(needed)}, once each, but has {list(frame)}.")
    frame = frame[list(needed)]
    empty = frame.isna().to_numpy()
    if len(gaps := frame.index[empty.any(axis=1) & ~empty.all(axis=1)]):
        raise ValueError(f"Row {gaps[0]} of the frame has an empty cell. Fill it in, or drop the row.")
    return frame[~empty.any(axis=1)].reset_index(drop=True)


def _listed(items: Any) -> list[str] | None:
    listed: list[Any] = list(items) if _is_collection(items) else [None]
    return listed if all(issubclass(kind, str) for kind in set(map(type, listed))) else None


def _is_collection(value: object) -> bool:
    return hasattr(value, "__iter__") and not isinstance(value, str | bytes)
