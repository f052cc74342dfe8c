import collections
import itertools
import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from puzzlelib import Game, Grid, IllegalMoveError, game2048
from puzzlelib.game2048 import DIRECTIONS, merge_line, traversal


def merge_by_runs(line):
    """An oracle with no pointers: each run of equal tiles pairs off."""
    merged, points = [], 0
    for value, run in itertools.groupby(tile for tile in line if tile):
        pairs, odd = divmod(len(list(run)), 2)
        merged += [2 * value] * pairs + [value] * odd
        points += 2 * value * pairs
    return merged + [0] * (len(line) - len(merged)), points


def test_merge_agrees_with_the_oracle_on_all_short_lines():
    for length in range(8):
        for line in itertools.product((0, 2, 4, 8), repeat=length):
            assert merge_line(line) == merge_by_runs(line)


@given(st.lists(st.integers(0, 6)))
def test_a_merge_conserves_the_sum_and_its_argument(line):
    before = list(line)
    assert sum(merge_line(line)[0]) == sum(before)
    assert line == before


def test_a_line_may_have_any_length_and_values():
    assert merge_line([0, 1, 1, 2, 3, 3, 1, 1, 0, 0])[0] == [2, 2, 6, 2, 0, 0, 0, 0, 0, 0]


def test_recorded_moves(reference):
    cases = [json.loads(line) for line in (reference / "2048/moves.jsonl").read_text().splitlines()]
    assert cases
    for case in cases:
        grid, direction = Grid(case["before"]), case["direction"]
        assert (direction in grid.legal_moves) == case["moved"]
        assert grid.points(direction) == case["gained"]
        if case["moved"]:
            assert grid.move(direction) == Grid(case["after"])
        else:
            with pytest.raises(IllegalMoveError):
                grid.move(direction)


def test_recorded_endings(reference):
    cases = [json.loads(line) for line in (reference / "2048/over.jsonl").read_text().splitlines()]
    assert cases
    for case in cases:
        assert Game(Grid(case["board"])).is_over == case["over"]


@pytest.mark.parametrize(
    ("line", "direction", "expected"),
    [
        ("2 2 4 0", "right", (0, 0, 4, 4)),
        ("2 2 2 2", "right", (0, 0, 4, 4)),
        ("0 4 4 4", "right", (0, 0, 4, 8)),
        ("32768 32768 0 0", "left", (65536, 0, 0, 0)),
    ],
)
def test_the_well_known_merge_mistakes(line, direction, expected):
    assert Grid.parse(f"{line}/0 0 0 0").move(direction).rows[0] == expected


def test_full_is_not_lost():
    grid = Grid.parse("2 4 2 4/4 2 4 2/2 4 2 4/4 2 8 8")
    assert grid.legal_moves == ("left", "right")
    assert not Game(grid).is_over


def test_traversal_of_a_rectangle_starts_at_the_wall():
    assert {direction: traversal(direction, (2, 3)) for direction in DIRECTIONS} == {
        "left": [[(0, 0), (0, 1), (0, 2)], [(1, 0), (1, 1), (1, 2)]],
        "right": [[(0, 2), (0, 1), (0, 0)], [(1, 2), (1, 1), (1, 0)]],
        "up": [[(0, 0), (1, 0)], [(0, 1), (1, 1)], [(0, 2), (1, 2)]],
        "down": [[(1, 0), (0, 0)], [(1, 1), (0, 1)], [(1, 2), (0, 2)]],
    }


def test_changing_a_result_cannot_corrupt_later_moves():
    traversal("left", (2, 2))[0].reverse()
    merge_line((2, 2))[0].append(8)
    assert Grid.parse("2 2/0 4").move("left") == Grid.parse("4 0/4 0")


def test_spawns_are_uniform_and_nine_in_ten_are_twos():
    places, values = collections.Counter(), collections.Counter()
    for seed in range(3000):
        game = Game(Grid.parse("0 8/0 0"), seed=seed)
        game.move("left")
        for cell in [(0, 1), (1, 0), (1, 1)]:
            if game.state[cell]:
                places[cell] += 1
                values[game.state[cell]] += 1
    assert all(900 < count < 1100 for count in places.values())  # 3.9 standard deviations
    assert values[2] + values[4] == 3000
    assert 240 < values[4] < 360


def test_a_game_starts_with_two_tiles():
    assert {len(Grid.random(3, 5, seed=seed).empty_cells) for seed in range(50)} == {13}


@pytest.mark.parametrize(
    ("attempt", "message"),
    [
        (lambda: traversal("north"), "'north' is not a direction"),
        (lambda: traversal("up", 4), "A shape is a pair"),
        (lambda: merge_line("2 2"), "A line is a list"),
        (lambda: merge_line([2, -2]), "not -2"),
        (lambda: Grid.parse("2 0/0 0").move("left"), "changes nothing. Try 'right' or 'down'"),
        (lambda: type("Ones", (Grid,), {"new_tiles": 1}).random(), "with a comma"),
        (lambda: Grid.parse("2 0/0 0").points(["up"]), "not a direction"),
        (lambda: Grid.parse("2 0/0 0").place((0, 0), 2), "already holds 2"),
        (lambda: Grid.parse("2 0/0 0").place((2, 0), 2), "no cell"),
        (lambda: Grid.parse("2 0/0 0").place((1, 0), 0), "1 or more"),
    ],
)
def test_bad_input_is_explained(attempt, message):
    with pytest.raises(ValueError, match=message):
        attempt()


def test_a_move_follows_the_traversal(monkeypatch):
    """With tables that run the wrong way, tiles slide the wrong way."""
    monkeypatch.setattr(game2048, "traversal", lambda _, shape: traversal("right", shape))
    for name in ("_lines", "_pickers"):
        monkeypatch.setattr(game2048, name, getattr(game2048, name).__wrapped__)
    assert Grid.parse("0 2 0/0 0 0").move("left") == Grid.parse("0 0 2/0 0 0")
