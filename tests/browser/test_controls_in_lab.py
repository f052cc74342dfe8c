"""Every control, in every state, in both views: it keeps its keys, and it keeps its place."""

import shutil

import pytest
from lab_driver import EXTENSION, Player, expect

# A game to resume, and a dealt one that is a move from a win, which it can go on from.
GAME = """
class Near(Grid):
    winning_tile = 1024
    new_tiles = (2,)

    @classmethod
    def random(cls, *, seed=None):
        return cls([[512, 512, 0, 0]] + [[0] * 4] * 3)

    def hint(self):
        return self.legal_moves[0]

play(Near).game.move("down");
"""
CONTROLS = "button:not(.pz-tile), select, input[type=text], [role=slider], .pz-tray"
PLACES = f"""root => Object.fromEntries([...root.querySelectorAll("{CONTROLS}")]
    .filter(control => control.getClientRects().length)
    .map(control => {{
        const [box, frame] = [control, root].map(part => part.getBoundingClientRect());
        const place = [box.x - frame.x, box.y - frame.y, box.width, box.height].map(Math.round);
        return [control.dataset.mark ??= control.textContent + Math.random(), place];
    }}))"""
SPY = """() => {
    if (!window.asked) jupyterapp.commands.commandExecuted.connect((_, {id}) => asked.push(id));
    window.asked = [];
}"""


def states(player, page):
    """Go through each state of a player, and name it."""
    expect(player.button("Resume")).to_be_visible()
    yield "dealt"
    player.button("Hint").click()
    expect(player.message).to_contain_text("Hint: move")
    yield "hinted"
    page.keyboard.press("ArrowLeft")
    expect(player.button("Keep going")).to_be_visible()
    yield "won, with a score past 1,000"
    player.button("Keep going").dblclick(delay=300)
    expect(player.button("Keep going")).to_have_count(0)
    expect(player.button("Redo")).to_be_disabled()
    player.option("Scores").click()
    expect(player.root.locator(".pz-scores")).to_be_visible()
    player.button("Autoplay").click()
    expect(player.stat("Steps")).not_to_have_text("1")
    yield "playing itself"
    player.button("Menu").click()
    expect(player.button("Start")).to_be_visible()
    yield "in the menu"
    player.button("Picture puzzle").click()
    expect(player.root.locator(".pz-idle")).to_have_count(0)
    yield "choosing a picture"


@pytest.mark.parametrize(("view", "width"), [("board", 1000), ("buttons", 360)])
def test_no_control_moves_and_no_key_reaches_the_notebook(run, page, view, width):
    notebook = run(GAME, f"play(Near, view={view!r})")
    page.set_viewport_size({"width": width, "height": 1100})
    player, places, sources = Player(page), {}, notebook.sources()
    page.evaluate(SPY)
    for state in states(player, page):
        player.root.focus()
        now = player.root.evaluate(PLACES)
        assert now == {mark: places.get(mark, now[mark]) for mark in now}, state
        places |= now
        for mark in now:
            # A greyed button takes no focus, so that falls to the cell, as if it had vanished.
            page.evaluate(
                """mark => {
                    const control = document.querySelector(`[data-mark="${mark}"]`);
                    (control.disabled ? control.closest(".jp-Cell") : control).focus();
                }""",
                mark,
            )
            page.keyboard.press("x")  # which would cut the cell
        player.root.focus()
        page.keyboard.press("Control+Shift+ArrowUp")  # which would move it
        assert page.evaluate("asked") == [], state
    assert notebook.sources() == sources


@pytest.mark.parametrize("view", ["board", "buttons"])
def test_untidy_clicks_press_nothing_else(run, page, view):
    notebook = run(GAME, f"w = play(Near, view={view!r}); w")
    player, sources = Player(page), notebook.sources()
    player.button("Undo").click(force=True)
    expect(player.board).to_be_focused()
    player.button("Resume").dblclick(delay=300)
    expect(player.stat("Steps")).to_have_text("1")
    page.keyboard.type("dd")
    expect(player.button("Keep going")).to_be_visible()
    assert notebook.python("list(w._controller.match.helped_by)") == ["code"]
    player.button("Menu").click()
    player.root.get_by_role("combobox").last.focus()
    page.keyboard.type("dd")
    player.button("Fifteen").click()
    player.button("Start").click()
    expect(player.root.locator(".pz-title")).to_contain_text("Fifteen")
    box = player.button("Undo").bounding_box()
    player.board.evaluate("board => board.addEventListener('click', () => { board.id = 'hit'; })")
    page.mouse.move(box["x"] + 9, box["y"] - 150)
    page.mouse.down(click_count=2), page.mouse.up(click_count=2)  # the second half of Start's
    expect(page.locator("#hit")).to_have_count(0)
    assert notebook.sources() == sources


def test_the_first_lesson_opens_on_a_phone_and_run_all_shows_a_game(lab, page):
    shutil.copy(EXTENSION.parents[2] / "notebooks/00_play.ipynb", lab.folder)
    lab.open(page, lab.write([], "cells.ipynb"))
    page.evaluate("jupyterapp.shell.activateById('filebrowser')")
    page.set_viewport_size({"width": 360, "height": 740})
    page.evaluate("void jupyterapp.commands.execute('docmanager:open', {path: '00_play.ipynb'})")
    page.wait_for_function("jupyterapp.shell.leftCollapsed")
    notebook = lab.open(page, "00_play.ipynb")
    sources = notebook.sources()
    page.locator(".pz-output img").first.click()
    page.keyboard.type("dd")
    expect(page.get_by_text("This is not running yet")).to_be_visible()
    page.get_by_role("heading", name="Play first").scroll_into_view_if_needed()
    notebook.run_all()
    expect(Player(page).board).to_be_in_viewport(ratio=0.9)
    assert notebook.sources() == sources
    notebook.shut_down()
