"""Run a program on its failing input, and note the value of every expression on the way."""

import ast
from collections.abc import Callable, Container, Iterator, Sequence
from typing import Any, NamedTuple

from .. import guard
from ..judging import Examination, fixed_luck
from ..spec import Function, Question
from ..values import unchanged
from .meter import Meter
from .program import Program, changed_copy

Tap = Callable[[Any, Any], Any]  # given an expression and its value, it gives the value to use

_TAP = "_tap_the_value"
KEPT = 20  # of an expression's first values, and as many of its last
_NOT_VALUES = (ast.Starred, ast.Slice, ast.FormattedValue)
_NOT_RUN = {"annotation", "returns", "pattern", "format_spec", "defaults", "kw_defaults"}


class Finding(NamedTuple):
    """A fact about the learner's code, and the place that it is about."""

    node: Any
    words: str


class Recording:
    """What a program did for some questions, of which the last is the one that matters most."""

    def __init__(
        self,
        program: Program,
        examination: Examination,
        questions: Sequence[Question],
        meter: Meter,
        *,
        watch_arguments: bool = False,
    ) -> None:
        self.program = program
        self.is_trial = examination.spec.trial is not None
        self.source = program.nodes
        self.parent: dict[ast.AST, Any] = {
            part: node for node in self.source for part in ast.iter_child_nodes(node)
        }
        self.values: dict[ast.AST, list[Any]] = {}
        self.moment: dict[ast.AST, int] = {}  # when it was last worked out
        self.first_row: dict[ast.AST, list[Any]] = {}  # of what a `*` made, as it was then
        self.clock = 0
        self.latest: Any = None
        self.spoiler: Any = None  # the statement that changed an argument
        self._watched: tuple[Any, Any] | None = None
        built = tapped(program, self._note)

        def noted(*arguments: Any) -> Any:
            self._watched = (question.arguments, arguments) if watch_arguments else None
            try:
                return built(*arguments)
            finally:
                self._look_at_arguments()

        with fixed_luck(built):
            for question in questions:
                self.attempt, self.failure = examination.attempt(noted, question.again(), meter)
        if not (self.failure or self.is_trial):
            self.failure = examination.judge(self.attempt)
        self.crash = (self.failure and self.failure.crash) or guard.Outcome()
        self.reason, self.is_endless = self.crash.reason, self.crash.label == guard.ENDLESS
        self._ran = {outer for node in self.values for outer in self.around(node)}

    def ran(self, node: ast.AST) -> bool:
        """Was any part of this worked out?"""
        return node in self._ran

    def crashed_at(self, node: Any) -> bool:
        """Did an error come by way of this node's line?"""
        return any(line == node.lineno for _, line in self.crash.places)

    def last(self, node: ast.AST) -> Any:
        """The last value of an expression, or `...` if it never had one."""
        return self.values[node][-1] if node in self.values else ...

    def line(self, node: Any) -> str:
        return self.source[node].lines[int(node.lineno) - 1]

    def quote(self, node: Any) -> str:
        """A piece of the code as the learner wrote it, marked as code."""
        own = self.line(node).encode()[node.col_offset : node.end_col_offset].decode()
        text = own if node.lineno == node.end_lineno else ast.unparse(node)
        return f"`{text if len(text) < 60 else text[:57] + '...'}`"

    def around(self, node: ast.AST) -> Iterator[Any]:
        """The node, then each that holds it, as far as the function that it is in."""
        yield node
        while node in self.parent and not isinstance(node, ast.FunctionDef):
            node = self.parent[node]
            yield node

    def statement(self, node: ast.AST) -> Any:
        return next((item for item in self.around(node) if isinstance(item, ast.stmt)), node)

    def uses_of(self, name: ast.Name) -> list[Any]:
        return [node for node in self.source if getattr(node, "id", None) == name.id]

    def origin_of(self, node: Any) -> Any:
        """A variable that is set once and read once only passes on what it was given."""
        uses = self.uses_of(node) if isinstance(node, ast.Name) else []
        match [self.parent[use] for use in uses if use is not node]:
            case [ast.Assign([ast.Name(name)], value)] if name == node.id:
                return value
        return node

    def _note(self, node: ast.AST, value: Any) -> Any:
        if self._watched:
            self._look_at_arguments()
        values = self.values.setdefault(node, [])
        values.append(value)
        del values[KEPT:-KEPT]
        if type(value) is list and type(node) is ast.BinOp and value and type(value[0]) is list:
            self.first_row[node] = value[0].copy()
        self.clock += 1
        self.moment[node], self.latest = self.clock, node
        return value

    def _look_at_arguments(self) -> None:
        if self._watched and not unchanged(*self._watched):
            self.spoiler, self._watched = self.statement(self.latest), None


def tapped(program: Program, tap: Tap, only: Container[ast.AST] | None = None) -> Function:
    """A copy in which the value of each expression, or of only some, goes by way of `tap`."""
    nodes: list[ast.AST] = []

    def with_taps(node: Any, is_value: bool = True) -> Any:
        if isinstance(node, list):
            return [with_taps(item, is_value) for item in node]
        if not isinstance(node, ast.AST) or not node._fields:
            return node
        fields = {
            field: with_taps(value, not isinstance(node, ast.JoinedStr))
            for field, value in ast.iter_fields(node)
            if field not in _NOT_RUN
        }
        twin = changed_copy(node, **fields)
        if not (is_value and has_a_value(node) and (only is None or node in only)):
            return twin
        nodes.append(node)
        parts = ast.Name(_TAP, ast.Load()), ast.Constant(len(nodes) - 1)
        name, index = (ast.copy_location(part, node) for part in parts)
        return ast.copy_location(ast.Call(name, [index, twin], []), node)

    trees = {source: with_taps(source.tree, is_value=False) for source in program.sources}
    return program.build(trees, **{_TAP: lambda index, value: tap(nodes[index], value)})


def has_a_value(node: ast.AST) -> bool:
    is_read = isinstance(getattr(node, "ctx", ast.Load()), ast.Load)
    is_slices = any(isinstance(part, ast.Slice) for part in getattr(node, "elts", []))
    return isinstance(node, ast.expr) and is_read and not (is_slices or type(node) in _NOT_VALUES)
