"""A picture that a sliding board wears."""

import os
from dataclasses import dataclass
from itertools import combinations
from operator import sub
from typing import Any, Self

from PIL import Image

from puzzlecheck.files import tidy_path

from ... import picture
from ..._support.painting import encoded, fitted
from ..._support.rows import Shape

_SIDE = 720  # sharp on a high-density screen, and a whole number of pixels for most boards
_GLANCE = 4  # tiles are compared at this many pixels a side, about as the eye skims them
_ALIKE = 5  # the mean difference, out of 255, under which two tiles are easily confused


@dataclass(frozen=True)
class Skin:
    """A named square picture, held as the JPEG that an autosave stores."""

    name: str
    jpeg: bytes

    @classmethod
    def load(cls, source: Any, name: str | None = None) -> Self:
        """The skin for anything that `picture.load` takes."""
        source = picture.SAMPLES[0] if source is None else source
        image = picture.load(source, size=_SIDE)
        if name is None:
            is_named = isinstance(source, str | os.PathLike)
            name = tidy_path(source).name if is_named else "your picture"
        return cls(name.encode(errors="replace").decode(), encoded(image, "JPEG"))

    @classmethod
    def checked(cls, name: str, jpeg: bytes) -> Self:
        """Raise ValueError if the picture is damaged, so that it does not fail on the board."""
        picture.load(jpeg, size=_SIDE)
        return cls(name, jpeg)

    @property
    def image(self) -> Image.Image:
        """The pixels, which are too large to keep for every board."""
        return picture.load(self.jpeg, size=_SIDE)

    def jpeg_for(self, shape: Shape) -> bytes:
        """The part that a board of this shape shows."""
        return self.jpeg if shape[0] == shape[1] else encoded(fitted(self.image, shape), "JPEG")

    def has_twin_tiles(self, shape: Shape) -> bool:
        """Do two tiles look so alike that a player needs their numbers?"""
        rows, cols = shape
        small = fitted(self.image, shape).resize(
            (cols * _GLANCE, rows * _GLANCE), Image.Resampling.BOX
        )
        tiles = [tile.tobytes() for tile in picture.cut(small, shape)[:-1]]
        return any(
            sum(map(abs, map(sub, a, b))) < _ALIKE * len(a) for a, b in combinations(tiles, 2)
        )
