"""Read the code in a notebook, and tell which lesson it is.

This asks less of a file than nbformat does: a damaged output or cell id should cost no mark.
"""

import json
import re
from collections import Counter
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from ..._support.encoding import decode
from ..._support.folders import lessons_folder
from .._catalogue import lessons_by_exercise
from ._finding import head_of


@dataclass
class Submission:
    """One file that was handed in."""

    name: str
    path: Path
    lesson: str | None
    cells: dict[int, str] = field(default_factory=dict)  # the code, by its place among all cells
    notes: list[str] = field(default_factory=list)

    @property
    def exercises(self) -> list[str]:
        return [name for name, lesson in lessons_by_exercise().items() if lesson == self.lesson]


def find_lesson(text: str) -> str:
    """The lesson meant by `8`, `08`, `08_one_dimensional_merge` or the name of its file."""
    lessons = sorted(set(lessons_by_exercise().values()))
    wanted = Path(text.strip()).name.lower().removesuffix(".ipynb")
    for lesson in lessons:
        if wanted.zfill(2) in (lesson, *lesson.split("_", 1)):
            return lesson
    raise ValueError(f"No lesson with exercises is called {text!r}. Choose {', '.join(lessons)}.")


def read_submission(name: str, path: Path, lesson: str | None) -> Submission:
    """What the file holds. With no lesson given, the notebook has to tell."""
    try:
        notebook = _load(path)
    except ValueError as error:
        return Submission(name, path, lesson, notes=[f"This is not a notebook: {error}."])
    except OSError as error:
        note = f"This file cannot be read: {error.strerror or error}."
        return Submission(name, path, lesson, notes=[note])
    cells = _cells(notebook, code=True)
    own = _own_lesson(notebook, cells)
    submission = Submission(name, path, lesson or own, cells)
    if lesson and own and own != lesson:
        submission.notes.append(f"This looks like lesson {own}, but was marked as {lesson}.")
    elif not submission.exercises:
        submission.notes.append(
            "No exercise was found in this notebook. If it is a lesson that has some, use --lesson."
        )
    submission.notes += [
        f"Cell {number} holds {name} but is not a code cell, so it was not run."
        for number, text in _cells(notebook, code=False).items()
        for name in re.findall(r"(?m)^def (my_\w+)", text)
        if not any(f"def {name}(" in source for source in cells.values())
    ]
    return submission


def shipped_cells(lesson: str) -> dict[int, str]:
    """The code of a lesson as it was handed out."""
    path = lessons_folder() / f"{lesson}.ipynb"
    if path.is_file():
        return _cells(_load(path), code=True)
    raise FileNotFoundError(f"This copy of puzzlelib has no lesson {lesson}. Install it again.")


def _load(path: Path) -> dict[str, Any]:
    head = head_of(path).lstrip()
    if not head:
        raise ValueError("the file is empty")
    if not head.startswith("{"):
        kinds = {"PK": "a zip file", "%PDF": "a PDF", "<": "a web page"}
        kind = next((kinds[mark] for mark in kinds if head.startswith(mark)), "some other file")
        raise ValueError(f"it is {kind}. Hand in the .ipynb file itself")
    try:
        notebook: dict[str, Any] = json.loads(decode(path.read_bytes()), strict=False)
    except json.JSONDecodeError as error:
        raise ValueError(f"it is cut short or damaged at line {error.lineno}") from None
    except (RecursionError, MemoryError):
        raise ValueError("it is too large to read") from None
    if not isinstance(notebook.get("cells"), list):
        raise ValueError("it has no cells")
    return notebook


def _cells(notebook: dict[str, Any], *, code: bool) -> dict[int, str]:
    cells = {}
    for number, cell in enumerate(notebook["cells"], 1):
        if isinstance(cell, dict) and (cell.get("cell_type") == "code") == code:
            source = cell.get("source") or ""
            text = "".join(map(str, source)) if isinstance(source, list) else str(source)
            cells[number] = text.replace("\r\n", "\n")
    return cells


def _own_lesson(notebook: dict[str, Any], cells: dict[int, str]) -> str | None:
    """The lesson in the metadata, unless that is gone or all the answers are another's."""
    lessons = lessons_by_exercise()
    mentioned = set(re.findall(r"\bmy_(\w+)", "\n".join(cells.values())))
    votes = Counter(lesson for name, lesson in lessons.items() if name in mentioned)
    try:
        declared = str(notebook["metadata"]["puzzlelib"]["lesson"])
    except (KeyError, TypeError):
        declared = None
    if declared in votes or (not votes and declared in lessons.values()):
        return declared
    # Of two lessons that tie, the later may well build on answers copied from the earlier.
    return max(votes, key=lambda lesson: (votes[lesson], lesson), default=None)
