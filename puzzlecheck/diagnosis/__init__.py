"""Find the cause of a failure in the learner's own code.

`program` reads it, and `recording` runs it on the failing input. From that run, `traps` names
Python's traps, `stops` says where it stopped, and `search` tries small `edits`, which a `jury`
weighs. Where no edit serves, `comparing` tries other values. `contrast` needs no source. `meter`
keeps all of it to a budget of steps.
"""

import ast
import contextlib
import warnings
from pathlib import Path
from typing import NamedTuple

from .. import guard
from ..cards.listing import Listing
from ..judging import CHANGED, Examination, Failure, fixed_luck
from ..places import Place
from ..recognising import is_lessons
from ..spec import Function
from ..values import same, short, unchanged
from .comparing import Comparison
from .contrast import Try, contrast, survey
from .edits import SLIPS, STRAINED
from .jury import RIGHT, Jury
from .meter import Meter, OutOfSteps
from .program import Program
from .recording import Finding, Recording
from .search import Search, Version
from .stops import stop_in
from .traps import traps_in
from .traps.sharing import memory_in

BUDGET = 1_500_000  # steps: see docs/performance.md for the time that they take
_STEPS_TO_RECORD = 250_000


class Diagnosis(NamedTuple):
    """What the code shows. Every part may be empty."""

    words: str = ""
    listing: Listing | None = None
    pattern: str = ""  # what the failing inputs have in common
    names_the_cause: bool = False  # so that no guess is needed
    is_trap: bool = False  # so that a known symptom adds nothing
    is_only_slow: bool = False  # it was stopped, but has no loop that could go round for ever


def crash_place(failure: Failure, lesson: Path | None) -> Place | None:
    """The learner's own line that led to an error, even if it was raised in the lesson's code."""
    if failure.crash is None or failure.crash.label in (guard.ENDLESS, "RecursionError"):
        return None  # where a run with no end is stopped is chance
    return _own_place(failure.crash, lesson)


def _own_place(crash: guard.Outcome, lesson: Path | None) -> Place | None:
    found, is_own = None, True
    for code, line in crash.places:
        if not code.co_name.startswith("<"):  # a comprehension goes with the function that runs it
            is_own = not is_lessons(code, lesson)
        found = (code, line) if is_own else found
    return found


def differ(first: Function, second: Function, examination: Examination, failure: Failure) -> bool:
    """Do two forms of an answer differ on the calls that failed?"""
    meter = Meter(4 * _STEPS_TO_RECORD, _STEPS_TO_RECORD)
    with contextlib.suppress(OutOfSteps):
        for item in examination.questions_behind(failure):
            one, other = (examination.attempt(f, item.again(), meter) for f in (first, second))
            if bool(one[1]) != bool(other[1]) or not unchanged(one[0].actual, other[0].actual):
                return True
    return False


def diagnose(function: Function, examination: Examination, failure: Failure) -> Diagnosis:
    """All that can be said for certain. It reruns the answer, so call it in `isolation`."""
    program, found, run = Program.read(function, examination.spec.lesson), Diagnosis(), None
    meter = Meter(4 * _STEPS_TO_RECORD, _STEPS_TO_RECORD)
    is_endless = failure.wrong.label == guard.ENDLESS
    if not (questions := examination.questions_behind(failure)):
        return found
    with contextlib.suppress(OutOfSteps):
        if program:
            watch = failure.wrong.label == CHANGED
            run = Recording(program, examination, questions, meter, watch_arguments=watch)
            if memory := memory_in(run):  # a harmless cache gives the same answer every time
                twin = program.build()
                if not _repeats(run, failure) or differ(twin, twin, examination, failure):
                    return _told(memory, run, is_trap=True)
        elif is_endless:  # with no source to find the loop in, count some steps and look
            again = examination.ask(function, questions[-1].again(), meter)
            if place := again and again.crash and _own_place(again.crash, examination.spec.lesson):
                found = Diagnosis("It was still running at this line.", Listing.at(place))
    if run and is_endless and not traps_in(run):  # a trap can make a `for` endless too
        found = Diagnosis(is_only_slow=not any(isinstance(node, ast.While) for node in run.source))
    if run and not _repeats(run, failure):  # as when something that it needs could not be copied
        return found
    tries = survey(function, examination, examination.questions)
    with fixed_luck(function), warnings.catch_warnings(action="ignore"):
        if run and (cause := _examine(run, examination, failure, tries)):
            found = cause._replace(is_only_slow=found.is_only_slow)
    return found._replace(pattern=contrast(tries, function, examination))


def _repeats(run: Recording, failure: Failure) -> bool:
    """Did the recorded run go wrong as the real one did? If not, it is no evidence."""
    crashes = [run.crash.label, failure.crash and failure.crash.label]
    if crashes[0] != crashes[1]:  # the steps can run out before the depth does
        return crashes == [guard.ENDLESS, "RecursionError"]
    if run.failure is None:
        return run.is_trial
    if failure.attempt and not (run.is_trial or same(run.attempt.actual, failure.attempt.actual)):
        return short(run.attempt.actual) == short(failure.attempt.actual)
    return run.failure.wrong.label == failure.wrong.label


def _examine(
    run: Recording, examination: Examination, failure: Failure, tries: list[Try]
) -> Diagnosis | None:
    traps = traps_in(run)
    stop = stop_in(run, failure, crash_place(failure, examination.spec.lesson))
    jury = Jury(examination, failure, tries, Meter(BUDGET))
    search = Search(run, jury, suspects={item.node.lineno for item in [*traps, stop] if item})
    version = search.with_one_edit()
    for trap in traps:
        is_there = version and run.statement(version.edits[0].culprit) is run.statement(trap.node)
        if is_there or (version and f" on line {version.line} " in trap.words):
            return _told(trap, run, is_trap=True)
    if version and version.edits[0].slip not in STRAINED:
        cause: Finding | None = _claim(version, search)
    elif traps:  # a strained edit is more likely to make up for the trap than to be it
        return _told(traps[0], run, is_trap=True)
    else:
        second_jury = Jury(examination, failure, tries, Meter(BUDGET // 2))
        cause = _harder_cause(version, search, Comparison(run, second_jury), failure)
    if cause is None:
        return stop and _told(stop, run)._replace(names_the_cause=False)
    words = cause.words
    if stop and stop.words and stop.node.lineno == cause.node.lineno:
        words = f"{stop.words} {words}"
    elif stop and stop.words and failure.crash:
        words = f"At line {stop.node.lineno}, {stop.words[0].lower()}{stop.words[1:]} {words}"
    return _told(Finding(cause.node, words), run)


def _harder_cause(
    strained: Version | None, search: Search, comparison: Comparison, failure: Failure
) -> Finding | None:
    """When no natural edit passes. The surest kinds of evidence come first."""
    wrong_value = comparison.wrong_value(only_the_surest=True)
    if wrong_value and not (strained and strained.line == wrong_value.node.lineno):
        return wrong_value
    if version := strained or search.with_two_edits():
        return _claim(version, search)
    # A crash shows its own place, and in a trial an answer may differ from the solution's.
    if not (failure.crash or search.run.is_trial):
        if version := search.best_progress():
            return _claim(version, search)
        if cause := comparison.line_of_failures() or comparison.wrong_turn():
            return cause
    return comparison.wrong_value(only_the_surest=False)


def _claim(version: Version, search: Search) -> Finding:
    """Just what was seen of these edits."""
    edit, look = version.edits[0], SLIPS[version.edits[0].slip]
    place = f"{'beside' if edit.slip == 'missing' else 'at'} line {version.line}"
    if len(version.edits) > 1:
        feat = "pass" if version.passes else "do better"
        words = f"Two small changes make your function {feat}, and one is {place}."
        return Finding(edit.culprit, words if edit.slip in STRAINED else f"{words} {look}")
    if version.passes or version is search.doubted:
        feat = "makes your function pass" if version.passes else "mends this input"
        return Finding(edit.culprit, f"One small change {place} {feat}. {look}")
    others = " Others still fail." if min(version.merits.values()) < RIGHT else ""
    return Finding(edit.culprit, f"A change {place} mends this input.{others}")


def _told(finding: Finding, run: Recording, *, is_trap: bool = False) -> Diagnosis:
    listing = run.source[finding.node].listing(finding.node.lineno)
    return Diagnosis(finding.words, listing, names_the_cause=True, is_trap=is_trap)
