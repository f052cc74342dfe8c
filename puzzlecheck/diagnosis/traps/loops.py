"""Traps in loops: one that cannot go round, and changes to what it goes through."""

import ast
from typing import Any

from ..program import nodes_of
from ..recording import Recording

_RESIZERS = {"remove", "pop", "insert", "clear", "append"}


def loop_trap(node: Any, run: Recording) -> str | None:
    loops: list[Any] = [item for item in run.around(node) if isinstance(item, ast.For | ast.While)]
    match node:
        case ast.Return() if loops and node is _sure_return(loops[0].body):
            is_plain = node in loops[0].body
            has_ended = any(map(run.ran, [node] if is_plain else nodes_of(ast.Return, loops[0])))
            if has_ended and not any(nodes_of(ast.Continue | ast.Break, loops[0])):
                every_way = "Every way through this loop's body ends in a `return`"
                fact = "This `return` is inside the loop" if is_plain else every_way
                return f"{fact}, so the function ends before the loop can go round again."
        case ast.Call(ast.Name("range"), [_, stop]) if ast.unparse(stop) in ("-1", "0"):
            if isinstance(made := run.last(node), range) and made.start > made.stop:
                return f"`{made}` is empty. A range counts up, unless its third number is negative."
        case ast.Call(ast.Attribute(items, method)) if method in _RESIZERS:
            return _changed_while_looping(items, method, run)
        case ast.Delete([ast.Subscript(items)]):
            return _changed_while_looping(items, "pop", run)
        case ast.Assign([ast.Name(name)]) | ast.AugAssign(ast.Name(name)) if loops:
            is_loops = isinstance(loops[0], ast.For) and ast.unparse(loops[0].target) == name
            if is_loops and not _is_read_after(name, node, run):
                return (
                    f"{run.quote(node)} has no effect. `for` gives `{name}` its next value at the "
                    f"start of each pass, and setting `{name}` does not change "
                    f"{run.quote(loops[0].iter)}."
                )
    return None


def _sure_return(block: list[Any]) -> ast.Return | None:
    """The last `return` of a block that no way through can avoid."""
    for statement in block:
        if isinstance(statement, ast.Return):
            return statement
        is_closed = isinstance(statement, ast.If) and _sure_return(statement.body)
        if is_closed and (ending := _sure_return(statement.orelse)):
            return ending
    return None


def _changed_while_looping(changed: ast.expr, method: str, run: Recording) -> str | None:
    items, statement = run.last(changed), run.statement(changed)
    beside = ast.iter_child_nodes(run.parent[statement])
    if not isinstance(items, list) or any(isinstance(s, ast.Break | ast.Return) for s in beside):
        return None
    if method == "append" and not run.reason:
        return None  # a list that grows can serve as a queue
    for loop in [node for node in run.around(run.parent[statement]) if isinstance(node, ast.For)]:
        if run.last(loop.iter) is items:
            effect = "reach the new items too" if method in ("append", "insert") else "skip items"
            return (
                f"This line changes {run.quote(changed)} while the loop on line {loop.lineno} is "
                f"going through it. That can make the loop {effect}."
            )
        is_counted = f"len({ast.unparse(changed)})" in ast.unparse(loop.iter)
        if is_counted and method in ("remove", "pop") and "IndexError" in run.reason:
            return (
                f"This line makes {run.quote(changed)} shorter, but the `range` on line "
                f"{loop.lineno} was made from its old length."
            )
    return None


def _is_read_after(name: str, statement: Any, run: Recording) -> bool:
    """Is it read further down, other than in the `else` of an `if` that holds the statement?"""
    forks = [fork for fork in run.around(statement) if isinstance(fork, ast.If)]
    apart = {other for fork in forks for other in fork.orelse} - set(run.around(statement))
    return isinstance(run.last(statement.value), list) or any(
        use.id == name and use in run.values and not apart & set(run.around(use))
        for use in nodes_of(ast.Name, run.source[statement].tree)
        if (use.lineno, use.col_offset) > (statement.end_lineno, statement.end_col_offset)
    )
