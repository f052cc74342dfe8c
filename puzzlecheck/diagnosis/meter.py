"""Count work in steps, not seconds, so that an answer gets the same card on any computer."""

import functools
import gc
from collections.abc import Callable
from types import CodeType, FrameType
from typing import Any
from weakref import WeakKeyDictionary

from .. import guard, watching
from ..places import CHECKER, is_library, is_ours
from ..spec import Question
from ..values import copied, plain
from ..watching import Allowance

_STEPS_A_CALL = 4
_STEPS_BETWEEN_LOOKS = 13
_LONGEST_LIST = 20_000
_MOST_BITS = 2_000
_STEPS_A_RUN = 60  # for copying the input and judging the answer, besides their size
_STEPS_TO_REFUSE_A_FLOOD = 20_000
_LEAST_LIMIT = 600
_ROOM_OVER_THE_SOLUTION = 8
_MORE_PATIENCE = 15
_LAST_RESORT_SECONDS = 15  # for work that no step counts, such as that inside Python's own modules
# Python 3.11 calls these, and later ones do not. A count must be the same in each.
_INLINED = {"<listcomp>", "<setcomp>", "<dictcomp>"}
_LEARNERS, _COURSES, _CHECKERS, _INSTALLED = range(4)
_CACHED: dict[str, set[str]] = {}  # for each file that has been met
# Each meter pays for the solution's steps, but only the first needs to count them.
_SOLUTION_COSTS: WeakKeyDictionary[Question, int] = WeakKeyDictionary()


class OutOfSteps(BaseException):
    """A budget has been used up."""


class Meter:
    """A runner that counts each line of a learner's code and of a course's, and each other call."""

    def __init__(self, budget: int, limit: int | None = None) -> None:
        self.budget = self.left = budget
        self.last_cost = 0
        self._allowance = Allowance(_LAST_RESORT_SECONDS)
        self._limits: dict[Question, int] = {}
        self.limit = limit  # on every call, in place of one that suits its question

    def charge(self, steps: int) -> None:
        self.left -= steps
        if self.left < 0:
            raise OutOfSteps

    def __call__(self, call: Callable[[], Any], question: Question) -> guard.Outcome:
        self.charge(_STEPS_A_RUN + 2 * question.size)
        return self.run(call, self.limit or self.limit_for(question))

    def patiently(self, call: Callable[[], Any], question: Question) -> guard.Outcome:
        """A runner for code that is likely to end, though it may take a far longer way."""
        self.charge(_STEPS_A_RUN + 2 * question.size)
        outcome = self.run(call, _MORE_PATIENCE * self.limit_for(question))
        if outcome.label != guard.ENDLESS:
            self._limits[question] = max(self._limits[question], 2 * self.last_cost)
        return outcome

    def limit_for(self, question: Question) -> int:
        """Far more than the solution needs, and than any earlier run that was let off."""
        if question not in self._limits:
            if question in _SOLUTION_COSTS:
                self.charge(_SOLUTION_COSTS[question])
            else:
                given = copied(question.arguments)
                self.run(lambda: plain(question.solution(*given)), self.left + 1)
                _SOLUTION_COSTS[question] = self.last_cost
            cost = _SOLUTION_COSTS[question]
            self._limits[question] = _LEAST_LIMIT + _ROOM_OVER_THE_SOLUTION * cost
        return self._limits[question]

    def run(self, call: Callable[[], Any], limit: int) -> guard.Outcome:
        """Make a call of `limit` steps at most."""
        steps, most = 0, min(limit, self.left + 1)
        followed: list[FrameType] = []

        def on_line(frame: FrameType, event: str, argument: object) -> None:
            nonlocal steps
            steps += 1
            if event == "return":
                followed.pop()
            elif steps > most or (steps % _STEPS_BETWEEN_LOOKS == 0 and _has_exploded(frame)):
                watching.stop(frame)

        def on_call(frame: FrameType, event: str, argument: object) -> Any:
            nonlocal steps
            code = frame.f_code
            kind = _kind_of(code.co_filename)
            if kind != _LEARNERS:
                is_direct = frame.f_back is followed[-1] if followed else code is call.__code__
                if not is_direct or _is_cached(code, frame):
                    return None  # how much of this runs depends on what has run before
            if code.co_name not in _INLINED:
                steps += _STEPS_A_CALL
            elif kind != _INSTALLED:  # take back its return and its first line
                steps -= 1 if kind == _CHECKERS else 2
            if steps > self.left:  # in the checker's own lines, as when it copies a huge answer
                watching.stop(frame)
            if kind == _INSTALLED:
                return None
            followed.append(frame)
            frame.f_trace_lines = kind != _CHECKERS
            return on_line

        collects = gc.isenabled()
        gc.disable()  # the finalizers that it runs are no steps of the answer's
        try:
            outcome = guard.call(call, seconds=_LAST_RESORT_SECONDS, watcher=on_call)
        finally:
            if collects:
                gc.enable()
        if self._allowance.overrun():
            raise OutOfSteps
        self.last_cost = steps + _STEPS_TO_REFUSE_A_FLOOD * (outcome.label == "Complaint")
        self.charge(self.last_cost)
        return outcome


@functools.cache
def _kind_of(file: str) -> int:
    if file == "<string>":  # made by `exec`, as a library's named tuples are
        return _COURSES
    if file.startswith(CHECKER):
        return _CHECKERS
    return _COURSES if is_ours(file) else _INSTALLED if is_library(file) else _LEARNERS


def _is_cached(code: CodeType, frame: FrameType) -> bool:
    """Does its module keep this function's results, under any name?"""
    if code.co_filename not in _CACHED:
        caches = [item for item in frame.f_globals.values() if hasattr(type(item), "cache_info")]
        _CACHED[code.co_filename] = {item.__name__ for item in caches}
    return code.co_name in _CACHED[code.co_filename]


def _has_exploded(frame: FrameType) -> bool:
    """A value that doubles in a loop would fill the memory long before the steps ran out."""
    return any(
        (type(value) is int and value.bit_length() > _MOST_BITS)
        or (type(value) in (list, tuple, str) and len(value) > _LONGEST_LIST)
        for value in frame.f_locals.values()
    )
