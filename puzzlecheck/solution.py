"""Turn a solution into text that runs when pasted into a lesson.

It keeps its comments, and loses its decorator and type annotations, which the course does not
teach. Its helpers, constants and imports from a course's library go inside it, so that pasting it
replaces none of the learner's own functions.
"""

import ast
import contextlib
import functools
import inspect
import linecache
import os
import re
import sys
import textwrap
from collections.abc import Collection
from types import FunctionType, ModuleType
from typing import Any

from .classes import decorator_of, function_of, own_members
from .course import COURSE
from .diagnosis.program import names_used, read_source
from .places import is_learners, is_library
from .spec import DECLARED, Function


def solution_source(solution: Function) -> str | None:
    """The solution with all that it needs, or None if its source cannot be read."""
    if isinstance(solution, type):
        imports, text = _class_source(solution)
    elif read_source(solution):
        imports, text = _function_source(solution, solution.__name__)
    else:
        return None
    return "\n\n\n".join(filter(None, ["\n".join(imports), text])) + "\n"


def _class_source(solution: type) -> tuple[list[str], str]:
    parent = solution.__mro__[1]
    imports = set() if parent is object else {f"from {_home(parent)} import {parent.__name__}"}
    settings, methods = [], []
    for name, member in own_members(solution).items():
        if callable(function := function_of(member)):
            needed, text = _function_source(function, solution.__name__)
            imports.update(needed)
            methods.append(f"{decorator_of(member)}\n{text}".lstrip())
        else:
            settings.append(f"{name} = {member!r}")
    body = "\n\n".join(filter(None, [f'"""{solution.__doc__}"""', "\n".join(settings), *methods]))
    heading = DECLARED[solution.__name__.removeprefix("my_")].heading
    return sorted(imports, reverse=True), f"class {heading}:\n{textwrap.indent(body, '    ')}"


def _function_source(solution: Function, answer: str) -> tuple[list[str], str]:
    """The imports that go above it, and its text."""
    main = inspect.unwrap(solution)
    texts, imports = [_bare_text(solution)], dict[str, list[str]]()
    constants: list[str] = []
    needs, seen = _needs_of(solution), {answer}
    for name, value, user in needs:
        if name in seen:
            continue
        seen.add(name)
        inner = inspect.unwrap(value) if callable(value) else None
        is_helper = isinstance(inner, FunctionType) and (
            inner.__globals__ is main.__globals__ or not is_library(inner.__code__)
        )
        if is_helper and read_source(value):
            texts.append(_bare_text(value))
            needs += _needs_of(value)
        elif _is_own_kind(value) and (found := _definition(name, user)):
            constants.insert(0, found[0])  # what it needs in turn comes later, and goes above it
            known = user.__globals__
            needs += [(item, known[item], user) for item in found[1] if item in known]
        elif origin := _origin(name, value):
            imports.setdefault(origin[0], []).append(origin[1])
        else:
            constants.append(f"{name} = {value!r}")
    lines = {
        module: f"{f'from {module} ' if module else ''}import {', '.join(sorted(names))}"
        for module, names in sorted(imports.items())
    }
    library = COURSE.module.partition(".")[0] or None
    inside = [line for module, line in lines.items() if module.partition(".")[0] == library]
    outside = [line for line in lines.values() if line not in inside]
    parts = ["\n".join(inside), "\n".join(constants), *reversed(texts[1:])]
    return outside, _with_at_the_top(texts[0], "".join(f"{part}\n\n" for part in parts if part))


def _needs_of(function: Function) -> list[tuple[str, Any, Any]]:
    """Each name that it uses, with its value and the function."""
    inner = inspect.unwrap(function)
    names = names_used(inner) | (
        {"functools": functools} if hasattr(function, "cache_info") else {}
    )
    return [(name, value, inner) for name, value in names.items()]


def _is_own_kind(value: object) -> bool:
    """Is this a teacher's own class, or an object of one? Neither an import nor a repr gives it."""
    return is_learners(value if isinstance(value, type) else type(value))


def _definition(name: str, user: FunctionType) -> tuple[str, list[str]] | None:
    """The last statement that made this name, in the user's file or a cell, and its own names."""
    cells = [file for file in linecache.cache if not os.path.exists(file)]
    for file in [user.__code__.co_filename, *reversed(cells)]:
        lines = linecache.getlines(file)
        with contextlib.suppress(SyntaxError):
            for node in reversed(ast.parse("".join(lines)).body):
                match node:
                    case ast.ClassDef(made) | ast.Assign([ast.Name(made)]) if made == name:
                        parts = [part for part in ast.walk(node) if isinstance(part, ast.Name)]
                        return ast.unparse(node), [part.id for part in parts]
    return None


def _origin(name: str, value: object) -> tuple[str, str] | None:
    """The public module that a value is imported from, and how it is listed there."""
    if isinstance(value, ModuleType):
        module, _, own_name = value.__name__.rpartition(".")
    elif callable(value) and hasattr(value, "__name__"):
        module, own_name = _home(value), value.__name__
    elif isinstance(value, Collection) and (homes := _exporters(name, value)):
        module, own_name = homes[0], name
    else:
        return None
    return module, own_name if own_name == name else f"{own_name} as {name}"


def _home(value: Any) -> str:
    """The public module with the shortest name that has this function or class."""
    parts = (getattr(value, "__module__", None) or "random").lstrip("_").split(".")
    modules = [".".join(parts[:count]) for count in range(1, len(parts) + 1)]
    has_it = (
        name for name in modules if getattr(sys.modules.get(name), value.__name__, 0) == value
    )
    return next(has_it, modules[-1])


def _exporters(name: str, value: object) -> list[str]:
    """The modules that offer this very constant."""
    spaces = {key: getattr(module, "__dict__", {}) for key, module in list(sys.modules.items())}
    return sorted(
        key
        for key, space in spaces.items()
        if space.get(name) is value and name in space.get("__all__", ())
    )


def _bare_text(function: Function) -> str:
    source = read_source(function)
    assert source
    text = textwrap.dedent("\n".join(source.lines[source.tree.lineno - 1 : source.tree.end_lineno]))
    lines = text.split("\n")
    annotated = [
        node
        for node in ast.walk(ast.parse(text))
        if isinstance(node, ast.FunctionDef | ast.AnnAssign)
    ]
    for node in sorted(annotated, key=lambda node: -node.lineno):  # from the end: lines move
        first, indent = node.lineno - 1, " " * node.col_offset
        if isinstance(node, ast.FunctionDef):
            for argument in ast.walk(node.args):
                if isinstance(argument, ast.arg):
                    argument.annotation = None
            heading = f"{indent}def {node.name}({ast.unparse(node.args)}):"
            start = node.body[0]
            if lines[start.lineno - 1][: start.col_offset].strip():  # its body follows the colon
                body = [f"{indent}    {ast.unparse(statement)}" for statement in node.body]
                lines[first : node.end_lineno] = [heading, *body]
                continue
            last = node.lineno
            while not re.search(r":\s*(#.*)?$", lines[last - 1]):
                last += 1
            lines[first:last] = [heading]
        elif node.value is None:
            del lines[first : node.end_lineno]
        else:
            last = node.annotation.end_lineno or node.lineno
            rest = lines[last - 1].encode()[node.annotation.end_col_offset :].decode()
            lines[first:last] = [f"{indent}{ast.unparse(node.target)}{rest}"]
    cache = "@functools.cache\n" * source.is_cached
    return cache + re.sub(r" *# (type: ignore|noqa).*", "", "\n".join(lines))


def _with_at_the_top(function: str, text: str) -> str:
    """The function with some more lines, straight after its docstring."""
    tree: Any = ast.parse(function).body[0]
    first, lines = tree.body[0], function.split("\n")
    place = first.end_lineno if ast.get_docstring(tree) is not None else tree.lineno
    indent = lines[first.lineno - 1][: first.col_offset]
    return (
        "\n".join(lines[:place])
        + "\n"
        + textwrap.indent(text, indent)
        + "\n".join(lines[place:]).lstrip("\n")
    )
