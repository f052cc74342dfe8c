"""Call a function again whenever one of its controls changes."""

from collections.abc import Callable
from typing import Any

import ipywidgets

from puzzlecheck import guard

from .._support.checks import brief
from ._frames import problem_html, to_html
from ._previewed import Previewed

_PATIENCE_SECONDS = 30


def explore(function: Callable[..., object], /, **controls: Any) -> ipywidgets.Widget:
    """A widget with a control for each argument, which shows the frame that the function returns.

    A range becomes a slider, a list a menu, text a box to type in, and True or False a tick box.
    Any ipywidgets control works too. The function may also return a `step_through`.
    """
    if not callable(function):
        raise ValueError(f"explore needs a function first, without (), not {brief(function)}.")
    return _Explorer(function, controls)


def _control(name: str, value: object) -> ipywidgets.Widget:
    look = {
        "description": name.replace("_", " "),
        "style": {"description_width": "initial"},
        "layout": {"max_width": "95%"},
    }
    match value:
        case ipywidgets.ValueWidget():
            value.description = value.description or look["description"]
            return value
        case bool():
            return ipywidgets.Checkbox(value, indent=False, **look)
        case str():
            return ipywidgets.Text(value, continuous_update=False, **look)
        case range() if value:
            return ipywidgets.SelectionSlider(options=value, continuous_update=False, **look)
        case [_, *_]:
            return ipywidgets.Dropdown(options=[(str(item), item) for item in value], **look)
    raise ValueError(
        f"{name}={brief(value)} cannot be a control. Give a range, a list, text, True or False."
    )


class _Explorer(Previewed):
    _title = "Something to explore"

    def __init__(self, function: Callable[..., object], controls: dict[str, Any]) -> None:
        self._function = function
        self._controls = {name: _control(name, value) for name, value in controls.items()}
        self._borrowed = [item for item in controls.values() if isinstance(item, ipywidgets.Widget)]
        self._screen = ipywidgets.HTML()
        self._frame: object = None
        super().__init__()
        for control in self._controls.values():
            control.observe(self._show, "value")
        self._show()

    def _release(self) -> None:
        for control in set(self._controls.values()):
            control.unobserve(self._show, "value")

    def _preview(self) -> object:
        return self._frame._preview() if isinstance(self._frame, Previewed) else self._frame

    def _show(self, _change: Any = None) -> None:
        if isinstance(self._frame, Previewed):
            self._frame.close()
        values = {name: control.value for name, control in self._controls.items()}
        outcome = guard.call(self._render, values, seconds=_PATIENCE_SECONDS)
        if outcome.problem:  # an error in a callback would otherwise vanish
            self._frame = outcome.problem
            self._screen.value = problem_html(outcome.problem)
        is_widget = isinstance(self._frame, ipywidgets.Widget)
        self.children = [*self._controls.values(), self._frame if is_widget else self._screen]

    def _render(self, values: dict[str, Any]) -> None:
        self._frame = self._function(**values)
        if self._frame is None:
            raise ValueError("the function gave nothing to show. Does it end with return?")
        if not isinstance(self._frame, ipywidgets.Widget):
            self._screen.value = to_html(self._frame)
