"""Call a learner's function so that its mistakes cannot hang or flood the notebook.

The function runs at full speed on the caller's thread. A watchdog thread raises an exception
inside it when it takes too long or too much memory, which needs no signals and so works on any
thread and any system. One long call into C, such as `time.sleep(600)`, ends before it is stopped.
This is a safety net for honest mistakes, not a sandbox.
"""

import builtins
import ctypes
import functools
import linecache
import os
import sys
import sysconfig
import threading
import time
import traceback
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from types import CodeType, FrameType
from typing import Any, NoReturn

import psutil

SECONDS = 2.0
ENDLESS = "endless loop"

_MOST_BYTES = 2**30
_MOST_PRINTED = 10_000
_DEEPEST_RECURSION = 5_000  # far deeper calls overflow the C stack, which kills the kernel
_WAITING_ALLOWANCE = 15  # times the limit, by the clock: code that only sleeps must end too
_POLL_SECONDS = 0.02
_libraries = (
    os.path.dirname(__file__) + os.sep,
    "<frozen",
    *(sysconfig.get_path(name) for name in ("stdlib", "purelib", "platlib")),
)


Place = tuple[CodeType, int]  # some code, and a line of it


class Complaint(Exception):  # noqa: N818 - it is advice, not a fault in the program
    """Something that is wrong with a learner's result, in words that are shown as they are."""


@dataclass(frozen=True)
class Outcome:
    """What a call returned and printed or, if `problem` is set, why it did not return."""

    value: Any = None
    printed: str = ""
    problem: str | None = None  # plain text for the learner, ending with their own line
    label: str | None = None  # ENDLESS, or the name of the exception
    reason: str = ""  # the problem without that line
    places: tuple[Place, ...] = ()  # the calls that led to it, outermost first


def call(function: Callable[..., Any], *arguments: Any, seconds: float = SECONDS) -> Outcome:
    """Run `function(*arguments)`. Nothing escapes but the user's own interrupt.

    `seconds` counts the processor's work on this thread, so a busy computer stops nothing early.
    """
    watch = _Watch(seconds)
    try:
        try:
            watch.start()
            value = function(*arguments)
        finally:
            watch.running = False  # not in a method: a stop can land on any call
            watch.wait_for_watchdog()
    except KeyboardInterrupt:
        raise
    except BaseException as error:
        places = places_of(error)
        if not isinstance(error, _Stop):
            label, reason, opening = type(error).__name__, _reason(error), "It happened at"
        elif watch.complaint is None:
            raise  # meant for a guarded call further out
        else:
            label, reason, opening = ENDLESS, watch.complaint, "It was stopped at"
        problem = reason + _learners_line(places, opening)
        return Outcome(None, watch.printed, problem, label, reason, places)
    finally:
        watch.close()
    return Outcome(value, watch.printed)


def describe(error: BaseException) -> str:
    """An exception in a line, then the learner's own line that led to it."""
    return _reason(error) + _learners_line(places_of(error), "It happened at")


def is_library(code: CodeType | str) -> bool:
    """Is this code, or this file, Python's, or an installed package's?"""
    return (code if isinstance(code, str) else code.co_filename).startswith(_libraries)


def add_library(folder: os.PathLike[str]) -> None:
    """Treat the code in a folder as an installed package's, though it may be in a checkout."""
    global _libraries
    _libraries += (os.fspath(folder) + os.sep,)


def _work_clock() -> Callable[[], float]:
    """Gives the seconds that this thread has computed for, whichever thread asks."""
    if hasattr(time, "pthread_getcpuclockid"):
        clock = time.pthread_getcpuclockid(threading.get_ident())
        return functools.partial(time.clock_gettime, clock)
    return time.process_time  # the nearest that Windows and macOS have


class Allowance:
    """Some seconds of work, counted from now."""

    def __init__(self, seconds: float) -> None:
        self._seconds = seconds
        self._clock = _work_clock()
        self._deadline = self._clock() + seconds
        self._longest_wait = _WAITING_ALLOWANCE * max(seconds, 1)
        self._last_moment = time.monotonic() + self._longest_wait

    def overrun(self) -> str | None:
        """Words such as "2 seconds of work", once they have been used up."""
        if self._clock() > self._deadline:
            return f"{self._seconds:g} second{'' if self._seconds == 1 else 's'} of work"
        return f"{self._longest_wait:g} seconds" if time.monotonic() > self._last_moment else None


def _reason(error: BaseException) -> str:
    if isinstance(error, Complaint):
        return str(error)
    try:
        detail = str(error)[:300]
    except Exception:
        detail = ""
    if isinstance(error, RecursionError):
        detail = "the calls went too deep, as when a function keeps calling itself"
    name = type(error).__name__
    return f"{name}: {detail}" if detail else name


def places_of(error: BaseException) -> tuple[Place, ...]:
    """The lines outside any library that led to an error, outermost first."""
    if isinstance(error, Complaint):
        return ()
    places = [(frame.f_code, line) for frame, line in traceback.walk_tb(error.__traceback__)]
    places = [(code, line) for code, line in places if line and not is_library(code)]
    if isinstance(error, RecursionError):  # where it ran out is chance: the repeated call is not
        return tuple(place for place, _ in Counter(places).most_common(1))
    return tuple(places)


def _learners_line(places: tuple[Place, ...], opening: str) -> str:
    if not places:
        return ""
    code, line = places[-1]
    place = f"\n{opening} line {line}, in {code.co_name}"
    text = linecache.getline(code.co_filename, line).strip()
    return f"{place}:\n    {text[:200]}" if text else f"{place}."


class _Stop(BaseException):
    """Ends a runaway call. `except Exception` does not catch it."""

    def __del__(self) -> None:
        # A bare `except:` or clean-up code has thrown this away, so strike again on the next line.
        watch = _innermost_watch()
        if not (watch and watch.running and watch.complaint):
            return
        frame = sys._getframe(1)
        if frame.f_code is not call.__code__:  # its next line ends the watch, and must run
            frame.f_trace = _stop_here
            sys.settrace(lambda *_: None)


def _stop_here(frame: FrameType, event: str, argument: object) -> NoReturn:
    raise _Stop


class _Watch:
    """The limits on one call, and what it has printed."""

    def __init__(self, seconds: float) -> None:
        self.thread = threading.get_ident()
        self.allowance = Allowance(seconds)
        self.first_bytes: int | None = None
        self.tracer = sys.gettrace()
        self.running = False
        self.complaint: str | None = None
        self.printed = ""

    def start(self) -> None:
        global _console, _watchdog
        with _lock:
            _console = _console or _Console()
            _watches.append(self)
            self.running = True
            if _watchdog is None or not _watchdog.is_alive():
                _watchdog = threading.Thread(target=_patrol, name="guard", daemon=True)
                _watchdog.start()

    def wait_for_watchdog(self) -> None:
        """Let a stop that is already on its way arrive here, and not in the caller's code."""
        with _lock:
            time.monotonic()  # Python delivers a waiting exception after any call

    def close(self) -> None:
        global _console
        with _lock:
            if self in _watches:
                _watches.remove(self)
            if _console and not _watches:
                _console.remove()
                _console = None
        if sys.gettrace() is not self.tracer:  # a stop or an interrupt has cut some tracing short
            sys.settrace(self.tracer)

    def enforce(self, used_bytes: int) -> None:
        if self.first_bytes is None:
            self.first_bytes = used_bytes
        if used_bytes - self.first_bytes > _MOST_BYTES:
            self.complaint = (
                "Your code was filling the memory. Does a list grow in an endless loop?"
            )
        elif not self.complaint and (spent := self.allowance.overrun()):
            self.complaint = (
                f"Your code was still running after {spent}. Is there a loop that never ends?"
            )
        if self.complaint:
            ctypes.pythonapi.PyThreadState_SetAsyncExc(
                ctypes.c_ulong(self.thread), ctypes.py_object(_Stop)
            )


_lock = threading.Lock()
_watches: list[_Watch] = []
_watchdog: threading.Thread | None = None
_console: "_Console | None" = None


def _innermost_watch() -> _Watch | None:
    thread = threading.get_ident()
    return next((watch for watch in _watches[::-1] if watch.thread == thread), None)


def _patrol() -> None:
    global _watchdog
    process = psutil.Process()
    while True:
        time.sleep(_POLL_SECONDS)
        used_bytes = process.memory_info().rss
        with _lock:
            if not _watches:
                _watchdog = None
                return
            for watch in _watches:
                if watch.running:
                    watch.enforce(used_bytes)


class _Stream:
    """Stands in for `sys.stdout` or `sys.stderr`. Unguarded threads get the real one."""

    def __init__(self, real: Any) -> None:
        self.real = real

    def write(self, text: str) -> int:
        watch = _innermost_watch()
        if watch is None:
            return int(self.real.write(text) or 0)
        watch.printed += text[: _MOST_PRINTED - len(watch.printed)]
        return len(text)

    def flush(self) -> None:
        if _innermost_watch() is None:
            self.real.flush()

    def __getattr__(self, name: str) -> Any:
        return getattr(self.real, name)


class _Console:
    """What guarded code meets in place of the real streams, `input` and recursion limit.

    It also keeps a stop from being printed as an error.
    """

    def __init__(self) -> None:
        self._input, self._report = builtins.input, sys.unraisablehook
        self._set_limit = sys.setrecursionlimit
        self.limit_recursion(sys.getrecursionlimit())
        self._swaps: list[tuple[object, str, object, object]] = [
            (sys, "stdout", sys.stdout, _Stream(sys.stdout)),
            (sys, "stderr", sys.stderr, _Stream(sys.stderr)),
            (builtins, "input", self._input, self.ask),
            (sys, "unraisablehook", self._report, self.report),
            (sys, "setrecursionlimit", self._set_limit, self.limit_recursion),
        ]
        for owner, name, _, stand_in in self._swaps:
            setattr(owner, name, stand_in)

    def remove(self) -> None:
        for owner, name, real, stand_in in self._swaps:
            if getattr(owner, name) is stand_in:
                setattr(owner, name, real)
        self._set_limit(self._wanted_limit)

    def ask(self, prompt: object = "", /) -> str:
        if _innermost_watch() is None:
            return self._input(prompt)
        raise RuntimeError("nobody can answer input() here. Use the function's arguments instead")

    def report(self, unraisable: "sys.UnraisableHookArgs") -> None:
        """No exception can leave a `__del__` or a garbage collection: Python sends it here."""
        if unraisable.exc_type is not _Stop:
            self._report(unraisable)

    def limit_recursion(self, limit: int, /) -> None:
        self._set_limit(min(limit, _DEEPEST_RECURSION))
        self._wanted_limit = limit
