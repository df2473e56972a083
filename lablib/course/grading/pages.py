"""The feedback pages and the summary."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache

from jinja2 import Environment, PackageLoader, StrictUndefined
from markdown_it import MarkdownIt
from markupsafe import Markup

from lablib.course.grading.assignment import Sheet
from lablib.course.grading.batch import Row


@dataclass(frozen=True)
class Tally:
    """How a class did on one exercise: the number of students with each status, and with each hint."""

    sheet: Sheet
    name: str
    statuses: Counter[str]
    hints: Counter[str]


def tallies(rows: Sequence[Row]) -> list[Tally]:
    """A tally for each exercise of the notebooks that were handed in, in the order of the course."""
    found: dict[tuple[Sheet, str], Tally] = {}
    for row in rows:
        if row.sheet and row.file:
            for name, mark in row.marks.items():
                tally = found.setdefault((row.sheet, name), Tally(row.sheet, name, Counter(), Counter()))
                tally.statuses[mark.verdict.status] += name not in row.lacks
                tally.hints.update(filter(None, [mark.verdict.hint]))
    return sorted(found.values(), key=lambda tally: tally.sheet.name)


def feedback(rows: Sequence[Row]) -> str:
    """One student's page. It holds no model answer and no seed, so it can be handed back."""
    return _templates().get_template("feedback.html").render(student=rows[0].student, rows=rows)


def summary(rows: Sequence[Row], links: Mapping[str, str], n_students: int, seed: int) -> str:
    """The instructor's page. `links` has the feedback page of each student who has been graded, of `n_students`."""
    counted = tallies(rows)
    mistakes = [(count, tally, hint) for tally in counted for hint, count in tally.hints.items()]
    mistakes.sort(key=lambda mistake: -mistake[0])
    sheets = {sheet: [tally for tally in counted if tally.sheet is sheet] for sheet in (t.sheet for t in counted)}
    page = _templates().get_template("summary.html")
    return page.render(rows=rows, links=links, n_students=n_students, seed=seed, sheets=sheets, mistakes=mistakes)


@cache
def _templates() -> Environment:
    markdown = MarkdownIt("commonmark", {"html": False}).enable("table").disable("image")
    environment = Environment(
        loader=PackageLoader(__package__),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    # For the course's own words only. What a student wrote is always shown as plain text.
    environment.filters["markdown"] = cache(lambda text: Markup(markdown.render(text)))
    environment.filters["inline"] = cache(lambda text: Markup(markdown.renderInline(text)))
    environment.filters["number"] = "{:g}".format
    return environment
