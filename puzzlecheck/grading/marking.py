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
from .exercises import answer_name, is_whole_game, stage_of
from .kernel import Kernel, KernelLostError
from .marks import Marks, Settings, Verdict
from .planning import Step, make_plan, needed_by
from .reading import Submission

_LIBRARY_SECONDS = 120  # for imports and the lesson's own code, however short --timeout is
_SECONDS_AFTER_A_TIMEOUT = 1  # for each further statement of that cell
_MOST_CELL_NOTES = 3
_MISSING_NAME = "NameError"


def grade(
    submissions: Sequence[Submission],
    finished: Callable[[Marks], None],
    settings: Settings,
    *,
    jobs: int,
) -> None:
    """Mark each submission, and hand its marks to `finished` as soon as they are known."""
    waiting = iter(submissions)

    async def work() -> None:
        for submission in waiting:
            finished(await _mark(submission, settings))

    async def work_together() -> None:
        async with asyncio.TaskGroup() as group:
            for _ in range(min(jobs, len(submissions))):
                group.create_task(work())

    try:
        # ZeroMQ needs this kind of loop, which is not the default on Windows.
        with asyncio.Runner(loop_factory=asyncio.SelectorEventLoop) as runner:
            runner.run(work_together())
    except ExceptionGroup as errors:
        raise errors.exceptions[0] from None


async def _mark(submission: Submission, settings: Settings) -> Marks:
    if not (submission.cells and submission.exercises):
        verdicts = dict.fromkeys(submission.exercises, Verdict(NOT_ATTEMPTED))
        return Marks(submission, verdicts, submission.notes)
    with tempfile.TemporaryDirectory(prefix="puzzlelib-", ignore_cleanup_errors=True) as scratch:
        kernel = Kernel(Path(scratch), submission, settings)
        try:
            marks = await _Marking(submission, kernel, settings.seconds).mark()
        finally:
            await kernel.stop()
    for name in filter(is_whole_game, submission.exercises):
        project, seed = COURSE.projects[str(submission.lesson)], f"grading/{settings.seed}"
        result = await asyncio.to_thread(check_program, project, submission.path, seed=seed)
        marks.verdicts[name] = Verdict.of(result)
    return marks


class _Marking:
    """One submission on its way through its plan."""

    def __init__(self, submission: Submission, kernel: Kernel, seconds: float) -> None:
        self.submission = submission
        self.kernel = kernel
        self.seconds = seconds
        self.plan = make_plan(submission)
        self.exercises = [name for name in submission.exercises if not is_whole_game(name)]
        self.history: list[Step] = []  # what a new kernel has to run again
        self.failures: dict[Step, Verdict] = {}
        self.verdicts: dict[str, Verdict] = {}
        self.checked_after: dict[str, set[Step]] = {}

    async def mark(self) -> Marks:
        for step in self.plan.steps:
            if isinstance(step, Step):
                await self._run(step)
            else:
                self.verdicts[step] = await self._check(step)
                self.checked_after[step] = set(self.history) - set(self.failures)
        await self._run_what_came_too_early()
        for name in self.exercises:
            if self._deserves_a_last_check(name):
                first, last = self.verdicts.get(name), await self._check(name)
                if not first or last.passed or first.label in (_MISSING_NAME, NOT_ATTEMPTED):
                    self.verdicts[name] = last
        verdicts = {name: self._final_verdict(name) for name in self.exercises}
        # A project may well play as it is loaded. Its whole game tells of any real trouble.
        notes = [] if self.submission.is_project else self._cell_notes(verdicts)
        return Marks(self.submission, verdicts, self.submission.notes + notes)

    async def _run(self, step: Step) -> None:
        await self._revive()
        verdict = await self._try(step)
        self.failures.pop(step, None)
        if not verdict.passed:
            self.failures[step] = verdict
        if self.kernel.running and verdict.label != ENDLESS:
            self.history.append(step)

    async def _try(self, step: Step) -> Verdict:
        statement, seconds = step.statement, self.seconds
        if step.is_lessons or statement.is_import:
            seconds = max(seconds, _LIBRARY_SECONDS)
        elif any(
            failed.cell == step.cell and verdict.label == ENDLESS
            for failed, verdict in self.failures.items()
        ):
            seconds = min(seconds, _SECONDS_AFTER_A_TIMEOUT)
        return await self._ask("run", statement.cell_source, statement.index, step.cell, seconds)

    async def _check(self, name: str) -> Verdict:
        await self._revive()
        return await self._ask("check", name, self.seconds)

    async def _ask(self, method: str, *arguments: object) -> Verdict:
        try:
            return await self.kernel.ask(method, *arguments)
        except KernelLostError as lost:
            return lost.verdict

    async def _revive(self) -> None:
        """If there is no kernel, start one and bring it to where the last one was."""
        while not self.kernel.running:
            await self.kernel.start()
            for step in self.history:
                verdict = await self._try(step)
                if not self.kernel.running:
                    self.history.remove(step)
                    self.failures[step] = verdict
                    break

    async def _run_what_came_too_early(self) -> None:
        """With cells out of order, a statement can come before a name that it needs."""
        count = None
        while count != len(early := self._failed_with(_MISSING_NAME)):
            count = len(early)
            for step in early:
                await self._run(step)

    def _failed_with(self, label: str) -> list[Step]:
        return [step for step, verdict in self.failures.items() if verdict.label == label]

    def _deserves_a_last_check(self, name: str) -> bool:
        """Has anything run since its check that could mend the answer, such as a helper?"""
        if name not in self.verdicts:
            return bool(self.history)  # `%run` or `import *` may have defined it unseen
        if self.verdicts[name].passed:
            return False
        since = set(self.history) - self.checked_after[name]
        return self.verdicts[name].label == _MISSING_NAME or bool(
            since & needed_by([answer_name(name)], self.history)
        )

    def _final_verdict(self, name: str) -> Verdict:
        """An answer that never came to be is not always one that was never attempted."""
        verdict = self.verdicts.get(name, Verdict(NOT_ATTEMPTED))
        if verdict.attempted:
            return verdict
        for cell, error in self.plan.syntax_errors.items():
            if re.search(rf"\b{answer_name(name)}\b", self.submission.cells[cell]):
                return Verdict("syntax error", f"{self._in_cell(cell, error)}.")
        for step, failure in self.failures.items():
            if answer_name(name) in step.statement.binds:
                return failure
        if stage := stage_of(name):
            return Verdict(NOT_ATTEMPTED, stage.reminder(self.submission.code))
        return verdict

    def _cell_notes(self, verdicts: dict[str, Verdict]) -> list[str]:
        troubles = {}
        for step, verdict in self.failures.items():
            if self.submission.is_script and not step.is_lessons:
                troubles[step.statement.line] = f"Line {step.statement.line}: {verdict.summary}"
            elif not step.is_lessons:
                troubles[step.cell] = self._in_cell(step.cell, verdict.summary)
        troubles |= {
            cell: self._in_cell(cell, error) for cell, error in self.plan.syntax_errors.items()
        }
        told = {verdict.summary for verdict in verdicts.values()}
        notes = [troubles[place] for place in sorted(troubles)]
        return [note for note in notes if f"{note}." not in told][:_MOST_CELL_NOTES]

    def _in_cell(self, cell: int, text: str) -> str:
        return text if self.submission.is_script else f"Cell {cell}: {text}"
