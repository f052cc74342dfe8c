"""The line between a player and its page: keys and ticks come in, in order and exactly once."""

from functools import partial
from typing import Any

import anywidget
import traitlets

from .._playing.controls import commands_by_key
from .._playing.scene import Scene
from .style import Kit, script

_REMEMBERED_PAGES = 4


class Link(anywidget.AnyWidget):
    """It draws nothing itself. static/input.js is its other half."""

    _esm = script("ticks.js", "input.js", render="renderLink")

    scene = traitlets.Dict().tag(sync=True)
    commands = traitlets.Dict(commands_by_key()).tag(sync=True)

    def __init__(self, kit: Kit, **options: Any) -> None:
        super().__init__(layout=kit.layout, **options)
        self._controller = kit.controller
        self._answered: dict[str, int] = {}  # the last batch of input from each page
        self._serial = 0
        self.on_msg(self._on_message)

    def draw(self, scene: Scene) -> None:
        self._send_scene(scene)

    def take_focus(self) -> None:
        self.send({"type": "focus"})

    def _send_scene(self, scene: Scene, **parts: Any) -> None:
        self._serial += 1  # two refusals in a row must both arrive
        spoken = [scene.spoken, scene.message]
        parts |= {"next_tick": scene.next_tick, "spoken": spoken, "serial": self._serial}
        self.scene = {**parts, "answered": dict(self._answered)}

    def _on_message(self, _widget: object, message: dict[str, Any], _buffers: object) -> None:
        match message:
            case {"page": str(page), "batch": int(batch), "commands": list(commands)}:
                with self._controller.lock:
                    is_repeat = batch <= self._answered.pop(page, 0)
                    recent = list(self._answered.items())[1 - _REMEMBERED_PAGES :]
                    self._answered = dict([*recent, (page, batch)])
                if batch == 1 and not commands:  # the page has missed what was sent before
                    self.send_state()
                fresh = [] if is_repeat else commands
                self._controller.perform(
                    *(partial(self._controller.receive, command) for command in fresh)
                )
            case {"page": str(page), "sight": str(sight)}:
                for _ in range(message.get("times", 1)):
                    self._controller.perform(partial(self._controller.tick, page, sight))
