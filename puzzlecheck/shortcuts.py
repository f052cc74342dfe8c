"""Notice when an answer has a library, or the lesson, do its work."""

import functools
import inspect
from collections.abc import Callable
from types import CodeType, FrameType
from typing import Any

from . import guard, watching
from .places import is_library, is_ours
from .recognising import is_lessons
from .spec import Question, Spec

NO_MARK = "It earns no mark, though"
# Watching slows an answer down, so a long one is watched only at first.
_SEEN_IN_A_CALL = 5_000
_SEEN_IN_ALL = 50_000


class ShortcutWatch:
    """A runner that watches the calls of one answer.

    Calling a shortcut costs the mark. Another library function may use one for its own ends, such
    as to word an error. That counts only if the answer never does without it.
    """

    def __init__(self, spec: Spec, answer: object, *, stops: bool = False) -> None:
        """It `stops` the call if only the mark matters, since a solver could run for long."""
        functions = [inspect.unwrap(item) for item in (*spec.shortcuts, spec.solution)]
        self._codes = {id(item.__code__) for item in functions if hasattr(item, "__code__")}
        self._built_in = [item for item in functions if inspect.isbuiltin(item)]
        self._wrappers = [item.__code__ for item in spec.shortcuts if _is_wrapper(item)]
        self._names = {spec.name, spec.alias, *(item.__qualname__ for item in functions[:-1])}
        self._spec, self._stops = spec, stops
        self._is_class = isinstance(answer, type)  # then `classes` sees that it is their own
        self._is_lessons = functools.cache(lambda code: is_lessons(code, spec.lesson))
        self._calls = self._seen = self._last_to_see = 0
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

    def __call__(self, call: Callable[[], Any], question: Question) -> guard.Outcome:
        seconds, built_in = self._spec.seconds, bool(self._built_in)
        if self._is_class or self._seen > _SEEN_IN_ALL:
            return guard.call(call, seconds=seconds)
        self._calls += 1
        self._last_to_see = self._seen + _SEEN_IN_A_CALL
        return guard.call(call, seconds=seconds, watcher=self._notice, sees_built_ins=built_in)

    def _notice(self, frame: FrameType, event: str, argument: Any) -> None:
        code = frame.f_code
        self._seen += 1
        if event == "c_call":
            if argument in self._built_in:
                self._count(f"Python's own `{argument.__name__}`", frame)
        elif id(code) in self._codes or (
            code.co_qualname in self._names and self._is_lessons(code)
        ):
            self._count(f"the {self._owner(frame)}'s own `{code.co_qualname}`", frame.f_back)
            if self._stops and self._direct:
                watching.stop(frame)
        if self._seen > self._last_to_see:
            watching.look_away()

    def _owner(self, frame: FrameType) -> str:
        if is_library(frame.f_code):
            return "exercise" if self._is_exercises(frame) else "library"
        return "lesson" if self._is_lessons(frame.f_code) else "exercise"

    def _is_exercises(self, frame: FrameType) -> bool:
        """Is this frame in the file that declares the exercise, or in one beside it?"""
        package = self._spec.solution.__module__.partition(".")[0]
        return bool(frame.f_globals.get("__name__", "").partition(".")[0] == package)

    def _count(self, words: str, caller: FrameType | None) -> None:
        while caller and (caller.f_code in self._wrappers or _is_go_between(caller.f_code)):
            caller = caller.f_back
        assert caller  # the checker's call is under them all
        is_handed_out = is_ours(caller.f_code) or self._is_lessons(caller.f_code)
        if not is_handed_out or caller.f_globals.get("__package__") == __package__:
            self._direct = self._direct or words
        elif not self._is_exercises(caller) or self._is_lessons(caller.f_code):
            self._indirect.setdefault(self._calls, words)  # or else it was given as an argument


def _is_wrapper(function: object) -> bool:
    return inspect.isfunction(function) and hasattr(function, "__wrapped__")


def _is_go_between(code: CodeType) -> bool:
    return code.co_filename == functools.__file__ or code.co_name.endswith("comp>")
