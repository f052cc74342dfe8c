"""Split a cell into its top-level statements, and see which names each one touches."""

import ast
import dis
import functools
import re
import warnings
from collections.abc import Iterator
from dataclasses import dataclass
from types import CodeType

from IPython.core.inputtransformer2 import TransformerManager

from ..checking import is_starter

_DEFINITIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)
_WRAPPING_MAGIC = re.compile(r"\A\s*%%(time|capture|prun)\b.*")
_READS_NAMES_FROM_TEXT = {"get_ipython", "eval", "exec", "globals"}
# Checks, live boards, shell commands, installs and timings: no answer is made by one.
_BESIDE_THE_POINT = re.compile(
    r"(?!exec\().*\bExercise\(|get_ipython\(\)\.(system\(|run_\w+_magic\('"
    r"(pip|conda|mamba|uv|bash|sh|timeit|matplotlib|debug|pinfo2?)')"
)


@dataclass(frozen=True)
class Statement:
    """One statement at the top level of a cell."""

    cell_source: str  # as plain Python
    index: int
    line: int
    text: str  # without comments or layout
    binds: frozenset[str]
    uses: frozenset[str]
    is_import: bool
    is_definition: bool
    is_starter: bool  # an answer that is still only a docstring and `...`
    is_beside_the_point: bool

    @property
    def is_main_part(self) -> bool:
        """Would Python skip it when it imports a file?"""
        return bool(re.match(r"if (__name__ == '__main__'|'__main__' == __name__)", self.text))


@functools.lru_cache(maxsize=1024)  # a class hands in the same cells many times over
def split(cell: str) -> tuple[Statement, ...]:
    """The statements of a cell, or a SyntaxError if Jupyter would run none of them."""
    with warnings.catch_warnings(action="ignore"):
        try:
            transformer = TransformerManager()  # type: ignore[no-untyped-call]
            source = transformer.transform_cell(_WRAPPING_MAGIC.sub("", cell))
            nodes = ast.parse(source).body
            return tuple(_describe(node, source, index) for index, node in enumerate(nodes))
        except SyntaxError:
            raise
        except Exception as error:  # such as a null byte, or brackets nested too deep
            raise SyntaxError(f"Python cannot read this cell ({type(error).__name__})") from None


def _describe(node: ast.stmt, source: str, index: int) -> Statement:
    code = compile(ast.Module([node], []), "<cell>", "exec", ast.PyCF_ALLOW_TOP_LEVEL_AWAIT)
    binds = {step.argval for step in dis.get_instructions(code) if step.opcode in _BINDS}
    uses = set()
    for step in _instructions(code):
        if step.opcode in _READS:
            uses.add(step.argval)
        elif step.opcode in _BINDS_FROM_INSIDE:
            binds.add(step.argval)
    text = ast.unparse(node)
    if uses & _READS_NAMES_FROM_TEXT:
        uses.update(re.findall(r"\w+", text.replace("\\n", " ")))
    return Statement(
        source,
        index,
        node.lineno,
        text,
        frozenset(binds),
        frozenset(uses),
        is_import=isinstance(node, ast.Import | ast.ImportFrom),
        is_definition=isinstance(node, _DEFINITIONS),
        is_starter=_is_starter(node, code),
        is_beside_the_point=isinstance(node, ast.Expr) and bool(_BESIDE_THE_POINT.match(text)),
    )


def _instructions(code: CodeType) -> Iterator[dis.Instruction]:
    yield from dis.get_instructions(code)
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _instructions(constant)


def _opcodes(sample: str) -> set[int]:
    """The instructions with which this Python treats `x`. Their names change between versions."""
    steps = _instructions(compile(sample, "<sample>", "exec"))
    return {step.opcode for step in steps if step.argval == "x"}


_BINDS = _opcodes("x = 0")
_BINDS_FROM_INSIDE = _opcodes("def f(): global x; x = 0")
_READS = _opcodes("print(x, lambda: x)")


def _is_starter(node: ast.stmt, code: CodeType) -> bool:
    if isinstance(node, ast.ClassDef) and node.name.startswith("my_"):
        return all(isinstance(item, ast.Expr | ast.Pass) for item in node.body)
    is_answer = isinstance(node, ast.FunctionDef) and node.name.startswith("my_")
    return is_answer and any(map(is_starter, code.co_consts))
