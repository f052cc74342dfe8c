"""The part of grading that runs beside the student's code, in a process of its own."""

import ast
import asyncio
import builtins
import json
import linecache
import os
import re
import sys
from importlib import import_module
from typing import Any, NoReturn

from IPython.core.interactiveshell import InteractiveShell
from traitlets.config import Config

from .. import guard
from ..cards.result import PASSED
from ..confining import confine, installation
from ..course import COURSE
from ..exercise import Exercise
from .examiner import Examiner
from .marks import Settings, Verdict

# Showing this does no harm, and running it leaves a note.
_NO_SOLUTION = "raise RuntimeError('running .solution() earns no mark. Write the answer out')"


class _Notebook:
    """Runs a notebook's statements as Jupyter would, and has its answers checked."""

    async def prepare(
        self, course: str, exercises: list[str], is_handout: bool, chosen: list[Any]
    ) -> Verdict:
        """Set up, before any of the notebook runs."""
        if course:
            import_module(course)
        self.shell: Any = _shell()
        settings = Settings(*chosen)
        self.examiner = Examiner(self.shell.user_ns, exercises, is_handout, settings)
        builtins.input = _no_input
        exercise: Any = Exercise
        exercise.solution = lambda *_: _NO_SOLUTION
        exercise.check = lambda it, fn: self.examiner.check_once(it, fn)
        packages = [import_module(name.partition(".")[0]) for name in (__package__, course) if name]
        readable = [folder for package in packages for folder in package.__path__]
        readable += [str(COURSE.folder)] * bool(course)
        confine(os.getcwd(), [*installation(), *readable, *settings.caches.values()])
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

    async def check(self, name: str, helpers: list[str]) -> Verdict:
        return self.examiner.check(name, helpers)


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
        notebook = _Notebook()
        for method, *arguments in map(json.loads, requests):
            try:
                verdict = await getattr(notebook, method)(*arguments)
            except BaseException as error:
                verdict = Verdict(type(error).__name__, guard.describe(error).partition("\n")[0])
            print(json.dumps(verdict), file=replies, flush=True)


if __name__ == "__main__":
    asyncio.run(_serve())  # as in Jupyter, a cell finds a loop running
