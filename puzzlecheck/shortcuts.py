"""Notice when an answer has the library, or the lesson, do its work."""

import functools
import inspect
import os
import sys
from types import CodeType, FrameType
from typing import Any

from puzzlelib._support import checks
from puzzlelib._support.folders import PACKAGE, lessons_folder

from .cards.result import NO_MARK
from .declaring import Function, Spec
from .recognising import is_lessons
from .values import plain

_PACKAGE = f"{PACKAGE}{os.sep}"
_EXERCISES = (os.path.dirname(__file__), str(lessons_folder() / "checks"))
_OURS = (_PACKAGE, *_EXERCISES)
_GO_BETWEENS = (checks.__file__, functools.__file__)
# Watching slows an answer down, so a long one is watched only at first.
_EVENTS_IN_A_CALL = 20_000
_EVENTS_IN_ALL = 400_000


class _Taken(BaseException):
    """Ends the call when only the mark matters: it is lost, and a solver could run for long."""


class ShortcutWatch:
    """Watches the calls of one answer.

    Calling a shortcut costs the mark. Another library function may use one for its own ends, as
    `Grid.move` does to word an error. That counts only if the answer never does without it.
    """

    def __init__(self, spec: Spec, *, stops: bool = False) -> None:
        functions = [inspect.unwrap(item) for item in (*spec.shortcuts, spec.solution)]
        self._codes = {id(item.__code__) for item in functions if hasattr(item, "__code__")}
        self._built_in = [item for item in functions if inspect.isbuiltin(item)]
        self._names = {
            spec.name,
            spec.alias,
            *(function.__qualname__ for function in functions[:-1]),
        }
        self._lesson, self._stops = spec.lesson, stops
        self._is_lessons = functools.cache(lambda code: is_lessons(code, spec.lesson))
        self._events = self._last_event = self._calls = 0
        self._direct: str | None = None
        self._indirect: dict[int, str] = {}  # by the number of the call

    @property
    def taken(self) -> str | None:
        """The shortcut that the answer took, in words, if it took one."""
        always = len(self._indirect) == self._calls
        return self._direct or (self._indirect.get(1) if always else None)

    @property
    def loss(self) -> str:
        """What to tell a learner whose answer is right, if it took a shortcut."""
        return f"{NO_MARK}, because it has {self.taken} do the work." if self.taken else ""

    def watching(self, answer: Function) -> Function:
        """The answer, watched. A class is left as it is: `_classes` sees that it is their own."""
        if isinstance(answer, type):
            return answer
        watched = functools.partial(self._call, answer)
        watched.__globals__ = getattr(answer, "__globals__", {})  # type: ignore[attr-defined]
        return watched

    def _call(self, answer: Function, *arguments: Any) -> Any:
        if self._events > _EVENTS_IN_ALL:
            return answer(*arguments)
        self._calls += 1
        self._last_event = self._events + _EVENTS_IN_A_CALL
        profiler = sys.getprofile()
        sys.setprofile(self._notice)
        try:
            returned = answer(*arguments)
            # A generator does its work only when it is read.
            return iter(plain(returned)) if hasattr(returned, "__next__") else returned
        finally:
            sys.setprofile(profiler if callable(profiler) else None)

    def _notice(self, frame: FrameType, event: str, argument: Any) -> None:
        self._events += 1
        if self._events > self._last_event:
            sys.setprofile(None)
        elif event == "call" and self._is_shortcut(frame.f_code):
            self._count(_owner(frame.f_code, self._is_lessons(frame.f_code)), frame.f_back)
        elif event == "c_call" and argument in self._built_in:
            self._count(f"Python's own `{argument.__name__}`", frame)

    def _count(self, words: str, caller: FrameType | None) -> None:
        while caller and (
            caller.f_code.co_filename in _GO_BETWEENS or caller.f_code.co_name.endswith("comp>")
        ):
            caller = caller.f_back
        file = caller.f_code.co_filename if caller else __file__
        is_handed_out = file.startswith(_OURS) or (caller and self._is_lessons(caller.f_code))
        if file == __file__ or not is_handed_out:
            self._direct = self._direct or words
            if self._stops:
                raise _Taken
        elif not file.startswith(_EXERCISES):  # or else the exercise gave it as an argument
            self._indirect.setdefault(self._calls, words)

    def _is_shortcut(self, code: CodeType) -> bool:
        if id(code) in self._codes:
            return True
        if not self._lesson or code.co_qualname not in self._names:
            return False
        file = code.co_filename
        is_librarys = file.startswith(_PACKAGE) and not file.startswith(_EXERCISES)
        return is_librarys or self._is_lessons(code)


def _owner(code: CodeType, is_lessons: bool) -> str:
    is_librarys = code.co_filename.startswith(_PACKAGE)
    owner = "library" if is_librarys else "lesson" if is_lessons else "exercise"
    return f"the {owner}'s own `{code.co_qualname}`"
