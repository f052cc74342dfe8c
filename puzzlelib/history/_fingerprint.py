"""Tell two classes of one name apart by their rules. Comments, looks and hints do not count."""

import ast
import dis
import functools
import hashlib
import inspect
import pprint
import re
import sys
import textwrap
from collections.abc import Iterator
from types import CodeType
from typing import Any

_RULES = (
    "moved_by random move single_moves points chance is_won is_over merge new_tiles winning_tile"
)


def fingerprint(rules: type) -> str:
    """A digest of the members that decide a game, and of all the learner's code that they use."""
    texts, seen = set(), set()
    waiting = [pair for name in _RULES.split() for pair in _members(rules, name)]
    while waiting:
        name, value = waiting.pop()
        value = inspect.unwrap(getattr(value, "fget", value))
        if not inspect.isfunction(value):
            if isinstance(value, int | float | str | tuple | frozenset | list | dict | set):
                texts.add(re.sub(r" at 0x\w+", "", f"{name}={pprint.pformat(value, width=1)}"))
        elif value not in seen and not _is_library(value):
            seen.add(value)
            texts.add(_wording(value.__code__))
            waiting += _used_by(value, rules)
    return hashlib.sha256(ascii(sorted(texts)).encode()).hexdigest()[:10]


def _members(rules: type, name: str) -> list[tuple[str, Any]]:
    own = [base for base in rules.__mro__[:-1] if not base.__module__.startswith("puzzlelib.")]
    return [(name, vars(base)[name]) for base in own if name in vars(base)]


def _is_library(function: Any) -> bool:
    package = str(function.__module__).partition(".")[0]
    is_installed = "-packages" in function.__code__.co_filename
    return is_installed or package == "puzzlelib" or package in sys.stdlib_module_names


def _used_by(function: Any, rules: type) -> Iterator[tuple[str, Any]]:
    steps = [step for code in _nested(function.__code__) for step in dis.get_instructions(code)]
    outside = dict(inspect.getclosurevars(function).nonlocals)
    for step in steps:
        if step.opname == "LOAD_GLOBAL":
            outside[step.argval] = function.__globals__.get(step.argval)
        elif step.opname.startswith("LOAD_") and isinstance(step.argval, str):
            yield from _members(rules, step.argval)
    # A counter or a cache changes as the game is played, and is no rule.
    changed = {step.argval for step in steps if step.opname == "STORE_GLOBAL"}
    for name, value in outside.items():
        if name not in changed and (name.isupper() or not isinstance(value, list | dict | set)):
            yield name, value


def _nested(code: CodeType) -> list[CodeType]:
    inner = [part for part in code.co_consts if isinstance(part, CodeType)]
    return [code, *(each for part in inner for each in _nested(part))]


@functools.lru_cache(maxsize=1024)
def _wording(code: CodeType) -> str:
    """The source, which unlike the bytecode stays the same when Python is upgraded."""
    try:
        tree = ast.parse(textwrap.dedent(inspect.getsource(code)))
    except (OSError, SyntaxError):
        parts = [(part.co_code, part.co_names, part.co_consts) for part in _nested(code)]
        return re.sub("<code object .*?line \\d+>", "", repr(parts))
    for node in ast.walk(tree):
        if isinstance(node, ast.FunctionDef) and ast.get_docstring(node):
            del node.body[0]
    return ast.unparse(tree)
