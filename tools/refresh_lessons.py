"""Run the lessons and save their outputs, so that they read well with no kernel.

python3 start.py refresh          # all of them
python3 start.py refresh 02 11b   # those with these numbers
"""

import base64
import io
import os
import sys
import tempfile
from pathlib import Path
from typing import Any

import matplotlib
import nbformat
import resvg_py
from nbclient import NotebookClient
from PIL import Image

from puzzlelib.cli._editions import stamp

LESSONS = Path(__file__).parent.parent / "notebooks"
KERNEL = {"display_name": "Python 3 (ipykernel)", "language": "python", "name": "python3"}
WIDGET = "application/vnd.jupyter.widget-view+json"
FONTS = Path(matplotlib.get_data_path(), "fonts", "ttf")


def refresh(path: Path) -> None:
    """Run one lesson with no saved games, and store its outputs. Folds and ids are kept."""
    notebook = nbformat.read(path, as_version=4)  # type: ignore[no-untyped-call]
    with tempfile.TemporaryDirectory() as folder:
        client = NotebookClient(notebook, store_widget_state=False, record_timing=False)
        client.coalesce_streams = True
        client.execute(cwd=folder, env={**os.environ, "PUZZLELIB_HOME": folder})
    notebook.metadata.pop("widgets", None)
    notebook.metadata.update(kernelspec=KERNEL, language_info={"name": "python"})
    for cell in notebook.cells:
        if cell.cell_type == "code":
            for output in cell.outputs:
                tidy(output)
            # A progress bar leaves an empty output, and only when the computer is slow.
            cell.outputs = [output for output in cell.outputs if output.get("data") != {}]
    stamp(notebook)
    nbformat.write(notebook, path)  # type: ignore[no-untyped-call]


def tidy(output: Any) -> None:
    """Make one output small, and readable wherever the notebook is opened."""
    if output.output_type == "error":
        # A traceback holds paths of the computer that ran it.
        output.traceback = [f"{output.ename}: {output.evalue}"]
    data = output.get("data", {})
    data.pop(WIDGET, None)  # with no live model it would show as "model not found"
    if "image/svg+xml" in data:
        add_png(output)
    if "image/png" in data:
        data["image/png"] = shrunk(data["image/png"])
    if "image/png" in data and "image/jpeg" in data:
        del data["image/jpeg"]  # Pillow gives both


def add_png(output: Any) -> None:
    """JupyterLab hides SVG in a notebook that it does not trust yet, but shows PNG."""
    png = resvg_py.svg_to_bytes(
        svg_string=output.data["image/svg+xml"],
        zoom=2,
        skip_system_fonts=True,
        font_dirs=[str(FONTS)],
        sans_serif_family="DejaVu Sans",
        monospace_family="DejaVu Sans Mono",
        font_family="DejaVu Sans",
    )
    output.data["image/png"] = base64.b64encode(png).decode()
    width = Image.open(io.BytesIO(png)).width // 2
    output.metadata["image/png"] = {"alt": output.data["text/plain"], "width": width}


def shrunk(png: str) -> str:
    """The same picture with a palette, which is a fraction of the size."""
    image = Image.open(io.BytesIO(base64.b64decode(png))).convert("RGBA")
    if image.getchannel("A").getextrema() == (255, 255):
        small = image.convert("RGB").quantize(kmeans=1, dither=Image.Dither.NONE)
    else:
        small = image.quantize(64)
    file = io.BytesIO()
    small.save(file, "PNG", optimize=True)
    return base64.b64encode(file.getvalue()).decode()


def matching(prefix: str) -> list[Path]:
    """The lesson with this number, so that 11 is not 11b too, or else all that start like this."""
    return [*LESSONS.glob(f"{prefix}_*.ipynb")] or [*LESSONS.glob(f"{prefix}*.ipynb")]


def main(prefixes: list[str]) -> None:
    """Refresh the lessons whose names start with one of the prefixes."""
    paths = [path for prefix in prefixes or [""] for path in matching(prefix)]
    if not paths:
        sys.exit(f"No lesson's name starts with {' or '.join(prefixes)}.")
    for path in sorted(paths):
        refresh(path)
        print(f"{path.name}: {path.stat().st_size // 1024} KB")


if __name__ == "__main__":
    main(sys.argv[1:])
