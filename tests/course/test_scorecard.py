from collections import Counter

from lablib._support.locations import ROOT
from lablib.course.cli import main
from lablib.course.commands import replicate

PAGE = (ROOT / "docs" / "scorecard.md").read_text(encoding="utf-8")


def test_the_results_replace_those_of_a_page_and_equal_the_shipped_ones(tmp_path, monkeypatch, optional):
    optional("battig")
    monkeypatch.setattr(replicate, "PARTS", ("spaces",))
    page = tmp_path / "page.md"
    page.write_text("# Mine\n\n## Results\n\nOld\n")
    assert main(["replicate", "--write", str(page)]) == 0
    above, _, table = page.read_text(encoding="utf-8").partition("### Spaces\n")
    assert above.startswith("# Mine\n\n## Results\n") and "Old" not in above
    assert table.count("\n") > 10 and table in PAGE


def test_another_page_is_left_alone(tmp_path):
    (tmp_path / "notes.md").write_text("Mine")
    assert main(["replicate", "--write", str(tmp_path / "notes.md")]) == 1
    assert (tmp_path / "notes.md").read_text() == "Mine"


def test_the_page_counts_its_own_rows():
    summary, *lines = PAGE.partition(replicate.HEADING)[2].strip().splitlines()
    verdicts = Counter(line.split(" | ")[-1].strip(" |") for line in lines if line.startswith("|"))
    del verdicts["verdict"], verdicts["---"]
    assert summary == ", ".join(f"{count} {verdict}" for verdict, count in verdicts.most_common()) + "."
