"""The part of grading that runs beside the student's code, in a process of its own."""

import ast
import asyncio
import builtins
import dataclasses
import inspect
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
from ..declaring import DECLARED, Function, Spec
from ..exercise import Exercise
from ..judging import LESSON_SEED, Examination, Failure
from ..shortcuts import ShortcutWatch
from ..values import short
from .exercises import declare_own, for_marking, is_among, is_whole_game, spec_of
from .marks import Settings, Verdict

_READY_MADE = "used a ready-made answer"
# Showing this does no harm, and running it leaves a note.
_NO_SOLUTION = "raise RuntimeError('running .solution() earns no mark. Write the answer out')"
_UNSEEN = (
    "The check in your notebook does not try this input. To look into it, make this call yourself."
)
_CHECK = Exercise.check


class Examiner:
    """Runs a notebook's statements as Jupyter would, and checks its answers."""

    async def prepare(
        self, course: str, exercises: list[str], is_handout: bool, settings: list[Any]
    ) -> Verdict:
        """Set up, before any of the notebook runs."""
        self.settings = Settings(*settings)
        if course:
            import_module(course)
        own = [name for file in self.settings.own_files for name in declare_own(Path(file))]
        self.specs = {name: for_marking(name) for name in exercises if not is_whole_game(name)}
        self.public = {name: spec_of(name) for name in self.specs}
        self.own = {name: self._prepared(self.specs[name]) for name in own if name in self.specs}
        if is_handout or any(DECLARED[name].hidden_cases for name in own):
            for name in {*own}:  # work for credit: the notebook cannot import the solutions
                sys.modules.pop(DECLARED.pop(name).solution.__module__, None)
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

    def _prepared(self, spec: Spec) -> Examination:
        """With the answers worked out, while a teacher's code can still read its files."""
        examination = Examination(spec, f"grading/{self.settings.seed}")
        for question in examination.questions:
            _ = question.expected
        return examination

    async def check(self, name: str, helpers: list[str]) -> Verdict:
        """Check the answer to one exercise, with the solutions in place of some other answers."""
        spec = self.specs[name]
        answer = self.shell.user_ns.get(spec.called, ...)
        if name in self.own:
            # A teacher's solution is called my_NAME too, and a notebook may import or hold it.
            declared = DECLARED.get(name, spec).solution
            spec.shortcuts = [*spec.shortcuts, declared]
            if answer is spec.solution or answer is declared:
                return Verdict(NOT_ATTEMPTED)
        if (refused := refusal(spec, answer)) is not None:
            return Verdict.of(refused)
        examination = self.own.get(name) or Examination(spec, f"grading/{self.settings.seed}")
        if helpers:
            return self._examine_with(helpers, examination, answer)
        return self._examine(examination, answer)

    def _examine_with(self, helpers: list[str], examination: Examination, answer: Any) -> Verdict:
        names = getattr(inspect.unwrap(answer), "__globals__", self.shell.user_ns)
        used: set[str] = set()

        def stand_in(spec: Spec) -> Function:
            solver = spec.solver()

            def call(*given: Any, **named: Any) -> Any:
                used.add(f"`{spec.called}`")
                return solver(*given, **named)

            return call

        swaps: dict[str, Function] = {}
        for spec in map(self.specs.__getitem__, helpers):
            wrong = self.shell.user_ns.get(spec.called, stand_in)
            aliases = [name for name, value in names.items() if value is wrong is not answer]
            swaps |= dict.fromkeys([spec.called, *aliases], stand_in(spec))
        getattr(answer, "cache_clear", list)()  # it has remembered wrong answers
        watch = ShortcutWatch(examination.spec, answer, stops=True)
        with import_module("unittest.mock").patch.dict(names, swaps):
            praise = examination.run(answer, watch)
        if isinstance(praise, Failure) or watch.taken or not used:
            return Verdict(NOT_ATTEMPTED)
        theirs = " and ".join(sorted(used))
        why = f"As it stands it fails only because it calls your {theirs}, so it keeps its mark."
        result = Result(PASSED, f"With the teacher's {theirs}, {praise}", evidence=why)
        return Verdict(PASSED, why, card=result._repr_html_())

    def _check_once(self, exercise: Exercise, fn: Any) -> Result:
        """A lesson may check an answer to choose whether to use it. Once is enough."""
        answer, result = self.right.get(repr(exercise), (None, None))
        return result if result and answer is fn else _CHECK(exercise, fn)

    def _examine(self, examination: Examination, answer: Any) -> Verdict:
        spec, in_full = examination.spec, self.settings.in_full
        watch = ShortcutWatch(spec, answer, stops=not in_full)
        verdict = examination.run(answer, watch)
        if not isinstance(verdict, Failure):
            result = Result(PASSED, verdict, no_mark=watch.loss)
            self.right[f"Exercise({spec.name!r})"] = answer, result
        elif in_full or not watch.taken:
            result = explained(verdict, answer, examination, reads_code=in_full)
        else:
            result = Result(_READY_MADE, "")  # it was stopped, so nothing more is known
        failure = verdict if isinstance(verdict, Failure) else None
        if result.offer:
            result = dataclasses.replace(result, offer=self._offer(spec, failure, result.offer))
        if watch.taken:
            summary = f"It has {watch.taken} do the work. Write the steps yourself."
            return Verdict(_READY_MADE, summary, card=result._repr_html_())
        return Verdict.of(result)._replace(fault=_fault(spec, failure, result))

    def _offer(self, spec: Spec, failure: Failure | None, usual: str) -> str:
        """The notebook's `.trace` may well say "Correct", if its check lacks the failing input."""
        if spec.called != f"my_{spec.name}":
            return ""  # a project has no check cell
        if failure and failure.attempt and not (spec.trial or failure.method):
            public = Examination(self.public[spec.name], LESSON_SEED).questions
            if not is_among(failure.attempt.question, public):
                return _UNSEEN
        return usual


def _fault(spec: Spec, failure: Failure | None, result: Result) -> str:
    """What goes wrong, where no known mistake names it. One bug gives one wrong answer first."""
    if result.label != "wrong answer" or not (failure and failure.attempt) or failure.method:
        return ""
    attempt = failure.attempt
    gives = "" if attempt.returned is None else f" gives `{short(attempt.returned)}`"
    return f"`{spec.call_text(attempt.arguments)}`{gives or ' goes wrong'}"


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
