"""Decide what of a match goes into the store, and whether it is a record."""

from ...history import Score
from ...history.ledger import Ledger
from ...history.results import best_of
from .clock import Clock
from .match import Match


class Scorekeeper:
    """Looks after one match. Its best is never remembered: another board may have beaten it."""

    def __init__(self, match: Match, ledger: Ledger) -> None:
        self._match, self._ledger = match, ledger
        self._result: Score | None = None
        self._ranked_state: object = None

    @property
    def standings(self) -> list[Score] | None:
        match = self._match
        return self._ledger.standings(match.key, match.shape) if match.is_ranked else None

    @property
    def best(self) -> Score | None:
        return best_of(self.standings or [])

    @property
    def is_record(self) -> bool:
        """Is this match's result the best of all? Not if the others cannot be read."""
        is_current = self._ranked_state is self._match.game.state
        return is_current and not self._match.helped_by and self.best == self._result

    def note_change(self, result: Score | None = None) -> None:
        """The match earns a place in the store with its first step."""
        match = self._match
        if match.slot and len(match.timeline.turns) > 1:
            self._ledger.put(match.slot, match.progress(), result)

    def note_step(self, *, is_result: bool) -> None:
        """A win or an end is recorded. So is a best score, as soon as it is earned."""
        match = self._match
        if match.slot:
            match.helped_by |= self._ledger.help_given(match.slot)
        is_recorded = match.game.state is self._ranked_state
        if self._result and is_recorded and match.is_finished:  # as after Undo and Redo
            match.clock = Clock(self._result.seconds)
        if is_recorded or not match.is_ranked or match.look.problem:
            return self.note_change()
        result = match.result()
        if is_result:
            self._ledger.forget()
            self._ranked_state, self._result = match.game.state, result
        best = self.best
        is_best = not result.helped_by and result.score > (best.score if best else 0)
        self.note_change(result if is_result or is_best else None)
