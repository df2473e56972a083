import csv

import openpyxl
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from lablib import evaluation, lists
from lablib.text import TextError

ENTRIES = [["oak", "tree"], ["elm", "tree"], ["null", "number"], ["na", "note"], ["café", "place"]]
CLEAN = "word,category\n" + "".join(f"{word},{name}\n" for word, name in ENTRIES)
RATED = [["tiger", "cat", 7.35], ["nan", "bread", 10.0]]


@pytest.fixture
def saved(tmp_path):
    def save(content, name="mine.csv", encoding="utf-8"):
        (tmp_path / name).write_bytes(content.encode(encoding))
        return tmp_path / name

    return save


@pytest.fixture
def workbook(tmp_path):
    def save(merge=None, **sheets):
        book = openpyxl.Workbook()
        for title, rows in sheets.items():
            sheet = book.create_sheet(title)
            for row in rows:
                sheet.append(row)
        if merge:
            sheet.merge_cells(merge)
        book.save(tmp_path / "mine.xlsx")
        return tmp_path / "mine.xlsx"

    return save


AS_SAVED = {
    "clean": CLEAN,
    "byte-order mark": "\ufeff" + CLEAN,
    "CRLF": CLEAN.replace("\n", "\r\n"),
    "semicolons": CLEAN.replace(",", ";"),
    "declared separator": "sep=;\n" + CLEAN.replace(",", ";"),
    "tabs": CLEAN.replace(",", "\t"),
    "capitals": CLEAN.upper(),
    "stray spaces": CLEAN.replace(",", " ,\xa0 "),
    "empty rows": CLEAN.replace("\n", "\n,\n\n"),
    "title": "My words, by category\n\n" + CLEAN,
    "combining accent": CLEAN.replace("é", "e\u0301"),
    "pasted twice": CLEAN + CLEAN,
    "other order, more columns": ",Class,Notes,Words\n" + "".join(f",{name},,{word}\n" for word, name in ENTRIES),
    "several words in a cell": CLEAN.replace("oak,tree\nelm", '"oak, elm"'),
}


@pytest.mark.parametrize("form", AS_SAVED)
def test_a_file_as_people_save_it_gives_the_clean_result(saved, form):
    assert lists.categories(saved(AS_SAVED[form])).to_numpy().tolist() == ENTRIES


@pytest.mark.parametrize(
    ("content", "options"),
    [
        ("Title\nTree,Fish\noak,cod\nelm,\n", {"layout": "columns"}),
        ("Title\ntree,oak,elm\nfish,cod\n", {"layout": "rows"}),
        ("luokka;sana\ntree;oak\ntree;elm\nfish;cod\n", {"columns": ["Sana", "Luokka"]}),
        ("Title\ntree,oak\ntree,elm\nfish,cod\n", {"columns": [1, 0]}),
    ],
)
def test_other_layouts(saved, content, options):
    found = lists.categories(saved(content), **options)
    assert found.to_numpy().tolist() == [["oak", "tree"], ["elm", "tree"], ["cod", "fish"]]


@pytest.mark.parametrize(
    ("content", "options"),
    [
        ("Word 1,Word 2,Human (mean)\ntiger,cat,7.35\nNaN,bread,10\n", {}),
        ("word;partner;score\ntiger;cat;7,35\nnan;bread;10\n", {}),
        ("tiger\tcat\t7.35\nnan\tbread\t1e1\n", {"columns": [0, 1, 2]}),
    ],
)
def test_rated_pairs(saved, content, options):
    found = lists.pairs(saved(content), **options)
    assert (list(found), found.to_numpy().tolist()) == (["word", "partner", "rating"], RATED)


@pytest.mark.parametrize(
    ("read", "content", "message"),
    [
        (lists.categories, "", "is empty"),
        (lists.categories, "word,category\n", "no words"),
        (lists.categories, "tree,fish\noak,cod\n", "layout='columns'"),
        (lists.categories, "word,category\noak,tree\nelm,\n", "'elm'.* has no category"),
        (lists.categories, "word,category,word\noak,tree,elm\n", "more than one column"),
        (lists.pairs, "hot,cold\nfirst,second\nup,down\n", r"columns=\[0, 1\]"),
        (lists.pairs, "word,partner,score\ntiger,cat,7,35\n", "line 2, has more cells than the header"),
        (lists.pairs, "word;partner;score\ntiger;cat;1,234\n", "thousands"),
        (lists.pairs, "word;partner;score\na;b;1,5\nc;d;2.5\n", "'1,5'"),
        (lists.pairs, "word,partner,score\ntiger,cat,nan\n", "rating of 'tiger' and 'cat'"),
    ],
)
def test_an_unclear_file_gets_a_message_with_its_name_and_the_cause(saved, read, content, message):
    with pytest.raises(TextError, match=f"mine.csv.*{message}"):
        read(saved(content))


def test_another_encoding_is_asked_for_and_not_guessed(saved):
    path = saved(CLEAN, encoding="cp1252")
    with pytest.raises(TextError, match=r"mine\.csv.*`encoding`"):
        lists.categories(path)
    assert lists.categories(path, encoding="cp1252").to_numpy().tolist() == ENTRIES


@pytest.mark.parametrize(("name", "message"), [("a.xls", "Save it as"), ("a.xlsx", "not an Excel workbook")])
def test_unreadable_workbooks(saved, name, message):
    with pytest.raises(TextError, match=message):
        lists.categories(saved(CLEAN, name))


def test_a_corpus_is_refused_as_a_list(saved, monkeypatch):
    monkeypatch.setattr(lists, "MAX_BYTES", 10)
    with pytest.raises(TextError, match="too large"):
        lists.pairs(saved(CLEAN))


def test_excel_with_notes_a_title_merged_cells_and_words_that_it_took_for_values(workbook):
    rows = [["Trees"], [], ["Category", "Word"], ["Tree", "oak"], [None, "elm"], ["value", True], ["year", 1984]]
    found = lists.categories(workbook(notes=[["Read me"]], mine=rows, merge="A4:A5"))
    assert found.to_numpy().tolist() == [["oak", "tree"], ["elm", "tree"], ["true", "value"], ["1984", "year"]]


def test_two_sheets_that_would_both_do_need_a_choice(workbook):
    path = workbook(old=[["word", "partner"], ["a", "b"]], new=[["word", "partner", "rating"], *RATED])
    with pytest.raises(TextError, match="sheet="):
        lists.pairs(path)
    assert lists.pairs(path, sheet="New").to_numpy().tolist() == RATED


word = st.text("abäñж'-", min_size=1, max_size=6) | st.sampled_from(["null", "nan", "none", "n/a"])


@given(st.lists(st.tuples(word, word), min_size=1, unique=True), st.sampled_from(",;\t"), st.booleans())
def test_what_the_csv_module_writes_comes_back(tmp_path_factory, entries, separator, quote_all):
    path = tmp_path_factory.mktemp("lists") / "mine.csv"
    with path.open("w", encoding="utf-8", newline="") as stream:
        csv.writer(stream, delimiter=separator, quoting=int(quote_all)).writerows([("word", "partner"), *entries])
    assert list(lists.pairs(path).itertuples(index=False, name=None)) == entries


def test_a_list_goes_straight_into_an_evaluation(saved):
    vectors = pd.DataFrame([[9, 1], [8, 2], [1, 9], [7, 3]], index=["oak", "elm", "cod", "pike"])
    labels = lists.categories(saved("Tree;Fish\nOak;Cod\nElm;Pike\n"), layout="columns")
    assert evaluation.category_error(vectors, labels) == 0.25


@pytest.mark.parametrize("heading", ["SimLex999", "sim", "Ratings", "mean rating", "Similarity score"])
def test_ratings_under_their_usual_names(saved, heading):
    content = f"id,word1,word2,POS,{heading},conc(w1)\n1,tiger,cat,N,7.35,4\n2,nan,bread,N,10,5\n"
    assert lists.pairs(saved(content)).to_numpy().tolist() == RATED


@pytest.mark.parametrize("headings", ["arvio,note", "distance,note", "similarity,relatedness", ",note"])
def test_numbers_under_another_name_bring_a_question(saved, headings):
    path = saved(f"word,partner,{headings}\ntiger,cat,7.35,\nnan,bread,10,\n")
    with pytest.raises(TextError, match=r"has numbers under .* give columns=\['word', 'partner'\]"):
        lists.pairs(path)
    assert list(lists.pairs(path, columns=["word", "partner"])) == ["word", "partner"]
    assert lists.pairs(path, columns=[0, 1, 2]).to_numpy().tolist() == RATED


def test_a_frame_with_ratings_by_another_name_takes_no_other_test():
    frame = pd.DataFrame(RATED, columns=["word", "partner", "sim"])
    with pytest.raises(ValueError, match="numbers under 'sim'"):
        evaluation.score(pd.DataFrame([[1]], ["cat"]), frame)


LAYOUTS = {"columns": "Tree,Fish\noak,cod\nelm,\n", "rows": "tree,oak,elm\nfish,cod\n"}
GROUPED = [["oak", "tree"], ["elm", "tree"], ["cod", "fish"]]


@pytest.mark.parametrize("layout", LAYOUTS)
@pytest.mark.parametrize("title", ["Author:,Anna\n", "My list\nAuthor: Anna,2024\n\n", "# By,Anna\n", "Mine,,\n,,\n"])
def test_a_title_is_no_category(saved, layout, title):
    assert (
        lists.categories(saved(title + LAYOUTS[layout] + "Source: me\n"), layout=layout).to_numpy().tolist() == GROUPED
    )


@pytest.mark.parametrize("layout", LAYOUTS)
@pytest.mark.parametrize("title", ["Author,Anna\n", "My list, second try\n\n", "Tekijä:,Anna\n", "My list,May 2024\n"])
def test_what_may_be_a_title_brings_a_question(saved, layout, title):
    with pytest.raises(TextError, match=r"line 1: is .* a title"):
        lists.categories(saved(title + LAYOUTS[layout]), layout=layout)


@pytest.mark.parametrize(
    ("content", "layout"),
    [
        ("Tree:,Fish:\noak,cod\nelm,\n", "columns"),
        ("tree:,oak,elm\nfish:,cod\n", "rows"),
        ("Category,Members\ntree,oak,elm\nfish,cod\n", "rows"),
    ],
)
def test_names_with_colons_and_a_header_over_rows(saved, content, layout):
    assert lists.categories(saved(content), layout=layout).to_numpy().tolist() == GROUPED


def test_a_list_is_not_read_as_columns(saved):
    with pytest.raises(TextError, match="headings of a list"):
        lists.categories(saved(CLEAN), layout="columns")


def test_a_turkish_list(saved):
    assert lists.categories(saved("WORD,CATEGORY\nIşık,İSİM\n"), language="tr").to_numpy().tolist() == [
        ["ışık", "isim"]
    ]


def test_empty_rows_and_odd_words_are_not_taken_for_titles(saved):
    assert len(lists.categories(saved("tree,fish,bird\n\noak,cod,owl\nelm,,\n"), layout="columns")) == 4
    entries = [["date", "fruit"], ["#tag", "sign"], ["fig", "fruit"]]
    assert (
        lists.categories(saved("date,fruit\n\n#tag,sign\nfig,fruit\n"), columns=[0, 1]).to_numpy().tolist() == entries
    )


@pytest.mark.parametrize(
    ("content", "layout", "names"),
    [
        ("Set 1: a,Set 2: b\noak,cod\nelm,pike\n", "columns", ["set 1: a", "set 2: b"]),
        ("Set 1: a,oak,elm\nSet 2: b,cod\nOther,saw\n", "rows", ["set 1: a", "set 2: b", "other"]),
        ("trees: oak, elm\nfish: cod, pike\n", "rows", ["trees", "fish"]),
        ("a,b\n<a>,<e>\n<b>,<f>\nSource:,Me\n", "columns", ["a", "b"]),
    ],
)
def test_no_category_is_taken_for_a_note(saved, content, layout, names):
    found = lists.categories(saved(content), layout=layout)
    assert found["category"].unique().tolist() == names and len(found) == 4


@pytest.mark.parametrize("values", [["7", "NA", "-", "4"], ["7/10"] * 4, ["80%"] * 4])
def test_untidy_numbers_bring_the_question_too(saved, values):
    with pytest.raises(TextError, match="has numbers under"):
        lists.pairs(saved(",word,partner\n" + "".join(f"{value},a,b\n" for value in values)))
    assert list(lists.pairs(saved(",word,partner\n0,a,b\n1,c,d\n"))) == ["word", "partner"]


def test_chosen_categories_come_in_the_order_given_and_a_misspelt_one_gets_a_suggestion():
    labels = pd.DataFrame({"word": ["oak", "red", "elm", "owl"], "category": ["tree", "color", "tree", "bird"]})
    assert list(lists.choose(labels, ["Color", "tree", "color"]).index) == ["red", "oak", "elm"]
    with pytest.raises(ValueError, match=r"no category 'colour'\. Did you mean 'color'"):
        lists.choose(labels, ["bird", "colour"])
