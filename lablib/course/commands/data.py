"""Show, download or rebuild the data."""

from argparse import ArgumentParser, Namespace
from graphlib import TopologicalSorter


def add_arguments(parser: ArgumentParser) -> None:
    actions = parser.add_subparsers(dest="action", required=True, metavar="ACTION")
    for action, purpose in {
        "list": "show the items; with names, their sources, licences and citations too",
        "get": "download items (default: all but the corpora, which only `build` needs)",
        "build": "recompute shipped items from their sources and record their checksums (default: all)",
    }.items():
        actions.add_parser(action, help=purpose).add_argument("names", nargs="*", metavar="NAME")


def run(options: Namespace) -> int:
    from lablib.datasets import catalogue

    names = [catalogue.item(name).name for name in options.names]
    {"list": _list, "get": _get, "build": _build}[options.action](names)
    return 0


def _list(names: list[str]) -> None:
    from lablib.datasets import catalogue, download

    for entry in map(catalogue.item, names or catalogue.items()):
        fetched = (
            not entry.shipped
            and download.location(entry.name).exists()
            and any(download.is_fetched(entry.name, [path]) for path in entry.files)
        )
        state = "included" if entry.shipped else "downloaded" if fetched else "not here"
        print(f"{entry.name:26} {entry.kind:10} {state:11} {entry.title}")
        for field in ("source", "version", "licence", "citation") if names else ():
            print(f"    {field:9} {getattr(entry, field)}")


def _get(names: list[str]) -> None:
    from lablib.datasets import catalogue, download, parallel_texts

    for name in names or [name for name, entry in catalogue.items().items() if entry.kind == "download"]:
        folder = parallel_texts.get_udhr() if name == "udhr" else download.fetch(name)
        print(f"{name}: in {folder}")


def _build(names: list[str]) -> None:
    from lablib.datasets import catalogue, recipes

    needs = {name: entry.needs for name, entry in catalogue.items().items()}
    wanted = names or [name for name in needs if catalogue.item(name).shipped]
    for name in TopologicalSorter(needs).static_order():
        if name in wanted:
            print(f"Building {name}", flush=True)
            recipes.build(name)
