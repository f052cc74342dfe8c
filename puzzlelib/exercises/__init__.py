"""Exercises that check a learner's function and say what went wrong.

>>> def my_merge_line(line):
...     return line, 0
>>> Exercise("merge_line").check(my_merge_line).passed
False
"""

from collections import Counter
from collections.abc import Callable
from difflib import get_close_matches
from typing import Any

from .._checks import brief
from ._catalogue import find_spec, lessons_by_exercise
from ._checking import check, refusal
from ._result import NOT_ATTEMPTED, Note, Result, Solution, hints_note
from ._source import solution_source

__all__ = ["Exercise", "Result", "names"]

# Kept here, so that running `Exercise(name).hint()` again gives the next hint.
_hints_asked: Counter[str] = Counter()


def names() -> list[str]:
    """The name of every exercise, in the order of the course."""
    return list(lessons_by_exercise())


class Exercise:
    """One exercise of the course. The answer to `Exercise("won")` is a function `my_won`."""

    def __init__(self, name: str) -> None:
        if not isinstance(name, str) or name not in lessons_by_exercise():
            close = get_close_matches(str(name).removeprefix("my_"), names(), n=1)
            guess = f"Did you mean {close[0]!r}? " if close and isinstance(name, str) else ""
            raise ValueError(
                f"There is no exercise called {brief(name)}. {guess}"
                "Give its name in quotes: puzzlelib.exercises.names() lists them all."
            )
        self._name = name
        self._spec = find_spec(name)

    def check(self, fn: Callable[..., Any]) -> Result:
        """Try your function on many inputs, and explain the first that it gets wrong."""
        return check(self._spec, fn, seed="lesson")

    def hint(self) -> str:
        """One more hint each time you ask."""
        _hints_asked[self._name] += 1
        return hints_note(self._spec.hints, _hints_asked[self._name])

    def solution(self) -> str:
        """One right answer, ready to paste into a cell."""
        return Solution(solution_source(self._spec.solution))

    def play(self, fn: Callable[..., Any]) -> Any:
        """A live board that runs on your function, bugs and all. Nothing of it is saved."""
        if self._spec.play is None:
            return Note.of(
                "No live board",
                [f"A game cannot run on `my_{self._name}` alone. Try it with `.check(...)`."],
            )
        refused = refusal(self._spec, fn)
        if refused is None:
            return self._spec.play(fn)
        if refused._label == NOT_ATTEMPTED:
            waiting = f"Once you have written `my_{self._name}`, run this cell to play on it."
            return Result(NOT_ATTEMPTED, waiting)
        return refused

    def __repr__(self) -> str:
        return f"Exercise({self._name!r})"

    def _repr_html_(self) -> str:
        return Note.of(f"Exercise: {self._spec.heading}", [self._spec.task])._repr_html_()
