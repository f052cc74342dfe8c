"""Python's traps. Each is named only from what the code says and what a run of it showed."""

import ast

from ..recording import Finding, Recording
from .expressions import comparison_trap, value_trap
from .loops import loop_trap
from .sharing import sharing_trap
from .statements import statement_trap


def traps_in(run: Recording) -> list[Finding]:
    """Each trap that the failing run went through, the surest kinds first."""
    nodes = [node for node in run.source if isinstance(node, ast.stmt | ast.expr)]
    # That a `return` is never reached may be the very trap.
    nodes = [n for n in nodes if run.ran(n) or run.crashed_at(n) or isinstance(n, ast.Return)]
    nodes.sort(key=lambda node: node.lineno)
    kinds = (value_trap, statement_trap, loop_trap, sharing_trap, comparison_trap)
    return [Finding(node, words) for kind in kinds for node in nodes if (words := kind(node, run))]
