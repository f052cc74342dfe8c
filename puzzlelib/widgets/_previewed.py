"""A box of widgets that leaves a still picture in a saved or exported notebook."""

import sys
from collections.abc import Sequence
from typing import Any

import ipywidgets

from .._support.checks import brief
from ._frames import Bundle, to_bundle

_LIVE = "application/vnd.jupyter.widget-view+json"


class Previewed(ipywidgets.VBox):  # type: ignore[misc]
    """Subclasses say what the still picture is, and what the widget is called."""

    _title = "A widget"
    _borrowed: Sequence[ipywidgets.Widget] = ()  # the caller's own, which stay open
    _ipython_display_ = None  # with it, ipywidgets 7 would bypass _repr_mimebundle_

    def __repr__(self) -> str:
        return f"{self._title} (run this cell to use it)"

    def close(self) -> None:
        """Close every widget that this one made, since ipywidgets keeps each until it is closed."""
        if getattr(self, "comm", None) and not sys.is_finalizing():
            self._release()
            made = _widgets_in(vars(self), {self, *self._borrowed})
            super().close()
            for widget in made:
                widget.close()

    def _release(self) -> None:
        """Stop listening to whatever outlives this widget."""

    def _preview(self) -> object:
        raise NotImplementedError

    def _repr_mimebundle_(self, **_: Any) -> Bundle:
        data, metadata = to_bundle(self._preview())
        live = {_LIVE: {"version_major": 2, "version_minor": 0, "model_id": self.model_id}}
        if len(data) == 1:  # no picture: the text itself is the best still
            return {**live, "text/plain": f"{data['text/plain']}\n{self!r}"}, {}
        for mime in data.keys() - {"text/plain", "text/html"}:
            metadata.setdefault(mime, {}).setdefault("alt", repr(self))
        return {**data, **live, "text/plain": repr(self)}, metadata


def _widgets_in(value: object, seen: set[Any]) -> list[Any]:
    if isinstance(value, ipywidgets.Widget) and value not in seen:
        seen.add(value)
        return [value, *([] if isinstance(value, Previewed) else _widgets_in(vars(value), seen))]
    if not isinstance(value, dict | list | tuple):
        return []
    parts = value.values() if isinstance(value, dict) else value
    return [widget for part in parts for widget in _widgets_in(part, seen)]


class _Wrapped(Previewed):
    def __init__(self, widget: ipywidgets.Widget, preview: object) -> None:
        super().__init__([widget])
        self._still, self._borrowed = preview, [widget]

    def _preview(self) -> object:
        return self._still


def with_preview(widget: ipywidgets.Widget, preview: object) -> ipywidgets.Widget:
    """Your own widget, with a frame to show in its place when no kernel is running."""
    if not isinstance(widget, ipywidgets.DOMWidget):
        raise ValueError(f"with_preview takes an ipywidgets widget first, not {brief(widget)}.")
    return _Wrapped(widget, preview)
