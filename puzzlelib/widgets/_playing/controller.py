"""The one controller behind both views: it plays a Match and describes it as scenes."""

import threading
import time
from collections import deque
from collections.abc import Callable
from typing import Any

from ..._support.errors import IllegalMoveError
from ..._support.rows import Shape
from ...game import Turn
from ...history._kinds import Kind, find_kind
from ...history._ledger import ledger
from ...position import check_rules, checked_move
from .assistant import Assistant
from .clock import HEARTBEAT_SECONDS
from .host import Host
from .match import Match, consult
from .scene import AnyRows, Scene, Tiles
from .scorekeeper import Scorekeeper
from .skin import Skin
from .words import banner_words, ending_words, hint_words, step_words, winning_words

# Jupyter drops messages that come too fast, so a loop of moves in Python is shown in glimpses.
_MOST_SCENES_A_SECOND = 60
_GLIMPSE_SECONDS = 0.1
_SECONDS_TO_AWAIT_ADVICE = 0.05
_SECONDS_BETWEEN_LOOKS = 0.15  # at a search that is still going on


class Controller(Host):
    """Call its methods through `perform`, which takes the lock and shows the outcome.

    The lock is its first game's, and every game that it deals shares it. So a move from Python
    and a click take the same one, and no other game is held up by either.
    """

    def __init__(self, match: Match) -> None:
        super().__init__(match.timeline.lock)
        self.ledger = ledger()
        self.speed = 4.0  # of autoplay, in moves a second
        self.is_in_menu = False
        self._mover = "code"  # or "person" or "autoplay", while one of those is moving
        self._shown_at: deque[float] = deque([0.0], maxlen=_MOST_SCENES_A_SECOND)
        self._glimpse: threading.Timer | None = None
        self._shown_store: object = None
        self._is_thinking = False
        self._begin(match)
        self.ledger.readers.add(self)

    @property
    def rows(self) -> AnyRows:
        rows: AnyRows = self.match.game.state.rows
        return rows

    @property
    def moved_by(self) -> str:
        return self.match.kind.rules.moved_by

    @property
    def skin(self) -> Skin | None:
        return self.match.skin

    @property
    def words(self) -> set[str]:
        advice = {"hint", "autoplay"} if self.assistant.can_advise else set()
        return {"undo", "redo", "menu", *advice, *["new"] * self.match.kind.can_be_dealt}

    @property
    def is_celebrating(self) -> bool:
        """Is the game won but not over, with the player yet to say whether to keep going?"""
        return self.match.look.is_won and not self.match.look.is_over and not self.keeps_going

    def deal(self, kind: Kind, shape: Shape | None, skin: Skin | None) -> None:
        """Start a new game, by the rules as their class now stands."""
        kind = find_kind(kind.name) or kind
        check_rules(kind.rules)
        self._replace(Match.deal(kind, shape, skin))

    def resume(self, row_id: str) -> None:
        """Go on with an autosaved game. StoreError says why not."""
        if self.match.slot and self.match.slot.stored.id == row_id and self._has_latest_rules():
            self.scorekeeper.hand_over()
            if self.ledger.read(row_id).revision == self.match.slot.stored.revision:
                return  # it is on the board already, as after a double click
        match, loss = Match.resume(row_id, self.ledger.read(row_id))
        self._replace(match)
        self.remark(loss, "bad")

    def wear(self, skin: Skin) -> None:
        """Change the picture, and leave the tiles where they are."""
        self.match.skin = skin
        self.has_numbers = skin.has_twin_tiles(self.match.shape)
        self.remark(f"The picture is now {skin.name}.")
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
        self.scorekeeper.note_leaving()
        self.scorekeeper.hand_over()
        if self._on_change in self.match.timeline.watchers:
            self.match.timeline.watchers.remove(self._on_change)

    def try_move(self, move: Any) -> None:
        if self.assistant.job == "autoplay":
            self.assistant.stop()
        if self.match.is_finished:
            return self.refuse("This game is over. Press Enter to play again.")
        self._move(move, "person")

    def obey(self, word: str) -> None:
        match = self.match
        if word in ("undo", "redo"):
            self.assistant.stop()
            if not self._as("person", match.game.undo if word == "undo" else match.game.redo):
                self.refuse(f"There is nothing to {word}.")
        elif (word == "new" or (word == "choose" and match.is_finished)) and "new" in self.words:
            has_numbers = self.has_numbers
            self.deal(match.kind, None if match.failed_deal else match.shape, match.skin)
            self.has_numbers = has_numbers
        elif word == "autoplay" and self.assistant.job == "autoplay":
            self.assistant.stop()
        elif word in self.words & {"hint", "autoplay"} and not (
            match.look.is_over or match.failed_deal
        ):
            # A page asks for the hint in its own time. This is for one that cannot.
            when_ready = (lambda: self.perform(self._take_advice)) if word == "hint" else bool
            self.assistant.start(word, match.game.state, when_ready)

    def tick(self, page: str, sight: str) -> None:
        """Time passes, and autoplay moves, only when a page asks."""
        super().tick(page, sight)
        if not self.assistant.job:  # autoplay's ticks come too fast to read the scores at each
            self.ledger.forget()
        clock = self.match.clock
        if clock.is_started:
            clock.note(is_watched=self._is_watched)
            self.scorekeeper.note_change()
        if not self.pages:
            self.assistant.stop()
        elif sight in ("in view", "off screen"):
            self._take_advice(_SECONDS_TO_AWAIT_ADVICE)

    def perform(self, *actions: Callable[[], object]) -> None:
        super().perform(*actions)
        self.ledger.flush()  # after the board is drawn, and outside the lock

    def publish(self) -> None:
        self.scorekeeper.hand_over()
        self._shown_store = self._store_as_shown()
        super().publish()

    def note_store_changed(self) -> None:
        """Any board has written. If this one is busy, it is about to draw itself anyway."""
        if self.pages != {} and self.lock.acquire(timeout=_GLIMPSE_SECONDS):
            try:
                if self._store_as_shown() != self._shown_store:
                    self.publish()
            finally:
                self.lock.release()

    @property
    def offers_resume(self) -> bool:
        """Is this a dealt game that nobody has touched?"""
        return (
            self._is_first and self.match.slot is not None and len(self.match.timeline.turns) == 1
        )

    def scene(self) -> Scene:
        match, game = self.match, self.match.game
        scene = self._tiles.scene(match.kind.title, match.look.faces)
        scene.stats = [("Score", f"{game.score:,}")] if match.kind.has_points else []
        scene.stats.append(("Steps", f"{game.steps:,}"))
        if match.slot:
            best = self.scorekeeper.best
            number = best and (best.score or best.steps)
            scene.stats.append(
                ("Best", f"{number:,}" if number else "0" if match.kind.has_points else "–")
            )
        scene.seconds, scene.is_ticking = round(match.clock.seconds, 2), match.clock.is_running
        scene.mark_hint(self.assistant.hint, self.rows)
        scene.is_whole = match.skin is not None and match.is_finished and match.look.is_won
        scene.message, scene.tone = self._message()
        has_just_won = game.steps == self._winning_step and not self.keeps_going
        scene.banner = banner_words(match, has_just_won=has_just_won)
        if self.assistant.job:
            is_thinking = self._is_thinking or self.assistant.job == "hint"
            scene.next_tick = _SECONDS_BETWEEN_LOOKS if is_thinking else 1 / self.speed
        elif match.clock.is_running:
            scene.next_tick = HEARTBEAT_SECONDS
        return scene

    @property
    def _is_watched(self) -> bool | None:
        return None if self.pages is None else any(self.pages.values())

    def _has_latest_rules(self) -> bool:
        return find_kind(self.match.kind.name) == self.match.kind

    def _store_as_shown(self) -> object:
        lists_games = self.is_in_menu or self.offers_resume
        standings = self.ledger.version, self.match.slot and self.scorekeeper.standings
        return self.ledger.notice, standings, lists_games and self.ledger.unfinished()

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
        self.keeps_going = self._was_won = match.look.is_won
        self.has_numbers = match.skin is None or match.skin.has_twin_tiles(match.shape)
        self._is_first, self._cursor = True, None
        self._winning_step: int | None = None
        self._score = match.game.score
        self._tiles = Tiles(self.moved_by, self.rows)
        self._event, self._spoken = "deal", "The board is ready."
        self.remark("")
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
            self.refuse(str(outcome.value or "") or "That move cannot be made.")
        return self.report(outcome) and isinstance(outcome.value, Turn)

    def _take_advice(self, wait: float = 0) -> None:
        assistant = self.assistant
        advice, job = assistant.advice(wait), assistant.job
        self._is_thinking = bool(job) and advice is None
        if advice is None:
            return
        assistant.stop()
        if advice.problem:
            return self.remark(advice.problem, "bad")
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
        self._animate(event)
        self.remark("")
        self.assistant.stop()
        match.helped_by |= {self._mover, event} & {"code", "autoplay", "undo"}
        is_watched = self._is_watched or (self._mover == "person" and self.pages is not None)
        match.clock.note(
            is_watched=None if self.pages is None else is_watched, is_started=not is_finished
        )
        self.scorekeeper.note_change()
        has_just_won, self._was_won = match.look.is_won and not self._was_won, match.look.is_won
        if has_just_won:
            self._winning_step = match.game.steps
        if has_just_won or is_finished:
            self._event, self._cursor = "win" if has_just_won else "over", None
            self.scorekeeper.note_result()
        if self._mover == "code":
            self._show_soon(at_once=is_finished)

    def _animate(self, event: str) -> None:
        game, turn = self.match.game, self.match.timeline.now
        points, self._score = max(game.score - self._score, 0), game.score
        self._points += points
        if event == "undo":
            self._tiles.follow(self.rows)
            self._event, self._spoken = "undo", f"Undone, back to step {game.steps}."
        else:
            self._tiles.follow(self.rows, turn.move)
            self._event = "merge" if points else "move"
            self._spoken = step_words(turn, has_points=self.match.kind.has_points)

    def _show_soon(self, *, at_once: bool) -> None:
        now = time.monotonic()
        if at_once or len(self._shown_at) < _MOST_SCENES_A_SECOND or now - self._shown_at[0] > 1:
            self._shown_at.append(now)
            self.perform()
        elif not self._glimpse:
            self._glimpse = threading.Timer(_GLIMPSE_SECONDS, self.perform, [self._end_glimpse])
            self._glimpse.daemon = True
            self._glimpse.start()

    def _end_glimpse(self) -> None:
        self._glimpse = None

    def _message(self) -> tuple[str, str]:
        match, assistant = self.match, self.assistant
        if problem := match.failed_deal or match.look.problem:
            return problem, "bad"
        if match.is_finished:
            return ending_words(match, is_record=self.scorekeeper.is_record)
        if assistant.hint is not None:
            return hint_words(assistant.hint), ""
        if assistant.job == "hint":
            return "Thinking… You can keep playing.", ""
        if assistant.job == "autoplay" and self.pages is None:
            return "Autoplay is waiting for the page's JavaScript. Hint works without it.", ""
        if assistant.job == "autoplay":
            return "The computer is playing. Make a move to take over.", ""
        return (winning_words(match), "good") if self.is_celebrating else ("", "")
