"""Edits of whole statements: one that is indented wrongly, out of place, too many or missing."""

import ast
from collections.abc import Iterator
from itertools import combinations
from typing import Any

from .edit import Edit, Scope, filled, other_operators, written
from .program import changed_copy
from .traps import nodes_of

_BLOCKS = ("body", "orelse")
_COMPOUND = (ast.For, ast.While, ast.If)
_Block = list[Any]
_Change = tuple[str, Any, _Block]  # a slip, the statement at fault, and the new block


def line_edits(owner: ast.AST, scope: Scope) -> Iterator[Edit]:
    """The edits to the blocks directly inside a function, a loop or an `if`."""
    for field in _BLOCKS:
        block = getattr(owner, field, None)
        if not isinstance(block, list) or not scope.run.ran(owner):
            continue
        for place, statement in enumerate(block):
            if _is_docstring(statement):
                continue
            before, after = block[:place], block[place + 1 :]
            changes = [
                (slip, _culprit(statement, new), [*before, *new, *after])
                for slip, new in _rewrites(statement, scope)
            ]
            changes += _moves(before, statement, after)
            changes += _additions(owner, before, statement, after, scope)
            for slip, culprit, new_block in changes:
                yield Edit(slip, culprit, owner, field, new_block or _empty(field))


def _culprit(statement: Any, new: _Block) -> Any:
    is_unchained = isinstance(statement, ast.If) and statement.orelse and len(new) > 1
    return statement.orelse[0] if is_unchained else statement


def _empty(field: str) -> _Block:
    return [written("pass")] if field == "body" else []


def _is_docstring(statement: ast.AST) -> bool:
    return isinstance(statement, ast.Expr) and isinstance(statement.value, ast.Constant)


def _rewrites(statement: Any, scope: Scope) -> Iterator[tuple[str, _Block]]:
    """What could stand in one statement's place."""
    if isinstance(statement, ast.Break | ast.Continue):
        yield "jump", []
    elif scope.run.ran(statement):
        yield "purpose", []
    match statement:
        case ast.Expr(value):
            yield from (("result", [new]) for new in _uses_of(value, scope))
        case ast.Assign([target], value):
            forms = ["a += b", "a, _ = b"]
            if isinstance(target, ast.Name | ast.Subscript):
                yield from (("result", [written(form, a=target, b=value)]) for form in forms)
            if isinstance(target, ast.Subscript):
                yield "result", [written("_ = a.append(b)", a=target.value, b=value)]
        case ast.AugAssign(target, operator, value):
            yield from (
                ("operator", [changed_copy(statement, op=op)]) for op in other_operators(operator)
            )
            yield "operator", [written("a = b", a=target, b=value)]
        case ast.Return(value):
            yield "keyword", [written("if a: return a", a=value)]
        case ast.Break() | ast.Continue() | ast.Pass():
            yield from (("keyword", [written(word)]) for word in ("break", "continue"))
        case ast.While(test, body, []):
            yield "keyword", [ast.copy_location(ast.If(test, body, []), statement)]
        case ast.If(test, body, []):
            yield "keyword", [ast.copy_location(ast.While(test, body, []), statement)]
            yield "purpose", body
        case ast.If(orelse=[ast.If()]):
            yield "keyword", _unchained(statement)
    if not scope.run.ran(statement):
        return
    yield from (("name", [new]) for new in _renamings(statement, scope))
    if isinstance(statement, ast.Assign | ast.AugAssign | ast.Expr):
        for name in scope.named("number"):
            yield "missing", [changed_copy(written(f"if {name}: pass"), body=[statement])]


def _unchained(statement: ast.If) -> _Block:
    """An `if` for each `elif`."""
    match statement.orelse:
        case [ast.If() as following]:
            return [changed_copy(statement, orelse=[]), *_unchained(following)]
    return [statement]


def _uses_of(value: Any, scope: Scope) -> Iterator[ast.stmt]:
    """Statements that keep what a bare expression throws away."""
    yield written("return a", a=value)
    match value:
        case ast.Call(ast.Name("print"), [shown]):
            yield written("return a", a=shown)
        case ast.Call(ast.Name("print"), shown):
            yield written("return a", a=ast.copy_location(ast.Tuple(shown, ast.Load()), value))
    if scope.run.last(value) is not None:
        used = [part.id for part in ast.walk(value) if isinstance(part, ast.Name)]
        yield from (written(f"{name} = _a", _a=value) for name in scope.named() if name in used)


def _renamings(statement: Any, scope: Scope) -> Iterator[ast.stmt]:
    """The statement's own line, with two names exchanged or a repeated name replaced."""
    fields = {field: value for field, value in ast.iter_fields(statement) if field not in _BLOCKS}
    if isinstance(statement, ast.For):
        del fields["target"]
    line = changed_copy(statement, **dict.fromkeys(statement._fields) | fields)
    used = [node.id for node in nodes_of(ast.Name, line) if node.id in scope.sorts]
    names = list(dict.fromkeys(used))
    renamings = [
        {first: second, second: first}
        for first, second in combinations(names, 2)
        if second in scope.named(*scope.sorts[first])
    ]
    for name in names:
        if used.count(name) > 1:
            renamings += [{name: new} for new in scope.named(*scope.sorts[name]) if new != name]
    for renaming in renamings:
        new = {old: written(name) for old, name in renaming.items()}
        yield changed_copy(statement, **{key: filled(fields[key], new) for key in fields})


def _moves(before: _Block, statement: Any, after: _Block) -> Iterator[_Change]:
    """A statement goes out of this one, into it, or past it."""
    for distance in range(1, min(len(after), 3) + 1):
        rest = [*after[: distance - 1], *after[distance:]]
        yield "place", after[distance - 1], [*before, after[distance - 1], statement, *rest]
        if distance > 1:
            yield "place", statement, [*before, *after[:distance], statement, *after[distance:]]
    if not isinstance(statement, _COMPOUND):
        return
    for rest, taken in _endings(statement):
        yield "indentation", taken[0], [*before, rest, *taken, *after]
    for rest, taken in _without_one(statement):
        if isinstance(taken, ast.Assign):
            yield "place", taken, [*before, taken, rest, *after]
    for count in range(1, min(len(after), 3) + 1):
        for longer in _extended(statement, after[:count]):
            yield "indentation", after[0], [*before, longer, *after[count:]]
    if isinstance(statement, ast.If):
        if after and not statement.orelse:
            slip = "keyword" if isinstance(after[0], ast.If) else "purpose"
            yield slip, after[0], [*before, changed_copy(statement, orelse=after[:1]), *after[1:]]
        return
    for place, earlier in enumerate(before):
        if isinstance(earlier, ast.Assign):
            inside = changed_copy(statement, body=[earlier, *statement.body])
            yield "place", earlier, [*before[:place], *before[place + 1 :], inside, *after]
    if isinstance(statement, ast.For) and isinstance(inner := statement.body[0], ast.For):
        outer = changed_copy(inner, body=[changed_copy(statement, body=inner.body)])
        if len(statement.body) == 1:
            yield "place", statement, [*before, outer, *after]


def _last_field(statement: Any) -> str:
    return "orelse" if statement.orelse else "body"


def _endings(statement: Any) -> Iterator[tuple[Any, _Block]]:
    """The statement without its last lines, from any depth, and those lines."""
    field = _last_field(statement)
    block = getattr(statement, field)
    for kept in reversed(range(field == "body", len(block))):
        yield changed_copy(statement, **{field: block[:kept]}), block[kept:]
    if isinstance(block[-1], _COMPOUND):
        for rest, taken in _endings(block[-1]):
            yield changed_copy(statement, **{field: [*block[:-1], rest]}), taken


def _without_one(statement: Any) -> Iterator[tuple[Any, Any]]:
    """The statement without one of the lines inside it, and that line."""
    body = statement.body
    for place, line in enumerate(body):
        if len(body) > 1:
            yield changed_copy(statement, body=body[:place] + body[place + 1 :]), line
        if isinstance(line, _COMPOUND):
            for rest, taken in _without_one(line):
                yield changed_copy(statement, body=[*body[:place], rest, *body[place + 1 :]]), taken


def _extended(statement: Any, lines: _Block) -> Iterator[Any]:
    """The statement with more lines at its end, at each depth."""
    field = _last_field(statement)
    block = getattr(statement, field)
    yield changed_copy(statement, **{field: block + lines})
    if isinstance(block[-1], _COMPOUND):
        for longer in _extended(block[-1], lines):
            yield changed_copy(statement, **{field: [*block[:-1], longer]})


def _additions(
    owner: ast.AST, before: _Block, statement: Any, after: _Block, scope: Scope
) -> Iterator[_Change]:
    """One short statement more: the ones that are most often forgotten."""
    is_function = isinstance(owner, ast.FunctionDef)
    if after or isinstance(statement, ast.Return | ast.Break | ast.Continue):
        return
    if is_function:
        values = [*scope.named(), "True", "False", "0", "[]"]
        values += [f"{a}, {b}" for a in scope.named("list") for b in scope.named("number")]
        forms = [f"return {value}" for value in values]
    elif scope.run.ran(statement):
        if isinstance(owner, ast.If):
            yield "jump", statement, [*before, statement, written("break")]
        forms = ["continue"] if isinstance(owner, ast.If) else ["break"]
        forms += [f"{name} {sign}= 1" for name in scope.named("number") for sign in "+-"]
    else:
        return
    last = statement
    while isinstance(last, _COMPOUND) and is_function:
        last = getattr(last, _last_field(last))[-1]
    yield from (("missing", last, [*before, statement, written(form)]) for form in forms)
