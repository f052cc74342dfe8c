"""Find the bytes or pixels behind whatever a user calls a picture."""

import io
import os
import re
from importlib.metadata import distribution
from pathlib import Path
from typing import IO, Any

from PIL import Image

from puzzlecheck.files import check_is_file, tidy_path

from .._support.checks import brief
from .._support.folders import PACKAGE
from ._files import MAX_FILE_BYTES, check_pixels, decode, turned_upright

SAMPLES = ("balloons", "harbour", "reef", "grace_hopper")


def open_picture(source: Any, size: int) -> Image.Image:
    """The upright picture, with enough pixels for a square of `size`. The source is unchanged."""
    if source is None:
        source = SAMPLES[0]
    if isinstance(source, str | os.PathLike):
        path = _find(source)
        with path.open("rb") as file:
            return decode(file, f"'{path.name}'", size)
    if isinstance(source, bytes | bytearray | memoryview):
        return decode(io.BytesIO(source), "This file", size)
    if isinstance(source, Image.Image):
        return _from_image(source)
    if hasattr(source, "read"):
        return decode(_rewindable(source), "This file", size)
    if hasattr(source, "__array__"):
        return _from_array(source)
    raise ValueError(
        f"{brief(source)} is not a picture. Give a file name, bytes, an open file, a Pillow "
        f"image, a numpy array or the name of a sample: {', '.join(SAMPLES)}."
    )


def _find(name: str | os.PathLike[str]) -> Path:
    if name in SAMPLES and (found := list(PACKAGE.glob(f"picture/samples/{name}.*"))):
        return found[0]
    if name == "grace_hopper":  # found without importing matplotlib, which is slow
        photo = "matplotlib/mpl-data/sample_data/grace_hopper.jpg"
        return Path(str(distribution("matplotlib").locate_file(photo)))
    if isinstance(name, str) and re.match(r"""[\s"']*([a-z]{2,}://|www\.|data:)""", name, re.I):
        raise ValueError(
            f"{brief(name)} is a web address (URL), and puzzlelib does not download. "
            "Save the picture to your computer, then give the name of that file."
        )
    path = tidy_path(name)
    try:
        check_is_file(path, "a picture")
    except FileNotFoundError as error:
        raise FileNotFoundError(f"{error} The samples are: {', '.join(SAMPLES)}.") from None
    return path


def _rewindable(file: Any) -> IO[bytes]:
    if isinstance(file, io.TextIOBase):
        raise ValueError("This file was opened as text. Open a picture with open(name, 'rb').")
    if getattr(file, "closed", False):
        raise ValueError("This file is already closed. Give its name instead.")
    can_seek = hasattr(file, "seekable") and file.seekable()
    return file if can_seek else io.BytesIO(file.read(MAX_FILE_BYTES + 1))


def _from_image(image: Image.Image) -> Image.Image:
    check_pixels(image.size, "This image")
    try:
        return turned_upright(image.copy())
    except (OSError, ValueError, AssertionError):
        raise ValueError(
            "This image cannot be read: its file is closed or damaged. Give the file's name."
        ) from None


def _from_array(source: Any) -> Image.Image:
    import numpy as np  # only now: it is a large download in a browser

    array = np.asarray(source)
    if array.ndim == 3 and array.shape[2] == 1:
        array = array[:, :, 0]
    if array.ndim not in (2, 3) or array.shape[2:] not in ((), (2,), (3,), (4,)):
        raise ValueError(
            f"An array of shape {array.shape} is not a picture. It needs the shape "
            "(height, width) for greys, or (height, width, 3) or (height, width, 4) for colours."
        )
    check_pixels((array.shape[1], array.shape[0]), "This array")
    if array.dtype.kind not in "buif":
        raise ValueError(f"A picture's array holds numbers, not values of type {array.dtype}.")
    if array.dtype == np.uint8:
        return Image.fromarray(array)
    is_16_bit = array.dtype.kind == "u" and array.dtype.itemsize == 2
    white = 1 if array.dtype.kind in "bf" else 65535 if is_16_bit else 255
    rounding_error = 1e-3
    low, high = float(array.min()), float(array.max())
    if not (low >= -rounding_error and high <= white + rounding_error):
        raise ValueError(
            f"This array's values run from {low:g} to {high:g}. A picture needs floats from "
            "0 to 1 or whole numbers from 0 to 255, so scale or convert them first."
        )
    return Image.fromarray(np.rint(array * np.float32(255 / white)).astype(np.uint8))
