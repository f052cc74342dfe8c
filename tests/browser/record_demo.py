"""Record the README's screenshots and animation from real play in JupyterLab.

python tests/browser/record_demo.py
"""

import base64
import io
import tempfile
from itertools import pairwise
from pathlib import Path

from lab_driver import Player, chromium, expect, running_lab
from PIL import Image

from puzzlelib import Board, Grid, best_move, solve
from puzzlelib.cli._handing_out import copy_missing

ROOT = Path(__file__).parent.parent.parent
IMAGES = ROOT / "docs" / "images"
FRAMES_A_SECOND = 15
WRONG_ANSWER = """\
def my_slide_line(line):
    tiles = []
    for tile in line:
        if tile != 0:
            tiles.append(tile)
        return tiles + [0] * (len(line) - len(tiles))"""


def photograph_the_first_lesson(lab, page):
    copy_missing(lab.folder)
    notebook = lab.open(page, "00_play.ipynb")
    notebook.run_all()
    notebook.command("filebrowser:toggle-main")
    player = Player(page)
    for tile in solve(Board(player.rows()))[:-7]:
        player.click_tile(tile)
    page.locator("h2", has_text="The picture puzzle").evaluate("title => title.scrollIntoView()")
    page.mouse.move(0, 0)
    page.wait_for_timeout(1000)
    Image.open(io.BytesIO(page.screenshot())).save(IMAGES / "lab.webp", quality=88)


def photograph_a_card(lab, page):
    check = 'Exercise("slide_line").check(my_slide_line)'
    cells = ["from puzzlelib.exercises import Exercise", WRONG_ANSWER, check]
    lab.open(page, lab.write(cells)).run_all()
    cell = page.locator(".jp-Cell", has_text="Not yet")
    Image.open(io.BytesIO(cell.screenshot())).save(IMAGES / "card.webp", quality=88)


def film(page, player, action):
    """The frames that the browser paints of a player during an action, and how long each lasts."""
    camera, frames = page.context.new_cdp_session(page), []

    def keep(frame):
        frames.append((frame["metadata"]["timestamp"], base64.b64decode(frame["data"])))
        camera.send("Page.screencastFrameAck", {"sessionId": frame["sessionId"]})

    player.root.evaluate("root => root.scrollIntoView({block: 'center'})")
    player.board.focus()
    page.wait_for_timeout(500)
    box = player.root.bounding_box()
    left, top = round(box["x"]) - 8, round(box["y"]) - 8
    camera.on("Page.screencastFrame", keep)
    camera.send("Page.startScreencast", {"format": "png", "everyNthFrame": 1})
    action()
    camera.remove_listener("Page.screencastFrame", keep)
    camera.send("Page.stopScreencast")
    page.wait_for_timeout(200)  # the last acknowledgements must end before the page does
    # Frames can arrive out of order. One from each short stretch keeps the file small.
    frames = list({int(frame[0] * FRAMES_A_SECOND): frame for frame in sorted(frames)}.values())
    lengths = [round(1000 * (end - start)) for (start, _), (end, _) in pairwise(frames)] + [1200]
    area = (left, top, left + box["width"] + 16, top + box["height"] + 16)
    images = [Image.open(io.BytesIO(data)).convert("RGB").crop(area) for _, data in frames]
    return list(zip(images, lengths, strict=True))


def film_two_games(lab, page):
    cells = [
        "from puzzlelib import *\nplay(Board.solved(3).scramble(9, seed=2), picture='harbour')",
        "play(Game(Grid.parse('512 256 128 64/4 8 16 32/2 4 8 16/. . 2 4'), seed=3))",
    ]
    lab.open(page, lab.write(cells)).run_all()
    picture, game_2048 = Player(page, 0), Player(page, 1)
    expect(game_2048.board).to_be_visible()

    def click_to_the_win():
        for tile in solve(Board(picture.rows())):
            page.wait_for_timeout(250)
            picture.click_tile(tile)
        page.wait_for_timeout(1200)

    def press_arrows():
        for _ in range(16):
            page.keyboard.press(f"Arrow{best_move(Grid(game_2048.rows()), depth=2).title()}")
            page.wait_for_timeout(250)
        page.wait_for_timeout(1200)

    frames = film(page, picture, click_to_the_win) + film(page, game_2048, press_arrows)
    (first, *rest), lengths = zip(*frames, strict=True)
    first.save(
        IMAGES / "play.webp",
        save_all=True,
        append_images=rest,
        duration=lengths,
        loop=0,
        minimize_size=True,
        quality=65,  # every clone downloads this file
    )


if __name__ == "__main__":
    best_move(Grid.random())  # compile now, and not on camera
    with tempfile.TemporaryDirectory() as name, running_lab(name) as lab, chromium() as browser:
        photograph_the_first_lesson(lab, browser.new_page(viewport={"width": 1180, "height": 920}))
        photograph_a_card(lab, browser.new_page(viewport={"width": 900, "height": 860}))
        film_two_games(lab, browser.new_page(viewport={"width": 900, "height": 860}))
