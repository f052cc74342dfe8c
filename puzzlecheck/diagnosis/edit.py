"""What an edit is, and the tools for writing one."""

import ast
import contextlib
import functools
import random
from collections.abc import Iterator
from typing import Any, NamedTuple

from .program import changed_copy
from .recording import Recording

# The likelier slips come first, so that of two edits that pass, the more natural one is found.
SLIPS = {
    "result": "Look at what becomes of the value that it works out.",
    "remove": "`remove` takes out the first item that is equal, wherever that stands.",
    "unused": "Look at the names in it.",
    "range": "Look at how far the loop goes.",
    "jump": "Look at when the loop goes on, and when it stops.",
    "comparison": "Look at the comparison.",
    "operator": "Look at the arithmetic.",
    "size": "Look for a value that is too large or too small.",
    "logic": "Look at how its conditions are joined.",
    "keyword": "Look at the word that it starts with.",
    "name": "Look at the names in it.",
    "number": "Look at the numbers in it.",
    "indentation": "Look at its indentation.",
    "order": "Look at the order of its parts.",
    "call": "Look at the call.",
    "brackets": "Look at the brackets.",
    "by one": "Look for a value that should be one more or one less.",
    "place": "Look at where it stands among the other lines.",
    "value": "Look at the value that it uses.",
    "condition": "Look at the condition.",
    "purpose": "Look at what it does, and when.",
    "missing": "Look for a step that is missing beside it.",
}
STRAINED = {"size", "by one", "value", "condition", "purpose", "missing"}  # may pass by accident
_OPERATORS: list[list[Any]] = [
    [ast.Lt, ast.LtE, ast.Gt, ast.GtE, ast.Eq, ast.NotEq],
    [ast.In, ast.NotIn, ast.Eq, ast.NotEq],
    [ast.Is, ast.IsNot, ast.Eq, ast.NotEq],
    [ast.Add, ast.Sub, ast.Mult, ast.FloorDiv, ast.Mod, ast.Div],
]


class Edit(NamedTuple):
    """Give one field of a node another value. `culprit` is what the card would point at."""

    slip: str
    culprit: Any
    owner: ast.AST
    field: str
    value: Any

    @contextlib.contextmanager
    def applied(self) -> Iterator[None]:
        before = getattr(self.owner, self.field)
        setattr(self.owner, self.field, self.value)
        try:
            yield
        finally:
            setattr(self.owner, self.field, before)


def written(template: str, **parts: Any) -> Any:
    """The tree of an expression or statement, with these parts in place of the names."""
    return filled(_parsed(template), parts)


def filled(node: Any, parts: dict[str, Any]) -> Any:
    """A copy of some code, with these parts in place of the names."""
    if isinstance(node, list):
        return [filled(item, parts) for item in node]
    if isinstance(node, ast.Name) and node.id in parts:
        part = parts[node.id]
        return changed_copy(part, ctx=node.ctx) if hasattr(part, "ctx") else part
    if not isinstance(node, ast.AST) or not node._fields:
        return node
    return changed_copy(node, **{key: filled(item, parts) for key, item in ast.iter_fields(node)})


@functools.lru_cache(maxsize=1024)
def _parsed(template: str) -> ast.AST:
    statement = ast.parse(template).body[0]
    return statement.value if isinstance(statement, ast.Expr) else statement


class Scope:
    """The variables of one function, and the sorts of value that each held."""

    def __init__(self, run: Recording, function: ast.AST) -> None:
        self.run = run
        nodes = list(ast.walk(function))
        self.sorts: dict[str, set[str]] = {}
        for node in nodes:
            if isinstance(node, ast.arg):
                self.sorts[node.arg] = set()
            elif isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store):
                self.sorts[node.id] = set()
        for node in nodes:
            if isinstance(node, ast.Name) and node.id in self.sorts:
                self.sorts[node.id] |= self.sorts_of(node)
        self.unread = self.sorts.keys() - {
            node.id for node in nodes if isinstance(node, ast.Name) and type(node.ctx) is ast.Load
        }
        constants = [node for node in nodes if isinstance(node, ast.Constant)]
        texts = [node.value for node in constants if isinstance(node.value, str)]
        self.texts = list(dict.fromkeys(text for text in texts if len(text) < 12))

    def sorts_of(self, node: ast.AST) -> set[str]:
        """Empty if the node never had a value."""
        return set(map(sort_of, self.run.values.get(node, ())))

    def named(self, *sorts: str) -> list[str]:
        """The variables that may be of one of these sorts. With none, all of them."""
        return [name for name, own in self.sorts.items() if not sorts or not own or own & {*sorts}]


def sort_of(value: object) -> str:
    if isinstance(value, list | tuple | range):
        return "list"
    if isinstance(value, int | float) and not isinstance(value, bool):
        return "number"
    if value is random:  # the module is often mistaken for the dice
        return "Random"
    return "function" if callable(value) else type(value).__name__


def other_operators(operator: ast.AST) -> list[Any]:
    """The operators that are mistaken for this one."""
    if isinstance(operator, ast.BitXor | ast.Pow):
        return [ast.Mult()] + [ast.Pow()] * isinstance(operator, ast.BitXor)
    kinds = [kind for group in _OPERATORS if type(operator) in group for kind in group]
    unwanted = (type(operator), ast.Is, ast.IsNot)
    return [kind() for kind in dict.fromkeys(kinds) if kind not in unwanted]
