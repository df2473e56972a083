"""The scorecard's rows, gathered from the experiments and written as Markdown."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from importlib import import_module

import pandas as pd

from lablib.course import findings
from lablib.course.findings import Gain, Row
from lablib.progress import track

Parts = Mapping[str, Sequence[Row]]
Table = Callable[[Iterable[Row]], pd.DataFrame]

PUBLISHED = "Does the published recipe give the published result?"
OURS = "What do our recipes add?"

_VERDICTS = ["reproduced", "exceeded", "inconclusive", "not reproduced", "not comparable"]
_GAINS = ["better", "inconclusive", "worse"]


def gather(parts: Iterable[str], full: bool = False) -> dict[str, list[Row]]:
    """The rows of each module of `experiments` that is named."""
    modules = {part: import_module(f"lablib.course.experiments.{part}") for part in parts}
    return {part: list(module.findings(full=full)) for part, module in track(modules.items(), "Replicating")}


def results(parts: Parts) -> str:
    """The headline findings, and then each of the two questions with its tally, its rows and its asides."""
    headlines = _only(parts, lambda row: row.headline)
    sections = [
        "### The main findings",
        "The published recipe, on our data:",
        _rows(headlines, findings.table),
        "Our recipes, against the published recipe on the same data:",
        _rows(headlines, findings.gains),
        *_question(PUBLISHED, _only(parts, lambda row: not isinstance(row, Gain)), findings.table, _VERDICTS),
        *_question(OURS, _only(parts, lambda row: isinstance(row, Gain)), findings.gains, _GAINS),
    ]
    return "\n\n".join(sections) + "\n"


def _question(title: str, parts: Parts, table: Table, verdicts: list[str]) -> list[str]:
    counted, asides = _only(parts, lambda row: not row.aside), _only(parts, lambda row: bool(row.aside))
    return [
        f"### {title}",
        _tally(counted, verdicts),
        _rows(counted, table),
        "<details><summary>Not counted: other readings, other data and other baselines</summary>",
        _rows(asides, table),
        "</details>",
    ]


def _only(parts: Parts, wanted: Callable[[Row], bool]) -> Parts:
    return {part: list(filter(wanted, rows)) for part, rows in parts.items()}


def _tally(parts: Parts, verdicts: list[str]) -> str:
    counts = Counter(row.verdict for rows in parts.values() for row in rows)
    return f"Of {counts.total()} rows: {', '.join(f'{counts[verdict]} {verdict}' for verdict in verdicts)}."


def _rows(parts: Parts, table: Table) -> str:
    """One Markdown table, in which each part's rows follow a line with its name."""
    columns = list(table([]))
    lines = [[column.capitalize() for column in columns], ["---"] * len(columns)]
    for part, rows in parts.items():
        if cells := table(rows).to_numpy().tolist():
            lines += [[f"**{part.capitalize()}**", *[""] * (len(columns) - 1)], *cells]
    return "\n".join("| " + " | ".join(cell.replace("|", r"\|") for cell in line) + " |" for line in lines)
