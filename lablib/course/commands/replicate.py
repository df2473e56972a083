"""Print the scorecard: each published figure, ours, its interval and a verdict."""

from argparse import ArgumentParser, Namespace
from importlib import import_module

PARTS = ("complexity", "spaces", "bilingual", "categories", "maps", "verbs", "agents")


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("--part", action="append", choices=PARTS, help="only this part; may be repeated")
    parser.add_argument(
        "--full", action="store_true", help="recompute the long runs too; stopped category sweeps resume"
    )


def run(options: Namespace) -> int:
    from collections import Counter

    from lablib.course import findings

    verdicts: Counter[str] = Counter()
    for part in options.part or PARTS:
        table = findings.table(import_module(f"lablib.course.experiments.{part}").findings(full=options.full))
        verdicts.update(table["verdict"])
        rows = [list(table.columns), ["---"] * table.shape[1], *table.to_numpy().tolist()]
        print(
            f"### {part.capitalize()}\n",
            *(f"| {' | '.join(row)} |" for row in rows),
            "",
            sep="\n",
            flush=True,
        )
    print(", ".join(f"{count} {verdict}" for verdict, count in verdicts.most_common()))
    return 0
