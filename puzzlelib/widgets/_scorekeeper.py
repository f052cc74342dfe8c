"""Decide what goes into the store, and keep play going when the store does not work."""

import time
from collections.abc import Callable
from typing import Any, TypeVar

from .. import history
from ..history._store import SetAsideError, StoreError
from ._autosave import Autosave
from ._match import Match

_RETRY_SECONDS = 10  # a locked store makes each try slow, so it is not tried at every move

Value = TypeVar("Value")


class Scorekeeper:
    """Looks after one match at a time. Only a match with an Autosave is stored or ranked."""

    def __init__(self) -> None:
        self.notice = ""
        self.best: history.Score | None = None  # as it stood when the match began
        self.is_new_best = False
        self.results_written = 0
        self._autosave: Autosave | None = None
        self._is_due = False
        self._result: history.Score | None = None  # not yet written
        self._ranked_state: Any = None
        self._retry_at = 0.0

    def ask(self, question: Callable[[], Value]) -> Value | None:
        """The answer from the store, or None and a notice."""
        try:
            return question()
        except StoreError as error:
            self.notice = str(error)
            return None

    def begin(self, match: Match, autosave: Autosave | None) -> None:
        """Turn to a new match."""
        self.close_match()
        self._autosave = autosave
        self._is_due = self.is_new_best = False
        self._result = self._ranked_state = self.best = None
        if autosave:
            self.best = self.ask(lambda: history.personal_best(match.kind, match.shape))

    @property
    def is_ranked(self) -> bool:
        return self._autosave is not None

    def note_change(self, *, by_person: bool, new_step: bool = False) -> None:
        """The match has changed. It earns a place in the store with a person's first move."""
        if self._autosave:
            if new_step:
                self._autosave.note_new_step()
            self._is_due |= by_person or self._autosave.exists

    def note_result(self) -> None:
        """The match is won or over."""
        if self._autosave and self._autosave.match.game.state != self._ranked_state:
            self._ranked_state = self._autosave.match.game.state
            self._result = self._autosave.match.result()
            self.is_new_best = self._beats_best(self._result)
            self._is_due = True

    def write(self) -> None:
        """Bring the store up to date."""
        if not (self._autosave and self._is_due):
            return
        if time.monotonic() < self._retry_at and not self._result:
            return
        try:
            try:
                self._autosave.write(self._result)
            except SetAsideError as error:
                self.notice = str(error)
                self._autosave.write(self._result)
        except StoreError as error:
            self.notice = str(error)
            self._retry_at = time.monotonic() + _RETRY_SECONDS
            return
        if self._retry_at:
            self.notice, self._retry_at = "", 0.0
        self.results_written += self._result is not None
        self._is_due, self._result = False, None

    def close_match(self) -> None:
        """Write what is left. A 2048 score that is a personal best counts even if unfinished."""
        if self._autosave and self._autosave.exists:
            result = self._autosave.match.result()
            if result.game == "2048" and result.score and self._beats_best(result):
                self.note_result()
        self._retry_at = min(self._retry_at, time.monotonic())
        self.write()

    def _beats_best(self, result: history.Score) -> bool:
        if result.helped_by or self.best is None:
            return not result.helped_by
        if result.game == "2048":
            return result.score > self.best.score
        return (result.steps, result.seconds) < (self.best.steps, self.best.seconds)
