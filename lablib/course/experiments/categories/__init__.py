"""The experiments of sections 6.5 and 6.6: which human categories ICA and LDA find, and which word sets recur."""

from lablib.course.experiments.battig import EASY, HARD
from lablib.course.experiments.categories.claims import findings
from lablib.course.experiments.categories.figures import beside_published
from lablib.course.experiments.categories.methods import titled
from lablib.course.experiments.categories.results import (
    by_threshold,
    how_often,
    scores,
    select,
    separation,
    share_found,
    stored,
    summary,
)
from lablib.course.experiments.categories.senses import both_senses, merge_words
from lablib.course.experiments.categories.tables import (
    counts,
    labellings,
    neighbourhoods,
    ppmi,
    ppmi_within,
    recommended,
    thinned,
)

__all__ = [
    "EASY",
    "HARD",
    "beside_published",
    "both_senses",
    "by_threshold",
    "counts",
    "findings",
    "how_often",
    "labellings",
    "merge_words",
    "neighbourhoods",
    "ppmi",
    "ppmi_within",
    "recommended",
    "scores",
    "select",
    "separation",
    "share_found",
    "stored",
    "summary",
    "thinned",
    "titled",
]
