"""Declare an exercise. This has every name that a file of declarations needs."""

import random
import warnings
from collections.abc import Callable, Sequence
from math import inf
from typing import TypeVar

from .diagnosis.reviewing import weakness_of
from .guard import SECONDS
from .spec import DECLARED, RESERVED, Attempt, Case, Cases, Function, Member, Mistake, Spec, Wrong
from .values import copied, short, size

__all__ = ["Attempt", "Case", "Function", "Member", "Mistake", "Spec", "Wrong", "declare"]

Solver = TypeVar("Solver", bound=Function)


def declare(
    *,
    task: str,
    cases: Cases | None = None,
    hints: Sequence[str] = (),
    may_change_arguments: bool = False,
    judge: Callable[[Attempt], None] | None = None,
    trial: Callable[[Function, random.Random], str] | None = None,
    mistakes: Sequence[Mistake] = (),
    draw_input: Function | None = None,
    draw_output: Function | None = None,
    play: Callable[[Function], object] | None = None,
    optional: bool = False,
    seconds: float = SECONDS,
    patience: float = 30,
    shortcuts: Sequence[Function] = (),
    alias: str | None = None,
    members: Sequence[Member] = (),
    hidden_cases: Cases | None = None,
    points: float = 1,
) -> Callable[[Solver], Solver]:
    """Decorate the solution `my_NAME`, so that `Exercise("NAME")` exists. Give `cases` or `trial`.

    task:        what to write, with any limit on the work that it may do.
    cases:       a tuple of arguments for each call, of which the smallest are tried first. Or a
                 function of `dice` that gives them, in the order to try them.
    hints:       from a nudge to nearly the answer.
    may_change_arguments: an answer may work in place.
    judge:       for many right answers: `judge(attempt)` raises Wrong. Without one, the answer
                 must equal the solution's.
    trial:       for answers judged over many calls: `trial(run, dice)` calls the learner's
                 function as `run(*arguments)`, then raises Wrong or returns a line of praise.
    mistakes:    the first that matches names a failure.
    draw_input:  `draw_input(*arguments)` gives a picture, or a list of pictures.
    draw_output: `draw_output(answer, *arguments)` too. If either raises, text is shown alone.
    play:        `play(function)` gives a live board.
    optional:    the judge, the trial or the mistakes deal with an answer of None.
    seconds:     the limit on the work of one call.
    patience:    the limit on the work of the whole check, in seconds.
    shortcuts:   functions that would do the work. An answer that calls one earns no mark.
    alias:       the name of the lesson's own version, if it is not NAME. That is a shortcut too.
    members:     for a class, in place of cases: a Member for each method, in the order to try them.
    hidden_cases: more cases, which only marking tries.
    points:      what a right answer is worth when it is marked.
    """
    options = dict(locals())
    if not isinstance(task, str) or not task.strip():
        raise ValueError(f"The task is text that says what to write, not {short(task)}.")
    if [cases is not None, trial is not None, bool(members)].count(True) != 1:
        raise ValueError("Give either cases or a trial, as in cases=[([2, 4],), ([8],)].")
    if not all(isinstance(mistake, Mistake) for mistake in mistakes):
        raise ValueError("Each of the mistakes must be a Mistake(label, message, ...).")
    if hidden_cases is not None and cases is None:
        raise ValueError("hidden_cases go with cases, and not with a trial or members.")
    if isinstance(points, bool) or not (isinstance(points, int | float) and 0 <= points < inf):
        raise ValueError(f"The points are a number of 0 or more, not {short(points)}.")
    options["hints"] = [hints] if isinstance(hints, str) else list(hints)

    def register(solution: Solver) -> Solver:
        if not (callable(solution) and getattr(solution, "__name__", "").isidentifier()):
            raise ValueError("Put @declare(...) above the solution's `def my_NAME(...):`.")
        if isinstance(solution, type) != bool(members):
            raise ValueError("A class needs members=[...], and a function needs cases or a trial.")
        called = f"my_{solution.__name__.removeprefix('my_')}"
        names = dict(getattr(solution, "__globals__", {}))
        spec = Spec(solution=solution, called=called, names=names, **options)
        if spec.name in RESERVED:
            raise ValueError(
                f"The course has an exercise called {spec.name!r}. Give yours another name."
            )
        if cases is not None and not callable(cases):
            spec.cases = sorted(copied(spec.checked(cases)), key=size)
        if hidden_cases and not callable(hidden_cases):
            spec.hidden_cases = sorted(copied(spec.checked(hidden_cases)), key=size)
        DECLARED[spec.name] = spec
        # Not on an import, which every student's notebook would pay for.
        if solution.__module__ == "__main__" and (weakness := weakness_of(spec)):
            warnings.warn(weakness, stacklevel=2)
        return solution

    return register
