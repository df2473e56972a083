"""The recipes that compute what is in `data/`. They lie beside it, and `data/recipes/NAME.py` is `recipes.NAME`."""

from importlib import import_module

from lablib._support.errors import DataError
from lablib._support.locations import DATA
from lablib.datasets import catalogue

__path__ = [str(DATA / "recipes")]  # which makes this module a package, in worker processes too


def build(name: str) -> None:
    """Run a shipped item's recipe, if it has one, and record the checksums of its files."""
    import pooch
    import tomlkit

    entry = catalogue.item(name)
    if not entry.shipped:
        raise DataError(f"{name!r} is downloaded, not built. Run `lablib data get {name}`.")
    if entry.recipe:
        module, function = entry.recipe.split(":")
        getattr(import_module(module), function)()
    document = tomlkit.parse(entry.section.read_text(encoding="utf-8"))
    for path in entry.files:
        document[name]["files"][path] = pooch.file_hash(str(DATA / path))  # type: ignore[index]
    entry.section.write_text(tomlkit.dumps(document), encoding="utf-8", newline="\n")
    catalogue.items.cache_clear()
