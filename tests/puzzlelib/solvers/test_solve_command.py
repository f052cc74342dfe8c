"""`puzzlelib solve` with a goal, with more effort, and as an animation."""

from pathlib import Path

import pytest
from PIL import Image, ImageChops, ImageFont, ImageSequence, ImageStat

from puzzlelib import Board, Tiles, picture, solve
from puzzlelib._support import painting
from puzzlelib.cli import _animation, main
from puzzlelib.solvers import _strategy, row_by_row


@pytest.fixture
def run(capsys, monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    return lambda *words: (main(["solve", *map(str, words)]), *capsys.readouterr())


def frames_of(path):
    with Image.open(path) as gif:
        return [frame.convert("RGB") for frame in ImageSequence.Iterator(gif)]


def difference(first, second):
    return max(ImageStat.Stat(ImageChops.difference(first, second)).mean)


def test_a_goal_is_text_or_a_file(run):
    Path("goal.txt").write_text("_ 1\n2 3\n")
    for goal in ("0 1 2 3", "goal.txt"):
        assert run("1 3/2 _", "--goal", goal) == (0, "3\n1\n", "Solved in 2 moves.\n")
    assert run("1 3/2 _", "--goal", "goal.txt", "--gif", "goal.txt")[0] == 2
    assert Path("goal.txt").read_text() == "_ 1\n2 3\n"


def test_effort_is_passed_on(run, compiled, monkeypatch):
    monkeypatch.setattr(_strategy, "_WIDEST_BEAM", 50)
    board = Board.random(6, seed=0)
    tiles = [int(word) for word in run(board, "--effort", 20)[1].split()]
    assert tiles == solve(board, effort=20) != solve(board)


@pytest.mark.parametrize(
    ("words", "status", "message"),
    [
        (["1 3/2 _"], 1, "--goal"),
        (["1 2/3 _", "--goal", "_ 1/2 3"], 1, "cannot reach that goal"),
        (["1 2/3 _", "--goal", "1 1/2 _"], 2, "--goal: Tile 1 appears twice"),
        (["1 2/3 _", "--goal", ""], 2, "--goal: "),
        (["1 2/3 _", "--goal", Board.solved(3)], 2, "the goal is 3×3"),
        (["-", "--goal", "-"], 2, "Only one of"),
        (["1 2/3 _", "--effort", 0], 2, "from 1 to 100"),
    ],
)
def test_a_failure_is_explained(run, words, status, message):
    result = run(*words)
    assert result[:2] == (status, "")
    assert message in result[2]


def test_each_frame_shows_its_position(run):
    board = Board.solved(3, 4).scramble(6, seed=0)
    positions = [board]
    for tile in run(board, "--gif", "out.gif")[1].split():
        positions.append(positions[-1].move(int(tile)))
    painted = [painting.paint_tiles(Tiles.of(position), 360) for position in positions]
    nearest = [min(painted, key=lambda p: difference(p, frame)) for frame in frames_of("out.gif")]
    assert nearest == painted


def test_an_animation_ends_on_the_whole_picture_whatever_the_goal(run):
    run("1 3/2 _", "--goal", "_ 1/2 3", "--gif", "out.gif", "--picture", "reef")
    whole = painting.paint_picture([[0, 2], [3, 4]], picture.load("reef", size=360))
    first, _, last = frames_of("out.gif")
    assert difference(last, whole) < difference(first, whole) / 4


def test_an_animation_letters_each_look_of_a_tile_once(monkeypatch):
    sizes, load = [], ImageFont.load_default
    monkeypatch.setattr(ImageFont, "load_default", lambda size: sizes.append(size) or load(size))
    painting._tile.cache_clear()
    board = Board.random(3, seed=0)
    _animation.gif(board, row_by_row(board.rows), None)
    painting._tile.cache_clear()
    assert 8 < len(sizes) <= 16
