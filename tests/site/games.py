"""The games in both views: hints, autoplay, touch and a photo of one's own."""

import io
import os

from lab_driver import Player, expect
from PIL import Image
from site_driver import Tab

from puzzlelib import Board


def test_hints_autoplay_touch_and_a_photo(browser, address, tmp_path):
    tab = Tab(browser, address)
    tab.run("import Board")
    player = Player(tab.page)
    Image.new("RGB", (900, 600), "blue").save(photo := io.BytesIO(), "JPEG")
    file = {"name": "blue.jpg", "mimeType": "image/jpeg", "buffer": photo.getvalue()}
    for view in ("board", "buttons"):
        tab.run("play(", f"play('picture', size=3, seed=1, view={view!r})")
        player.root.locator(".pz-toolbar input[type=file]").set_input_files(file)
        expect(player.message).to_contain_text("The picture is now blue.jpg")
        expect(player.button("Upload a picture")).to_be_visible()
        tile = Board(player.rows()).legal_moves[0]
        cell = player.board.locator(f"[aria-label$=': {tile}'], button[title$=': {tile}']")
        cell.click() if os.environ.get("PUZZLELIB_FIREFOX") else cell.tap()
        expect(player.stat("Steps")).to_have_text("1")
        player.button("Hint").click()
        expect(player.board.locator(".pz-hinted")).to_be_visible()
        tab.page.screenshot(path=tmp_path / f"{view}.png")

        tab.run("play(", f"play('2048', view={view!r})")
        player.button("Autoplay").click()
        expect(player.stat("Score")).not_to_have_text("0")
        player.button("Stop").click()
        expect(player.button("Autoplay")).to_be_visible()
