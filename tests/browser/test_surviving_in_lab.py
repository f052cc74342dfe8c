import io
import re

import numpy as np
import pillow_heif
import pytest
from lab_driver import Player, expect
from PIL import Image

from puzzlelib import Board, Game, Grid, solve

TOP_LEFT_PIXEL = """async (stage) => {
    const url = stage.style.getPropertyValue("--pz-picture").slice(4, -1);
    const canvas = new OffscreenCanvas(8, 8).getContext("2d");
    canvas.drawImage(await createImageBitmap(await (await fetch(url)).blob()), 0, 0, 8, 8);
    return [...canvas.getImageData(1, 1, 1, 1).data.slice(0, 3)];
}"""


def top_left(player):
    return player.root.locator(".pz-stage").evaluate(TOP_LEFT_PIXEL)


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


def test_uploads_reload_restart_reopen_and_resume(run, lab, page, tmp_path):
    notebook = run(
        "play('picture')",
        "w = play(picture='reef', size=4, view='buttons'); w",
        "import ipywidgets; ipywidgets.Button()",
    )
    player, other, file = Player(page), Player(page, 1), io.BytesIO()
    Image.new("RGB", (64, 64), (0, 0, 250)).save(file, "PNG")
    upload(other, "blue.png", file.getvalue())
    expect(other.message).to_contain_text("The picture is now blue.png")
    other.click_tile(Board(other.rows()).legal_moves[0])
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
    (tmp_path / "large.jpg").write_bytes(photo)  # Playwright is slow to hand over bytes
    player.root.locator(".pz-toolbar input[type=file]").set_input_files(tmp_path / "large.jpg")
    expect(player.message).to_contain_text("The picture is now large.jpg")
    assert top_left(player) == pytest.approx([220, 30, 30], abs=8)
    assert player.rows() == rows

    notebook.command("docmanager:save")
    before = notebook.python("w._controller.match.clock.seconds")
    page.reload()
    notebook.wait_for_kernel()
    assert player.rows() == rows
    other.board.scroll_into_view_if_needed()
    clock = other.root.locator(".pz-ticking")
    shown = clock.evaluate("dd => parseFloat(dd.style.getPropertyValue('--pz-since'))")
    assert before <= -shown <= notebook.python("w._controller.match.clock.seconds") + 0.01
    player.click_tile(Board(rows).legal_moves[0])
    later_rows = player.rows()

    sizes = [each.root.bounding_box()["height"] for each in (player, other)]
    notebook.restart_kernel()
    for each, height in zip((player, other), sizes, strict=True):
        advice = each.root.evaluate("root => getComputedStyle(root, '::before').content")
        assert ("choose Run All Cells" in advice, each.root.bounding_box()["height"]) == (
            True,
            height,
        )

    page.evaluate("jupyterapp.shell.currentWidget.dispose()")
    lab.open(page, "cells.ipynb")
    outputs, sources = page.locator(".jp-OutputArea-output"), notebook.sources()
    expect(outputs).to_have_text([re.compile("choose Run All Cells")] * 3)
    outputs.first.locator("img").click()
    page.keyboard.type("dd")
    assert notebook.sources() == sources
    notebook.run_all()
    expect(page.get_by_text("choose Run All Cells")).to_have_count(0)
    player.button("Resume").click()
    expect(player.stat("Steps")).to_have_text("2")
    assert player.rows() == later_rows
    assert top_left(player) == pytest.approx([220, 30, 30], abs=8)
    player.button("Undo").click()
    expect(player.stat("Steps")).to_have_text("1")
    assert player.rows() == rows


def test_keys_typed_while_a_cell_is_busy_are_played_once_it_ends(run, page, tmp_path):
    notebook = run("import time; play(Board.solved(4))", "play(Board.solved(2), view='buttons')")
    player, other = Player(page), Player(page, 1)
    expect(other.board).to_have_attribute("tabindex", "0")
    flag = tmp_path / "done"
    code = f"while not os.path.exists({str(flag)!r}): time.sleep(0.05)"
    page.evaluate(f"code => {{ {notebook.KERNEL}.requestExecute({{code}}) }}", code)
    player.board.focus()
    page.keyboard.type("sdsdwa")
    other.board.get_by_text("3").click()
    for each in (player, other):
        expect(each.silence).to_contain_text("If a cell is running")
    flag.touch()
    expect(player.stat("Steps")).to_have_text("6")
    expect(other.stat("Steps")).to_have_text("1")
    expect(page.locator(".pz-silence")).to_have_count(0)
    assert player.rows() == [[1, 2, 3, 4], [5, 10, 6, 8], [9, 7, 0, 11], [13, 14, 15, 12]]


def test_autoplay_and_a_stepper_stop_when_their_cell_is_run_again(run, page):
    notebook = run(
        "from puzzlelib.widgets import step_through\nold = []",
        "old.append(play('fifteen', size=3, seed=1, view='buttons')); old[-1]",
        "old.append(step_through(range(900), delay=0.05)); old[-1]",
    )
    player = Player(page)
    page.get_by_role("button", name="Play", exact=True).click()
    player.button("Solve").click()
    expect(player.stat("Steps")).not_to_have_text(re.compile("^[012]$"))  # a poll can miss a step
    expect(page.get_by_text("1 of 900", exact=True)).to_have_count(0)
    for index in (1, 2):
        page.evaluate(f"jupyterapp.shell.currentWidget.content.activeCellIndex = {index + 1}")
        notebook.command("notebook:run-cell")
    expect(player.button("Resume")).to_be_visible()
    progress = "[old[0].game.steps, old[1]._slider.value]"
    steps, frame = notebook.python(progress)
    page.wait_for_timeout(700)
    assert notebook.python(progress) == [steps, frame]
    player.button("Resume").dblclick()
    expect(player.stat("Steps")).to_have_text(str(steps))
    assert notebook.python("len(scores())") == 0


def test_two_boards_and_two_tabs_show_the_same_truth(run, lab, page):
    notebook = run("play('fifteen', size=2)", "play('fifteen', size=2, view='buttons')")
    first, second = Player(page), Player(page, 1)
    expect(second.board).to_be_visible()
    notebook.command("docmanager:save")
    other_tab = page.context.new_page()
    lab.open(other_tab, page.evaluate("jupyterapp.shell.currentWidget.context.path"))
    twin = Player(other_tab)
    tiles = solve(Board(twin.rows()))
    for turn, tile in enumerate(tiles):
        (twin, first)[turn % 2].click_tile(tile)
        expect((first, twin)[turn % 2].stat("Steps")).to_have_text(str(turn + 1))
    for player in (first, twin, second, Player(other_tab, 1)):
        expect(player.stat("Best")).to_have_text(str(len(tiles)))
    assert notebook.python("len(scores())") == 1


@pytest.mark.parametrize("lost", ["send", "onmessage"], ids=["the move", "its answer"])
def test_a_connection_that_drops_in_mid_move_loses_and_repeats_nothing(run, page, lost):
    notebook = run("play(Game(Grid.random(seed=1), seed=1))")
    player, game = Player(page), Game(Grid.random(seed=1), seed=1)
    player.board.click()
    expect(player.board).to_be_focused()
    page.evaluate(f"window.line = {notebook.KERNEL}._ws; line.{lost} = () => {{}}; 0")
    for direction in ("Left", "Up", "Right", "Down"):
        page.keyboard.press(f"Arrow{direction}")
        if direction.lower() in game.state.legal_moves:
            game.move(direction)
    expect(player.silence).to_be_visible()
    page.evaluate("line.close()")
    expect(player.stat("Steps")).to_have_text(str(game.steps))
    assert Grid(player.rows()) == game.state


def test_the_button_view_plays_by_clicks_when_our_javascript_fails(run, page):
    run(
        "from unittest.mock import patch\n"
        "with patch('puzzlelib.widgets._views.link.Link._esm', 'export default {render() {}}'):\n"
        "    display(play(Board.parse('1 2 3/4 5 6/7 _ 8'), view='buttons'))",
    )
    player = Player(page)
    player.button("Hint").click()
    expect(player.message).to_contain_text("move tile 8")
    player.click_tile(8)
    expect(player.message).to_contain_text("Congratulations")


def test_a_page_that_missed_the_first_scene_asks_for_it(run, page):
    run(
        "from unittest.mock import patch\n"
        "from puzzlelib.widgets._views.link import Link\n"
        "with patch.object(Link, 'send_state'):\n"
        "    w = play(Board.parse('1 2/_ 3'), picture='reef')\n"
        "w"
    )
    player = Player(page)
    expect(player.board.locator(".pz-tile")).to_have_count(3)
    assert sum(top_left(player)) > 0
