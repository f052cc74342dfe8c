"""Call a learner's function so that its mistakes cannot hang or flood the notebook.

The function runs at full speed on the caller's thread. A watchdog thread raises an exception
inside it when it takes too long or too much memory, which needs no signals and so works on any
thread and any system. One long call into C, such as `time.sleep(600)`, ends before it is stopped.
This is a safety net for honest mistakes, not a sandbox.
"""

import builtins
import ctypes
import mmap
import os
import sys
import sysconfig
import threading
import time
import traceback
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from types import FrameType
from typing import Any, NoReturn

SECONDS = 2.0
ENDLESS = "endless loop"

_MOST_BYTES = 2**30
_MOST_PRINTED = 10_000
_POLL_SECONDS = 0.02
_USUAL_OBJECT_BYTES = 64
_LIBRARY_PATHS = (
    f"{Path(__file__).parent}{os.sep}",
    "<frozen",
    *(sysconfig.get_path(name) for name in ("stdlib", "purelib", "platlib")),
)


@dataclass(frozen=True)
class Outcome:
    """What a call returned and printed or, if `problem` is set, why it did not return."""

    value: Any = None
    printed: str = ""
    problem: str | None = None  # plain text for the learner, ending with their own line
    label: str | None = None  # ENDLESS, or the name of the exception


def call(function: Callable[..., Any], *arguments: Any, seconds: float = SECONDS) -> Outcome:
    """Run `function(*arguments)`. Nothing escapes but the user's own interrupt."""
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
        if not isinstance(error, _Stop):
            return Outcome(None, watch.printed, describe(error), type(error).__name__)
        if watch.complaint is None:
            raise  # meant for a guarded call further out
        problem = watch.complaint + _learners_line(error, "It was stopped at")
        return Outcome(None, watch.printed, problem, ENDLESS)
    finally:
        watch.close()
    return Outcome(value, watch.printed)


def describe(error: BaseException) -> str:
    """An exception in a line, then the learner's own line that led to it."""
    try:
        detail = str(error)[:300]
    except Exception:
        detail = ""
    if isinstance(error, RecursionError):
        detail = "a function keeps calling itself, and never reaches a case that stops"
    name = type(error).__name__
    return (f"{name}: {detail}" if detail else name) + _learners_line(error, "It happened at")


def _learners_line(error: BaseException, opening: str) -> str:
    for frame in reversed(traceback.extract_tb(error.__traceback__)):
        if not frame.filename.startswith(_LIBRARY_PATHS):
            place = f"\n{opening} line {frame.lineno}, in {frame.name}"
            return f"{place}:\n    {frame.line[:200]}" if frame.line else f"{place}."
    return ""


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
        self.seconds = seconds
        self.deadline = time.monotonic() + seconds
        self.first_bytes: int | None = None
        self.tracer = sys.gettrace()
        self.running = False
        self.complaint: str | None = None
        self.printed = ""

    def start(self) -> None:
        global _watchdog
        with _lock:
            if not _watches:
                _Console.install()
            _watches.append(self)
            self.running = True
            if _watchdog is None or not _watchdog.is_alive():
                _watchdog = threading.Thread(target=_patrol, name="puzzlelib guard", daemon=True)
                _watchdog.start()

    def wait_for_watchdog(self) -> None:
        """Let a stop that is already on its way arrive here, and not in the caller's code."""
        with _lock:
            time.monotonic()  # Python delivers a waiting exception after any call

    def close(self) -> None:
        with _lock:
            if self in _watches:
                _watches.remove(self)
            if not _watches:
                _Console.remove()
        if self.complaint:
            sys.settrace(self.tracer)

    def enforce(self, used_bytes: int) -> None:
        if self.first_bytes is None:
            self.first_bytes = used_bytes
        if used_bytes - self.first_bytes > _MOST_BYTES:
            self.complaint = (
                "Your code was filling the memory. Does a list grow in an endless loop?"
            )
        elif time.monotonic() > self.deadline and not self.complaint:
            unit = "second" if self.seconds == 1 else "seconds"
            self.complaint = (
                f"Your code was still running after {self.seconds:g} {unit}. "
                "Is there a loop that never ends?"
            )
        if self.complaint:
            ctypes.pythonapi.PyThreadState_SetAsyncExc(
                ctypes.c_ulong(self.thread), ctypes.py_object(_Stop)
            )


_lock = threading.Lock()
_watches: list[_Watch] = []
_watchdog: threading.Thread | None = None


def _innermost_watch() -> _Watch | None:
    thread = threading.get_ident()
    return next((watch for watch in _watches[::-1] if watch.thread == thread), None)


def _patrol() -> None:
    global _watchdog
    while True:
        time.sleep(_POLL_SECONDS)
        used_bytes = _used_bytes()
        with _lock:
            if not _watches:
                _watchdog = None
                return
            for watch in _watches:
                if watch.running:
                    watch.enforce(used_bytes)


def _used_bytes() -> int:
    """The memory in use: exact on Linux, and elsewhere a guess from the number of objects."""
    try:
        return int(Path("/proc/self/statm").read_bytes().split()[1]) * mmap.PAGESIZE
    except OSError:
        return sys.getallocatedblocks() * _USUAL_OBJECT_BYTES


class _Console:
    """Stands in for `sys.stdout` and `input` in guarded calls. Other threads get the real ones.

    It also keeps a stop from being printed as an error.
    """

    def __init__(self) -> None:
        self._stdout = sys.stdout
        self._input = builtins.input
        self._report = sys.unraisablehook

    @classmethod
    def install(cls) -> None:
        sys.stdout = console = cls()
        builtins.input = console.ask
        sys.unraisablehook = console.report

    @classmethod
    def remove(cls) -> None:
        if isinstance(sys.stdout, cls):
            sys.stdout = sys.stdout._stdout
        console = getattr(builtins.input, "__self__", None)
        if isinstance(console, cls):
            builtins.input = console._input
        console = getattr(sys.unraisablehook, "__self__", None)
        if isinstance(console, cls):
            sys.unraisablehook = console._report

    def write(self, text: str) -> int:
        watch = _innermost_watch()
        if watch is None:
            return self._stdout.write(text)
        watch.printed += text[: _MOST_PRINTED - len(watch.printed)]
        return len(text)

    def ask(self, prompt: object = "", /) -> str:
        if _innermost_watch() is None:
            return self._input(prompt)
        raise RuntimeError("nobody can answer input() here. Use the function's arguments instead")

    def report(self, unraisable: "sys.UnraisableHookArgs") -> None:
        """No exception can leave a `__del__` or a garbage collection: Python sends it here."""
        if unraisable.exc_type is not _Stop:
            self._report(unraisable)

    def __getattr__(self, name: str) -> Any:
        return getattr(self._stdout, name)
