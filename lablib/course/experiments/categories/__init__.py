"""The experiments of sections 6.5 and 6.6: which human categories ICA and LDA find, and which word sets recur."""

from lablib.course.experiments.categories.claims import EASY, HARD, beside_published, findings
from lablib.course.experiments.categories.methods import counts, labellings, neighbourhoods, ppmi, recommended
from lablib.course.experiments.categories.results import (
    by_threshold,
    how_often,
    scores,
    select,
    separation,
    stored,
    summary,
)

__all__ = [
    "EASY",
    "HARD",
    "beside_published",
    "by_threshold",
    "counts",
    "findings",
    "how_often",
    "labellings",
    "neighbourhoods",
    "ppmi",
    "recommended",
    "scores",
    "select",
    "separation",
    "stored",
    "summary",
]
