"""The ordinary controls under a board, the same for both views."""

from collections.abc import Callable
from functools import cached_property, partial
from typing import Any

import ipywidgets

from .._playing.controls import CONTROLS
from .._playing.scene import Scene
from .score_table import score_table
from .style import Kit, set_class, show

_SPEEDS = (1, 2, 4, 8, 15, 30, 60)  # moves a second


class Toolbar(ipywidgets.Box):  # type: ignore[misc]
    """Rows that most games never need are made on first use, for a quick first paint."""

    def __init__(self, kit: Kit, view: Any, upload: Any, open_menu: Callable[[], None]) -> None:
        self._controller = controller = kit.controller
        self._kit, self._view = kit, view
        self.upload = upload
        self._shows_scores = False
        self._resumable = ""

        self._buttons = {
            word: kit.button(
                name,
                open_menu if word == "menu" else partial(controller.receive, [word]),
                tip=f"Key: {keys[0].upper()}" if keys else "",
            )
            for word, name, keys in CONTROLS
            if name
        }
        self._numbers = kit.button("Numbers", lambda: _toggle(controller.presenter, "has_numbers"))
        self._sounds = {
            name: kit.button(name.title(), partial(_toggle, view, name))
            for name in ("sound", "music")
            if view.has_trait(name)
        }
        self._scores = kit.button("Scores", partial(_toggle, self, "_shows_scores"))
        self._playing = kit.box(list(self._buttons.values()), "pz-row", "pz-playing")
        self._options = kit.box([], "pz-row", "pz-options")
        super().__init__(layout=kit.layout, _dom_classes=["pz-toolbar"])

    def draw(self, scene: Scene) -> None:
        controller, match = self._controller, self._controller.match
        self._draw_buttons()
        switches = {button: getattr(self._view, name) for name, button in self._sounds.items()}
        switches |= {self._numbers: scene.has_numbers, self._scores: self._shows_scores}
        for button, is_on in switches.items():
            set_class(button, "pz-on", is_on)
            button.tooltip = f"{button.description}: {'on' if is_on else 'off'}"
        show(self._scores, match.kind.keeps_scores)
        for_pictures = [self._numbers, self.upload] if scene.has_picture else []
        self._options.children = (self._scores, *self._sounds.values(), *for_pictures)
        self._shows_scores &= match.kind.keeps_scores
        if self._shows_scores:
            self._score_row.value = score_table(controller.ledger, match.kind, match.shape)
        rows = [  # those that come and go are last, so that they push no other
            self._playing,
            self._options,
            "autoplay" in match.helped_by | {controller.assistant.job} and self._speed_row,
            controller.presenter.is_celebrating and self._celebration_row,
            self._drawn_resume_row(),
            self._shows_scores and self._score_row,
        ]
        self.children = tuple(filter(None, rows))

    def _draw_buttons(self) -> None:
        controller, match, buttons = self._controller, self._controller.match, self._buttons
        for word, button in buttons.items():
            show(button, word in controller.words)
        buttons["undo"].disabled = match.game.steps == 0
        buttons["redo"].disabled = not match.timeline.can_redo
        buttons["hint"].disabled = buttons["autoplay"].disabled = match.look.is_over
        start = "Autoplay" if match.kind.has_points else "Solve"
        buttons["autoplay"].description = (
            "Stop" if controller.assistant.job == "autoplay" else start
        )
        buttons["new"].description = "Play again" if match.is_finished else "New game"
        set_class(buttons["new"], "pz-primary", match.is_finished)

    def _drawn_resume_row(self) -> Any:
        saved = self._controller.offer
        if saved is None:
            return None
        self._resumable, self._resume_row.children[1].value = saved.id, saved.label
        return self._resume_row

    @cached_property
    def _resume_row(self) -> Any:
        def resume() -> None:
            if problem := self._controller.resume(self._resumable):
                self._controller.presenter.remark(problem, "bad")

        label = ipywidgets.Label(layout=self._kit.layout)
        return self._kit.box([self._kit.button("Resume", resume, "pz-primary"), label], "pz-row")

    @cached_property
    def _celebration_row(self) -> Any:
        def keep_going() -> None:
            self._controller.presenter.keeps_going = True

        return self._kit.box([self._kit.button("Keep going", keep_going, "pz-primary")], "pz-row")

    @cached_property
    def _speed_row(self) -> Any:
        controller = self._controller
        slider = ipywidgets.SelectionSlider(
            options=_SPEEDS,
            value=controller.speed,
            description="Moves a second",
            layout=self._kit.layout,
        )
        slider.observe(
            lambda change: controller.perform(partial(setattr, controller, "speed", change.new)),
            "value",
        )
        return slider

    @cached_property
    def _score_row(self) -> Any:
        return self._kit.html("pz-scores")


def _toggle(owner: object, name: str) -> None:
    setattr(owner, name, not getattr(owner, name))
