"""Edits of one expression: another operator, name, number, order or call."""

import ast
from ast import unparse
from collections.abc import Iterator
from itertools import combinations
from typing import Any

from ..program import Edit, changed_copy, nodes_of
from ..recording import has_a_value
from .draft import Draft

_MIX_UPS: list[list[Any]] = [
    [ast.Lt, ast.LtE, ast.Gt, ast.GtE, ast.Eq, ast.NotEq],
    [ast.In, ast.NotIn, ast.Is, ast.IsNot, ast.Eq, ast.NotEq],
    [ast.Add, ast.Sub, ast.Mult, ast.FloorDiv, ast.Mod, ast.Div, ast.Pow],
    [ast.And, ast.Or],
    ["min", "max", "len", "sum"],
    ["any", "all"],
    ["int", "round", "abs", "floor", "ceil"],
    ["list", "tuple", "sorted"],
    ["append", "extend", "appendleft", "add", "remove"],
    ["pop", "popleft", "remove", "index", "count"],
    ["width", "height"],
    ["ljust", "rjust"],
    ["keys", "values", "items"],
]
_NEVER_TRIED = (ast.Is, ast.IsNot, ast.Pow)  # a huge power is one step, which nothing can stop
_Change = tuple[str, str]  # a slip, and the code that takes a node's place


def expression_edits(draft: Draft) -> Iterator[Edit]:
    """The edits of each expression that the recorded run came to."""
    run = draft.run
    for node in nodes_of(ast.expr, draft.source.tree):
        parent = run.parent[node]
        is_text = isinstance(parent, ast.JoinedStr) or getattr(parent, "format_spec", 0) is node
        is_power = isinstance(getattr(parent, "op", None), ast.Pow) and node is parent.right
        if is_text or is_power or not (run.ran(parent) or run.crashed_at(node)):
            continue
        before, own, after = draft.line_of(node)
        changes = [*_other_words(node, draft), *_other_forms(node, draft), *_other_orders(node)]
        changes += [(slip, form.replace("@", f"({own})")) for slip, form in _more(node, draft)]
        for slip, code in changes:
            yield draft.edit(slip, node, *draft.span(node), [f"{before}({code}){after}"])


def _mistaken_for(word: object) -> list[Any]:
    others = [other for group in _MIX_UPS if word in group for other in group]
    return [other for other in others if other != word and other not in _NEVER_TRIED]


def _other_words(node: Any, draft: Draft) -> Iterator[_Change]:
    """Another operator, constant or name of the same kind."""
    match node:
        case ast.Compare(left, operators):
            for place, operator in enumerate(operators):
                for other in _mistaken_for(type(operator)):
                    changed = [*operators[:place], other(), *operators[place + 1 :]]
                    if "list" not in draft.sorts_of(left) or other in _MIX_UPS[1]:
                        yield "comparison", unparse(changed_copy(node, ops=changed))
        case ast.BinOp(op=operator) | ast.BoolOp(operator):
            slip = "logic" if isinstance(node, ast.BoolOp) else "operator"
            for other in _mistaken_for(type(operator)):
                yield slip, unparse(changed_copy(node, op=other()))
        case ast.Constant(True | False | None):
            yield from (("value", other) for other in ("True", "False", "None", "0"))
        case ast.Constant(int(n) | float(n)):
            others = [n + 1, n - 1, 0, 1, -1, 2, -n, 2 * n] if type(n) is int else [1 - n, n / 10]
            yield from (("number", repr(other)) for other in others if other != n)
        case ast.Constant(str(text)) if node in draft.run.values and len(text) < 12:
            texts = [unparse(other) for other in nodes_of(ast.Constant, draft.source.tree)]
            yield from (("value", other) for other in [*texts, "''", "' '", r"'\n'", text])
        case ast.Name(name) if _is_mistakable(node, draft):
            for other in draft.named(*() if draft.run.crashed_at(node) else draft.sorts_of(node)):
                is_unused = other not in draft.read and isinstance(node.ctx, ast.Load)
                if other != name:
                    yield "unused" if is_unused else "name", other
        case ast.Name(name) | ast.Attribute(_, name):
            slip, code = "call" if callable(draft.run.last(node)) else "name", unparse(node)
            yield from ((slip, code.removesuffix(name) + other) for other in _mistaken_for(name))


def _is_mistakable(name: ast.Name, draft: Draft) -> bool:
    """Nobody mends a loop by having its variable hide another, as in `for rows in rows`."""
    owner = next(node for node in draft.run.around(name) if not hasattr(node, "ctx"))
    is_loops = isinstance(name.ctx, ast.Store) and isinstance(owner, ast.For | ast.comprehension)
    return not is_loops and (name.id in draft.sorts or draft.sorts_of(name) != {"function"})


def _other_forms(node: Any, draft: Draft) -> Iterator[_Change]:
    """Other brackets, or one part alone."""
    match node:
        case ast.BinOp(left, _, right):
            if isinstance(right, ast.BinOp):  # a + b % 2 for (a + b) % 2, and the reverse
                inner = changed_copy(node, right=right.left)
                yield "brackets", unparse(changed_copy(right, left=inner))
            if isinstance(left, ast.BinOp):
                inner = changed_copy(node, left=left.right)
                yield "brackets", unparse(changed_copy(left, right=inner))
        case ast.UnaryOp(operator, operand):
            yield "condition" if isinstance(operator, ast.Not) else "operator", unparse(operand)
        case ast.Subscript(inner):
            yield "brackets", unparse(inner)
        case ast.Call():
            yield from _other_calls(node, draft)


def _other_calls(node: ast.Call, draft: Draft) -> Iterator[_Change]:
    function, inside = unparse(node.func), ", ".join(map(unparse, [*node.args, *node.keywords]))
    if len(node.args) != 1:
        yield "brackets", f"{function}(({inside}))" if inside else function
    match node:
        case ast.Call(ast.Attribute(items, "remove"), [ast.Subscript(_, index)]):
            yield "remove", f"{unparse(items)}.pop({unparse(index)})"
        case ast.Call(ast.Name("range"), [_] | [_, _]) if "IndexError" in draft.run.reason:
            yield from (("range", f"range({inside} - {fewer})") for fewer in (1, 2))
    may_lack_one = not inside or node not in draft.run.values
    if may_lack_one or function in ("range", "enumerate"):
        for extra in ["-1", "0", "1", "2", *(draft.named() if may_lack_one else [])]:
            yield "call", f"{function}({extra}, {inside})"
            yield "call", f"{function}({inside}, {extra})"


def _other_orders(node: Any) -> Iterator[_Change]:
    if isinstance(node, ast.BinOp) and not isinstance(node.op, ast.Mult | ast.Pow):
        yield "order", unparse(changed_copy(node, left=node.right, right=node.left))
    for field in ("args", "elts", "generators"):
        parts = getattr(node, field, None)
        if isinstance(parts, list) and len(parts) <= 5:
            for first, second in combinations(range(len(parts)), 2):
                swapped = list(parts)
                swapped[first], swapped[second] = parts[second], parts[first]
                yield "order", unparse(changed_copy(node, **{field: swapped}))


def _more(node: Any, draft: Draft) -> Iterator[_Change]:
    """Something more done to a value, for which `@` stands, as far as its sort allows."""
    sorts, parent = draft.sorts_of(node), draft.run.parent[node]
    if isinstance(parent, ast.Expr) or not has_a_value(node):
        return
    is_loose = isinstance(node, ast.Constant) or not sorts
    if "number" in sorts and not is_loose and draft.run.origin_of(node) is node:
        yield from [("by one", "@ + 1"), ("by one", "@ - 1"), ("size", "2 * @"), ("size", "@ // 2")]
        yield from (("value", form) for form in ("abs(@)", "int(@)", "[@]", "range(@)"))
    if is_loose or ("number" in sorts and not isinstance(node, ast.Name)):
        yield from (("value", name) for name in draft.named("number"))
    if is_loose or ("number" in sorts and isinstance(node, ast.Name | ast.Call)):
        for name in draft.named("list"):
            yield from [("value", f"len({name})"), ("value", f"len({name}[0])")]
    if "list" in sorts:
        for form in ("list(@)", "tuple(@)", "[@]", "[list(_row) for _row in @]"):
            yield "value", form
        if not isinstance(node, ast.Name):  # a variable's order is mended where it is built up
            yield "value", "@[::-1]"
        if not isinstance(parent, ast.Return) and not isinstance(node, ast.List | ast.Tuple):
            yield from [("by one", "@[1:]"), ("by one", "@[:-1]")]
    for name in draft.named() if isinstance(parent, ast.Return) else ():
        yield from [("value", name), ("value", f"@, {name}")]
    is_test = getattr(parent, "test", None) is node or node in getattr(parent, "ifs", [])
    if is_test or sorts == {"bool"}:
        yield "comparison" if any(nodes_of(ast.Mod, node)) else "condition", "not @"
    if is_test and sorts != {"bool"}:
        yield "condition", "@ is not None"
    for part in nodes_of(ast.Name | ast.Subscript, node) if is_test else ():
        if draft.sorts_of(part) - {"function"}:
            yield "condition", f"{unparse(part)} and @"
