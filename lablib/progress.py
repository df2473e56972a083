"""Progress bars that appear only once a wait becomes noticeable."""

import sys
from collections.abc import Iterable, Iterator
from contextlib import closing
from typing import Any, TypeVar

T = TypeVar("T")

WIDGET = "application/vnd.jupyter.widget-view+json"
_PATIENCE = 0.7  # seconds before a bar appears


def track(items: Iterable[T], description: str, total: int | None = None) -> Iterator[T]:
    """Yield `items`, with a bar in a notebook or a terminal and nothing anywhere else.

    Examples
    --------
    >>> sum(track(range(4), "Adding"))
    6
    """
    options: dict[str, Any] = {"desc": description, "total": total, "leave": False}
    if "IPython" in sys.modules and hasattr(sys.modules["IPython"].get_ipython(), "kernel"):
        yield from _widget_bar(items, options)
    else:
        from tqdm import tqdm

        yield from tqdm(items, delay=_PATIENCE, disable=None, **options)


def _widget_bar(items: Iterable[T], options: dict[str, Any]) -> Iterator[T]:
    from IPython.display import display
    from tqdm.notebook import tqdm

    bar = tqdm(items, display=False, **options)
    bar.displayed = True  # we show it ourselves
    shown = False
    with closing(bar.container):  # tqdm would leave a red bar behind a loop that ends early
        for item in bar:
            if not shown and bar.format_dict["elapsed"] > _PATIENCE:
                # Without a text form, the bar is invisible to nbval, so a slower machine stores the same output.
                display({WIDGET: bar.container._repr_mimebundle_()[WIDGET]}, raw=True)
                shown = True
            yield item
