"""A run derives its pictures and its dice from one number."""

from secrets import randbits

from lablib._support import arguments


def as_seed(seed: int | None) -> int:
    """The seed itself, or a fresh one for None."""
    arguments.whole(seed=seed, least=0, optional=True)
    return randbits(32) if seed is None else int(seed)
