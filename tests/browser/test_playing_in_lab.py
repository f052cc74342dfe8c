import random
import re

import numpy as np
import pytest
from lab_driver import Player, expect, swipe

from puzzlelib import Board, Game, Grid, solve

KEYS = {
    "left": ["ArrowLeft", "a", "h"],
    "up": ["ArrowUp", "w", "k"],
    "right": ["ArrowRight", "d", "l"],
    "down": ["ArrowDown", "s", "j"],
}


def move_if_legal(game, direction):
    if direction in game.state.legal_moves:
        game.move(direction)


def assert_shows(player, game):
    expect(player.stat("Steps")).to_have_text(str(game.steps))
    assert Grid(player.rows()) == game.state
    expect(player.stat("Score")).to_have_text(f"{game.score:,}")


@pytest.mark.parametrize("view", ["board", "buttons"])
@pytest.mark.animated
def test_a_picture_is_won_by_clicks_and_2048_is_played(run, page, view):
    notebook = run(f"w = play(view={view!r}); w")
    player = Player(page)
    player.button("Reef").click()
    for menu in player.root.get_by_role("combobox").filter(visible=True).all():
        menu.select_option("2")
    player.button("Start").click()
    for tile in solve(Board(player.rows())):
        player.click_tile(tile)
    expect(player.message).to_contain_text("Congratulations")
    expect(player.root.locator(".pz-whole")).to_be_visible()
    player.button("Menu").click()
    expect(player.root.locator(".pz-best")).to_contain_text("best")
    player.button("2048").click()
    player.button("Start").click()
    expect(player.stat("Score")).to_be_visible()
    game = Game(Grid(player.rows()), seed=notebook.python("w.game._timeline.seed"))
    expect(player.board).to_be_focused()
    for direction, arrow in zip([*KEYS] * 2, "←↑→↓" * 2, strict=True):
        move_if_legal(game, direction)
        if view == "board":
            page.keyboard.press(KEYS[direction][0])
        else:
            player.button(arrow).click()
    assert_shows(player, game)


@pytest.mark.animated
def test_200_fast_keys_reach_the_game_in_order_and_leave_the_notebook_alone(run, page):
    notebook = run("play(Game(Grid.random(6, seed=3), seed=3))", "# a cell that must survive")
    sources = notebook.sources()
    player, game, dice = Player(page), Game(Grid.random(6, seed=3), seed=3), random.Random(1)
    expect(player.message).to_have_attribute("data-help", re.compile("Arrows"))
    player.board.click()
    for direction in ["left", "right", "right", *dice.choices(list(KEYS), k=197)]:
        page.keyboard.press(KEYS[direction][1 if game.steps < 3 else dice.randrange(3)])
        move_if_legal(game, direction)
    for key in "xbmii00":
        page.keyboard.press(key)
    assert_shows(player, game)
    page.keyboard.type("uur")
    page.keyboard.press("Control+z")
    assert game.undo() and game.undo()
    assert_shows(player, game)
    player.button("Redo").click()
    expect(player.board).to_be_focused()
    assert notebook.sources() == sources

    page.keyboard.press("Control+s")
    page.wait_for_function("!jupyterapp.shell.currentWidget.context.model.dirty")
    page.keyboard.press("Escape")
    page.keyboard.press("b")
    page.wait_for_function("jupyterapp.shell.currentWidget.content.widgets.length === 4")


def test_swipes_and_two_independent_boards(run, page):
    notebook = run("a = play(Game(Grid.random(seed=1), seed=1)); a", "play(Board.descending(4))")
    first, second, game = Player(page), Player(page, 1), Game(Grid.random(seed=1), seed=1)
    for direction in KEYS:
        swipe(first, direction)
        move_if_legal(game, direction)
    assert_shows(first, game)
    second.click_tile(3)
    page.keyboard.press("ArrowDown")
    expect(second.stat("Steps")).to_have_text("2")
    assert Board(second.rows()) == Board.descending(4).push(3).move(7)
    expect(second.root.get_by_role("status")).to_contain_text("Moved tile 7")
    assert_shows(first, game)
    notebook.python("a.game.undo()")
    game.undo()
    assert_shows(first, game)


@pytest.mark.parametrize("view", ["board", "buttons"])
def test_hint_solve_stop_and_autoplay(run, page, view):
    notebook = run(
        f"w = play('fifteen', size=3, seed=1, view={view!r}); w", f"play('2048', view={view!r})"
    )
    player, other = Player(page), Player(page, 1)
    player.button("Hint").click()
    player.click_tile(int(player.board.locator(".pz-hinted").text_content()))
    player.button("Solve").click()
    expect(player.stat("Steps")).not_to_have_text("1")
    player.button("Stop").click()
    expect(player.button("Solve")).to_be_visible()
    player.click_tile(Board(player.rows()).legal_moves[0])
    player.root.get_by_role("slider").press("End")
    player.button("Solve").click()
    expect(player.message).to_contain_text("Congratulations")
    assert notebook.python("[s.helped_by for s in scores()]") == [["autoplay", "hint", "seed"]]

    other.button("Hint").click()
    expect(other.root.locator(".pz-arrow, .pz-pad .pz-hinted")).to_be_visible()
    other.button("Autoplay").click()
    expect(other.stat("Score")).not_to_have_text("0")
    page.keyboard.press("ArrowLeft") if view == "board" else other.button("←").click()
    expect(other.button("Autoplay")).to_be_visible()


@pytest.mark.animated
def test_looks_sound_and_motion(run, page):
    page.evaluate(
        """() => {
            window.notes = 0;
            const start = OscillatorNode.prototype.start;
            OscillatorNode.prototype.start = function (when) { notes++; start.call(this, when); };
        }"""
    )
    run("play(Grid.parse('131072 2 0 0/0 0 0 0/0 0 0 0/0 0 0 0'))")
    player = Player(page)
    page.set_viewport_size({"width": 360, "height": 900})
    expect(player.board.get_by_role("gridcell")).to_have_count(16)
    expect(player.board.locator("[tabindex], button, input")).to_have_count(0)
    assert player.root.evaluate("root => root.scrollWidth <= root.clientWidth")
    number = player.board.get_by_text("131072")
    assert number.evaluate("text => text.offsetWidth < text.parentNode.clientWidth")

    page.emulate_media(reduced_motion="reduce")
    player.board.click()
    page.keyboard.press("ArrowDown")
    expect(player.stat("Steps")).to_have_text("1")
    assert player.board.evaluate("board => board.getAnimations({subtree: true}).length") == 0
    assert page.evaluate("notes") == 0
    player.option("Sound").click()
    expect(player.option("Sound")).to_have_attribute("title", "Sound: on")
    page.keyboard.press("ArrowUp")
    page.wait_for_function("notes > 0")
    player.option("Music").click()
    page.wait_for_function("notes > 5")


def test_sound_really_renders(run, page):
    run("play(Grid.parse('2 0/0 0'))")
    page.evaluate(
        """() => {
            const real = AudioContext;
            window.AudioContext = function () {
                window.AudioContext = real; // the next test has this page
                window.recording = new OfflineAudioContext(1, 22050, 22050);
                return Object.assign(recording, {resume() {}, close() {}});
            };
        }"""
    )
    player = Player(page)
    player.option("Sound").click()
    expect(player.option("Sound")).to_have_attribute("title", "Sound: on")
    page.keyboard.press("ArrowDown")
    expect(player.stat("Steps")).to_have_text("1")
    samples = page.evaluate("async () => [...(await recording.startRendering()).getChannelData(0)]")
    assert 0.05 < max(samples) < 0.5
    assert not any(samples[11025:])
    loudest_hertz = np.abs(np.fft.rfft(samples)).argmax()
    assert loudest_hertz == pytest.approx(196, abs=8)  # the G below middle C


@pytest.mark.parametrize("view", ["board", "buttons"])
def test_keys_anywhere_in_a_player_follow_their_place_and_spare_the_notebook(run, page, view):
    start = "Game(Grid.random(6, seed=3), seed=3)"
    notebook = run(f"play({start}, view={view!r})", "# a cell that must survive")
    sources, player, game = notebook.sources(), Player(page), eval(start)
    expect(player.board).to_have_attribute("tabindex", "0")
    places = [player.stat("Steps"), player.message, player.option("Scores")]
    for place in [*places, *[player.board.locator(".pz-tile").first] * (view == "buttons")]:
        place.click()
        page.keyboard.type("addx")
        for direction in ("left", "right", "right"):
            move_if_legal(game, direction)
        assert_shows(player, game)
    keyboard = page.context.new_cdp_session(page)

    def press(code, key, modifiers=0):
        for kind in ("keyDown", "keyUp"):
            event = {"type": kind, "code": code, "key": key, "modifiers": modifiers}
            keyboard.send("Input.dispatchKeyEvent", event)

    press("KeyW", "z"), press("KeyZ", "w")  # AZERTY: up, and nothing
    press("KeyS", "\u044b"), press("KeyU", "\u0433"), press("KeyA", "\u0444")  # Russian
    game.move("up"), game.move("down"), game.undo(), move_if_legal(game, "left")
    assert_shows(player, game)
    press("KeyW", "?", modifiers=3)  # Windows reports AltGr as Ctrl and Alt
    expect(player.message).to_contain_text("Hint: move")
    player.button("Menu").click()
    player.root.get_by_text("Size", exact=True).click()
    page.keyboard.type("adda")
    player.button("Back to the game").click()
    assert_shows(player, game)
    assert notebook.sources() == sources


def test_a_narrow_page_holds_the_scores_and_the_resume_row(run, page):
    played = """
w = play('2048', size=2)
while not w.game.is_over:
    w.game.move(w.game.state.legal_moves[0]); w.game.undo(); w.game.redo()
for w in [play('picture'), play('2048', size=2)]:
    w.game.move(w.game.state.legal_moves[0])
"""
    run(played, "play('picture')", "play('2048', size=2)")
    page.set_viewport_size({"width": 360, "height": 900})
    expect(Player(page).button("Resume")).to_be_visible()
    Player(page, 1).option("Scores").click()
    expect(Player(page, 1).root.locator("table")).to_contain_text("code, undo")
    overflow = """root => [...root.querySelectorAll("table, .widget-label, select")].filter(part =>
        part.scrollWidth > part.clientWidth + 1 && part.tagName !== "SELECT"
        || part.getBoundingClientRect().right > root.getBoundingClientRect().right).length"""
    assert [Player(page, index).root.evaluate(overflow) for index in (0, 1)] == [0, 0]
    Player(page, 1).button("Menu").click()
    expect(Player(page, 1).button("Start")).to_be_visible()
    assert Player(page, 1).root.evaluate(overflow) == 0
