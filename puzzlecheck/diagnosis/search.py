"""Search for small edits after which an answer passes, or at least does better and no worse."""

import ast
import contextlib
import functools
import warnings
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field

from ..recognising import starters_lines
from ..spec import Function, Question
from .edit import SLIPS, Edit, Scope
from .expression_edits import expression_edits
from .jury import RIGHT, Jury
from .line_edits import line_edits
from .meter import OutOfSteps
from .program import Source
from .recording import Recording, tapped
from .traps import nodes_of

BUDGET = 1_500_000  # steps: see docs/performance.md for the time that they take

_STEPS_TO_COMPILE_A_NODE = 4
_STEPS_TO_MAKE_AN_EDIT = 40
_FEWEST_MENDED = 3
_MOST_WEIGHED = 20
_MOST_WEIGHED_ON_A_LINE = 4
_RANK = {slip: rank for rank, slip in enumerate(SLIPS)}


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


def edits(run: Recording) -> list[Edit]:
    """Every edit that could change what the recorded run did, likeliest first."""
    found: list[Edit] = []
    for source in run.program.sources:
        scope = Scope(run, source.tree)
        for node in ast.walk(source.tree):
            found += [*expression_edits(node, scope), *line_edits(node, scope)]
    return sorted(found, key=_likelihood)


def _likelihood(edit: Edit) -> tuple[int, int]:
    """An amount can be put right at any step of its working, and people do it at the last."""
    line = edit.culprit.lineno
    return _RANK[edit.slip], -line if edit.slip in ("size", "by one") else line


def edited(run: Recording, *sources: Source) -> Function | None:
    """The answer as its trees now stand, or None if that is not Python."""
    try:
        return run.program.build({source: source.tree for source in sources})
    except Exception:  # such as `break` outside a loop, or a default that cannot be worked out
        return None


class Search:
    """One search, within one budget. A second edit goes on from those that did best."""

    def __init__(self, run: Recording, jury: Jury, suspects: set[int]) -> None:
        self.run, self.jury, self.suspects = run, jury, suspects
        self.original = Version((), run.program.build())
        lesson = jury.examination.spec.lesson
        self._given = {
            source: starters_lines(source.lines, source.function.__name__, lesson)
            for source in run.program.sources
        }
        self._hopeful: list[Version] = []  # with one edit, and better on the card's input
        self._weighed: list[Version] = []
        self.doubted: Version | None = None  # it passes, but may still be wrong

    def with_one_edit(self) -> Version | None:
        """The first version that passes. Edits on the suspected lines are tried first."""
        with contextlib.suppress(OutOfSteps), warnings.catch_warnings(action="ignore"):
            self._weigh(self.original)
            return self._first_to_pass(self.original) or self.doubted
        return self.doubted

    def with_two_edits(self) -> Version | None:
        """A pair that passes is found soon, or hardly ever."""
        self.jury.meter.left = min(self.jury.meter.left, self.jury.meter.budget // 2)
        with contextlib.suppress(OutOfSteps), warnings.catch_warnings(action="ignore"):
            for version in self._most_hopeful():
                self._weigh(version)
                self._weighed.append(version)
            for version in sorted(self._weighed, key=self._promise, reverse=True):
                with version.edits[0].applied():
                    if found := self._first_to_pass(version):
                        return found
        return self.doubted

    def _first_to_pass(self, version: Version) -> Version | None:
        for better in self._better_than(version):
            if better.passes and not self.jury.doubts(better.function):
                return better
            if better.passes:
                better.passes, self.doubted = False, self.doubted or better
            elif version is self.original:
                self._hopeful.append(better)
        return None

    def best_progress(self) -> Version | None:
        """One edit that mends the input on the card and breaks none.

        Chance makes many such. So it must mend most that failed, and no edit of another line may
        do as well.
        """
        passed = {item for item, merit in self.original.merits.items() if merit == RIGHT}
        needed = max(_FEWEST_MENDED, (len(self.original.merits) - len(passed)) // 2 + 1)
        scores: dict[Version, int] = {}
        for version in self._weighed:
            right = {item for item, merit in version.merits.items() if merit == RIGHT}
            if right >= {self.jury.sample[0], *passed} and len(right - passed) >= needed:
                scores[version] = len(right)
        best = [version for version in scores if scores[version] == max(scores.values())]
        return best[0] if len({item.line for item in best}) == 1 else None

    def _merit(self, version: Version, question: Question, *, patiently: bool = True) -> float:
        if question not in version.merits:
            merit = self.jury.merit(version.function, question, patiently=patiently)
            version.merits[question] = merit
        return version.merits[question]

    def _weigh(self, version: Version) -> None:
        for question in self.jury.sample:
            self._merit(version, question, patiently=False)

    def _promise(self, version: Version) -> float:
        mean = sum(version.merits.values()) / len(version.merits)
        return mean - 0.01 * _RANK[version.edits[-1].slip]

    def _better_than(self, version: Version) -> Iterator[Version]:
        """With one more edit, each version that does better on an input which this one fails."""
        jury, run = self.jury, self.run
        failed = (item for item in jury.sample if self._merit(version, item) < RIGHT)
        if (target := next(failed, None)) is None:
            return
        if version.edits:
            run = Recording(run.program, jury.examination, [target], jury.meter)
        candidates = [edit for edit in edits(run) if not self._is_given(edit, run)]
        jury.meter.charge(_STEPS_TO_MAKE_AN_EDIT * len(candidates))
        for edit in sorted(candidates, key=lambda item: item.culprit.lineno not in self.suspects):
            made = (*version.edits, edit)
            sources = {self._source_of(item, run) for item in made}
            jury.meter.charge(_STEPS_TO_COMPILE_A_NODE * sum(map(_node_count, sources)))
            with edit.applied():
                function = edited(run, *sources)
            if function is not None:
                better = Version(made, function)
                if self._merit(better, target, patiently=False) > version.merits[target] + 0.001:
                    with edit.applied():
                        better.passes = better.merits[target] == RIGHT and self._passes(better)
                    yield better

    def _is_given(self, edit: Edit, run: Recording) -> bool:
        """An edit of the starter's own line could only make up for a slip in the learner's."""
        source = self._source_of(edit, run)
        return source.lines[edit.culprit.lineno - 1] in self._given[source]

    def _source_of(self, edit: Edit, run: Recording) -> Source:
        return (
            run.source.get(edit.owner) or self.run.source.get(edit.owner) or run.program.sources[0]
        )

    def _passes(self, version: Version) -> bool:
        sample = self.jury.sample
        beater = next((item for item in sample if self._merit(version, item) < RIGHT), None)
        if beater is None and self._idles_a_test(version.edits[-1]):
            return False
        beater = beater or self.jury.beater_of(version.function)
        if beater and beater is not sample[0]:  # it goes early for the next edit
            sample[1:] = [beater, *(item for item in sample[1:] if item is not beater)]
        return beater is None

    def _idles_a_test(self, edit: Edit) -> bool:
        """Nobody mends a test by making it always say the same, as `count % 2 >= 0` does."""
        forks = nodes_of(ast.If, self._source_of(edit, self.run).tree)
        fork = next((fork for fork in forks if fork.lineno == edit.culprit.lineno), None)
        if fork is None:
            return False
        outcomes: set[bool] = set()

        def note(node: ast.AST, value: object) -> object:
            outcomes.add(bool(value))
            return value

        function = tapped(self.run.program, note, only=fork.test)  # the edit is in force
        for question in self.jury.sample:
            self.jury.merit(function, question, patiently=True)
            if len(outcomes) > 1:
                return False
        return len(self.jury.sample) > _FEWEST_MENDED

    def _most_hopeful(self) -> list[Version]:
        """Only a few for each line, since many edits of one line do just the same."""
        turns: Counter[int] = Counter()
        chosen = []
        for version in sorted(self._hopeful, key=lambda item: -sum(item.merits.values())):
            turns[version.line] += 1
            chosen += [version] * (turns[version.line] <= _MOST_WEIGHED_ON_A_LINE)
        return chosen[:_MOST_WEIGHED]


@functools.lru_cache(maxsize=64)
def _node_count(source: Source) -> int:
    return sum(1 for _ in ast.walk(source.tree))
