"""An explorer as one piece of HTML: a table, the data, and a script that puts the explorer in the table's place."""

import base64
import json
import zlib
from collections.abc import Mapping
from dataclasses import dataclass, field
from html import escape
from importlib.resources import files
from typing import Any

import pandas as pd

_ADVICE = "This table stands in for an explorer, whose script has not run. In JupyterLab, run the notebook or trust it."


@dataclass(frozen=True, repr=False)
class Explorer:
    """For the last line of a cell. `html` works in any page, with no kernel and no network."""

    kind: str  # the name of its script
    data: dict[str, Any] = field(hash=False)
    caption: str  # plain text that says what the table shows
    rows: str  # the table's HTML

    @property
    def html(self) -> str:
        """JupyterLab and GitHub drop scripts that they do not trust, and the table is what they leave."""
        script = "".join(map(_source, ["elements.js", "search.js", f"{self.kind}.js"]))
        script += f"const STYLE = {json.dumps(_source('explorer.css'))};"
        mark = f"lablib-{zlib.crc32(script.encode()):x}"  # so that no script takes up the data of another edition
        packed = base64.b64encode(zlib.compress(json.dumps(self.data, separators=(",", ":")).encode())).decode()
        return (
            '<div class="lablib-explorer tex2jax_ignore mathjax_ignore">'
            f"<p>{escape(self.caption)} <i>{_ADVICE}</i></p>"
            '<div style="overflow-x:auto"><table data-quarto-disable-processing="true" '
            f'title="{escape(self.caption)}" style="margin-left:0">{self.rows}</table></div>'
            f'<script type="text/plain" class="{mark}">{packed}</script></div>'
            f'<script>(() => {{\n{script}\nmountAll("{mark}", STYLE, explorer);\n}})()</script>'
        )

    def _repr_html_(self) -> str:
        return self.html

    def __repr__(self) -> str:
        return f"<Explorer: {self.caption}>"


def checked_glosses(glosses: Any) -> dict[str, str]:
    """The glosses of a mapping or a Series, without the empty ones."""
    if not isinstance(glosses, Mapping | pd.Series | None):
        raise TypeError(f"glosses must be a mapping, such as {{'talo': 'house'}}, not {glosses!r:.60}.")
    pairs = [] if glosses is None else glosses.items()
    return {str(word): str(gloss) for word, gloss in pairs if pd.isna(gloss) is not True and str(gloss).strip()}


def _source(name: str) -> str:
    return (files("lablib.plots.exploring") / "static" / name).read_text(encoding="utf-8")
