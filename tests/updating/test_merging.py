"""What becomes of each kind of work, when notebooks 00 and 16 of release 0.1.0 are corrected in known ways."""

import ast

import nbformat
import pytest
from hypothesis import given
from hypothesis import strategies as st

from lablib.course.grading.assignment import Assignment
from lablib.course.updating import edits
from lablib.course.updating.merging import CHANGED, GONE, NEEDED, merge
from tests.grading.making import RIGHT, cell
from tests.updating.making import START, Copy

SHEETS = {sheet.name: sheet for sheet in Assignment().sheets}
OWN = "16_your_own_corpus"
STAIRS = "Both lines are roughly straight, and end in stairs: the many words seen three times, twice and once. English"


def stored(name=START):
    """An edition with ids and outputs, to make the next one from."""
    edition = Copy(name)
    for place, found in enumerate(edition.cells):
        found["id"] = "{role}-{id}".format(**found["metadata"].get("lablib", {"role": "ours", "id": place}))
        if found["cell_type"] == "code":
            found["outputs"] = [{"output_type": "stream", "name": "stdout", "text": "new"}]
    return edition


@pytest.fixture(params=["with metadata", "without"])
def update(request):
    def run(copy, new):
        copy = copy.strip() if request.param == "without" else copy
        merged = merge(copy.content, SHEETS[copy.name].editions[-1], new.content)
        nbformat.validate(merged.notebook)
        result = Copy(content=merged.notebook)
        result.notes = merged.notes
        return result

    return run


def added(result, new):
    return [source for source in result.sources if source not in new.sources]


def test_answers_fill_the_blanks_wherever_they_have_moved(update):
    new = stored().to_the_end("task-entropy", "answer-entropy", "check-entropy").edit("Write `entropy`.", "Do it.")
    wanted = Copy(content=new.content).solve()
    result = update(Copy().solve(), new)
    assert result.sources == wanted.sources
    assert [c["metadata"] for c in result.cells] == [c["metadata"] for c in wanted.cells]


def test_an_added_cell_follows_the_cell_that_it_followed(update):
    mine = cell("print(1)") | {"outputs": [{"output_type": "stream", "name": "stdout", "text": "1"}]}
    copy = Copy().add(STAIRS, mine, "print(2)").add("draw.zipf(", "My note", kind="raw")
    new = stored().to_the_end(STAIRS).edit("roughly straight", "almost straight")
    result = update(copy, new)
    assert result.sources[-3:] == [new.sources[-1], "print(1)", "print(2)"]
    assert result["print(1)"]["outputs"] == mine["outputs"]
    assert result.index("My note") == result.index("draw.zipf(") + 1 and result["My note"]["cell_type"] == "raw"


def test_a_cell_whose_neighbour_is_gone_does_not_join_a_written_answer(update):
    result = update(
        Copy().add("## What we found", "print(1)"), stored().drop("## What we found").add("written-pi_digits", "x")
    )
    assert result.sources[-2:] == ["x", "print(1)"]


def test_no_check_says_not_attempted_below_an_answer_or_correct_from_the_old_edition(update):
    copy = Copy().write("answer-entropy", RIGHT).add("check-entropy", 'check("entropy", entropy)  # again')
    for found in copy.cells:
        if found["cell_type"] == "code":
            found["outputs"] = [{"output_type": "stream", "name": "stdout", "text": "old"}]
    new = stored().add("check-entropy", 'if entropy := built("entropy", entropy):\n    pass')
    result = update(copy, new)
    assert result["check-entropy"]["outputs"] == result["# again"]["outputs"] == result["built("]["outputs"] == []
    assert result["check-zipf_exponent"]["outputs"][0]["text"] == result["draw.zipf("]["outputs"][0]["text"] == "new"


def test_a_split_answer_stays_in_order(update):
    head, tail = RIGHT.rsplit("\n", 1)
    copy = Copy().write("answer-entropy", head)
    copy.add("answer-entropy", copy["answer-entropy"] | {"source": tail})
    result = update(copy, stored().to_the_end("task-entropy", "answer-entropy", "check-entropy"))
    assert result.sources[-3:] == [head, tail, 'check("entropy", entropy)']


def test_a_moved_answer_goes_back_to_its_task_and_a_copy_of_it_stays(update):
    copy = Copy().write("answer-entropy", RIGHT)
    copy.add("answer-entropy", copy["answer-entropy"] | {"source": f"{RIGHT}  # second try"})
    result = update(copy.to_the_end("answer-entropy", "# second try"), stored())
    assert result.sources[result.index("task-entropy") + 1 :][:2] == [RIGHT, f"{RIGHT}  # second try"]


def test_an_answer_to_what_is_gone_is_kept_under_its_task(update):
    new = stored().drop("task-entropy", "answer-entropy", "check-entropy", "question-pi_digits", "written-pi_digits")
    result = update(Copy().solve(), new)
    for task, answer in [("Write `entropy`", "def entropy"), ("A million digits", "What I think")]:
        assert GONE in result[task]["source"] and result.index(answer) == result.index(task) + 1
    assert len(result.notes) == 2
    assert update(Copy(), new).sources == new.sources, "a blank is not work"


def test_a_note_in_our_prose_stays_there_if_the_prose_is_the_same(update):
    copy = Copy().edit(STAIRS, f"{STAIRS} (ask about this)")
    assert update(copy, stored()).sources == copy.sources


def test_notes_are_taken_out_of_prose_that_was_corrected(update):
    copy = Copy().edit("starts higher", "starts MUCH higher").edit(STAIRS, f"Before.\n{STAIRS} (ask about this)")
    new = stored().edit("end in stairs", "end in steps")
    quote, note = added(update(copy, new), new)
    assert note == "Before.\n(ask about this)"
    assert quote.startswith(f"*{CHANGED}*\n\n> starts MUCH higher") and "stairs" not in quote


def test_our_cells_split_joined_or_copied_bring_no_old_text(update):
    copy, new = Copy(), stored().edit("end in stairs", "end in steps").edit("Entropy needs", "Entropy must have")
    copy.add(STAIRS, "In between", copy[STAIRS]["source"].split("\n")[1], kind="markdown").write(STAIRS, STAIRS)
    joined = copy["Each letter of context helps"]["source"] + "\n\n" + copy["The compressor, bzip2"]["source"]
    copy.drop("The compressor, bzip2").write("Each letter of context helps", joined)
    copy.add(
        "draw.zipf(", dict(copy["## What we found"]), dict(copy["answer-entropy"]), dict(copy["written-pi_digits"])
    )
    assert added(update(copy, new), new) == ["In between"]


def test_a_pasted_picture_goes_with_its_note(update):
    picture = {"a.png": {"image/png": "AAAA"}}
    copy = Copy().edit(STAIRS, f"![](attachment:a.png)\n{STAIRS}").write("written-pi_digits", "![x](attachment:a.png)")
    copy[STAIRS]["attachments"] = copy["written-pi_digits"]["attachments"] = picture
    result = update(copy, stored().edit("end in stairs", "end in steps"))
    assert result["![]"]["attachments"] == result["written-pi_digits"]["attachments"] == picture


def test_settings_go_into_the_corrected_cell(update):
    copy = Copy(OWN).edit("MY_FILES = None", 'MY_FILES = "novel.txt"').edit("WINDOW = 2", "WINDOW = 5")
    copy.edit("HOW_TO_READ = {}", 'HOW_TO_READ = {\n"unit": "line",  # one (post\n}')
    new = stored(OWN).edit("None takes the Wikipedia articles", "or a folder").edit("WINDOW = 2", "SEED = 0")
    new.add("SEED = 0", "WINDOW = 3\nprint(WINDOW)")
    result = update(copy, new)
    assert result["SEED"]["source"].startswith(
        'MY_FILES = "novel.txt"  # or a folder\nHOW_TO_READ = {\n"unit": "line",  # one (post\n}\nMY_WORDS = []'
    )
    assert result["print(WINDOW)"]["source"] == "WINDOW = 5\nprint(WINDOW)"
    assert result["SEED"]["outputs"] == [] and len(result.cells) == len(new.cells)


def test_a_change_that_no_longer_fits_is_quoted_and_the_correction_is_what_runs(update):
    copy = Copy(OWN).edit("WINDOW = 2", "WINDOW = 5").edit("words[0], n=6)", "words[1], n=20)")
    new = stored(OWN).edit("\nWINDOW = 2", "").edit("Missing, or too rare", "Too rare")
    result = update(copy, new)
    assert [s for s in result.sources if not s.startswith(f"*{CHANGED}")] == new.sources
    assert "> WINDOW = 5" in result["WINDOW = 5"]["source"] and result["n=20"]["cell_type"] == "markdown"


def test_an_import_added_to_our_first_cell_still_runs(update):
    new = stored().edit("import random", "import random as rnd")
    assert added(update(Copy().edit("import random", "import math\nimport random"), new), new) == ["import math"]


def test_what_an_answer_took_from_our_cells_is_supplied_when_we_drop_or_move_it(update):
    answer = "def entropy(counts):\n    return helper(counts) + 0 * shuffler.random()"
    copy = Copy().write("answer-entropy", answer).add(STAIRS, "def helper(counts):\n    return np.size(counts)")
    new = stored().drop("shuffler = ").to_the_end(STAIRS).edit("import random\n", "").edit("import numpy as np\n", "")
    result = update(copy, new)
    names = {}
    for source in result.sources[: result.index("check-entropy")]:
        if source.startswith(NEEDED) or source == answer:
            exec(source, names)
    assert names["entropy"]([4, 4, 4]) == 3


def test_an_added_cell_gets_its_import_back_and_a_word_about_what_else_it_lost(update):
    copy = Copy().add("shuffler = ", "print(random.random(), bits, never_defined)")
    result = update(copy, stored().drop("shuffler = ").edit("import random\n", ""))
    assert result.sources[result.index("never_defined") - 1] == f"{NEEDED}\nimport random"
    assert len(result.notes) == 1 and "`bits`" in result.notes[0]


def test_a_handout_keeps_its_points(update):
    copy = Copy().edit("*written, 2 points*", "*written, 0.5 points*").edit("*warm-up, 1 point*", "*warm-up, 7 points*")
    new = stored().edit("Write `type_token_ratio`", "Define `type_token_ratio`")
    result = update(copy, new)
    assert "7 points*\n\nDefine" in result["task-type_token_ratio"]["source"]
    assert "*written, 0.5 points*" in result["question-pi_digits"]["source"] and len(result.cells) == len(new.cells)


def test_a_cell_follows_ours_into_the_longer_cell_that_took_it_up(update):
    new = stored()
    longer = "\n".join([new["bits = "]["source"], new["for context in range(3)"]["source"]])
    new.drop("for context in range(3)").write("bits = ", longer)
    result = update(Copy().add("for context in range(3)", "print(1)"), new)
    assert result.index("print(1)") == result.index("bits = ") + 1


def test_a_turn_and_a_build_survive_the_next_correction():
    name = "01_complexity_by_compression"
    copy = Copy.current(name).edit('LANGUAGES = ["', 'LANGUAGES = ["Basque", "')
    copy.write("answer-measure_language", "def measure_language(sentences, seed, repeats):\n    return 1")
    new = Copy.current(name)
    new["LANGUAGES = ["]["source"] += "\nprint('corrected')"
    result = Copy(content=merge(copy.strip().content, SHEETS[name], new.content).notebook)
    turn = result["Basque"]
    assert turn["source"].endswith("'corrected')") and "your-turn" in turn["metadata"]["tags"]
    assert turn["outputs"] == result['built("measure_language"']["outputs"] == []
    assert result["answer-measure_language"]["source"].endswith("return 1") and len(result.cells) == len(new.cells)


@given(st.text("ab \n\n()[]'\"#\\@=", max_size=40))
def test_cutting_code_into_blocks_loses_nothing(source):
    assert "\n".join(edits.blocks(source)) == source


def test_blocks_are_pythons_statements():
    sources = [found.source for sheet in SHEETS.values() for found in sheet.notebook.cells if found.cell_type == "code"]
    for source in sources:
        pieces = [ast.dump(node) for block in edits.blocks(source) for node in ast.parse(block).body[:1]]
        assert pieces == [ast.dump(node) for node in ast.parse(source).body]


def test_a_written_answer_that_was_joined_to_our_next_cell_stays_with_its_question():
    copy = Copy().edit("## What we found", "My answer.\n\n## What we found").drop("written-pi_digits").strip()
    new = stored()
    result = Copy(content=merge(copy.content, SHEETS[START].editions[-1], new.content).notebook)
    assert added(result, new) == ["My answer."] and result.index("My answer.") == result.index("written-pi_digits") + 1
