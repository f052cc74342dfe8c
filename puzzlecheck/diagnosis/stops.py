"""Where a run stopped, and the values that stopped it: an error, an endless loop or no `return`."""

import ast
import re
from typing import Any

from ..judging import CHANGED, WRONG_KIND, Failure
from ..places import Place
from ..values import contents_of, kind_of, short
from .program import last_statement, nodes_of
from .recording import KEPT, Finding, Recording


def stop_in(run: Recording, failure: Failure, place: Place | None) -> Finding | None:
    """`place` is that of the error, if there was one."""
    if failure.crash:
        return _crash_in(run, place) if place else _endless_loop_in(run)
    if failure.wrong.label == CHANGED:
        return run.spoiler and Finding(run.spoiler, "This is the line that changes it.")
    if not isinstance(statement := run.parent.get(run.latest), ast.Return):
        return _missing_return_in(run)
    is_wrong_kind = failure.wrong.label == WRONG_KIND
    return Finding(statement, "This is the `return` that gave it.") if is_wrong_kind else None


def _crash_in(run: Recording, place: Place) -> Finding | None:
    """What the values were on the line that raised the error."""
    source = run.program.source_at(place)
    nodes = nodes_of(ast.stmt | ast.expr, source.tree) if source else ()
    on_line = [node for node in nodes if node.lineno == place[1]]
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
            return f"{_described(function, run)}, so it cannot be called with `()`."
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
    if type(index) is not int:
        return f"An index is one whole number, but {_described(node.slice, run)}."
    if is_set and not isinstance(items, list):
        return f"{holder} is {kind_of(items)}, which cannot be changed. A list can."
    if -len(items) <= index < len(items):
        return None
    if not items or ast.unparse(node.slice) == str(index):
        length = f"has length {len(items)}" if items else "is empty"
        fact = f"{holder} {length}, so it has no place {index}."
    else:
        last = len(items) - 1
        fact = f"{run.quote(node.slice)} is {index}, but the last index of {holder} is {last}."
    assignments = map(ast.unparse, nodes_of(ast.Assign, run.source[node].tree))
    if is_set and index == len(items) and f"{ast.unparse(node.value)} = []" in assignments:
        return f"{fact} Assigning to a place cannot make a list longer: that needs `append`."
    return fact


def _described(node: ast.expr, run: Recording) -> str:
    value = run.last(node)
    if isinstance(node, ast.Constant) or value is None:
        return f"{run.quote(node)} is {kind_of(value)}"
    return f"{run.quote(node)} is {kind_of(value)} (`{short(value)}`)"


def _last_values(run: Recording) -> str:
    """The last value that was worked out, and the variables in it."""
    parts = [run.latest, *nodes_of(ast.Name, run.latest)]
    facts = {
        f"{run.quote(part)} was `{short(run.last(part))}`": None
        for part in parts
        if part in run.values and not callable(run.last(part))
        if ast.unparse(part) != short(run.last(part))
    }
    return f"At that moment, {', '.join(list(facts)[:4])}." if facts else ""


def _endless_loop_in(run: Recording) -> Finding | None:
    """The innermost `while` that the second half of a stopped run never left."""
    recent = {node for node, moment in run.moment.items() if 2 * moment > run.clock}
    stops = [(run.program.source_at(place), place[1]) for place in run.crash.places]
    for loop in reversed([node for node in run.source if isinstance(node, ast.While)]):
        *_, function = run.around(loop)
        lines = range(loop.lineno, (loop.end_lineno or 0) + 1)
        holds_the_stop = any(source is run.source[loop] and at in lines for source, at in stops)
        was_left = recent & set(ast.walk(function)) - set(ast.walk(loop))
        if run.is_endless and holds_the_stop and loop.test in recent and not was_left:
            stuck = {
                f" Time after time, `{name.id}` is {run.last(name)}."
                for name in nodes_of(ast.Name, loop.test)
                if type(run.last(name)) is int
                and run.values[name][-KEPT:] == [run.last(name)] * KEPT
            }
            return Finding(loop, f"This loop goes round again and again.{''.join(sorted(stuck))}")
    return None


def _missing_return_in(run: Recording) -> Finding | None:
    """Did the answer give None because it ran off its end?"""
    function = run.program.sources[0].tree
    if run.attempt.actual is not None or (not run.is_trial and run.attempt.expected is None):
        return None  # as it should, when it works in place
    if any(not isinstance(node.value, ast.Constant) for node in nodes_of(ast.Return, function)):
        return None  # it has a way to answer, and the fault may be in why it never got there
    words = "For this input your function reaches its end with no `return`, and that gives `None`."
    return Finding(last_statement(function), words)
