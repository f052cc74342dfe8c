"""Read the code in notebooks and Python files, and tell which lesson each one is."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

from ..course import COURSE
from ..encoding import decode
from ..notebooks import Notebook, read_notebook
from ..projects import project_of
from .finding import kind_of_file
from .students import Origin, origins
from .unpacking import HandIn

_MOST_SCRIPT_BYTES = 10**6
_COPY_NUMBER = re.compile(r"(-\d+| ?\(\d+\))+(?=\.py$)")  # Canvas adds one to a second upload


@dataclass(eq=False)
class Submission:
    """One file that was handed in."""

    name: str
    path: Path
    origin: Origin
    cells: dict[int, str] = field(default_factory=dict)  # the code, by its place among all cells
    notes: list[str] = field(default_factory=list)
    is_script: bool = False  # a Python file, whose text is its only cell
    is_read: bool = False
    lesson: str | None = None  # or project
    exercises: list[str] = field(default_factory=list)  # those of its exercises that count
    helpers: dict[str, "Submission"] = field(default_factory=dict)  # by their paths from it

    @property
    def is_project(self) -> bool:
        return self.lesson in COURSE.projects

    @property
    def can_be_marked(self) -> bool:
        return self.is_read and bool(self.exercises)

    @property
    def code(self) -> str:
        """All that it holds, and its helpers too."""
        files = [self, *self.helpers.values()]
        return "\n".join(source for file in files for source in file.cells.values())

    @property
    def answered(self) -> set[str]:
        return set(re.findall(r"(?m)^(?:def +|class +)?my_(\w+) *[(=:]", self.code))


def read_submissions(files: Sequence[HandIn], beside: Sequence[HandIn] = ()) -> list[Submission]:
    """What each file holds. Those `beside` them serve only as helpers."""
    whose = origins([file.name for file in beside]) | origins([file.name for file in files])
    read = [_read(file, whose[file.name]) for file in [*files, *beside]]
    scripts = [item for item in read if item.is_script and item.is_read]
    for submission in read[: len(files)]:
        _find_helpers(submission, scripts)
        submission.lesson = submission.lesson or _likeliest_lesson(submission.code)
    return read[: len(files)]


def code_cells(notebook: Notebook) -> dict[int, str]:
    cells = enumerate(notebook["cells"], 1)
    return {number: cell["source"] for number, cell in cells if cell["cell_type"] == "code"}


def _read(file: HandIn, origin: Origin) -> Submission:
    submission = Submission(file.name, file.path, origin)
    if file.problem:
        submission.notes.append(file.problem)
        return submission
    try:
        kind = kind_of_file(file.path)
        submission.is_script = file.name.lower().endswith(".py") and kind != "a notebook"
        if kind != ("some other file" if submission.is_script else "a notebook"):
            raise ValueError(f"it is {kind}. Hand in the .ipynb or .py file itself")
        (_read_script if submission.is_script else _read_notebook)(submission)
        submission.is_read = True
    except ValueError as error:
        kind = "Python file" if submission.is_script else "notebook"
        submission.notes.append(f"This is not a {kind}: {error}.")
    except OSError as error:
        submission.notes.append(f"This file cannot be read: {error.strerror or error}.")
    return submission


def _read_script(submission: Submission) -> None:
    if submission.path.stat().st_size > _MOST_SCRIPT_BYTES:
        raise ValueError(f"it is over the limit of {_MOST_SCRIPT_BYTES // 10**6} MB")
    text = re.sub(r"\r\n?", "\n", decode(submission.path.read_bytes()))
    # IPython drops empty lines at the top, which would shift the number of every line.
    submission.cells = {1: re.sub(r"\A[ \t]*\n", "#\n", text)}
    project = project_of(submission.origin.own_name, text)
    # A project shares its functions with a lesson, whose answers have `my_` before their names.
    has_stages = project and any(f"def {stage}(" in text for stage in project.stages)
    if project and (has_stages or not _likeliest_lesson(text)):
        submission.lesson = project.name


def _read_notebook(submission: Submission) -> None:
    notebook = read_notebook(submission.path)
    submission.cells = code_cells(notebook)
    stamp = notebook["metadata"].get(COURSE.module.partition(".")[0])  # the course's own key
    declared = str(stamp.get("lesson")) if isinstance(stamp, dict) else None
    submission.lesson = _likeliest_lesson(submission.code, declared)
    submission.notes += [
        f"Cell {number} holds my_{name} but is not a code cell, so it was not run."
        for number, cell in enumerate(notebook["cells"], 1)
        for name in re.findall(r"(?m)^(?:def|class) my_(\w+)", cell["source"])
        if number not in submission.cells and name not in submission.answered
    ]


def _likeliest_lesson(code: str, declared: str | None = None) -> str | None:
    """The lesson in the metadata, unless that is gone or all the answers are another's."""
    lessons = COURSE.lessons_by_exercise
    mentioned = set(re.findall(r"\bmy_(\w+)", code))
    votes = Counter(lesson for name, lesson in lessons.items() if name in mentioned)
    if declared in votes or (not votes and declared in lessons.values()):
        return declared
    # Of two lessons that tie, the later may well build on answers copied from the earlier.
    return max(votes, key=lambda lesson: (votes[lesson], lesson), default=None)


def _find_helpers(submission: Submission, scripts: Sequence[Submission]) -> None:
    """The Python files in its folder that it imports or runs, and those that they import."""
    folder = submission.origin.place.removesuffix(submission.origin.own_name)
    near = {
        script.origin.place.removeprefix(folder): script
        for script in scripts
        if script is not submission and script.origin.place.startswith(folder)
    }
    near |= {_COPY_NUMBER.sub("", place): near[place] for place in sorted(near, key=_numbers)}
    count = None
    while count != len(submission.helpers):
        count = len(submission.helpers)
        lines = re.findall(r"(?m)^.*(?:\bimport|%run) .*", submission.code)
        words = set(re.findall(r"\w+", " ".join(lines)))
        for place, script in near.items():
            if place.partition("/")[0].removesuffix(".py") in words:
                submission.helpers[place] = script


def _numbers(place: str) -> list[int]:
    """So that the latest copy of a helper is the one that is imported."""
    return [int(number) for number in re.findall(r"\d+", place)]
