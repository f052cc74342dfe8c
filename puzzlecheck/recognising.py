"""Know a function when it turns up again, such as a lesson's own in a learner's notebook."""

import contextlib
import functools
from collections.abc import Iterator
from pathlib import Path
from types import CodeType

from .notebooks import read_notebook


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


def is_lessons(code: CodeType, lesson: Path | None) -> bool:
    """Is this a function that the lesson hands out, or a part of one?"""
    return lesson is not None and (code.co_qualname, fingerprint(code)) in _handed_out(lesson)


def starters_lines(lines: list[str], name: str, lesson: Path | None) -> set[str]:
    """The lines that the lesson's starter gave, if these still hold them all. They are right."""
    starter = next((text for text in _code_of(lesson) if f"def {name}(" in text), "")
    code = [line for line in starter.split("\n") if line.strip() and '"""' not in line]
    given = {line for line in code if "..." not in line}
    return given if given <= set(lines) else set()


@functools.cache
def _code_of(lesson: Path | None) -> list[str]:
    with contextlib.suppress(OSError):  # a package without its notebooks still checks answers
        cells = read_notebook(lesson)["cells"] if lesson else []
        return [cell["source"] for cell in cells if cell["cell_type"] == "code"]
    return []


@functools.cache
def _handed_out(lesson: Path) -> set[object]:
    found: set[object] = set()
    for source in _code_of(lesson):
        if "def " in source:
            with contextlib.suppress(SyntaxError):  # a lesson may show one on purpose
                found |= {
                    (code.co_qualname, fingerprint(code))
                    for code in codes_in(compile(source, "", "exec", dont_inherit=True))
                    if not code.co_qualname.startswith(("my_", "<"))
                }
    return found
