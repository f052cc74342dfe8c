"""The look that both views share, and ordinary controls dressed to match."""

import functools
from collections.abc import Callable
from typing import Any

import ipywidgets

from ..._support.folders import PACKAGE
from ..._support.palette import ALL_COLOURS, BLANK_BORDER, EMPTY, TRAY
from .._playing.controls import Control


@functools.cache
def static_text(name: str) -> str:
    """The content of one of the JavaScript and CSS files."""
    return (PACKAGE / "widgets" / "static" / name).read_text(encoding="utf-8")


def script(*names: str) -> str:
    """A widget has one module, and plain files cannot import each other from inside it."""
    return "\n".join(map(static_text, names))


def style_sheet(*names: str) -> str:
    """The palette as CSS, followed by some CSS files."""
    colours = f".pz-player{{--pz-tray:{TRAY};--pz-empty:{EMPTY};--pz-blank:{BLANK_BORDER}}}"
    shades = [
        f".pz-shade-{index}{{--pz-face:{face};--pz-number:{ink}}}"
        for index, (face, ink) in enumerate(ALL_COLOURS)
    ]
    return "\n".join([colours, *shades, *map(static_text, names)])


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
    """Makes controls that share one Layout and Style, since each model slows the first paint."""

    def __init__(self, perform: Callable[[Callable[[], object]], None]) -> None:
        self._perform = perform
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
        button.on_click(lambda _: self._perform(action))
        return button

    def html(self, *classes: str, value: str = "") -> Any:
        return ipywidgets.HTML(
            value, layout=self.layout, style=self._html_style, _dom_classes=classes
        )

    def control(self, control: Control, receive: Callable[[list[str]], object]) -> Any:
        tip = f"Key: {control.keys[0].upper()}" if control.keys else ""
        return self.button(control.button, functools.partial(receive, [control.word]), tip=tip)

    def box(self, children: list[Any], *classes: str) -> Any:
        return ipywidgets.Box(children, layout=self.layout, _dom_classes=classes)
