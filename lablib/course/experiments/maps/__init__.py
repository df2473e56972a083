"""The thesis's maps: of languages (5.4), of categories and relations (6.6.4), and of adjectives (6.3.2)."""

from collections.abc import Iterator

from lablib import datasets, morphology
from lablib.course.experiments.maps import adjectives, languages, words
from lablib.course.findings import Row


def findings(full: bool = False) -> Iterator[Row]:
    """Figures 5.4, 5.5, 6.2 and 6.8-6.10. The maps of Battig and BLESS are stored, and `full` trains them again."""
    yield from languages.findings(morphology.variables(morphology.segment_all(datasets.udhr())))
    counts = datasets.english()
    runs = adjectives.runs(counts)
    yield from adjectives.findings(runs)
    yield adjectives.on_a_smaller_map(counts, runs)
    yield from words.findings(words.runs(counts, *words.real_sets()) if full else words.stored_runs())
