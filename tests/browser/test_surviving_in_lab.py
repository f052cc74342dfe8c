import io

import numpy as np
import pillow_heif
import pytest
from lab_driver import Player, expect
from PIL import Image

from puzzlelib import Board

TOP_LEFT_PIXEL = """async (thumbnail) => {
    const url = getComputedStyle(thumbnail).backgroundImage.slice(5, -2);
    const canvas = new OffscreenCanvas(8, 8).getContext("2d");
    canvas.drawImage(await createImageBitmap(await (await fetch(url)).blob()), 0, 0, 8, 8);
    return [...canvas.getImageData(1, 1, 1, 1).data.slice(0, 3)];
}"""


def top_left(player):
    return player.root.locator(".pz-thumbnail").evaluate(TOP_LEFT_PIXEL)


def upload(player, name, data):
    file = {"name": name, "mimeType": "application/octet-stream", "buffer": data}
    player.root.locator(".pz-toolbar input[type=file]").set_input_files(file)


def sideways_photo():
    """A noisy photo, stored on its side, whose upright top left quarter is red."""
    pixels = np.random.default_rng(1).integers(0, 60, (3000, 4000, 3), np.uint8)
    pixels[1500:, :2000, 0] += 190
    exif, file = Image.Exif(), io.BytesIO()
    exif[0x0112] = 6
    Image.fromarray(pixels).save(file, "JPEG", quality=98, subsampling=0, exif=exif)
    return file.getvalue()


def test_uploads_reload_restart_and_resume(run, page):
    notebook = run("play('picture')")
    player = Player(page)
    player.click_tile(Board(player.rows()).legal_moves[0])
    rows = player.rows()
    upload(player, "<b>notes.jpg", b"%PDF-1.7 no picture")
    expect(player.message).to_contain_text("<b>notes.jpg: This file is a PDF")
    heic = io.BytesIO()
    pillow_heif.from_pillow(Image.new("RGB", (64, 48), (0, 0, 250))).save(heic)
    upload(player, "phone.heic", heic.getvalue())
    expect(player.message).to_contain_text("The picture is now phone.heic")
    assert top_left(player) == pytest.approx([0, 0, 250], abs=8)
    photo = sideways_photo()
    assert len(photo) > 15_000_000
    upload(player, "large.jpg", photo)
    expect(player.message).to_contain_text("The picture is now large.jpg")
    assert top_left(player) == pytest.approx([220, 30, 30], abs=8)
    assert player.rows() == rows

    notebook.command("docmanager:save")
    page.reload()
    notebook.wait_for_kernel()
    assert player.rows() == rows
    player.click_tile(Board(rows).legal_moves[0])
    later_rows = player.rows()

    notebook.restart_kernel()
    player.board.click()
    expect(player.message).to_contain_text("Python is not answering")
    notebook.run_all()
    player.button("Resume").click()
    expect(player.stat("Steps")).to_have_text("2")
    assert player.rows() == later_rows
    assert top_left(player) == pytest.approx([220, 30, 30], abs=8)
    player.button("Undo").click()
    expect(player.stat("Steps")).to_have_text("1")
    assert player.rows() == rows


def test_keys_typed_while_a_cell_is_busy_are_played_once_it_ends(run, page, tmp_path):
    notebook = run("import time; play(Board.solved(4))")
    player = Player(page)
    expect(player.board).to_be_visible()
    flag = tmp_path / "done"
    code = f"while not os.path.exists({str(flag)!r}): time.sleep(0.05)"
    page.evaluate(f"code => {{ {notebook.KERNEL}.requestExecute({{code}}) }}", code)
    player.board.focus()
    page.keyboard.type("sdsdwa")
    expect(player.message).to_contain_text("If a cell is running")
    flag.touch()
    expect(player.stat("Steps")).to_have_text("6")
    expect(player.message).not_to_contain_text("not answering")
    assert player.rows() == [[1, 2, 3, 4], [5, 10, 6, 8], [9, 7, 0, 11], [13, 14, 15, 12]]
