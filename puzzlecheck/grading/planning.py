"""Choose what to run of a notebook, and when to check each answer.

All that the student wrote is run. The lesson's own statements run only if that code needs them,
which spares the figures and the long experiments.
"""

import ast
import contextlib
import functools
import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

from ..course import COURSE
from ..notebooks import read_notebook
from ..projects import is_blank
from .exercises import answer_name
from .statements import Statement, split
from .submission import Submission, code_cells

# Checks, live boards, shell commands, installs and timings: no answer is made by one.
_BESIDE_THE_POINT = re.compile(
    r"(?!exec\().*\bExercise\(|get_ipython\(\)\.(system\(|run_\w+_magic\('"
    r"(pip|conda|mamba|uv|bash|sh|timeit|matplotlib|debug|pinfo2?)')"
)
_MAIN_PART = re.compile(r"if (__name__ == '__main__'|'__main__' == __name__)")


@dataclass(frozen=True, eq=False)
class Step(Statement):
    """A statement in its place. Cell 0 holds what the student deleted from the lesson."""

    cell: int
    is_lessons: bool

    @property
    def is_starter(self) -> bool:
        is_answer = getattr(self.node, "name", "").startswith("my_")
        return is_answer and (self.is_lessons or is_blank(self.node))


def make_plan(
    submission: Submission, cells: Mapping[int, str]
) -> tuple[list[Step | str], dict[int, str]]:
    """The steps, with an exercise's name where it is to be checked. And syntax errors, by cell."""
    shipped = _shipped(submission.lesson) if submission.lesson and not submission.is_project else {}
    steps, errors = [], {}
    for cell, source in cells.items():
        try:
            for item in split(source):
                is_lessons = cell in submission.untouched or item.text in shipped
                steps.append(Step(**vars(item), cell=cell, is_lessons=is_lessons))
        except SyntaxError as error:
            line = f" at line {error.lineno}" if error.lineno else ""
            errors[cell] = f"{type(error).__name__}{line}: {error.msg}"
    bound = {name for step in steps for name in step.binds}
    steps[:0] = [
        Step(**vars(s), cell=0, is_lessons=True) for s in shipped.values() if s.binds - bound
    ]
    answered = {name for step in steps if not step.is_starter for name in step.binds}
    useful = [
        step
        for step in steps
        if not (isinstance(step.node, ast.Expr) and _BESIDE_THE_POINT.match(step.text))
        and not (submission.is_script and _MAIN_PART.match(step.text))
        and not (step.is_starter and step.binds & answered)
    ]
    own = {step for step in useful if not step.is_lessons and not step.is_starter}
    chosen = own | needed_by({name for step in own for name in step.uses}, useful)
    moments = {name: _moment(answer_name(name), steps, own) for name in submission.exercises}
    plan: list[Step | str] = []
    for step in steps:
        plan += [step] * (step in chosen) + [name for name in moments if moments[name] is step]
    return plan, errors


def needed_by(names: Iterable[str], steps: Sequence[Step]) -> set[Step]:
    """The steps that give these names their values, or may change them, and all that those need."""
    functions = {step: step.binds for step in steps if step.is_definition}
    actions = [step for step in steps if not (step.is_definition or step.is_import)]
    variables = {name for step in actions for name in step.binds}
    touched = {step: set(step.binds) for step in steps}
    for step in actions:  # it may change any variable that it uses, or that its calls do
        for called in [step, *_leading_to(step.uses, functions)]:
            touched[step] |= (called.uses | called.binds) & variables
    return _leading_to(names, touched)


def _leading_to(names: Iterable[str], touched: Mapping[Step, set[str]]) -> set[Step]:
    wanted, found = set(names), set[Step]()
    while more := [step for step in touched.keys() - found if wanted & touched[step]]:
        found.update(more)
        wanted.update(*(step.uses for step in more))
    return found


def _moment(name: str, steps: Sequence[Step], own: set[Step]) -> Step | None:
    """Where the student checked it: a cell further down may reuse the name of their helper."""
    answers = [step for step in steps if step in own and name in step.binds]
    if not answers:
        return None
    later = steps[steps.index(answers[-1]) :]
    checks = [step for step in later if f".check({name})" in step.text]
    return checks[0] if checks else [step for step in later if step.cell == later[0].cell][-1]


@functools.cache
def _shipped(lesson: str) -> dict[str, Statement]:
    """The statements of a lesson as it was handed out, by their text."""
    statements: list[Statement] = []
    for source in code_cells(read_notebook(COURSE.folder / f"{lesson}.ipynb")).values():
        with contextlib.suppress(SyntaxError):  # a lesson may show one on purpose
            statements += split(source)
    return {statement.text: statement for statement in statements}
