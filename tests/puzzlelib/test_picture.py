import io
import itertools
import json
import re
import struct
import subprocess
import sys
import zlib

import numpy as np
import pillow_heif
import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image, ImageCms

from puzzlelib import Board, picture

CORNERS = [[(220, 30, 30), (30, 180, 30)], [(30, 30, 220), (240, 220, 40)]]


def quadrants():
    return Image.fromarray(np.array(CORNERS, np.uint8)).resize((64, 64), Image.Resampling.NEAREST)


def saved(image, file_format, **options):
    file = io.BytesIO()
    if file_format == "HEIC":
        pillow_heif.from_pillow(image).save(file, **options)
    else:
        image.save(file, file_format, **options)
    return file.getvalue()


def assert_quadrants(image):
    middles = np.asarray(image, int)[image.height // 4 :: image.height // 2]
    assert np.abs(middles[:, image.width // 4 :: image.width // 2] - CORNERS).max() <= 12


def colour(source):
    return picture.load(source, size=4).getpixel((2, 2))


@given(st.integers(2, 9), st.integers(2, 9), st.integers(9, 70), st.integers(9, 70), st.booleans())
def test_cut_then_compose_puts_each_tile_in_its_cell(rows, cols, width, height, scrambled):
    pixels = np.random.default_rng(width).integers(0, 255, (height, width, 3), np.uint8)
    board = Board.random(rows, cols, seed=height) if scrambled else Board.solved(rows, cols)
    shown = np.asarray(picture.compose(picture.cut(Image.fromarray(pixels), (rows, cols)), board))
    kept = pixels[height % rows // 2 :, width % cols // 2 :][: len(shown), : shown.shape[1]]
    assert shown.shape[:2] == (height - height % rows, width - width % cols)
    homes = [tile for band in np.vsplit(kept, rows) for tile in np.hsplit(band, cols)]
    cells = [tile for band in np.vsplit(shown, rows) for tile in np.hsplit(band, cols)]
    for number, cell in zip(sum(board.rows, ()), cells, strict=True):
        assert (cell == (homes[number - 1] if number else 255)).all()


def test_500_pixels_make_nine_tiles_of_55():
    assert {tile.size for tile in picture.cut(picture.load(size=500), (9, 9))} == {(55, 55)}


@pytest.mark.parametrize(("x", "cell"), [(499, (0, 2)), (500, None), (-0.5, None), (0, (0, 0))])
def test_a_click_on_the_edge(x, cell):
    assert picture.cell_at(x=x, y=0, size=(500, 500), shape=(3, 3)) == cell


def test_a_click_on_a_rectangle():
    assert picture.cell_at(x=350, y=150, size=(400, 200), shape=(2, 4)) == (1, 3)


@pytest.mark.parametrize("name", picture.SAMPLES[:3])
def test_no_tile_of_a_drawn_sample_is_featureless(name):
    for tile in picture.cut(picture.load(name), (9, 9)):
        pixels = np.asarray(tile, float)
        # A gradient has spread but no edges, so ask for both.
        edges = np.abs(pixels[2:, 2:] - pixels[:-2, :-2]).max(axis=2) > 20
        assert pixels.std(axis=(0, 1)).max() > 10
        assert edges.sum() >= 20


def test_the_photograph_comes_from_matplotlib():
    assert picture.load("grace_hopper", size=50).size == (50, 50)


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "GIF", "WEBP", "BMP", "TIFF", "HEIC", "AVIF"])
def test_formats_are_known_by_content(kind, tmp_path):
    data = saved(quadrants(), kind)
    (tmp_path / "photo.txt").write_bytes(data)
    assert_quadrants(picture.load(tmp_path / "photo.txt"))
    with pytest.raises(ValueError, match="cut short"):
        picture.load(data[: len(data) * 2 // 3])


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "WEBP", "TIFF", "HEIC", "AVIF"])
@pytest.mark.parametrize("orientation", range(1, 9))
def test_exif_orientations(kind, orientation):
    upright = np.asarray(quadrants())
    # How a camera stores the picture, from EXIF's table of where row 0 and column 0 belong.
    stored = upright[:: -1 if orientation in (3, 4, 7, 8) else 1]
    stored = stored[:, :: -1 if orientation in (2, 3, 6, 7) else 1]
    if orientation > 4:
        stored = np.swapaxes(upright[:: -1 if orientation > 6 else 1], 0, 1)
        stored = stored[:: -1 if orientation in (6, 7) else 1]
    exif = Image.Exif()
    exif[0x0112] = orientation
    loaded = picture.load(saved(Image.fromarray(stored), kind, exif=exif.tobytes()))
    assert_quadrants(loaded)
    assert_quadrants(picture.load(loaded))


def test_a_colour_profile_is_applied():
    profile = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
    # The same profile with its red and blue primaries exchanged.
    swapped = profile.replace(b"rXYZ", b"?XYZ").replace(b"bXYZ", b"rXYZ").replace(b"?XYZ", b"bXYZ")
    red = Image.new("RGB", (8, 8), (255, 0, 0))
    assert colour(saved(red, "PNG", icc_profile=swapped)) == pytest.approx((0, 0, 255), abs=2)
    assert colour(saved(red, "PNG", icc_profile=b"nonsense")) == (255, 0, 0)


@pytest.mark.parametrize(
    ("mode", "value", "kind", "expected"),
    [
        ("I;16", 32768, "PNG", (128, 128, 128)),
        ("I;16B", 0x8080, "TIFF", (128, 128, 128)),
        ("I", 32768, "TIFF", (128, 128, 128)),
        ("F", 0.5, "TIFF", (128, 128, 128)),
        ("F", 200.0, "TIFF", (200, 200, 200)),
        ("1", 1, "BMP", (255, 255, 255)),
        ("CMYK", (255, 0, 0, 0), "TIFF", (0, 255, 255)),
        ("CMYK", (255, 0, 0, 0), "JPEG", (0, 255, 255)),
        ("LAB", (255, 128, 128), "TIFF", (255, 255, 255)),
        ("RGBA", (0, 0, 0, 0), "WEBP", (255, 255, 255)),
        ("RGBA", (255, 0, 0, 127), "PNG", (255, 128, 128)),
        ("LA", (0, 0), "PNG", (255, 255, 255)),
    ],
)
def test_every_kind_of_pixel(mode, value, kind, expected):
    image = Image.new(mode, (8, 12), value)
    assert colour(image) == colour(saved(image, kind)) == pytest.approx(expected, abs=1)


def test_a_palette_with_transparency_survives_cropping():
    image = Image.new("P", (12, 8), 1)
    image.putpalette([9, 9, 9, 10, 200, 30])
    assert colour(saved(image, "GIF")) == (10, 200, 30)
    assert colour(saved(image, "GIF", transparency=1)) == (255, 255, 255)


@pytest.mark.parametrize("kind", ["GIF", "PNG", "WEBP", "TIFF"])
def test_an_animation_gives_its_first_frame(kind):
    frames = [Image.new("RGB", (64, 64))]
    assert_quadrants(picture.load(saved(quadrants(), kind, save_all=True, append_images=frames)))


def test_pngsuite(reference):
    paths = sorted((reference / "pngsuite").glob("*.png"))
    assert paths
    for path in paths:
        rgba = np.array(json.loads(path.with_suffix(".json").read_text())).reshape(32, 32, 4)
        alpha = rgba[..., 3:] / 255
        expected = np.rint(rgba[..., :3] * alpha + 255 * (1 - alpha))
        error = np.abs(np.asarray(picture.load(path, size=32)) - expected).max()
        assert error <= (1 if path.stem.endswith("16") else 0), path.name


def test_unreadable_exif_is_ignored():
    assert_quadrants(picture.load(saved(quadrants(), "PNG", exif=b"Exif\0\0nonsense")))


def test_a_panorama_is_cropped_about_its_centre():
    panorama = Image.new("RGB", (20064, 64))
    panorama.paste(quadrants(), (10000, 0))
    assert_quadrants(picture.load(saved(panorama, "PNG")))


def test_a_single_pixel():
    assert colour(Image.new("RGB", (1, 1), (1, 2, 3))) == (1, 2, 3)


def test_arrays():
    pixels = np.asarray(quadrants())
    for array in (pixels, pixels / 255, pixels.astype(int), pixels.astype(np.uint16) * 257):
        assert np.array_equal(picture.load(array, size=64), pixels)
    assert colour(np.full((3, 5), 0.5)) == (128, 128, 128)


def test_paths_as_people_paste_them(tmp_path, monkeypatch):
    for name in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(name, str(tmp_path))
    path = tmp_path / "mon été.png"
    quadrants().save(path)
    with path.open("rb") as file, Image.open(path) as image:
        for source in (f'"{path}"', f" '{path}'\n", "~/mon été.png", file, file, image, image):
            assert_quadrants(picture.load(source))


def png_header(width, height):
    def chunk(name, data):
        return struct.pack(">I", len(data)) + name + data + zlib.crc32(name + data).to_bytes(4)

    header = struct.pack(">IIBBBBB", width, height, 8, 2, 0, 0, 0)
    return b"\x89PNG\r\n\x1a\n" + chunk(b"IHDR", header) + chunk(b"IDAT", b"")


@pytest.mark.parametrize(
    ("source", "message"),
    [
        ("nowhere.jpg", "no file called 'nowhere.jpg'.*samples are: balloons"),
        ("C:\new\x07.jpg", "Put r before"),
        (".", "is a folder"),
        ("https://example.com/cat.jpg", "web address"),
        (b"", "is empty"),
        (b"%PDF-1.7 ...", "PDF"),
        (b"<?xml version='1.0'?><svg/>", "SVG"),
        (b"plain words", "not a picture"),
        (png_header(9000, 9000), "80 for other"),
        (png_header(90000, 90000), "80 for other"),
        (io.StringIO("x"), "opened as text"),
        (42, "42 is not a picture"),
        (np.zeros((4, 4, 7)), "shape"),
        (np.full((4, 4), 200.0), "floats from 0 to 1"),
        (np.full((4, 4), np.nan), "nan"),
    ],
    ids=itertools.count(),
)
def test_what_is_no_picture_is_named(source, message):
    with pytest.raises((ValueError, OSError), match=message):
        picture.load(source)


@pytest.mark.parametrize("mode", ["RGB", "L"])
@pytest.mark.parametrize("progressive", [False, True])
@pytest.mark.parametrize("restarts", [0, 2])
def test_a_jpeg_may_lack_its_end_marker_but_none_of_its_picture(mode, progressive, restarts):
    noise = Image.fromarray(np.random.default_rng(1).integers(0, 255, (40, 40, 3), np.uint8))
    options = {"progressive": progressive, "restart_marker_blocks": restarts}
    noise.convert(mode).save(file := io.BytesIO(), "JPEG", **options)
    data = file.getvalue()
    for lost in (1, 2):
        assert picture.load(data[:-lost], size=40) == picture.load(data, size=40)
    seams = [mark.start() for mark in re.finditer(rb"\xff[\xc4\xda\xd0-\xd7]", data)]
    for end in [-4, -20, len(data) // 2, *seams[-12:]]:
        with pytest.raises(ValueError, match="cut short"):
            picture.load(data[:end], size=40)


def test_a_file_past_the_limit(tmp_path):
    with (tmp_path / "huge.jpg").open("wb") as file:
        file.truncate(201 * 2**20)
    with pytest.raises(ValueError, match="200 MB"):
        picture.load(tmp_path / "huge.jpg")


@pytest.mark.skipif(sys.platform != "linux", reason="reads the peak memory from /proc")
def test_a_200_megapixel_jpeg_is_cheap_and_leaves_pillow_alone(tmp_path):
    Image.new("RGB", (16320, 12240), (10, 120, 200)).save(tmp_path / "phone.jpg")
    script = """
import re, sys
from PIL import Image, ImageFile
before = Image.MAX_IMAGE_PIXELS, ImageFile.LOAD_TRUNCATED_IMAGES
from puzzlelib import picture
assert abs(picture.load(sys.argv[1]).getpixel((9, 9))[2] - 200) < 3
assert before == (Image.MAX_IMAGE_PIXELS, ImageFile.LOAD_TRUNCATED_IMAGES)
print(re.search(r"VmHWM:\\s*(\\d+)", open("/proc/self/status").read())[1])
"""
    command = [sys.executable, "-W", "error", "-c", script, tmp_path / "phone.jpg"]
    assert int(subprocess.check_output(command)) < 500 * 1024


@pytest.mark.parametrize(
    ("attempt", "message"),
    [
        (lambda: picture.load(size=0), "size in pixels"),
        (lambda: picture.cut("reef", (3, 3)), "picture.load"),
        (lambda: picture.cut(quadrants(), 3), "A shape is a pair"),
        (lambda: picture.cut(Image.new("RGB", (2, 9)), (3, 3)), "too small"),
        (lambda: picture.compose([quadrants()] * 4, Board.solved(3)), "needs 9 tiles, not 4"),
        (lambda: picture.compose([], [[1, 2], [3, 0]]), r"Board\(rows\)"),
        (lambda: picture.cell_at(x=1, y=1, size=360, shape=(3, 3)), "A size is a pair"),
    ],
)
def test_bad_arguments_are_explained(attempt, message):
    with pytest.raises(ValueError, match=message):
        attempt()


@pytest.mark.parametrize("typed", ["my cat 1.jpg", "My Cat 1", "My Cat 1.jpeg", "My Cta 1.JPG"])
def test_a_near_miss_of_a_name_is_suggested(typed, tmp_path):
    (tmp_path / "My Cat 1.JPG").touch()
    (tmp_path / "my dog.jpg").touch()
    if (tmp_path / typed).exists():
        pytest.skip("this file system ignores capitals")
    with pytest.raises(FileNotFoundError, match=r"Did you mean '.*My Cat 1.JPG'"):
        picture.load(tmp_path / typed)
