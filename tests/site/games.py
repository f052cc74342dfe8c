"""The games in both views: keys, touch, hints, autoplay and a photo of one's own."""

import io
import os

import pytest
from lab_driver import Player, expect, swipe
from PIL import Image

from puzzlelib import Board, Game, Grid

HAS_TOUCH = not os.environ.get("PUZZLELIB_FIREFOX")  # only Chromium can fake a finger
both_views = pytest.mark.parametrize("view", ["board", "buttons"])


def started(tab, call):
    tab.run("import Board")
    tab.run("play(", call)
    return Player(tab.page)


def tap_a_tile(player):
    tile = Board(player.rows()).legal_moves[0]
    cell = player.board.locator(f"[aria-label$=': {tile}'], button[title$=': {tile}']")
    cell.tap() if HAS_TOUCH else cell.click()
    expect(player.stat("Steps")).to_have_text("1")


@both_views
def test_fifteen_by_touch_keys_a_hint_and_solve(tab, view):
    player = started(tab, f"play('fifteen', size=4, seed=1, view={view!r})")
    tap_a_tile(player)
    tab.page.keyboard.press("u")
    expect(player.stat("Steps")).to_have_text("0")
    tab.page.keyboard.type("wsad")
    expect(player.stat("Steps")).not_to_have_text("0")
    player.button("Hint").click()
    expect(player.board.locator(".pz-hinted")).to_be_visible(timeout=120_000)  # it fetches numpy
    player.button("Solve").click()
    player.root.get_by_role("slider").press("End")
    expect(player.message).to_contain_text("Congratulations", timeout=120_000)


@both_views
def test_2048_by_keys_touch_a_hint_and_autoplay(tab, view):
    start = "Game(Grid.random(seed=1), seed=1)"
    player = started(tab, f"from puzzlelib import Grid\nplay({start}, view={view!r})")
    game = Game(Grid.random(seed=1), seed=1)
    expect(player.board).to_have_attribute("tabindex", "0")
    player.stat("Steps").click()
    for by_touch in (False, HAS_TOUCH):
        for direction, arrow in zip(["left", "up", "right", "down"], "←↑→↓", strict=True):
            if not by_touch:
                tab.page.keyboard.press(f"Arrow{direction.title()}")
            elif view == "board":
                swipe(player, direction)
            else:
                player.button(arrow).tap()
            if direction in game.state.legal_moves:
                game.move(direction)
    expect(player.stat("Steps")).to_have_text(str(game.steps))
    assert Grid(player.rows()) == game.state
    player.button("Hint").click()
    expect(player.message).to_contain_text("Hint: move")
    player.button("Autoplay").click()
    expect(player.stat("Steps")).not_to_have_text(str(game.steps))
    player.button("Stop").click()
    expect(player.button("Autoplay")).to_be_visible()


@both_views
def test_a_photo_is_played_and_is_there_after_a_reload(tab, address, view, tmp_path):
    player = started(tab, call := f"play('picture', size=3, view={view!r})")
    Image.effect_mandelbrot((900, 600), (-2, -1, 1, 1), 40).save(photo := io.BytesIO(), "JPEG")
    file = {"name": f"{view}.jpg", "mimeType": "image/jpeg", "buffer": photo.getvalue()}
    player.root.locator(".pz-toolbar input[type=file]").set_input_files(file)
    expect(player.message).to_contain_text(f"The picture is now {view}.jpg")
    tap_a_tile(player)
    player.button("Hint").click()
    expect(player.board.locator(".pz-hinted")).to_be_visible()
    rows, picture = player.rows(), "w._controller.match.skin.name"
    tab.wait_until_saved()
    tab.reload(address, "00_play.ipynb")
    started(tab, f"(w := {call})").button("Resume").click()
    expect(player.stat("Steps")).to_have_text("1")
    assert (player.rows(), tab.python(f"print({picture})")) == (rows, f"{view}.jpg")
    tab.page.screenshot(path=tmp_path / "resumed.png")
