"""`solve` and hints for a game of one's own."""

import functools
import itertools
import random
import tracemalloc

import pytest

from puzzlelib import Board, Grid, IllegalMoveError, Position, UnsolvableError, solve
from puzzlelib.solvers import _any_game, advice, breadth_first, manhattan_distance, slices
from puzzlelib.widgets._playing.assistant import Assistant


class Lights(Position, saved_as=None):
    def move(self, move):
        return type(self)(
            [
                light ^ (abs(row - move[0]) + abs(col - move[1]) <= 1)
                for col, light in enumerate(line)
            ]
            for row, line in enumerate(self.rows)
        )

    @property
    def is_won(self):
        return not any(map(any, self.rows))


class GuidedLights(Lights, saved_as=None):
    def estimate(self):
        return sum(map(sum, self.rows)) / 5


class Maze(Position, saved_as=None):
    """The 1 walks to the 2. A 3 is a wall, and a 4 is a pit, which ends the game."""

    moved_by = "direction"
    is_won = property(lambda self: not any(2 in row for row in self.rows))
    is_over = property(lambda self: self.is_won or any(5 in row for row in self.rows))

    def move(self, move):
        rows = [list(row) for row in self.rows]
        ((row, col),) = [(r, c) for r, c in cells(self) if rows[r][c] in (1, 5)]
        down, across = {"left": (0, -1), "up": (-1, 0), "right": (0, 1), "down": (1, 0)}[move]
        if (cell := (row + down, col + across)) not in cells(self) or self[cell] == 3:
            raise IllegalMoveError("That is a wall.")
        rows[row][col], rows[cell[0]][cell[1]] = 0, 5 if self[cell] == 4 else 1
        return Maze(rows)


class Sliding(Board, saved_as=None):
    """The usual rules, but `solve` cannot know that."""

    def move(self, move):
        return super().move(move)


def cells(position):
    return list(itertools.product(*map(range, position.shape)))


def after(position, moves):
    return functools.reduce(type(position).move, moves, position)


def lit(rules, side, clicks, seed=0):
    dark = rules([[0] * side] * side)
    return after(dark, random.Random(seed).sample(cells(dark), clicks))


@pytest.mark.parametrize("rules", [Lights, GuidedLights])
@pytest.mark.parametrize("clicks", [0, 1, 3, 5, 9])
def test_it_finds_the_only_set_of_clicks_that_puts_out_3x3_lights(rules, clicks):
    start = lit(rules, 3, clicks)
    assert sorted(solve(start)) == sorted(random.Random(0).sample(cells(start), clicks))


def test_an_estimate_spares_work_and_the_way_is_as_short():
    moved = []

    class Counted(Sliding):
        def move(self, move):
            moved.append(type(self))
            return super().move(move)

    class Guided(Counted):
        def estimate(self):
            return manhattan_distance(self.rows)

    for seed in range(4):
        rows = Board.random(2, 3, seed=seed).rows
        assert solve(Counted(rows)) == breadth_first(rows, Board.solved(2, 3).rows)
        assert after(Board(rows), tiles := solve(Guided(rows))).is_solved
        assert len(tiles) == len(solve(Board(rows)))
    assert moved.count(Guided) < moved.count(Counted) / 2


def test_a_board_with_other_rules_is_solved_by_those_rules():
    class Swaps(Board):
        def move(self, move):
            return Swaps([{0: move, move: 0}.get(tile, tile) for tile in row] for row in self.rows)

    class Corner(Board):
        is_won = property(lambda self: self[0, 0] == 0)

    assert solve(Swaps.parse("_ 2/3 1")) == [1]
    assert len(solve(Corner.solved(3))) == 4


def test_no_way_leads_through_a_lost_game():
    assert solve(Maze([[1, 4, 2], [0, 0, 0]])) == ["down", "right", "right", "up"]


@pytest.mark.parametrize(
    ("start", "reason"),
    [
        (Maze([[1, 4, 2], [0, 3, 0]]), "Moves lead to only 2 other positions"),
        (Maze([[1, 3, 2], [3, 0, 0]]), "No move leads anywhere"),
        (GuidedLights([[1, 0, 0], [0, 0, 0]]), "Moves lead to only 15 other positions"),
    ],
)
def test_a_game_with_no_way_says_so(start, reason):
    with pytest.raises(UnsolvableError, match=f"no way to win from here. {reason}"):
        solve(start)


def test_a_goal_takes_the_place_of_winning():
    start = lit(GuidedLights, 3, 5)
    goal = after(start, [(0, 0), (2, 1)])
    assert solve(start, goal=goal) == [(0, 0), (2, 1)]


@pytest.mark.parametrize("step", [lambda n: n + 1, lambda n: n * 2**500], ids=["many", "huge"])
def test_an_endless_game_stops_within_its_memory(step, monkeypatch):
    class Endless(Position):
        is_won = False

        def move(self, move):
            rows = [list(row) for row in self.rows]
            rows[move[0]][move[1]] = step(self[move])
            return Endless(rows)

    monkeypatch.setattr(_any_game, "_MOST_BYTES", 1_000_000)
    monkeypatch.setattr(slices, "_QUIET_SECONDS", 1_000)  # or importing the bar would count
    tracemalloc.start()
    try:
        with pytest.raises(RuntimeError, match=r"too large to solve.* an `estimate`"):
            solve(Endless([[1, 1], [1, 1]]))
        assert tracemalloc.get_traced_memory()[1] < 1_000_000
    finally:
        tracemalloc.stop()


def test_a_timeout_stops_it():
    with pytest.raises(TimeoutError, match=r"timeout=0\.01"):
        solve(lit(Lights, 5, 12), timeout=0.01)


@pytest.mark.parametrize(
    ("members", "complaint"),
    [
        ({"chance": lambda self, dice: self}, "has a `chance`"),
        ({"estimate": lambda self: None}, "estimate returned None"),
        ({"estimate": property(lambda self: 0)}, "@property"),
        ({"move": lambda self, move: self.rows}, "move returned"),
        ({"is_won": lambda self: False}, "put the line @property"),
    ],
)
def test_a_slip_in_the_class_is_named(members, complaint):
    with pytest.raises(ValueError, match=complaint):
        solve(type("Slip", (Lights,), members)([[1, 0], [0, 0]]))


def test_2048_is_sent_to_best_move():
    with pytest.raises(ValueError, match="For 2048, use best_move"):
        solve(Grid.random())


def hint(assistant, position, seconds=0.002):
    """The advice, and the progress that was shown after each slice before it."""
    assistant.start("hint", position)
    shown = []
    while not (found := assistant.advice(seconds)):
        shown.append(assistant.progress)
    return found, shown


def test_hints_come_in_slices_that_repeat_none_of_the_games_work():
    moved = []

    class Counted(Lights):
        def move(self, move):
            moved.append(move)
            return super().move(move)

    position, assistant = Counted(lit(Lights, 3, 5).rows), Assistant(Counted)
    moves, work = solve(position), len(moved)
    found, shown = hint(assistant, position)
    assert (found.move, len(moved)) == (moves[0], 2 * work)
    assert len(shown) > 1
    for made, move in itertools.pairwise(moves):
        position = position.move(made)
        assert hint(assistant, position) == ((move, ""), [])


def test_a_hint_says_when_the_game_is_too_large_or_lost(monkeypatch):
    monkeypatch.setattr(advice, "_MOST_MOVES_FOR_A_HINT", 1_000)
    found, shown = hint(Assistant(Lights), lit(Lights, 5, 12))
    assert found.problem.startswith("This game is too large for a hint")
    assert shown[-1].endswith("%)")
    found, _ = hint(Assistant(Maze), Maze([[1, 3, 2], [3, 0, 0]]))
    assert found.problem.startswith("There is no way to win")


def test_a_fault_that_a_hint_meets_is_shown_at_its_line():
    class Faulty(Lights):
        def move(self, move):
            return self.rows[9]

    found, _ = hint(Assistant(Faulty), Faulty([[1, 0], [0, 0]]))
    assert found.problem.startswith("IndexError")
    assert "return self.rows[9]" in found.problem


@pytest.mark.parametrize(
    "members", [{"chance": lambda self, dice: self}, {"ranked": False}, {"is_won": False}]
)
def test_luck_a_second_player_or_no_way_to_win_means_no_hints(members):
    assert not Assistant(type("Other", (Lights,), members)).can_advise
