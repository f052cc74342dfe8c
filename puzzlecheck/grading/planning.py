"""Choose what to run of a notebook, and when to check each answer.

All that the student wrote is run. The lesson's own statements run only if that code needs them,
which spares the figures and the long experiments.
"""

import contextlib
import functools
import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from .exercises import answer_name
from .reading import Submission, shipped_cells
from .statements import Statement, split


@dataclass(frozen=True, eq=False)
class Step:
    """A statement in its place. Cell 0 holds what the student deleted from the lesson."""

    statement: Statement
    cell: int
    is_lessons: bool


@dataclass
class Plan:
    """The steps in order. A name among them means that it is time to check that exercise."""

    steps: list[Step | str] = field(default_factory=list)
    syntax_errors: dict[int, str] = field(default_factory=dict)  # by cell


def make_plan(submission: Submission) -> Plan:
    """What to run. Nothing, if the student wrote nothing."""
    shipped = shipped_statements(None if submission.is_project else submission.lesson)
    plan = Plan()
    steps = []
    for cell, source in submission.cells.items():
        try:
            steps += [Step(item, cell, item.text in shipped) for item in split(source)]
        except SyntaxError as error:
            line = f" at line {error.lineno}" if error.lineno else ""
            plan.syntax_errors[cell] = f"{type(error).__name__}{line}: {error.msg}"
    bound = {name for step in steps for name in step.statement.binds}
    deleted = [Step(item, 0, True) for item in shipped.values() if item.binds - bound]
    steps = deleted + steps
    answered = {
        name for step in steps if not step.statement.is_starter for name in step.statement.binds
    }
    useful = [
        step
        for step in steps
        if not step.statement.is_beside_the_point
        and not (submission.is_script and step.statement.is_main_part)
        and not (step.statement.is_starter and step.statement.binds & answered)
    ]
    own = {step for step in useful if not step.is_lessons and not step.statement.is_starter}
    chosen = own | needed_by({name for step in own for name in step.statement.uses}, useful)
    moments = {
        name: _moment_to_check(answer_name(name), steps, own) for name in submission.exercises
    }
    for step in steps:
        if step in chosen:
            plan.steps.append(step)
        plan.steps += [name for name, moment in moments.items() if moment is step]
    return plan


def needed_by(names: Iterable[str], steps: Sequence[Step]) -> set[Step]:
    """The steps that give these names their values, or may change them, and all that those need."""
    wanted = set(names)
    variables = {
        name
        for step in steps
        if not (step.statement.is_definition or step.statement.is_import)
        for name in step.statement.binds
    }
    definitions = [step.statement for step in steps if step.statement.is_definition]
    reach = {step: _reach(step.statement, definitions) & variables for step in steps}
    while True:
        needed = {step for step in steps if wanted & (step.statement.binds | reach[step])}
        more = {name for step in needed for name in step.statement.uses} - wanted
        if not more:
            return needed
        wanted |= more


def _reach(statement: Statement, definitions: Sequence[Statement]) -> set[str]:
    """The names that running a statement may use, through the functions that it calls too."""
    if statement.is_definition:
        return set()
    names = set(statement.uses)
    while True:
        called = [item for item in definitions if item.binds & names]
        more = {name for item in called for name in item.uses | item.binds} - names
        if not more:
            return names
        names |= more


def _moment_to_check(name: str, steps: Sequence[Step], own: set[Step]) -> Step | None:
    """Where the student checked it: a cell further down may reuse the name of their helper."""
    answers = [step for step in steps if step in own and name in step.statement.binds]
    if not answers:
        return None
    later = steps[steps.index(answers[-1]) :]
    checks = [step for step in later if re.search(rf"\.check\({name}\)", step.statement.text)]
    return checks[0] if checks else [step for step in later if step.cell == later[0].cell][-1]


@functools.cache
def shipped_statements(lesson: str | None) -> dict[str, Statement]:
    """The statements of a lesson as it was handed out, by their text."""
    statements: list[Statement] = []
    for source in shipped_cells(lesson).values() if lesson else ():
        with contextlib.suppress(SyntaxError):  # a lesson may show one on purpose
            statements += split(source)
    return {statement.text: statement for statement in statements}
