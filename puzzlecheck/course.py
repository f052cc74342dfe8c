"""What the checker has been told of a course. It starts out knowing none."""

import functools
import sys
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from importlib import import_module
from importlib.util import find_spec, module_from_spec, spec_from_file_location
from pathlib import Path
from typing import Any, NamedTuple

from .places import add_library
from .spec import DECLARED, RESERVED, Spec

_CHECKS = "course_checks"  # what the folder of declarations is imported as


class Lesson(NamedTuple):
    """Lesson `07_some_name` is `07_some_name.ipynb`, and `checks/some_name.py` declares it."""

    name: str
    title: str
    question: str

    @property
    def number(self) -> str:
        """Such as "07" or "11b"."""
        return self.name.partition("_")[0]


@dataclass
class Course:
    """The lessons, and the means to show what only the course knows how to draw."""

    module: str = ""  # importing this installs the same course in another process
    folder: Path = Path()
    first_page: str = ""
    parts: dict[str, list[Lesson]] = field(default_factory=dict)
    lessons_by_exercise: dict[str, str] = field(default_factory=dict)  # in the course's order
    step_through: Callable[[Sequence[object]], object] | None = None
    draw_variable: Callable[[Any, Spec], object] = lambda value, spec: None

    @property
    def lessons(self) -> list[Lesson]:
        return [lesson for lessons in self.parts.values() for lesson in lessons]

    @functools.cached_property
    def projects(self) -> dict[str, Any]:
        """The whole programs, by name. Only marking needs them."""
        projects = import_module(f"{_CHECKS}.projects").PROJECTS if self.module else []
        return {project.name: project for project in projects}

    def install(self, module: str, folder: Path) -> None:
        """Take the lessons in a folder, as its `checks/__init__.py` lists them."""
        found = spec_from_file_location(_CHECKS, folder / "checks" / "__init__.py")
        assert found and found.loader
        checks = sys.modules[_CHECKS] = module_from_spec(found)
        found.loader.exec_module(checks)
        add_library(folder / "checks")
        self.module, self.folder = module, folder
        self.first_page, self.parts = checks.FIRST_PAGE, checks.PARTS
        self.draw_variable = checks.draw_variable
        for lesson in self.lessons:
            file = f"{_CHECKS}.{lesson.name.partition('_')[2]}"
            if find_spec(file):  # a lesson may have no exercises
                import_module(file)
            for name, spec in DECLARED.items():
                if spec.solution.__module__ == file:
                    spec.lesson = folder / f"{lesson.name}.ipynb"
                    self.lessons_by_exercise[name] = lesson.name
        RESERVED.update(self.lessons_by_exercise)


COURSE = Course()
