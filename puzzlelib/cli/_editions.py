"""Bring a learner's copy of a lesson up to a newer edition, and lose none of their work.

A lesson's metadata has its edition and a digest of each cell as it was handed out. So a copy
itself tells which cells the learner changed or added. The first edition had no such stamp, and
first_edition.json stands in for it.
"""

import copy
import json
import re
import secrets
from collections import defaultdict
from collections.abc import Callable
from pathlib import Path
from typing import Any, NamedTuple

from puzzlecheck.notebooks import Cell, Notebook, digest
from puzzlecheck.progress import checked_in, marks_in

from ._names import Statement, history, needs, statements_in

_FIRST_EDITION = Path(__file__).with_name("first_edition.json")
_KEPT_NOTE = "*The next cell is yours: you changed it in the earlier edition of this lesson.*"
_NEEDED_NOTE = "# The update put this here, because the next cell needs it."


class Placed(NamedTuple):
    """A cell of the updated lesson."""

    cell: Cell
    was: str | None  # its id in the learner's copy, if it was there as it is
    is_own: bool = False


def edition_of(notebook: Notebook) -> int:
    edition = _stamp_of(notebook).get("edition")
    return edition if isinstance(edition, int) else 1


def stamp(notebook: Notebook) -> None:
    """Record the cells of a lesson that is to be handed out. Any change makes a new edition."""
    digests = {cell["id"]: digest(cell) for cell in notebook["cells"]}
    if digests != _as_handed_out(notebook, _lesson_of(notebook)):
        edition = {"edition": edition_of(notebook) + 1, "cells": digests}
        notebook["metadata"]["puzzlelib"] = _stamp_of(notebook) | edition


def is_outdated(own: Notebook, new: Notebook) -> bool:
    """A teacher's edition has no number of its own, so its cells tell."""
    differs = _as_handed_out(own, _lesson_of(new)) != _as_handed_out(new, _lesson_of(new))
    return edition_of(own) < edition_of(new) or (edition_of(own) == edition_of(new) and differs)


def updated(own: Notebook, new: Notebook) -> Notebook:
    """The new edition, with the learner's answers, and the cells that they changed or added."""
    merged = _merged(copy.deepcopy(own), copy.deepcopy(new))
    cells = _with_what_they_need(merged, own, new)
    metadata = new["metadata"] | own["metadata"] | {"puzzlelib": _stamp_of(new)}
    return new | {"metadata": metadata, "cells": cells}


def _merged(own: Notebook, new: Notebook) -> list[Placed]:
    handed_out = _as_handed_out(own, _lesson_of(new))
    fresh = {cell["id"]: cell for cell in new["cells"]}
    checks = {name: cell for cell in new["cells"] for name in checked_in(cell)}
    starters = {
        name: key for key in reversed(fresh) for name in _defined_in(fresh[key]) & {*checks}
    }
    slots = {key: [Placed(cell, None)] for key, cell in fresh.items()}
    following: dict[str | None, list[Placed]] = defaultdict(list)  # what goes after each slot
    answered: set[str] = set()
    if any(re.search(r"(?m)^%run |import \*", cell["source"]) for cell in own["cells"]):
        answered = {name for cell in own["cells"] for name in marks_in(cell)}  # perhaps in a file
    place = None
    for cell, origin in zip(own["cells"], _origins(own["cells"], handed_out, fresh), strict=True):
        was, heir = cell["id"], fresh.get(origin)
        place = origin if heir else place
        if digest(cell) in (handed_out.get(origin), heir and digest(heir)):
            if heir and digest(heir) == digest(cell):
                slots[origin][-1] = slots[origin][-1]._replace(was=slots[origin][-1].was or was)
            for name in checked_in(cell) & {*checks}:
                checks[name]["outputs"] = cell["outputs"]  # the card is the record of progress
            if checked_in(cell) & (answered | {*marks_in(cell)}) - {*checks}:  # it has moved away
                following[place].append(_as_own(cell))
            continue
        answered |= _defined_in(cell)
        is_free = [key for key in fresh if not slots[key][-1].is_own]
        starter = next(
            (key for key in is_free if key in map(starters.get, _defined_in(cell))), None
        )
        if starter:
            slots[starter], place = [_as_own(cell, starter)], starter
        elif origin in is_free and heir and digest(heir) == handed_out[origin]:
            slots[origin] = [_as_own(cell, origin)]
        elif heir and not _defined_in(cell):  # first, since the new cells count on the new one
            slots[origin][:0] = [Placed(_cell("markdown", _KEPT_NOTE), None), _as_own(cell)]
        else:
            following[place].append(_as_own(cell))
    for name in answered & {*starters}:  # or a blank starter would override the answer
        slots[starters[name]] = [placed for placed in slots[starters[name]] if placed.is_own]
    return following[None] + [placed for key in fresh for placed in slots[key] + following[key]]


def _with_what_they_need(merged: list[Placed], own: Notebook, new: Notebook) -> list[Cell]:
    """Before a cell whose names are gone, or mean something else now, bring back their code.

    The learner's code and its checks get what they had in the learner's copy, and the lesson's
    cells what they have in the new edition.
    """
    above_in_own, above_in_new = _above_each(own), _above_each(new)
    old_checks = {name: cell["id"] for cell in own["cells"] for name in checked_in(cell)}
    learners = [item for placed in merged if placed.is_own for item in statements_in(placed.cell)]
    cells: list[Cell] = []
    above: list[Statement] = []
    for cell, was, is_own in merged:
        statements = statements_in(cell)
        checked = [old_checks[name] for name in checked_in(cell) if name in old_checks]
        before = above_in_own.get(was or next(iter(checked), ""), [])
        is_learners = is_own or bool(checked)
        home = before if is_learners else above_in_new.get(cell["id"], [])
        lost = []
        for name in needs(statements, home):
            now, then = history(name, above), history(name, home)
            is_theirs = any(statement in learners for statement in now + then)
            if is_learners:  # a name that only the lessons give keeps its meaning
                is_lost = now != then and (is_theirs or not (now or name.startswith("my_")))
            else:
                is_usual = now in (then, history(name, before) if was else then)
                is_lost = not is_usual and not name.startswith("my_")
            lost += then if is_lost else []
        if back := [item for item in home if any(item is statement for statement in lost)]:
            code = "\n\n".join(statement.text for statement in back)
            cells.append(_as_own(_cell("code", f"{_NEEDED_NOTE}\n{code}")).cell)
        cells.append(cell)
        above += back + statements
    return cells


def _above_each(notebook: Notebook) -> dict[str, list[Statement]]:
    found, above = {}, list[Statement]()
    for cell in notebook["cells"]:
        found[cell["id"]], above = above, above + statements_in(cell)
    return found


def _origins(cells: list[Cell], handed_out: dict[str, str], fresh: dict[str, Cell]) -> list[Any]:
    """For each of the learner's cells, the id of the lesson's cell that it is, or None.

    Cutting and pasting, and some editors, give a cell a new id. Then its text tells, or the
    exercise that it answers.
    """
    tests: list[Callable[[Cell, str], object]] = [
        lambda cell, name: cell["id"] == name,
        lambda cell, name: digest(cell) == handed_out[name],
        lambda cell, name: name in fresh and _defined_in(cell) & _defined_in(fresh[name]),
    ]
    origins: list[str | None] = [None] * len(cells)
    for is_it in tests:
        for place, cell in enumerate(cells):
            unclaimed = (name for name in handed_out if name not in origins)
            origins[place] = origins[place] or next((n for n in unclaimed if is_it(cell, n)), None)
    return origins


def _as_own(cell: Cell, name: str | None = None) -> Placed:
    """The learner's cell, with an id that clashes with no other's."""
    kept: Cell = cell | {"id": name or secrets.token_hex(4)}
    tags = kept["metadata"].get("tags")
    if kept["cell_type"] == "code" and "raises-exception" not in str(tags):
        # With this tag, Run All shows an error and goes on.
        kept["metadata"]["tags"] = [*(tags if isinstance(tags, list) else []), "raises-exception"]
    return Placed(kept, cell["id"], is_own=True)


def _cell(kind: str, source: str) -> Cell:
    cell = {"cell_type": kind, "id": secrets.token_hex(4), "metadata": {}, "source": source}
    return cell | {"execution_count": None, "outputs": []} if kind == "code" else cell


def _defined_in(cell: Cell) -> set[str]:
    """The exercises that it answers, even with a syntax error."""
    names = [name for statement in statements_in(cell) for name in statement.writes]
    if cell["cell_type"] == "code" and not names and not cell["source"].startswith("%%"):
        names = re.findall(r"(?m)^(?:def|class) (my_\w+)", cell["source"])
    return {name.removeprefix("my_") for name in names if name.startswith("my_")}


def _as_handed_out(notebook: Notebook, lesson: str) -> dict[str, str]:
    cells = _stamp_of(notebook).get("cells")
    if isinstance(cells, dict):
        return cells
    return dict(json.loads(_FIRST_EDITION.read_bytes()).get(lesson, {}))


def _lesson_of(notebook: Notebook) -> str:
    return str(_stamp_of(notebook).get("lesson"))


def _stamp_of(notebook: Notebook) -> dict[str, Any]:
    found = notebook["metadata"].get("puzzlelib")
    return found if isinstance(found, dict) else {}
