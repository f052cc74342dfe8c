"""Traps in what a statement does: it changes nothing, or loses what it works out."""

import ast
import builtins
import random
import re
from collections import deque
from typing import Any

from PIL.Image import Image

from ...places import is_library, is_ours
from ..program import nodes_of
from ..recording import Recording

IN_PLACE = {"append", "appendleft", "extend", "insert", "remove", "clear", "reverse", "sort"}
IN_PLACE |= {"add", "update", "paste", "shuffle"}
_PURE = (len, sorted, reversed, list, tuple, int, str, abs, round, min, max, sum)
_IGNORERS = (ast.Expr, ast.BoolOp, ast.IfExp, ast.ListComp, ast.Lambda)  # of a call's value


def statement_trap(node: Any, run: Recording) -> str | None:
    match node:
        case ast.Call(function) if run.last(node) is None:
            if isinstance(run.parent[node], _IGNORERS):
                return None
            owner = getattr(run.last(function), "__self__", None)
            is_known = isinstance(owner, list | set | dict | deque | Image | random.Random)
            if run.last(function) is print:
                return "`print` only shows a value. What it gives back is `None`."
            if is_known and isinstance(function, ast.Attribute) and function.attr in IN_PLACE:
                changed = node.args[0] if isinstance(owner, random.Random) else function.value
                return (
                    f"`{function.attr}` changes {run.quote(changed)} where it is, and gives back "
                    "`None`. This line uses that `None`."
                )
        case ast.Expr(ast.Compare(ops=[ast.Eq()])):
            return f"{run.quote(node)} changes nothing: `==` compares, and only `=` stores."
        case ast.Expr(ast.BinOp() | ast.Name() | ast.Subscript() | ast.Tuple() as value):
            if all(_is_pure(run.last(call.func)) for call in nodes_of(ast.Call, value)):
                return f"{run.quote(node)} changes nothing: no code stores or returns its value."
        case ast.Expr(ast.Call(function) as call) if _is_lost(call, run):
            return f"{run.quote(function)} gives back a value here, and this line does not keep it."
        case ast.Assign([target], ast.UnaryOp(ast.UAdd() | ast.USub()) as value):
            sign = ast.unparse(value)[0]
            if sign == "+" or "=- " in run.line(node):
                return (
                    f"`={sign}` is not `{sign}=`. This line sets {run.quote(target)} to "
                    f"`{ast.unparse(value)}`, whatever it held before."
                )
        case ast.Assign([ast.Name(name)]) if name in vars(builtins):
            called = [ast.unparse(call.func) for call in nodes_of(ast.Call, run.source[node].tree)]
            if name in called and re.search(rf"not callable|'{name}'", run.reason):
                return f"This makes `{name}` a variable, which hides Python's own `{name}`."
        case ast.Assign([_], value) if _is_half_a_swap(node, run):
            return (
                f"The line above has already written over {run.quote(value)}, so its old value is "
                "gone. Both places end up holding the same."
            )
    return None


def _is_pure(function: Any) -> bool:
    owner = getattr(function, "__self__", None)
    only_reads = isinstance(owner, list) and function.__name__ in ("count", "index", "copy")
    return only_reads or isinstance(owner, str | tuple) or any(function is pure for pure in _PURE)


def _is_lost(call: ast.Call, run: Recording) -> bool:
    """Is it a call that is made for its value? One that works in place hands back its argument."""
    function, value = run.last(call.func), run.last(call)
    if value is None or value is ... or any(value is run.last(given) for given in call.args):
        return False
    code = getattr(function, "__code__", None)
    if code and (is_ours(code) or not is_library(code)):
        return True
    return _is_pure(function) or str(getattr(function, "__module__", "")).startswith("PIL")


def _is_half_a_swap(second: Any, run: Recording) -> bool:
    blocks = [getattr(run.parent[second], field, []) for field in ("body", "orelse")]
    above = [ast.unparse(block[block.index(second) - 1]) for block in blocks if second in block[1:]]
    return f"{ast.unparse(second.value)} = {ast.unparse(second.targets[0])}" in above
