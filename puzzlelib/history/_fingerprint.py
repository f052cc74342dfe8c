"""Tell two classes of one name apart by their rules. Comments, looks and hints do not count.

Stored scores are filed under these digests, so what counts here must never change.
"""

import ast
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

from puzzlecheck.recognising import codes_in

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
    used = {name for code in codes_in(function.__code__) for name in code.co_names}
    tree = _tree(function.__code__)
    nodes = list(ast.walk(tree)) if tree else []
    variables = {node.id for node in nodes if isinstance(node, ast.Name)} if tree else used
    attributes = {node.attr for node in nodes if isinstance(node, ast.Attribute)} if tree else used
    for name in attributes:
        yield from _members(rules, name)
    outside = {name: function.__globals__.get(name) for name in used & variables}
    outside |= inspect.getclosurevars(function).nonlocals
    # A counter or a cache changes as the game is played, and is no rule.
    changed = {name for node in nodes if isinstance(node, ast.Global) for name in node.names}
    for name, value in outside.items():
        if name not in changed and (name.isupper() or not isinstance(value, list | dict | set)):
            yield name, value


def _wording(code: CodeType) -> str:
    """The source, which unlike the bytecode stays the same when Python is upgraded."""
    if tree := _tree(code):
        return ast.unparse(tree)
    parts = [(part.co_code, part.co_names, part.co_consts) for part in codes_in(code)]
    return re.sub("<code object .*?line \\d+>", "", repr(parts))


@functools.lru_cache(maxsize=1024)
def _tree(code: CodeType) -> ast.AST | None:
    """A function's source without its docstrings, if Python has kept it."""
    try:
        tree = ast.parse(textwrap.dedent(inspect.getsource(code)))
    except (OSError, SyntaxError):
        return None
    for node in ast.walk(tree):
        if isinstance(node, ast.FunctionDef) and ast.get_docstring(node):
            del node.body[0]
    return tree
