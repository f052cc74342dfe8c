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

from .._support.checks import brief
from ._catalogue import DECLARED, find_spec, lessons_by_exercise
from ._checking import check, refusal
from ._examination import LESSON_SEED
from ._live import for_a_board
from ._progress import progress
from ._result import NOT_ATTEMPTED, Note, Result, Solution, hints_note
from ._solution import solution_source
from ._spec import Mistake, Wrong, declare
from ._tracing import trace

__all__ = ["Exercise", "Mistake", "Result", "Wrong", "declare", "names", "progress"]

# Kept here, so that running `Exercise(name).hint()` again gives the next hint.
_hints_asked: Counter[str] = Counter()


def names() -> list[str]:
    """The name of every exercise, in the order of the course."""
    return list(lessons_by_exercise())


class Exercise:
    """An exercise: the course's, or a declared one. The answer to `Exercise("won")` is `my_won`."""

    def __init__(self, name: str) -> None:
        known = [*names(), *DECLARED]
        if not isinstance(name, str) or name not in known:
            close = get_close_matches(str(name).removeprefix("my_"), known, n=1)
            guess = f"Did you mean {close[0]!r}? " if close and isinstance(name, str) else ""
            raise ValueError(
                f"There is no exercise called {brief(name)}. {guess}"
                "Give its name in quotes: puzzlelib.exercises.names() lists the course's. "
                "For any other, first run the cell that declares or imports it."
            )
        self._name = name
        self._spec = find_spec(name)

    def check(self, fn: Callable[..., Any]) -> Result:
        """Try your function on many inputs, and explain the first that it gets wrong."""
        return check(self._spec, fn, seed=LESSON_SEED)

    def trace(self, fn: Callable[..., Any]) -> Any:
        """Step through your function, line by line, on the smallest input that it gets wrong."""
        from ..widgets import step_through

        if (refused := self._refusal(fn, "step through it")) is not None:
            return refused
        steps = trace(self._spec, fn)
        return steps if isinstance(steps, Note) else step_through(steps)

    def hint(self, fn: object = None) -> str:
        """One more hint each time you ask. `fn` is ignored: it may be left over from `.check`."""
        _hints_asked[self._name] += 1
        return hints_note(self._spec.hints, _hints_asked[self._name])

    def solution(self, fn: object = None) -> str:
        """One right answer, ready to paste into a cell. `fn` is ignored here too."""
        source = solution_source(self._spec.solver())
        if source is None:
            return Note.of("No solution to show", ["Python has not kept this solution's source."])
        return Solution(source)

    def play(self, fn: Callable[..., Any]) -> Any:
        """A live board that runs on your function, bugs and all. Nothing of it is saved."""
        if self._spec.play is None:
            return Note.of(
                "No live board",
                [f"A game cannot run on `my_{self._name}` alone. Try it with `.check(...)`."],
            )
        refused = self._refusal(fn, "play on it")
        if refused is not None:
            return refused
        if self._spec.members:  # a class with a fault may not even deal a game
            result = self.check(fn)
            return self._spec.play(fn) if result.passed else result
        return self._spec.play(for_a_board(self._spec, fn))

    def _refusal(self, fn: object, purpose: str) -> Result | None:
        refused = refusal(self._spec, fn)
        if refused is None or refused._label != NOT_ATTEMPTED:
            return refused
        waiting = f"Once you have written `my_{self._name}`, run this cell to {purpose}."
        return Result(NOT_ATTEMPTED, waiting)

    def __repr__(self) -> str:
        return f"Exercise({self._name!r})"

    def _repr_html_(self) -> str:
        spec = self._spec
        limits = (
            f"One call may take {spec.seconds:g} seconds of work, "
            f"and the whole check {spec.patience:g}."
        )
        return Note.of(f"Exercise: {spec.heading}", [spec.task, limits])._repr_html_()
