"""Tell a JPEG that lacks only its end marker from one that has lost part of its picture."""

import io
import re
import zlib
from collections.abc import Callable
from typing import IO

from PIL.Image import Image

_END = b"\xff\xd9"
_MARKER = re.compile(rb"\xff([^\x00\xd0-\xd8\xff])")
_NOISES = [byte * 64 for byte in (b"\x00", b"\x55", b"\xb6", b"\xfe")]
# A decoder that waits for a restart marker takes the right one, or any that is far from it.
_RESTARTS = [b"\xff\xd0", b"\xff\xd2", b"\xff\xd4", b"\xff\xd6"]
_START_OF_SCAN = b"\xda"
_NUMBERS_IN_A_BLOCK = 64


def with_end_marker(data: bytes, decode: Callable[[IO[bytes]], Image]) -> Image:
    """The picture in a file that stops early. OSError if more than the marker is missing.

    Given the marker, the decoder makes up what it lacks and says nothing. So noise is put before
    the marker: only a decoder that has run out of picture will read it.
    """
    data = data.removesuffix(_END[:1])
    image = decode(io.BytesIO(data + _END))
    if not _has_every_scan(data, len(image.getbands())):
        raise OSError("A scan is missing.")
    pixels = zlib.crc32(image.tobytes())
    for noise, restart in zip(_NOISES, _RESTARTS, strict=True):
        ending = noise + restart + noise + _END
        if zlib.crc32(decode(io.BytesIO(data + ending)).tobytes()) != pixels:
            raise OSError("The last scan is cut short.")
    return image


def _has_every_scan(data: bytes, channels: int) -> bool:
    """A progressive JPEG that is cut between two of its scans would merely look blurred."""
    finished: set[tuple[int, int]] = set()
    place = 0
    while marker := _MARKER.search(data, place):
        start = marker.end()
        place = start + int.from_bytes(data[start : start + 2])
        if marker[1] == _START_OF_SCAN and place <= len(data):
            *parts, first, last, precision = data[start + 3 : place]
            if precision % 16 == 0:  # no bits are left for a later scan
                finished |= {(part, n) for part in parts[::2] for n in range(first, last + 1)}
    return len(finished) == channels * _NUMBERS_IN_A_BLOCK
