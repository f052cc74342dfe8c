"""Answers that are not ready to be judged: a starter, a gap, or no function of the right form."""

import ast
import functools
import inspect
import itertools
import sys
from difflib import get_close_matches
from pathlib import Path
from types import CodeType, FunctionType
from typing import Any

from .cards.listing import Listing
from .cards.result import NOT_ATTEMPTED, Result
from .classes import function_of, own_members
from .diagnosis.program import Program
from .places import is_library
from .recognising import is_lessons
from .spec import DECLARED, Spec
from .values import short


def refusal(spec: Spec, function: Any) -> Result | None:
    """Why this cannot even be tried as an answer, or None if it can."""
    if function is ... or _is_empty(function):
        return not_attempted(spec, function)
    if spec.members:
        message = f"This needs your class itself, which starts `class {spec.heading}:`."
        return None if isinstance(function, type) else Result("not a class", message)
    if not callable(function):
        return Result(
            "not a function",
            f"This needs your function itself, but got `{short(function)}`. "
            f"Pass `{spec.called}` with no brackets or quotes.",
        )
    try:
        inspect.signature(function).bind(*spec.required)
    except TypeError:
        return Result("wrong parameters", f"Your function should start `def {spec.heading}:`.")
    except ValueError:
        pass  # some built-in functions do not tell their parameters
    return None


def not_attempted(spec: Spec, starter: object) -> Result:
    return Result(
        NOT_ATTEMPTED,
        _misnamed(spec, starter)
        or f"Write your code in place of the `...` in `{spec.called}`, then run that cell and this "
        "check again. Stuck? Put `.hint()` in place of `.check(...)`.",
    )


def not_finished(spec: Spec, function: Any) -> Result | None:
    """For an answer that has failed: a `...` that is left over in a right one does no harm."""
    if (gap := first_gap(function, spec.lesson)) is None:
        return None
    return Result(
        NOT_ATTEMPTED,
        _misnamed(spec, function)
        or f"Line {gap.marked} of `{gap.function}` still has a `...`. Put your code in its place, "
        "or delete it if nothing goes there. Then run that cell and this check again.",
        listing=gap,
    )


def _misnamed(spec: Spec, starter: object) -> str:
    """Words for a function of the learner's own that has nearly the answer's name."""
    names = getattr(starter, "__globals__", vars(sys.modules["__main__"]))
    own = {
        name.lower(): name
        for name, value in names.items()
        if isinstance(value, FunctionType)
        if not (is_library(value.__code__) or is_lessons(value.__code__, spec.lesson))
        if name != spec.called and not (name.startswith("my_") and name[3:] in DECLARED)
    }
    for close in get_close_matches(spec.called, own, n=1, cutoff=0.9) or own.keys() & {spec.name}:
        return (
            f"There is a function called `{own[close]}`, but the answer has to be called "
            f"`{spec.called}`. If that is your answer, change its name and run it again."
        )
    return ""


def _is_empty(answer: Any) -> bool:
    parts = own_members(answer).values() if isinstance(answer, type) else [answer]
    return all(is_starter(getattr(function_of(part), "__code__", None)) for part in parts)


def is_starter(code: Any) -> bool:
    """Is this the code of a function that has only a docstring, `...` or `pass`?"""
    return inspect.iscode(code) and _outline(code) in _starters()


def _outline(code: CodeType) -> object:
    return code.co_code, tuple(map(type, code.co_consts))


@functools.cache
def _starters() -> set[object]:
    """What this Python compiles such functions to, so that no instruction need be known by name."""
    found: set[object] = set()
    lines = ("", "...", "pass", "return")
    for doc, first, second in itertools.product(("", "'Doc.'"), lines, lines):
        body = "\n ".join(filter(None, [doc, first, second])) or "pass"
        for source in (f"def f():\n {body}", f"def f(): {body.replace(chr(10), ';')}"):
            found.add(_outline(compile(source, "", "exec").co_consts[0]))
    return found


def first_gap(function: Any, lesson: Path | None) -> Listing | None:
    """The first `...` in a function or, failing that, in the helpers that it uses."""
    program = Program.read(function, lesson)
    for source in program.sources if program else ():
        nodes = list(ast.walk(source.tree))
        # In `image[..., 0]` and `tuple[int, ...]` the dots are meant.
        slices = [node.slice for node in nodes if isinstance(node, ast.Subscript)]
        pairs = [item.elts for item in slices if isinstance(item, ast.Tuple)]
        meant = [part for parts in pairs if len({*map(ast.unparse, parts)}) > 1 for part in parts]
        gaps = [node for node in nodes if isinstance(node, ast.Constant) and node.value is ...]
        if lines := [gap.lineno for gap in gaps if gap not in meant]:
            return source.listing(min(lines))
    return None
