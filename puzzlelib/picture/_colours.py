"""Turn any kind of pixel into 8-bit sRGB on a white background."""

import contextlib
import io

from PIL import Image, ImageCms

_GREY_MODES = ("1", "L", "LA", "La")


def to_srgb(image: Image.Image) -> Image.Image:
    """The image in mode RGB, with its colour profile applied and its transparency made white."""
    profile = image.info.get("icc_profile")
    if image.mode == "F" or image.mode.startswith("I"):
        image = _to_8_bit_grey(image)
    alpha = None
    is_grey = image.mode in _GREY_MODES
    if image.has_transparency_data:
        image = image.convert("LA" if is_grey else "RGBA")
        alpha = image.getchannel("A")
    if image.mode not in ("RGB", "CMYK"):
        image = image.convert("L" if is_grey else "RGB")
    if profile:
        # With a damaged or mismatched profile the colours stay as they are, as in a browser.
        # So they do where Pillow was built without profiles.
        with contextlib.suppress(ImageCms.PyCMSError, ImportError, OSError, TypeError):
            srgb = ImageCms.createProfile("sRGB")
            converted = ImageCms.profileToProfile(
                image, io.BytesIO(profile), srgb, outputMode="RGB"
            )
            image = converted or image
    if alpha is None:
        return image if image.mode == "RGB" else image.convert("RGB")
    white = Image.new("RGB", image.size, "white")
    white.paste(image, mask=alpha)
    return white


def _to_8_bit_grey(image: Image.Image) -> Image.Image:
    """Scale deep greys down. Pillow's own conversion would clip all above 255 to white."""
    import numpy as np  # only now: it is a large download in a browser

    values = np.nan_to_num(np.asarray(image), copy=image.mode == "F", nan=0, posinf=0, neginf=0)
    brightest = float(values.max())
    if image.mode.startswith("I;16"):
        white = 65535.0
    else:
        # Float and 32-bit files do not say what white is, so take the first usual range that fits.
        # Resampled floats overshoot 1 a little, which is no reason to turn the picture black.
        ranges = (1, 255, 65535) if image.mode == "F" else (255, 65535)
        white = next((top for top in ranges if brightest < top + 1), brightest)
    scaled = np.multiply(values, 255 / white, dtype=np.float32)
    grey = Image.fromarray(np.rint(scaled.clip(0, 255, out=scaled), out=scaled).astype(np.uint8))
    if "transparency" in image.info:
        grey.putalpha(Image.fromarray(values != image.info["transparency"]))
    return grey
