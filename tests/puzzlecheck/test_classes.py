"""What is special about an answer that is a class. Its wrong answers are in wrong_15_*.py."""

import json
from itertools import product

import pytest
from course_checks.your_own_game import can_be_put_out, my_switch_lights
from learners import LESSONS, run_cell
from wrong_15_your_own_game import written

from puzzlecheck.declaring import DECLARED
from puzzlecheck.tracing import trace
from puzzlelib._support.rows import in_rows
from puzzlelib.exercises import Exercise


@pytest.mark.parametrize("body", ["...", "pass", "def __init__(self): ..."])
def test_an_empty_class_is_not_attempted(body):
    answer = run_cell(f"class my_scoreboard:\n    {body}")["my_scoreboard"]
    assert Exercise("scoreboard").check(answer).message.startswith("Not attempted")


def test_an_object_is_not_taken_for_its_class():
    assert "class itself" in Exercise("scoreboard").check(written("scoreboard")()).message


def test_the_lessons_class_is_no_answer():
    cells = json.loads((LESSONS / "15_your_own_game.ipynb").read_bytes())["cells"]
    (ours,) = [text for cell in cells if "class Scoreboard" in (text := "".join(cell["source"]))]
    made = run_cell(f"{ours}\nclass my_scoreboard(Scoreboard):\n    extra = 1")
    for name in ("Scoreboard", "my_scoreboard"):
        assert "the lesson's `Scoreboard." in Exercise("scoreboard").check(made[name]).message


def test_a_trace_steps_through_the_method_that_is_wrong():
    answer = written("scoreboard", "self.score = 0  # again", "score = 0")
    first = trace(DECLARED["scoreboard"], answer)[0]
    assert "goes wrong on `<my_scoreboard score=4 best=4>.restart()`" in first.heading
    assert "It passes" in trace(DECLARED["lights_out"], written("lights_out"))[0].heading
    unfinished = written("scoreboard", "def restart", "def again")
    assert "no `restart`" in trace(DECLARED["scoreboard"], unfinished)


def test_a_faulty_class_gets_its_card_in_place_of_a_board():
    answer = written("lights_out", "    @property\n", "")
    assert "`@property`" in Exercise("lights_out").play(answer).message


def test_a_shared_row_that_is_never_changed_is_not_blamed():
    answer = written("lights_out", "while lights.is_won", "if True")
    assert "while it `is_won`?" in Exercise("lights_out").check(answer).message


@pytest.mark.parametrize(("height", "width"), [(2, 2), (2, 3), (3, 2), (2, 5), (3, 3)])
def test_the_boards_that_can_be_put_out_are_those_that_clicks_make(height, width):
    made = [in_rows([0] * height * width, width)]
    for cell in product(range(height), range(width)):
        made += [my_switch_lights(rows, cell) for rows in made]
    reachable = set(map(str, made))
    for lights in product([0, 1], repeat=height * width):
        rows = in_rows(list(lights), width)
        assert can_be_put_out(rows) == (str(rows) in reachable)
