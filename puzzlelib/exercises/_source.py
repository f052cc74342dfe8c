"""Turn a solution into text that runs when pasted into a lesson.

It brings the imports, constants and helpers that it uses from its module, keeps its comments,
and loses its decorator and type annotations, which the course does not teach.
"""

import ast
import functools
import inspect
import re
import sys
from importlib.util import resolve_name

from ._spec import Function


def solution_source(solution: Function) -> str:
    """The solution, after everything that it needs."""
    source, statements = _module_without_annotations(solution.__module__)
    needed = {solution.__name__}
    while True:
        used = [node for node in statements if needed & _defined_by(node)]
        more = {name for node in used for name in _globals_of(node)} - needed
        if not more:
            break
        needed |= more
    imports, blocks = [], []
    for node in used:
        if isinstance(node, ast.Import | ast.ImportFrom):
            imports.append(_import_line(node, needed))
        else:
            blocks.append("\n".join(source.splitlines()[node.lineno - 1 : node.end_lineno]))
    return "\n\n\n".join(filter(None, ["\n".join(imports), *blocks])) + "\n"


@functools.cache
def _module_without_annotations(module: str) -> tuple[str, list[ast.stmt]]:
    source = inspect.getsource(sys.modules[module])
    lines = source.splitlines()
    annotated = [
        node
        for node in ast.walk(ast.parse(source))
        if isinstance(node, ast.FunctionDef | ast.AnnAssign)
    ]
    for node in sorted(annotated, key=lambda node: -node.lineno):  # from the end: lines move
        first, indent = node.lineno - 1, " " * node.col_offset
        if isinstance(node, ast.FunctionDef):
            last = node.lineno
            while not re.search(r":\s*(#.*)?$", lines[last - 1]):
                last += 1
            for argument in ast.walk(node.args):
                if isinstance(argument, ast.arg):
                    argument.annotation = None
            lines[first:last] = [f"{indent}def {node.name}({ast.unparse(node.args)}):"]
        elif node.value is None:
            del lines[first : node.end_lineno]
        else:
            last = node.annotation.end_lineno or node.lineno
            rest = lines[last - 1].encode()[node.annotation.end_col_offset :].decode()
            lines[first:last] = [f"{indent}{ast.unparse(node.target)}{rest}"]
    source = re.sub(r" *# (type: ignore|noqa).*", "", "\n".join(lines))
    return source, ast.parse(source).body


def _defined_by(node: ast.stmt) -> set[str]:
    if isinstance(node, ast.Import | ast.ImportFrom):
        return {_bound_name(alias) for alias in node.names}
    if isinstance(node, ast.FunctionDef | ast.ClassDef):
        return {node.name}
    if isinstance(node, ast.Assign):
        return {name for target in node.targets for name in _names(target, ast.Store)}
    return set()


def _globals_of(node: ast.stmt) -> set[str]:
    if not isinstance(node, ast.FunctionDef):
        return _names(node, ast.Load)
    parts: list[ast.AST] = [node.args, *node.body]
    local = {name for part in parts for name in _names(part, ast.Store)}
    local |= {item.arg for part in parts for item in ast.walk(part) if isinstance(item, ast.arg)}
    return {name for part in parts for name in _names(part, ast.Load)} - local


def _names(node: ast.AST, use: type[ast.expr_context]) -> set[str]:
    found = (item for item in ast.walk(node) if isinstance(item, ast.Name))
    return {name.id for name in found if isinstance(name.ctx, use)}


def _bound_name(alias: ast.alias) -> str:
    return alias.asname or alias.name.partition(".")[0]


def _import_line(node: ast.Import | ast.ImportFrom, needed: set[str]) -> str:
    listed = ", ".join(ast.unparse(alias) for alias in node.names if _bound_name(alias) in needed)
    if isinstance(node, ast.Import):
        return f"import {listed}"
    module = resolve_name("." * node.level + (node.module or ""), __package__)
    return f"from {module} import {listed}"
