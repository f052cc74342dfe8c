"""A function written out with one statement to a line, so that an edit is a change of its text."""

import ast
import random
from typing import Any

from ..program import Edit, Source, nodes_of
from ..recording import Recording


class Draft:
    """Its lines, where each node stands in them, and the sorts of value that each variable held."""

    def __init__(self, run: Recording, source: Source) -> None:
        self.run, self.source = run, source
        text = ast.unparse(source.tree)
        self.lines = text.split("\n")
        twins = ast.walk(ast.parse(text).body[0])
        self.twin: dict[Any, Any] = dict(zip(ast.walk(source.tree), twins, strict=True))
        names = list(nodes_of(ast.Name, source.tree))
        variables = [node.arg for node in nodes_of(ast.arg, source.tree)]
        variables += [node.id for node in names if isinstance(node.ctx, ast.Store)]
        self.sorts = {
            name: {sort for node in names if node.id == name for sort in self.sorts_of(node)}
            for name in variables
        }
        self.read = {node.id for node in names if isinstance(node.ctx, ast.Load)}

    def sorts_of(self, node: ast.AST) -> set[str]:
        """Empty if the node never had a value."""
        return set(map(_sort_of, self.run.values.get(node, ())))

    def named(self, *sorts: str) -> list[str]:
        """The variables that may be of one of these sorts. With none, all of them."""
        return [name for name, own in self.sorts.items() if not sorts or not own or own & {*sorts}]

    def span(self, node: ast.AST) -> tuple[int, int]:
        """The slice of the lines that a node takes up."""
        return self.twin[node].lineno - 1, self.twin[node].end_lineno

    def depth(self, statement: ast.stmt) -> int:
        return int(self.twin[statement].col_offset)

    def line_of(self, node: ast.AST) -> tuple[str, str, str]:
        """The line of an expression: the text before it, its own, and the text after it."""
        twin, line = self.twin[node], self.lines[self.span(node)[0]].encode()
        start, end = twin.col_offset, twin.end_col_offset
        return line[:start].decode(), line[start:end].decode(), line[end:].decode()

    def edit(self, slip: str, culprit: Any, start: int, end: int, new: list[str]) -> Edit:
        """Put new lines in place of a slice."""
        text = "\n".join([*self.lines[:start], *new, *self.lines[end:]])
        return Edit(slip, culprit, self.run.program, self.source, text)


def _sort_of(value: object) -> str:
    if isinstance(value, list | tuple | range):
        return "list"
    if isinstance(value, int | float) and not isinstance(value, bool):
        return "number"
    if value is random:  # the module is often mistaken for the dice
        return "Random"
    return "function" if callable(value) else type(value).__name__
