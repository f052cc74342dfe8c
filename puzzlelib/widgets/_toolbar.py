"""The ordinary controls under a board, the same for both views."""

from collections.abc import Callable
from functools import partial
from typing import Any

import ipywidgets

from ._autosave import unfinished_games
from ._controller import Controller
from ._scene import Scene
from ._score_table import score_table
from ._style import Kit, set_class, show

_SPEEDS = (1, 2, 4, 8, 15, 30, 60)  # moves a second


class Toolbar(ipywidgets.Box):  # type: ignore[misc]
    """Rows that most games never need are made on first use, for a quick first paint."""

    def __init__(
        self, controller: Controller, kit: Kit, view: Any, open_menu: Callable[[], None]
    ) -> None:
        self._controller, self._kit, self._view = controller, kit, view
        self._open_menu = open_menu
        self._first_match = controller.match
        self._rows: dict[str, Any] = {}
        self._shows_scores = False
        self._shown_scores: object = None
        self.upload: Any = None
        self._undo, self._redo, self._hint = (
            kit.button(word.title(), partial(controller.receive, [word]))
            for word in ("undo", "redo", "hint")
        )
        self._auto = kit.button("Solve", self._toggle_autoplay)
        self._numbers = kit.button("Numbers", partial(self._toggle, controller, "has_numbers"))
        self._sounds = {
            name: kit.button(name.title(), partial(self._toggle, view, name))
            for name in ("sound", "music")
            if view.has_trait(name)
        }
        self._scores = kit.button("Scores", partial(self._toggle, self, "_shows_scores"))
        self._resumable = self._find_resumable()
        playing = [self._undo, self._redo, self._hint, self._auto]
        playing += [kit.button("New game", controller.deal_again), kit.button("Menu", open_menu)]
        self._playing = kit.box(playing, "pz-row")
        self._options = kit.box([], "pz-row", "pz-options")
        super().__init__(layout=kit.layout, _dom_classes=["pz-toolbar"])

    def draw(self, scene: Scene) -> None:
        controller = self._controller
        match, game = controller.match, controller.match.game
        is_playing_itself = controller.assistant.job == "autoplay"
        self._undo.disabled = game.steps == 0
        self._redo.disabled = not game._can_redo
        self._hint.disabled = self._auto.disabled = game.is_over
        start = "Autoplay" if scene.kind == "2048" else "Solve"
        self._auto.description = "Stop" if is_playing_itself else start
        switches = {button: getattr(self._view, name) for name, button in self._sounds.items()}
        switches |= {self._numbers: scene.has_numbers, self._scores: self._shows_scores}
        for button, is_on in switches.items():
            set_class(button, "pz-on", is_on)
            button.tooltip = f"{button.description}: {'on' if is_on else 'off'}"
        for_pictures = [self._numbers, self.upload] if scene.kind == "picture" else []
        options = [self._scores, *self._sounds.values(), *for_pictures]
        self._options.children = tuple(filter(None, options))
        is_untouched = match is self._first_match and game.steps == 0 and not game._can_redo
        rows = [
            self._resumable and is_untouched and self._row(self._resume_row),
            (match.is_finished or controller.is_celebrating) and self._ending(match.is_finished),
            self._playing,
            "autoplay" in match.helped_by | {controller.assistant.job} and self._row(self._speed),
            self._options,
            self._shows_scores and self._score_table(),
        ]
        self.children = tuple(filter(None, rows))

    def _row(self, make: Callable[[], Any]) -> Any:
        if make.__name__ not in self._rows:
            self._rows[make.__name__] = make()
        return self._rows[make.__name__]

    def _find_resumable(self) -> Any:
        controller = self._controller
        if not controller.scorekeeper.is_ranked:
            return None
        saved = controller.scorekeeper.ask(unfinished_games) or []
        return next((game for game in saved if game.kind == controller.kind), None)

    def _resume_row(self) -> Any:
        saved = self._resumable
        resume = self._kit.button(
            "Resume", partial(self._controller.resume, saved.id), "pz-primary"
        )
        label = ipywidgets.Label(saved.label, layout=self._kit.layout)
        return self._kit.box([resume, label], "pz-row")

    def _ending_row(self) -> Any:
        button, controller = self._kit.button, self._controller
        choices = [
            button("Keep going", partial(self._toggle, controller, "keeps_going"), "pz-primary"),
            button("Play again", controller.deal_again, "pz-primary"),
            button("Stop and go to menu", self._open_menu),
        ]
        return self._kit.box(choices, "pz-row")

    def _ending(self, is_finished: bool) -> Any:
        row = self._row(self._ending_row)
        show(row.children[0], not is_finished)
        return row

    def _speed(self) -> Any:
        assistant = self._controller.assistant
        slider = ipywidgets.SelectionSlider(
            options=_SPEEDS,
            value=assistant.speed,
            description="Moves a second",
            layout=self._kit.layout,
        )
        slider.observe(lambda change: setattr(assistant, "speed", change.new), "value")
        return slider

    def _scores_row(self) -> Any:
        return self._kit.html("pz-scores")

    def _score_table(self) -> Any:
        row = self._row(self._scores_row)
        match, scorekeeper = self._controller.match, self._controller.scorekeeper
        shown = match.kind, match.shape, scorekeeper.results_written
        if shown != self._shown_scores:
            self._shown_scores = shown
            row.value = scorekeeper.ask(lambda: score_table(match.kind, match.shape)) or ""
        return row

    def _toggle_autoplay(self) -> None:
        if self._controller.assistant.job == "autoplay":
            self._controller.assistant.stop()
        else:
            self._controller.obey("autoplay")

    @staticmethod
    def _toggle(owner: object, name: str) -> None:
        setattr(owner, name, not getattr(owner, name))
