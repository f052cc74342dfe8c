"""Weigh an edited answer: on a sample of the inputs first, and then on the whole check."""

import functools
from collections.abc import Sequence
from typing import Any

from .. import guard
from ..judging import WRONG_KIND, Examination, Failure
from ..spec import Case, Function, Question, Roll
from ..values import same
from .contrast import Try
from .deriving import derived
from .meter import Meter, OutOfSteps

RIGHT = 3.0
ANSWERED = 1.0  # a wrong answer's merit is from 1 to 2, and a run with no answer has less

_MOST_PROBES = 8  # of those that it failed, and again of those that it passed
_MOST_WHOLE_CHECKS = 5


class Replay(Question):
    """A call from a trial, as a case: whoever answers it gets dice that will roll alike."""

    def __init__(self, roll: Question) -> None:
        self.solution, self._roll = roll.solution, roll

    @property
    def arguments(self) -> Case:  # type: ignore[override]
        return self._roll.again().arguments


class Jury:
    """`sample` starts with the input on the card.

    A trial has no cases, so its latest calls stand in for them. An answer to one of those may be
    right and yet not the solution's, so only the trial itself can pass an edit.
    """

    def __init__(
        self, examination: Examination, failure: Failure, tries: Sequence[Try], meter: Meter
    ) -> None:
        assert failure.attempt
        self.examination, self.meter, self.whole_checks = examination, meter, 0
        failed = [attempt.question for attempt, wrong in tries if wrong]
        passed = [attempt.question for attempt, wrong in tries if not wrong]
        sample = [failure.attempt.question]
        for questions in (failed, passed, list(examination.latest)):
            sample += questions[:: len(questions) // _MOST_PROBES + 1]
        self.sample = list(dict.fromkeys(sample))
        if examination.spec.trial:
            self.sample = list(map(Replay, self.sample))

    def merit(self, function: Function, question: Question, *, patiently: bool) -> float:
        runner = self.meter.patiently if patiently else self.meter
        return _merit(self.examination.ask(function, question, runner), self.meter.last_cost)

    def beater_of(self, function: Function) -> Question | None:
        """An input that fails an answer which is right on the whole sample, if there is one."""
        for question in sorted(self.examination.questions, key=lambda item: item.size):
            if question.size > 30 or 4 * self.meter.left < self.meter.budget:
                break
            if self.examination.ask(function, question, self.meter.patiently):
                return question
        self.whole_checks += 1
        if self.whole_checks > _MOST_WHOLE_CHECKS:
            raise OutOfSteps
        verdict = self.examination.run(function)
        if isinstance(verdict, str):
            return None
        question = verdict.attempt.question if verdict.attempt else self.sample[0]
        return Replay(question) if isinstance(question, Roll) else question

    def doubts(self, function: Function) -> bool:
        """Does an answer that passes the check differ from the solution on a derived input?"""
        ask = self.examination.ask
        return any(ask(function, item, self.meter.patiently) for item in self._derived)

    @functools.cached_property
    def _derived(self) -> list[Question]:
        return derived(self.examination.spec, self.examination.questions)


def _merit(failure: Failure | None, steps: int) -> float:
    if failure is None:
        return RIGHT
    attempt = failure.attempt
    if failure.crash:  # the further it got before an error, the better
        return 0 if failure.crash.label == guard.ENDLESS else 0.5 * steps / (steps + 100)
    if attempt is None or attempt.actual is None or failure.wrong.label == WRONG_KIND:
        return 0.6
    return ANSWERED + _likeness(attempt.actual, attempt.expected)


def _likeness(actual: Any, expected: Any) -> float:
    """From 0 to 1: how much of an answer has the right form, and the right values."""
    if type(actual) is not type(expected):
        return 0
    if isinstance(expected, tuple) and actual and expected:
        parts = sum(map(_likeness, actual[:20], expected[:20]))
        return 0.2 + 0.8 * parts / min(max(len(actual), len(expected)), 20)
    return 1 if same(actual, expected) else 0.2
