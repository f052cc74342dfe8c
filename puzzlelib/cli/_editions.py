"""Bring a learner's copy of a lesson up to a newer edition, and lose none of their work.

A lesson's metadata has its edition and a digest of each cell as it was handed out. So a copy
itself tells which cells the learner changed or added. The first edition had no such stamp, and
first_edition.json stands in for it.
"""

import copy
import hashlib
import json
import re
import secrets
from collections import defaultdict
from collections.abc import Callable
from pathlib import Path
from typing import Any

from puzzlecheck.notebooks import Cell, Notebook

_FIRST_EDITION = Path(__file__).with_name("first_edition.json")
_KEPT_NOTE = "*The next cell is yours: you changed it in the earlier edition of this lesson.*"


def edition_of(notebook: Notebook) -> int:
    edition = _stamp_of(notebook).get("edition")
    return edition if isinstance(edition, int) else 1


def stamp(notebook: Notebook) -> None:
    """Record the cells of a lesson that is to be handed out. Any change makes a new edition."""
    digests = {cell["id"]: _digest(cell) for cell in notebook["cells"]}
    if digests != _as_handed_out(notebook, notebook["metadata"]["puzzlelib"]["lesson"]):
        notebook["metadata"]["puzzlelib"].update(edition=edition_of(notebook) + 1, cells=digests)


def updated(own: Notebook, new: Notebook) -> Notebook:
    """The new edition, with the learner's answers, and the cells that they changed or added."""
    handed_out = _as_handed_out(own, new["metadata"]["puzzlelib"]["lesson"])
    result = copy.deepcopy(new)
    fresh = {cell["id"]: cell for cell in result["cells"]}
    following: dict[str | None, list[Cell]] = defaultdict(list)  # what goes after each new cell
    place = None
    for cell, origin in zip(own["cells"], _origins(own["cells"], handed_out, fresh), strict=True):
        heir = fresh.get(origin)
        place = origin if heir else place
        if _digest(cell) in (handed_out.get(origin), heir and _digest(heir)):
            if heir and ".check(" in cell["source"] and ".check(" in heir["source"]:
                heir["outputs"] = cell.get("outputs", [])  # the card is the record of progress
        elif heir and (_digest(heir) == handed_out.get(origin) or _answers(heir) & _answers(cell)):
            fresh[heir["id"]] = _as_own(cell, heir["id"])
        elif origin:
            following[place] += _beside_the_new_one(cell)
        else:
            following[place].append(_as_own(cell))
    result["metadata"].update(own["metadata"], puzzlelib=new["metadata"]["puzzlelib"])
    result["cells"] = following[None]
    for name, cell in fresh.items():
        result["cells"] += [cell, *following[name]]
    return result


def _origins(cells: list[Cell], handed_out: dict[str, str], fresh: dict[str, Cell]) -> list[Any]:
    """For each of the learner's cells, the id of the lesson's cell that it is, or None.

    Cutting and pasting, and some editors, give a cell a new id. Then its text tells, or the
    exercise that it answers.
    """
    tests: list[Callable[[Cell, str], object]] = [
        lambda cell, name: cell["id"] == name,
        lambda cell, name: _digest(cell) == handed_out[name],
        lambda cell, name: name in fresh and _answers(cell) & _answers(fresh[name]),
    ]
    origins: list[str | None] = [None] * len(cells)
    for is_it in tests:
        for place, cell in enumerate(cells):
            unclaimed = (name for name in handed_out if name not in origins)
            origins[place] = origins[place] or next((n for n in unclaimed if is_it(cell, n)), None)
    return origins


def _beside_the_new_one(cell: Cell) -> list[Cell]:
    """A cell that both the learner and the new edition have changed."""
    kept = _as_own(cell)
    if kept["cell_type"] == "code":
        # It may use a name that has gone. With this tag, Run All shows the error and goes on.
        kept["metadata"]["tags"] = sorted({*kept["metadata"].get("tags", []), "raises-exception"})
    return [_as_own({"cell_type": "markdown", "metadata": {}, "source": _KEPT_NOTE}), kept]


def _as_own(cell: Cell, name: str | None = None) -> Cell:
    """A copy whose id clashes with no other cell's."""
    return copy.deepcopy(cell) | {"id": name or secrets.token_hex(4)}


def _answers(cell: Cell) -> set[str]:
    return set(re.findall(r"(?m)^(?:def |class )?(my_\w+) *[(=:]", cell["source"]))


def _digest(cell: Cell) -> str:
    text = f"{cell['cell_type']}\n{cell['source'].rstrip()}"
    return hashlib.sha256(text.encode(errors="replace")).hexdigest()[:10]


def _as_handed_out(notebook: Notebook, lesson: str) -> dict[str, str]:
    cells = _stamp_of(notebook).get("cells")
    if isinstance(cells, dict):
        return cells
    return dict(json.loads(_FIRST_EDITION.read_bytes()).get(lesson, {}))


def _stamp_of(notebook: Notebook) -> dict[str, Any]:
    found = notebook["metadata"].get("puzzlelib")
    return found if isinstance(found, dict) else {}
