"""The checker finds a cell's source in a real kernel, and its widgets work."""

from lab_driver import Player
from playwright.sync_api import expect

WRONG = """
def my_slide_line(line):
    tiles = [tile for tile in line if tile]
    tiles + [0] * line.count(0)
    return tiles
"""


def test_a_card_marks_the_line_a_trace_steps_and_a_board_follows_the_mended_function(run, page):
    notebook = run(
        "from puzzlelib.exercises import Exercise\nslide = Exercise('slide_line')",
        WRONG.strip(),
        "slide.check(my_slide_line)",
        "slide.trace(my_slide_line)",
        "slide.play(my_slide_line)",
    )
    expect(page.get_by_text("▶ 3")).to_contain_text("tiles + [0]")
    expect(page.get_by_text("changes nothing: no code stores")).to_be_visible()
    page.get_by_role("button", name="Forward").click()
    expect(page.get_by_text("Line 3 is about to run")).to_be_visible()
    expect(page.get_by_text("tiles = [2]", exact=True)).to_be_visible()

    player = Player(page)
    player.board.click()
    page.keyboard.press("ArrowRight")
    expect(player.message).to_contain_text("came back with 3")
    notebook.python(f"exec({WRONG.replace('tiles +', 'tiles +=')!r})")
    player.button("New game").click()
    player.board.click()
    page.keyboard.press("ArrowRight")
    expect(player.stat("Steps")).to_have_text("1")
    assert player.rows()[0] == [0, 2, 2, 4]
