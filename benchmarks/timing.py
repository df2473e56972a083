"""The stopwatch that every benchmark uses."""

import time
from collections.abc import Callable
from typing import TypeVar

R = TypeVar("R")


def timed(function: Callable[[], R], repeats: int = 5, budget: float = 3.0) -> tuple[float, R]:
    """The best wall-clock seconds of up to `repeats` calls, and the result. Stops repeating after `budget` seconds."""
    seconds: list[float] = []
    while True:
        start = time.perf_counter()
        result = function()
        seconds.append(time.perf_counter() - start)
        if len(seconds) == repeats or sum(seconds) > budget:
            return min(seconds), result
