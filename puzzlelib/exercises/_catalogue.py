"""Find the exercises, and know the lessons' own code when it turns up in a notebook."""

import contextlib
import functools
import json
import re
from collections.abc import Iterator
from importlib import import_module
from types import CodeType
from typing import TYPE_CHECKING

from .._support.folders import PACKAGE, lessons_folder

if TYPE_CHECKING:
    from ._spec import Spec

DECLARED: dict[str, "Spec"] = {}
MODULES = PACKAGE / "exercises" / "_lessons"  # 07_traversal_tables is in _07_traversal_tables.py

_PREFIX = f"{__package__}._lessons._"


def declarations() -> list[tuple[str, str]]:
    """Each exercise with its lesson, read without importing so that a lesson loads only its own."""
    return [
        (name, module.stem.removeprefix("_"))
        for module in sorted(MODULES.glob("_[0-9]*.py"))
        for name in re.findall(r"^(?:def|class) my_(\w+)", module.read_text("utf-8"), re.MULTILINE)
    ]


@functools.cache
def lessons_by_exercise() -> dict[str, str]:
    """For example "merge_line": "08_one_dimensional_merge", in the order of the course."""
    return dict(declarations())


def lesson_of(module: str | None) -> str | None:
    """The lesson whose exercises this module declares, if any."""
    return module.removeprefix(_PREFIX) if module and module.startswith(_PREFIX) else None


def find_spec(name: str) -> "Spec":
    """The declaration of an exercise: the course's or a teacher's."""
    if name not in DECLARED:
        import_module(_PREFIX + lessons_by_exercise()[name])
    return DECLARED[name]


def codes_in(code: CodeType) -> Iterator[CodeType]:
    """This code, and that of the functions and comprehensions inside it."""
    yield code
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from codes_in(constant)


def fingerprint(code: CodeType) -> tuple[object, ...]:
    """What stays the same wherever a function is compiled, and whatever its docstring says."""
    return tuple(
        (
            part.co_name,
            part.co_varnames,
            frozenset(part.co_names),
            frozenset(item for place, item in enumerate(part.co_consts) if _is_data(item, place)),
        )
        for part in codes_in(code)
    )


def _is_data(constant: object, place: int) -> bool:
    is_docstring = place == 0 and isinstance(constant, str)
    return not (is_docstring or constant is None or isinstance(constant, CodeType))


def is_lessons(code: CodeType, lesson: str | None) -> bool:
    """Is this a function that the lesson hands out, or a part of one?"""
    return bool(lesson) and (code.co_qualname, fingerprint(code)) in _handed_out(lesson)


@functools.cache
def _handed_out(lesson: str) -> set[object]:
    found: set[object] = set()
    with contextlib.suppress(OSError):  # a package without its notebooks still checks answers
        for cell in json.loads((lessons_folder() / f"{lesson}.ipynb").read_bytes())["cells"]:
            source = "".join(cell["source"])
            if cell["cell_type"] == "code" and "def " in source:
                with contextlib.suppress(SyntaxError):  # a lesson may show one on purpose
                    found |= {
                        (code.co_qualname, fingerprint(code))
                        for code in codes_in(compile(source, lesson, "exec", dont_inherit=True))
                        if not code.co_qualname.startswith(("my_", "<"))
                    }
    return found
