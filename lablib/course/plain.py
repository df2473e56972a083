"""Plain data as JSON. Reading it runs no code, so it is safe for what comes out of a sandbox.

Anything but None, a bool, a number, a string or a list is written as `{tag: content}`. NumPy and pandas are
imported only for a value that needs them, since that is most of what a sandbox costs.
"""

import json
import sys
from collections import Counter, deque
from collections.abc import Callable, Mapping, Set
from dataclasses import dataclass
from typing import Any


@dataclass(frozen=True, repr=False)
class Opaque:
    """Stands for an object that is not plain data."""

    kind: str

    def __repr__(self) -> str:
        return f"<{self.kind}>"


def dumps(value: Any) -> str:
    """`value` as JSON.

    Examples
    --------
    >>> dumps({"a": (1, 2.5)})
    '{"dict":[["a",{"tuple":[1,2.5]}]]}'
    """
    return json.dumps(_encode(value), separators=(",", ":"))


def loads(text: str | bytes) -> Any:
    """The value that `dumps` wrote. Text from anywhere else may raise any exception."""
    return json.loads(text, object_hook=_decode)


def _encode(value: Any) -> Any:
    numpy, pandas = sys.modules.get("numpy"), sys.modules.get("pandas")
    if numpy and isinstance(value, numpy.generic) and value.dtype.kind in "biufc":
        return {"scalar": [value.dtype.name, _encode(value.item())]}
    if value is None or isinstance(value, bool | int | float | str):
        return value
    if isinstance(value, list | range | deque):
        return [_encode(item) for item in value]
    for kind, tag in ((tuple, "tuple"), (frozenset, "frozenset"), (Set, "set")):
        if isinstance(value, kind):
            return {tag: [_encode(item) for item in value]}
    if isinstance(value, Mapping):
        pairs = [[_encode(key), _encode(item)] for key, item in value.items()]
        return {"counter" if isinstance(value, Counter) else "dict": pairs}
    if isinstance(value, bytes | bytearray):
        return {"bytes": value.hex()}
    if isinstance(value, complex):
        return {"complex": [value.real, value.imag]}
    if value is ...:
        return {"ellipsis": None}
    if pandas and isinstance(value, pandas.DataFrame):
        return {"frame": _encode([[column.to_numpy() for _, column in value.items()], value.index, value.columns])}
    if pandas and isinstance(value, pandas.Series):
        return {"series": _encode([value.to_numpy(), value.index, value.name])}
    if pandas and isinstance(value, pandas.Index):
        return {"index": _encode([value.tolist(), list(value.names)])}
    if numpy and hasattr(type(value), "__array__"):
        array = numpy.asarray(value)
        dtype = array.dtype.name if array.dtype.kind in "biufc" else "str" if array.dtype.kind == "U" else "object"
        return {"array": [dtype, list(array.shape), _encode(array.ravel().tolist())]}
    return {"opaque": type(value).__name__}


def _array(dtype: str, shape: list[int], items: list[Any]) -> Any:
    import numpy as np

    if dtype == "str":
        return np.array(items, dtype=str).reshape(shape)
    if dtype != "object" and np.dtype(dtype).kind not in "biufc":
        raise ValueError(f"An array of {dtype} is not plain data.")
    return np.fromiter(items, dtype, len(items)).reshape(shape)


def _index(labels: list[Any], names: list[Any]) -> Any:
    import pandas as pd

    if len(names) > 1:
        return pd.MultiIndex.from_tuples(labels, names=names)
    return pd.Index(labels, name=names[0], tupleize_cols=False)


def _series(values: Any, index: Any, name: Any) -> Any:
    import pandas as pd

    return pd.Series(values, index=index, name=name)


def _frame(values: list[Any], index: Any, columns: Any) -> Any:
    import pandas as pd

    return pd.DataFrame(dict(enumerate(values)), index=index).set_axis(columns, axis="columns")


_READERS: dict[str, Callable[[Any], Any]] = {
    "tuple": tuple,
    "set": set,
    "frozenset": frozenset,
    "dict": dict,
    "counter": lambda pairs: Counter(dict(pairs)),
    "bytes": bytes.fromhex,
    "complex": lambda parts: complex(*parts),
    "ellipsis": lambda _: ...,
    "opaque": lambda kind: Opaque(str(kind)),
    "scalar": lambda parts: _array(parts[0], [], [parts[1]])[()],
    "array": lambda parts: _array(*parts),
    "index": lambda parts: _index(*parts),
    "series": lambda parts: _series(*parts),
    "frame": lambda parts: _frame(*parts),
}


def _decode(tagged: dict[str, Any]) -> Any:
    ((tag, content),) = tagged.items()
    return _READERS[tag](content)
