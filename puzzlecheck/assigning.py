"""Write the notebook that students get from a teacher's file of exercises.

It is built from values alone. No line of the file is copied, so no comment or solution can be.
"""

import ast
import inspect
import re
import sys
import textwrap
from collections.abc import Collection, Iterator, Mapping
from pathlib import Path
from typing import Any

from .course import COURSE
from .declaring import declare
from .diagnosis.reviewing import weakness_of
from .grading.exercises import check_own, declare_own, for_marking, is_among, points_text
from .grading.pages import new_cell, notebook_of
from .judging import LESSON_SEED, Examination
from .places import is_library
from .spec import DECLARED, Question, Spec
from .values import plain, same, short, unchanged

_OPTIONS = ("task", "hints", "may_change_arguments", "optional", "seconds", "patience")
_OPENING = """\
# {title}

Run the folded cell below first: it sets the checks up. Then, for each exercise, write your answer \
in place of the `...`, run its cell, and run the check under it.

The checks try only some inputs. Marking tries others too, so your answer has to do all that the \
task says. When you have finished, save this notebook and hand in the file."""


def assign(source: Path, folder: Path) -> Path:
    """Write the hand-out in a folder, and give its path. Nothing is written if any is refused."""
    specs = [DECLARED[check_own(name)] for name in declare_own(source)]
    imports = {f"from {COURSE.module or __package__} import Exercise"}
    tables, cells = [], []
    for number, spec in enumerate(specs, 1):
        try:
            _check_it_keeps_its_secret(spec)
            parameters = _parameters(spec, imports)
            tables.append(_table(spec, parameters, imports))
        except ValueError as error:
            raise ValueError(f"Cannot hand out {spec.called}: {error}.") from None
        if weakness := weakness_of(spec):
            print(weakness, file=sys.stderr)
        title = f"## {number}. `{spec.called}` ({points_text(spec.points)})"
        cells += [
            new_cell("markdown", f"{title}\n\n{spec.task}"),
            new_cell("code", f"def {spec.called}({parameters}):\n    ..."),
            new_cell("code", f'Exercise("{spec.name}").check({spec.called})'),
        ]
    imports.add(f"from {__package__}.handout import public_exercise")
    setup = ["# Sets the checks up. Run it: you need not read it.", *sorted(imports), *tables]
    cells[:0] = [
        new_cell("markdown", _OPENING.format(title=source.stem.replace("_", " ").capitalize())),
        new_cell("code", "\n".join(setup), jupyter={"source_hidden": True}),
    ]
    target = folder / f"{source.stem}.ipynb"
    if target.exists():
        raise FileExistsError(f"'{target}' exists already. Move it, or choose another folder.")
    try:
        folder.mkdir(parents=True, exist_ok=True)
        with target.open("x", encoding="ascii") as file:
            file.write(notebook_of(cells))
    except OSError as error:
        raise OSError(f"Cannot write '{target}': {error.strerror}. Choose another place.") from None
    return target


def _check_it_keeps_its_secret(spec: Spec) -> None:
    for part in ("members", "trial", "judge"):
        if getattr(spec, part):
            raise ValueError(
                f"checking it runs the code of its `{part}`, which students would need. "
                "Word the task so that a function has one right answer for each case"
            )
    public, marked = Examination(spec, LESSON_SEED), Examination(for_marking(spec.name), "other")
    if all(is_among(question, public.questions) for question in reversed(marked.questions)):
        raise ValueError(
            "the hand-out would show the answer to every case that is marked, and a table of them "
            "would earn the mark. Give it hidden_cases=[...] that are not among its cases"
        )
    function: Any = ast.parse(textwrap.dedent(inspect.getsource(spec.solution))).body[0]
    body = function.body[ast.get_docstring(function) is not None :]
    words = _squeezed(" ".join([spec.task, *spec.hints]))
    if all(_squeezed(ast.unparse(statement)) in words for statement in body):
        raise ValueError("its task or its hints spell out the whole solution")


def _squeezed(code: str) -> str:
    return re.sub(r"""[\s`"'()]""", "", code)


def _parameters(spec: Spec, imports: set[str]) -> str:
    """Those that a case fills. Any other, with its default, is the solution's own business."""
    most = max(len(item.arguments) for item in Examination(for_marking(spec.name), 0).questions)
    return ", ".join(
        "*" * (item.kind is item.VAR_POSITIONAL)
        + item.name
        + ("" if item.default is item.empty else f"={_written(item.default, imports)}")
        for item in list(inspect.signature(spec.solution).parameters.values())[:most]
        if item.kind not in (item.KEYWORD_ONLY, item.VAR_KEYWORD)
    )


def _table(spec: Spec, parameters: str, imports: set[str]) -> str:
    defaults = inspect.signature(declare).parameters
    options = [
        f"{name}={value!r}"
        for name in _OPTIONS
        if (value := getattr(spec, name)) not in (defaults[name].default, [])
    ]
    # The notebook has to warn of a shortcut that will cost the mark, if a student can reach it.
    if shortcuts := [name for item in spec.shortcuts if (name := _name_of(item, imports))]:
        options.append(f"shortcuts=[{', '.join(shortcuts)}]")
    rows = [f"    {_row(item, imports)}," for item in Examination(spec, LESSON_SEED).questions]
    arguments = [repr(spec.name), f"lambda {parameters}: None", "\n    ".join(["[", *rows, "]"])]
    return "\npublic_exercise(\n" + "".join(f"    {item},\n" for item in arguments + options) + ")"


def _row(question: Question, imports: set[str]) -> str:
    answer, afterwards = question.worked
    parts = [_written(question.arguments, imports)]
    try:
        parts.append(_written(answer, imports))
    except ValueError:  # such as a generator, which is compared by its items in any case
        parts.append(_written(question.expected, imports))
    if answer is None and not unchanged(question.arguments, afterwards):
        pairs = zip(question.arguments, afterwards, strict=True)
        if not all(hasattr(old, "clear") or unchanged(old, new) for old, new in pairs):
            raise ValueError("a hand-out can check work in place only on a list, set or dictionary")
        parts.append(_written(afterwards, imports))
    return f"({', '.join(parts)})"


def _written(value: Any, imports: set[str]) -> str:
    """Python that makes the value again, with nothing but what students have installed."""
    needed: set[str] = set()
    names = {_name_of(kind, needed): kind for kind in _kinds_in(value)}
    try:
        exec("\n".join(needed), scope := dict[str, Any]())
        if "" not in names and same(plain(eval(repr(value), scope)), plain(value)):
            imports |= needed
            return repr(value)
    except Exception:
        pass
    raise ValueError(
        f"`{short(value)}` cannot be written in a notebook without your file. "
        "Use numbers, text, lists, tuples, sets and dictionaries"
    )


def _kinds_in(value: Any) -> Iterator[type]:
    if value is not None:
        yield type(value)
    if isinstance(value, Collection) and not isinstance(value, str | bytes | range):
        for part in value.items() if isinstance(value, Mapping) else value:
            yield from _kinds_in(part)


def _name_of(thing: Any, imports: set[str]) -> str:
    """What a notebook calls an installed class or function, or "" if it is the teacher's own."""
    home, name = str(getattr(thing, "__module__", "")), getattr(thing, "__qualname__", "")
    top = name.partition(".")[0]
    for place in (home.partition(".")[0].lstrip("_"), home):  # its public name, if it has one
        module = sys.modules.get(place)
        if hasattr(module, top) and is_library(getattr(module, "__file__", None) or "<frozen"):
            if place != "builtins":
                imports.add(f"from {place} import {top}")
            return str(name)
    return ""
