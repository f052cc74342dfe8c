"""The course's exercises: `puzzlecheck`, told about the lessons and how to show a board.

>>> def my_merge_line(line):
...     return line, 0
>>> Exercise("merge_line").check(my_merge_line).passed
False
"""

from collections.abc import Sequence

from puzzlecheck import Exercise, Mistake, Result, Wrong, declare, values
from puzzlecheck.course import COURSE
from puzzlecheck.places import add_library
from puzzlecheck.progress import progress

from ._support.folders import PACKAGE, lessons_folder
from .position import Position

__all__ = ["Exercise", "Mistake", "Result", "Wrong", "declare", "names", "progress"]


def names() -> list[str]:
    """The name of every exercise, in the order of the course."""
    return list(COURSE.lessons_by_exercise)


def _step_through(frames: Sequence[object]) -> object:
    from .widgets import step_through  # only now, so that checking an answer needs no widgets

    return step_through(frames)


add_library(PACKAGE)
values.add_immutable(Position, lambda position: position.rows)
COURSE.step_through = _step_through
COURSE.install(__name__, lessons_folder())
