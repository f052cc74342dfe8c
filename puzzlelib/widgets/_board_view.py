"""The default view: one anywidget, which draws scenes and reports input."""

from functools import partial
from typing import Any

import anywidget
import traitlets

from ._host import Host
from ._scene import Scene
from ._skin import Skin
from ._style import Kit, static_text, style_sheet

_REMEMBERED_PAGES = 4


class BoardView(anywidget.AnyWidget):
    """The board and the panel beside it. static/board.js is its other half."""

    # A widget has one module, and plain files cannot import each other from inside it.
    _esm = "\n".join(map(static_text, ["sound.js", "input.js", "tiles.js", "board.js"]))
    _css = style_sheet("player.css", "board.css")

    scene = traitlets.Dict().tag(sync=True)
    picture = traitlets.Bytes().tag(sync=True)  # apart from the scene, so a move never resends it
    sound = traitlets.Bool().tag(sync=True)
    music = traitlets.Bool().tag(sync=True)

    def __init__(self, host: Host, kit: Kit) -> None:
        super().__init__(layout=kit.layout)
        self._host = host
        self._worn: tuple[Skin | None, object] = (None, None)
        self._answered: dict[str, int] = {}  # the last batch of input from each page
        self._serial = 0
        self.on_msg(self._on_message)

    def draw(self, scene: Scene) -> None:
        skin = self._host.skin
        self._serial += 1  # two refusals in a row must both arrive
        with self.hold_sync():
            if self._worn != (skin, scene.shape):
                self._worn = skin, scene.shape
                self.picture = skin.jpeg_for(scene.shape) if skin else b""
            self.scene = {**vars(scene), "serial": self._serial, "answered": dict(self._answered)}

    def take_focus(self) -> None:
        self.send({"type": "focus"})

    def _on_message(self, _widget: object, message: dict[str, Any], _buffers: object) -> None:
        host = self._host
        with host.lock:
            match message:
                case {"page": str(page), "batch": int(batch), "commands": list(commands)}:
                    is_repeat = batch <= self._answered.pop(page, 0)
                    recent = list(self._answered.items())[1 - _REMEMBERED_PAGES :]
                    self._answered = dict([*recent, (page, batch)])
                    fresh = [] if is_repeat else commands
                    host.perform(*(partial(host.receive, command) for command in fresh))
                case {"type": "hello"}:
                    host.perform()
                case {"type": "goodbye"}:
                    host.perform(host.leave)
