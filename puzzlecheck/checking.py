"""The verdict on an answer, from the first look at it to the finished card."""

import contextlib
import logging
import sys
import time
from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import Any

from . import guard
from .cards.listing import Listing
from .cards.panels import panels_of
from .cards.result import NOT_ATTEMPTED, PASSED, Result
from .diagnosis import Diagnosis, crash_place, diagnose, differ
from .diagnosis.isolation import isolated
from .diagnosis.program import Program, read_source
from .judging import Examination, Failure, Runner, Seed
from .progress_bar import progress_bar
from .shortcuts import NO_MARK, ShortcutWatch
from .spec import DECLARED, Function, Question, Spec
from .symptoms import symptom_of
from .unready import not_attempted, not_finished, refusal
from .watching import ENDLESS_GUESS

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
    if failure.wrong.label in ("NotImplementedError", NOT_ATTEMPTED):
        return not_attempted(examination.spec, function)
    offer = _offer(examination.spec, function, failure) if reads_code else ""
    function, examination = failure.method or (function, examination)
    spec = examination.spec
    if (unfinished := not_finished(spec, function)) is not None:
        return unfinished
    panels = panels_of(failure, spec)  # first, since a rerun can change a list that was returned
    place = crash_place(failure, spec.lesson)
    symptom, found = failure.wrong, Diagnosis()
    try:
        with isolated(function, spec.owner and spec.owner.cls):
            symptom = symptom_of(failure, function, examination)
            helpers = _helpers_card(failure, function, examination) if reads_code else None
            if helpers is not None:
                return replace(helpers, label=symptom.label)
            found = diagnose(function, examination, failure) if reads_code else Diagnosis()
    except Exception:  # the verdict stands, and a learner can do nothing about a fault in here
        logging.getLogger(__name__).info("No diagnosis", exc_info=True)
    listing = found.listing or (place and Listing.at(place))
    problem = failure.crash.reason if failure.crash else ""
    if found.is_only_slow:
        problem = problem.replace(ENDLESS_GUESS, "Can it do less work in each call?")
    if place and listing and not listing.is_at(place):
        problem += f"\nIt happened at line {place[1]}, in {place[0].co_name}."
    return Result(
        symptom.label,
        failure.wrong.message if found.is_trap else symptom.message,
        problem="" if problem == symptom.message else problem,
        evidence=found.words,
        listing=listing,
        panels=panels,
        pattern=found.pattern,
        guess="" if found.names_the_cause else symptom.guess,
        offer=offer,
    )


def _helpers_card(failure: Failure, function: Function, examination: Examination) -> Result | None:
    """The card of another answer that this one calls, if a right one would change the outcome."""
    program = Program.read(function, examination.spec.lesson)
    if not (program and failure.attempt) or failure.wrong.label == guard.ENDLESS:
        return None
    for name, helper in program.names.items():
        spec = DECLARED.get(name.removeprefix("my_"))
        if not spec or name != spec.called or spec.name == examination.spec.name or spec.members:
            continue
        if spec.withheld or refusal(spec, helper) is not None:
            continue
        mended = program.build(None, **{name: spec.solver()})
        if not differ(mended, program.build(), examination, failure):
            continue
        own = Examination(spec, examination.seed)
        if isinstance(verdict := own.run(helper), Failure):
            card = explained(verdict, helper, own)
            news = f"`{examination.spec.called}` calls your `{name}`, which fails its own exercise."
            summary = f"{news} Mend that first. {card.summary}".replace(
                "Your function", f"`{name}`"
            )
            return replace(card, summary=summary, offer="")
    return None


def _offer(spec: Spec, function: Function, failure: Failure) -> str:
    offers = ["`.hint()` for a hint"] if spec.hints else []
    if read_source(failure.method.function if failure.method else function):
        name = function.__name__ if function.__name__.isidentifier() else "..."
        offers.insert(0, f"`.trace({name})` to watch it run line by line")
    return f"Stuck? In place of `.check(...)`, put {', or '.join(offers)}." if offers else ""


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
