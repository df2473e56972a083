"""Print the scorecard: each published figure, ours, its interval and a verdict."""

from argparse import ArgumentParser, Namespace
from importlib import import_module
from pathlib import Path

from lablib._support.errors import LablibError

PARTS = ("complexity", "spaces", "bilingual", "categories", "maps", "verbs", "agents")
HEADING = "\n## Results\n"


def add_arguments(parser: ArgumentParser) -> None:
    scope = parser.add_mutually_exclusive_group()
    scope.add_argument("--write", type=Path, metavar="PAGE", help="replace all below the heading Results in this page")
    scope.add_argument("--part", action="append", choices=PARTS, help="only this part; may be repeated")
    parser.add_argument(
        "--full", action="store_true", help="recompute the long runs too; stopped category sweeps resume"
    )


def run(options: Namespace) -> int:
    from collections import Counter

    from lablib.course import findings

    if options.write and HEADING not in options.write.read_text(encoding="utf-8"):
        raise LablibError(f"{options.write} has no heading {HEADING.strip()!r} to put the results under.")
    sections = []
    verdicts: Counter[str] = Counter()
    for part in options.part or PARTS:
        table = findings.table(import_module(f"lablib.course.experiments.{part}").findings(full=options.full))
        verdicts.update(table["verdict"])
        rows = [list(table.columns), ["---"] * table.shape[1], *table.to_numpy().tolist()]
        sections.append("\n".join([f"### {part.capitalize()}\n", *(f"| {' | '.join(row)} |" for row in rows), ""]))
        print(sections[-1], flush=True)
    summary = ", ".join(f"{count} {verdict}" for verdict, count in verdicts.most_common())
    print(summary)
    if options.write:
        above = options.write.read_text(encoding="utf-8").partition(HEADING)[0]
        options.write.write_text("\n".join([above + HEADING, f"{summary}.\n", *sections]), "utf-8", newline="\n")
    return 0
