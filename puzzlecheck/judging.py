"""Give a function an exercise's cases, and find the first that it gets wrong."""

import contextlib
import random
from collections import deque
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any, NamedTuple

from . import guard
from .classes import methods_to_examine
from .spec import Attempt, Function, Question, Roll, Spec, Wrong
from .values import copied, difference, fraction_in, kind_of, plain, same, unchanged
from .watching import Allowance

Seed = int | str

LESSON_SEED = "lesson"
CHANGED = "changed the argument"
NO_ANSWER = "missing return"
NOT_ITS_CLASS = "not an object of the class"
NOT_WHOLE = "not whole numbers"
PRINTED = "printed instead of returning"
TOO_SLOW = "too slow"
WRONG_KIND = "wrong kind of answer"

_CALLS_REMEMBERED = 30
_ERRORS_OF_AN_EDGE = ("IndexError", "ValueError", "ZeroDivisionError")
_MOST_CRASHES = 8
_CALLS_PAST_A_CRASH = 100

# Makes one call of a function for a question, within some limit.
Runner = Callable[[Callable[[], Any], Question], guard.Outcome]


class Method(NamedTuple):
    """The part of a class that failed, and the cases that it was given."""

    function: Function
    examination: "Examination"


@dataclass(eq=False)
class Failure(BaseException):  # so that it passes any `except Exception` in a trial
    """What an answer did wrong. It says nothing of the cause."""

    wrong: Wrong
    attempt: Attempt | None = None
    crash: guard.Outcome | None = None
    is_trials: bool = False  # a verdict on many calls, of which `attempt` is only the last
    method: Method | None = None


class Examination:
    """The cases of one exercise, for any number of functions to try."""

    def __init__(self, spec: Spec, seed: Seed) -> None:
        self.spec = spec
        # Luck must not pass an answer in the lesson and fail it when it is marked.
        self.seed = LESSON_SEED if spec.trial else seed
        self.questions = [] if spec.trial or spec.members else spec.questions(self._dice())
        self.latest: deque[Question] = deque(maxlen=_CALLS_REMEMBERED)

    def guarded(self, call: Callable[[], Any], question: Question) -> guard.Outcome:
        """The usual runner."""
        return guard.call(call, seconds=self.spec.seconds)

    def run(self, function: Function, runner: Runner | None = None) -> Failure | str:
        """The first failure, or a line of praise."""
        if self.spec.members:
            return self._run_methods(function, runner)
        runner = runner or self.guarded
        allowance = Allowance(self.spec.patience)

        def patiently(call: Callable[[], Any], question: Question) -> guard.Outcome:
            if spent := allowance.overrun():
                message = f"Your function used up the {spent} that the whole check allows."
                raise Failure(Wrong(TOO_SLOW, message, guess="Can it do less in each call?"))
            return runner(call, question)

        with fixed_luck(function):
            try:
                if self.spec.trial:
                    return self._run_trial(self.spec.trial, function, patiently)
                for question in self.questions:
                    if failure := self.ask(function, question, patiently):
                        return failure
            except Failure as failure:
                return failure
        count = len(self.questions)
        inputs = f" on all {count:,} inputs" if count > 1 else ""
        return f"`{self.spec.called}` is right{inputs}."

    def ask(self, function: Function, question: Question, runner: Runner) -> Failure | None:
        """Try one case."""
        attempt, failure = self.attempt(function, question, runner)
        return failure or self.judge(attempt)

    def judge(self, attempt: Attempt) -> Failure | None:
        """Compare an answer with the solution's, or ask the exercise's judge."""
        wrong = self._judge(attempt)
        return Failure(wrong, attempt) if wrong else None

    def questions_behind(self, failure: Failure) -> list[Question]:
        """The calls that a failure rests on."""
        if failure.attempt is None:
            return []
        return list(self.latest) if failure.is_trials else [failure.attempt.question]

    def verdict_on_form(self, attempt: Attempt) -> Failure:
        """The failure of an answer that is known not to be nested as the solution's is."""
        wrong = None if self.spec.trial else self._judge(attempt)
        return Failure(wrong or self._unusable(), attempt)

    def attempt(
        self, function: Function, question: Question, runner: Runner
    ) -> tuple[Attempt, Failure | None]:
        """Call the function, and fail it for what would be wrong in any exercise."""
        attempt = Attempt(question, copied(question.arguments), function)

        def call() -> None:
            returned = function(*attempt.given)
            if self.spec.owner:
                returned = self.spec.owner.member.answer_in(returned, attempt.given[0])
            attempt.actual = plain(returned)  # within the limit too: a generator runs only now
            attempt.returned = attempt.actual if hasattr(returned, "__next__") else returned

        outcome = runner(call, question)
        attempt.printed = outcome.printed
        if outcome.label == guard.Complaint.__name__:
            return attempt, Failure(Wrong("too large", outcome.reason), attempt, outcome)
        if outcome.label:
            wrong = Wrong(outcome.label, "Your function did not get as far as an answer.")
            return attempt, Failure(wrong, attempt, outcome)
        habit = self._no_answer(attempt) or self._spoilt_argument(attempt) or self._alien(attempt)
        return attempt, Failure(habit, attempt) if habit else None

    def _run_methods(self, answer: Function, runner: Runner | None) -> Failure | str:
        try:
            for spec, function in methods_to_examine(self.spec, answer):
                examination = Examination(spec, self.seed)
                if isinstance(failure := examination.run(function, runner), Failure):
                    failure.method = Method(function, examination)
                    return failure
        except Wrong as wrong:
            return Failure(wrong)
        return f"Every method of `{self.spec.called}` is right."

    def _alien(self, attempt: Attempt) -> Wrong | None:
        owner = self.spec.owner
        if not owner or owner.member.gives != "another" or type(attempt.returned) is owner.cls:
            return None
        message = (
            f"`{self.spec.called}` returned {kind_of(attempt.returned)}. It has to return an "
            f"object of your class, made as in `{owner.cls.__name__}(rows)`."
        )
        return Wrong(NOT_ITS_CLASS, message)

    def _dice(self) -> random.Random:
        return random.Random(f"{self.seed}/{self.spec.name}")

    def _no_answer(self, attempt: Attempt) -> Wrong | None:
        if attempt.actual is not None or self.spec.optional:
            return None
        if not self.spec.trial and self._expected(attempt) is None:
            return None
        if attempt.printed:
            return Wrong(
                PRINTED,
                "Your function printed something, but returned `None`. `print` only shows a "
                "value: `return` hands it back.",
            )
        return Wrong(NO_ANSWER, "Your function returned `None`, but this input has an answer.")

    def _spoilt_argument(self, attempt: Attempt) -> Wrong | None:
        if self.spec.may_change_arguments:
            return None
        pairs = zip(self.spec.parameters, attempt.arguments, attempt.given, strict=False)
        for name, before, after in pairs:
            if not unchanged(before, after):
                if not self.spec.trial and self._works_in_place(attempt):
                    return None
                message = (
                    f"Your function changed `{name}`, which belongs to whoever called it. "
                    f"Work on a copy{_how_to_copy(name, before)}."
                )
                return Wrong(CHANGED, message, {f"{name} afterwards": after})
        return None

    def _expected(self, attempt: Attempt) -> Any:
        try:
            return attempt.expected
        except Exception as error:
            raise ValueError(
                f"The exercise is at fault, not your answer: its solution of my_{self.spec.name} "
                f"fails on one of its own cases. {type(error).__name__}: {error}"
            ) from error

    def _works_in_place(self, attempt: Attempt) -> bool:
        """Does the solution answer by changing its arguments, as `list.sort` does?"""
        return self._expected(attempt) is None and not unchanged(
            attempt.arguments, attempt.question.worked[1]
        )

    def _judge(self, attempt: Attempt) -> Wrong | None:
        expected = self._expected(attempt)
        try:
            if self.spec.judge is None:
                return self._compare(attempt, expected)
            self.spec.judge(attempt)
        except Wrong as wrong:
            return wrong
        except Exception:  # an answer can be anything at all
            return self._unusable()
        return None

    def _compare(self, attempt: Attempt, expected: Any) -> Wrong | None:
        if not same(attempt.actual, expected):
            got, wanted = kind_of(attempt.returned), kind_of(attempt.solved)
            if kind_of(attempt.actual) != kind_of(expected) and "None" not in (got, wanted):
                message = f"Your function returned {got}, but the answer should be {wanted}."
                return Wrong(WRONG_KIND, message)
            return Wrong("wrong answer", difference(attempt.returned, attempt.solved))
        if (fraction := fraction_in(attempt.actual, expected)) is not None:
            message = (
                f"Your answer holds `{fraction}` where it should hold the whole number "
                f"`{int(fraction)}`. A number with a point cannot be a count or an index."
            )
            return Wrong(NOT_WHOLE, message)
        if expected is None:
            pairs = zip(attempt.given, attempt.question.worked[1], strict=True)
            for name, (got, wanted) in zip(self.spec.parameters, pairs, strict=False):
                if self._works_in_place(attempt) and not unchanged(wanted, got):
                    return Wrong("wrong answer", difference(got, wanted, f"`{name}` afterwards"))
        return None

    def _unusable(self) -> Wrong:
        message = f"Your answer does not have the form that the task asks for. {self.spec.task}"
        return Wrong(WRONG_KIND, message)

    def _run_trial(self, trial: Function, function: Function, runner: Runner) -> str:
        """An error on a few inputs is held back, in case the trial has a verdict that says more."""
        last: Attempt | None = None
        crashes: list[Failure] = []
        solver = self.spec.solver()
        self.latest.clear()
        calls = 0

        def run(*arguments: Any) -> Any:
            nonlocal last, calls
            question = Roll(solver, arguments)
            self.latest.append(question)
            last, failure = self.attempt(function, question, runner)
            calls += 1
            if failure and failure.wrong.label in _ERRORS_OF_AN_EDGE:
                crashes.append(failure)
            elif failure:
                raise crashes[0] if crashes else failure
            if crashes and (len(crashes) > _MOST_CRASHES or calls > _CALLS_PAST_A_CRASH):
                raise crashes[0]
            return question.again().expected if failure else last.actual

        try:
            praise = str(trial(run, self._dice()))
        except Wrong as wrong:
            if not crashes or (wrong.last_call and last is not crashes[-1].attempt):
                raise Failure(wrong, last, is_trials=not wrong.last_call) from None
        except Exception:
            if last is None:
                raise  # the exercise is at fault, not the answer
            if not crashes:
                raise Failure(self._unusable(), last) from None
        if crashes:
            raise crashes[0]
        return praise


@contextlib.contextmanager
def fixed_luck(function: Function) -> Iterator[None]:
    """Seed `random` and the notebook's own dice for a while, so that a verdict repeats."""
    names = getattr(function, "__globals__", {})
    dice: dict[str, Any] = {
        name: value for name, value in names.items() if type(value) is random.Random
    }
    dice[""] = random
    states = {name: item.getstate() for name, item in dice.items()}
    for name in sorted(dice, reverse=True):
        dice[name].seed(f"answer/{name}")
    try:
        yield
    finally:
        for name, item in dice.items():
            item.setstate(states[name])


def _how_to_copy(name: str, value: Any) -> str:
    if not isinstance(value, list):
        return f", such as `{name}.copy()`" if hasattr(value, "copy") else ""
    if any(isinstance(item, list) for item in value):
        return f" of every row, such as `[list(row) for row in {name}]`"
    return f", such as `list({name})`"
