"""Search for small edits after which an answer passes, or at least does better and no worse."""

import ast
import contextlib
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from statistics import fmean

from ..recognising import starters_lines
from ..spec import Function, Question
from .edits import RANK, edits
from .jury import RIGHT, Jury
from .meter import OutOfSteps
from .program import Edit, Program
from .recording import Recording, tapped

_STEPS_TO_MAKE_AN_EDIT = 40  # and one more for each character, to compile it
_FEWEST_MENDED = 3
_MOST_WEIGHED = 20
_MOST_WEIGHED_ON_A_LINE = 4


@dataclass(eq=False)
class Version:
    """The answer after some edits, and how it has fared."""

    edits: tuple[Edit, ...]
    function: Function
    merits: dict[Question, float] = field(default_factory=dict)
    passes: bool = False

    @property
    def line(self) -> int:
        return int(self.edits[0].culprit.lineno)

    @property
    def right(self) -> set[Question]:
        return {question for question, merit in self.merits.items() if merit == RIGHT}


class Search:
    """One search, within one budget. A second edit goes on from those that did best."""

    def __init__(self, run: Recording, jury: Jury, suspects: set[int]) -> None:
        self.run, self.jury, self.suspects = run, jury, suspects
        self.original = Version((), run.program.build())
        main, self._headings = run.program.sources[0], _headings(run.program)
        # An edit of the starter's own line could only make up for a slip in the learner's.
        given = starters_lines(main.lines, main.tree.name, jury.examination.spec.lesson)
        self._given = {text for node, text in self._headings.items() if run.line(node) in given}
        self._hopeful: list[Version] = []  # with one edit, and better on the card's input
        self._weighed: list[Version] = []
        self.doubted: Version | None = None  # it passes, but may still be wrong

    def with_one_edit(self) -> Version | None:
        """The first version that passes. Edits on the suspected lines are tried first."""
        with contextlib.suppress(OutOfSteps):
            self._merit(self.original, self.jury.sample[0], patiently=not self.run.reason)
            self._weigh(self.original)
            return self._first_to_pass(self.original) or self.doubted
        return self.doubted

    def with_two_edits(self) -> Version | None:
        """A pair that passes is found soon, or hardly ever."""
        self.jury.meter.left = min(self.jury.meter.left, self.jury.meter.budget // 2)
        turns: Counter[int] = Counter()  # since many edits of one line do just the same
        with contextlib.suppress(OutOfSteps):
            for version in sorted(self._hopeful, key=lambda item: -sum(item.merits.values())):
                turns[version.line] += 1
                has_room = len(self._weighed) < _MOST_WEIGHED
                if has_room and turns[version.line] <= _MOST_WEIGHED_ON_A_LINE:
                    self._weigh(version)
                    self._weighed.append(version)
            for version in sorted(self._weighed, key=_promise, reverse=True):
                if found := self._first_to_pass(version):
                    return found
        return self.doubted

    def best_progress(self) -> Version | None:
        """One edit that mends the input on the card and breaks none.

        Chance makes many such. So it must mend most that failed, and no edit of another line may
        do as well.
        """
        passed = self.original.right
        needed = max(_FEWEST_MENDED, (len(self.original.merits) - len(passed)) // 2 + 1)
        scores = {
            version: len(version.right)
            for version in self._weighed
            if version.right >= {self.jury.sample[0], *passed}
            if len(version.right - passed) >= needed
        }
        best = [version for version in scores if scores[version] == max(scores.values())]
        return best[0] if len({item.line for item in best}) == 1 else None

    def _first_to_pass(self, version: Version) -> Version | None:
        for better in self._better_than(version):
            if better.passes and not self.jury.doubts(better.function):
                return better
            if better.passes:
                better.passes, self.doubted = False, self.doubted or better
            elif version is self.original:
                self._hopeful.append(better)
        return None

    def _merit(self, version: Version, question: Question, *, patiently: bool = True) -> float:
        if question not in version.merits:
            merit = self.jury.merit(version.function, question, patiently=patiently)
            version.merits[question] = merit
        return version.merits[question]

    def _weigh(self, version: Version) -> None:
        for question in self.jury.sample:
            self._merit(version, question, patiently=False)

    def _better_than(self, version: Version) -> Iterator[Version]:
        """With one more edit, each version that does better on an input which this one fails."""
        jury, run = self.jury, self.run
        failed = (item for item in jury.sample if self._merit(version, item) < RIGHT)
        if (target := next(failed, None)) is None:
            return
        if version.edits:
            run = Recording(version.edits[0].result(), jury.examination, [target], jury.meter)
        given = {node for node, text in _headings(run.program).items() if text in self._given}
        candidates = [edit for edit in edits(run) if run.statement(edit.culprit) not in given]
        jury.meter.charge(_STEPS_TO_MAKE_AN_EDIT * len(candidates))
        if not version.edits:
            candidates.sort(key=lambda edit: edit.culprit.lineno not in self.suspects)
        for edit in candidates:
            jury.meter.charge(len(edit.text))
            if function := edit.answer():
                better = Version((*version.edits, edit), function)
                if self._merit(better, target, patiently=False) > version.merits[target] + 0.001:
                    better.passes = better.merits[target] == RIGHT and self._passes(better)
                    yield better

    def _passes(self, version: Version) -> bool:
        sample = self.jury.sample
        beater = next((item for item in sample if self._merit(version, item) < RIGHT), None)
        if beater is None and self._idles_a_test(version.edits[-1].result()):
            return False
        beater = beater or self.jury.beater_of(version.function)
        if beater and beater is not sample[0]:  # it goes early for the next edit
            sample[1:] = [beater, *(item for item in sample[1:] if item is not beater)]
        return beater is None

    def _idles_a_test(self, program: Program) -> bool:
        """Nobody mends a test by making it always say the same, as `count % 2 >= 0` does."""
        outcomes: dict[ast.AST, list[bool]] = {
            node.test: []
            for node, heading in _headings(program).items()
            if isinstance(node, ast.If) and heading not in self._headings.values()
        }

        def note(node: ast.AST, value: object) -> object:
            outcomes[node].append(bool(value))
            return value

        function = tapped(program, note, only=outcomes)
        for question in self.jury.sample:
            self.jury.merit(function, question, patiently=True)
            if all(len(set(seen)) > 1 for seen in outcomes.values()):
                return False
        return any(len(set(seen)) == 1 and len(seen) > _FEWEST_MENDED for seen in outcomes.values())


def _promise(version: Version) -> float:
    return fmean(version.merits.values()) - 0.01 * RANK[version.edits[-1].slip]


def _headings(program: Program) -> dict[ast.stmt, str]:
    """Each statement's first line, by which it is known in an edited program too."""
    statements = [node for node in program.nodes if isinstance(node, ast.stmt)]
    return {node: ast.unparse(node).partition("\n")[0] for node in statements}
