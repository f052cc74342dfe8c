"""Where a run stopped, and the values that stopped it: an error, an endless loop or no `return`."""

import ast
import re
from typing import Any

from ..places import Place
from ..values import contents_of, kind_of, short
from .recording import Recording
from .traps import Finding

_MOST_NAMES = 4


def crash_in(run: Recording, place: Place) -> Finding | None:
    """What the values were on the line that raised the error."""
    source, line = run.program.source_at(place), place[1]
    on_line = [
        node
        for node in run.source
        if run.source[node] is source and isinstance(node, ast.stmt | ast.expr)
        if node.lineno == line
    ]
    if not on_line:
        return None
    name = re.search(r"^(Name|UnboundLocal)Error: .*?'(\w+)'", run.reason)
    if name and any(getattr(node, "id", None) == name[2] for node in on_line):
        return Finding(on_line[0], f"`{name[2]}` has not been given a value yet.")
    # The error came straight after the last value that was worked out.
    culprit = run.parent.get(run.latest)
    while isinstance(culprit, ast.keyword | ast.Starred | ast.Slice):
        culprit = run.parent[culprit]
    if culprit is None or run.statement(culprit) is not run.statement(on_line[-1]):
        return Finding(on_line[0], "")
    return Finding(on_line[0], _explained(culprit, run) or _last_values(run))


def _explained(node: Any, run: Recording) -> str | None:
    match node:
        case ast.Subscript(holder, index) if run.latest is index:
            return _bad_index(node, run.last(holder), run.last(index), run)
        case ast.Call(function) if not callable(value := run.last(function)) and value is not ...:
            return (
                f"{run.quote(function)} is {kind_of(value)} here, so it cannot be called with `()`."
            )
        case ast.Call(function, arguments) if run.latest in arguments[-1:] and not node.keywords:
            given = ", ".join(short(run.last(argument)) for argument in arguments)
            if all(argument in run.values for argument in arguments):
                return f"The call that failed was `{ast.unparse(function)}({given})`."
        case ast.BinOp(left, _, right) | ast.Compare(left, [_], [right]) if run.latest is right:
            if run.reason.startswith("TypeError"):
                return " and ".join(_described(side, run) for side in (left, right)) + "."
    return None


def _bad_index(node: ast.Subscript, items: Any, index: Any, run: Recording) -> str | None:
    holder, is_set = run.quote(node.value), isinstance(node.ctx, ast.Store)
    if contents_of(items) is not None and not isinstance(index, tuple):
        return f"{holder} is {kind_of(items)}, which takes a row and a column in one pair of `[]`."
    if isinstance(items, dict) and run.reason.startswith("KeyError"):
        return f"{holder} has no key `{short(index)}`."
    if not isinstance(items, list | tuple | str):
        return None
    if type(index) is float:
        return (
            f"{run.quote(node.slice)} is `{index}`, and a number with a point cannot be an index."
        )
    if type(index) is not int:
        return f"An index is one whole number, but {_described(node.slice, run)}."
    if is_set and not isinstance(items, list):
        return f"{holder} is {kind_of(items)}, which cannot be changed. A list can."
    if -len(items) <= index < len(items):
        return None
    if not items:
        fact = f"{holder} is empty, so it has no place {index}."
    elif ast.unparse(node.slice) == str(index):
        fact = f"{holder} has length {len(items)}, so it has no place {index}."
    else:
        fact = (
            f"{run.quote(node.slice)} is {index}, but the last index of {holder} is "
            f"{len(items) - 1}."
        )
    if is_set and index == len(items) and (not items or _starts_empty(node.value, run)):
        return f"{fact} Assigning to a place cannot make a list longer: that needs `append`."
    return fact


def _starts_empty(name: ast.expr, run: Recording) -> bool:
    wanted = f"{ast.unparse(name)} = []"
    return any(isinstance(node, ast.Assign) and ast.unparse(node) == wanted for node in run.source)


def _described(node: ast.expr, run: Recording) -> str:
    value = run.last(node)
    if isinstance(node, ast.Constant) or value is None:
        return f"{run.quote(node)} is {kind_of(value)}"
    return f"{run.quote(node)} is {kind_of(value)} (`{short(value)}`)"


def _last_values(run: Recording) -> str:
    """The last value that was worked out, and the variables in it."""
    parts = [run.latest, *(part for part in ast.walk(run.latest) if isinstance(part, ast.Name))]
    facts = {
        f"{run.quote(part)} was `{short(run.last(part))}`": None
        for part in parts
        if part in run.values and not callable(run.last(part))
        if ast.unparse(part) != short(run.last(part))
    }
    return f"At that moment, {', '.join(list(facts)[:_MOST_NAMES])}." if facts else ""


def endless_loop_in(run: Recording) -> Finding | None:
    """The innermost loop that the second half of a stopped run never left."""
    if not (run.failure and run.failure.crash):
        return None
    recent = {node for node, moment in run.moment.items() if 2 * moment > run.clock}
    lines = {(run.program.source_at(place), place[1]) for place in run.failure.crash.places}
    found = None
    for loop in run.source:
        if not isinstance(loop, ast.While | ast.For):
            continue
        *_, function = run.around(loop)
        inside = set(ast.walk(loop))
        holds_the_stop = any(
            source is run.source[loop] and loop.lineno <= line <= (loop.end_lineno or 0)
            for source, line in lines
        )
        goes_round = loop.test in recent if isinstance(loop, ast.While) else _grows(loop, run)
        if holds_the_stop and goes_round and not recent & set(ast.walk(function)) - inside:
            found = loop
    if found is None:
        return None
    return Finding(found, f"This loop goes round again and again.{_stuck_names(found, run)}")


def _grows(loop: ast.For, run: Recording) -> bool:
    items = run.last(loop.iter)
    return isinstance(items, list) and any(
        isinstance(node, ast.Attribute) and run.last(node.value) is items and node.attr == "append"
        for node in ast.walk(loop)
    )


def _stuck_names(loop: ast.AST, run: Recording) -> str:
    if not isinstance(loop, ast.While):
        return ""
    changed = {
        node.id
        for node in ast.walk(loop)
        if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store)
        if 2 * max(run.moment.get(part, 0) for part in ast.walk(run.statement(node))) > run.clock
    }
    stuck = {
        f"`{node.id}` stays {run.last(node)}"
        for node in ast.walk(loop.test)
        if isinstance(node, ast.Name) and node.id not in changed and type(run.last(node)) is int
    }
    return f" All the while, {' and '.join(sorted(stuck))}." if stuck else ""


def missing_return_in(run: Recording) -> Finding | None:
    """Did the answer give None because it ran off its end?"""
    function: Any = run.program.sources[0].tree
    if run.attempt.actual is not None or isinstance(function, ast.Lambda):
        return None
    if isinstance(run.parent.get(run.latest), ast.Return):
        return None
    if not run.is_trial and run.attempt.expected is None:
        return None  # as it should, when it works in place
    returns = [node for node in ast.walk(function) if isinstance(node, ast.Return)]
    if any(not isinstance(node.value, ast.Constant) for node in returns):
        return None  # it has a way to answer, and the fault may be in why it never got there
    last = function
    while isinstance(getattr(last, "body", None), list):
        last = (getattr(last, "orelse", None) or last.body)[-1]
    words = "For this input your function reaches its end with no `return`, and that gives `None`."
    return Finding(last, words)


def last_return_in(run: Recording) -> Finding | None:
    """The `return` that gave an answer of the wrong kind."""
    statement = run.parent.get(run.latest)
    if not isinstance(statement, ast.Return):
        return None
    return Finding(statement, "This is the `return` that gave it.")


def spoiler_in(run: Recording) -> Finding | None:
    """The line that changed an argument."""
    if run.spoiler is None:
        return None
    return Finding(run.statement(run.spoiler), "This is the line that changes it.")
