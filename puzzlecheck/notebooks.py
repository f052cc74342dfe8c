"""The one reader of notebooks. It gives plain JSON values, in format 4.5.

It asks less of a file than nbformat does, since a damaged output or cell id should cost no mark.
"""

import hashlib
import json
import re
import zlib
from pathlib import Path
from typing import Any

from .encoding import decode

Notebook = dict[str, Any]  # always has "metadata" and "cells"
Cell = dict[str, Any]  # always has "cell_type", "source" as one text, "metadata" and its own "id"


def read_notebook(path: Path) -> Notebook:
    """The notebook in a file. A ValueError gives the cause alone: the caller names the file."""
    try:
        found = json.loads(decode(path.read_bytes()), strict=False)
    except json.JSONDecodeError as error:
        raise ValueError(f"it is cut short or damaged at line {error.lineno}") from None
    except (RecursionError, MemoryError):
        raise ValueError("it is too large to read") from None
    match found:
        case {"cells": list(cells)} | {"worksheets": [{"cells": list(cells)}, *_]}:  # version 3
            by_id: dict[str, Cell] = {}
            for cell in map(_mended, cells):
                if cell["id"] in by_id:
                    cell["id"] = f"{cell['id'][:40]}-at-{len(by_id)}"
                by_id[cell["id"]] = cell
            notebook = {"cells": list(by_id.values()), "metadata": _table(found.get("metadata"))}
            return notebook | {"nbformat": 4, "nbformat_minor": 5}
    raise ValueError("it has no cells")


def digest(cell: Cell) -> str:
    """How a lesson's stamp records a cell, to tell later whether it was changed."""
    text = f"{cell['cell_type']}\n{cell['source'].rstrip()}"
    return hashlib.sha256(text.encode(errors="replace")).hexdigest()[:10]


def why_unread(path: Path, error: Exception) -> str:
    """What `read_notebook` raised, as a sentence."""
    return f"{path.name} cannot be read: {getattr(error, 'strerror', error)}."


def _mended(found: object) -> Cell:
    """Whatever stands in the list stays a cell, so that the others keep their numbers."""
    cell = _table(found)
    source = cell.get("source") or cell.pop("input", None) or ""
    text = "".join(map(str, source)) if isinstance(source, list) else str(source)
    cell.update(source=text.replace("\r\n", "\n"), metadata=_table(cell.get("metadata")))
    if not (isinstance(cell.get("id"), str) and re.fullmatch(r"[\w-]{1,64}", cell["id"], re.A)):
        cell["id"] = f"{zlib.crc32(ascii(text).encode()):08x}"
    if cell.get("cell_type") == "code":
        outputs = cell["outputs"] if isinstance(cell.get("outputs"), list) else []
        cell["outputs"] = [output for output in outputs if _table(output)]
        cell.setdefault("execution_count", None)
    elif cell.get("cell_type") != "markdown":
        cell["cell_type"] = "raw"
    return cell


def _table(found: object) -> dict[str, Any]:
    return found if isinstance(found, dict) else {}
