"""Weigh an edited answer: on a sample of the inputs first, and then on the whole check."""

import functools
from collections.abc import Callable, Sequence
from typing import Any

from .. import guard
from ..judging import WRONG_KIND, Examination, Failure
from ..spec import Function, Question
from ..values import same
from .contrast import Try
from .deriving import derived
from .meter import Meter, OutOfSteps

RIGHT = 3.0  # a wrong answer's merit is from 1 to 2, and a run with no answer has less

_MOST_PROBES = 8  # of those that it failed, and again of those that it passed
_MOST_WHOLE_CHECKS = 5
_STEPS_TO_START_A_TRIAL = 4_000
_STEPS_OF_A_TRIAL = 400_000  # an edit that lasts this long gets the whole trial
_EARLY_CALLS = 5


class Jury:
    """`sample` starts with the input on the card. For a trial, that one stands for it all."""

    def __init__(
        self, examination: Examination, failure: Failure, tries: Sequence[Try], meter: Meter
    ) -> None:
        assert failure.attempt
        self.examination, self.meter = examination, meter
        self.first_calls, self.whole_checks = examination.calls, 0
        failed = [item.question for item in tries if item.failure]
        passed = [item.question for item in tries if not item.failure]
        spread = [*_spread(failed), *_spread(passed)]
        self.sample = list(dict.fromkeys([failure.attempt.question, *spread]))

    def merit(self, function: Function, question: Question, *, patiently: bool) -> float:
        if self.examination.spec.trial:
            return self._merit_in_a_trial(function)
        runner = self.meter.patiently if patiently else self.meter
        return _merit(self.examination.ask(function, question, runner), self.meter.last_cost)

    def beater_of(self, function: Function) -> Question | None:
        """An input that fails an answer which is right on the whole sample, if there is one."""
        for question in sorted(self.examination.questions, key=lambda item: item.size):
            if question.size > 30 or 2 * self.meter.left < self.meter.budget:
                break
            if self.examination.ask(function, question, self.meter.patiently):
                return question
        verdict = self._whole_check(function)
        if isinstance(verdict, Failure):
            return verdict.attempt.question if verdict.attempt else self.sample[0]
        return None

    def _whole_check(self, function: Function) -> Failure | str:
        self.whole_checks += 1
        if self.whole_checks > _MOST_WHOLE_CHECKS:
            raise OutOfSteps
        return self.examination.run(function)

    def doubts(self, function: Function) -> bool:
        """Does an answer that passes the check differ from the solution on a derived input?"""
        ask = self.examination.ask
        return any(ask(function, item, self.meter.patiently) for item in self._derived)

    @functools.cached_property
    def _derived(self) -> list[Question]:
        return derived(self.examination.spec, self.examination.questions)

    def _merit_in_a_trial(self, function: Function) -> float:
        """The more calls it lasts, the better."""
        self.meter.charge(_STEPS_TO_START_A_TRIAL)
        meter, examination = Meter(min(_STEPS_OF_A_TRIAL, self.meter.left)), self.examination

        def runner(call: Callable[[], object], question: Question) -> guard.Outcome:
            # An edit that loops for ever does so at once, and later calls may be larger.
            meter.limit = self._limit_in_a_trial * (1 if examination.calls < _EARLY_CALLS else 30)
            return meter(call, question)

        try:
            verdict = examination.run(function, runner)
        except OutOfSteps:
            if examination.calls < self.first_calls:
                return 0  # it never came to the call that failed
            verdict = self._whole_check(function)
        finally:
            self.meter.charge(meter.budget - max(meter.left, 0))
        if isinstance(verdict, str):
            return RIGHT
        has_answered = verdict.attempt and verdict.attempt.actual is not None
        return 2 - 1 / max(examination.calls, 1) - (0 if has_answered else 0.01)

    @functools.cached_property
    def _limit_in_a_trial(self) -> int:
        return 3 * self.meter.limit_for(self.sample[0].again())


def _spread(questions: list[Question]) -> list[Question]:
    return questions[:: len(questions) // _MOST_PROBES + 1]


def _merit(failure: Failure | None, steps: int) -> float:
    if failure is None:
        return RIGHT
    attempt = failure.attempt
    if failure.crash:  # the further it got before an error, the better
        return 0 if failure.crash.label == guard.ENDLESS else 0.5 * steps / (steps + 100)
    if attempt is None or attempt.actual is None or failure.wrong.label == WRONG_KIND:
        return 0.6
    return 1 + _likeness(attempt.actual, attempt.expected)


def _likeness(actual: Any, expected: Any) -> float:
    """From 0 to 1: how much of an answer has the right form, and the right values."""
    if type(actual) is not type(expected):
        return 0
    if isinstance(expected, tuple) and actual and expected:
        parts = sum(map(_likeness, actual[:20], expected[:20]))
        return 0.2 + 0.8 * parts / min(max(len(actual), len(expected)), 20)
    return 1 if same(actual, expected) else 0.2
