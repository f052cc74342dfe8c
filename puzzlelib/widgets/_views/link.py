"""The line between a player and its page: keys and ticks come in, in order and exactly once."""

from functools import partial
from typing import Any

import anywidget
import traitlets

from .._playing.controls import commands_by_key
from .._playing.host import Host
from .._playing.scene import Scene
from .style import Kit, script

_REMEMBERED_PAGES = 4


class Link(anywidget.AnyWidget):
    """It draws nothing itself. static/link.js is its other half."""

    _esm = script("ticks.js", "input.js", "link.js")

    scene = traitlets.Dict().tag(sync=True)
    commands = traitlets.Dict(commands_by_key()).tag(sync=True)

    def __init__(self, host: Host, kit: Kit, **options: Any) -> None:
        super().__init__(layout=kit.layout, **options)
        self._host = host
        self._answered: dict[str, int] = {}  # the last batch of input from each page
        self._serial = 0
        self.on_msg(self._on_message)

    def draw(self, scene: Scene) -> None:
        self._send_scene(next_tick=scene.next_tick)

    def take_focus(self) -> None:
        self.send({"type": "focus"})

    def _send_scene(self, **parts: Any) -> None:
        self._serial += 1  # two refusals in a row must both arrive
        self.scene = {**parts, "serial": self._serial, "answered": dict(self._answered)}

    def _on_message(self, _widget: object, message: dict[str, Any], _buffers: object) -> None:
        match message:
            case {"page": str(page), "batch": int(batch), "commands": list(commands)}:
                with self._host.lock:
                    is_repeat = batch <= self._answered.pop(page, 0)
                    recent = list(self._answered.items())[1 - _REMEMBERED_PAGES :]
                    self._answered = dict([*recent, (page, batch)])
                fresh = [] if is_repeat else commands
                self._host.perform(*(partial(self._host.receive, command) for command in fresh))
            case {"page": str(page), "sight": str(sight)}:
                for _ in range(message.get("times", 1)):
                    self._host.perform(partial(self._host.tick, page, sight))
