"""What a learner sees besides the diagnosis: marks, pictures, traces and live boards."""

import io
import random
import re
import sys

import pytest
from learners import answer, run_cell
from PIL import Image
from playing import make_move, scene, send
from wrong_02_cutting_images import corner_boxes

from puzzlecheck import checking
from puzzlecheck.cards.pictures import with_difference
from puzzlecheck.checking import check
from puzzlecheck.declaring import DECLARED
from puzzlecheck.tracing import MOST_STEPS
from puzzlelib import Board, Grid
from puzzlelib.exercises import Exercise, declare, names
from puzzlelib.picture import cut
from puzzlelib.widgets import _stepper

pytestmark = pytest.mark.usefixtures("short_searches")

SLIDE = "[t for t in line if t] + [0] * line.count(0)"


@pytest.mark.parametrize(
    ("name", "body", "reason"),
    [
        (
            "one_move_away",
            "[Board(rows).move(tile) for tile in Board(rows).legal_moves]",
            "the library's own `Board.move`",
        ),
        ("solvable_within", "route_within(rows, goal, limit) is not None", "the lesson's own"),
    ],
)
def test_a_right_answer_through_a_ready_made_function_says_that_it_earns_no_mark(
    name, body, reason
):
    function = answer(
        "ida_star" if "within" in name else name, "my_ida_star = my_one_move_away = lambda: 0"
    )
    notebook = run_cell(f"def {DECLARED[name].heading}:\n    return {body}", function.__globals__)
    result = Exercise(name).check(notebook[f"my_{name}"])
    assert (result.passed, result.earns_mark) == (True, False)
    assert reason in result.message
    assert "no mark" in result._repr_html_()


def test_a_right_answer_earns_the_mark_only_under_the_name_that_is_marked():
    notebook = run_cell(f"def slide(line):\n    return {SLIDE}")
    result = Exercise("slide_line").check(notebook["slide"])
    assert (result.passed, result.earns_mark) == (True, False)
    assert "only for `my_slide_line`, and this one is called `slide`" in result.message
    run_cell("my_slide_line = slide", notebook)
    assert Exercise("slide_line").check(notebook["slide"]).earns_mark
    assert not Exercise("slide_line").check(sorted).earns_mark


def test_chance_gives_the_same_verdict_for_any_seed_and_any_state_of_the_notebooks_dice():
    notebook = run_cell(
        "import random\ndice = random.Random()\n"
        "def my_strong_player(grid):\n    return dice.choice(grid.legal_moves)"
    )
    state, spec = notebook["dice"].getstate(), DECLARED["strong_player"]
    first = check(spec, notebook["my_strong_player"], seed="lesson")
    assert notebook["dice"].getstate() == state
    notebook["dice"].random(), random.random()
    assert check(spec, notebook["my_strong_player"], seed="grading/7").message == first.message


def test_hint_and_solution_take_the_function_that_was_left_between_the_brackets():
    assert Exercise("cut").hint(cut).startswith("Hint")
    assert Exercise("cut").solution(cut) == Exercise("cut").solution()


def test_lists_are_shown_as_lists():
    message = Exercise("merge_line").check(lambda line: ([2, 2], 0)).message
    assert "is `[2, 2]`, but should be `[2, 0]`" in message


def test_tiles_are_shown_in_their_grid_with_those_that_differ_boxed():
    def one_blank(image, shape):
        *tiles, last = map(image.crop, corner_boxes(image, shape))
        return [*tiles, Image.new("RGB", last.size)]

    result = Exercise("cut").check(one_blank)
    assert "<4 images, each 45×45>" in result.message
    yours = result._repr_html_().partition(">Your answer<")[2]
    rows = [re.findall(r"outline:(\w+)", row) for row in yours.split("<div") if "<img" in row]
    assert rows == [["none", "none"], ["none", "3px"]]


def test_the_box_in_an_image_goes_round_the_pixels_that_differ():
    right = Image.new("RGB", (40, 40))
    wrong = right.copy()
    wrong.paste("white", (10, 20, 30, 25))
    boxed = with_difference(wrong, right)
    assert boxed.getbbox() == (10, 20, 30, 25)
    assert boxed.getpixel((10, 20)) != boxed.getpixel((20, 22)) == (255, 255, 255)


def test_a_long_check_shows_its_progress_and_a_short_one_does_not(monkeypatch):
    terminal = io.StringIO()
    terminal.isatty = lambda: True
    monkeypatch.setattr(sys, "stderr", terminal)
    declare(task="Count.", cases=[([1],)] * 3)(sum)
    monkeypatch.setattr(checking, "_SECONDS_BEFORE_PROGRESS", 600)
    assert Exercise("sum").check(len)
    assert terminal.getvalue() == ""
    monkeypatch.setattr(checking, "_SECONDS_BEFORE_PROGRESS", -1)
    assert Exercise("sum").check(len)
    assert "Checking my_sum" in terminal.getvalue()


def steps_of(name, source):
    return Exercise(name).trace(answer(name, source))._frames


def test_a_trace_follows_the_smallest_failing_input_into_the_learners_helpers():
    source = (
        "def tiles_in(line):\n    return [tile for tile in line if tile]\n"
        "def my_slide_line(line):\n    tiles = tiles_in(line)\n    tiles.append(0)\n"
        "    return tiles"
    )
    steps = steps_of("slide_line", source)
    assert [step.listing.marked for step in steps] == [4, 2, 2, 5, 6, 6]
    assert "my_slide_line([2, 2])" in steps[0].heading
    assert ["tiles = [2, 2]" in str(steps[3]), "tiles = [2, 2, 0]" in str(steps[4])] == [True] * 2
    assert steps[-1].words == "It returns `[2, 2, 0]`."
    assert "Expected: [2, 2]\n" in str(steps[-1])
    assert steps[-2]._repr_html_().count("<svg") == 2


def test_a_step_is_drawn_as_code_with_its_variables_beside_it():
    function = answer("slide_line", "def my_slide_line(line):\n    return line")
    drawn = Exercise("slide_line").trace(function)._screen.value
    assert "▶ 2      return line" in drawn
    assert "line = [0, 2]</pre><svg" in drawn


def test_a_trace_is_capped_and_shows_where_an_error_stops_it(monkeypatch):
    monkeypatch.setattr(DECLARED["won"], "seconds", 0.1)
    steps = steps_of("won", "def my_won(rows):\n    while rows:\n        rows = list(rows)")
    assert len(steps) == MOST_STEPS
    assert f"only its first {MOST_STEPS} steps" in steps[-1].words
    last = steps_of("won", "def my_won(rows):\n    side = len(rows)\n    return rows[side]")[-1]
    assert (last.listing.marked, "IndexError" in last.words) == (3, True)


def test_a_variable_with_no_value_is_blamed_on_its_line_however_often_the_code_has_run():
    source = "def my_won(rows):\n    for line in rows:\n        found += 1\n    return found"
    function = answer("won", source)
    assert {Exercise("won").trace(function)._frames[-1].card.line for _ in range(9)} == {3}


def test_a_trace_lists_variables_as_they_were_written():
    source = "def my_won(rows):\n    a, b = 1, 2\n    c = 3\n    return [a + c for _ in rows]"
    assert [item.name for item in steps_of("won", source)[-1].variables] == ["rows", "a", "b", "c"]


def test_a_trace_of_a_trial_rolls_the_dice_as_the_failing_call_did():
    source = "def my_pick_at_random(items, dice):\n    return items[int(dice.random() * 2.1)]"
    assert "IndexError" in steps_of("pick_at_random", source)[-1].words


def test_a_trace_says_when_there_is_nothing_wrong_or_nothing_to_show():
    steps = steps_of("slide_line", f"def my_slide_line(line):\n    return {SLIDE}")
    assert steps[0].heading.startswith("It passes")
    assert "Nothing to step through" in Exercise("slide_line").trace(sorted)
    assert "Not attempted" in Exercise("slide_line").trace(...).message


def press(player, *command):
    send(player, command)
    return player._view.scene["spoken"][1]


@pytest.mark.parametrize("name", [name for name in names() if DECLARED[name].play])
def test_every_live_board_makes_a_real_move_on_the_solution(name):
    board = Exercise(name).play(run_cell(Exercise(name).solution())[f"my_{name}"])
    if hasattr(board, "game"):  # a whole game, by the learner's rules
        start = board.game.state
        move = (0, 0) if start.moved_by == "cell" else start.legal_moves[0]
        board.game.move(move)
        assert board.game.state != start and board.game.undo() and board.game.state == start
    elif not hasattr(board, "rows"):  # a player is watched
        stepper = board._frame
        stepper._forward.click()
        (start, _), (after, said) = stepper._frames[:2]
        moved = start.move(re.match(r"Moved (\w+)", said)[1])
        assert after in [moved.place(cell, tile) for cell in moved.empty_cells for tile in (2, 4)]
    elif scene(board).moved_by == "tile":
        start = Board(board.rows)
        make_move(board, start.legal_moves[0])
        assert Board(board.rows) == start.move(start.legal_moves[0])
    else:
        start = Grid(board.rows)
        make_move(board, "right")
        moved = start.move("right")
        if name == "slide_line":
            moved = Grid([sorted(row, key=bool) for row in start.rows])
        spawned = [moved.place(cell, tile) for cell in moved.empty_cells for tile in (2, 4)]
        assert Grid(board.rows) in (spawned if name == "take_turn" else [moved])


def test_a_board_runs_the_function_as_it_was_last_defined():
    notebook = run_cell("def my_slide_line(line):\n    return line")
    board = Exercise("slide_line").play(notebook["my_slide_line"])
    run_cell(f"def my_slide_line(line):\n    return {SLIDE}", notebook)
    press(board, "direction", "right")
    assert board.rows[0] == [0, 2, 2, 4]


@pytest.mark.parametrize(
    ("name", "body", "words"),
    [
        ("merge_line", "len(line)", "returned `None`"),
        ("merge_line", "print(line)", "`print` only shows"),
        ("merge_line", f"return {SLIDE}", "a line alone"),
        ("merge_line", "return line[9]", "Line 2, in my_merge_line:\n    return line[9]"),
        ("merge_line", "return __import__('itertools').repeat(0), 0", "too many"),
        ("slide_line", "len(line)", "returned `None`"),
        ("swipe", "len(rows)", "returned `None`"),
        ("swipe", "return rows", "pair"),
        ("take_turn", "return rows", "form"),
    ],
)
def test_a_board_gives_the_checks_words_for_an_answer_of_the_wrong_form(name, body, words):
    board = Exercise(name).play(answer(name, f"def {DECLARED[name].heading}:\n    {body}"))
    said = press(board, "direction", "right")
    assert words.replace("`", "") in said
    assert "unpack" not in said


def test_a_board_takes_none_where_the_task_allows_it():
    never = answer("take_turn", "def my_take_turn(rows, direction, dice):\n    len(rows)")
    assert "form" not in press(Exercise("take_turn").play(never), "direction", "right")


def test_a_slow_players_game_is_shown_before_it_is_over(monkeypatch):
    monkeypatch.setattr(_stepper, "_HEAD_START_SECONDS", 0)
    player = answer("strong_player", "def my_strong_player(grid):\n    return grid.legal_moves[0]")
    stepper = Exercise("strong_player").play(player)._frame
    assert stepper._count.value == "1 of 2 so far"
    while not stepper._forward.disabled:
        stepper._forward.click()
    assert not stepper._frames[-1][0].legal_moves or stepper._frames[-1][0].empty_cells == ()
    assert stepper._count.value == f"{len(stepper._frames)} of {len(stepper._frames)}"


def test_a_watched_player_that_goes_wrong_ends_its_game_with_the_reason():
    player = answer("strong_player", "def my_strong_player(grid):\n    return 'left'")
    stepper = Exercise("strong_player").play(player)._frame
    stepper._make_frames(60)
    assert "Moving left changes nothing" in stepper._frames[-1][1]
