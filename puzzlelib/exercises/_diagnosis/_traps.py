"""Python's traps. Each is named only from what the code says and what a run of it showed."""

import ast
import builtins
import inspect
import random
import re
from collections import deque
from collections.abc import Callable, Iterator
from itertools import pairwise
from types import FunctionType
from typing import Any, NamedTuple

from PIL.Image import Image

from ..._support import guard
from .._examination import CHANGED
from .._values import kind_of, plain, short, unchanged
from ._recording import Recording

_LOOPS = (ast.For, ast.While)
_SHRINKERS = {"remove", "pop", "insert", "clear"}
_IN_PLACE = {
    *_SHRINKERS - {"pop"},
    *("append", "appendleft", "extend", "reverse", "sort", "add", "update", "paste", "shuffle"),
}
_PURE = {sorted, reversed, list, tuple, int, str, abs, round, min, max, sum}


class Finding(NamedTuple):
    """A fact about the learner's code, and the place that it is about."""

    node: Any
    words: str
    other_line: int | None = None  # one that the words mention


def traps_in(run: Recording) -> list[Finding]:
    """Each trap that the failing run went through, the surest kinds first."""
    nodes = [node for _, node in run.program.walk() if isinstance(node, ast.stmt | ast.expr)]
    nodes = sorted((node for node in nodes if run.ran(node)), key=lambda node: node.lineno)
    return [found for trap in _TRAPS for node in nodes if (found := trap(node, run))]


def _idle_statement(node: ast.AST, run: Recording) -> Finding | None:
    match node:
        case ast.Expr(ast.Compare(ops=[ast.Eq()])):
            return Finding(
                node, f"{_subject(node, run)} changes nothing: `==` compares, and only `=` stores."
            )
        case ast.Expr(ast.Name() | ast.Attribute() as value) if callable(run.last(value)):
            words = f"{run.quote(value)} does nothing here: it is not called without `()` after it."
            return Finding(node, words)
        case ast.Expr(ast.BinOp() | ast.Name() | ast.Subscript() | ast.Tuple() as value):
            if all(_is_pure(call, run) for call in _all(ast.Call, value)):
                return Finding(
                    node,
                    f"{_subject(node, run)} changes nothing. It works out {run.quote(value)}, "
                    "and then the value "
                    "is lost: nothing stores it or returns it.",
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


def _subject(statement: Any, run: Recording) -> str:
    line = run.source[statement].lines[statement.lineno - 1]
    return run.quote(statement) if ";" in line else "This line"


def _is_pure(call: ast.Call, run: Recording) -> bool:
    function = run.last(call.func)
    owner = getattr(function, "__self__", None)
    is_built_in = function is len or any(function is pure for pure in _PURE)
    only_reads = isinstance(owner, list) and function.__name__ in ("count", "index", "copy")
    return is_built_in or only_reads or isinstance(owner, str | tuple)


def _all(kind: Any, node: ast.AST) -> Iterator[Any]:
    return (part for part in ast.walk(node) if isinstance(part, kind))


def _kept_none(node: ast.AST, run: Recording) -> Finding | None:
    if not isinstance(node, ast.Call) or run.last(node) is not None:
        return None
    if isinstance(run.parent[node], ast.Expr | ast.BoolOp | ast.IfExp | ast.ListComp | ast.Lambda):
        return None
    function = run.last(node.func)
    if function is print:
        return Finding(node, "`print` only shows a value. What it gives back is `None`.")
    owner = getattr(function, "__self__", None)
    if isinstance(node.func, ast.Attribute) and node.func.attr in _IN_PLACE:
        changed = node.args[0] if isinstance(owner, random.Random) else node.func.value
        if isinstance(owner, list | set | dict | deque | Image | random.Random):
            return Finding(
                node,
                f"`{node.func.attr}` changes {run.quote(changed)} where it is, and gives back "
                "`None`. "
                "This line keeps that `None`.",
            )
    return None


def _always_true(node: ast.AST, run: Recording) -> Finding | None:
    match node:
        case ast.BoolOp(operator, [ast.Compare() as first, ast.Constant(value) as second, *_]):
            word = "or" if isinstance(operator, ast.Or) else "and"
            is_test = getattr(run.parent[node], "test", None) is node
            if value and not isinstance(value, bool) and (is_test or word == "or"):
                return Finding(
                    node,
                    f"Python reads this as two conditions, {run.quote(first)} {word} "
                    f"{run.quote(second)}. "
                    f"On its own, {run.quote(second)} always counts as true. Each side of `{word}` "
                    "needs a whole comparison.",
                )
        case ast.Compare(comparators=[ast.BoolOp(values=[ast.Constant(), *_]) as choice]):
            return Finding(
                node,
                f"{run.quote(choice)} is worked out first, and is just "
                f"`{short(run.last(choice))}`. "
                "So only that value is compared.",
            )
    return None


def _one_pass(node: ast.AST, run: Recording) -> Finding | None:
    if not isinstance(node, _LOOPS) or any(_all(ast.Continue | ast.Break, node)):
        return None
    if not (ending := _sure_return(node.body)):
        return None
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


def _not_called(node: ast.AST, run: Recording) -> Finding | None:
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
    words = f"{run.quote(node)} is a function, and this line never calls it. A call needs `(...)`."
    return Finding(node, words)


def _never_equal(node: ast.AST, run: Recording) -> Finding | None:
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
            items, families = (
                run.last(right),
                {_family(value) for value in run.values.get(left, [])},
            )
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
    tests = [test for test in _all(ast.Compare, run.source[node].tree) if test is not node]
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


def _true_division(node: ast.AST, run: Recording) -> Finding | None:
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
        f"`{run.last(node):.4}`. "
        "`//` keeps to whole numbers.",
    )


def _has_float(value: Any) -> bool:
    return type(value) is float or (type(value) is tuple and any(map(_has_float, value)))


def _hidden_built_in(node: ast.AST, run: Recording) -> Finding | None:
    match node:
        case ast.Assign([ast.Name(name)]) if inspect.isbuiltin(getattr(builtins, name, None)):
            calls = _all(ast.Call, run.source[node].tree)
            is_called = any(ast.unparse(call.func) == name for call in calls)
            if is_called and re.search(rf"not callable|'{name}'", run.reason):
                words = f"This makes `{name}` a variable, which hides Python's own `{name}`."
                return Finding(node, words)
    return None


def _power_mark(node: ast.AST, run: Recording) -> Finding | None:
    match node:
        case ast.BinOp(_, ast.BitXor(), ast.Constant(2 | 0.5)):
            return Finding(node, "In Python `^` does not raise to a power. `**` does.")
    return None


def _joined_pairs(node: ast.AST, run: Recording) -> Finding | None:
    if isinstance(node, ast.BinOp) and isinstance(node.op, ast.Add):
        sides = [run.values.get(side, [None])[0] for side in (node.left, node.right)]
        is_cell = [type(side) is tuple and all(type(n) is int for n in side) for side in sides]
        if (
            all(is_cell)
            and len(sides[1]) == 2
            and node in run.values
            and not isinstance(node.right, ast.Tuple)
        ):
            return Finding(
                node,
                f"`+` joins two tuples end to end, and adds no numbers: here {run.quote(node)} was "
                f"`{short(run.values[node][0])}`.",
            )
    return None


def _missing_f(node: ast.AST, run: Recording) -> Finding | None:
    if isinstance(node, ast.Constant) and isinstance(node.value, str):
        names = {name.id for name in _all(ast.Name, run.source[node].tree)}
        field = re.search(r"\{(\w+)[^{}]*\}", node.value)
        if field and field[1] in names and not any(_formats(run)):
            words = f"With no `f` before the quotes, `{field[0]}` is plain text, braces and all."
            return Finding(node, words)
    return None


def _formats(run: Recording) -> Iterator[ast.AST]:
    return (node for node in run.source if getattr(node, "attr", "") == "format")


def _empty_countdown(node: ast.AST, run: Recording) -> Finding | None:
    match node:
        case ast.Call(ast.Name("range"), [_, stop]) if ast.unparse(stop) in ("-1", "0"):
            made = run.last(node)
            if isinstance(made, range) and made.start > made.stop:
                words = (
                    f"`{made}` is empty. A range counts up, unless its third number is negative."
                )
                return Finding(node, words)
    return None


def _changed_while_looping(node: ast.AST, run: Recording) -> Finding | None:
    match node:
        case ast.Call(ast.Attribute(changed, name)) if name in {*_SHRINKERS, "append"}:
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
                f"This line changes {run.quote(changed)} while the loop on line {loop.lineno} "
                "is going "
                f"through it. That can make the loop {effect}.",
                loop.lineno,
            )
        is_counted = f"len({ast.unparse(changed)})" in ast.unparse(loop.iter)
        if is_counted and name in ("remove", "pop", "del") and "IndexError" in run.reason:
            return Finding(
                node,
                f"This line makes {run.quote(changed)} shorter, but the `range` on line "
                f"{loop.lineno} "
                "was made from its old length.",
                loop.lineno,
            )
    return None


def _loop_variable_set(node: ast.AST, run: Recording) -> Finding | None:
    match node:
        case ast.Assign([ast.Name(name)]) | ast.AugAssign(ast.Name(name)):
            loops = [loop for loop in run.around(node) if isinstance(loop, _LOOPS)]
        case _:
            return None
    if not (loops and isinstance(loop := loops[0], ast.For) and ast.unparse(loop.target) == name):
        return None
    is_read_later = any(
        use.id == name and run.moment.get(use, 0) and _could_follow(use, node, run)
        for use in _all(ast.Name, run.source[node].tree)
    )
    if is_read_later or isinstance(run.last(node.value), list):
        return None
    return Finding(
        node,
        f"{_subject(node, run)} has no effect. `for` gives `{name}` its next value at the "
        "start of each pass, "
        f"and setting `{name}` does not change {run.quote(loop.iter)}.",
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


def _half_swap(node: ast.AST, run: Recording) -> Finding | None:
    for block in (getattr(node, "body", None), getattr(node, "orelse", None)):
        for pair in pairwise(block) if isinstance(block, list) else ():
            match pair:
                case ast.Assign([first], second), ast.Assign([third], fourth) if run.ran(fourth):
                    places = [ast.unparse(part) for part in (first, second, third, fourth)]
                    if places == places[::-1]:
                        return Finding(
                            pair[1],
                            f"The line above has already written over {run.quote(first)}, so "
                            "its old "
                            "value is gone. Both places end up holding the same.",
                        )
    return None


def _shared_list(node: ast.AST, run: Recording) -> Finding | None:
    match node:
        case ast.BinOp(op=ast.Mult()) if _holds_twice(run.last(node)):
            return Finding(
                node,
                f"`*` makes no copies. Every item of {run.quote(node)} is the very same list, so a "
                "change to one shows in all.",
            )
        case ast.Call(ast.Attribute(holder, "append"), [ast.Name() as item]):
            if _holds_twice(run.last(holder), run.last(item)):
                return Finding(
                    node,
                    f"{run.quote(item)} is the very same list each time that this line runs. "
                    "`append` "
                    "makes no copy, so a change to it shows in every place where it was put.",
                )
    return None


def _holds_twice(items: Any, item: Any = None) -> bool:
    if not isinstance(items, list) or not items:
        return False
    item = items[0] if item is None else item
    return isinstance(item, list) and sum(other is item for other in items) > 1


def _no_real_copy(node: ast.AST, run: Recording) -> Finding | None:
    if not (run.failure and run.failure.wrong.label == CHANGED):
        return None
    if not isinstance(node, ast.Assign) or not isinstance(made := run.last(node.value), list):
        return None
    attempt, target = run.attempt, node.targets[0]
    for before, given in zip(attempt.arguments, attempt.given, strict=True):
        if unchanged(before, given) or not isinstance(target, ast.Name):
            continue
        if made is given and isinstance(node.value, ast.Name):
            words = (
                f"`=` makes no copy: {run.quote(target)} is another name for "
                f"{run.quote(node.value)}."
            )
            return Finding(node, words)
        is_shallow = made is not given and isinstance(given, list) and len(made) == len(given)
        if is_shallow and all(a is b and type(a) is list for a, b in zip(made, given, strict=True)):
            words = (
                f"{run.quote(node.value)} copies only the outer list. The rows in it are shared."
            )
            return Finding(node, words)
    return None


def _dropped_result(node: ast.AST, run: Recording) -> Finding | None:
    if not (isinstance(node, ast.Expr) and isinstance(call := node.value, ast.Call)):
        return None
    function = run.last(call.func)
    if all(value is None for value in run.values.get(call, [None])):
        return None
    if any(run.last(call) is run.last(argument) for argument in call.args):
        return None  # it works in place, and hands back what it was given
    is_ours = inspect.isroutine(function) and (
        str(function.__module__).startswith(("puzzlelib", "PIL"))
        or (isinstance(function, FunctionType) and not guard.is_library(function.__code__))
    )
    if not (is_ours or _is_pure(call, run)):
        return None
    return Finding(
        node, f"{run.quote(call.func)} gives back a value here, and this line does not keep it."
    )


_TRAPS: list[Callable[[ast.AST, Recording], Finding | None]] = [
    _kept_none,
    _not_called,
    _idle_statement,
    _always_true,
    _hidden_built_in,
    _power_mark,
    _missing_f,
    _one_pass,
    _empty_countdown,
    _true_division,
    _half_swap,
    _no_real_copy,
    _changed_while_looping,
    _loop_variable_set,
    _shared_list,
    _never_equal,
    _joined_pairs,
    _dropped_result,
]


def memory_in(run: Recording) -> Finding | None:
    """Something that lasts from one call to the next, so that no call can be judged alone."""
    for source in run.program.sources:
        defaults, made = source.tree.args.defaults, source.function.__defaults__ or ()
        for default, value in zip(defaults, made, strict=False):
            is_empty = ast.unparse(default) in ("[]", "{}", "set()", "list()", "dict()")
            if is_empty and value:
                return Finding(
                    default,
                    f"The default value {run.quote(default)} is made once, when `def` runs. "
                    "Every call shares it, so it still holds what earlier calls put in it.",
                )
    for node in run.source:
        match node:
            case ast.Call(ast.Attribute(ast.Name(name), method)) if method in _IN_PLACE:
                pass
            case ast.AugAssign(ast.Name(name)) | ast.Subscript(ast.Name(name), _, ast.Store()):
                pass
            case _:
                continue
        is_data = isinstance(run.program.names.get(name), list | dict | set | deque | int)
        if is_data and run.ran(node) and not _is_local(name, node, run):
            return Finding(
                node,
                f"`{name}` is made outside your function, so it is not made afresh for each call. "
                "What this line does to it is still there at the next one.",
            )
    return None


def _is_local(name: str, node: ast.AST, run: Recording) -> bool:
    made = run.source[node].function.__code__
    return name in (*made.co_varnames, *made.co_cellvars)
