"""What is known of a file that was handed in. Its code stays on the disk until it is marked."""

import re
from dataclasses import dataclass, field
from pathlib import Path

from ..course import COURSE
from ..encoding import decode
from ..notebooks import Notebook, read_notebook
from .students import Origin


@dataclass(eq=False)
class Submission:
    """One file."""

    name: str
    path: Path
    origin: Origin
    notes: list[str] = field(default_factory=list)
    is_script: bool = False  # a Python file, whose text is its only cell
    is_read: bool = False
    is_handout: bool = False
    lesson: str | None = None  # or project
    edition: str | None = None  # if it is a copy of that lesson
    untouched: tuple[int, ...] = ()  # the cells that its stamp shows to be as they were handed out
    exercises: list[str] = field(default_factory=list)  # those of its exercises that count
    neighbours: dict[str, "Submission"] = field(default_factory=dict)  # by their paths from it
    # What its code holds, and that of the Python files among its neighbours:
    mentioned: set[str] = field(default_factory=set)  # each NAME of a `my_NAME`
    answered: set[str] = field(default_factory=set)  # those that it defines, if only as a starter
    checked: set[str] = field(default_factory=set)
    named: set[str] = field(default_factory=set)  # files and folders

    @property
    def is_project(self) -> bool:
        return self.lesson in COURSE.projects

    @property
    def has_work(self) -> bool:
        return self.is_read and bool(not self.is_script or self.lesson or self.answered)

    @property
    def can_be_marked(self) -> bool:
        return self.is_read and bool(self.exercises)

    def take(self, place: str, neighbour: "Submission") -> None:
        self.neighbours[place] = neighbour
        self.mentioned |= neighbour.mentioned
        self.answered |= neighbour.answered
        self.named |= neighbour.named

    def read_cells(self) -> dict[int, str]:
        """The code, by its place among all cells."""
        if not self.is_script:
            return code_cells(read_notebook(self.path))
        text = re.sub(r"\r\n?", "\n", decode(self.path.read_bytes()))
        # IPython drops empty lines at the top, which would shift the number of every line.
        return {1: re.sub(r"\A[ \t]*\n", "#\n", text)}


def code_cells(notebook: Notebook) -> dict[int, str]:
    cells = enumerate(notebook["cells"], 1)
    return {number: cell["source"] for number, cell in cells if cell["cell_type"] == "code"}
