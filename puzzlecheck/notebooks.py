"""Read a learner's notebook whole, with its outputs."""

from pathlib import Path
from typing import Any

from .encoding import decode


def read_notebook(path: Path) -> Any:
    """The notebook in nbformat's form, or a ValueError that names the file."""
    import nbformat

    try:
        notebook = nbformat.reader.reads(decode(path.read_bytes()))  # type: ignore[no-untyped-call]
        notebook = nbformat.convert(notebook, 4)  # type: ignore[no-untyped-call]
        if all(cell.cell_type and isinstance(cell.source, str) for cell in notebook.cells):
            return notebook
    except OSError as error:
        raise ValueError(f"{path.name} cannot be read: {error.strerror}.") from None
    except Exception:  # nbformat raises whatever a damaged file happens to lead to
        pass
    raise ValueError(f"{path.name} is damaged, or is not a notebook.")
