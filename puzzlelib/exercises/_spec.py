"""What a lesson's module uses to declare its exercises."""

import inspect
import random
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, TypeVar

from .._guard import SECONDS
from ._values import copied, plain

Function = Callable[..., Any]
Case = tuple[Any, ...]  # the arguments of one call
Solver = TypeVar("Solver", bound=Function)

DECLARED: dict[str, "Spec"] = {}


class Wrong(Exception):  # noqa: N818 - it is a verdict, not a fault in the program
    """Raised by a judge or a trial to fail an answer.

    The label is a few fixed words that the grader counts. Each panel is a caption and a picture
    or value. In the message, as in tasks and hints, `backticks` mark code.
    """

    def __init__(
        self, label: str, message: str, panels: Mapping[str, object] | None = None
    ) -> None:
        super().__init__(message)
        self.label = label
        self.message = message
        self.panels = dict(panels or {})


@dataclass
class Attempt:
    """One call of the learner's function. In `actual` and `expected` every list is a tuple."""

    solution: Function
    arguments: Case
    returned: Any = None  # exactly as the learner gave it
    actual: Any = None
    printed: str = ""

    @cached_property
    def solved(self) -> Any:
        """What the solution returns, exactly as it gives it."""
        return self.solution(*copied(self.arguments))

    @cached_property
    def expected(self) -> Any:
        return plain(self.solved)


@dataclass(frozen=True)
class Mistake:
    """A known mistake, recognised in one of three ways once an answer has failed.

    when:  a test of the failed attempt. If it raises, it does not match.
    like:  a function with the mistake. The learner's must agree with it on many cases.
    error: the name of the exception that the learner's function raised, or "endless loop".
    """

    label: str
    message: str | Callable[[Attempt], str]
    when: Callable[[Attempt], object] | None = None
    like: Function | None = None
    error: str | None = None


@dataclass(kw_only=True, eq=False)
class Spec:
    """Decorates the solution `my_NAME` to declare the exercise NAME. Give `cases` or `trial`.

    task:        what to write, in a sentence or two.
    hints:       two or more, from a nudge to nearly the answer.
    cases:       `cases(dice)` gives the arguments of each call, smallest first.
    judge:       for many right answers: `judge(attempt)` raises Wrong. Without one, the answer
                 must equal the solution's.
    trial:       for answers judged over many calls: `trial(run, dice)` calls the learner's
                 function as `run(*arguments)`, then raises Wrong or returns a line of praise.
    mistakes:    the first that matches names a failure.
    draw_input:  `draw_input(*arguments)` gives a picture, or a list of pictures.
    draw_output: `draw_output(answer, *arguments)` too. If either raises, text is shown alone.
    play:        `play(function)` gives a live board.
    optional:    None can be a right answer.
    seconds:     the limit on one call.
    patience:    the limit on all the calls together, in seconds.
    shortcuts:   library functions that would do the work, which a graded answer may not call.
    alias:       the name of the lesson's own version, if it is not NAME. That is a shortcut too.
    """

    task: str
    hints: Sequence[str]
    cases: Callable[[random.Random], Iterable[Case]] | None = None
    judge: Callable[[Attempt], None] | None = None
    trial: Callable[[Function, random.Random], str] | None = None
    mistakes: Sequence[Mistake] = ()
    draw_input: Function | None = None
    draw_output: Function | None = None
    play: Callable[[Function], object] | None = None
    optional: bool = False
    seconds: float = SECONDS
    patience: float = 30
    shortcuts: Sequence[Function] = ()
    alias: str | None = None
    solution: Function = field(init=False)

    def __call__(self, solution: Solver) -> Solver:
        if (self.cases is None) == (self.trial is None):
            raise TypeError(f"{solution.__name__} needs either cases or a trial.")
        self.solution = solution
        DECLARED[self.name] = self
        return solution

    @property
    def name(self) -> str:
        return self.solution.__name__.removeprefix("my_")

    @cached_property
    def parameters(self) -> list[str]:
        return list(inspect.signature(self.solution).parameters)

    @property
    def heading(self) -> str:
        """How the answer's `def` line reads."""
        return f"my_{self.name}({', '.join(self.parameters)})"


def live_board(start: Any, move: Function, **options: Any) -> object:
    """`widgets.play_with`, loaded only now so that checking an answer needs no widgets."""
    from ..widgets import play_with

    return play_with(start, move, **options)
