"""What a learner can do with an exercise."""

from collections import Counter
from collections.abc import Callable
from dataclasses import replace
from difflib import get_close_matches
from typing import Any

from .cards.result import NOT_ATTEMPTED, Note, Result, Solution, hints_note
from .checking import check
from .course import COURSE
from .judging import LESSON_SEED
from .live import for_a_board
from .solution import solution_source
from .spec import DECLARED
from .tracing import trace
from .unready import first_gap, refusal
from .values import short

# Kept here, so that running `Exercise(name).hint()` again gives the next hint.
_hints_asked: Counter[str] = Counter()


class Exercise:
    """A declared exercise. The answer to `Exercise("NAME")` is `my_NAME`."""

    def __init__(self, name: str) -> None:
        if not isinstance(name, str) or name not in DECLARED:
            close = get_close_matches(str(name).removeprefix("my_"), DECLARED, n=1)
            guess = f"Did you mean {close[0]!r}? " if close and isinstance(name, str) else ""
            listed = f": {COURSE.module}.names() lists the course's" if COURSE.module else ""
            raise ValueError(
                f"There is no exercise called {short(name)}. {guess}"
                f"Give its name in quotes{listed}. "
                "For any other, first run the cell that declares or imports it."
            )
        self._name = name
        self._spec = DECLARED[name]

    def check(self, fn: Callable[..., Any]) -> Result:
        """Try your function on many inputs, and explain the first that it gets wrong."""
        return replace(check(self._spec, fn, seed=LESSON_SEED), exercise=self._name)

    def trace(self, fn: Callable[..., Any]) -> Any:
        """Step through your function, line by line, on the smallest input that it gets wrong."""
        if (refused := self._refusal(fn, "step through it")) is not None:
            return refused
        steps = trace(self._spec, fn)
        if isinstance(steps, Note):
            return steps
        return (
            COURSE.step_through(steps)
            if COURSE.step_through
            else Note.of("Steps", [*map(str, steps)])
        )

    def hint(self, fn: object = None) -> str:
        """One more hint each time you ask. `fn` is ignored: it may be left over from `.check`."""
        _hints_asked[self._name] += 1
        return hints_note(
            self._spec.hints, _hints_asked[self._name], has_solution=not self._spec.withheld
        )

    def arrange(self, fn: object = None) -> object:
        """The solution's lines, shuffled, to put in order. `fn` is ignored here too."""
        from .arranging import arrange  # only now, so that checking an answer needs no widgets

        source = self.solution()
        return arrange(self._spec, source) if isinstance(source, Solution) else source

    def solution(self, fn: object = None) -> str:
        """One right answer, ready to paste into a cell. `fn` is ignored here too."""
        if self._spec.withheld:
            return Note.of("No solution to show", ["This exercise has none: it is for credit."])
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

    def _refusal(self, fn: Any, purpose: str) -> Result | None:
        refused = refusal(self._spec, fn)
        if refused is None and first_gap(fn, self._spec.lesson):
            refused = result if (result := self.check(fn)).label == NOT_ATTEMPTED else None
        if refused is None or refused.label != NOT_ATTEMPTED:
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
