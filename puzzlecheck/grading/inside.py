"""The part of grading that runs in the student's kernel.

Each verdict goes to a file, so nothing that a notebook prints or displays can pass for one.
"""

import ast
import contextlib
import copy
import dataclasses
import faulthandler
import json
import linecache
import os
import sys
import types
from collections.abc import Callable, Coroutine, Generator, Iterator
from pathlib import Path
from typing import Any

from IPython.core.getipython import get_ipython

from .. import guard
from ..cards.result import NOT_ATTEMPTED, PASSED, Result
from ..checking import explained, refusal
from ..declaring import DECLARED, Question, Spec
from ..exercise import Exercise
from ..judging import Examination, Failure
from ..shortcuts import ShortcutWatch
from .exercises import declare_own, is_whole_game, spec_of
from .marks import Settings, Verdict

VERDICT_FILE = "verdict.json"
STALL_FILE = "stalled.txt"

_SLACK = 2  # on an exercise's time limits: the teacher's computer may be the slower one
_CALLS_WITH_AN_ALARM = 300
_READY_MADE = "used a ready-made answer"
# Showing this does no harm, and running it leaves a note.
_NO_SOLUTION = "raise RuntimeError('running .solution() earns no mark. Write the answer out')"
_CHECK = Exercise.check

examiner: "_Examiner"
_right_answers: dict[str, tuple[object, Result]] = {}


def prepare(folder: str, exercises: list[str], colab: list[str], settings: tuple[Any, ...]) -> None:
    """Set the kernel up, before any of the notebook runs."""
    global examiner
    _replace(Exercise, solution=lambda *_: _NO_SOLUTION, check=_check_once)
    examiner = _Examiner(Path(folder), exercises, Settings(*settings))
    shell = examiner.shell
    _replace(shell, ask_exit=sys.exit, system=lambda *_: None)
    _replace(shell.display_formatter, format=lambda *_, **__: ({}, {}))
    _replace(shell.display_pub, publish=lambda *_, **__: None, clear_output=lambda *_, **__: None)
    sys.stdout = sys.stderr = open(os.devnull, "w", encoding="utf-8")  # noqa: SIM115
    if colab:
        from unittest.mock import MagicMock

        sys.modules.update(dict.fromkeys(["google", "google.colab", *colab], MagicMock()))
    examiner.answer(Verdict(PASSED))


def _check_once(exercise: Exercise, fn: Callable[..., Any]) -> Result:
    """A lesson may check an answer to choose whether to use it. A right one need not run again."""
    answer, result = _right_answers.get(exercise._name, (None, None))
    return result if result and answer is fn else _CHECK(exercise, fn)


def _replace(owner: object, **attributes: object) -> None:
    for name, value in attributes.items():
        getattr(owner, name)  # after a renaming, fail here and not by giving wrong marks
        setattr(owner, name, value)


@types.coroutine
def _guarded_steps(
    coroutine: Coroutine[Any, Any, Any], seconds: float
) -> Generator[Any, None, guard.Outcome]:
    """Await it on the kernel's own loop, as Jupyter does, with a guard on each step."""
    while not (outcome := guard.call(coroutine.send, None, seconds=seconds)).label:
        with contextlib.suppress(BaseException):  # the next step finds the error in its future
            yield outcome.value
    return guard.Outcome() if outcome.label == StopIteration.__name__ else outcome


class _Examiner:
    """Runs a notebook's statements and checks its answers."""

    def __init__(self, folder: Path, exercises: list[str], settings: Settings) -> None:
        self.shell: Any = get_ipython()
        self.folder = folder
        self.settings = settings
        for file in settings.own_files:
            declare_own(Path(file))
        self.specs = {
            name: copy.copy(spec_of(name)) for name in exercises if not is_whole_game(name)
        }
        for spec in self.specs.values():
            spec.seconds *= _SLACK
            spec.patience *= _SLACK
        self.stall_file = (folder / STALL_FILE).open("w")

    def answer(self, verdict: Verdict) -> None:
        (self.folder / VERDICT_FILE).write_text(json.dumps(verdict), "ascii")

    async def run(self, source: str, index: int, cell: int, seconds: float) -> None:
        """Run one statement of a cell."""
        file = f"<cell {cell}>" if cell else f"<lesson {hash(source)}>"
        linecache.cache[file] = (len(source), None, source.splitlines(keepends=True), file)

        def execute() -> object:
            statement: Any = ast.Module([ast.parse(source).body[index]], [])
            with self.shell.compile.extra_flags(ast.PyCF_ALLOW_TOP_LEVEL_AWAIT):
                code = self.shell.compile(statement, file, "exec")
            return eval(code, self.shell.user_ns)

        with self._alarm(seconds):
            outcome = guard.call(execute, seconds=seconds)
            if outcome.value is not None:  # it has an `await`, and so has not run yet
                outcome = await _guarded_steps(outcome.value, seconds)
        self.answer(Verdict(outcome.label or PASSED, outcome.reason.partition("\n")[0]))

    async def check(self, name: str, seconds: float) -> None:
        """Check the answer to one exercise."""
        spec = self.specs[name]
        answer = self.shell.user_ns.get(spec.called, ...)
        if name in DECLARED and not spec.lesson:
            # A teacher's solution is called my_NAME too, and a hand-out may import or hold it.
            spec.shortcuts = [*spec.shortcuts, DECLARED[name].solution]
            if answer is spec.solution or answer is DECLARED[name].solution:
                return self.answer(Verdict(NOT_ATTEMPTED))
        refused = refusal(spec, answer)
        self.answer(
            self._examine(spec, answer, seconds) if refused is None else Verdict.of(refused)
        )

    def _examine(self, spec: Spec, answer: Any, seconds: float) -> Verdict:
        in_full = self.settings.in_full
        examination = Examination(spec, f"grading/{self.settings.seed}")
        watch, calls = ShortcutWatch(spec, stops=not in_full), 0

        def runner(call: Callable[[], Any], question: Question) -> guard.Outcome:
            nonlocal calls
            calls += 1
            if calls > _CALLS_WITH_AN_ALARM:  # setting one takes longer than most answers do
                return examination.guarded(call, question)
            with self._alarm(max(seconds, spec.seconds)):
                return examination.guarded(call, question)

        verdict = examination.run(watch.watching(answer), runner)
        if not isinstance(verdict, Failure):
            result = Result(PASSED, verdict, no_mark=watch.loss)
            _right_answers[spec.name] = answer, result
        elif in_full or not watch.taken:
            result = explained(verdict, answer, examination, reads_code=in_full)
        else:
            result = Result(_READY_MADE, "")  # it was stopped, so nothing more is known
        if spec.called != f"my_{spec.name}":
            result = dataclasses.replace(
                result, offer=""
            )  # a project has no `.check(...)` to change
        if watch.taken:
            summary = f"It has {watch.taken} do the work. Write the steps yourself."
            return Verdict(_READY_MADE, summary, card=result._repr_html_())
        return Verdict.of(result)

    @contextlib.contextmanager
    def _alarm(self, seconds: float) -> Iterator[None]:
        """End the kernel if it sleeps, or sticks in one call into C, which no guard can stop."""
        faulthandler.dump_traceback_later(3 * seconds + 5, exit=True, file=self.stall_file)
        try:
            yield
        finally:
            faulthandler.cancel_dump_traceback_later()
