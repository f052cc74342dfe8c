"""A solution's lines are put in order by mouse, touch and keyboard."""

from playwright.sync_api import expect

DECLARE = """
from puzzlecheck import Exercise, declare

@declare(task="Return the total.", cases=[([2, 4],), ([],)])
def my_total(line):
    total = 0
    for tile in line:
        total += tile
    return total
"""


def middle(locator):
    box = locator.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def test_lines_are_ordered_and_checked_and_no_key_reaches_the_notebook(run, page):
    notebook = run(DECLARE.strip(), "Exercise('total').arrange()")
    widget = page.locator(".pc-arrange")
    card, sources = widget.get_by_role("status"), notebook.sources()

    def line(text):
        return widget.get_by_role("option").filter(has_text=text)

    def expect_place(text, place, depth):
        expect(line(text)).to_have_attribute("aria-label", f"Line {place}, {depth} in: {text}")

    line("return total").click()
    for key in [*"addxm", *["Shift+ArrowDown"] * 3]:
        page.keyboard.press(key)
    expect_place("return total", 4, 1)

    x, top = middle(widget.locator(".pc-given .pc-line"))
    for text in ["for tile in line:", "total = 0"]:
        page.mouse.move(*middle(line(text)))
        page.mouse.down()
        page.mouse.move(x, top, steps=4)
        page.mouse.up()
        expect_place(text, 1, 1)
    page.keyboard.press("Shift+Enter")
    expect(card).to_contain_text("IndentationError")

    line("total += tile").tap()
    widget.get_by_role("button", name="→ In").tap()
    expect_place("total += tile", 3, 2)
    widget.get_by_role("button", name="Check").tap()
    expect(card).to_contain_text("Correct")

    if page.context.browser.browser_type.name == "chromium":  # only it can fake a finger's drag
        x, y = middle(line("return total").locator(".pc-grip"))
        finger = page.context.new_cdp_session(page)
        for kind, across in [("Start", [0]), ("Move", [20]), ("Move", [32]), ("End", [])]:
            points = [{"x": x + step, "y": y} for step in across]
            finger.send("Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": points})
        expect_place("return total", 4, 2)
        page.keyboard.press("Enter")
        expect(card).to_contain_text("Not yet")
    assert notebook.sources() == sources
