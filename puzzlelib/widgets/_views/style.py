"""The look that both views share, and ordinary controls dressed to match."""

import functools
from collections.abc import Callable
from typing import Any

import ipywidgets

from ..._support.folders import PACKAGE
from ..._support.tiles import BLANK_BORDER, CORNER, EMPTY, GAP, PALETTE, TRAY, font_share
from .._playing.controller import Controller
from .._playing.scene import LONGEST_LABEL, Scene


def _joined(names: tuple[str, ...]) -> str:
    return "\n".join((PACKAGE / "widgets" / "static" / name).read_text("utf-8") for name in names)


def script(*names: str, render: str = "render") -> str:
    """A widget has one module, and plain files cannot import each other from inside it."""
    return f"{_joined(names)}\nexport default {{ render: {render} }};"


@functools.cache
def style_sheet(*names: str) -> str:
    """The look of the tiles as CSS, followed by some CSS files."""
    colours = f"--pz-tray:{TRAY};--pz-empty:{EMPTY};--pz-blank:{BLANK_BORDER}"
    rules = [f".pz-player{{{colours};--pz-gap-share:{GAP};--pz-corner-share:{CORNER}}}"]
    for index, (face, ink) in enumerate(PALETTE.values()):
        rules.append(f".pz-shade-{index}{{--pz-face:{face};--pz-number:{ink}}}")
    for length in range(LONGEST_LABEL + 1):
        share = font_share("0" * length)
        rules.append(f".pz-length-{length}{{--pz-digits:{length};--pz-font-share:{share:.3f}}}")
    return "\n".join([*rules, _joined(names)])


def tray_classes(scene: Scene) -> list[str]:
    """How the tray is dressed, in either view."""
    states = {
        "pz-is-picture": scene.has_picture,
        "pz-whole": scene.is_whole,
        "pz-no-numbers": not scene.has_numbers,
    }
    return ["pz-tray", f"pz-by-{scene.moved_by}", *filter(states.get, states)]


def tooltip(text: str) -> dict[str, str]:
    """The option that gives a slider or a menu a tooltip. ipywidgets 7 has another name for it."""
    return {"tooltip" if hasattr(ipywidgets.DOMWidget, "tooltip") else "description_tooltip": text}


def set_class(widget: ipywidgets.Widget, name: str, is_on: object) -> None:
    """Give a widget a CSS class, or take it away."""
    if is_on:
        widget.add_class(name)
    else:
        widget.remove_class(name)


def show(widget: ipywidgets.Widget, is_shown: object) -> None:
    """Show or hide a widget. A class does it, so that widgets can share one Layout."""
    set_class(widget, "pz-hidden", not is_shown)


class Kit:
    """Makes the controls of one player. They share a Layout and Styles, for a quick first paint."""

    def __init__(self, controller: Controller) -> None:
        self.controller = controller
        self.layout = ipywidgets.Layout()
        self._button_style = ipywidgets.ButtonStyle()
        self._html_style = ipywidgets.HTML.style.klass()

    def button(self, name: str, action: Callable[[], object], *classes: str, tip: str = "") -> Any:
        button = ipywidgets.Button(
            description=name,
            tooltip=tip,
            layout=self.layout,
            style=self._button_style,
            _dom_classes=["pz-button", *classes],
        )
        button.on_click(lambda _: self.controller.perform(action))
        return button

    def html(self, *classes: str, value: str = "") -> Any:
        return ipywidgets.HTML(
            value, layout=self.layout, style=self._html_style, _dom_classes=classes
        )

    def box(self, children: list[Any], *classes: str) -> Any:
        return ipywidgets.Box(children, layout=self.layout, _dom_classes=classes)
