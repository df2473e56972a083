"""Running a notebook, and making its outputs fit to store: small, repeatable and free of this machine."""

import base64
import io
import json
import tempfile
from pathlib import Path

from nbclient import NotebookClient
from nbclient.exceptions import CellExecutionError
from nbformat import NotebookNode
from PIL import Image

from lablib.errors import LablibError
from lablib.locations import ROOT
from lablib.progress import WIDGET


def run(notebook: NotebookNode) -> None:
    """Fill in the outputs of `notebook`. An error, a warning or a local path in any of them is refused."""
    name = notebook.metadata.lablib.notebook
    with tempfile.TemporaryDirectory() as folder:
        client = NotebookClient(
            notebook, coalesce_streams=True, record_timing=False, store_widget_state=False,
            resources={"metadata": {"path": folder}}, extra_arguments=["--log-level=ERROR"],
        )  # fmt: skip
        metadata = notebook.metadata.copy()
        try:
            client.execute()
        except CellExecutionError as error:
            raise LablibError(f"{name} failed.\n{error}") from None
    notebook.metadata = metadata  # the kernel adds its Python version
    for cell in notebook.cells:
        if cell.cell_type == "code":
            cell.outputs = [output for output in cell.outputs if _tidy(output)]
            for output in cell.outputs:
                text = json.dumps({**output, "data": {**output.get("data", {}), "image/png": ""}})
                local = any(f"{path}/" in text for path in (ROOT, Path.home(), folder))
                if local or output.get("name") == "stderr":
                    fault = "a local path" if local else "a warning"
                    raise LablibError(f"{name} shows {fault} in this cell:\n{cell.source}\n\n{text[:600]}")


def _tidy(output: NotebookNode) -> bool:
    """Shrink a picture and take out a live widget. Return whether anything is left to show."""
    data = output.get("data", {})
    if "image/png" in data:
        picture = Image.open(io.BytesIO(base64.b64decode(data["image/png"]))).convert("RGB")
        packed = io.BytesIO()  # 256 colours look the same in a plot, at a third of the size
        picture.quantize(method=Image.Quantize.MAXCOVERAGE, dither=Image.Dither.NONE).save(packed, "png", optimize=True)
        data["image/png"] = base64.b64encode(packed.getvalue()).decode()
    return data.pop(WIDGET, None) is None or "image/png" in data
