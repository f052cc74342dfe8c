"""Traps in sharing: one list under two names, or one that lasts from call to call."""

import ast
from collections import deque
from typing import Any

from ...judging import CHANGED
from ...values import unchanged
from ..recording import Recording
from .finding import IN_PLACE, Finding


def shared_list(node: ast.AST, run: Recording) -> Finding | None:
    match node:
        case ast.BinOp(op=ast.Mult()) if _holds_twice(run.last(node)) and _can_show(node, run):
            return Finding(
                node,
                f"`*` makes no copies. Every item of {run.quote(node)} is the very same list, so a "
                "change to one shows in all.",
            )
        case ast.Call(ast.Attribute(holder, "append"), [ast.Name() as item]):
            if _holds_twice(run.last(holder), run.last(item)):
                return Finding(
                    node,
                    f"{run.quote(item)} is the very same list each time that this line runs. "
                    "`append` "
                    "makes no copy, so a change to it shows in every place where it was put.",
                )
    return None


def _can_show(product: ast.AST, run: Recording) -> bool:
    """A shared row does no harm unless it is changed, or handed back for the caller to change."""
    row, answer = run.last(product)[0], run.attempt.returned
    parts = [answer, *answer] if isinstance(answer, list | tuple) else []
    return not unchanged(run.first_row.get(product), row) or any(map(_holds_twice, parts))


def _holds_twice(items: Any, item: Any = None) -> bool:
    if not isinstance(items, list) or not items:
        return False
    item = items[0] if item is None else item
    return isinstance(item, list) and sum(other is item for other in items) > 1


def no_real_copy(node: ast.AST, run: Recording) -> Finding | None:
    if not (run.failure and run.failure.wrong.label == CHANGED):
        return None
    if not isinstance(node, ast.Assign) or not isinstance(made := run.last(node.value), list):
        return None
    attempt, target, value = run.attempt, node.targets[0], run.quote(node.value)
    for before, given in zip(attempt.arguments, attempt.given, strict=True):
        is_read = any(given is run.last(part) for part in ast.walk(node.value))
        if unchanged(before, given) or not (is_read and isinstance(target, ast.Name)):
            continue
        if made is given and isinstance(node.value, ast.Name):
            return Finding(node, f"`=` makes no copy: `{target.id}` is another name for {value}.")
        is_shallow = made is not given and isinstance(given, list) and len(made) == len(given)
        if is_shallow and all(a is b and type(a) is list for a, b in zip(made, given, strict=True)):
            return Finding(node, f"{value} copies only the outer list. The rows in it are shared.")
    return None


def memory_in(run: Recording) -> Finding | None:
    """Something that lasts from one call to the next, so that no call can be judged alone."""
    for source in run.program.sources:
        defaults, made = source.tree.args.defaults, source.function.__defaults__ or ()
        for default, value in zip(defaults, made, strict=False):
            is_empty = ast.unparse(default) in ("[]", "{}", "set()", "list()", "dict()")
            if is_empty and value:
                return Finding(
                    default,
                    f"The default value {run.quote(default)} is made once, when `def` runs. "
                    "Every call shares it, so it still holds what earlier calls put in it.",
                )
    for node in run.source:
        match node:
            case ast.Call(ast.Attribute(ast.Name(name), method)) if method in IN_PLACE:
                pass
            case ast.AugAssign(ast.Name(name)) | ast.Subscript(ast.Name(name), _, ast.Store()):
                pass
            case _:
                continue
        is_data = isinstance(run.program.names.get(name), list | dict | set | deque | int)
        if is_data and run.ran(node) and not _is_local(name, node, run):
            return Finding(
                node,
                f"`{name}` is made outside your function, so it is not made afresh for each call. "
                "What this line does to it is still there at the next one.",
            )
    return None


def _is_local(name: str, node: ast.AST, run: Recording) -> bool:
    made = run.source[node].function.__code__
    return name in (*made.co_varnames, *made.co_cellvars)
