"""Edits of one expression: another operator, name, number, order or call.

A slip that `traps` names needs no edit.
"""

import ast
import contextlib
from collections.abc import Iterator
from itertools import combinations
from typing import Any

from .edit import Edit, Scope, other_operators, sort_of, written
from .program import changed_copy
from .recording import Recording
from .traps import nodes_of

_RELATIVES = [
    {"min", "max"},
    {"any", "all"},
    {"int", "round", "abs"},
    {"len", "sum"},
    {"list", "tuple", "sorted"},
    {"append", "extend", "appendleft", "add", "remove"},
    {"pop", "popleft", "remove"},
    {"index", "count"},
    {"width", "height"},
    {"floor", "ceil"},
    {"ljust", "rjust"},
    {"stdev", "pstdev"},
    {"keys", "values", "items"},
    {"is_solved", "is_solvable"},
]
_Change = tuple[str, Any]  # a slip, and what takes a node's place


def expression_edits(node: ast.AST, scope: Scope) -> Iterator[Edit]:
    """The edits that replace this node, if the recorded run came to it."""
    if isinstance(node, ast.expr) and _is_editable(node, scope.run):
        yield from (_replacing(node, *change, scope.run) for change in _changes(node, scope))


def _is_editable(node: ast.expr, run: Recording) -> bool:
    parent = run.parent.get(node)
    is_format = getattr(parent, "format_spec", None) is node
    if parent is None or isinstance(parent, ast.JoinedStr) or is_format:
        return False
    if isinstance(parent, ast.Expr) and isinstance(node, ast.Constant):  # a docstring
        return False
    if isinstance(getattr(parent, "op", None), ast.Pow) and node is parent.right:
        return False  # a huge power could make one step that nothing can stop
    return node in run.values or run.ran(parent) or run.crashed_at(node)


def _replacing(node: ast.AST, slip: str, new: Any, run: Recording) -> Edit:
    owner = run.parent[node]
    for field, value in ast.iter_fields(owner):
        if value is node:
            return Edit(slip, node, owner, field, new)
        if isinstance(value, list) and node in value:
            return Edit(slip, node, owner, field, [new if old is node else old for old in value])
    raise AssertionError("a node is always among its parent's fields")


def _changes(node: Any, scope: Scope) -> Iterator[_Change]:
    yield from _changes_of_form(node, scope)
    yield from _changes_of_order(node)
    if isinstance(getattr(node, "ctx", ast.Load()), ast.Load) and not isinstance(
        node, ast.Slice | ast.Starred | ast.FormattedValue
    ):
        yield from _changes_of_value(node, scope)
        yield from _changes_of_condition(node, scope)


def _changes_of_form(node: Any, scope: Scope) -> Iterator[_Change]:
    """Another operator, name or constant of the same kind, or other brackets."""
    match node:
        case ast.Compare(ops=operators):
            for place, operator in enumerate(operators):
                for other in other_operators(operator):
                    changed = [*operators[:place], other, *operators[place + 1 :]]
                    yield "comparison", changed_copy(node, ops=changed)
        case ast.BinOp(left, operator, right):
            yield from (("operator", changed_copy(node, op=op)) for op in other_operators(operator))
            if isinstance(right, ast.BinOp):  # a + b % 2 for (a + b) % 2, and the reverse
                yield "brackets", changed_copy(right, left=changed_copy(node, right=right.left))
            if isinstance(left, ast.BinOp):
                yield "brackets", changed_copy(left, right=changed_copy(node, left=left.right))
        case ast.BoolOp(operator):
            opposite = ast.Or() if isinstance(operator, ast.And) else ast.And()
            yield "logic", changed_copy(node, op=opposite)
        case ast.UnaryOp(operator, operand):
            yield "condition" if isinstance(operator, ast.Not) else "operator", operand
        case ast.Constant(value):
            slip = "number" if sort_of(value) == "number" else "value"
            yield from (
                (slip, changed_copy(node, value=other)) for other in _other_constants(value, scope)
            )
        case ast.Name(name):
            is_read = isinstance(node.ctx, ast.Load)
            if name not in scope.sorts:
                yield from (("call", changed_copy(node, id=other)) for other in _relatives(name))
            if name in scope.sorts or scope.sorts_of(node) != {"function"}:
                sorts = set() if scope.run.crashed_at(node) else scope.sorts_of(node)
                others = [other for other in scope.named(*sorts) if other != name]
                for other in others if _may_be_renamed(node, scope.run) else ():
                    slip = "unused" if other in scope.unread and is_read else "name"
                    yield slip, changed_copy(node, id=other)
        case ast.Attribute(_, name):
            yield from (("call", changed_copy(node, attr=other)) for other in _relatives(name))
        case ast.Subscript(inner):
            yield "brackets", changed_copy(inner, ctx=node.ctx) if hasattr(inner, "ctx") else inner
        case ast.Call():
            yield from _changes_of_call(node, scope)


def _may_be_renamed(name: ast.Name, run: Recording) -> bool:
    """Nobody mends a loop by having its variable hide another, as in `for rows in rows`."""
    parent = run.parent[name]
    parent = run.parent[parent] if isinstance(parent, ast.Tuple) else parent
    return isinstance(name.ctx, ast.Load) or not isinstance(parent, ast.For | ast.comprehension)


def _other_constants(value: object, scope: Scope) -> list[object]:
    others: list[object] = []
    if value is None or isinstance(value, bool):
        others = [True, False, None, 0]
    elif isinstance(value, int):
        others = [value + 1, value - 1, 0, 1, -1, 2, -value, 2 * value]
    elif isinstance(value, float):
        others = [round(1 - value, 9), value * 10, value / 10, 0.1, 0.5, 0.9, 2]
    elif isinstance(value, str):
        others = [*scope.texts, "", " ", "\n", "white"]
        with contextlib.suppress(ValueError, SyntaxError):  # "0" for 0, or "True" for True
            others.insert(0, ast.literal_eval(value) if value.isalnum() else "")
    return list({repr(other): other for other in others if repr(other) != repr(value)}.values())


def _relatives(name: str) -> list[str]:
    return sorted({other for group in _RELATIVES if name in group for other in group} - {name})


def _changes_of_call(node: ast.Call, scope: Scope) -> Iterator[_Change]:
    arguments, name = node.args, getattr(node.func, "id", getattr(node.func, "attr", ""))
    if len(arguments) == 1:
        yield "brackets", written("a[b]", a=node.func, b=arguments[0])
    elif arguments:
        together = ast.copy_location(ast.Tuple(arguments, ast.Load()), node)
        yield "brackets", changed_copy(node, args=[together])
    else:
        yield "brackets", node.func
    if isinstance(node.func, ast.Attribute):
        yield "call", node.func.value
    match node:
        case ast.Call(ast.Attribute(items, "remove"), [ast.Subscript(_, index)]):
            yield "remove", written("a.pop(b)", a=items, b=index)
        case ast.Call(ast.Name("range"), [stop] | [_, stop]) if "IndexError" in scope.run.reason:
            for fewer in (written(f"a - {count}", a=stop) for count in (1, 2)):
                yield "range", changed_copy(node, args=[*arguments[:-1], fewer])
    may_lack_one = not arguments or node not in scope.run.values
    if name in ("range", "enumerate") or may_lack_one:
        extras = ["-1", "0", "1", "2", *(scope.named() if may_lack_one else [])]
        for extra in map(written, extras):
            yield "call", changed_copy(node, args=[*arguments, extra])
            if arguments:
                yield "call", changed_copy(node, args=[extra, *arguments])


def _changes_of_order(node: Any) -> Iterator[_Change]:
    if isinstance(node, ast.BinOp) and not isinstance(node.op, ast.Mult):
        yield "order", changed_copy(node, left=node.right, right=node.left)
    for field in ("args", "elts", "generators"):
        parts = getattr(node, field, None)
        if isinstance(parts, list) and len(parts) <= 5:
            for first, second in combinations(range(len(parts)), 2):
                swapped = list(parts)
                swapped[first], swapped[second] = parts[second], parts[first]
                yield "order", changed_copy(node, **{field: swapped})


def _changes_of_value(node: Any, scope: Scope) -> Iterator[_Change]:
    """Something more done to a value, as far as its sort allows."""
    sorts, parent = scope.sorts_of(node), scope.run.parent[node]
    if isinstance(parent, ast.Expr):
        return
    is_constant = isinstance(node, ast.Constant)
    forms: list[tuple[str, str]] = []
    if "number" in sorts and not is_constant and scope.run.origin_of(node) is node:
        forms += [("by one", "a + 1"), ("by one", "a - 1"), ("size", "2 * a"), ("size", "a // 2")]
        forms += [("value", form) for form in ("abs(a)", "int(a)", "str(a)", "[a]", "range(a)")]
    if is_constant or not sorts or ("number" in sorts and not isinstance(node, ast.Name)):
        forms += [("value", name) for name in scope.named("number")]
    if is_constant or not sorts or ("number" in sorts and isinstance(node, ast.Name | ast.Call)):
        for name in scope.named("list"):
            forms += [("value", f"len({name})"), ("value", f"len({name}[0])")]
    if "list" in sorts:
        forms += [("value", form) for form in ("list(a)", "tuple(a)", "[a]", "a[0]", "a[::-1]")]
        forms += [("value", "[list(_row) for _row in a]")]
        if not isinstance(parent, ast.Return) and not isinstance(node, ast.List | ast.Tuple):
            forms += [("by one", "a[1:]"), ("by one", "a[:-1]")]
    for name in scope.named() if isinstance(parent, ast.Return) else ():
        forms += [("value", name), ("value", f"(a, {name})")]
    yield from ((slip, written(form, a=node)) for slip, form in forms)


def _changes_of_condition(node: Any, scope: Scope) -> Iterator[_Change]:
    parent = scope.run.parent[node]
    is_test = getattr(parent, "test", None) is node or node in getattr(parent, "ifs", [])
    if is_test or scope.sorts_of(node) == {"bool"}:
        is_parity = any(isinstance(part, ast.Mod) for part in ast.walk(node))
        yield "comparison" if is_parity else "condition", written("not a", a=node)
    if is_test and scope.sorts_of(node) != {"bool"}:
        yield "condition", written("a is not None", a=node)
    if is_test:
        parts = {ast.unparse(part): part for part in nodes_of(ast.Name | ast.Subscript, node)}
        for part in parts.values():
            if scope.sorts_of(part) - {"function"}:
                yield "condition", written("b and a", a=node, b=part)
                yield "condition", written("not b or a", a=node, b=part)
