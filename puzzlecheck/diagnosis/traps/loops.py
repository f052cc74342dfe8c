"""Traps in loops: one that cannot go round, and changes to what it goes through."""

import ast
from typing import Any

from ..recording import Recording
from .finding import SHRINKERS, Finding, nodes_of, subject

_LOOPS = (ast.For, ast.While)


def one_pass(node: ast.AST, run: Recording) -> Finding | None:
    if not isinstance(node, _LOOPS) or any(nodes_of(ast.Continue | ast.Break, node)):
        return None
    if not (ending := _sure_return(node.body)):
        return None
    returns = [ending] if ending in node.body else nodes_of(ast.Return, node)
    if not any(map(run.ran, returns)):
        return None  # so it is not what ended this run
    if isinstance(run.parent[ending], ast.If):
        words = "Every way through this loop's body ends in a `return`"
    else:
        words = "This `return` is inside the loop"
    return Finding(ending, f"{words}, so the function ends before the loop can go round again.")


def _sure_return(block: list[ast.stmt]) -> ast.Return | None:
    """The last `return` of a block that no way through can avoid."""
    for statement in block:
        if isinstance(statement, ast.Return):
            return statement
        is_closed = isinstance(statement, ast.If) and _sure_return(statement.body)
        if is_closed and (ending := _sure_return(statement.orelse)):  # type: ignore[attr-defined]
            return ending
    return None


def empty_countdown(node: ast.AST, run: Recording) -> Finding | None:
    match node:
        case ast.Call(ast.Name("range"), [_, stop]) if ast.unparse(stop) in ("-1", "0"):
            made = run.last(node)
            if isinstance(made, range) and made.start > made.stop:
                rule = "A range counts up, unless its third number is negative."
                return Finding(node, f"`{made}` is empty. {rule}")
    return None


def changed_while_looping(node: ast.AST, run: Recording) -> Finding | None:
    match node:
        case ast.Call(ast.Attribute(changed, name)) if name in {*SHRINKERS, "append"}:
            pass
        case ast.Delete([ast.Subscript(changed)]):
            name = "del"
        case _:
            return None
    items = run.last(changed)
    block = list(ast.iter_child_nodes(run.parent.get(run.statement(node), node)))
    if not isinstance(items, list) or any(isinstance(s, ast.Break | ast.Return) for s in block):
        return None
    for loop in run.around(node):
        if not isinstance(loop, ast.For) or node in ast.walk(loop.iter):
            continue
        if any(value is items for value in run.values.get(loop.iter, [])):
            if name == "append" and not (run.failure and run.failure.crash):
                continue  # a list that grows can serve as a queue
            effect = "reach the new items too" if name in ("append", "insert") else "skip items"
            return Finding(
                node,
                f"This line changes {run.quote(changed)} while the loop on line {loop.lineno} is "
                f"going through it. That can make the loop {effect}.",
                loop.lineno,
            )
        is_counted = f"len({ast.unparse(changed)})" in ast.unparse(loop.iter)
        if is_counted and name in ("remove", "pop", "del") and "IndexError" in run.reason:
            return Finding(
                node,
                f"This line makes {run.quote(changed)} shorter, but the `range` on line "
                f"{loop.lineno} was made from its old length.",
                loop.lineno,
            )
    return None


def loop_variable_set(node: ast.AST, run: Recording) -> Finding | None:
    match node:
        case ast.Assign([ast.Name(name)]) | ast.AugAssign(ast.Name(name)):
            loops = [loop for loop in run.around(node) if isinstance(loop, _LOOPS)]
        case _:
            return None
    if not (loops and isinstance(loop := loops[0], ast.For) and ast.unparse(loop.target) == name):
        return None
    is_read_later = any(
        use.id == name and run.moment.get(use, 0) and _could_follow(use, node, run)
        for use in nodes_of(ast.Name, run.source[node].tree)
    )
    if is_read_later or isinstance(run.last(node.value), list):
        return None
    return Finding(
        node,
        f"{subject(node, run)} has no effect. `for` gives `{name}` its next value at the start of "
        f"each pass, and setting `{name}` does not change {run.quote(loop.iter)}.",
    )


def _could_follow(use: ast.Name, statement: Any, run: Recording) -> bool:
    """Does it come later, and not in the other branch of an `if`?"""
    if (use.lineno, use.col_offset) < (statement.end_lineno, statement.end_col_offset):
        return False
    mine, theirs = set(run.around(statement)), set(run.around(use))
    return not any(
        isinstance(fork, ast.If) and mine & {*fork.body} and theirs & {*fork.orelse}
        for fork in mine
    )
