"""Find the cause of a failure in the learner's own code.

`program` reads it, and `recording` runs it on the failing input. From that run, `traps` names
Python's traps, `stops` says where it stopped, and `search` tries small edits, which a `jury`
weighs. Where no edit serves, `comparing` tries other values. `contrast` needs no source. `meter`
keeps all of it to a budget of steps.
"""

import ast
import contextlib
from pathlib import Path
from typing import NamedTuple

from .. import guard
from ..cards.listing import Listing
from ..judging import CHANGED, WRONG_KIND, Examination, Failure, fixed_luck
from ..places import Place
from ..recognising import is_lessons
from ..spec import Function, Question
from ..values import same, short, unchanged
from .comparing import Comparison
from .contrast import Try, contrast, survey
from .edit import SLIPS, STRAINED
from .jury import RIGHT, Jury
from .meter import Meter, OutOfSteps
from .program import Program
from .recording import Recording
from .search import BUDGET, Search, Version
from .stops import crash_in, endless_loop_in, last_return_in, missing_return_in, spoiler_in
from .traps import Finding, memory_in, traps_in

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
    places = crash.places
    # A comprehension is the lesson's if the function that runs it is.
    owners = [place for place in places if not place[0].co_name.startswith("<")]
    own = [
        place
        for index, place in enumerate(places)
        if not is_lessons(next((p for p in places[index::-1] if p in owners), place)[0], lesson)
    ]
    return own[-1] if own else None


def changes_the_outcome(
    changed: Function, function: Function, examination: Examination, failure: Failure
) -> bool:
    """Do two forms of an answer differ on the calls that failed?"""
    assert failure.attempt
    meter = Meter(4 * _STEPS_TO_RECORD)
    meter.limit = _STEPS_TO_RECORD
    with contextlib.suppress(OutOfSteps):
        for question in (
            list(examination.latest) if failure.is_trials else [failure.attempt.question]
        ):
            one, other = (
                examination.attempt(f, question.again(), meter) for f in (changed, function)
            )
            if bool(one[1]) != bool(other[1]) or not unchanged(one[0].actual, other[0].actual):
                return True
    return False


def _bare_listing(failure: Failure, lesson: Path | None) -> Listing | None:
    place = crash_place(failure, lesson)
    return Listing.at(place) if place else None


def diagnose(function: Function, examination: Examination, failure: Failure) -> Diagnosis:
    """All that can be said for certain. It reruns the answer, so call it in `isolation`."""
    spec = examination.spec
    program = Program.read(function, spec.lesson)
    run = _record(program, examination, failure) if program else None
    if run and (memory := memory_in(run)) and _depends_on_the_past(run, examination, failure):
        return _told(memory, run, is_trap=True)
    tries = survey(function, examination, examination.questions) if failure.attempt else []
    # A rerun can go otherwise, when something that it needs could not be copied.
    is_repeated = not run or _repeats(run, failure)
    with fixed_luck(function):
        found = _examine(run, examination, failure, tries) if run and is_repeated else None
    if not program and failure.attempt and failure.wrong.label == guard.ENDLESS:
        found = _still_running(function, examination, failure.attempt.question)
    found = found or Diagnosis(listing=_bare_listing(failure, spec.lesson))
    if run and failure.wrong.label == guard.ENDLESS and not endless_loop_in(run):
        has_while = any(isinstance(node, ast.While) for node in run.source)
        found = found._replace(is_only_slow=not has_while)
    return found._replace(pattern=contrast(tries, function, examination) if is_repeated else "")


def _still_running(
    function: Function, examination: Examination, question: Question
) -> Diagnosis | None:
    """With no source to find the loop in, a line that the run is at after a counted while."""
    meter = Meter(2 * _STEPS_TO_RECORD)
    meter.limit = _STEPS_TO_RECORD
    _, failure = examination.attempt(function, question.again(), meter)
    place = (
        _own_place(failure.crash, examination.spec.lesson) if failure and failure.crash else None
    )
    return Diagnosis("It was still running at this line.", Listing.at(place)) if place else None


def _depends_on_the_past(run: Recording, examination: Examination, failure: Failure) -> bool:
    """Is there an input that gets two different answers? A harmless cache gives only one."""
    meter, function = Meter(4 * _STEPS_TO_RECORD), run.program.build()
    meter.limit, question = _STEPS_TO_RECORD, run.attempt.question
    answers = [failure.attempt.actual] if failure.attempt else []
    with contextlib.suppress(OutOfSteps):
        for _ in range(2):
            answers.append(examination.attempt(function, question.again(), meter)[0].actual)
    return not _repeats(run, failure) or not all(same(answers[0], other) for other in answers)


def _record(program: Program, examination: Examination, failure: Failure) -> Recording | None:
    if failure.attempt is None:
        return None
    questions = list(examination.latest) if failure.is_trials else [failure.attempt.question]
    meter = Meter(2 * _STEPS_TO_RECORD)
    meter.limit = _STEPS_TO_RECORD
    reason = failure.crash.reason if failure.crash else ""
    with contextlib.suppress(OutOfSteps):
        watch = failure.wrong.label == CHANGED
        return Recording(program, examination, questions, meter, reason, watch_arguments=watch)
    return None


def _repeats(run: Recording, failure: Failure) -> bool:
    """Did the recorded run go wrong as the real one did? If not, it is no evidence."""
    crashes = [item.crash.label if item and item.crash else None for item in (run.failure, failure)]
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
    traps, stop = traps_in(run), _stop(run, failure, examination)
    suspects = {finding.node.lineno for finding in [*traps, stop] if finding}
    jury = Jury(examination, failure, tries, Meter(BUDGET))
    if not (failure.crash or examination.spec.trial):
        with contextlib.suppress(OutOfSteps):
            jury.meter.allow(jury.sample[0], 3 * run.cost)
    search = Search(run, jury, suspects)
    version = search.with_one_edit()
    for trap in traps:
        if (
            version
            and version.line in (trap.node.lineno, trap.other_line)
            and run.source[trap.node] is run.source[version.edits[0].culprit]
        ):
            return _told(trap, run, is_trap=True)
    cause: Finding | None
    if version and version.edits[0].slip not in STRAINED:
        cause = _claim(version, search)
    elif traps:  # a strained edit is more likely to make up for the trap than to be it
        return _told(traps[0], run, is_trap=True)
    else:
        second_jury = Jury(examination, failure, tries, Meter(BUDGET // 2))
        cause = _harder_cause(version, search, Comparison(run, second_jury), failure)
    if cause is None:
        return _told(stop, run, is_cause=False) if stop else None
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
    if not (failure.crash or search.jury.examination.spec.trial):
        if version := search.best_progress():
            return _claim(version, search)
        if cause := comparison.line_of_failures() or comparison.wrong_turn():
            return cause
    return comparison.wrong_value(only_the_surest=False)


def _claim(version: Version, search: Search) -> Finding:
    """Just what was seen of these edits."""
    edit, line = version.edits[0], version.line
    verb, feat = ("make", "your function pass") if version.passes else ("mend", "this input")
    if len(version.edits) == 1 and (version.passes or version is search.doubted):
        words = f"One small change at line {line} {verb}s {feat}."
    elif len(version.edits) == 1:
        others = " Others still fail." if min(version.merits.values()) < RIGHT else ""
        words = f"A change at line {line} mends this input.{others}"
    elif version.edits[1].culprit.lineno == line:
        words = f"Two small changes at line {line} {verb} {feat}."
    else:
        words = f"Two small changes {verb} {feat}, and one is at line {line}."
    is_chancy = edit.slip in STRAINED and len(version.edits) > 1
    return Finding(edit.culprit, words if is_chancy else f"{words} {SLIPS[edit.slip]}")


def _stop(run: Recording, failure: Failure, examination: Examination) -> Finding | None:
    if failure.wrong.label == guard.ENDLESS:
        return endless_loop_in(run)
    if failure.crash:
        place = crash_place(failure, examination.spec.lesson)
        return crash_in(run, place) if place else None
    if failure.wrong.label == CHANGED:
        return spoiler_in(run)
    return last_return_in(run) if failure.wrong.label == WRONG_KIND else missing_return_in(run)


def _told(
    finding: Finding, run: Recording, *, is_trap: bool = False, is_cause: bool = True
) -> Diagnosis:
    listing = run.source[finding.node].listing(finding.node.lineno)
    return Diagnosis(finding.words, listing, names_the_cause=is_cause, is_trap=is_trap)
