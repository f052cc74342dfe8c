"""The verdict on an answer, from the first look at it to the finished card."""

import contextlib
import functools
import inspect
import itertools
import logging
import sys
import time
from collections.abc import Callable, Iterator
from types import CodeType
from typing import Any

from . import guard
from .cards.listing import Listing
from .cards.panels import panels_of
from .cards.result import NOT_ATTEMPTED, PASSED, Result
from .classes import function_of, own_members
from .declaring import Function, Question, Spec
from .diagnosis import Diagnosis, crash_place, diagnose
from .diagnosis.isolation import isolated
from .diagnosis.program import read_source
from .gaps import first_gap
from .judging import Examination, Failure, Runner, Seed
from .progress_bar import progress_bar
from .shortcuts import NO_MARK, ShortcutWatch
from .symptoms import symptom_of
from .values import short

_SECONDS_BEFORE_PROGRESS = 1.5


def check(spec: Spec, function: Any, *, seed: Seed) -> Result:
    """The card for a learner. Another seed gives other cases."""
    if (refused := refusal(spec, function)) is not None:
        return refused
    examination, watch = Examination(spec, seed), ShortcutWatch(spec, function)
    with showing_progress(examination, watch) as runner:
        verdict = examination.run(function, runner)
    if isinstance(verdict, Failure):
        return explained(verdict, function, examination)
    if watch.taken:
        loss = watch.loss
    elif not _has_its_name(function, spec.called):
        name = getattr(function, "__name__", "")
        verdict = verdict.replace(f"`{spec.called}`", "Your function")
        called = f", and this one is called `{name}`" if name.isidentifier() else ""
        loss = f"{NO_MARK}: marking looks only for `{spec.called}`{called}."
    else:
        loss = ""
    return Result(PASSED, verdict, no_mark=loss)


def explained(
    failure: Failure, function: Function, examination: Examination, *, reads_code: bool = True
) -> Result:
    """Facts first: what went wrong, then what the code shows. A guess comes last, if at all."""
    spec = examination.spec
    if failure.wrong.label in ("NotImplementedError", NOT_ATTEMPTED):
        return _not_attempted(spec)
    # A line of dots alone counts only now: left over in a right answer, it does no harm.
    if gap := first_gap(failure.method.function if failure.method else function, spec.lesson):
        return _not_finished(gap)
    offer = _offer(spec, function, failure) if reads_code else ""
    function, examination = failure.method or (function, examination)
    spec = examination.spec
    panels = panels_of(failure, spec)  # first, since a rerun can change a list that was returned
    place = crash_place(failure, spec.lesson)
    symptom, found = failure.wrong, Diagnosis(listing=place and Listing.at(place))
    try:
        with isolated(function, spec.owner and spec.owner.cls):
            symptom = symptom_of(failure, function, examination)
            found = diagnose(function, examination, failure) if reads_code else Diagnosis()
    except Exception:  # the verdict stands, and a learner can do nothing about a fault in here
        logging.getLogger(__name__).info("No diagnosis", exc_info=True)
    problem = failure.crash.reason if failure.crash else ""
    if place and not (found.listing and found.listing.is_at(place)):
        problem += f"\nIt happened at line {place[1]}, in {place[0].co_name}."
    return Result(
        symptom.label,
        failure.wrong.message if found.is_trap else symptom.message,
        problem="" if problem == symptom.message else problem,
        evidence=found.words,
        listing=found.listing,
        panels=panels,
        pattern=found.pattern,
        guess="" if found.names_the_cause else symptom.guess,
        offer=offer,
    )


def _offer(spec: Spec, function: Function, failure: Failure) -> str:
    offers = ["`.hint()` for a hint"] if spec.hints else []
    if read_source(failure.method.function if failure.method else function):
        name = function.__name__ if function.__name__.isidentifier() else "..."
        offers.insert(0, f"`.trace({name})` to watch it run line by line")
    return f"Stuck? In place of `.check(...)`, put {', or '.join(offers)}." if offers else ""


def refusal(spec: Spec, function: Any) -> Result | None:
    """Why this cannot even be tried as an answer, or None if it can."""
    if function is ... or _is_empty(function):
        return _not_attempted(spec)
    if spec.members:
        message = f"This needs your class itself, which starts `class {spec.heading}:`."
        return None if isinstance(function, type) else Result("not a class", message)
    if not callable(function):
        return Result(
            "not a function",
            f"This needs your function itself, but got `{short(function)}`. "
            f"Pass `my_{spec.name}` with no brackets or quotes.",
        )
    try:
        inspect.signature(function).bind(*spec.required)
    except TypeError:
        return Result("wrong parameters", f"Your function should start `def {spec.heading}:`.")
    except ValueError:
        pass  # some built-in functions do not tell their parameters
    return None


def _not_attempted(spec: Spec) -> Result:
    return Result(
        NOT_ATTEMPTED,
        f"Write your code in place of the `...` in `my_{spec.name}`, then run that cell and this "
        "check again. Stuck? Put `.hint()` in place of `.check(...)`.",
    )


def _not_finished(gap: Listing) -> Result:
    return Result(
        NOT_ATTEMPTED,
        f"Line {gap.marked} of `{gap.function}` still has a `...`. Put your code in its place, or "
        "delete it if nothing goes there. Then run that cell and this check again.",
        listing=gap,
    )


def _is_empty(answer: Any) -> bool:
    parts = own_members(answer).values() if isinstance(answer, type) else [answer]
    return all(is_starter(getattr(function_of(part), "__code__", None)) for part in parts)


def is_starter(code: Any) -> bool:
    """Is this the code of a function that has only a docstring, `...` or `pass`?"""
    return inspect.iscode(code) and _outline(code) in _starters()


def _outline(code: CodeType) -> object:
    return code.co_code, tuple(map(type, code.co_consts))


@functools.cache
def _starters() -> set[object]:
    """What this Python compiles such functions to, so that no instruction need be known by name."""
    found: set[object] = set()
    lines = ("", "...", "pass", "return")
    for doc, first, second in itertools.product(("", "'Doc.'"), lines, lines):
        body = "\n ".join(filter(None, [doc, first, second])) or "pass"
        for source in (f"def f():\n {body}", f"def f(): {body.replace(chr(10), ';')}"):
            found.add(_outline(compile(source, "", "exec").co_consts[0]))
    return found


def _has_its_name(function: Any, name: str) -> bool:
    """Would the grader, which looks in the notebook for this name, find this function?"""
    notebooks = [getattr(function, "__globals__", {}), vars(sys.modules["__main__"])]
    is_bound = any(names.get(name) is function for names in notebooks)
    return is_bound or getattr(function, "__name__", None) == name


@contextlib.contextmanager
def showing_progress(examination: Examination, usual: Runner) -> Iterator[Runner]:
    """A runner, with a bar once the check has gone on for a while."""
    started, calls = time.monotonic(), 0
    show: Callable[[int], object] | None = None
    with contextlib.ExitStack() as stack:

        def runner(call: Callable[[], Any], question: Question) -> guard.Outcome:
            nonlocal calls, show
            calls += 1
            if show is None and time.monotonic() - started > _SECONDS_BEFORE_PROGRESS:
                title = f"Checking my_{examination.spec.name}"
                show = stack.enter_context(progress_bar(title, len(examination.questions) or None))
            if show:
                show(calls)
            return usual(call, question)

        yield runner
