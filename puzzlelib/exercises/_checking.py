"""Run a learner's function on an exercise's cases, and diagnose the first failure."""

import contextlib
import dis
import inspect
import random
import time
from collections.abc import Sequence
from itertools import pairwise
from typing import Any

from .. import _guard
from .._chance import Seed
from ._drawing import is_picture
from ._result import NOT_ATTEMPTED, PASSED, Panel, Result
from ._spec import Attempt, Case, Function, Mistake, Spec, Wrong
from ._values import copied, difference, kind_of, plain, same, short

_CASES_TO_CONFIRM_A_LIKENESS = 200
_MOST_PRINTED = 600
_MOST_PRINTED_LINES = 10
_IDLE_INSTRUCTIONS = {"RESUME", "NOP", "LOAD_CONST", "RETURN_VALUE", "RETURN_CONST"}


def check(spec: Spec, function: Any, *, seed: Seed) -> Result:
    """The verdict on an answer. Another seed gives other cases."""
    refused = refusal(spec, function)
    if refused is not None:
        return refused
    # An answer that uses `random` gets the same verdict each time, and the lesson's dice are kept.
    state = random.getstate()
    random.seed(f"{seed}/answer")
    try:
        return _Examination(spec, function).run(random.Random(f"{seed}/{spec.name}"))
    finally:
        random.setstate(state)


def refusal(spec: Spec, function: Any) -> Result | None:
    """Why this cannot even be tried as an answer, or None if it can."""
    if function is ... or _is_empty(function):
        return _not_attempted(spec)
    if not callable(function):
        return Result(
            "not a function",
            f"This needs your function itself, but got `{short(function)}`. "
            f"Pass `my_{spec.name}` with no brackets or quotes.",
        )
    try:
        inspect.signature(function).bind(*spec.parameters)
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


def _is_empty(function: Any) -> bool:
    """Is the body nothing but a docstring, `...` or `pass`?"""
    return _never_returns_a_value(function) and all(
        step.opname in _IDLE_INSTRUCTIONS for step in dis.get_instructions(function)
    )


def _never_returns_a_value(function: Any) -> bool:
    if not inspect.isfunction(function):
        return False
    for before, step in pairwise(dis.get_instructions(function)):
        if step.opname == "RETURN_CONST" and step.argval is not None:
            return False
        gives_none = before.opname == "LOAD_CONST" and before.argval is None
        if step.opname == "RETURN_VALUE" and (step.is_jump_target or not gives_none):
            return False
    return True


class _Failed(BaseException):
    """Carries a verdict out through a trial, past any `except Exception` in it."""

    def __init__(self, result: Result) -> None:
        self.result = result


class _Examination:
    """One function, examined once."""

    def __init__(self, spec: Spec, function: Function) -> None:
        self.spec = spec
        self.function = function
        self.may_return_none = spec.optional and not _never_returns_a_value(
            inspect.unwrap(function)
        )
        self.seconds_left = spec.patience
        self.latest: Attempt | None = None

    def run(self, dice: random.Random) -> Result:
        try:
            if self.spec.trial:
                return self._run_trial(self.spec.trial, dice)
            assert self.spec.cases
            return self._run_cases(list(self.spec.cases(dice)))
        except _Failed as failure:
            return failure.result

    def _run_trial(self, trial: Function, dice: random.Random) -> Result:
        try:
            return Result(PASSED, trial(lambda *arguments: self._attempt(arguments).actual, dice))
        except Wrong as wrong:
            return Result(wrong.label, wrong.message, _panels_of(wrong))
        except Exception:
            if self.latest is None:
                raise  # the exercise is at fault, not the answer
            unusable = self._unusable()
            panels = [self._input_panel(self.latest), self._answer_panel(self.latest)]
            return Result(unusable.label, unusable.message, panels)

    def _run_cases(self, cases: Sequence[Case]) -> Result:
        for arguments in cases:
            attempt = self._attempt(arguments)
            wrong = self._judge(attempt)
            if wrong:
                return self._diagnose(attempt, wrong, cases)
        inputs = f" on all {len(cases):,} inputs" if len(cases) > 1 else ""
        return Result(PASSED, f"`my_{self.spec.name}` is right{inputs}.")

    def _call(self, function: Function, arguments: Case) -> _guard.Outcome:
        def returned_and_plain() -> tuple[Any, Any]:
            returned = function(*arguments)
            actual = plain(returned)  # guarded too: a generator runs only now
            return (actual if hasattr(returned, "__next__") else returned), actual

        return _guard.call(returned_and_plain, seconds=self.spec.seconds)

    def _attempt(self, arguments: Case) -> Attempt:
        """Call the function, and fail it for the mistakes that any exercise can have."""
        given = copied(arguments)
        started = time.monotonic()
        outcome = self._call(self.function, given)
        self.seconds_left -= time.monotonic() - started
        returned, actual = outcome.value or (None, None)
        attempt = Attempt(self.spec.solution, arguments, returned, actual, outcome.printed)
        self.latest = attempt
        failure = self._crash(attempt, outcome) or self._bad_habit(attempt, given)
        if failure:
            raise failure
        if self.seconds_left < 0:
            summary = (
                f"Your function used up the {self.spec.patience:g} seconds that the whole check "
                "allows. Can it do less work in each call?"
            )
            raise _Failed(Result("too slow", summary))
        return attempt

    def _crash(self, attempt: Attempt, outcome: _guard.Outcome) -> _Failed | None:
        if not (outcome.label and outcome.problem):
            return None
        if outcome.label == "NotImplementedError":
            return _Failed(_not_attempted(self.spec))
        label, summary = outcome.label, "Your function did not get as far as an answer."
        for mistake in self.spec.mistakes:
            if mistake.error == outcome.label and (not mistake.when or _holds(mistake, attempt)):
                label, summary = mistake.label, _message(mistake, attempt)
                break
        panels = [self._input_panel(attempt), *_printed_panel(attempt)]
        return _Failed(Result(label, summary, panels, outcome.problem))

    def _bad_habit(self, attempt: Attempt, given: Case) -> _Failed | None:
        changed = [
            (name, after)
            for name, before, after in zip(
                self.spec.parameters, attempt.arguments, given, strict=False
            )
            if not _unchanged(before, after)
        ]
        if attempt.actual is None and not self.may_return_none:
            if attempt.printed:
                label = "printed instead of returning"
                summary = (
                    "Your function printed something, but returned nothing. `print` only shows a "
                    "value. Use `return` to hand it back."
                )
            else:
                label = "missing return"
                summary = (
                    "Your function returned nothing (`None`) for this input. Every way through it "
                    "must end in `return` and the answer."
                )
            panels = _printed_panel(attempt)
        elif changed:
            name, after = changed[0]
            label = "changed the argument"
            summary = (
                f"Your function changed `{name}`, which belongs to whoever called it. "
                f"Work on a copy{_how_to_copy(name, after)}."
            )
            picture = _drawn(self.spec.draw_input, *given)
            panels = [Panel(f"{name} afterwards", picture, short(after))]
        else:
            return None
        return _Failed(Result(label, summary, [self._input_panel(attempt), *panels]))

    def _judge(self, attempt: Attempt) -> Wrong | None:
        if self.spec.judge is None:
            if same(attempt.actual, attempt.expected):
                return None
            return Wrong("wrong answer", difference(attempt.actual, attempt.expected))
        try:
            self.spec.judge(attempt)
        except Wrong as wrong:
            return wrong
        except Exception:
            return self._unusable()
        return None

    def _unusable(self) -> Wrong:
        message = f"Your answer does not have the form that the task asks for. {self.spec.task}"
        return Wrong("wrong kind of answer", message)

    def _diagnose(self, attempt: Attempt, wrong: Wrong, cases: Sequence[Case]) -> Result:
        panels = [
            self._input_panel(attempt),
            self._output_panel(
                "One right answer" if self.spec.judge else "Expected", attempt.solved, attempt
            ),
            self._answer_panel(attempt),
            *_panels_of(wrong),
            *_printed_panel(attempt),
        ]
        for mistake in self.spec.mistakes:
            if not mistake.error and self._shows(mistake, attempt, cases):
                return Result(mistake.label, _message(mistake, attempt), panels)
        got, wanted = kind_of(attempt.actual), kind_of(attempt.expected)
        if got != wanted and "None" not in (got, wanted):
            summary = f"Your function returned {got}, but the answer should be {wanted}."
            return Result("wrong kind of answer", summary, panels)
        return Result(wrong.label, wrong.message, panels)

    def _shows(self, mistake: Mistake, attempt: Attempt, cases: Sequence[Case]) -> bool:
        if mistake.like is None:
            return _holds(mistake, attempt)
        # One agreement proves little when the answer is True or False.
        spread = cases[:: len(cases) // _CASES_TO_CONFIRM_A_LIKENESS + 1]
        deadline = time.monotonic() + self.spec.seconds
        for arguments in (attempt.arguments, *spread):
            theirs = self._call(self.function, copied(arguments))
            known = self._call(mistake.like, copied(arguments))
            if theirs.label != known.label:
                return False
            if theirs.label is None and not same(theirs.value[1], known.value[1]):
                return False
            if time.monotonic() > deadline:
                break
        return True

    def _input_panel(self, attempt: Attempt) -> Panel:
        call = f"my_{self.spec.name}({', '.join(map(short, attempt.arguments))})"
        return Panel("Input", _drawn(self.spec.draw_input, *attempt.arguments), call)

    def _answer_panel(self, attempt: Attempt) -> Panel:
        return self._output_panel("Your answer", attempt.returned, attempt)

    def _output_panel(self, caption: str, value: Any, attempt: Attempt) -> Panel:
        picture = _drawn(self.spec.draw_output, value, *attempt.arguments)
        if picture is None and (is_picture(value) or (isinstance(value, str) and "\n" in value)):
            picture = value
        return Panel(caption, picture, short(value))


def _unchanged(before: Any, after: Any) -> bool:
    try:
        return before is after or bool(before == after)
    except Exception:  # something that cannot be compared was put inside
        return False


def _how_to_copy(name: str, value: Any) -> str:
    if not isinstance(value, list):
        return "" if isinstance(value, tuple) else f", such as `{name}.copy()`"
    if any(isinstance(item, list) for item in value):
        return f" of every row, such as `[list(row) for row in {name}]`"
    return f", such as `list({name})`"


def _holds(mistake: Mistake, attempt: Attempt) -> bool:
    with contextlib.suppress(Exception):  # a wrong answer can be any shape at all
        return bool(mistake.when and mistake.when(attempt))
    return False


def _message(mistake: Mistake, attempt: Attempt) -> str:
    return mistake.message if isinstance(mistake.message, str) else mistake.message(attempt)


def _drawn(draw: Function | None, *values: Any) -> object:
    with contextlib.suppress(Exception):  # what cannot be drawn is still shown as text
        return draw(*values) if draw else None
    return None


def _printed_panel(attempt: Attempt) -> list[Panel]:
    printed = attempt.printed.rstrip()
    text = "\n".join(printed[:_MOST_PRINTED].split("\n")[:_MOST_PRINTED_LINES])
    if text != printed:
        text += "\n..."
    return [Panel("It printed", text=text)] if text else []


def _panels_of(wrong: Wrong) -> list[Panel]:
    return [
        Panel(caption, value, short(value))
        if is_picture(value)
        else Panel(caption, text=value if isinstance(value, str) else short(value))
        for caption, value in wrong.panels.items()
    ]
