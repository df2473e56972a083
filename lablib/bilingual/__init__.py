"""One word space for two languages, from sentences and their translations (thesis 6.4).

A word carries its language, as in "fi:on" (is) and "en:on", so that words spelled alike stay apart.
"""

from lablib.bilingual.alignment import align
from lablib.bilingual.building import contexts, count, merge, recommended, tag, thesis_space, untag
from lablib.bilingual.translation import dictionary, judge, lexicon, mutual_nearest, precision, translate

__all__ = [
    "align",
    "contexts",
    "count",
    "dictionary",
    "judge",
    "lexicon",
    "merge",
    "mutual_nearest",
    "precision",
    "recommended",
    "tag",
    "thesis_space",
    "translate",
    "untag",
]
