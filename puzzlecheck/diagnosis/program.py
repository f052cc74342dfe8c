"""The learner's function and helpers as syntax trees, which can be edited and run again."""

import __future__

import ast
import builtins
import contextlib
import functools
import inspect
import linecache
import warnings
from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path
from types import CodeType, FunctionType
from typing import Any, NamedTuple

from ..cards.listing import Listing
from ..places import Place
from ..recognising import codes_in, fingerprint, is_lessons
from ..spec import Function
from ..values import copied

_MOST_NODES = 3_000
_EMPTY_FUNCTION = ast.parse("def _(): pass").body[0]


@dataclass(eq=False)
class Source:
    """One function of the learner's."""

    function: FunctionType
    tree: ast.FunctionDef
    lines: list[str]  # of its whole cell or file
    is_cached: bool

    def listing(self, marked: int) -> Listing:
        first, last = self.tree.lineno, self.tree.end_lineno
        return Listing(self.function.__name__, first, self.lines[first - 1 : last], marked)

    def compile(self, definition: ast.stmt | str) -> CodeType:
        """The function's definition, or another in its place, ready to run."""
        module = definition if isinstance(definition, str) else ast.Module([definition], [])
        file, flags = self.function.__code__.co_filename, __future__.annotations.compiler_flag
        code: CodeType = compile(module, file, "exec", flags, dont_inherit=True)
        return code


class Program:
    """The answer, then each function of the learner's that it uses."""

    def __init__(self, sources: list[Source], names: dict[str, Any]) -> None:
        self.sources = sources
        self.names = names  # what its code takes from the notebook
        self.nodes = {node: source for source in sources for node in ast.walk(source.tree)}
        data = {name: item for name, item in names.items() if isinstance(item, list | dict | set)}
        self._small = [name for name in data if len(data[name]) < 2_000]
        self._compiled = {source: source.compile(source.tree) for source in sources}
        inner = {name: inspect.unwrap(value) for name, value in names.items() if callable(value)}
        self._called = {
            source: [name for name in inner if inner[name] is source.function] for source in sources
        }

    @classmethod
    def read(cls, answer: Function, lesson: Path | None) -> "Program | None":
        """None if there is no source to read."""
        main = read_source(answer)
        if main is None or is_lessons(main.function.__code__, lesson):
            return None
        sources, names = [main], dict[str, Any]()
        for source in sources:
            for name, value in names_used(source.function).items():
                names[name] = value
                inner = inspect.unwrap(value) if callable(value) else None
                if (
                    isinstance(inner, FunctionType)
                    and inner.__globals__ is main.function.__globals__
                    and all(inner is not known.function for known in sources)
                    and not is_lessons(inner.__code__, lesson)
                    and (helper := read_source(value))
                ):
                    sources.append(helper)
        try:
            program = cls(sources, names)
        except SyntaxError:  # a `nonlocal` means nothing without the function around it
            return None
        return program if len(program.nodes) <= _MOST_NODES else None

    def source_at(self, place: Place) -> Source | None:
        """The function that holds a line of running code."""
        code, line = place
        for source in self.sources:
            same_file = source.function.__code__.co_filename == code.co_filename
            if same_file and source.tree.lineno <= line <= (source.tree.end_lineno or 0):
                return source
        return None

    def build(self, changed: dict[Source, Any] | None = None, **extras: Function) -> Function:
        """A new answer with some definitions and names replaced. The notebook's data is copied."""
        namespace = self.names | {name: copied(self.names[name]) for name in self._small}
        namespace |= {"__builtins__": builtins, "__name__": "answer", **extras}
        for source in reversed(self.sources):
            other = (changed or {}).get(source)
            made: dict[str, Function] = {}  # apart, since its own name may stand for something else
            exec(source.compile(other) if other else self._compiled[source], namespace, made)
            function = made[source.tree.name]
            function = functools.cache(function) if source.is_cached else function
            namespace |= dict.fromkeys(self._called[source], function) | extras
        return function


class Edit(NamedTuple):
    """Other text for one function of a program. `culprit` is what the card would point at."""

    slip: str
    culprit: Any
    program: Program
    source: Source
    text: str

    def answer(self) -> Function | None:
        """The edited answer, or None if that is not Python."""
        try:
            return self.program.build({self.source: self.text})
        except Exception:  # such as `break` outside a loop, or a default that cannot be worked out
            return None

    def result(self) -> Program:
        """The edited program, to be read and edited again."""
        tree: Any = ast.parse(self.text).body[0]
        new = replace(self.source, tree=tree, lines=self.text.split("\n"))
        sources = [new if old is self.source else old for old in self.program.sources]
        return Program(sources, self.program.names)


def names_used(function: FunctionType) -> dict[str, Any]:
    """What a function takes from its notebook, or from the function around it."""
    used = [name for code in codes_in(function.__code__) for name in code.co_names]
    if source := read_source(function):  # `co_names` has attributes too, but no default's names
        local = {*function.__code__.co_varnames, *function.__code__.co_cellvars}
        names = [node.id for line in source.tree.body for node in nodes_of(ast.Name, line)]
        used = [name for name in names if name in used and name not in local]
        defaults = filter(None, [*source.tree.args.defaults, *source.tree.args.kw_defaults])
        used += [node.id for default in defaults for node in nodes_of(ast.Name, default)]
    found = {name: function.__globals__[name] for name in used if name in function.__globals__}
    for name, cell in zip(function.__code__.co_freevars, function.__closure__ or (), strict=True):
        with contextlib.suppress(ValueError):  # not given a value yet
            found[name] = cell.cell_contents
    return found


def read_source(callable_: Function) -> Source | None:
    """A function's own text and tree, if they can be found and are those that it was made from."""
    function = inspect.unwrap(callable_)
    if not isinstance(function, FunctionType):
        return None
    code = function.__code__
    lines = linecache.getlines(code.co_filename, function.__globals__)
    text = "".join(line.rstrip("\r\n") + "\n" for line in lines)
    nodes, codes = _definitions(text)
    matches = [
        node
        for node in nodes
        if getattr(node, "name", "<lambda>") == code.co_name
        if [*getattr(node, "decorator_list", []), node][0].lineno == code.co_firstlineno
    ]
    if len(matches) != 1 or (code.co_firstlineno, fingerprint(code)) not in codes:
        return None
    tree = changed_copy(matches[0], decorator_list=[])
    if isinstance(tree, ast.Lambda):
        body = [ast.copy_location(ast.Return(tree.body), tree.body)]
        tree = ast.copy_location(changed_copy(_EMPTY_FUNCTION, args=tree.args, body=body), tree)
    return Source(function, tree, text.split("\n"), hasattr(callable_, "cache_info"))


@functools.lru_cache(maxsize=32)
def _definitions(text: str) -> tuple[list[Any], set[object]]:
    """Each function in some source, and the first line and fingerprint of each once compiled."""
    try:
        with warnings.catch_warnings(action="ignore"):
            tree = ast.parse(text)
            made = compile(tree, "", "exec", ast.PyCF_ALLOW_TOP_LEVEL_AWAIT, dont_inherit=True)
    except (SyntaxError, ValueError, RecursionError):
        return [], set()
    for node in nodes_of(ast.Return, tree):  # so that a bare one has a value to record
        node.value = node.value or ast.copy_location(ast.Constant(None), node)
    for node in filter(ast.get_docstring, nodes_of(ast.FunctionDef | ast.ClassDef, tree)):
        node.body = node.body[1:] or [ast.copy_location(ast.Pass(), node)]
    codes: set[object] = {(code.co_firstlineno, fingerprint(code)) for code in codes_in(made)}
    return list(nodes_of(ast.FunctionDef | ast.Lambda, tree)), codes


def nodes_of(kind: Any, node: ast.AST) -> Iterator[Any]:
    return (part for part in ast.walk(node) if isinstance(part, kind))


def last_statement(node: ast.AST) -> Any:
    return max(nodes_of(ast.stmt, node), key=lambda statement: statement.lineno)


def changed_copy(node: Any, **fields: Any) -> Any:
    """A node like this one, at the same line, with some other parts."""
    twin = ast.AST.__new__(type(node))
    twin.__dict__.update(node.__dict__, **fields)
    return twin
