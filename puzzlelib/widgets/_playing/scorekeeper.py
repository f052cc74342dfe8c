"""Decide what of a match goes into the store, and whether it is a record."""

from ...history import Score
from ...history._ledger import Ledger
from ...history._scores import Standings, best_of
from .match import Match


class Scorekeeper:
    """Looks after one match. Its best is never remembered: another board may have beaten it."""

    def __init__(self, match: Match, ledger: Ledger) -> None:
        self._match, self._ledger = match, ledger
        self._is_due = False
        self._unsent: list[Score] = []
        self._result: Score | None = None
        self._ranked_state: object = None

    @property
    def standings(self) -> Standings | None:
        return self._ledger.standings(self._match.kind.name, self._match.shape)

    @property
    def best(self) -> Score | None:
        """The personal best, which may be the score on the board."""
        standings, match = self.standings, self._match
        contenders = [standings and standings.best, *self._unsent]
        if match.game.score:
            contenders.append(match.result())
        return best_of(filter(None, contenders))

    @property
    def is_record(self) -> bool:
        """Is this match's latest result the best of all? Not if the others cannot be read."""
        is_known = self._match.slot is not None and self.standings is not None
        is_current = self._ranked_state is self._match.game.state
        return is_known and is_current and self._result is not None and self.best == self._result

    def note_change(self) -> None:
        """The match earns a place in the store with its first step."""
        self._is_due = self._match.slot is not None and len(self._match.timeline.turns) > 1

    def note_result(self) -> None:
        """The match is won, over or given up."""
        match = self._match
        if match.slot and not match.look.problem and match.game.state is not self._ranked_state:
            self._ledger.forget()
            self._ranked_state, self._result = match.game.state, match.result()
            self._unsent.append(self._result)
            self._is_due = True

    def note_leaving(self) -> None:
        """A score that is a personal best counts even if its game is never finished."""
        if self._match.slot and self._match.game.score:
            self._ledger.forget()
            standings, result = self.standings, self._match.result()
            if standings and best_of(filter(None, [standings.best, result])) is result:
                self.note_result()

    def hand_over(self) -> None:
        """Give the ledger what has changed. It writes that at its next flush."""
        if self._is_due and self._match.slot:
            self._ledger.put(self._match.slot, self._match.progress(), self._unsent)
        self._is_due, self._unsent = False, []
