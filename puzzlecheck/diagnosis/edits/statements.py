"""Edits of whole statements: one that is indented wrongly, out of place, too many or missing."""

import ast
import re
from ast import unparse
from collections.abc import Iterator
from itertools import permutations
from typing import Any

from ..program import Edit, last_statement, nodes_of
from .draft import Draft

_INDENT = 4
_KEYWORDS = {"if": ["while", "elif"], "while": ["if"], "break": ["continue"], "continue": ["break"]}
_Change = tuple[str, str]  # a slip, and the new text of a statement's first line


def statement_edits(draft: Draft) -> Iterator[Edit]:
    """The edits of each statement in a function, a loop or an `if` that the run came to."""
    for owner in filter(draft.run.ran, nodes_of(ast.stmt, draft.source.tree)):
        for block in (getattr(owner, "body", []), getattr(owner, "orelse", [])):
            for place, statement in enumerate(block):
                yield from _edits_in_place(statement, draft)
                yield from _indentations(block[:place], block[place:], draft)
                yield from _moves(block[:place], statement, block[place + 1 :], draft)
            steps = [item for item in block if not isinstance(item, ast.Break | ast.Continue)]
            if steps and not isinstance(steps[-1], ast.Return):
                yield from _additions(owner, steps[-1], draft)


def _edits_in_place(statement: Any, draft: Draft) -> Iterator[Edit]:
    start, end = draft.span(statement)
    margin, line = " " * draft.depth(statement), draft.lines[start].lstrip()
    for slip, new in [*_rewrites(statement, line, draft), *_renamings(line, draft)]:
        yield draft.edit(slip, statement, start, start + 1, [margin + new])
    if line.startswith("elif"):
        unchained = [
            re.sub(f"^{margin}elif ", f"{margin}if ", old) for old in draft.lines[start:end]
        ]
        yield draft.edit("keyword", statement, start, end, unchained)
    is_jump = line in ("break", "continue")
    if is_jump or draft.run.ran(statement):
        yield draft.edit("jump" if is_jump else "purpose", statement, start, end, [f"{margin}pass"])


def _rewrites(statement: Any, line: str, draft: Draft) -> Iterator[_Change]:
    word, _, rest = line.partition(" ")
    yield from (("keyword", f"{other} {rest}") for other in _KEYWORDS.get(word, []))
    match statement:
        case ast.Expr(ast.Call(ast.Name("print"))) if draft.run.attempt.actual is None:
            yield "result", line.replace("print", "return ", 1)
        case ast.Assign([ast.Name() | ast.Subscript()]):
            target, _, value = line.partition(" = ")
            yield "result", f"{target} += {value}"
            yield "result", f"{target} = max({target}, {value})"
        case ast.AugAssign(target, _, value):
            for sign in ["", "+", "-", "*", "//"]:
                yield "operator", f"{unparse(target)} {sign}= {unparse(value)}"
        case ast.Return(ast.Name() | ast.Call()):
            yield "keyword", f"if {rest}: {line}"
    if isinstance(statement, ast.Assign | ast.AugAssign | ast.Expr) and draft.run.ran(statement):
        yield from (("missing", f"if {name}: {line}") for name in draft.named("number"))


def _renamings(line: str, draft: Draft) -> Iterator[_Change]:
    """The line with two names exchanged, or a repeated name replaced. A loop keeps its own."""
    heading = "".join(line.partition(" in ")[:2]) if line.startswith("for ") else ""
    words = re.split(r"((?<![.'\w])\w+)", line.removeprefix(heading))
    names = [word for word in dict.fromkeys(words) if word in draft.sorts]
    pairs = [(old, new) for old in names for new in draft.named(*draft.sorts[old]) if new != old]
    renamings = [{old: new, new: old} for old, new in pairs if new in names]
    renamings += [{old: new} for old, new in pairs if words.count(old) > 1]
    for renaming in renamings:
        yield "name", heading + "".join(renaming.get(word, word) for word in words)


def _indentations(before: list[Any], rest: list[Any], draft: Draft) -> Iterator[Edit]:
    """Some statements go into the one above. The last of a block may also come out of it."""
    start, depth = draft.span(rest[0])[0], draft.depth(rest[0])
    for last in rest if before else ():
        least, end = _INDENT if last is rest[-1] else depth, draft.span(last)[1]
        for other in range(least, draft.depth(last_statement(before[-1])) + 1, _INDENT):
            if other != depth:
                new = _shifted(draft.lines[start:end], other - depth)
                yield draft.edit("indentation", rest[0], start, end, new)


def _moves(before: list[Any], statement: Any, after: list[Any], draft: Draft) -> Iterator[Edit]:
    """A statement goes past others. An assignment may also go into a loop, or out of one."""
    lines, (start, end) = draft.lines, draft.span(statement)
    others = before[-3:] + after[2:4]  # that it may go just above
    if isinstance(statement, ast.Assign):
        others += list(draft.run.around(statement))[1:-1]
        others += [loop.body[0] for loop in after if isinstance(loop, ast.For | ast.While)]
    for other in [other for other in others if isinstance(other, ast.stmt)]:
        at = draft.span(other)[0]
        own = _shifted(lines[start:end], draft.depth(other) - draft.depth(statement))
        new = own + lines[at:start] if at < start else lines[end:at] + own
        yield draft.edit("place", statement, min(at, start), max(at, end), new)
    if isinstance(statement, ast.For) and isinstance(statement.body[0], ast.For):
        swapped = _shifted([lines[start + 1]], -_INDENT) + _shifted([lines[start]], _INDENT)
        yield draft.edit("place", statement, start, start + 2, swapped)


def _shifted(lines: list[str], spaces: int) -> list[str]:
    return [" " * spaces + line if spaces > 0 else line[-spaces:] for line in lines]


def _additions(owner: ast.AST, last: Any, draft: Draft) -> Iterator[Edit]:
    """The short statements that are most often forgotten after the last step of a block."""
    if isinstance(owner, ast.FunctionDef):
        forms = [f"return {value}" for value in [*draft.named(), "True", "False", "0"]]
    else:
        forms = ["break", *(f"{name} {sign}= 1" for name in draft.named("number") for sign in "+-")]
    if draft.run.is_endless:
        forms += [f"{old} = {new}" for old, new in permutations(draft.named("list"), 2)]
    _, at = draft.span(last)
    for form in forms:
        slip = "jump" if form == "break" and isinstance(owner, ast.If) else "missing"
        yield draft.edit(slip, last_statement(last), at, at, [" " * draft.depth(last) + form])
