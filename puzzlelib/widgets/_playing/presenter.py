"""What a board shows of a match, as a Scene."""

from ..._support.rows import Cell
from .assistant import Assistant
from .match import Match
from .scene import Scene, Tracker
from .scorekeeper import Scorekeeper
from .words import banner_words, ending_words, hint_words, step_words, winning_words


class Presenter:
    """It gathers what happens between one scene and the next."""

    def __init__(self, match: Match, assistant: Assistant, scorekeeper: Scorekeeper) -> None:
        self._match, self._assistant, self._scorekeeper = match, assistant, scorekeeper
        self.has_numbers = match.skin is None or match.skin.has_twin_tiles(match.shape)
        self.keeps_going = self._was_won = match.look.is_won
        self.cursor: Cell | None = None
        self.event, self.spoken, self._points = "deal", "The board is ready.", 0
        self._winning_step: int | None = None
        self._score = match.game.score
        self._tracker = Tracker(match.game.state)
        self.remark("")

    @property
    def is_celebrating(self) -> bool:
        """Is the game won but not over, with the player yet to say whether to keep going?"""
        look = self._match.look
        return (
            self._match.kind.rules.ranked and look.is_won and not (look.is_over or self.keeps_going)
        )

    def remark(self, message: str, tone: str = "") -> None:
        """Say something under the board, until the next input."""
        self._remark = message, tone

    def refuse(self, reason: str) -> None:
        """Answer an input that changes nothing."""
        self.spoken = reason
        if self.event not in ("win", "over"):
            self.event = "refused"

    def follow(self, event: str) -> None:
        """Take in a "move", an "undo" or a "redo"."""
        match, game, turn = self._match, self._match.game, self._match.timeline.now
        points, self._score = max(game.score - self._score, 0), game.score
        self._points += points
        self.remark("")
        self._tracker.follow(game.state, None if event == "undo" else turn.move)
        if event == "undo":
            self.event, self.spoken = "undo", f"Undone, back to step {game.steps}."
        else:
            self.event = "merge" if points else "move"
            self.spoken = step_words(turn, has_points=match.kind.has_points)
        has_just_won, self._was_won = match.look.is_won and not self._was_won, match.look.is_won
        if has_just_won:
            self._winning_step = game.steps
        if has_just_won or match.is_finished:
            self.event, self.cursor = "win" if has_just_won else "over", None

    def next_scene(self, *, has_page: bool) -> Scene:
        match, game = self._match, self._match.game
        scene = self._tracker.scene(match.look.tiles)
        scene.title = match.kind.title
        scene.event, scene.points, scene.spoken = self.event, self._points, self.spoken
        self.event, self._points, self.spoken = "", 0, ""
        scene.stats = {"Score": f"{game.score:,}"} if match.kind.has_points else {}
        scene.stats["Steps"] = f"{game.steps:,}"
        if match.is_ranked:
            best, none = self._scorekeeper.best, "0" if match.kind.has_points else "–"
            scene.stats["Best"] = f"{best.score or best.steps:,}" if best else none
        scene.seconds, scene.is_ticking = round(match.clock.seconds, 2), match.clock.is_running
        scene.hinted = self._tracker.place_of(self._assistant.hint)
        scene.cursor = self._tracker.place_of(self.cursor)
        scene.has_picture = match.skin is not None
        scene.has_numbers = self.has_numbers or not scene.has_picture
        scene.is_whole = scene.has_picture and match.is_finished and match.look.is_won
        scene.message, scene.tone = self._remark if self._remark[0] else self._message(has_page)
        has_just_won = game.steps == self._winning_step and not self.keeps_going
        scene.banner = banner_words(match, has_just_won=has_just_won)
        return scene

    def _message(self, has_page: bool) -> tuple[str, str]:
        match, assistant = self._match, self._assistant
        if problem := match.failed_deal or match.look.problem:
            return problem, "bad"
        if match.is_finished:
            ending, tone = ending_words(match, is_record=self._scorekeeper.is_record)
            return "\n".join(filter(None, [match.look.status, ending])), tone
        if assistant.hint is not None:
            return hint_words(assistant.hint), ""
        if assistant.job == "hint":
            more = "You can keep playing" if has_page else "Press Hint again to go on"
            return f"Thinking{assistant.progress}… {more}.", ""
        if assistant.job == "autoplay" and not has_page:
            return "Autoplay is waiting for the page's JavaScript. Hint works without it.", ""
        if assistant.is_thinking:
            return f"Thinking{assistant.progress}… Make a move to take over.", ""
        if assistant.job == "autoplay":
            return "The computer is playing. Make a move to take over.", ""
        return (winning_words(match), "good") if self.is_celebrating else (match.look.status, "")
