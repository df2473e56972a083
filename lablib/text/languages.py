"""Naming a language."""

import re
from difflib import get_close_matches
from functools import cache

from lablib._support import arguments

_OTHER_NAMES = {"slovene": "sl", "farsi": "fa", "azeri": "az", "norwegian": "nb", "no": "nb"}


def code(language: str) -> str:
    """The ISO 639 code of a language, from a code or from its English name.

    Examples
    --------
    >>> code("Turkish"), code("tur"), code("tr-TR")
    ('tr', 'tr', 'tr')
    """
    arguments.string(language=language)
    if found := known(language):
        return found
    near = get_close_matches(language.lower(), _codes(), 1)
    advice = f"Did you mean {near[0]!r}?" if near else "Give its English name, or a code such as 'fi'."
    raise ValueError(f"There is no language {language!r}. {advice}")


def known(name: object) -> str | None:
    """The code of the language that a text's name or tag starts with, if it does: "tr" for "Turkish (1950)"."""
    whole = str(name).strip().lower()
    return _codes().get(whole) or _codes().get(re.split(r"[\W_]", whole)[0])


@cache
def _codes() -> dict[str, str]:
    import babel.core

    names = {short: name for short, name in babel.Locale("en").languages.items() if "_" not in short}
    longer = {long: short for long, short in babel.core.get_global("language_aliases").items() if short in names}
    by_name = {name.lower(): short for short, name in names.items()}
    return longer | {short: short for short in names} | by_name | _OTHER_NAMES
