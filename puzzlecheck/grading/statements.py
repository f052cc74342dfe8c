"""Split a cell into its top-level statements, and see which names each one sets and uses."""

import ast
import functools
import re
import symtable
import warnings
from dataclasses import dataclass

from IPython.core.inputtransformer2 import TransformerManager

_WRAPPING_MAGIC = re.compile(r"\A\s*%%(time|capture|prun)\b.*")
_READS_NAMES_FROM_TEXT = {"get_ipython", "eval", "exec", "globals"}


@dataclass(frozen=True, eq=False)
class Statement:
    """One statement at the top level of a cell."""

    cell_source: str  # as plain Python
    index: int
    node: ast.stmt
    text: str  # without comments or layout
    binds: set[str]
    uses: set[str]

    @property
    def source(self) -> str:
        """Its lines as they were written, with any decorators."""
        first = min(node.lineno for node in [self.node, *getattr(self.node, "decorator_list", [])])
        return "\n".join(self.cell_source.split("\n")[first - 1 : self.node.end_lineno])

    @property
    def is_import(self) -> bool:
        return isinstance(self.node, ast.Import | ast.ImportFrom)

    @property
    def is_definition(self) -> bool:
        return isinstance(self.node, ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef)


@functools.lru_cache(maxsize=256)  # a class hands in the same cells many times over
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
    # Some faults, such as a stray `return`, show only on compiling.
    compile(ast.Module([node], []), "<cell>", "exec", ast.PyCF_ALLOW_TOP_LEVEL_AWAIT)
    text = ast.unparse(node)
    scopes = [symtable.symtable(re.sub(r"\b(async|await) ", "", text), "<cell>", "exec")]
    for scope in scopes:
        scopes += scope.get_children()
    names = [name for scope in scopes for name in scope.get_symbols() if name.is_global()]
    binds = {name.get_name() for name in names if name.is_assigned() or name.is_imported()}
    uses = {name.get_name() for name in names if name.is_referenced()}
    uses |= binds & set(re.findall(r"(\w+) \S+= ", text))  # as in `count += 1`
    if isinstance(node, ast.Delete):
        binds = set()
    if uses & _READS_NAMES_FROM_TEXT:
        uses.update(re.findall(r"\w+", text.replace("\\n", " ")))
    return Statement(source, index, node, text, binds, uses)
