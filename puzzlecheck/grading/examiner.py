"""Check a student's answers for their marks."""

import dataclasses
import inspect
import sys
from importlib import import_module
from pathlib import Path
from typing import Any

from ..cards.result import NOT_ATTEMPTED, PASSED, Result
from ..checking import explained
from ..exercise import Exercise
from ..judging import LESSON_SEED, Examination, Failure
from ..shortcuts import ShortcutWatch
from ..spec import DECLARED, Function, Spec
from ..unready import refusal
from ..values import short
from .exercises import declare_own, for_marking, is_among, is_whole_game, spec_of
from .marks import Settings, Verdict

_READY_MADE = "used a ready-made answer"
_UNSEEN = (
    "The check in your notebook does not try this input. To look into it, make this call yourself."
)
_CHECK = Exercise.check


class Examiner:
    """Takes its exercises before any of the notebook runs, so nothing there can replace them."""

    def __init__(
        self, names: dict[str, Any], exercises: list[str], is_handout: bool, settings: Settings
    ) -> None:
        self.names, self.settings = names, settings  # the names are the notebook's
        own = [name for file in self.settings.own_files for name in declare_own(Path(file))]
        self.specs = {name: for_marking(name) for name in exercises if not is_whole_game(name)}
        self.public = {name: spec_of(name) for name in self.specs}
        self.own = {name: self._prepared(self.specs[name]) for name in own if name in self.specs}
        if is_handout or any(DECLARED[name].hidden_cases for name in own):
            for name in {*own}:  # work for credit: the notebook cannot import the solutions
                sys.modules.pop(DECLARED.pop(name).solution.__module__, None)
        self.right: dict[str, tuple[object, Result]] = {}

    def _prepared(self, spec: Spec) -> Examination:
        """With the answers worked out, while a teacher's code can still read its files."""
        examination = Examination(spec, f"grading/{self.settings.seed}")
        for question in examination.questions:
            _ = question.expected
        return examination

    def check(self, name: str, helpers: list[str]) -> Verdict:
        """Check the answer to one exercise, with the solutions in place of some other answers."""
        spec = self.specs[name]
        answer = self.names.get(spec.called, ...)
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
        names = getattr(inspect.unwrap(answer), "__globals__", self.names)
        used: set[str] = set()

        def stand_in(spec: Spec) -> Function:
            solver = spec.solver()

            def call(*given: Any, **named: Any) -> Any:
                used.add(f"`{spec.called}`")
                return solver(*given, **named)

            return call

        swaps: dict[str, Function] = {}
        for spec in map(self.specs.__getitem__, helpers):
            wrong = self.names.get(spec.called, stand_in)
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

    def check_once(self, exercise: Exercise, fn: Any) -> Result:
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
