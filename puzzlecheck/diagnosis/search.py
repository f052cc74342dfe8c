"""Search for a small edit, or two, after which an answer passes its whole check."""

import ast
import contextlib
import functools
import itertools
import warnings
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from .. import guard
from ..declaring import Function, Question
from ..judging import Examination, Failure
from .contrast import Try
from .edit import SLIPS, Edit, Scope
from .expression_edits import expression_edits
from .line_edits import line_edits
from .meter import Meter, OutOfSteps
from .program import Source
from .recording import Recording

BUDGET = 2_000_000  # steps: see docs/performance.md for the time that they take

_STEPS_TO_COMPILE_A_NODE = 4
_STEPS_TO_MAKE_AN_EDIT = 40
_STEPS_TO_START_A_TRIAL = 4_000
_STEPS_OF_A_TRIAL = 400_000  # an edit that lasts this long gets the whole trial
_EARLY_CALLS = 5
_MOST_WHOLE_CHECKS = 3
_MOST_PROBES = 12  # of those that it failed, and again of those that it passed
_MOST_FIRST_STEPS = 40
_RANK = {slip: rank for rank, slip in enumerate(SLIPS)}


class Fix(NamedTuple):
    """An edit that makes the answer pass: alone, or with one more."""

    edit: Edit
    is_enough: bool


def edits(run: Recording) -> list[Edit]:
    """Every edit that could change what the recorded run did, likeliest first."""
    found: list[Edit] = []
    for source in run.program.sources:
        scope = Scope(run, source.tree)
        for node in ast.walk(source.tree):
            found += [*expression_edits(node, scope), *line_edits(node, scope)]
    return sorted(found, key=lambda edit: (_RANK[edit.slip], edit.culprit.lineno))


def edited(run: Recording, *sources: Source) -> Function | None:
    """The answer as its trees now stand, or None if that is not Python."""
    try:
        return run.program.build({source: source.tree for source in sources})
    except Exception:  # such as `break` outside a loop, or a default that cannot be worked out
        return None


class Search:
    """One search, within one budget."""

    def __init__(self, examination: Examination, failure: Failure, tries: Sequence[Try]) -> None:
        self.examination = examination
        self.failure = failure
        self.meter = Meter(BUDGET)
        self.whole_checks = 0
        self.first_steps: list[Edit] = []  # edits that do better, but not well enough
        self.sample: list[Question] = []
        if failure.attempt and not examination.spec.trial:
            failed = [item.question for item in tries if item.failure]
            passed = [item.question for item in tries if not item.failure]
            spread = [*_spread(failed), *_spread(passed)]
            self.sample = list(dict.fromkeys([failure.attempt.question, *spread]))
        self.probes = list(self.sample)  # a question that beats one edit goes first for the next

    def find(self, run: Recording, suspects: set[int], *, may_take_two: bool) -> Fix | None:
        """The first edit that passes. Those on the suspected lines are tried before the rest."""
        with contextlib.suppress(OutOfSteps), warnings.catch_warnings(action="ignore"):
            for question in self.sample[:1]:
                self.meter.allow(question, 0 if self.failure.crash else 3 * run.cost)
            candidates = sorted(self._edits(run), key=lambda e: e.culprit.lineno not in suspects)
            for edit in candidates:
                if self._passes(run, edit):
                    return Fix(edit, is_enough=True)
            if may_take_two:
                for edit in self._best_first_steps(run):
                    if self._can_be_finished(run, edit):
                        return Fix(edit, is_enough=False)
        return None

    def _edits(self, run: Recording) -> list[Edit]:
        found = edits(run)
        self.meter.charge(_STEPS_TO_MAKE_AN_EDIT * len(found))
        return found

    def _build(self, run: Recording, *edits: Edit) -> Function | None:
        """The answer with the last of these edits made. Any earlier one is in force already."""
        sources = {run.source[edit.owner] for edit in edits}
        self.meter.charge(_STEPS_TO_COMPILE_A_NODE * sum(map(_node_count, sources)))
        with edits[-1].applied():
            return edited(run, *sources)

    def _passes(self, run: Recording, *edits: Edit) -> bool:
        function = self._build(run, *edits)
        if function is None:
            return False
        if self.examination.spec.trial:
            return self._survives_a_trial(function) and self._passes_whole_check(function)
        for question in self.probes:
            is_first = question is self.probes[0]
            runner = self.meter if is_first else self.meter.patiently
            if failure := self.examination.ask(function, question, runner):
                if len(edits) == 1 and (not is_first or _merit(failure) > _merit(self.failure)):
                    self.first_steps.append(edits[0])
                if not is_first:
                    self.probes.remove(question)
                    self.probes.insert(1, question)
                return False
        return self._passes_whole_check(function)

    def _survives_a_trial(self, function: Function) -> bool:
        self.meter.charge(_STEPS_TO_START_A_TRIAL)
        meter = Meter(min(_STEPS_OF_A_TRIAL, self.meter.left))
        allowed, calls = meter.left, itertools.count()

        def runner(call: Callable[[], object], question: Question) -> guard.Outcome:
            # An edit that loops for ever does so at once, and later calls may be larger.
            meter.limit = self._limit_in_a_trial * (1 if next(calls) < _EARLY_CALLS else 30)
            return meter(call, question)

        try:
            return not isinstance(self.examination.run(function, runner), Failure)
        except OutOfSteps:
            return True
        finally:
            self.meter.charge(allowed - max(meter.left, 0))

    @functools.cached_property
    def _limit_in_a_trial(self) -> int:
        assert self.failure.attempt
        return 3 * self.meter.limit_for(self.failure.attempt.question.again())

    def _passes_whole_check(self, function: Function) -> bool:
        if self.sample:  # the small cases cheaply first, since most near misses fail on one
            for question in sorted(self.examination.questions, key=lambda item: item.size):
                if self.meter.left < BUDGET // 2 or question.size > 30:
                    break
                if self.examination.ask(function, question, self.meter.patiently):
                    self.probes.insert(1, question)
                    return False
        self.whole_checks += 1
        if self.whole_checks > _MOST_WHOLE_CHECKS:
            raise OutOfSteps
        verdict = self.examination.run(function)
        if isinstance(verdict, Failure) and verdict.attempt and self.sample:
            self.probes.insert(1, verdict.attempt.question)
        return isinstance(verdict, str)

    def _best_first_steps(self, run: Recording) -> Iterator[Edit]:
        merits = {}
        for place, edit in enumerate(self.first_steps[:_MOST_FIRST_STEPS]):
            function = self._build(run, edit)
            assert function
            failures = [self.examination.ask(function, item, self.meter) for item in self.sample]
            merits[place] = (-sum(map(_merit, failures)), place)
        # One for each line first: many edits of one line do just the same.
        seen: dict[int, int] = {}
        turns = {}
        for place in sorted(merits, key=merits.__getitem__):
            line = self.first_steps[place].culprit.lineno
            seen[line] = seen.get(line, -1) + 1
            turns[place] = (merits[place][0] + 2 * seen[line], place)
        return (self.first_steps[place] for place in sorted(turns, key=turns.__getitem__))

    def _can_be_finished(self, run: Recording, first: Edit) -> bool:
        function = self._build(run, first)
        assert function
        ask = self.examination.ask
        question = next((item for item in self.probes if ask(function, item, self.meter)), None)
        if question is None:
            return False
        self.probes.remove(question)
        self.probes.insert(0, question)
        with first.applied():
            after = Recording(run.program, self.examination, [question], self.meter)
            return any(self._passes(after, first, second) for second in self._edits(after))


def _spread(questions: list[Question]) -> list[Question]:
    return questions[:: len(questions) // _MOST_PROBES + 1]


def _merit(failure: Failure | None) -> int:
    """A right answer beats a wrong one, which beats none at all."""
    if failure is None:
        return 3
    has_answered = not failure.crash and failure.attempt and failure.attempt.actual is not None
    return int(bool(has_answered))


@functools.lru_cache(maxsize=64)
def _node_count(source: Source) -> int:
    return sum(1 for _ in ast.walk(source.tree))
