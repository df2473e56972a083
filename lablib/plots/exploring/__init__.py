"""What every explorer has: controls that refresh a view, and a picture for readers who have no kernel."""

import base64
import io
from typing import Any

import ipywidgets as widgets
from matplotlib.figure import Figure


class BaseExplorer(widgets.VBox):
    """A row of `controls`, by name, above a view. A part's explorer writes `refresh` and `still`."""

    caption: str  # the text form, which nbval compares

    def __init__(self, controls: dict[str, widgets.ValueWidget], *view: widgets.Widget) -> None:
        super().__init__([wrapping(*controls.values()), *view])
        self.controls = controls
        for control in controls.values():
            control.observe(lambda _: self.refresh(), "value")
        self.refresh()

    @property
    def chosen(self) -> dict[str, Any]:
        """The value of each control."""
        return {name: control.value for name, control in self.controls.items()}

    def refresh(self) -> None:
        """Make the view show what is `chosen`."""
        raise NotImplementedError

    def still(self) -> bytes | None:
        """The view as a PNG, if there is anything to show."""
        raise NotImplementedError

    def _repr_mimebundle_(self, **options: Any) -> dict[str, Any]:
        picture = {"image/png": base64.b64encode(still).decode()} if (still := self.still()) else {}
        return {**super()._repr_mimebundle_(**options), "text/plain": self.caption, **picture}


def wrapping(*children: widgets.Widget) -> widgets.HBox:
    """Widgets side by side, as far as the page is wide."""
    return widgets.HBox(children, layout={"flex_flow": "row wrap"})


def png(figure: Figure) -> bytes:
    """A figure as a picture, packed in haste: someone is waiting at a slider."""
    figure.savefig(drawn := io.BytesIO(), format="png", pil_kwargs={"compress_level": 1})
    return drawn.getvalue()
