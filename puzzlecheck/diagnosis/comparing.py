"""Find a faulty line that no small edit mends, by asking "what if?" of the answer's values.

What if this expression had the values of one in the solution? What if this test went the other way?
"""

import ast
import contextlib
from typing import Any

from ..spec import Question
from ..values import contents_of, copied, plain, size
from .jury import ANSWERED, RIGHT, Jury
from .meter import OutOfSteps
from .program import Program, nodes_of
from .recording import Finding, Recording, tapped

_Runs = dict[Question, dict[Any, list[Any]]]  # for each input, each value of each expression

_MOST_STEPS_A_RUN = 40_000
_LARGEST_VALUE = 100
_FEWEST_INPUTS = 3
_MOST_FLIPS = 16
_WORKING = ast.Subscript | ast.BinOp | ast.Compare


class Comparison:
    """The runs of an answer on the smaller inputs of a jury's sample."""

    def __init__(self, run: Recording, jury: Jury) -> None:
        self.run, self.jury, spec = run, jury, jury.examination.spec
        self.merits: dict[Question, float] = {}
        self.own: _Runs = {}
        with contextlib.suppress(OutOfSteps):
            # In a trial, a few calls can agree with the solution's by chance.
            for item in () if run.is_trial else jury.sample:
                if jury.meter.limit_for(item) < _MOST_STEPS_A_RUN:
                    merit, values = self._values_of(run.program, item)
                    if merit:  # or it was stopped, and may only have been slow
                        self.merits[item], self.own[item] = merit, values
        self.failing = [question for question in self.own if self.merits[question] < RIGHT]
        self.passing = [question for question in self.own if self.merits[question] == RIGHT]
        self.loans: list[tuple[Any, dict[Question, float]]] = []
        if self.failing and len(self.own) >= _FEWEST_INPUTS and not spec.withheld:
            with contextlib.suppress(OutOfSteps):
                if solution := Program.read(spec.solution, None):
                    self._borrow_from(solution)

    def wrong_value(self, *, only_the_surest: bool) -> Finding | None:
        """The first expression that is made from right values, and does better with others.

        The surest mend every input, and are not just the whole of what is returned.
        """
        has_one_answer = not self.jury.examination.spec.judge  # or likeness to it is no merit
        for site, merits in self.loans:
            mends_all = set(merits.values()) == {RIGHT}
            if only_the_surest and (not mends_all or isinstance(self.run.parent[site], ast.Return)):
                continue
            better = sum(merits[item] > max(self.merits[item], ANSWERED) for item in self.failing)
            if mends_all:
                outcome = "be right on a sample of the"
            elif 2 * better > len(self.failing) and has_one_answer:
                outcome = "do better on most of a sample of failing"
            else:
                continue
            site, parent = self.run.origin_of(site), self.run.parent
            workings = self.run.values.keys() & nodes_of(_WORKING, self.run.statement(site))
            while isinstance(site, ast.Name | ast.Subscript) and parent[site] in workings:
                site = parent[site]  # since the name itself is often the right one
            return Finding(
                site,
                f"With other values in place of {self.run.quote(site)} at line {site.lineno}, your "
                f"function would {outcome} inputs. Look at what is needed there.",
            )
        return None

    def line_of_failures(self) -> Finding | None:
        """The one line that is run by every input that fails, and by no other."""
        found = [
            node
            for node in self.run.source
            if isinstance(node, ast.stmt) and not hasattr(node, "body")
            if any(nodes_of(ast.Name, node))  # a search that gives up is not wrong to say so
            if [item for item, seen in self.own.items() if seen.keys() & ast.walk(node)]
            == self.failing
        ]
        if len(found) != 1 or min(len(self.failing), len(self.passing)) < _FEWEST_INPUTS:
            return None
        fact = f"those that fail all run line {found[0].lineno}, and the others do not"
        return Finding(found[0], f"In a sample of the inputs, {fact}.")

    def wrong_turn(self) -> Finding | None:
        """The last test that mends nearly every failing input by going the other way once."""
        if len(self.failing) < _FEWEST_INPUTS or not self.passing:
            return None
        if type(self.failing[0].expected) is bool:
            return None  # many a test decides a yes or a no, without being at fault
        forks = [node for node in self.run.source if isinstance(node, ast.If | ast.IfExp)]
        with contextlib.suppress(OutOfSteps):
            for test in sorted((fork.test for fork in forks), key=lambda test: -test.lineno):
                if self._flipping_mends(test):
                    return Finding(
                        test,
                        f"If the test at line {test.lineno} goes the other way just once, that "
                        "mends most of a sample of failing inputs. Look at what it tests.",
                    )
        return None

    def _flipping_mends(self, test: ast.expr) -> bool:
        """Does it mend three quarters of the failing inputs?"""
        flips: list[bool] = []  # for each time that the test is met, the last first

        def flip(node: ast.AST, value: Any) -> Any:
            return not value if flips and flips.pop() else value

        def mends(question: Question, turn: int) -> bool:
            flips[:] = [True] + [False] * turn
            return self.jury.merit(function, question, patiently=False) == RIGHT

        function, missed = tapped(self.run.program, flip, only=[test]), 0
        for question in self.failing:
            turns = range(len(self.own[question].get(test, [])))[-_MOST_FLIPS:]
            missed += not any(mends(question, turn) for turn in turns)
            if 4 * missed > len(self.failing):
                return False
        return True

    def _borrow_from(self, solution: Program) -> None:
        """Find each expression that does better, and never worse, with the solution's values."""
        right = {question: self._values_of(solution, question)[1] for question in self.own}
        first, roles = self.failing[0], _roles_in(solution) | _roles_in(self.run.program)
        for seen in (right[first], self.own[first]):
            roles |= {node: "yes or no" for node, values in seen.items() if type(values[0]) is bool}
        known = [_value_sets(right, nodes) for nodes in _groups_in(solution)]
        lenders: dict[str, dict[str, ast.AST]] = {}  # by their role, and with no two alike
        for node, values in right[first].items():
            if values[0] is not ... and not _is_the_answer(values[-1], first):
                alike = repr([seen.get(node) for seen in right.values()])
                lenders.setdefault(roles[node], {}).setdefault(alike, node)
        lent: list[Any] = []
        for site, values in self.own[first].items():
            peers = lenders.get(roles[site], {}).values()
            offers = [lender for lender in peers if right[first][lender] != values]
            origin = self.run.origin_of(site)
            if isinstance(origin, ast.Constant):  # edits have tried other constants
                continue
            if isinstance(origin, ast.Name) and isinstance(self.run.parent[origin], ast.Return):
                continue  # the fault is in how it was built up
            if not offers or not self._reads_right_values(origin, known):
                continue
            function = tapped(self.run.program, lambda *_: copied(lent.pop()), only=[site])
            for lender in offers:
                merits = {}
                for question in [*self.failing, *self.passing]:
                    lent[:] = right[question].get(lender, [])[::-1]
                    merits[question] = self.jury.merit(function, question, patiently=False)
                    gain = merits[question] - self.merits[question]
                    if lent or gain < 0 or (gain == 0 and question is first):
                        break
                else:
                    self.loans.append((site, merits))
                    if set(merits.values()) == {RIGHT}:
                        return

    def _reads_right_values(self, site: ast.AST, known: list[list[set[str]]]) -> bool:
        """Does the solution have the values of each variable here? If not, the fault is earlier."""
        inside = set(ast.walk(site))
        helpers = {source.function.__name__ for source in self.run.program.sources}
        for name in nodes_of(ast.Name, site):
            uses = self.run.uses_of(name)
            is_set = any(isinstance(use.ctx, ast.Store) and use not in inside for use in uses)
            is_sound = not is_set or any(
                all(not mine or mine == theirs for mine, theirs in zip(own, sets, strict=True))
                for own in (_value_sets(self.own, [name]), _value_sets(self.own, uses))
                for sets in known
            )
            if name.id in helpers or not is_sound:
                return False
            origin = self.run.origin_of(name)
            if origin.lineno < name.lineno and not self._reads_right_values(origin, known):
                return False
        return True

    def _values_of(self, program: Program, question: Question) -> tuple[float, dict[Any, Any]]:
        """Its merit, and a copy of each value. `...` stands for one too large or odd to keep."""
        values: dict[ast.AST, list[Any]] = {}

        def keep(node: ast.AST, value: Any) -> Any:
            is_plain = isinstance(value, int | float | str | list | tuple | range | None)
            is_kept = (is_plain or contents_of(value) is not None) and size(value) < _LARGEST_VALUE
            values.setdefault(node, []).append(copied(value) if is_kept else ...)
            return value

        return self.jury.merit(tapped(program, keep), question, patiently=True), values


def _roles_in(program: Program) -> dict[ast.AST, str]:
    """What each expression is for, such as a loop's items or an argument of `append`."""
    roles: dict[ast.AST, str] = {}
    for parent in program.nodes:
        user = ast.unparse(parent.func) if isinstance(parent, ast.Call) else type(parent).__name__
        for field, value in ast.iter_fields(parent):
            role = field if field == "iter" else f"{user.rpartition('.')[2]} {field}"
            roles |= dict.fromkeys(value if isinstance(value, list) else [value], role)
    return roles


def _groups_in(program: Program) -> list[list[ast.AST]]:
    """Each expression alone, and each variable's uses together."""
    nodes = [node for node in program.nodes if not isinstance(node, ast.Constant)]
    names = {node.id for node in nodes if isinstance(node, ast.Name)}
    together = [[node for node in nodes if getattr(node, "id", None) == name] for name in names]
    return together + [[node] for node in nodes if isinstance(node, ast.expr)]


def _value_sets(runs: _Runs, nodes: list[Any]) -> list[set[str]]:
    return [
        {repr(plain(value)) for node in nodes for value in seen.get(node, []) if value is not ...}
        for seen in runs.values()
    ]


def _is_the_answer(value: Any, question: Question) -> bool:
    """A finished list would mend any line that it was put in, whichever step went wrong."""
    answer = question.worked[0]
    parts = [answer, *answer] if isinstance(answer, tuple) else [answer]
    return any(isinstance(part, list) for part in parts) and plain(value) in map(plain, parts)
