"""Notice when an answer has the library, or the lesson, do its work."""

import inspect
import os
import sys
import sysconfig
from pathlib import Path
from types import CodeType, FrameType
from typing import Any

from ... import _checks
from .._spec import Spec

LESSON_CODE = "<lesson"  # starts the file name of code that was handed out

_PACKAGE = f"{Path(__file__).parents[2]}{os.sep}"
_EXERCISES = f"{Path(__file__).parents[1]}{os.sep}"
_GO_BETWEENS = (_checks.__file__, os.path.join(sysconfig.get_path("stdlib"), "functools.py"))
# Watching slows an answer down, so a long one is watched only at first.
_EVENTS_IN_A_CALL = 20_000
_EVENTS_IN_ALL = 400_000


class _Taken(BaseException):
    """Ends the call: the mark is lost already, and a solver could run for a long time."""


class ShortcutWatch:
    """Watches the calls of one answer.

    Calling a shortcut costs the mark. Another library function may use one for its own ends, as
    `Grid.move` does to word an error. That counts only if the answer never does without it.
    """

    def __init__(self, spec: Spec) -> None:
        functions = [inspect.unwrap(item) for item in spec.shortcuts]
        self._codes = {id(function.__code__) for function in (*functions, spec.solution)}
        self._names = {spec.name, spec.alias, *(function.__qualname__ for function in functions)}
        self._events = self._last_event = self._calls = 0
        self._direct: str | None = None
        self._indirect: dict[int, str] = {}  # by the number of the call

    @property
    def taken(self) -> str | None:
        """The shortcut that the answer took, in words, if it took one."""
        always = len(self._indirect) == self._calls
        return self._direct or (self._indirect.get(1) if always else None)

    def call(self, answer: Any, arguments: tuple[Any, ...]) -> Any:
        """Call the answer and watch it."""
        if self._events > _EVENTS_IN_ALL:
            return answer(*arguments)
        self._calls += 1
        self._last_event = self._events + _EVENTS_IN_A_CALL
        sys.setprofile(self._notice)
        try:
            returned = answer(*arguments)
            # A generator does its work only when it is read.
            return list(returned) if hasattr(returned, "__next__") else returned
        finally:
            sys.setprofile(None)

    def _notice(self, frame: FrameType, event: str, argument: object) -> None:
        self._events += 1
        if self._events > self._last_event:
            sys.setprofile(None)
        elif event == "call" and self._is_shortcut(frame.f_code):
            owner = "lesson" if frame.f_code.co_filename.startswith(LESSON_CODE) else "library"
            words = f"the {owner}'s own `{frame.f_code.co_qualname}`"
            caller = frame.f_back
            while caller and caller.f_code.co_filename in _GO_BETWEENS:
                caller = caller.f_back
            file = caller.f_code.co_filename if caller else __file__
            if file == __file__ or not file.startswith((_PACKAGE, LESSON_CODE)):
                self._direct = self._direct or words
                raise _Taken
            elif not file.startswith(_EXERCISES):  # or else the exercise gave it as an argument
                self._indirect.setdefault(self._calls, words)

    def _is_shortcut(self, code: CodeType) -> bool:
        return id(code) in self._codes or (
            code.co_qualname in self._names
            and code.co_filename.startswith((LESSON_CODE, _PACKAGE))
            and not code.co_filename.startswith(_EXERCISES)
        )
