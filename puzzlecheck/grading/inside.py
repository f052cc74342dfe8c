"""The part of grading that runs beside the student's code, in a process of its own."""

import ast
import asyncio
import builtins
import dataclasses
import json
import linecache
import os
import re
import sys
from importlib import import_module
from pathlib import Path
from typing import Any, NoReturn

from IPython.core.interactiveshell import InteractiveShell
from traitlets.config import Config

from .. import guard
from ..cards.result import NOT_ATTEMPTED, PASSED, Result
from ..checking import explained, refusal
from ..confining import confine, installation
from ..course import COURSE
from ..declaring import DECLARED, Spec
from ..exercise import Exercise
from ..judging import Examination, Failure
from ..shortcuts import ShortcutWatch
from .exercises import declare_own, is_whole_game, spec_of
from .marks import SLACK, Settings, Verdict

_READY_MADE = "used a ready-made answer"
# Showing this does no harm, and running it leaves a note.
_NO_SOLUTION = "raise RuntimeError('running .solution() earns no mark. Write the answer out')"
_CHECK = Exercise.check


class Examiner:
    """Runs a notebook's statements as Jupyter would, and checks its answers."""

    async def prepare(self, course: str, exercises: list[str], settings: list[Any]) -> Verdict:
        """Set up, before any of the notebook runs."""
        self.settings = Settings(*settings)
        if course:
            import_module(course)
        for file in self.settings.own_files:
            declare_own(Path(file))
        self.specs = {name: _for_marking(name) for name in exercises if not is_whole_game(name)}
        self.right: dict[str, tuple[object, Result]] = {}
        self.shell: Any = _shell()
        builtins.input = _no_input
        exercise: Any = Exercise
        exercise.solution = lambda *_: _NO_SOLUTION
        exercise.check = lambda it, fn: self._check_once(it, fn)
        packages = [import_module(name.partition(".")[0]) for name in (__package__, course) if name]
        readable = [folder for package in packages for folder in package.__path__]
        readable += [str(COURSE.folder)] * bool(course)
        confine(os.getcwd(), [*installation(), *readable, *self.settings.caches.values()])
        sys.path.append(os.getcwd())  # last, so that a student's `types.py` hides nothing
        return Verdict(PASSED, str(os.getpid()))

    async def run(self, source: str, index: int, cell: int) -> Verdict:
        """Run one statement of a cell."""
        file = f"<cell {cell}>" if cell else f"<lesson {hash(source)}>"
        linecache.cache[file] = (len(source), None, source.splitlines(keepends=True), file)
        statement = ast.parse(source).body[index]
        # An import inside `try` or `if` is meant to fail outside Colab, and should.
        if colab := re.match(r"(?:from|import) (google\.colab[\w.]*)", ast.unparse(statement)):
            for name in ("google", "google.colab", colab[1]):
                sys.modules[name] = import_module("unittest.mock").MagicMock()
        with self.shell.compile.extra_flags(ast.PyCF_ALLOW_TOP_LEVEL_AWAIT):
            code = self.shell.compile(ast.Module([statement], []), file, "exec")
        if awaiting := eval(code, self.shell.user_ns):
            await awaiting
        return Verdict(PASSED)

    async def check(self, name: str) -> Verdict:
        """Check the answer to one exercise."""
        spec = self.specs[name]
        answer = self.shell.user_ns.get(spec.called, ...)
        if name in DECLARED and not spec.lesson:
            # A teacher's solution is called my_NAME too, and a notebook may import or hold it.
            spec.shortcuts = [*spec.shortcuts, DECLARED[name].solution]
            if answer is spec.solution or answer is DECLARED[name].solution:
                return Verdict(NOT_ATTEMPTED)
        refused = refusal(spec, answer)
        return self._examine(spec, answer) if refused is None else Verdict.of(refused)

    def _check_once(self, exercise: Exercise, fn: Any) -> Result:
        """A lesson may check an answer to choose whether to use it. Once is enough."""
        answer, result = self.right.get(repr(exercise), (None, None))
        return result if result and answer is fn else _CHECK(exercise, fn)

    def _examine(self, spec: Spec, answer: Any) -> Verdict:
        in_full = self.settings.in_full
        examination = Examination(spec, f"grading/{self.settings.seed}")
        watch = ShortcutWatch(spec, answer, stops=not in_full)
        verdict = examination.run(answer, watch)
        if not isinstance(verdict, Failure):
            result = Result(PASSED, verdict, no_mark=watch.loss)
            self.right[f"Exercise({spec.name!r})"] = answer, result
        elif in_full or not watch.taken:
            result = explained(verdict, answer, examination, reads_code=in_full)
        else:
            result = Result(_READY_MADE, "")  # it was stopped, so nothing more is known
        if spec.called != f"my_{spec.name}":  # a project has no `.check(...)` to change
            result = dataclasses.replace(result, offer="")
        if watch.taken:
            summary = f"It has {watch.taken} do the work. Write the steps yourself."
            return Verdict(_READY_MADE, summary, card=result._repr_html_())
        return Verdict.of(result)


def _for_marking(name: str) -> Spec:
    spec = spec_of(name)
    return dataclasses.replace(spec, seconds=SLACK * spec.seconds, patience=SLACK * spec.patience)


def _shell() -> Any:
    """One that skips `!` commands, and spends no time on showing values."""
    shell: Any = InteractiveShell
    shell = shell.instance(config=Config({"HistoryManager": {"enabled": False}}))
    shell.ask_exit, shell.system = sys.exit, lambda *_: None
    shell.display_formatter.format = lambda *_, **__: ({}, {})
    return shell


def _no_input(prompt: object = "", /) -> NoReturn:
    raise RuntimeError("nobody can answer input() here")


async def _serve() -> None:
    """The pipes move aside, so that nothing that a notebook prints can pass for a verdict."""
    with open(os.dup(0)) as requests, open(os.dup(1), "w") as replies:
        for stream in (0, 1):
            os.dup2(os.open(os.devnull, os.O_RDWR), stream)
        sys.stdout = sys.stderr = open(os.devnull, "w", encoding="utf-8", errors="replace")  # noqa: SIM115
        examiner = Examiner()
        for method, *arguments in map(json.loads, requests):
            try:
                verdict = await getattr(examiner, method)(*arguments)
            except BaseException as error:
                verdict = Verdict(type(error).__name__, guard.describe(error).partition("\n")[0])
            print(json.dumps(verdict), file=replies, flush=True)


if __name__ == "__main__":
    asyncio.run(_serve())  # as in Jupyter, a cell finds a loop running
