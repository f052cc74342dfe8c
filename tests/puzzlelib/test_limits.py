"""Input past a limit is refused by name, in a process that may use 1 GB of memory at most."""

import os
import struct
import subprocess
import sys
import zlib

import pytest
from PIL import Image

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces the cap")

CAPPED = """
import itertools, pathlib, resource, sys
resource.setrlimit(resource.RLIMIT_AS, (2**30, 2**30))
from puzzlelib import Board, Game, Grid, picture, solve
from puzzlelib.cli import main
from puzzlelib.game2048 import traversal
try:
    sys.exit({attempt})
except ValueError as error:
    sys.exit(str(error))
"""


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("limits")
    with (folder / "huge").open("wb") as file:
        file.truncate(3 * 2**30)  # sparse, so it takes no room
    for kind in ("png", "jpeg"):
        Image.new("RGB", (8, 8)).save(folder / f"vast.{kind}")
    # Small files whose headers claim 30,000 × 30,000 pixels.
    png = bytearray((folder / "vast.png").read_bytes())
    png[16:24] = struct.pack(">II", 30_000, 30_000)
    png[29:33] = struct.pack(">I", zlib.crc32(png[12:29]))
    (folder / "vast.png").write_bytes(png)
    jpeg = bytearray((folder / "vast.jpeg").read_bytes())
    struct.pack_into(">HH", jpeg, jpeg.index(b"\xff\xc0") + 5, 30_000, 30_000)
    (folder / "vast.jpeg").write_bytes(jpeg)
    return folder


@pytest.mark.parametrize(
    ("attempt", "limit"),
    [
        ("Board.random(10**9)", "2 to 32"),
        ("Grid.random(4, 10**9)", "2 to 32"),
        ("traversal('left', (10**9, 10**9))", "2 to 32"),
        ("Grid(itertools.repeat(itertools.repeat(0)))", "limit is 32"),
        ("Board.parse('1 ' * 10**8)", "64 KB"),
        ("main(['solve', 'huge'])", "64 KB"),
        ("main(['solve', '-'])", "64 KB"),
        ("Game.load('huge')", "20 MB"),
        ("picture.load('huge')", "200 MB"),
        ("picture.load('vast.png')", "80 for other pictures"),
        ("picture.load('vast.jpeg')", "250 megapixels"),
        ("picture.load(size=10**6)", "from 1 to"),
        ("solve(Board.random(5, seed=1), optimal=True)", "16 cells"),
    ],
)
def test_the_refusal_names_the_limit(attempt, limit, folder):
    with (folder / "huge").open("rb") as huge:
        finished = subprocess.run(
            [sys.executable, "-c", CAPPED.format(attempt=attempt)],
            cwd=folder,
            env=os.environ | {"OPENBLAS_NUM_THREADS": "1"},  # each thread reserves address space
            stdin=huge,
            capture_output=True,
            text=True,
        )
    assert limit in finished.stderr
    assert "Traceback" not in finished.stderr
