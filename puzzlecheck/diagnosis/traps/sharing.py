"""Traps in sharing: one list under two names, or one that lasts from call to call."""

import ast
from collections import deque
from typing import Any

from ...judging import CHANGED
from ...values import unchanged
from ..recording import Finding, Recording
from .statements import IN_PLACE


def sharing_trap(node: Any, run: Recording) -> str | None:
    match node:
        case ast.BinOp(op=ast.Mult()) if _holds_twice(run.last(node)) and _can_show(node, run):
            return (
                f"`*` makes no copies. Every item of {run.quote(node)} is the very same list, so a "
                "change to one shows in all."
            )
        case ast.Call(ast.Attribute(holder, "append"), [ast.Name() as item]):
            is_always_one = len({*map(id, run.values.get(item, []))}) == 1
            if is_always_one and _holds_twice(run.last(holder), run.last(item)):
                return (
                    f"{run.quote(item)} is the very same list each time that this line runs. "
                    "`append` makes no copy, so a change to it shows wherever it was put."
                )
        case ast.Assign([ast.Name(name)], value) if given := _spoilt_list_in(value, run):
            made = run.last(value)
            if made is given and isinstance(value, ast.Name):
                return f"`=` makes no copy: `{name}` is another name for {run.quote(value)}."
            rows = [id(row) for row in made if type(row) is list] if type(made) is list else []
            if made is not given and rows == list(map(id, given)):
                return f"{run.quote(value)} copies only the outer list. The rows in it are shared."
    return None


def _spoilt_list_in(node: ast.AST, run: Recording) -> list[Any] | None:
    """An argument that this expression reads, and that the answer was failed for changing."""
    if run.failure and run.failure.wrong.label == CHANGED:
        for before, given in zip(run.attempt.arguments, run.attempt.given, strict=True):
            is_read = any(given is run.last(part) for part in ast.walk(node))
            if is_read and isinstance(given, list) and not unchanged(before, given):
                return given
    return None


def _can_show(product: ast.AST, run: Recording) -> bool:
    """A shared row does no harm unless it is changed, or handed back for the caller to change."""
    row, answer = run.last(product)[0], run.attempt.returned
    parts = [answer, *answer] if isinstance(answer, list | tuple) else []
    return not unchanged(run.first_row.get(product), row) or any(map(_holds_twice, parts))


def _holds_twice(items: Any, item: Any = None) -> bool:
    """Is one list, or this one, in there more than once?"""
    rows = [id(row) for row in items if type(row) is list] if type(items) is list else []
    return len(set(rows)) < len(rows) if item is None else rows.count(id(item)) > 1


def memory_in(run: Recording) -> Finding | None:
    """Something that lasts from one call to the next, so that no call can be judged alone."""
    for source in run.program.sources:
        made = source.function.__defaults__ or ()
        for default, value in zip(source.tree.args.defaults, made, strict=False):
            if ast.unparse(default) in ("[]", "{}", "set()", "list()", "dict()") and value:
                return Finding(
                    default,
                    f"The default value {run.quote(default)} is made once, when `def` runs. "
                    "Every call shares it, so it still holds what earlier calls put in it.",
                )
    for node in filter(run.ran, run.source):
        match node:
            case ast.Call(ast.Attribute(ast.Name(name), method)) if method in IN_PLACE:
                pass
            case ast.AugAssign(ast.Name(name)) | ast.Subscript(ast.Name(name), _, ast.Store()):
                pass
            case _:
                continue
        code = run.source[node].function.__code__
        is_data = isinstance(run.program.names.get(name), list | dict | set | deque | int)
        if is_data and name not in (*code.co_varnames, *code.co_cellvars):
            return Finding(
                node,
                f"`{name}` is made outside your function, so it is not made afresh for each call. "
                "What this line does to it is still there at the next one.",
            )
    return None
