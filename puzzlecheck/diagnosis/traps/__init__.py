"""Python's traps. Each is named only from what the code says and what a run of it showed."""

import ast
from collections.abc import Callable

from ..recording import Recording
from . import expressions, loops, sharing, statements
from .finding import Finding, nodes_of
from .sharing import memory_in

__all__ = ["Finding", "memory_in", "nodes_of", "traps_in"]

_TRAPS: list[Callable[[ast.AST, Recording], Finding | None]] = [
    expressions.small_letter,
    statements.kept_none,
    expressions.not_called,
    statements.idle_statement,
    expressions.always_true,
    statements.hidden_built_in,
    expressions.power_mark,
    expressions.missing_f,
    loops.one_pass,
    loops.empty_countdown,
    expressions.true_division,
    statements.half_swap,
    sharing.no_real_copy,
    loops.changed_while_looping,
    loops.loop_variable_set,
    sharing.shared_list,
    expressions.never_equal,
    expressions.joined_pairs,
    statements.dropped_result,
]


def traps_in(run: Recording) -> list[Finding]:
    """Each trap that the failing run went through, the surest kinds first."""
    nodes = [node for _, node in run.program.walk() if isinstance(node, ast.stmt | ast.expr)]
    nodes = sorted(
        (node for node in nodes if run.ran(node) or _is_unknown(node, run)),
        key=lambda node: node.lineno,
    )
    return [found for trap in _TRAPS for node in nodes if (found := trap(node, run))]


def _is_unknown(node: ast.AST, run: Recording) -> bool:
    return isinstance(node, ast.Name) and run.crashed_at(node)
