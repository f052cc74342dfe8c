"""The one controller behind both views: it plays a Match and describes it as scenes."""

import threading
import time
from collections import deque
from collections.abc import Callable
from typing import Any

from .._support.errors import IllegalMoveError
from ..game import Game
from ..position import Shape
from . import _autosave
from ._assistant import Assistant
from ._host import Host
from ._match import TITLES, Match, clock_text
from ._scene import AnyRows, Scene, Tiles
from ._scorekeeper import Scorekeeper
from ._skin import Skin

# Jupyter drops messages that come too fast, so a loop of moves in Python is shown in glimpses.
_MOST_SCENES_A_SECOND = 60
_GLIMPSE_SECONDS = 0.1


class Controller(Host):
    """Call its methods through `perform`, which takes the lock and shows the outcome."""

    _OTHER_KEYS = "U undo · R redo · ? hint"

    def __init__(self, match: Match, *, is_dealt: bool) -> None:
        super().__init__(Game._lock)
        self.assistant = Assistant(self)
        self.scorekeeper = Scorekeeper()
        self._mover = "code"  # or "person" or "autoplay", while one of those is moving
        self._shown_at: deque[float] = deque([0.0], maxlen=_MOST_SCENES_A_SECOND)
        self._glimpse: threading.Timer | None = None
        self._begin(match, _autosave.Autosave(match) if is_dealt else None)

    @property
    def rows(self) -> AnyRows:
        rows: AnyRows = self.match.game.state.rows
        return rows

    @property
    def kind(self) -> str:
        return self.match.kind

    @property
    def skin(self) -> Skin | None:
        return self.match.skin

    @property
    def is_celebrating(self) -> bool:
        """Has 2048 been reached, with the player yet to say whether to keep going?"""
        return self.kind == "2048" and self.match.game.is_won and not self.keeps_going

    def deal(self, kind: str, shape: Shape, skin: Skin | None) -> None:
        """Start a new game."""
        match = Match.deal(kind, shape, skin)
        self._replace(match, _autosave.Autosave(match))

    def deal_again(self) -> None:
        """Start a new game like this one."""
        has_numbers = self.has_numbers
        self.deal(self.kind, self.match.shape, self.skin)
        self.has_numbers = has_numbers

    def resume(self, row_id: str) -> bool:
        """Go on with an autosaved game, if it can be read."""
        autosave = self.scorekeeper.ask(lambda: _autosave.resume(row_id))
        if autosave:
            self._replace(autosave.match, autosave)
        return autosave is not None

    def wear(self, skin: Skin) -> None:
        """Change the picture, and leave the tiles where they are."""
        self.match.skin = skin
        self.has_numbers = skin.has_twin_tiles(self.match.shape)
        self.remark(f"The picture is now {skin.name}.")
        self.scorekeeper.note_change(by_person=False)

    def pause(self) -> None:
        """Stop the clock and any autoplay until the next move."""
        self.assistant.stop()
        self.match.clock.set_running(False)
        self.scorekeeper.close_match()

    def leave(self) -> None:
        self.assistant.stop()

    def release(self) -> None:
        """Let go of the game."""
        self.pause()
        if self._on_change in self.match.game._watchers:
            self.match.game._watchers.remove(self._on_change)

    def try_move(self, move: Any) -> None:
        if self.assistant.job == "autoplay":
            self.assistant.stop()
        if self.match.is_finished:
            return self.refuse("This game is over. Press Enter to play again.")
        try:
            self._as("person", lambda: self.match.game.move(move))
        except IllegalMoveError as error:
            self.refuse(str(error))

    def autoplay(self, move: Any) -> None:
        """Make the assistant's move."""
        self._as("autoplay", lambda: self.match.game.move(move))

    def obey(self, word: str) -> None:
        game = self.match.game
        if word in ("undo", "redo"):
            self.assistant.stop()
            if not self._as("person", game.undo if word == "undo" else game.redo):
                self.refuse(f"There is nothing to {word}.")
        elif word == "again" and self.match.is_finished:
            self.deal_again()
        elif word in ("hint", "autoplay") and not game.is_over:
            self.assistant.start(word)

    def note_help(self, kind_of_help: str) -> None:
        """Mark the game, which can then set no personal best."""
        self.match.helped_by.add(kind_of_help)
        self.scorekeeper.note_change(by_person=False)

    def perform(self, *actions: Callable[[], object]) -> None:
        with self.lock:
            super().perform(*actions)
            # The board is drawn before the slower write to disk.
            keeper = self.scorekeeper
            shown = keeper.notice, keeper.results_written
            keeper.write()
            if (keeper.notice, keeper.results_written) != shown:
                self.publish()

    def scene(self) -> Scene:
        match, game = self.match, self.match.game
        scene = self._tiles.scene(self.kind, TITLES[self.kind])
        scene.stats = [("Steps", f"{game.steps:,}")]
        if self.kind == "2048":
            scene.stats.insert(0, ("Score", f"{game.score:,}"))
        if self.scorekeeper.is_ranked:
            scene.stats.append(("Best", self._best_text()))
        scene.seconds, scene.is_ticking = round(match.clock.seconds, 2), match.clock.is_running
        scene.hint = str(self.assistant.hint or "")
        scene.is_whole = self.kind == "picture" and match.is_finished
        scene.message, scene.tone = self._message()
        if match.is_finished and self.kind != "picture":
            scene.banner = "Game over" if self.kind == "2048" else "Solved!"
        if self.is_celebrating and game.steps == self._winning_step:
            scene.banner = "2048! Game over" if match.is_finished else "2048!"
        return scene

    def _replace(self, match: Match, autosave: _autosave.Autosave) -> None:
        self.release()
        self._begin(match, autosave)

    def _begin(self, match: Match, autosave: _autosave.Autosave | None) -> None:
        self.match = match
        self.scorekeeper.begin(match, autosave)
        self.keeps_going = self._was_won = match.game.is_won
        self.has_numbers = match.skin is None or match.skin.has_twin_tiles(match.shape)
        self._winning_step: int | None = None
        self._score = match.game.score
        self._tiles = Tiles(self.kind == "2048", self.rows)
        self._event, self._spoken = "deal", "The board is ready."
        self.remark("")
        match.game._watchers.append(self._on_change)

    def _as(self, mover: str, action: Callable[[], Any]) -> Any:
        self._mover = mover
        try:
            return action()
        finally:
            self._mover = "code"

    def _on_change(self, event: str) -> None:
        """The game has moved, whoever moved it."""
        match, game = self.match, self.match.game
        is_finished = match.is_finished
        self._animate(event)
        self.remark("")
        self.assistant.note_position(game.state)
        if self._mover != "autoplay" or is_finished:
            self.assistant.stop()
        if self._mover != "person":
            match.helped_by.add(self._mover)
        if event == "undo":
            match.helped_by.add("undo")
        match.clock.set_running(not is_finished)
        self.scorekeeper.note_change(by_person=self._mover == "person", new_step=event == "move")
        has_just_won = game.is_won and not self._was_won
        self._was_won = game.is_won
        if has_just_won:
            self._winning_step = game.steps
        if has_just_won or is_finished:
            self._event = "win" if has_just_won else "over"
            if self._mover != "code":
                self.scorekeeper.note_result()
        if self._mover == "code":
            self._show_soon(at_once=is_finished)

    def _animate(self, event: str) -> None:
        game = self.match.game
        move = None if event == "undo" else game._turn.move
        points = max(game.score - self._score, 0)
        self._score = game.score
        self._tiles.follow(self.rows, move if self.kind == "2048" else None)
        self._points += points
        self._event = "undo" if move is None else "merge" if points else "move"
        if move is None:
            self._spoken = f"Undone, back to step {game.steps}."
        elif spawn := game._turn.spawn:
            (row, col), tile = spawn
            self._spoken = (
                f"Moved {move}. New {tile} in row {row + 1}, column {col + 1}. Score {game.score}."
            )
        else:
            row, col = game.state.blank
            self._spoken = f"Moved tile {move}. The blank is in row {row + 1}, column {col + 1}."

    def _show_soon(self, *, at_once: bool) -> None:
        now = time.monotonic()
        if at_once or len(self._shown_at) < _MOST_SCENES_A_SECOND or now - self._shown_at[0] > 1:
            self._shown_at.append(now)
            self.publish()
        elif not self._glimpse:
            self._glimpse = threading.Timer(_GLIMPSE_SECONDS, self._show_glimpse)
            self._glimpse.daemon = True
            self._glimpse.start()

    def _show_glimpse(self) -> None:
        with self.lock:
            self._glimpse = None
            self.publish()

    def _best_text(self) -> str:
        best, game = self.scorekeeper.best, self.match.game
        if self.kind == "2048":
            unhelped = 0 if self.match.helped_by else game.score
            return f"{max(best.score if best else 0, unhelped):,}"
        if self.scorekeeper.is_new_best and self.match.is_finished:
            return f"{game.steps:,}"
        return f"{best.steps:,}" if best else "–"

    def _message(self) -> tuple[str, str]:
        match, game = self.match, self.match.game
        is_record = self.scorekeeper.is_new_best and not match.helped_by
        record = " A new personal best!" if is_record else ""
        if match.is_finished and self.kind != "2048":
            steps = f"{game.steps:,} {'step' if game.steps == 1 else 'steps'}"
            time_taken = clock_text(match.clock.seconds)
            return f"Congratulations! Solved in {steps} and {time_taken}.{record}", "good"
        if match.is_finished:
            over = f"Game over: no move is left. You scored {game.score:,}.{record}"
            return (f"You made 2048 and won! {over}", "good") if game.is_won else (over, "")
        if self.assistant.hint:
            move = self.assistant.hint
            if self.kind == "2048":
                return f"Hint: move {move}.", ""
            return f"Hint: move tile {move}, which has the pink ring.", ""
        if self.assistant.job == "hint":
            return "Thinking… You can keep playing.", ""
        if self.assistant.job == "autoplay":
            return "The computer is playing. Make a move to take over.", ""
        if self.is_celebrating:
            return "Congratulations! You made 2048. Keep going?", "good"
        return "", ""
