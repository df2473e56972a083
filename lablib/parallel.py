"""One way to spread work over cores, or over a cluster."""

from collections.abc import Callable, Iterable, Iterator, Sized
from contextlib import ExitStack, contextmanager
from typing import Any, TypeVar

from joblib import Parallel, cpu_count, delayed, parallel_config
from joblib.parallel import get_active_backend

from lablib._support.errors import LablibError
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


@contextmanager
def cluster(scheduler: str | None = None, *, workers: int | None = None, **options: Any) -> Iterator[Any]:
    """Within this `with` block, whatever `each` spreads over cores goes to a Dask cluster. Yields Dask's `Client`.

    Parameters
    ----------
    scheduler
        The address of a running cluster, such as "tcp://head:8786". Without one, a cluster of `workers` processes
        (by default, one for each core) runs on this machine for the length of the block, closed to other machines.
    options
        Passed to `Client`: `security`, say, or `timeout`.
    """
    if workers is not None and (scheduler is not None or not isinstance(workers, int) or workers < 1):
        raise ValueError("Give either a scheduler's address or a number of local `workers`, 1 or more.")
    try:
        from distributed import Client, LocalCluster
    except ImportError as error:
        raise LablibError('A cluster needs Dask. Install it with `pip install "dask[distributed]"`.') from error
    with ExitStack() as stack:
        target = scheduler or stack.enter_context(
            LocalCluster(
                n_workers=workers or cpu_count(), threads_per_worker=1, host="127.0.0.1", dashboard_address=None
            )
        )
        try:
            client = stack.enter_context(Client(target, **options))
        except OSError as error:
            raise LablibError(f"No Dask scheduler answers at {target}. Start one with `dask scheduler`.") from error
        stack.enter_context(parallel_config(backend="dask", client=client))
        yield client
