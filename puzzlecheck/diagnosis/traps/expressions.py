"""Traps in what an expression means: Python reads it otherwise than its writer did."""

import ast
import inspect
import re
from typing import Any

from ...values import kind_of, plain, short, unchanged
from ..program import nodes_of
from ..recording import Recording


def value_trap(node: Any, run: Recording) -> str | None:
    match node:
        case ast.Name("true" | "false" | "none" as name) if f"'{name}' is not" in run.reason:
            return f"Python writes `{name.title()}` with a capital {name[0].upper()}."
        case ast.Name() | ast.Attribute() if inspect.isroutine(run.last(node)):
            uses = run.values if isinstance(run.parent[node], ast.Assign) else [node]
            if any(run.origin_of(use) is node and _is_taken_for_a_value(use, run) for use in uses):
                fact = "is a function, and this line never calls it. A call needs `(...)`."
                return f"{run.quote(node)} {fact}"
        case ast.Constant(str(text)) if field := re.search(r"\{(\w+)[^{}]*\}", text):
            words = {getattr(part, "id", getattr(part, "attr", "")) for part in run.source}
            if field[1] in words and "format" not in words:
                return f"With no `f` before the quotes, `{field[0]}` is plain text, braces and all."
        case ast.BinOp(_, ast.BitXor(), ast.Constant(2 | 0.5)):
            return "In Python `^` does not raise to a power. `**` does."
        case ast.BinOp(op=ast.Div()) if type(run.last(node)) is float and _point_harms(node, run):
            return (
                f"`/` always gives a number with a point: here {run.quote(node)} was "
                f"`{run.last(node):.4}`. `//` keeps to whole numbers."
            )
        case ast.BinOp(left, ast.Add(), ast.Name() as right) if not any(nodes_of(ast.Slice, left)):
            first, second = (run.values.get(side, [None])[0] for side in (left, right))
            if type(first) is type(second) is tuple and [*map(type, first + second)] == [int] * 4:
                return (
                    f"`+` joins two tuples end to end, and adds no numbers: here {run.quote(node)} "
                    f"was `{first + second}`."
                )
    return None


def _is_taken_for_a_value(use: ast.AST, run: Recording) -> bool:
    parent = run.parent[use]
    return (
        isinstance(parent, ast.BinOp | ast.UnaryOp | ast.Subscript | ast.AugAssign | ast.Expr)
        or (isinstance(parent, ast.Compare) and not isinstance(parent.ops[0], ast.Is | ast.IsNot))
        or use in (getattr(parent, "test", None), getattr(parent, "iter", None))
        or (isinstance(parent, ast.Return) and use is run.latest)
    )


def _point_harms(division: ast.BinOp, run: Recording) -> bool:
    calls = [ast.unparse(call.func) for call in run.around(division) if isinstance(call, ast.Call)]
    if any(name.rpartition(".")[2] in ("int", "round", "floor", "ceil") for name in calls):
        return False
    texts = [run.reason, short(run.attempt.actual), short(run.attempt.expected)]
    in_error, in_answer, in_right_answer = (re.search(r"float|\d\.\d", text) for text in texts)
    return bool(in_error or (in_answer and not in_right_answer))


def comparison_trap(node: Any, run: Recording) -> str | None:
    match node:
        case ast.BoolOp(operator, [ast.Compare() as first, ast.Constant(value) as second, *_]):
            word = type(operator).__name__.lower()
            is_test = getattr(run.parent[node], "test", None) is node
            if value and not isinstance(value, bool) and (is_test or word == "or"):
                return (
                    f"Python reads this as two conditions, {run.quote(first)} {word} "
                    f"{run.quote(second)}. On its own, {run.quote(second)} always counts as true. "
                    f"Each side of `{word}` needs a whole comparison."
                )
        case ast.Compare(_, _, [ast.BoolOp(_, [ast.Constant(), *_]) as choice]) if run.ran(choice):
            return (
                f"{run.quote(choice)} is worked out first, and is just "
                f"`{short(run.last(choice))}`. So only that value is compared."
            )
        case ast.Compare(ast.Name(name), [_], [ast.Name(other)]) if name == other:
            return f"This compares `{name}` with itself, so it always says the same."
        case ast.Compare(left, [ast.Eq() | ast.NotEq()], [right]) if _would_matter(node, run):
            if _are_never_equal(run.values.get(left, []), run.values.get(right, [])):
                return (
                    f"Here {run.quote(left)} is {kind_of(run.last(left))} and {run.quote(right)} "
                    f"is {kind_of(run.last(right))}. Those two kinds of thing are never equal, "
                    "whatever they hold."
                )
        case ast.Compare(left, [ast.In() | ast.NotIn()], [right]):
            items = run.last(right)
            if isinstance(items, list | tuple) and _are_never_equal(run.values[left], items):
                return (
                    f"Here {run.quote(left)} is {kind_of(run.last(left))}, but each item of "
                    f"{run.quote(right)} is {kind_of(items[0])}. So `in` cannot find it."
                )
        case ast.Compare(left, [ast.Is() | ast.IsNot()], [right]):
            one, other = run.last(left), run.last(right)
            if isinstance(one, list | tuple) and one is not other and unchanged(one, other):
                return "`is` asks whether these are the very same object, not if they are equal."
    return None


def _would_matter(node: ast.Compare, run: Recording) -> bool:
    """Not for two sequences that differ anyway, nor if the code tries the other kind too."""
    sides = [run.values.get(side, []) for side in (node.left, node.comparators[0])]
    if not all(isinstance(value, list | tuple | range) for side in sides for value in side):
        return not isinstance(run.parent[node], ast.BoolOp)
    subjects = [ast.unparse(test.left) for test in nodes_of(ast.Compare, run.source[node].tree)]
    return subjects.count(ast.unparse(node.left)) == 1 and any(
        plain(a) == plain(b) or (a and b and set(map(type, a)) != set(map(type, b)))
        for a, b in zip(*sides, strict=False)
    )


def _are_never_equal(*sides: Any) -> bool:
    """Are the values on one side all of one plain kind, and those on the other all of another?"""
    one, other = ({int if type(item) is float else type(item) for item in side} for side in sides)
    is_plain = one | other <= {int, str, list, tuple, range}
    return is_plain and len(one) == len(other) == 1 and one != other
