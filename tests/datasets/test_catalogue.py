import inspect
from concurrent.futures import ProcessPoolExecutor
from importlib import import_module
from multiprocessing import get_context
from pathlib import Path

import pooch
import pytest

from lablib import datasets
from lablib._support.errors import DataError
from lablib._support.locations import DATA
from lablib.datasets import catalogue

SHIPPED = {path: digest for item in catalogue.items().values() if item.shipped for path, digest in item.files.items()}


def test_the_catalogue_lists_exactly_the_shipped_files():
    folders = [folder for folder in DATA.iterdir() if folder.name not in ("catalogue", "recipes")]
    files = [path for folder in folders for path in (folder, *folder.rglob("*")) if path.is_file()]
    assert {path.relative_to(DATA).as_posix(): pooch.file_hash(str(path)) for path in files} == SHIPPED


def test_the_data_keeps_its_size():
    sizes = [(DATA / path).stat().st_size for path in SHIPPED]
    assert max(sizes) <= 30e6
    assert sum(sizes) <= 70e6


def test_every_item_has_its_credit_and_its_needs():
    for item in catalogue.items().values():
        assert all([item.title, item.source, item.version, item.licence, item.citation, item.files]), item.name
        assert set(item.needs) <= set(catalogue.items())
        assert (item.kind == "built") == bool(item.recipe), item.name
        assert item.shipped != bool(item.fetch_from), item.name


def test_every_recipe_is_found_also_by_a_worker_process():
    named = [item.recipe.split(":") for item in catalogue.items().values() if item.recipe]
    functions = [getattr(import_module(module), function) for module, function in named]
    assert all(map(callable, functions))
    from lablib.datasets.recipes.english import corpus

    with ProcessPoolExecutor(1, get_context("spawn")) as pool:
        assert Path(pool.submit(inspect.getfile, corpus).result()) == DATA / "recipes" / "english.py"


def test_a_recipe_gives_the_shipped_bytes(tmp_path, monkeypatch):
    from lablib.datasets.recipes import translations

    shipped = translations.TRANSLATIONS.read_bytes()
    monkeypatch.setattr(translations, "TRANSLATIONS", tmp_path / "built.csv")
    translations.build()
    assert (tmp_path / "built.csv").read_bytes() == shipped


def test_tables_5_1_and_5_2_give_the_correlations_that_the_thesis_prints():
    assert datasets.published("table_5_1").corr("spearman").iloc[0, 1] == pytest.approx(0.65, abs=0.011)
    assert datasets.published("table_5_2").corr("spearman").iloc[0, 1] == pytest.approx(0.61, abs=0.011)


def test_languages_by_name_code_or_group():
    assert (len(datasets.udhr()), len(datasets.udhr("eu"))) == (21, 24)
    assert datasets.udhr(" GERMAN ") == datasets.udhr(["deu_1996"])
    assert not any("<" in text or "&#" in text for text in datasets.udhr("EU").values())


def test_each_name_and_each_code_gives_its_own_translation():
    codes = datasets.translations()
    assert list(datasets.udhr(codes.index)) == list(datasets.udhr(codes)) == list(codes.index)


def test_a_misspelling_gets_a_suggestion():
    with pytest.raises(ValueError, match="Did you mean 'Finnish'"):
        datasets.udhr(["Finish"])
    with pytest.raises(DataError, match="Did you mean 'ntrex'"):
        catalogue.item("ntrx")
    with pytest.raises(ValueError, match=r"must be one of .*'table_5_1'"):
        datasets.published("table 5.1")
    with pytest.raises(TypeError, match="which must be a flat list of strings"):
        datasets.udhr([["Finnish"]])
