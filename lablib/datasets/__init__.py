"""The course's data: texts, count tables, evaluation sets and published figures."""

# ruff: noqa: F403
from lablib.datasets.bilingual_tables import *
from lablib.datasets.catalogue import published as published
from lablib.datasets.english_tables import *
from lablib.datasets.evaluation_sets import *
from lablib.datasets.finnish_tables import *
from lablib.datasets.parallel_texts import *
