"""The short journey that CI drives: play, a wrong answer, an endless loop, a reload."""

from urllib.parse import urlsplit

from lab_driver import Player, expect
from site_driver import PYODIDE, Tab

MERGE = "08_one_dimensional_merge.ipynb"
STARTER, CHECK = "def my_slide_line(", ".check(my_slide_line)"
PROGRESS = "from puzzlelib.exercises import progress; print(progress())"
RIGHT = """def my_slide_line(line):
    tiles = [tile for tile in line if tile]
    return tiles + [0] * (len(line) - len(tiles))"""


def test_a_first_visit(browser, address):
    asked = []
    browser.on("request", lambda request: asked.append(request.url))
    tab = Tab(browser, address)
    assert tab.sources()[0].startswith("# 0. Play first")
    tab.run("import Board")
    tab.run('play("2048")')
    player = Player(tab.page)
    player.board.click()
    for key in ("Left", "Up", "Right", "Down") * 3:
        tab.page.keyboard.press(f"Arrow{key}")
    expect(player.stat("Score")).not_to_have_text("0")
    assert not [name for name in asked if "matplotlib-3" in name or "numpy-" in name]

    tab.open_on_this_kernel(MERGE)
    tab.run("import Exercise")
    tab.run(STARTER, f"{STARTER}line):\n    return line")
    assert tab.run(CHECK).startswith("Not yet. ")
    tab.run(STARTER, f"{STARTER}line):\n    while True:\n        pass")
    assert "Is there a loop that never ends?" in tab.run(CHECK)
    tab.run(STARTER, RIGHT)
    assert tab.run(CHECK).startswith("Correct. ")
    tab.wait_until_saved()

    tab.reload(address, MERGE)
    assert RIGHT in tab.sources()
    assert "\n1 of " in tab.python(PROGRESS)
    tab.run(CHECK, "from puzzlelib import play\nplay()")
    expect(tab.page.get_by_role("button", name="Resume").first).to_be_visible()
    if PYODIDE:
        assert {urlsplit(name).netloc for name in asked} <= {urlsplit(address).netloc, ""}
