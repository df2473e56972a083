"""One way to spread work over cores, or over a cluster."""

from collections.abc import Callable, Iterable, Iterator, Sized
from typing import TypeVar

from joblib import Parallel, delayed
from joblib.parallel import get_active_backend

from lablib.progress import track

T = TypeVar("T")
R = TypeVar("R")


def each(
    function: Callable[[T], R],
    items: Iterable[T],
    description: str,
    *,
    n_jobs: int | None = None,
    threads: bool = False,
) -> Iterator[R]:
    """Yield `function(item)` for each item, in order, computed in parallel under a progress bar.

    Parameters
    ----------
    n_jobs
        Number of workers. By default, that of the enclosing `joblib.parallel_config`, or else every core.
    threads
        Prefer threads to processes: right for work that releases the interpreter lock.

    Examples
    --------
    >>> list(each(abs, [-1, 2], "Measuring", n_jobs=1))
    [1, 2]
    """
    if n_jobs is None:
        n_jobs = get_active_backend()[1] or -1
    total = len(items) if isinstance(items, Sized) else None
    if total is not None and total <= 1:
        n_jobs = 1
    run = Parallel(n_jobs=n_jobs, return_as="generator", prefer="threads" if threads else None)
    return track(run(delayed(function)(item) for item in items), description, total)
