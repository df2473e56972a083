"""Generate the student and solution editions from the notebooks' sources."""

from argparse import ArgumentParser, Namespace
from functools import partial


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("notebooks", nargs="*", metavar="NN", help="notebook numbers (default: all)")
    mode = parser.add_mutually_exclusive_group()
    mode.add_argument("--check", action="store_true", help="write nothing; fail where an edition is stale")
    mode.add_argument("--run", action="store_true", help="run notebooks whose code is unchanged, too")


def run(options: Namespace) -> int:
    from lablib.course import building, editions, workload
    from lablib.parallel import each

    sources = building.sources(options.notebooks)
    if options.check:
        stale = [source.stem for source in sources if building.is_stale(source)]
        print(f"Stale: {', '.join(stale)}. Run `lablib build`." if stale else "All editions are up to date.")
        return bool(stale)
    for source, changed in zip(
        sources, each(partial(building.build, rerun=options.run), sources, "Building"), strict=True
    ):
        spent = workload.minutes(editions.solution_edition(source))
        kinds = ", ".join(f"{kind} {count}" for kind, count in spent.most_common())
        print(f"{source.stem}: {'built' if changed else 'unchanged'}. Its core takes {spent.total()} minutes: {kinds}.")
    return 0
