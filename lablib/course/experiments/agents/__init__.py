"""The experiments of thesis 7.4 and of notebooks 14 and 15 (`runs`), and the thesis's claims on them (`judging`)."""

from lablib.course.experiments.agents.judging import by_reading, claims, findings, stored
from lablib.course.experiments.agents.runs import (
    conversations,
    last_success,
    late_failures,
    likelihood,
    lineages,
    overlaps,
    populations,
    radii,
    readings,
    rules,
)

__all__ = [
    "by_reading", "claims", "conversations", "findings", "last_success", "late_failures", "likelihood", "lineages",
    "overlaps", "populations", "radii", "readings", "rules", "stored",
]  # fmt: skip
