"""Count work in steps, not seconds, so that an answer gets the same card on any computer."""

import sys
from collections.abc import Callable
from inspect import CO_GENERATOR
from types import FrameType
from typing import Any
from weakref import WeakKeyDictionary

from puzzlelib import game2048
from puzzlelib._support import checks
from puzzlelib._support.folders import PACKAGE

from .. import guard
from ..course import COURSE
from ..declaring import Question
from ..values import copied, plain

_STEPS_A_CALL = 4
_STEPS_BETWEEN_LOOKS = 13
_LONGEST_LIST = 20_000
_MOST_BITS = 2_000
_STEPS_A_RUN = 60  # for copying the input and judging the answer, besides their size
_STEPS_TO_REFUSE_A_FLOOD = 20_000
_LEAST_LIMIT = 600
_ROOM_OVER_THE_SOLUTION = 8
_MORE_PATIENCE = 15
_LINES, _LIBRARY_LINES, _CALLS, _CACHED, _NOTHING = range(5)
# How much of these runs depends on what caches hold, and on what other threads are doing.
# What the library does on behalf of a file with caches is just as unsteady, and is skipped too.
_UNCOUNTED = {game2048.__file__: _CACHED, checks.__file__: _NOTHING, guard.__file__: _NOTHING}
_ENGINE = str(PACKAGE.parent / "puzzlecheck")
# Each meter pays for the solution's steps, but only the first needs to count them.
_SOLUTION_COSTS: WeakKeyDictionary[Question, int] = WeakKeyDictionary()


class OutOfSteps(BaseException):
    """A budget has been used up."""


class _TooLong(BaseException):
    """One call has passed its limit."""


class Meter:
    """A runner that counts each line of a notebook's code and of the games, and each other call."""

    def __init__(self, budget: int) -> None:
        self.left = budget
        self.last_cost = 0
        self._kinds: dict[str, int] = {}
        self._limits: dict[Question, int] = {}
        self.limit: int | None = None  # on every call, in place of one that suits its question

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
            self.allow(question, 2 * self.last_cost)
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

    def allow(self, question: Question, steps: int) -> None:
        self._limits[question] = max(self.limit_for(question), steps)

    def run(self, call: Callable[[], Any], limit: int) -> guard.Outcome:
        """Make a call of `limit` steps at most. Its outcome has a label, but no words."""
        steps, kinds = 0, self._kinds
        most = min(limit, self.left + 1)

        def on_line(frame: FrameType, event: str, argument: object) -> Any:
            nonlocal steps
            steps += 1
            is_over = steps > most or (steps % _STEPS_BETWEEN_LOOKS == 0 and _has_exploded(frame))
            # Only at a line: a generator that is being thrown away would swallow the stop.
            if is_over and event == "line":
                raise _TooLong
            return on_line

        def on_call(frame: FrameType, event: str, argument: object) -> Any:
            nonlocal steps
            kind, caller = kinds.get(frame.f_code.co_filename), frame.f_back or frame
            if kind is None:
                kind = self._classify(frame)
            if caller.f_trace is not on_line:
                if kind in (_CACHED, _NOTHING):
                    return None
                is_inside = kinds.get(caller.f_code.co_filename) in (_CACHED, _LIBRARY_LINES)
                if kind == _LIBRARY_LINES and is_inside:
                    return None
            steps += _STEPS_A_CALL
            if steps > most and kind == _CALLS and not frame.f_code.co_flags & CO_GENERATOR:
                raise _TooLong
            return on_line if kind in (_LINES, _LIBRARY_LINES) else None

        tracer = sys.gettrace()
        try:
            sys.settrace(on_call)
            try:
                outcome = guard.Outcome(call())
            finally:
                sys.settrace(tracer)
        except (Exception, SystemExit, _TooLong) as error:
            label = guard.ENDLESS if isinstance(error, _TooLong) else type(error).__name__
            steps += _STEPS_TO_REFUSE_A_FLOOD * isinstance(error, guard.Complaint)
            outcome = guard.Outcome(label=label, places=guard.places_of(error))
        self.last_cost = steps
        self.charge(steps)
        return outcome

    def _classify(self, frame: FrameType) -> int:
        file = frame.f_code.co_filename
        if file.startswith(str(COURSE.folder / "checks")):
            kind = _LINES
        elif file.startswith(_ENGINE):
            kind = _UNCOUNTED.get(file, _CALLS)
        elif file.startswith(str(PACKAGE)):
            kind = _UNCOUNTED.get(file, _LIBRARY_LINES)
        else:
            kind = _NOTHING if guard.is_library(frame.f_code) else _LINES
        self._kinds[file] = kind
        return kind


def _has_exploded(frame: FrameType) -> bool:
    """A value that doubles in a loop would fill the memory long before the steps ran out."""
    for value in frame.f_locals.values():
        if type(value) is int:
            if value.bit_length() > _MOST_BITS:
                return True
        elif type(value) in (list, tuple, str) and len(value) > _LONGEST_LIST:
            return True
    return False
