"""The part of grading that runs in the student's kernel.

Each verdict goes to a file, so nothing that a notebook prints or displays can pass for one.
"""

import ast
import contextlib
import copy
import faulthandler
import json
import linecache
import os
import sys
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

from IPython.core.getipython import get_ipython

from ..._support import guard
from .. import Exercise
from .._catalogue import find_spec
from .._checking import explained, refusal
from .._examination import Examination, Failure
from .._result import PASSED
from .._shortcuts import ShortcutWatch
from .._spec import Question
from ._marks import Settings, Verdict

VERDICT_FILE = "verdict.json"
STALL_FILE = "stalled.txt"

_SLACK = 2  # on an exercise's time limits: the teacher's computer may be the slower one
_CALLS_WITH_AN_ALARM = 300
# Showing this does no harm, and running it leaves a note.
_NO_SOLUTION = "raise RuntimeError('running .solution() earns no mark. Write the answer out')"

examiner: "_Examiner"


def prepare(folder: str, exercises: list[str], settings: tuple[Any, ...]) -> None:
    """Set the kernel up, before any of the notebook runs."""
    global examiner
    _replace(Exercise, solution=lambda *_: _NO_SOLUTION)
    examiner = _Examiner(Path(folder), exercises, Settings(*settings))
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

    def __init__(self, folder: Path, exercises: list[str], settings: Settings) -> None:
        self.shell: Any = get_ipython()
        self.folder = folder
        self.settings = settings
        self.specs = {name: copy.copy(find_spec(name)) for name in exercises}
        for spec in self.specs.values():
            spec.seconds *= _SLACK
            spec.patience *= _SLACK
        self.stall_file = (folder / STALL_FILE).open("w")

    def answer(self, verdict: Verdict) -> None:
        (self.folder / VERDICT_FILE).write_text(json.dumps(verdict), "ascii")

    def run(self, source: str, index: int, cell: int, seconds: float) -> None:
        """Run one statement of a cell."""
        file = f"<cell {cell}>" if cell else f"<lesson {hash(source)}>"
        linecache.cache[file] = (len(source), None, source.splitlines(keepends=True), file)

        def execute() -> None:
            statement = ast.Module([ast.parse(source).body[index]], [])
            exec(self.shell.compile(statement, file, "exec"), self.shell.user_ns)

        with self._alarm(seconds):
            outcome = guard.call(execute, seconds=seconds)
        self.answer(Verdict(outcome.label or PASSED, outcome.reason.partition("\n")[0]))

    def check(self, name: str, seconds: float) -> None:
        """Check the answer to one exercise."""
        spec = self.specs[name]
        answer = self.shell.user_ns.get(f"my_{name}", ...)
        if (refused := refusal(spec, answer)) is not None:
            return self.answer(Verdict.of(refused))
        examination = Examination(spec, f"grading/{self.settings.seed}")
        watch, calls = ShortcutWatch(spec, stops=True), 0

        def runner(call: Callable[[], Any], question: Question) -> guard.Outcome:
            nonlocal calls
            calls += 1
            if calls > _CALLS_WITH_AN_ALARM:  # setting one takes longer than most answers do
                return examination.guarded(call, question)
            with self._alarm(max(seconds, spec.seconds)):
                return examination.guarded(call, question)

        verdict = examination.run(watch.watching(answer), runner)
        if watch.taken:
            summary = f"It has {watch.taken} do the work. Write the steps yourself."
            self.answer(Verdict("used a ready-made answer", summary))
        elif isinstance(verdict, Failure):
            in_full = self.settings.in_full
            self.answer(Verdict.of(explained(verdict, answer, examination, reads_code=in_full)))
        else:
            self.answer(Verdict(PASSED))

    @contextlib.contextmanager
    def _alarm(self, seconds: float) -> Iterator[None]:
        """End the kernel if it sleeps, or sticks in one call into C, which no guard can stop."""
        faulthandler.dump_traceback_later(3 * seconds + 5, exit=True, file=self.stall_file)
        try:
            yield
        finally:
            faulthandler.cancel_dump_traceback_later()
