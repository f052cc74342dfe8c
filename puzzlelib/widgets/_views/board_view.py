"""The default view: one anywidget, which draws scenes and reports input."""

import traitlets

from .._playing.host import Host
from .._playing.scene import Scene
from .._playing.skin import Skin
from .link import Link
from .style import Kit, script, style_sheet


class BoardView(Link):
    """The board and the panel beside it. static/board.js is its other half."""

    _esm = script("sound.js", "ticks.js", "input.js", "tiles.js", "board.js")
    _css = style_sheet("player.css", "board.css")

    picture = traitlets.Bytes().tag(sync=True)  # apart from the scene, so a move never resends it
    sound = traitlets.Bool().tag(sync=True)
    music = traitlets.Bool().tag(sync=True)

    def __init__(self, host: Host, kit: Kit) -> None:
        super().__init__(host, kit)
        self._worn: tuple[Skin | None, object] = (None, None)

    def draw(self, scene: Scene) -> None:
        skin = self._host.skin
        with self.hold_sync():
            if self._worn != (skin, scene.shape):
                self._worn = skin, scene.shape
                self.picture = skin.jpeg_for(scene.shape) if skin else b""
            self._send_scene(**vars(scene))
