"""The exercises that can be marked: the lessons', the projects' stages, and a teacher's own.

A stage is called PROJECT.FUNCTION, since a lesson may have an exercise of the same name.
"""

import functools
import random
import sys
from collections.abc import Sequence
from dataclasses import replace
from decimal import Decimal
from pathlib import Path
from types import ModuleType

from .. import guard
from ..course import COURSE
from ..encoding import decode
from ..files import check_is_file
from ..judging import LESSON_SEED, Examination, Failure
from ..spec import DECLARED, Case, Question, Spec
from ..values import plain, same

SLACK = 2  # on an exercise's time limits: the teacher's computer may be the slower one
_WHOLE_GAME = "whole_game"


@functools.cache
def course() -> dict[str, str]:
    """Each exercise with its lesson, then each stage with its project."""
    stages = {
        f"{project.name}.{function}": project.name
        for project in COURSE.projects.values()
        for function in [*project.stages, _WHOLE_GAME]
    }
    return COURSE.lessons_by_exercise | stages


def answer_name(exercise: str) -> str:
    """What the student calls the answer."""
    return exercise.partition(".")[2] or f"my_{exercise}"


def is_whole_game(exercise: str) -> bool:
    return exercise.endswith(f".{_WHOLE_GAME}")


def title_of(exercise: str) -> str:
    return "whole game" if is_whole_game(exercise) else answer_name(exercise)


def spec_of(exercise: str) -> Spec:
    project, _, function = exercise.partition(".")
    spec: Spec = COURSE.projects[project].stages[function] if function else DECLARED[exercise]
    return spec


def find_lesson(text: str) -> str:
    """The lesson meant by its number, its name, or the name of its file."""
    lessons = sorted(set(COURSE.lessons_by_exercise.values()))
    wanted = Path(text.strip()).name.lower().removesuffix(".ipynb")
    for lesson in lessons:
        if wanted.zfill(2) in (lesson, *lesson.split("_", 1)):
            return lesson
    raise ValueError(f"No lesson with exercises is called {text!r}. Choose {', '.join(lessons)}.")


def declare_own(path: Path) -> list[str]:
    """Run a teacher's file, and give its exercises. A notebook's `import` of it finds this run."""
    check_is_file(path, "a Python file")
    if path.suffix.lower() != ".py":
        raise ValueError(f"This needs a .py file that declares exercises, not '{path}'.")
    before, module = dict(DECLARED), ModuleType(path.stem)
    module.__file__ = str(path.absolute())
    sys.modules.setdefault(path.stem, module)
    sys.path.append(str(path.absolute().parent))
    try:
        exec(compile(decode(path.read_bytes()), module.__file__, "exec"), vars(module))
    except (Exception, SystemExit) as error:
        raise ValueError(f"Cannot run '{path}'. {guard.describe(error)}") from None
    finally:
        sys.path.pop()
    own = [name for name, spec in DECLARED.items() if not spec.lesson]
    if names := [name for name in own if DECLARED[name] is not before.get(name)]:
        return names
    raise ValueError(f"'{path}' declares no exercise. Put @declare(...) above each solution.")


def check_own(name: str) -> str:
    """A fault in an exercise must not be taken for a fault in every student's answer."""
    try:
        spec = for_marking(name)
        verdict = Examination(spec, LESSON_SEED).run(spec.solver())
    except Exception as error:
        raise ValueError(f"Cannot check my_{name}. {guard.describe(error)}") from None
    if isinstance(verdict, Failure):
        reason = verdict.crash.problem if verdict.crash else verdict.wrong.message
        raise ValueError(f"The solution of my_{name} fails its own check. {reason}")
    return name


def for_marking(name: str) -> Spec:
    """The exercise with more time. A teacher's has the hand-out's cases first, and then more."""
    spec = spec_of(name)
    marked = replace(spec, seconds=SLACK * spec.seconds, patience=SLACK * spec.patience)

    def cases(dice: random.Random) -> list[Case]:
        questions = Examination(spec, LESSON_SEED).questions
        for more in (spec.cases if callable(spec.cases) else None, spec.hidden_cases):
            questions += replace(spec, cases=more).questions(dice) if more else []
        return [question.arguments for question in questions]

    return replace(marked, cases=cases) if spec.cases and name not in course() else marked


def is_among(question: Question, others: Sequence[Question]) -> bool:
    return any(same(plain(question.arguments), plain(other.arguments)) for other in others)


def points_of(exercise: str) -> Decimal:
    """As a decimal, so that tenths add up."""
    return Decimal(1 if is_whole_game(exercise) else str(spec_of(exercise).points))


def number_text(number: Decimal | float) -> str:
    return f"{Decimal(str(number)).normalize():f}"


def points_text(points: Decimal | float) -> str:
    return f"{number_text(points)} point{'s' * (points != 1)}"
