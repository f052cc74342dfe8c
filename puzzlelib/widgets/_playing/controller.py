"""The one controller behind both views: it turns input into moves in a Match."""

import contextlib
import time
from collections import deque
from collections.abc import Callable, Sequence
from typing import Any

from puzzlecheck import guard

from ..._support.errors import IllegalMoveError, SaveFileError
from ..._support.later import later
from ..._support.rows import Shape
from ...game import Turn
from ...history.autosaves import Unfinished
from ...history.kinds import BUILT_IN, Kind, find_kind, name_in
from ...history.ledger import current_ledger
from ...history.store import StoreError
from ...position import check_rules, checked_move
from .assistant import Assistant
from .clock import HEARTBEAT_SECONDS
from .controls import how_to_play
from .match import Match, consult
from .presenter import Presenter
from .scene import Scene
from .scorekeeper import Scorekeeper
from .skin import Skin
from .steering import cursor_after, move_for

# Jupyter drops messages that come too fast, so a loop of moves in Python is shown in glimpses.
_MOST_SCENES_A_SECOND = 60
_GLIMPSE_SECONDS = 0.1
_SECONDS_TO_THINK = 0.08  # at each tick
_SECONDS_WITH_NO_PAGE = 3


class Controller:
    """Call its methods through `perform`, which takes the lock and shows the outcome.

    The lock is its first game's, and every game that it deals shares it. So a move from Python
    and a click take the same one, and no other game is held up by either.
    """

    def __init__(self, match: Match) -> None:
        self.lock = match.timeline.lock
        self.listeners: list[Callable[[Scene], None]] = []
        self.pages: dict[str, bool] | None = None  # is it in sight on each? None till one links
        self.ledger = current_ledger()
        self.speed = 4.0  # of autoplay, in moves a second
        self.is_in_menu = False
        self._mover = "code"  # or "person" or "autoplay", while one of those is moving
        self._shown_at: deque[float] = deque([0.0], maxlen=_MOST_SCENES_A_SECOND)
        self._shown_store: object = None
        self._owes_a_glimpse = False
        self._is_first = True
        self._replays: dict[Unfinished, bool] = {}
        self._begin(match)
        self.ledger.readers.add(self)

    @property
    def words(self) -> set[str]:
        """The controls that this game has."""
        kind, can_advise = self.match.kind, self.assistant.can_advise
        has = {"hint": can_advise, "autoplay": can_advise, "new": kind.can_be_dealt}
        return {"undo", "redo", *filter(has.get, has), *["menu"] * kind.is_listed}

    def deal(self, kind: Kind, shape: Shape | None, skin: Skin | None) -> None:
        """Start a new game, by the rules as their class now stands."""
        latest = find_kind(kind.name) or kind
        kind = latest if latest.rules.__module__ == kind.rules.__module__ else kind
        check_rules(kind.rules)
        self._replace(Match.deal(kind, shape, skin))

    def resume(self, row_id: str) -> str:
        """Go on with an autosaved game, or else say why not."""
        slot, is_latest = self.match.slot, find_kind(self.match.kind.name) == self.match.kind
        self.ledger.flush()
        try:
            saved = self.ledger.read(row_id)
            if is_latest and slot and slot.stored[:2] == (row_id, saved.revision):
                return ""  # it is on the board already, as after a double click
            match, loss = Match.resume(row_id, saved)
        except (StoreError, SaveFileError) as error:
            return f"That game cannot be resumed: {error}"
        self._replace(match)
        self.presenter.remark(loss, "bad")
        return ""

    def wear(self, skin: Skin) -> None:
        """Change the picture, and leave the tiles where they are."""
        self.match.skin = skin
        self.presenter.has_numbers = skin.has_twin_tiles(self.match.shape)
        self.presenter.remark(f"The picture is now {skin.name}.")
        self.scorekeeper.note_change()

    def pause(self) -> None:
        """Stop the clock and any autoplay until the next move."""
        self.assistant.stop()
        if self.match.clock.is_started:
            self.match.clock.note(is_watched=False, is_started=False)
            self.scorekeeper.note_change()

    def release(self) -> None:
        """Let go of the game."""
        self.pause()
        if self._on_change in self.match.timeline.watchers:
            self.match.timeline.watchers.remove(self._on_change)

    def receive(self, command: Sequence[Any]) -> None:
        """Act on a click, a key or a swipe."""
        self.presenter.remark("")
        state, before = self.match.game.state, self.presenter.cursor
        self.presenter.cursor = cursor = cursor_after(command, state, before)
        try:
            move = move_for(command, state, cursor)
        except IllegalMoveError as refusal:
            return self.presenter.refuse(str(refusal))
        if move is not None:
            self._try_move(move)
        elif cursor and cursor != before:
            self.presenter.spoken = f"Row {cursor[0] + 1}, column {cursor[1] + 1}: {state[cursor]}."
        else:
            self._obey(command[0])

    def _try_move(self, move: Any) -> None:
        if self.assistant.job == "autoplay":
            self.assistant.stop()
        if self.match.is_finished:
            return self.presenter.refuse("This game is over. Press Enter to play again.")
        self._move(move, "person")

    def _obey(self, word: str) -> None:
        match = self.match
        if word in ("undo", "redo"):
            self.assistant.stop()
            if not self._as("person", match.game.undo if word == "undo" else match.game.redo):
                self.presenter.refuse(f"There is nothing to {word}.")
        elif (word == "new" or (word == "choose" and match.is_finished)) and "new" in self.words:
            has_numbers = self.presenter.has_numbers
            self.deal(match.kind, None if match.failed_deal else match.shape, match.skin)
            self.presenter.has_numbers = has_numbers
        elif word == "autoplay" and self.assistant.job == "autoplay":
            self.assistant.stop()
        elif word in self.words & {"hint", "autoplay"} and not (
            match.look.is_over or match.failed_deal
        ):
            self.assistant.start(word, match.game.state)
            if word == "hint":  # with no page, no tick will come to ask again
                self._take_advice(_SECONDS_TO_THINK if self.pages else _SECONDS_WITH_NO_PAGE)

    def tick(self, page: str, sight: str) -> None:
        """A page says that the board is "in view", "off screen", "hidden" or "gone".

        Time passes, and autoplay moves, only then.
        """
        self.pages = {**(self.pages or {}), page: sight == "in view"}
        if sight == "gone":
            del self.pages[page]
        if not self.assistant.job:  # autoplay's ticks come too fast to read the scores at each
            self.ledger.forget()
        clock = self.match.clock
        if clock.is_started:
            clock.note(is_watched=self._is_watched)
            self.scorekeeper.note_change()
        if not self.pages:
            self.assistant.stop()
        elif sight in ("in view", "off screen"):
            self._take_advice(_SECONDS_TO_THINK)

    def perform(self, *actions: Callable[[], object]) -> None:
        """Do some things under the lock, and then show the outcome, even if it is an error."""
        with self.lock:
            for action in actions:
                try:
                    action()
                except Exception as error:  # an error in a callback would otherwise vanish
                    self.presenter.remark(guard.describe(error), "bad")
            self.publish()
        self.ledger.flush()  # after the board is drawn, and outside the lock

    def publish(self) -> None:
        """Give the present scene to every listener."""
        self._shown_store = self._store_as_shown()
        scene = self.presenter.next_scene(has_page=self.pages is not None)
        scene.help = how_to_play(scene.moved_by, self.words)
        if self.assistant.job:
            is_thinking = self.assistant.is_thinking or self.assistant.job == "hint"
            scene.next_tick = _SECONDS_TO_THINK if is_thinking else 1 / self.speed
        elif self.match.clock.is_running:
            scene.next_tick = HEARTBEAT_SECONDS
        for listener in self.listeners:
            listener(scene)

    def note_store_changed(self) -> None:
        """Any board has written. If this one is busy, it is about to draw itself anyway."""
        if self.pages != {} and self.lock.acquire(timeout=_GLIMPSE_SECONDS):
            try:
                if self.is_in_menu or self._store_as_shown() != self._shown_store:
                    self.publish()
            finally:
                self.lock.release()

    @property
    def offer(self) -> Unfinished | None:
        """The game to resume in place of the first one dealt here, until that is touched."""
        if self._is_first and self.match.slot and len(self.match.timeline.turns) == 1:
            return next(filter(self._fits_these_rules, self.ledger.unfinished()), None)
        return None

    def _fits_these_rules(self, game: Unfinished) -> bool:
        """A class that has been mended replays its games. Another of the same name does not."""
        if game.kind == self.match.key or name_in(game.kind) != self.match.kind.name:
            return game.kind == self.match.key
        if game not in self._replays:
            self._replays[game] = False
            with contextlib.suppress(StoreError, SaveFileError):
                replayed, _ = Match.resume(game.id, self.ledger.read(game.id))
                self._replays[game] = replayed.key == self.match.key
        return self._replays[game]

    @property
    def _is_watched(self) -> bool | None:
        return None if self.pages is None else any(self.pages.values())

    def _store_as_shown(self) -> object:
        return self.ledger.notice, self.scorekeeper.standings, self.offer

    def _replace(self, match: Match) -> None:
        self.release()
        self.ledger.damage = ""
        match.timeline.lock = self.lock
        self._begin(match)
        self._is_first = False

    def _begin(self, match: Match) -> None:
        self.match = match
        self.ledger.forget()
        self.scorekeeper = Scorekeeper(match, self.ledger)
        self.assistant = Assistant(match.kind.rules)
        self.presenter = Presenter(match, self.assistant, self.scorekeeper)
        match.timeline.watchers.append(self._on_change)

    def _move(self, move: Any, mover: str) -> bool:
        """Only the working out is guarded, so a stop cannot leave a move half made."""
        timeline = self.match.timeline

        def work_out() -> Turn | IllegalMoveError:
            try:
                return timeline.turn_after(move)
            except IllegalMoveError as refusal:
                return refusal

        if self.match.failed_deal:
            return False
        outcome = consult(self.match.kind, work_out)
        if isinstance(outcome.value, Turn):
            self._as(mover, lambda: timeline.add(outcome.value))
        else:
            self.presenter.refuse(str(outcome.value or "") or "That move cannot be made.")
            if self.match.kind not in BUILT_IN:  # the rules of ours need no telling
                self.presenter.remark(str(outcome.value or ""))
        if outcome.problem:
            self.presenter.remark(outcome.problem, "bad")
        elif outcome.printed:
            self.presenter.remark(outcome.printed.strip()[:500])
        return isinstance(outcome.value, Turn)

    def _take_advice(self, wait: float) -> None:
        assistant = self.assistant
        advice, job = assistant.advice(wait), assistant.job
        if advice is None:
            return
        assistant.stop()
        if advice.problem:
            return self.presenter.remark(advice.problem, "bad")
        move = checked_move(self.match.game.state, advice.move)
        if job == "hint":
            assistant.hint = move
            self.match.helped_by.add("hint")
            self.scorekeeper.note_change()
        elif self._move(move, "autoplay") and not self.match.look.is_over:
            assistant.start(job, self.match.game.state)

    def _as(self, mover: str, action: Callable[[], Any]) -> Any:
        self._mover = mover
        try:
            return action()
        finally:
            self._mover = "code"

    def _on_change(self, event: str) -> None:
        """The game has moved, whoever moved it."""
        match, is_finished = self.match, self.match.is_finished
        self.presenter.follow(event)
        self.assistant.stop()
        match.helped_by |= {self._mover, event} & {"code", "autoplay", "undo"}
        is_watched = self._is_watched or (self._mover == "person" and self.pages is not None)
        match.clock.note(
            is_watched=None if self.pages is None else is_watched, is_started=not is_finished
        )
        self.scorekeeper.note_step(is_result=self.presenter.event in ("win", "over"))
        if self._mover == "code":
            self._show_soon(at_once=is_finished)

    def _show_soon(self, *, at_once: bool) -> None:
        now, times = time.monotonic(), self._shown_at
        is_hurried = len(times) == _MOST_SCENES_A_SECOND and now - times[0] < 1
        if is_hurried and not at_once and now - times[-1] < _GLIMPSE_SECONDS:
            self._owes_a_glimpse = self._owes_a_glimpse or later(0, self._glimpse)
            if self._owes_a_glimpse:
                return
        times.append(now)
        self.perform()

    def _glimpse(self) -> None:
        self._owes_a_glimpse = False
        self.perform()
