"""A button that brings a picture from the player's own computer."""

from collections.abc import Callable
from typing import Any

import anywidget

from ...picture import check_file_size
from .._playing.skin import Skin
from .style import Kit, script


class Upload(anywidget.AnyWidget):
    """The file arrives in chunks, because one large message would close Jupyter's connection.

    Python decodes it, so an upload gets the same care and the same messages as `picture.load`.
    """

    _esm = script("upload.js")

    def __init__(
        self, kit: Kit, accept: Callable[[Skin], None], complain: Callable[[str], None]
    ) -> None:
        super().__init__(layout=kit.layout, _dom_classes=["pz-upload"])
        self._accept, self._complain = accept, complain
        self._received = bytearray()
        self.on_msg(self._on_chunk)

    def _on_chunk(self, _widget: object, message: dict[str, Any], buffers: list[Any]) -> None:
        name, size = str(message["name"]), message["size"]
        try:
            check_file_size(size, "This file")
            if message["offset"] == 0:
                self._received.clear()
            if message["offset"] != len(self._received):
                raise ValueError("The upload was interrupted. Try again.")
            self._received += b"".join(buffers)
            if len(self._received) < size:
                self.send({"upload": message["upload"], "next": len(self._received)})
                return
            self._accept(Skin.load(self._received, name))
        except Exception as error:  # an error in a callback would otherwise vanish
            self._complain(f"{name}: {error}")
        self._received = bytearray()
        self.send({"upload": message["upload"], "next": None})
