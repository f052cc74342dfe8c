"""Mark submissions, several at a time, so that a mishap costs only the exercise that it touches."""

import asyncio
import re
import tempfile
from collections.abc import Callable, Sequence
from pathlib import Path

from ..cards.result import NOT_ATTEMPTED
from ..course import COURSE
from ..guard import ENDLESS
from ..projects import check_program
from .child import Child
from .exercises import SLACK, answer_name, course, is_whole_game, spec_of
from .marks import Marks, Settings, Verdict
from .planning import Step, make_plan, needed_by
from .submission import Submission

_LIBRARY_SECONDS = 120  # for imports and the lesson's own code, however short --timeout is
_SECONDS_AFTER_A_TIMEOUT = 1  # for each further statement of that cell
_SECONDS_TO_DIAGNOSE = 60
_MOST_CELL_NOTES = 3
_MISSING_NAME = "NameError"


async def grade(
    submissions: Sequence[Submission],
    done: Callable[[Marks], None],
    settings: Settings,
    jobs: int,
    fill_caches: Callable[[str], None],
) -> None:
    """Mark each submission, and hand its marks to `done` as soon as they are known."""
    waiting = iter(submissions)

    async def work() -> None:
        for submission in waiting:
            done(await _mark(submission, settings, fill_caches))

    await asyncio.gather(*(work() for _ in submissions[:jobs]))


async def _mark(
    submission: Submission, settings: Settings, fill_caches: Callable[[str], None]
) -> Marks:
    if not submission.can_be_marked:
        verdicts = dict.fromkeys(submission.exercises, Verdict(NOT_ATTEMPTED))
        return Marks(submission, verdicts, submission.notes)
    with tempfile.TemporaryDirectory(prefix="marking-", ignore_cleanup_errors=True) as scratch:
        child = Child(Path(scratch), submission, settings)
        marking = _Marking(submission, child, settings.seconds)
        fill_caches("\n".join(step.text for step in marking.plan if isinstance(step, Step)))
        try:
            marks = await marking.mark()
        finally:
            await child.stop()
    for name in filter(is_whole_game, submission.exercises):
        project, seed = COURSE.projects[str(submission.lesson)], f"grading/{settings.seed}"
        result = await asyncio.to_thread(check_program, project, submission.path, seed=seed)
        marks.verdicts[name] = Verdict.of(result)
    return marks


class _Marking:
    """One submission on its way through its plan."""

    def __init__(self, submission: Submission, child: Child, seconds: float) -> None:
        self.submission, self.child, self.seconds = submission, child, seconds
        self.cells = submission.read_cells()
        self.plan, self.syntax_errors = make_plan(submission, self.cells)
        self.history: list[Step] = []  # what a new process has to run again
        self.failures: dict[Step, Verdict] = {}
        self.verdicts: dict[str, Verdict] = {}
        self.checked_after: dict[str, set[Step]] = {}

    async def mark(self) -> Marks:
        for step in self.plan:
            if isinstance(step, Step):
                await self._run(step)
            else:
                self.verdicts[step] = await self._check(step)
                self.checked_after[step] = set(self.history) - set(self.failures)
        # With cells out of order, a statement can come before a name that it needs.
        count = None
        while count != len(early := self._failed_with(_MISSING_NAME)):
            count = len(early)
            for step in early:
                await self._run(step)
        exercises = [name for name in self.submission.exercises if not is_whole_game(name)]
        for name in filter(self._deserves_a_last_check, exercises):
            first, last = self.verdicts.get(name), await self._check(name)
            if not first or last.passed or first.label in (_MISSING_NAME, NOT_ATTEMPTED):
                self.verdicts[name] = last
        verdicts = {name: self._final_verdict(name) for name in exercises}
        await self._forgive_inherited_bugs(verdicts)
        verdicts = {name: item._replace(code=self._code(name)) for name, item in verdicts.items()}
        # A project may well play as it is loaded. Its whole game tells of any real trouble.
        notes = [] if self.submission.is_project else self._cell_notes(verdicts)
        return Marks(self.submission, verdicts, self.submission.notes + notes)

    async def _run(self, step: Step) -> None:
        await self._revive()
        verdict = await self._try(step)
        self.failures.pop(step, None)
        if not verdict.passed:
            self.failures[step] = verdict
        if self.child.process:
            self.history.append(step)

    async def _try(self, step: Step) -> Verdict:
        seconds = self.seconds
        if step.is_lessons or step.is_import:
            seconds = max(seconds, _LIBRARY_SECONDS)
        elif any(other.cell == step.cell for other in self._failed_with(ENDLESS)):
            seconds = min(seconds, _SECONDS_AFTER_A_TIMEOUT)
        return await self.child.ask("run", step.cell_source, step.index, step.cell, seconds=seconds)

    async def _forgive_inherited_bugs(self, verdicts: dict[str, Verdict]) -> None:
        """Among a teacher's exercises one bug costs one: try the right helpers for the wrong."""
        wrong = [
            name
            for name, verdict in verdicts.items()
            if name not in course() and verdict.attempted and not verdict.passed
        ]
        for name in wrong:
            helpers = [other for other in wrong if other != name and self._may_call(name, other)]
            if helpers and (verdict := await self._check(name, helpers)).passed:
                verdicts[name] = verdict

    def _may_call(self, name: str, other: str) -> bool:
        steps = needed_by([answer_name(name)], self.history)
        return bool(self.submission.neighbours) or any(
            answer_name(other) in step.uses for step in steps
        )

    def _code(self, name: str) -> str:
        """The answer as it was written, after the student's own functions that it uses."""
        called = answer_name(name)
        own = [step for step in self.plan if isinstance(step, Step) and not step.is_lessons]
        needed = needed_by([called], [s for s in own if s.is_definition or called in s.binds])
        latest = {frozenset(step.binds): step.source for step in own if step in needed}
        broken = [self.cells[cell] for cell in self.syntax_errors if called in self.cells[cell]]
        return "\n\n".join(latest.values() or broken)

    async def _check(self, name: str, helpers: Sequence[str] = ()) -> Verdict:
        """The guard keeps the exercise's limits. These are for a call into C, which it cannot."""
        await self._revive()
        seconds = SLACK * spec_of(name).patience + _SECONDS_TO_DIAGNOSE
        return await self.child.ask("check", name, helpers, seconds=seconds, waiting=self.seconds)

    async def _revive(self) -> None:
        """If there is no process, start one and bring it to where the last one was."""
        while not self.child.process:
            await self.child.start()
            for step in self.history:
                verdict = await self._try(step)
                if not self.child.process:
                    self.history.remove(step)
                    self.failures[step] = verdict
                    break

    def _failed_with(self, label: str) -> list[Step]:
        return [step for step, verdict in self.failures.items() if verdict.label == label]

    def _deserves_a_last_check(self, name: str) -> bool:
        """Has anything run since its check that could mend the answer, such as a helper?"""
        if name not in self.verdicts:
            return bool(self.history)  # `%run` or `import *` may have defined it unseen
        if self.verdicts[name].passed:
            return False
        since = needed_by([answer_name(name)], self.history) - self.checked_after[name]
        return self.verdicts[name].label == _MISSING_NAME or bool(since)

    def _final_verdict(self, name: str) -> Verdict:
        """An answer that never came to be is not always one that was never attempted."""
        verdict, called = self.verdicts.get(name, Verdict(NOT_ATTEMPTED)), answer_name(name)
        if verdict.attempted:
            return verdict
        for cell, error in self.syntax_errors.items():
            if re.search(rf"\b{called}\b", self.cells[cell]):
                return Verdict("syntax error", f"{self._in_cell(cell, error)}.")
        for step, failure in self.failures.items():
            if called in step.binds:
                return failure
        if called in self.submission.answered:  # a project's stage, pasted in from a lesson
            advice = f"Call it `{called}`, and keep only one function of that name."
            return Verdict(NOT_ATTEMPTED, f"The file has `my_{called}`. {advice}")
        return verdict

    def _cell_notes(self, verdicts: dict[str, Verdict]) -> list[str]:
        troubles = {}
        for step, verdict in self.failures.items():
            if self.submission.is_script and not step.is_lessons:
                troubles[step.node.lineno] = f"Line {step.node.lineno}: {verdict.summary}"
            elif not step.is_lessons:
                troubles[step.cell] = self._in_cell(step.cell, verdict.summary)
        troubles |= {cell: self._in_cell(cell, error) for cell, error in self.syntax_errors.items()}
        told = {verdict.summary for verdict in verdicts.values()}
        notes = [troubles[place] for place in sorted(troubles)]
        return [note for note in notes if f"{note}." not in told][:_MOST_CELL_NOTES]

    def _in_cell(self, cell: int, text: str) -> str:
        return text if self.submission.is_script else f"Cell {cell}: {text}"
