"""Traps in what an expression means: Python reads it otherwise than its writer did."""

import ast
import inspect
import re
from collections.abc import Iterator
from typing import Any

from ...values import kind_of, plain, short, unchanged
from ..recording import Recording
from .finding import Finding, nodes_of


def small_letter(node: ast.AST, run: Recording) -> Finding | None:
    name = getattr(node, "id", "")
    if name in ("true", "false", "none") and f"'{name}' is not defined" in run.reason:
        return Finding(node, f"Python writes `{name.title()}` with a capital {name[0].upper()}.")
    return None


def not_called(node: ast.AST, run: Recording) -> Finding | None:
    if not isinstance(node, ast.Name | ast.Attribute) or not inspect.isroutine(run.last(node)):
        return None
    parent = run.parent[node]
    is_used_as_a_value = (
        isinstance(parent, ast.BinOp | ast.UnaryOp | ast.Subscript | ast.AugAssign)
        or (isinstance(parent, ast.Compare) and not isinstance(parent.ops[0], ast.Is | ast.IsNot))
        or node in (getattr(parent, "test", None), getattr(parent, "iter", None))
        or (isinstance(parent, ast.Return) and node is run.latest)
    )
    if not is_used_as_a_value:
        return None
    if not isinstance(node := run.origin_of(node), ast.Name | ast.Attribute):
        return None
    words = f"{run.quote(node)} is a function, and this line never calls it. A call needs `(...)`."
    return Finding(node, words)


def always_true(node: ast.AST, run: Recording) -> Finding | None:
    match node:
        case ast.BoolOp(operator, [ast.Compare() as first, ast.Constant(value) as second, *_]):
            word = "or" if isinstance(operator, ast.Or) else "and"
            is_test = getattr(run.parent[node], "test", None) is node
            if value and not isinstance(value, bool) and (is_test or word == "or"):
                return Finding(
                    node,
                    f"Python reads this as two conditions, {run.quote(first)} {word} "
                    f"{run.quote(second)}. On its own, {run.quote(second)} always counts as true. "
                    f"Each side of `{word}` needs a whole comparison.",
                )
        case ast.Compare(comparators=[ast.BoolOp(values=[ast.Constant(), *_]) as choice]):
            return Finding(
                node,
                f"{run.quote(choice)} is worked out first, and is just "
                f"`{short(run.last(choice))}`. So only that value is compared.",
            )
    return None


def never_equal(node: ast.AST, run: Recording) -> Finding | None:
    match node:
        case ast.Compare(ast.Name(name), [_], [ast.Name(other)]) if name == other:
            return Finding(node, f"This compares `{name}` with itself, so it always says the same.")
        case ast.Compare(left, [ast.Eq() | ast.NotEq()], [right]) if _would_matter(node, run):
            sides = [{_family(value) for value in run.values.get(s, [None])} for s in (left, right)]
            if all(len(side) == 1 and None not in side for side in sides) and sides[0] != sides[1]:
                first, second = (kind_of(run.last(side)) for side in (left, right))
                return Finding(
                    node,
                    f"Here {run.quote(left)} is {first} and {run.quote(right)} is {second}. "
                    "Those two kinds of thing are never equal, whatever they hold.",
                )
        case ast.Compare(left, [ast.In() | ast.NotIn()], [right]):
            items = run.last(right)
            families = {_family(value) for value in run.values.get(left, [])}
            if isinstance(items, list | tuple) and items and len(families) == 1:
                held = {_family(item) for item in items}
                if len(held) == 1 and None not in held | families and held != families:
                    return Finding(
                        node,
                        f"Here {run.quote(left)} is {kind_of(run.last(left))}, but each item of "
                        f"{run.quote(right)} is {kind_of(items[0])}. So `in` cannot find it.",
                    )
        case ast.Compare(left, [ast.Is() | ast.IsNot()], [right]):
            first, second = run.last(left), run.last(right)
            if isinstance(first, list | tuple) and first is not second and unchanged(first, second):
                words = "`is` asks whether these are the very same object, not if they are equal."
                return Finding(node, words)
    return None


def _would_matter(node: ast.Compare, run: Recording) -> bool:
    """Not for two sequences that differ anyway, nor if the code tries the other kind too."""
    sides = [run.values.get(side, []) for side in (node.left, node.comparators[0])]
    if not all(isinstance(value, list | tuple | range) for side in sides for value in side):
        return not isinstance(run.parent[node], ast.BoolOp)
    subject = ast.unparse(node.left)
    tests = [test for test in nodes_of(ast.Compare, run.source[node].tree) if test is not node]
    is_meant = any(
        plain(a) == plain(b) or (a and b and set(map(_family, a)) != set(map(_family, b)))
        for a, b in zip(*sides, strict=False)
    )
    return is_meant and not any(ast.unparse(test.left) == subject for test in tests)


def _family(value: object) -> type | None:
    """Values of two different families are never equal."""
    if type(value) in (int, float):
        return int
    return type(value) if type(value) in (str, list, tuple, range) else None


def true_division(node: ast.AST, run: Recording) -> Finding | None:
    if not (isinstance(node, ast.BinOp) and isinstance(node.op, ast.Div)):
        return None
    if type(run.last(node)) is not float:
        return None
    rounders = {"int", "round", "floor", "ceil"}
    for call in run.around(node):
        if isinstance(call, ast.Call) and ast.unparse(call.func).rpartition(".")[2] in rounders:
            return None
    attempt = run.attempt
    if run.reason:
        has_harmed = bool(re.search(r"float|\d\.\d", run.reason))
    else:
        has_harmed = _has_float(attempt.actual) and not _has_float(attempt.expected)
    if not has_harmed:
        return None
    return Finding(
        node,
        f"`/` always gives a number with a point: here {run.quote(node)} was "
        f"`{run.last(node):.4}`. `//` keeps to whole numbers.",
    )


def _has_float(value: Any) -> bool:
    return type(value) is float or (type(value) is tuple and any(map(_has_float, value)))


def power_mark(node: ast.AST, run: Recording) -> Finding | None:
    match node:
        case ast.BinOp(_, ast.BitXor(), ast.Constant(2 | 0.5)):
            return Finding(node, "In Python `^` does not raise to a power. `**` does.")
    return None


def joined_pairs(node: ast.AST, run: Recording) -> Finding | None:
    if isinstance(node, ast.BinOp) and isinstance(node.op, ast.Add):
        sides = [run.values.get(side, [None])[0] for side in (node.left, node.right)]
        is_cell = [type(side) is tuple and all(type(n) is int for n in side) for side in sides]
        is_meant = isinstance(node.right, ast.Tuple) or any(nodes_of(ast.Slice, node))
        if all(is_cell) and len(sides[1]) == 2 and node in run.values and not is_meant:
            return Finding(
                node,
                f"`+` joins two tuples end to end, and adds no numbers: here {run.quote(node)} was "
                f"`{short(run.values[node][0])}`.",
            )
    return None


def missing_f(node: ast.AST, run: Recording) -> Finding | None:
    if isinstance(node, ast.Constant) and isinstance(node.value, str):
        names = {name.id for name in nodes_of(ast.Name, run.source[node].tree)}
        field = re.search(r"\{(\w+)[^{}]*\}", node.value)
        if field and field[1] in names and not any(_formats(run)):
            words = f"With no `f` before the quotes, `{field[0]}` is plain text, braces and all."
            return Finding(node, words)
    return None


def _formats(run: Recording) -> Iterator[ast.AST]:
    return (node for node in run.source if getattr(node, "attr", "") == "format")
