"""A view of ordinary ipywidgets: a GridBox with one Button for each tile.

Only its keys and autoplay need our JavaScript. Where that does not load, clicks still play.
"""

import uuid
from functools import partial
from typing import Any

import ipywidgets

from ..._support.painting import data_url
from .._playing.scene import Scene
from .link import Link
from .panel import message_html, panel_html
from .style import Kit, set_class, show, style_sheet, tray_classes

_ARROWS = {"up": "↑", "left": "←", "down": "↓", "right": "→"}


class ButtonView(ipywidgets.Box):  # type: ignore[misc]
    """All tiles lie in one grid area and differ in `left` and `top`, which CSS can animate."""

    def __init__(self, kit: Kit) -> None:
        self._controller = kit.controller
        self._name = f"pz-{uuid.uuid4().hex[:10]}"  # keeps this board's picture off other boards
        self._worn: object = None
        self._pool: list[ipywidgets.Button] = []
        self._by_id: dict[int, ipywidgets.Button] = {}
        self._cell_of: dict[ipywidgets.Button, tuple[int, int]] = {}
        self._link = Link(kit, _dom_classes=["pz-hidden"])
        self._board_style = kit.html("pz-hidden")
        self._grid = ipywidgets.GridBox(layout=kit.layout)
        self._panel = kit.html("pz-panel-holder")
        self._message = kit.html("pz-message-holder")
        self._arrows = {
            direction: kit.button(
                arrow,
                partial(kit.controller.receive, ["direction", direction]),
                f"pz-{direction}",
                tip=f"Move {direction}",
            )
            for direction, arrow in _ARROWS.items()
        }
        self._pad = kit.box(list(self._arrows.values()), "pz-pad")
        sheet = f"<style>{style_sheet('player.css', 'buttons.css')}</style>"
        children = [
            kit.html("pz-hidden", value=sheet),
            self._board_style,
            self._grid,
            kit.box([self._panel, self._pad], "pz-side"),
            self._message,
            self._link,
        ]
        super().__init__(children, layout=kit.layout, _dom_classes=["pz-stage", self._name])

    def draw(self, scene: Scene) -> None:
        if self._worn != (self._controller.match.skin, scene.shape):
            self._worn = self._controller.match.skin, scene.shape
            self._board_style.value = f"<style>{self._board_css(scene)}</style>"
        self._draw_tiles(scene)
        nudged = ["pz-nudged"] * (scene.event == "refused")
        self._grid._dom_classes = ("puzzlelib-buttons", *tray_classes(scene), *nudged)
        self._panel.value, self._message.value = panel_html(scene), message_html(scene)
        show(self._pad, scene.moved_by == "direction")
        for direction, arrow in self._arrows.items():
            set_class(arrow, "pz-hinted", direction == scene.hinted)
        self._link.draw(scene)

    def take_focus(self) -> None:
        self._link.take_focus()

    def _draw_tiles(self, scene: Scene) -> None:
        height, width = scene.shape
        self._fill_pool(height * width)
        known = {} if scene.event == "deal" else self._by_id
        # A merged tile takes over the button that travelled furthest, so that it is seen to slide.
        merged = {cell: known[old] for old, cell in scene.absorbed if old in known}
        chosen = [known.get(tile, merged.get(cell)) for cell, tile in enumerate(scene.ids)]
        if scene.moved_by == "cell":  # nothing travels
            chosen = list(self._pool)
        spare = iter([button for button in self._pool if button not in chosen])
        self._by_id = {}
        for cell, tile in enumerate(scene.ids):
            button = chosen[cell] or next(spare)
            label = scene.labels[cell]
            row, col = self._cell_of[button] = divmod(cell, width)
            classes = ["pz-tile", "pz-face", f"pz-shade-{scene.shades[cell]}" if tile else "pz-gap"]
            classes += [f"pz-length-{len(label)}"]
            classes += ["pz-hinted"] * (cell == scene.hinted)
            classes += ["pz-cursor"] * (cell == scene.cursor)
            if tile:
                self._by_id[tile] = button
                classes += ["pz-new"] * (scene.moved_by == "direction" and chosen[cell] is None)
            if scene.has_picture and label.isdecimal():
                classes.append(f"pz-piece-{label}")
            with button.hold_sync():
                button._dom_classes = tuple(classes)
                button.description = label or " "  # with "", the browser keeps the old text
                button.tooltip = (
                    f"Row {row + 1}, column {col + 1}: {label or ('filled' if tile else 'empty')}"
                )
            with button.layout.hold_sync():
                button.layout.left = f"{100 * col / width:.4f}%"
                button.layout.top = f"{100 * row / height:.4f}%"

    def _fill_pool(self, count: int) -> None:
        if len(self._pool) == count:
            return
        old, self._pool, self._by_id, self._cell_of = self._pool, [], {}, {}
        for _ in range(count):
            button = ipywidgets.Button(layout={"grid_area": "1 / 1"})
            button.on_click(self._on_click)
            self._pool.append(button)
        self._grid.children = self._pool
        for button in old:
            for part in (button, button.layout, button.style):
                part.close()

    def _on_click(self, button: Any) -> None:
        self._controller.perform(lambda: self._controller.receive(["cell", *self._cell_of[button]]))

    def _board_css(self, scene: Scene) -> str:
        height, width = scene.shape
        rules = [f".{self._name}{{--pz-rows:{height};--pz-cols:{width}}}"]
        if skin := self._controller.match.skin:
            url = data_url("image/jpeg", skin.jpeg_for(scene.shape))
            rules.append(f".{self._name}{{--pz-picture:url({url})}}")
            rules += [
                f".{self._name} .pz-piece-{home + 1}"
                f"{{--pz-home-row:{home // width};--pz-home-col:{home % width}}}"
                for home in range(height * width)
            ]
        return "\n".join(rules)
