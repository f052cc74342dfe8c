"""What a trap reports, and the few helpers that several kinds of trap use."""

import ast
from collections.abc import Iterator
from typing import Any, NamedTuple

from ..recording import Recording

SHRINKERS = {"remove", "pop", "insert", "clear"}
IN_PLACE = {
    *SHRINKERS - {"pop"},
    *("append", "appendleft", "extend", "reverse", "sort", "add", "update", "paste", "shuffle"),
}


class Finding(NamedTuple):
    """A fact about the learner's code, and the place that it is about."""

    node: Any
    words: str
    other_line: int | None = None  # one that the words mention


def subject(statement: Any, run: Recording) -> str:
    """What a message calls a statement, which may share its line with others."""
    line = run.source[statement].lines[statement.lineno - 1]
    return run.quote(statement) if ";" in line else "This line"


def nodes_of(kind: Any, node: ast.AST) -> Iterator[Any]:
    return (part for part in ast.walk(node) if isinstance(part, kind))
