"""Read the code in notebooks and Python files, and tell which lesson each one is."""

import re
from collections import Counter
from collections.abc import Sequence

from ..course import COURSE
from ..notebooks import digest, read_notebook
from ..projects import project_of
from .finding import kind_of_file
from .neighbours import introduce, spellings
from .students import LEARNER, Origin, origins
from .submission import Submission, code_cells
from .unpacking import HandIn

_MOST_SCRIPT_BYTES = 10**6


def read_submissions(files: Sequence[HandIn], beside: Sequence[HandIn] = ()) -> list[Submission]:
    """What each file holds. Those `beside` them serve only as helpers and data."""
    whose = origins([file.name for file in beside]) | origins([file.name for file in files])
    known = {name for origin in whose.values() for name in spellings(origin.place)}
    read = [_read(file, whose[file.name], known) for file in files]
    others = [
        (_read(file, whose[file.name], known))
        if file.name.endswith(".py")
        else Submission(file.name, file.path, whose[file.name])
        for file in beside
    ]
    introduce(read, others)
    for item in read:
        item.lesson = item.lesson or _likeliest_lesson(item)
    # A learner's own folder also holds the pages that have no exercises.
    return [
        item
        for item in read
        if not (item.origin.student == LEARNER and item.edition and not item.mentioned)
    ]


def _read(file: HandIn, origin: Origin, known: set[str]) -> Submission:
    submission = Submission(file.name, file.path, origin)
    if file.problem:
        submission.notes.append(file.problem)
        return submission
    try:
        kind = kind_of_file(file.path)
        submission.is_script = file.name.lower().endswith(".py") and kind != "a notebook"
        if kind not in (("some other file", "empty") if submission.is_script else ("a notebook",)):
            raise ValueError(f"it is {kind}. Hand in the .ipynb or .py file itself")
        (_read_script if submission.is_script else _read_notebook)(submission, known)
        submission.is_read = True
    except ValueError as error:
        kind = "Python file" if submission.is_script else "notebook"
        submission.notes.append(f"This is not a {kind}: {error}.")
    except OSError as error:
        submission.notes.append(f"This file cannot be read: {error.strerror or error}.")
    return submission


def _read_script(submission: Submission, known: set[str]) -> None:
    if submission.path.stat().st_size > _MOST_SCRIPT_BYTES:
        raise ValueError(f"it is over the limit of {_MOST_SCRIPT_BYTES // 10**6} MB")
    text = submission.read_cells()[1]
    _survey(submission, text, known)
    project = project_of(submission.origin.own_name, text)
    # A project shares its functions with a lesson, whose answers have `my_` before their names.
    has_stages = project and any(f"def {stage}(" in text for stage in project.stages)
    if project and (has_stages or not _likeliest_lesson(submission)):
        submission.lesson = project.name


def _read_notebook(submission: Submission, known: set[str]) -> None:
    notebook = read_notebook(submission.path)
    cells = code_cells(notebook)
    _survey(submission, "\n".join(cells.values()), known)
    stamp = notebook["metadata"].get(COURSE.module.partition(".")[0])  # the course's own key
    declared = str(stamp.get("lesson")) if isinstance(stamp, dict) else None
    submission.lesson = _likeliest_lesson(submission, declared)
    if declared and submission.lesson in (declared, None):
        submission.edition = str(stamp.get("edition"))
        stamped = str(stamp.get("cells"))
        submission.untouched = tuple(
            at
            for at, code in cells.items()
            if digest({"cell_type": "code", "source": code}) in stamped
        )
    submission.notes += [
        f"Cell {number} holds my_{name} but is not a code cell, so it was not run."
        for number, cell in enumerate(notebook["cells"], 1)
        for name in re.findall(r"(?m)^(?:def|class) my_(\w+)", cell["source"])
        if number not in cells and name not in submission.answered
    ]


def _survey(submission: Submission, code: str, known: set[str]) -> None:
    """Note what the code holds. `known` has the name of every file and folder in the class."""
    submission.is_handout = "public_exercise(" in code
    submission.mentioned = set(re.findall(r"\bmy_(\w+)", code))
    submission.answered = set(re.findall(r"(?m)^(?:def +|class +)?my_(\w+) *[(=:]", code))
    submission.checked = set(re.findall(r"""Exercise\(["'](\w+)["']\)\.check\(my_\1\)""", code))
    imported = re.findall(r"\w+", " ".join(re.findall(r"(?m)^.*(?:\bimport|%run) .*", code)))
    quoted = re.split(r"""["'/\\]""", code)
    submission.named = known & {*quoted, *imported, *(f"{name}.py" for name in imported)}


def _likeliest_lesson(submission: Submission, declared: str | None = None) -> str | None:
    """The lesson in the metadata, unless that is gone or all the answers are another's."""
    if submission.is_handout and not declared:
        return None  # whatever the student calls their helpers
    lessons = COURSE.lessons_by_exercise
    votes = Counter(lesson for name, lesson in lessons.items() if name in submission.mentioned)
    if declared in votes or (not votes and declared in lessons.values()):
        return declared
    # Of two lessons that tie, the later may well build on answers copied from the earlier.
    return max(votes, key=lambda lesson: (votes[lesson], lesson), default=None)
