"""The primer and the glossary."""

import doctest
import re

import pytest

from lablib._support.locations import NOTEBOOKS
from lablib.course.cli import main
from lablib.course.copies import PAGES


def page(name):
    return (NOTEBOOKS / name).read_text(encoding="utf-8")


def test_the_primers_examples_give_what_it_shows():
    examples = "\n".join(re.findall(r"^```python\n(.*?)^```", page("primer.md"), re.M | re.S))
    test = doctest.DocTestParser().get_doctest(examples, {}, "primer.md", None, 0)
    result = doctest.DocTestRunner(optionflags=doctest.NORMALIZE_WHITESPACE).run(test)
    assert (result.failed, result.attempted) == (0, page("primer.md").count("\n>>> "))


def test_the_glossary_is_in_order_and_points_to_what_exists():
    rows = re.findall(r"^\| \*\*(.+)\*\* \| (.+) \| (\d\d) \|$", page("glossary.md"), re.M)
    terms = [term for term, _, _ in rows]
    assert len(rows) == page("glossary.md").count("\n| **")
    assert terms == sorted(set(terms), key=lambda term: re.sub("[^a-z]", "", term.lower()))
    assert set(re.findall(r"See also \*(.+?)\*", page("glossary.md"))) <= set(terms)
    assert {number for _, _, number in rows} <= {path.name[:2] for path in NOTEBOOKS.glob("*.ipynb")}


@pytest.mark.parametrize("command", [["init", "--solutions"], ["export", "--notebooks", "00"]], ids=lambda c: c[0])
def test_the_pages_lie_beside_every_copy_and_their_links_lead_somewhere(tmp_path, command):
    assert main([command[0], str(tmp_path), *command[1:]]) == 0
    assert (tmp_path / "primer.md").read_text(encoding="utf-8") == page("primer.md")
    for folder in {path.parent for path in tmp_path.rglob("*.ipynb")}:
        for path in [*(folder / name for name in PAGES), *folder.glob("*.ipynb")]:
            for link in re.findall(r"\]\(((?:\.\./)?\w+\.md)[#)]", path.read_text(encoding="utf-8")):
                assert (folder / link).is_file(), f"{path.name} links to {link}"
