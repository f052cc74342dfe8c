"""The part of grading that runs in the student's kernel.

Each verdict goes to a file, so nothing that a notebook prints or displays can pass for one.
"""

import ast
import contextlib
import copy
import faulthandler
import functools
import json
import linecache
import os
import sys
import time
from collections.abc import Iterator
from pathlib import Path
from types import SimpleNamespace
from typing import Any

from IPython.core.getipython import get_ipython

from ... import _folders, _guard
from .. import Exercise, _checking
from .._catalogue import find_spec
from .._checking import check, refusal
from .._result import NOT_ATTEMPTED, PASSED
from ._marks import Verdict
from ._shortcuts import LESSON_CODE, ShortcutWatch

VERDICT_FILE = "verdict.json"
STALL_FILE = "stalled.txt"

_SLACK = 2  # on an exercise's time limits: the teacher's computer may be the slower one
_CALLS_WITH_AN_ALARM = 300
# Showing this does no harm, and running it leaves a note.
_NO_SOLUTION = "raise RuntimeError('running .solution() earns no mark. Write the answer out')"

examiner: "_Examiner"


def prepare(folder: str, cache: str, exercises: list[str], seed: str) -> None:
    """Set the kernel up, before any of the notebook runs."""
    global examiner
    _replace(_folders, cache_folder=lambda: Path(cache))  # so that the solvers compile only once
    # Limits count the processor's time, so that a busy machine costs no mark.
    clock = SimpleNamespace(monotonic=time.process_time, sleep=time.sleep)
    _replace(_guard, time=clock)
    _replace(_checking, time=clock)
    _replace(Exercise, solution=lambda _: _NO_SOLUTION)
    examiner = _Examiner(Path(folder), exercises, seed)
    shell = examiner.shell
    _replace(shell, ask_exit=sys.exit)
    _replace(shell.display_formatter, format=lambda *_, **__: ({}, {}))
    _replace(shell.display_pub, publish=lambda *_, **__: None, clear_output=lambda *_, **__: None)
    sys.stdout = sys.stderr = open(os.devnull, "w", encoding="utf-8")  # noqa: SIM115
    examiner.answer(Verdict(PASSED))


def _replace(owner: object, **attributes: object) -> None:
    for name, value in attributes.items():
        getattr(owner, name)  # after a renaming, fail here and not by giving wrong marks
        setattr(owner, name, value)


class _Examiner:
    """Runs a notebook's statements and checks its answers."""

    def __init__(self, folder: Path, exercises: list[str], seed: str) -> None:
        self.shell: Any = get_ipython()
        self.folder = folder
        self.seed = seed
        self.specs = {name: copy.copy(find_spec(name)) for name in exercises}
        for spec in self.specs.values():
            spec.seconds *= _SLACK
            spec.patience *= _SLACK
        self.stall_file = (folder / STALL_FILE).open("w")

    def answer(self, verdict: Verdict) -> None:
        (self.folder / VERDICT_FILE).write_text(json.dumps(verdict), "ascii")

    def run(self, source: str, index: int, cell: int, is_lessons: bool, seconds: float) -> None:
        """Run one statement of a cell."""
        file = f"{LESSON_CODE if is_lessons else '<notebook'} cell {cell}>"
        linecache.cache[file] = (len(source), None, source.splitlines(keepends=True), file)

        def execute() -> None:
            statement = ast.Module([ast.parse(source).body[index]], [])
            exec(self.shell.compile(statement, file, "exec"), self.shell.user_ns)

        with self._alarm(seconds):
            outcome = _guard.call(execute, seconds=seconds)
        self.answer(Verdict(outcome.label or PASSED, (outcome.problem or "").partition("\n")[0]))

    def check(self, name: str, seconds: float) -> None:
        """Check the answer to one exercise."""
        spec = self.specs[name]
        answer = self.shell.user_ns.get(f"my_{name}", ...)
        watch = ShortcutWatch(spec)
        calls = 0

        def watched(*arguments: Any) -> Any:
            nonlocal calls
            calls += 1
            if calls > _CALLS_WITH_AN_ALARM:  # setting one takes longer than most answers do
                return watch.call(answer, arguments)
            with self._alarm(max(seconds, spec.seconds)):
                return watch.call(answer, arguments)

        result = refusal(spec, answer)
        if result is None:
            result = check(spec, functools.wraps(answer)(watched), seed=self.seed)
        if watch.taken:
            summary = f"It has {watch.taken} do the work. Write the steps yourself."
            self.answer(Verdict("used a ready-made answer", summary))
        elif result._label in (PASSED, NOT_ATTEMPTED):
            self.answer(Verdict(result._label))
        else:
            summary = result._problem.partition("\n")[0] or result._summary
            self.answer(Verdict(result._label, summary, result.message))

    @contextlib.contextmanager
    def _alarm(self, seconds: float) -> Iterator[None]:
        """End the kernel if it sleeps, or sticks in one call into C, which no guard can stop."""
        faulthandler.dump_traceback_later(3 * seconds + 5, exit=True, file=self.stall_file)
        try:
            yield
        finally:
            faulthandler.cancel_dump_traceback_later()
