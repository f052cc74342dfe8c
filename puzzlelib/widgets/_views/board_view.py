"""The default view: one anywidget, which draws scenes and reports input."""

import traitlets

from .._playing.scene import Scene
from .link import Link
from .panel import message_html, panel_html
from .style import script, style_sheet, tray_classes

_DRAWN = "title help moved_by shape labels shades ids absorbed event points hinted cursor banner"


class BoardView(Link):
    """The board and the panel beside it. static/board.js is its other half."""

    _esm = script("sound.js", "ticks.js", "input.js", "tiles.js", "board.js")
    _css = style_sheet("player.css", "board.css")

    picture = traitlets.Bytes().tag(sync=True)  # apart from the scene, so a move never resends it
    sound = traitlets.Bool().tag(sync=True)
    music = traitlets.Bool().tag(sync=True)

    _worn: object = None

    def draw(self, scene: Scene) -> None:
        skin = self._controller.match.skin
        with self.hold_sync():
            if self._worn != (skin, scene.shape):
                self._worn = skin, scene.shape
                self.picture = skin.jpeg_for(scene.shape) if skin else b""
            self._send_scene(
                scene,
                classes=tray_classes(scene),
                panel=panel_html(scene),
                message=message_html(scene),
                **{name: getattr(scene, name) for name in _DRAWN.split()},
            )
