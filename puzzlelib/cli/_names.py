"""Which statements of a notebook give a cell the names that it uses."""

import ast
import functools
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from puzzlecheck.notebooks import Cell


@dataclass
class Statement:
    """Two are equal if only their comments and layout differ."""

    meaning: str
    text: str = field(compare=False)
    reads: set[str] = field(compare=False)
    writes: set[str] = field(compare=False)


def statements_in(cell: Cell) -> list[Statement]:
    """Those at the top level. A cell that Python cannot read runs none."""
    if cell["cell_type"] != "code" or re.match(r"\s*%%(?!time\b|capture)", cell["source"]):
        return []
    return _statements(re.sub(r"(?m)^( *)[%!](?=[%!a-z]).*", r"\1pass", cell["source"]))


@functools.lru_cache(1000)
def _statements(source: str) -> list[Statement]:
    try:
        nodes = ast.parse(source).body
    except (SyntaxError, ValueError, RecursionError):
        return []
    lines, statements = source.split("\n"), []
    for node in nodes:
        first = min(part.lineno for part in [node, *getattr(node, "decorator_list", [])])
        text = "\n".join(lines[first - 1 : node.end_lineno])
        statements.append(Statement(ast.dump(node), text, _reads(node), set(_writes(node))))
    return statements


def history(name: str, above: list[Statement]) -> list[Statement]:
    """The statement that last made a name afresh, and those that have changed it since."""
    writers = [statement for statement in above if name in statement.writes]
    fresh = [place for place, statement in enumerate(writers) if name not in statement.reads]
    return writers[max(fresh, default=0) :]


def needs(statements: Iterable[Statement], above: list[Statement]) -> set[str]:
    """The names that statements take from above, and those that these were made from."""
    names: list[str] = []
    own: set[str] = set()
    for statement in statements:
        names += statement.reads - own
        own |= statement.writes
    for name in names:
        names += {read for writer in history(name, above) for read in writer.reads} - set(names)
    return set(names)


def _reads(node: ast.AST) -> set[str]:
    parts = list(ast.walk(node))
    names = [part for part in parts if isinstance(part, ast.Name)]
    loaded = {name.id for name in names if isinstance(name.ctx, ast.Load)}
    stored = {name.id for name in names if isinstance(name.ctx, ast.Store)}
    if isinstance(node, ast.FunctionDef | ast.ClassDef):
        arguments = {part.arg for part in parts if isinstance(part, ast.arg)}
        return loaded - stored - arguments - {node.name}
    changed = [part.target for part in parts if isinstance(part, ast.AugAssign)]
    counters = [part.target for part in parts if isinstance(part, ast.For | ast.comprehension)]
    return (loaded | _names_in(changed)) - _names_in(counters)


def _names_in(nodes: Iterable[ast.AST]) -> set[str]:
    return {part.id for node in nodes for part in ast.walk(node) if isinstance(part, ast.Name)}


def _writes(node: ast.AST) -> Iterator[str]:
    match node:
        case ast.FunctionDef(name) | ast.AsyncFunctionDef(name) | ast.ClassDef(name):
            yield name
        case ast.alias(name, other_name):
            yield other_name or name.partition(".")[0]
        case ast.Name(name, ast.Store()):
            yield name
        case ast.Subscript(ast.Name(name), ctx=ast.Store()):
            yield name
        case ast.Call(ast.Attribute(ast.Name(name), "append" | "extend" | "add" | "update")):
            yield name
        case ast.comprehension() | ast.Lambda():
            pass
        case _:
            for child in ast.iter_child_nodes(node):
                yield from _writes(child)
