import asyncio
import copy
import io
import itertools
import json
import re
from concurrent.futures import ThreadPoolExecutor
from types import SimpleNamespace
from unittest import mock

import ipywidgets
import pytest
from PIL import Image, ImageColor
from playing import (
    buttons,
    link,
    make_move,
    press,
    record,
    resumed,
    send,
    tick,
    visible,
    wait_until,
    win,
    words,
)

from puzzlelib import Board, Game, Grid, play, scores
from puzzlelib._support.tiles import PALETTE
from puzzlelib.game import Timeline
from puzzlelib.history import autosaves, personal_best
from puzzlelib.widgets import play_with
from puzzlelib.widgets._playing import controller

pytestmark = pytest.mark.usefixtures("own_scores")


@pytest.fixture(params=["board", "buttons"])
def view(request):
    return request.param


def shown_rows(player):
    """The numbers where the view has put them."""
    height, width = player._controller.match.shape
    if player._view.has_trait("scene"):
        labels = player._view.scene["labels"]
    else:
        tiles = player._view._grid.children
        places = {(float(t.layout.top[:-1]), float(t.layout.left[:-1])): t for t in tiles}
        labels = [places[place].description.strip() for place in sorted(places)]
    assert len(labels) == height * width
    return tuple(zip(*[iter(int(label or 0) for label in labels)] * width, strict=True))


def play_out(player):
    while moves := player.game.state.legal_moves:
        make_move(player, moves[0])
        assert shown_rows(player) == player.game.state.rows


def small_game(view, title, side=2):
    player = play(view=view)
    press(player, title)
    for menu in player._menu._sides:
        menu.value = side
    press(player, "Start")
    return player


def test_the_button_view_has_a_gridbox_and_needs_our_javascript_for_the_upload_alone():
    player = play(view="buttons")
    press(player, "Hard 9×9")
    assert [type(w).__name__ for w in visible(player) if hasattr(w, "_esm")] == ["Upload"]
    press(player, "Start")
    (grid,) = [widget for widget in visible(player) if isinstance(widget, ipywidgets.GridBox)]
    assert [type(tile) for tile in grid.children] == [ipywidgets.Button] * 81
    assert [type(w).__name__ for w in visible(player) if hasattr(w, "_esm")] == ["Upload"]


def test_from_the_menu_to_a_win_and_round_again(view):
    player = play(view=view)
    press(player, "Reef")
    press(player, "Start")
    assert (player.game.state.shape, player._controller.match.skin.name) == ((3, 3), "reef")
    win(player)
    steps = player.game.steps
    assert f"Congratulations! Solved in {steps} steps" in words(player)
    assert "personal best" in words(player)
    make_move(player, 8) if view == "buttons" else send(player, ["cell", 2, 1])
    assert player.game.is_won, "a finished board stays finished"
    press(player, "Play again")
    assert (player.game.steps, player.game.is_won) == (0, False)
    assert f"Best {steps}" in words(player)
    press(player, "Scores")
    assert "★ best" in words(player)
    win(player)
    assert not {"New game", "Stop and go to menu"} & set(buttons(player)), "each action once"
    press(player, "Menu")
    assert "Start" in buttons(player)
    assert [(s.game, s.shape, s.won) for s in scores()] == [("picture", (3, 3), True)] * 2
    assert personal_best("picture", (3, 3)).steps == min(s.steps for s in scores())


def test_a_click_pushes_a_line_and_a_refused_one_is_not_counted(view):
    player = play(Board.descending(4), view=view)
    make_move(player, 15)
    assert player.game.steps == 0
    make_move(player, 3)
    assert (player.game.steps, player.game.moves) == (1, 3)
    press(player, "Undo")
    assert shown_rows(player) == Board.descending(4).rows
    press(player, "Redo")
    assert shown_rows(player)[3] == (0, 3, 1, 2)


def test_an_arrow_says_where_the_tile_travels_and_a_swipe_pushes_from_its_start():
    player = play(Board.solved(3))
    send(player, ["direction", "left"])
    assert player._view.scene["event"] == "refused"
    send(player, ["direction", "down"], ["direction", "right", 1, 0])
    assert player.game.state == Board.parse("1 2 3/_ 4 5/7 8 6")


def test_a_repeated_batch_is_played_once():
    player = play(Board.solved(3))
    for _ in range(2):
        message = {"page": "p", "batch": 1, "commands": [["direction", "down"]]}
        player._view._handle_custom_msg(message, [])
    assert player.game.steps == 1


def test_a_move_from_python_shows(view):
    game = Game(Grid.random(seed=1), seed=1)
    players = [play(game, view=view), play(game, view=view)]
    scenes = []
    link(players[0]).observe(scenes.append, "scene")

    async def as_a_cell():
        for _ in range(500):
            game.move(game.state.legal_moves[0]) if game.steps < 20 else game.undo()
        await asyncio.sleep(0.01)

    with mock.patch.object(controller, "time", SimpleNamespace(monotonic=lambda: 5.0)):
        asyncio.run(as_a_cell())
    assert [shown_rows(player) for player in players] == [game.state.rows] * 2
    assert len(scenes) < 70, "Jupyter drops messages that come too fast"


def test_merging_tiles_travel_to_the_same_cell():
    player = play(Grid.parse("2 0 2 4/0 0 0 0"))
    first, _, second, third = player._view.scene["ids"][:4]
    make_move(player, "left")
    scene = player._view.scene
    assert (scene["absorbed"], scene["ids"][1]) == ([(first, 0), (second, 0)], third)
    assert (scene["event"], scene["points"]) == ("merge", 4)


def test_a_class_can_race_on_one_deal_but_sets_no_record(view):
    first, second = (play("2048", size=(2, 3), seed=3, view=view) for _ in range(2))
    for player in (first, second):
        play_out(player)
    assert record(first) == record(second)
    assert first.game.state.shape == (2, 3)
    assert [result.helped_by for result in scores()] == [("seed",)] * 2
    assert personal_best("2048", (2, 3)) is None
    assert play(Board, size=5).game.state.shape == (5, 5)


def test_autoplay_moves_only_when_a_page_that_is_looked_at_asks(view):
    player = play("fifteen", size=3, seed=1, view=view)
    tick(player)
    press(player, "Solve")
    player._controller.assistant.advice(60)
    tick(player, "hidden")
    assert (player.game.steps, link(player).scene["next_tick"]) == (0, 0.25)
    tick(player)
    assert player.game.steps == 1
    tick(player, "gone")
    assert ("Stop" not in buttons(player), link(player).scene["next_tick"]) == (True, None)
    assert (resumed().game.steps, scores()) == (1, [])


def test_a_page_that_has_fallen_behind_gets_each_step_that_it_asks_for(monkeypatch):
    monkeypatch.setattr(controller, "_SECONDS_TO_THINK", 60)
    player, shown = play("fifteen", size=3, seed=1), []
    press(player, "Solve")
    link(player).observe(
        lambda change: shown.append(re.search(r"Steps\D*(\d+)", change.new["panel"])[1]), "scene"
    )
    tick(player, times=3)
    assert shown == ["1", "2", "3"]


def test_one_games_lock_holds_up_no_other_and_is_not_held_during_a_write(monkeypatch):
    player, other, write = play("2048"), Game(Grid.random()), autosaves.write

    def meanwhile(*arguments):
        with ThreadPoolExecutor() as pool:
            pool.submit(copy.copy, player.game).result(timeout=10)
        return write(*arguments)

    with Timeline.of(player.game).lock, ThreadPoolExecutor() as pool:
        pool.submit(other.move, other.state.legal_moves[0]).result(timeout=10)
    monkeypatch.setattr(autosaves, "write", meanwhile)
    make_move(player, player.game.state.legal_moves[0])
    assert resumed().game.steps == other.steps == 1


def test_a_scene_is_small():
    player = play(Board.random(9, seed=1), picture="reef")
    changed = []
    player._view.observe(lambda change: changed.append(change.name))
    make_move(player, player.game.state.legal_moves[0])
    assert "picture" not in changed
    assert len(json.dumps(player._view.scene)) < 2000


def test_2048_can_go_on_after_a_win(view):
    player = play(Grid.parse("1024 1024 0/0 0 0/0 0 0"), view=view)
    make_move(player, "left")
    assert "You made 2048" in words(player)
    press(player, "Keep going")
    make_move(player, "down")
    assert "You made 2048" not in words(player)
    assert "Score 2,048" in words(player)


def test_a_move_that_wins_and_ends_says_both(view):
    player = play(Grid.parse("1024 1024/8 16"), view=view)
    make_move(player, "left")
    assert "won! Game over" in words(player)
    assert "Keep going" not in buttons(player)


def test_a_late_undo_does_not_erase_a_record(view):
    player = small_game(view, "2048", side=3)
    play_out(player)
    score = player.game.score
    for _ in range(4):
        press(player, "Undo")
    while moves := player.game.state.legal_moves:
        make_move(player, moves[-1])
    assert personal_best("2048", (3, 3)).score == score
    assert scores("2048")[0].helped_by == ()
    assert all(result.helped_by == ("undo",) for result in scores("2048")[1:])


def test_an_unfinished_2048_record_counts_when_it_is_left():
    player = play("2048")
    while not player.game.score:
        make_move(player, player.game.state.legal_moves[0])
    score = player.game.score
    press(player, "New game")
    assert personal_best("2048", (4, 4)).score == score


def test_demonstrations_and_untouched_deals_leave_no_trace(view, own_scores):
    win(play(Board.descending(3), view=view))
    player = play("picture", view=view)
    tick(player)
    player.close()
    assert not (own_scores / "data").exists()


def test_undo_and_code_are_marked(view):
    player = play("picture", view=view)
    player.game.move(player.game.state.legal_moves[0])
    press(player, "Undo")
    win(player)
    assert [result.helped_by for result in scores()] == [("code", "undo")]
    assert personal_best("picture", (3, 3)) is None
    assert "personal best" not in words(player)


def test_following_hints_finishes_without_circling(view):
    player = small_game(view, "Fifteen", 5 if view == "board" else 3)
    seen = set()
    while not player.game.is_won:
        assert player.game.state not in seen
        seen.add(player.game.state)
        for _ in range(20):  # with no page, each press thinks for a few seconds more
            press(player, "Hint")
            if "Hint: move tile" in words(player):
                break
        make_move(player, player._controller.assistant.hint)
    assert [result.helped_by for result in scores()] == [("hint",)]


def test_solve_can_be_taken_over_and_started_again(view):
    player = small_game(view, "Fifteen", 4)
    press(player, "Solve")
    wait_until(player, lambda: player.game.steps > 0, ticking=True)
    make_move(player, player.game.state.legal_moves[0])
    assert "Stop" not in buttons(player)
    press(player, "Solve")
    wait_until(player, lambda: player.game.is_won, ticking=True)
    assert [result.helped_by for result in scores()] == [("autoplay",)]
    assert "Stop" not in buttons(player)


def test_a_hint_on_an_unsolvable_board_explains(view):
    player = play(Board.parse("2 1/3 0"), view=view)
    press(player, "Hint")
    wait_until(player, lambda: "Thinking" not in words(player))
    assert "inversion" in words(player)


def test_numbers_are_on_when_tiles_look_alike():
    assert "pz-no-numbers" in play("picture")._view.scene["classes"]
    player = play(picture=Image.linear_gradient("L"))
    assert "pz-no-numbers" not in player._view.scene["classes"]
    press(player, "Numbers")
    assert "pz-no-numbers" in player._view.scene["classes"]


def test_a_file_name_stays_text():
    player = play()
    message = {"upload": 1, "name": "<img src=x>.jpg", "size": 4, "offset": 0}
    player._toolbar.upload._handle_custom_msg(message, [memoryview(b"%PDF")])
    assert "&lt;img src=x&gt;.jpg" in player._menu._problem.value


def test_the_button_menu_takes_a_path(tmp_path):
    Image.new("RGB", (9, 9), "red").save(tmp_path / "me.png")
    player = play(view="buttons")
    (box,) = [widget for widget in visible(player) if isinstance(widget, ipywidgets.Text)]
    box.value = "missing.png"
    assert "no file called" in words(player)
    press(player, "Start")
    assert "no file called" in words(player)
    box.value = str(tmp_path / "me.png")
    press(player, "Start")
    assert player._controller.match.skin.name == "me.png"


@pytest.mark.parametrize("start", [None, "picture", "2048"])
def test_a_saved_notebook_gets_a_picture_and_a_fixed_text(view, start):
    data, _ = play(start, view=view)._repr_mimebundle_()
    assert Image.open(io.BytesIO(data.get("image/png") or data["image/jpeg"])).width > 250
    assert data["text/plain"] == "A game to play (run this cell to use it)"


def test_every_tile_has_enough_contrast():
    def luminance(colour):
        shares = [value / 255 for value in ImageColor.getrgb(colour)]
        linear = [v / 12.92 if v <= 0.04045 else ((v + 0.055) / 1.055) ** 2.4 for v in shares]
        return 0.2126 * linear[0] + 0.7152 * linear[1] + 0.0722 * linear[2]

    for colours in PALETTE.values():
        dark, light = sorted(map(luminance, colours))
        assert (light + 0.05) / (dark + 0.05) >= 4.5, colours


@pytest.mark.parametrize(
    ("attempt", "message"),
    [
        (lambda: play("chess"), "cannot start from 'chess'"),
        (lambda: play([[1, 2], [3, 0]]), "a Board, Grid or Game"),
        (lambda: play("2048", size=1), "from 2 to 32"),
        (lambda: play("2048", size="big"), "a side such as 4"),
        (lambda: play("2048", seed=1.5), "A seed is"),
        (lambda: play(Board.solved(3), size=3), "leave out size"),
        (lambda: play(view="grid"), "'board' or 'buttons'"),
        (lambda: play("2048", picture="reef"), "2048 has no picture"),
        (lambda: play_with([], None, kind="2048"), "move must be a function"),
    ],
)
def test_bad_arguments_are_explained(attempt, message):
    with pytest.raises(ValueError, match=message):
        attempt()


def test_own_rules_show_their_bugs_and_errors(view, own_scores):
    answers = iter([[[1, 3], [3, 0]], None, "<b>", ([[1, 0], [3, 2]], 5)])

    def move(rows, tile):
        rows.clear()
        return next(answers) if tile != 2 else 1 / 0

    player = play_with([[1, 2], [3, 0]], move, kind="sliding", status=lambda r: r[0], view=view)
    assert not {"Hint", "Solve"} & set(buttons(player))
    make_move(player, 2)
    assert "ZeroDivisionError" in words(player)
    assert "else 1 / 0" in words(player)
    for _ in range(3):
        make_move(player, 1)
        assert shown_rows(player) == ((1, 3), (3, 0))
    assert "cannot be drawn: '<b>'" in words(player)
    make_move(player, 1)
    assert "[1, 0]" in words(player)
    press(player, "Undo")
    assert player.rows == [[1, 3], [3, 0]]
    assert not own_scores.exists()


def test_own_2048_rules_keep_score_and_deal_again(view):
    starts = ([[2, 2], [0, n]] for n in itertools.count(8))
    player = play_with(starts.__next__, lambda *_: ([[4, 0], [-1, 0]], 4), kind="2048", view=view)
    for _ in range(2):
        make_move(player, "left")
    assert (shown_rows(player), "Score 8" in words(player)) == (((4, 0), (-1, 0)), True)
    press(player, "New game")
    assert shown_rows(player) == ((2, 2), (0, 9))
