"""Traps in what a statement does: it changes nothing, or loses what it works out."""

import ast
import builtins
import inspect
import random
import re
from collections import deque
from itertools import pairwise

from PIL.Image import Image

from ...places import is_library, is_ours
from ..recording import Recording
from .finding import IN_PLACE, Finding, nodes_of, subject

_PURE = {sorted, reversed, list, tuple, int, str, abs, round, min, max, sum}


def idle_statement(node: ast.AST, run: Recording) -> Finding | None:
    match node:
        case ast.Expr(ast.Compare(ops=[ast.Eq()])):
            return Finding(
                node,
                f"{subject(node, run)} changes nothing: `==` compares, and only `=` stores.",
            )
        case ast.Expr(ast.Name() | ast.Attribute() as value) if callable(run.last(value)):
            words = f"{run.quote(value)} does nothing here: it is not called without `()` after it."
            return Finding(node, words)
        case ast.Expr(ast.BinOp() | ast.Name() | ast.Subscript() | ast.Tuple() as value):
            if all(_is_pure(call, run) for call in nodes_of(ast.Call, value)):
                return Finding(
                    node,
                    f"{subject(node, run)} changes nothing. It works out {run.quote(value)}, and "
                    "then the value is lost: nothing stores it or returns it.",
                )
        case ast.Assign([target], ast.UnaryOp(ast.UAdd() | ast.USub() as sign, amount)):
            mark = "+" if isinstance(sign, ast.UAdd) else "-"
            if f"={mark} " in run.source[node].lines[node.lineno - 1] or mark == "+":
                return Finding(
                    node,
                    f"`={mark}` is not `{mark}=`. This line sets {run.quote(target)} to "
                    f"`{mark}{ast.unparse(amount)}`, whatever it held before.",
                )
    return None


def _is_pure(call: ast.Call, run: Recording) -> bool:
    function = run.last(call.func)
    owner = getattr(function, "__self__", None)
    is_built_in = function is len or any(function is pure for pure in _PURE)
    only_reads = isinstance(owner, list) and function.__name__ in ("count", "index", "copy")
    return is_built_in or only_reads or isinstance(owner, str | tuple)


def kept_none(node: ast.AST, run: Recording) -> Finding | None:
    if not isinstance(node, ast.Call) or run.last(node) is not None:
        return None
    if isinstance(run.parent[node], ast.Expr | ast.BoolOp | ast.IfExp | ast.ListComp | ast.Lambda):
        return None
    function = run.last(node.func)
    if function is print:
        return Finding(node, "`print` only shows a value. What it gives back is `None`.")
    owner = getattr(function, "__self__", None)
    if isinstance(node.func, ast.Attribute) and node.func.attr in IN_PLACE:
        changed = node.args[0] if isinstance(owner, random.Random) else node.func.value
        if isinstance(owner, list | set | dict | deque | Image | random.Random):
            return Finding(
                node,
                f"`{node.func.attr}` changes {run.quote(changed)} where it is, and gives back "
                "`None`. This line uses that `None`.",
            )
    return None


def dropped_result(node: ast.AST, run: Recording) -> Finding | None:
    if not (isinstance(node, ast.Expr) and isinstance(call := node.value, ast.Call)):
        return None
    function = run.last(call.func)
    if all(value is None for value in run.values.get(call, [None])):
        return None
    if any(run.last(call) is run.last(argument) for argument in call.args):
        return None  # it works in place, and hands back what it was given
    code = getattr(function, "__code__", None)
    is_known = inspect.isroutine(function) and (
        str(function.__module__).startswith("PIL")
        or (code and (is_ours(code) or not is_library(code)))
    )
    if not (is_known or _is_pure(call, run)):
        return None
    return Finding(
        node, f"{run.quote(call.func)} gives back a value here, and this line does not keep it."
    )


def hidden_built_in(node: ast.AST, run: Recording) -> Finding | None:
    match node:
        case ast.Assign([ast.Name(name)]) if inspect.isbuiltin(getattr(builtins, name, None)):
            calls = nodes_of(ast.Call, run.source[node].tree)
            is_called = any(ast.unparse(call.func) == name for call in calls)
            if is_called and re.search(rf"not callable|'{name}'", run.reason):
                words = f"This makes `{name}` a variable, which hides Python's own `{name}`."
                return Finding(node, words)
    return None


def half_swap(node: ast.AST, run: Recording) -> Finding | None:
    for block in (getattr(node, "body", None), getattr(node, "orelse", None)):
        for pair in pairwise(block) if isinstance(block, list) else ():
            match pair:
                case ast.Assign([first], second), ast.Assign([third], fourth) if run.ran(fourth):
                    places = [ast.unparse(part) for part in (first, second, third, fourth)]
                    if places == places[::-1]:
                        return Finding(
                            pair[1],
                            f"The line above has already written over {run.quote(first)}, so its "
                            "old value is gone. Both places end up holding the same.",
                        )
    return None
