"""Get a compiled search ready in the background: load its bundle, or build one first.

The compiler cannot be interrupted and would slow every other thread, so it runs in a process of
its own. If a caller has waited for it, that process finishes even after this one exits, so a short
timeout does not undo the work. One that only hints have asked for is ended.
"""

import atexit
import contextlib
import os
import subprocess
import sys
import threading
import warnings
from collections.abc import Callable
from importlib import import_module
from typing import IO, Literal, cast

from ..._support.folders import PACKAGE
from .._stopping import LOADING, PREPARING, Check
from . import bundle
from .bundle import Tables

Name = Literal["shortest", "beam", "bitboard"]
GetTables = Callable[[Name], Tables | None]

_POLL_SECONDS = 0.02

# Ctrl-C is for the caller, who may well ask again. It should not undo the work so far.
if sys.platform == "win32":
    _OUT_OF_REACH = subprocess.CREATE_NEW_PROCESS_GROUP | subprocess.CREATE_NO_WINDOW
else:
    _OUT_OF_REACH = 0


def tables_if_ready(name: Name) -> Tables | None:
    """The tables of a search that is ready now. Otherwise None, and it will be ready later."""
    return _warm_up(name).tables


def wait_for_tables(name: Name, check: Check) -> Tables | None:
    """The tables of a search once it is ready, or None if numba is missing or does not work."""
    warm_up = _warm_up(name)
    warm_up.waited_for = True
    while not warm_up.done.is_set():
        if warm_up.step_count:
            check(PREPARING, warm_up.steps_done / warm_up.step_count)
        else:
            check(LOADING)
        warm_up.done.wait(_POLL_SECONDS)
    if warm_up.failure:
        failure, warm_up.failure = warm_up.failure, None
        warnings.warn(
            f"numba is installed but does not work ({failure!r}), so the slower searches will "
            "answer. Reinstalling numba may cure this.",
            RuntimeWarning,
            stacklevel=2,
        )
    return warm_up.tables


class _WarmUp:
    """The thread that gets one search ready, and how far it has come."""

    def __init__(self, name: Name) -> None:
        self.tables: Tables | None = None
        self.failure: Exception | None = None
        self.done = threading.Event()
        self.step_count = self.steps_done = 0  # of a build; loading has no steps
        self.waited_for = False
        self._name = name
        self._builder: subprocess.Popen[bytes] | None = None
        self._stopped = False
        threading.Thread(target=self._run, name=f"puzzlelib-{name}", daemon=True).start()

    def stop(self) -> None:
        """Wait until the thread is idle: Python can crash if it exits while one is in numba."""
        self._stopped = True
        while not self.done.is_set():
            if builder := self._builder:
                if self.waited_for:
                    return
                builder.kill()
            self.done.wait(_POLL_SECONDS)

    def _run(self) -> None:
        try:
            if _numba_is_there():
                self.tables = self._prepare()
        except Exception as error:
            self.failure = error
        finally:
            self.done.set()

    def _prepare(self) -> Tables | None:
        module = bundle.search_module(self._name)
        with contextlib.suppress(OSError, subprocess.CalledProcessError):
            content = bundle.read_cached(self._name)
            if content is None:
                self.step_count = len(module.KERNELS) + len(module.TABLES) + 1
                content = self._build_in_a_process()
            return None if self._stopped else bundle.load(self._name, content)
        # Some machines allow no second process, or have no room for a temporary folder.
        self.steps_done = 0
        return None if self._stopped else bundle.build(self._name, None, self._count_step)

    def _build_in_a_process(self) -> bytes:
        same_imports = os.pathsep.join([*filter(None, sys.path), str(PACKAGE.parent)])
        with bundle.scratch_folder() as folder:
            with subprocess.Popen(
                [sys.executable or "", "-P", "-m", bundle.__name__, self._name, folder],
                stdin=subprocess.DEVNULL,
                stdout=subprocess.PIPE,
                stderr=subprocess.DEVNULL,
                env={**os.environ, "PYTHONPATH": same_imports},
                start_new_session=True,
                creationflags=_OUT_OF_REACH,
            ) as builder:
                self._builder = builder
                pipe = cast(IO[bytes], builder.stdout)
                while (first := pipe.read(1)) == b"\n":
                    self._count_step()
                content = first + pipe.read()
            self._builder = None
        if builder.returncode:
            raise subprocess.CalledProcessError(builder.returncode, builder.args)
        return content

    def _count_step(self) -> None:
        self.steps_done += 1


def _numba_is_there() -> bool:
    try:
        return not import_module("numba").config.DISABLE_JIT
    except ModuleNotFoundError:
        return False


_warm_ups: dict[Name, _WarmUp] = {}
_warm_ups_lock = threading.Lock()


def _warm_up(name: Name) -> _WarmUp:
    with _warm_ups_lock:
        if name not in _warm_ups:
            _warm_ups[name] = _WarmUp(name)
        return _warm_ups[name]


@atexit.register
def _stop_all() -> None:
    for warm_up in [*_warm_ups.values()]:
        warm_up.stop()


def _forget_unfinished() -> None:
    """A forked process has none of its parent's threads, so it would wait for them for ever."""
    for name in [name for name, warm_up in _warm_ups.items() if not warm_up.done.is_set()]:
        del _warm_ups[name]


if sys.platform != "win32":
    os.register_at_fork(after_in_child=_forget_unfinished)
