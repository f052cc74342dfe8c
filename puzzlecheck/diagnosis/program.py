"""The learner's function and helpers as syntax trees, which can be edited and run again."""

import __future__

import ast
import builtins
import functools
import inspect
import linecache
import warnings
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path
from types import CodeType, FunctionType
from typing import Any

from ..cards.listing import Listing
from ..places import Place
from ..recognising import codes_in, fingerprint, is_lessons
from ..spec import Function
from ..values import copied

_MOST_NODES = 3_000


@dataclass(eq=False)
class Source:
    """One function of the learner's."""

    function: FunctionType
    tree: ast.FunctionDef | ast.Lambda
    lines: list[str]  # of its whole cell or file
    is_cached: bool

    def listing(self, marked: int) -> Listing:
        first = self.tree.lineno
        return Listing(
            self.function.__name__, first, self.lines[first - 1 : self.tree.end_lineno], marked
        )

    def compile(self, tree: ast.AST) -> CodeType:
        """The function's definition, or another in its place, ready to run."""
        body: Any = tree
        if isinstance(tree, ast.Lambda):
            name = ast.copy_location(ast.Name(self.function.__name__, ast.Store()), tree)
            body = ast.copy_location(ast.Assign([name], tree), tree)
        flags = __future__.annotations.compiler_flag
        file = self.function.__code__.co_filename
        code: CodeType = compile(ast.Module([body], []), file, "exec", flags, dont_inherit=True)
        return code


class Program:
    """The answer, then each function of the learner's that it uses."""

    def __init__(self, sources: list[Source], names: dict[str, Any]) -> None:
        self.sources = sources
        self.names = names  # what its code takes from the notebook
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
        if sum(1 for source in sources for _ in ast.walk(source.tree)) > _MOST_NODES:
            return None
        try:
            return cls(sources, names)
        except SyntaxError:  # a `nonlocal` means nothing without the function around it
            return None

    def walk(self) -> Iterator[tuple[Source, ast.AST]]:
        for source in self.sources:
            yield from ((source, node) for node in ast.walk(source.tree))

    def source_at(self, place: Place) -> Source | None:
        """The function that holds a line of running code."""
        code, line = place
        for source in self.sources:
            same_file = source.function.__code__.co_filename == code.co_filename
            if same_file and source.tree.lineno <= line <= (source.tree.end_lineno or 0):
                return source
        return None

    def build(
        self, changed: dict[Source, ast.AST] | None = None, **extras: Callable[..., Any]
    ) -> Function:
        """A new answer with some trees and names replaced, and copies of the notebook's data."""
        namespace = {name: _private(value) for name, value in self.names.items()}
        namespace |= {"__builtins__": builtins, "__name__": "answer", **extras}
        for source in reversed(self.sources):
            tree = (changed or {}).get(source)
            made: dict[str, Function] = {}  # apart, since its own name may stand for something else
            exec(source.compile(tree) if tree else self._compiled[source], namespace, made)
            function = made[getattr(source.tree, "name", source.function.__name__)]
            function = functools.cache(function) if source.is_cached else function
            namespace |= dict.fromkeys(self._called[source], function) | extras
        return function


def _private(value: Any) -> Any:
    is_small = isinstance(value, list | dict | set) and len(value) < 2_000
    return copied(value) if is_small else value


def names_used(function: FunctionType) -> dict[str, Any]:
    """What a function takes from its notebook, or from the function around it."""
    used = [name for code in codes_in(function.__code__) for name in code.co_names]
    source = read_source(function)
    if source:  # `co_names` has attributes too, but not what a default argument uses
        local = {*function.__code__.co_varnames, *function.__code__.co_cellvars}
        defaults = [*source.tree.args.defaults, *filter(None, source.tree.args.kw_defaults)]
        body = source.tree.body if isinstance(source.tree.body, list) else [source.tree.body]
        used = [name for name in _names_in(body) if name in used and name not in local]
        used += _names_in(defaults)
    found = {name: function.__globals__[name] for name in used if name in function.__globals__}
    for name, cell in zip(function.__code__.co_freevars, function.__closure__ or (), strict=True):
        try:
            found[name] = cell.cell_contents
        except ValueError:  # not given a value yet
            continue
    return found


def _names_in(nodes: list[Any]) -> list[str]:
    return [item.id for node in nodes for item in ast.walk(node) if isinstance(item, ast.Name)]


def read_source(callable_: Function) -> Source | None:
    """A function's own text and tree, if they can be found and are those that it was made from."""
    function = inspect.unwrap(callable_)
    if not isinstance(function, FunctionType):
        return None
    code = function.__code__
    lines = linecache.getlines(code.co_filename, function.__globals__)
    text = "".join(line.rstrip("\r\n") + "\n" for line in lines)
    matches = [
        node
        for node, made in _definitions(text)
        if made.co_firstlineno == code.co_firstlineno and fingerprint(made) == fingerprint(code)
    ]
    if len(matches) != 1:
        return None
    tree = _fresh(matches[0])
    tree.decorator_list = []
    return Source(function, tree, text.split("\n"), hasattr(callable_, "cache_info"))


@functools.lru_cache(maxsize=32)
def _definitions(text: str) -> list[tuple[ast.AST, CodeType]]:
    """Each function in some source, with the code that it compiles to."""
    with warnings.catch_warnings(action="ignore"):
        try:
            tree = ast.parse(text)
            flags = ast.PyCF_ALLOW_TOP_LEVEL_AWAIT
            codes = list(codes_in(compile(tree, "", "exec", flags, dont_inherit=True)))
        except (SyntaxError, ValueError, RecursionError):
            return []
    found: list[tuple[ast.AST, CodeType]] = []
    for node in ast.walk(tree):
        if isinstance(node, ast.FunctionDef | ast.Lambda):
            first = min(item.lineno for item in [node, *getattr(node, "decorator_list", [])])
            name = getattr(node, "name", "<lambda>")
            found += [
                (node, code)
                for code in codes
                if (code.co_name, code.co_firstlineno) == (name, first)
            ]
    return found


def _fresh(node: Any) -> Any:
    """A copy to edit, in which a bare `return` has its None."""
    if isinstance(node, list):
        return list(map(_fresh, node))
    if not isinstance(node, ast.AST):
        return node
    twin = changed_copy(node, **{field: _fresh(value) for field, value in ast.iter_fields(node)})
    if isinstance(twin, ast.Return) and twin.value is None:
        twin.value = ast.copy_location(ast.Constant(None), twin)
    return twin


def changed_copy(node: Any, **fields: Any) -> Any:
    """A node like this one, at the same line, with some other parts."""
    twin = ast.AST.__new__(type(node))
    twin.__dict__.update(node.__dict__, **fields)
    return twin
