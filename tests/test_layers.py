"""Imports run one way. Those inside a function or under TYPE_CHECKING count as much as any."""

import ast
from graphlib import CycleError, TopologicalSorter
from importlib.util import resolve_name

import pytest

from lablib._support.locations import ROOT

# From the top down. A module belongs to the longest name that it starts with, and imports nothing above itself.
LAYERS = [
    ["lablib.__main__", "lablib.course.cli"],
    ["lablib.course.commands"],
    ["lablib.course.updating"],
    ["lablib.course.grading"],
    ["lablib.course"],
    ["lablib.plots"],
    ["lablib.datasets.recipes"],
    ["lablib.datasets"],
    ["lablib"],  # the methods
    ["lablib._support"],
]


def imports(folders):
    """What each module imports, among the modules in `folders`: a folder for each package."""
    files = {
        ".".join([package, *path.relative_to(folder).with_suffix("").parts]): path
        for package, folder in folders.items()
        for path in folder.rglob("*.py")
    }
    graph = {file.removesuffix(".__init__"): set() for file in files}
    for file, path in files.items():
        found = graph[file.removesuffix(".__init__")]
        for node in ast.walk(ast.parse(path.read_bytes())):
            if isinstance(node, ast.Import):
                found |= {alias.name for alias in node.names}
            elif isinstance(node, ast.ImportFrom):
                base = resolve_name("." * node.level + (node.module or ""), file.rpartition(".")[0])
                found |= {name if (name := f"{base}.{alias.name}") in graph else base for alias in node.names}
    return {module: found & graph.keys() for module, found in graph.items()}


def circle(graph):
    try:
        TopologicalSorter(graph).prepare()
    except CycleError as error:
        return error.args[1]
    return []


def depth(module):
    fits = [(len(name), n) for n, names in enumerate(LAYERS) for name in names if f"{module}.".startswith(f"{name}.")]
    return max(fits)[1]


def upwards(graph):
    return sorted((module, other) for module in graph for other in graph[module] if depth(other) < depth(module))


@pytest.fixture(scope="module")
def graph():
    return imports({"lablib": ROOT / "lablib", "lablib.datasets.recipes": ROOT / "data" / "recipes"})


def test_no_module_imports_from_a_layer_above(graph):
    assert upwards(graph) == []


def test_no_modules_import_each_other_in_a_circle(graph):
    assert circle(graph) == []


@pytest.mark.parametrize(
    "hidden",
    ["def f():\n    from lablib import plots", "if TYPE_CHECKING:\n    import lablib.plots", "from .plots import draw"],
)
def test_a_hidden_import_is_seen(tmp_path, hidden):
    (tmp_path / "plots").mkdir()
    (tmp_path / "plots" / "__init__.py").write_text("from lablib.som import SOM")
    (tmp_path / "som.py").write_text(hidden)
    graph = imports({"lablib": tmp_path})
    assert upwards(graph) == [("lablib.som", "lablib.plots")]
    assert set(circle(graph)) == {"lablib.som", "lablib.plots"}
