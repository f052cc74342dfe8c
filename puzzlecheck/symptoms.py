"""Match a failure with the mistakes that its exercise knows."""

import contextlib
import re
from typing import Any

from . import guard
from .diagnosis.meter import Meter, OutOfSteps
from .judging import (
    CHANGED,
    NO_ANSWER,
    NOT_ITS_CLASS,
    NOT_WHOLE,
    PRINTED,
    WRONG_KIND,
    Examination,
    Failure,
    fixed_luck,
)
from .spec import Attempt, Function, Mistake, Wrong
from .values import same

_CASES_TO_CONFIRM_A_LIKENESS = 200
_STEPS_TO_CONFIRM_A_LIKENESS = 400_000


def symptom_of(failure: Failure, function: Function, examination: Examination) -> Wrong:
    """The failure in the words of the first known mistake that fits, or else in its own."""
    wrong, attempt = failure.wrong, failure.attempt
    if attempt is None or wrong.label in (CHANGED, NO_ANSWER, NOT_ITS_CLASS, NOT_WHOLE, PRINTED):
        return wrong
    if examination.spec.owner and (name := _attribute_without_self(failure, attempt)):
        words = f"In a method, `{name}` alone is not the object's `{name}`. That is `self.{name}`."
        return Wrong("attribute without self", words)
    for mistake in examination.spec.mistakes:
        if mistake.error != (failure.crash.label if failure.crash else None):
            continue
        if _fits(mistake, attempt, function, examination):
            told = mistake.message
            words = told if isinstance(told, str) else guard.call(told, attempt).value
            is_general = wrong.label in ("wrong answer", WRONG_KIND)
            if words and not is_general:  # a judge's or a crash's own facts still come first
                words = f"{wrong.message} {words}"
            return Wrong(mistake.label, words or wrong.message, guess=mistake.guess)
    return wrong


def _attribute_without_self(failure: Failure, attempt: Attempt) -> str | None:
    """The name that Python could not find, if the method's object has one like it."""
    subject, reason = attempt.given[0], failure.crash.reason if failure.crash else ""
    found = re.match(r"(?:Name|UnboundLocal)Error: .*?'(\w+)'", reason)
    if found and not isinstance(subject, type) and found[1] in dir(subject):
        return found[1]
    return None


def _fits(mistake: Mistake, attempt: Attempt, function: Function, examination: Examination) -> Any:
    # An error in the test means no match: a wrong answer can be any shape at all.
    if mistake.when and not guard.call(mistake.when, attempt).value:
        return False
    if mistake.like is None:
        return True
    # One agreement proves little when the answer is True or False.
    questions = examination.questions
    spread = questions[:: len(questions) // _CASES_TO_CONFIRM_A_LIKENESS + 1]
    meter, agreed = Meter(_STEPS_TO_CONFIRM_A_LIKENESS, _STEPS_TO_CONFIRM_A_LIKENESS), False
    with fixed_luck(function), contextlib.suppress(OutOfSteps):
        for question in (attempt.question, *spread):
            theirs, known = (
                examination.attempt(item, question.again(), meter)
                for item in (function, mistake.like)
            )
            crashes = [
                item[1] and item[1].crash and item[1].crash.label for item in (theirs, known)
            ]
            if crashes[0] != crashes[1] or not same(theirs[0].actual, known[0].actual):
                return False
            agreed = True
    return agreed
