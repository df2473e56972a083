"""The workbook's machinery: checks, exercises, editions, grading, replication and the command line."""

from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from lablib.course.checks import check

__all__ = ["check"]


def __getattr__(name: str) -> Any:
    # On first use, so that the command line starts without NumPy and pandas.
    if name == "check":
        from lablib.course.checks import check

        return check
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
