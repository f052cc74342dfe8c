"""Notice code that is the same as other code. The teacher judges it: it costs no mark."""

import ast
import contextlib
import functools
import re
from collections import defaultdict
from collections.abc import Iterator, Sequence

from ..solution import solution_source
from .exercises import answer_name, course, spec_of
from .finding import listed
from .marks import Marks
from .planning import shipped_statements
from .reading import Submission
from .statements import Statement, split


def add_remarks(marks: Sequence[Marks]) -> None:
    """Say which right answers were there to be copied, and which files are the same."""
    alike = defaultdict(list)
    for row in marks:
        if not row.file.is_project:  # its brief says to copy the functions in
            row.remarks += _copied_answers(row)
        if any(verdict.attempted for verdict in row.verdicts.values()):
            alike[tuple(_code_of(row.file))].append(row)
    for rows in alike.values():
        for row in rows:
            if others := [other.file.name for other in rows if other is not row]:
                row.remarks.append(f"Has the same code as {listed(others)}.")


def _code_of(file: Submission) -> Iterator[str]:
    """Without comments or layout, so that a name in a comment makes no difference."""
    for part in [file, *file.helpers.values()]:
        for source in part.cells.values():
            try:
                yield from [statement.text for statement in split(source)]
            except SyntaxError:
                yield source


def _copied_answers(row: Marks) -> Iterator[str]:
    statements: list[Statement] = []
    for part in [*row.file.helpers.values(), row.file]:
        for source in part.cells.values():
            with contextlib.suppress(SyntaxError):
                statements += [item for item in split(source) if not item.is_starter]
    for name, verdict in row.verdicts.items():
        answers = [item for item in statements if answer_name(name) in item.binds]
        is_written = verdict.passed and answers
        if is_written and (seen := _known_answers(name).get(_essence(answers[-1].text))):
            yield f"{answer_name(name)} is the same as {seen}."


@functools.cache
def _known_answers(exercise: str) -> dict[str, str]:
    """What a student could have seen, in words, by its essence."""
    known = {
        _essence(text): f"the lesson's `{min(statement.binds)}`"
        for text, statement in shipped_statements(course().get(exercise)).items()
        if statement.is_definition
    }
    with contextlib.suppress(SyntaxError):  # a teacher's may use a value that cannot be typed
        if solution := solution_source(spec_of(exercise).solver()):
            known[_essence(solution)] = "the shown solution"
    return known


def _essence(source: str) -> str:
    """The last definition, without its name, docstring and imports, which copying may change."""
    node = ast.parse(source).body[-1]
    if not isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef):
        return source
    body = node.body[ast.get_docstring(node) is not None :]
    node.body = [item for item in body if not isinstance(item, ast.Import | ast.ImportFrom)]
    return re.sub(rf"\b{node.name}\b", "", ast.unparse(node))
