"""The verb paper's experiments, repeated over seeds, and the comparisons that it left open."""

from lablib.course.experiments.verbs.claims import findings, lead, unseen_classes
from lablib.course.experiments.verbs.repeats import (
    OURS,
    PAPER,
    clusterings,
    encoded,
    paired_tests,
    runs,
    scores,
    summary,
)
from lablib.course.experiments.verbs.stored import readings, stored_runs, vector_correlations
from lablib.course.experiments.verbs.structure import (
    CAUSE_AND_EFFECT,
    closeness,
    cognitive_and_social,
    continuum,
    pair_correlation,
    pair_correlations,
    partner_ranks,
    published_groups,
)
from lablib.course.experiments.verbs.tuning import STAND_INS, search

__all__ = [
    "CAUSE_AND_EFFECT",
    "OURS",
    "PAPER",
    "STAND_INS",
    "closeness",
    "clusterings",
    "cognitive_and_social",
    "continuum",
    "encoded",
    "findings",
    "lead",
    "pair_correlation",
    "pair_correlations",
    "paired_tests",
    "partner_ranks",
    "published_groups",
    "readings",
    "runs",
    "scores",
    "search",
    "stored_runs",
    "summary",
    "unseen_classes",
    "vector_correlations",
]
