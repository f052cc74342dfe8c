"""Decode a picture file by its content, within the limits, or say what it is instead."""

import contextlib
import io
import warnings
from typing import IO

from PIL import Image, ImageFile, ImageOps, JpegImagePlugin, UnidentifiedImageError

from ._jpeg_end import with_end_marker

MAX_FILE_BYTES = 200 * 1024 * 1024
_MAX_MEGAPIXELS = 80
_MAX_JPEG_MEGAPIXELS = 250

_PNG_DEPTH = 24  # the byte of the header that gives the bits of a sample
_FORMATS = ("PNG", "GIF", "WEBP", "BMP", "TIFF", "AVIF")
_HEIC_BRANDS = (b"heic", b"heix", b"heim", b"heis", b"hevc", b"hevx", b"mif1", b"msf1")
_PICTURE_STARTS = (b"\x89PNG", b"GIF8", b"II*\0", b"MM\0*", b"\xff\xd8")


class _RefusedError(ValueError):
    """One of our own explanations, as opposed to a decoder's complaint."""


def check_file_size(byte_count: int, name: str) -> None:
    """Refuse a file past the limit."""
    if byte_count > MAX_FILE_BYTES:
        raise _RefusedError(f"{name} is over the limit for a picture, 200 MB. Use a smaller copy.")


def check_pixels(size: tuple[int, int], name: str, limit: int = _MAX_MEGAPIXELS) -> None:
    """Refuse a picture with no pixels, or with too many."""
    if min(size) < 1:
        raise _RefusedError(f"{name} has no pixels: it is empty. Choose another picture.")
    if size[0] * size[1] > limit * 1_000_000:
        raise _too_many_pixels(name)


def decode(file: IO[bytes], name: str, size: int) -> Image.Image:
    """The file's first frame, upright. A large JPEG is decoded at a scale that suits `size`."""
    check_file_size(file.seek(0, io.SEEK_END), name)
    file.seek(0)
    start = file.read(1024)
    file.seek(0)
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")  # Pillow warns of large pictures and odd EXIF
            return turned_upright(_read_pixels(file, start, name, size))
    except _RefusedError as refusal:
        raise ValueError(str(refusal)) from None
    except Image.DecompressionBombError:
        raise ValueError(str(_too_many_pixels(name))) from None
    except ImportError:
        raise ValueError(f"{name} is a HEIC photo, which cannot be read here. Use JPEG.") from None
    except MemoryError:
        raise ValueError(f"{name} does not fit in memory. Use a smaller copy.") from None
    except Exception as error:  # each decoder has its own kinds of error for a damaged file
        unknown = isinstance(error, UnidentifiedImageError)
        raise ValueError(f"{name} {_what_is_wrong(start, unknown)}") from None


def turned_upright(image: Image.Image) -> Image.Image:
    """The image as its EXIF orientation says to show it. Unreadable EXIF is ignored."""
    with contextlib.suppress(Exception):
        ImageOps.exif_transpose(image, in_place=True)
    return image


def _read_pixels(file: IO[bytes], start: bytes, name: str, size: int) -> Image.Image:
    image: ImageFile.ImageFile
    if start.startswith(b"\xff\xd8\xff"):
        return _read_jpeg(file, name, size)
    if start[4:8] == b"ftyp" and start[8:12] in _HEIC_BRANDS and b"avif" not in start[:64]:
        from pillow_heif import HeifImageFile  # not registered, which would change Pillow for all

        image = HeifImageFile(file)  # type: ignore[no-untyped-call]
    else:
        image = Image.open(file, formats=_FORMATS)
    check_pixels(image.size, name)
    image.load()
    if image.format == "PNG" and (key := image.info.get("transparency")):
        # A PNG names its see-through colour at its own depth, but Pillow gives 8-bit pixels.
        if image.mode == "L" and key < 2 ** start[_PNG_DEPTH]:
            image.info["transparency"] = key * 255 // (2 ** start[_PNG_DEPTH] - 1)
        elif image.mode == "RGB" and start[_PNG_DEPTH] == 16:
            image.info["transparency"] = tuple(part >> 8 for part in key)
    return image


def _read_jpeg(file: IO[bytes], name: str, size: int) -> Image.Image:
    def opened(source: IO[bytes]) -> Image.Image:
        # By its class, since Image.open applies a global limit that is below ours.
        image = JpegImagePlugin.JpegImageFile(source)
        check_pixels(image.size, name, _MAX_JPEG_MEGAPIXELS)
        image.draft(None, (2 * size, 2 * size))
        check_pixels(image.size, name)
        image.load()
        return image

    with contextlib.suppress(OSError):
        return opened(file)
    file.seek(0)
    return with_end_marker(file.read(), opened)


def _too_many_pixels(name: str) -> _RefusedError:
    return _RefusedError(
        f"{name} has too many pixels: the limit is {_MAX_JPEG_MEGAPIXELS} megapixels for a JPEG "
        f"and {_MAX_MEGAPIXELS} for other pictures. Use a smaller copy."
    )


def _what_is_wrong(start: bytes, unknown: bool) -> str:
    if not start:
        return "is empty. Copy or download the picture again."
    has_signature = start.startswith(_PICTURE_STARTS) or start[8:12] in (b"WEBP", b"avif")
    if has_signature or not unknown:
        return "is damaged or cut short (truncated). Copy or download the picture again."
    if b"%PDF-" in start:
        return "is a PDF document, not a picture. Export the page as PNG or take a screenshot."
    if b"<html" in start.lower() or b"<!doctype html" in start.lower():
        return "is a web page, not a picture. Right-click the picture itself and save that."
    if b"<svg" in start.lower():
        return "is an SVG drawing, which has no pixels to cut. Export it as PNG first."
    if start[4:8] == b"ftyp":
        return "is a video, not a picture. Save one frame of it as JPEG or PNG."
    return "is not a picture that can be read. Use JPEG, PNG, GIF, WebP, BMP, TIFF, HEIC or AVIF."
