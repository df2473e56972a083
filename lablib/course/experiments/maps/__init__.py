"""The thesis's maps: of languages (5.4), of categories and relations (6.6.4), and of adjectives (6.3.2)."""

from collections.abc import Iterator

from lablib import datasets, morphology
from lablib.course.experiments.maps import adjectives, languages, words
from lablib.course.findings import Finding


def findings(full: bool = False) -> Iterator[Finding]:
    """Figures 5.4, 5.5, 6.2 and 6.8-6.10. Nothing here is long, so `full` changes nothing."""
    yield from languages.findings(morphology.variables(morphology.segment_all(datasets.udhr())))
    counts = datasets.english()
    yield from adjectives.findings(adjectives.runs(counts))
    yield from words.findings(*words.real_runs(counts))
