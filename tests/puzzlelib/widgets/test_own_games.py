"""A learner's class, defined in a cell, gets all that the library's games get."""

import itertools
import json
from pathlib import Path

import pytest
from learners import run_cell
from playing import buttons, make_move, press, record, resumed, scene, send, tick, wait_until, words

from puzzlecheck import guard
from puzzlelib import Board, Game, Grid, IllegalMoveError, SaveFileError, play, scores
from puzzlelib.history import personal_best
from puzzlelib.position import DEFINED

pytestmark = pytest.mark.usefixtures("own_scores")

GAMES = Path(__file__).parents[1] / "own_games"


@pytest.fixture(params=["board", "buttons"])
def view(request):
    return request.param


@pytest.fixture(autouse=True)
def quick_stops(monkeypatch):
    call = guard.call
    monkeypatch.setattr(guard, "call", lambda *code, seconds: call(*code, seconds=0.2))


def defined(name, old="", new="", notebook=None):
    source = (GAMES / f"{name}.py").read_text("utf-8")
    assert old in source
    return run_cell(source.replace(old, new), notebook)[name.title().replace("_", "")]


def clicks_that_win(lights):
    cells = list(itertools.product(*map(range, lights.shape)))
    for count in range(len(cells) + 1):
        for chosen in itertools.combinations(cells, count):
            end = lights
            for cell in chosen:
                end = end.move(cell)
            if end.is_won:
                return chosen


def test_lights_out_is_dealt_saved_resumed_and_ranked(view):
    rules = defined("lights_out")
    first = play(rules, size=3, view=view)
    start = first.game.state
    assert {"Hint", "Solve"} <= set(buttons(first))
    idle = (0, 0) if start.move((1, 1)).is_won else (1, 1)  # a deal can be one click from a win
    make_move(first, idle), make_move(first, idle)
    player = resumed(view)
    assert record(player) == record(first)
    for cell in clicks_that_win(start):
        make_move(player, cell)
    steps = len(clicks_that_win(start)) + 2
    assert f"Solved in {steps} steps" in words(player)
    assert "personal best" in words(player)
    assert personal_best(rules, (3, 3)) == scores("LightsOut")[0]
    press(player, "Undo")
    assert not player.game.is_won
    press(player, "Menu"), press(player, "Lights Out"), press(player, "Start")
    assert (type(player.game.state), player.game.state.shape) == (rules, (5, 5))


def test_a_game_of_cells_can_be_played_by_keys(view):
    player = play(defined("lights_out")([[0, 0, 0], [0, 0, 1]]), view=view)
    send(player, ["press"], *[["direction", way] for way in ("up", "right", "down", "down")])
    assert player.game.steps == 0
    send(player, ["press"])
    assert player.game.state.rows == ((0, 1, 0), (1, 1, 0))


def test_running_the_cell_again_loses_no_save_and_a_new_game_has_the_new_rules(tmp_path):
    notebook = {"__name__": "__main__"}
    player = play(defined("lights_out", notebook=notebook))
    make_move(player, (0, 0))
    rules = defined("lights_out", "height=5", "height=4", notebook)
    make_move(player, (2, 2))
    player.game.save(tmp_path / "game.json")
    for game in (resumed().game, Game.load(tmp_path / "game.json")):
        assert (type(game.state), game.state.rows, game.steps) == (rules, player.game.state.rows, 2)
    press(player, "New game")
    assert type(player.game.state) is rules


def test_the_saves_of_a_class_that_is_not_defined_wait_for_it(tmp_path):
    player = play(defined("lights_out"), size=2)
    for cell in clicks_that_win(player.game.state):
        make_move(player, cell)
    press(player, "Play again")
    make_move(player, (0, 0)) if not player.game.state.move((0, 0)).is_won else make_move(
        player, (1, 1)
    )
    player.game.save(tmp_path / "game.json")
    del DEFINED["LightsOut"]
    with pytest.raises(SaveFileError, match="run the cell with its class first"):
        Game.load(tmp_path / "game.json")
    assert "run the cell with its class first" in words(resumed())
    assert len(scores("LightsOut")) == 1
    defined("lights_out")
    assert record(resumed()) == record(player)


def test_a_save_cannot_name_anything_to_import(tmp_path):
    Game(Board.solved(2)).save(path := tmp_path / "game.json")
    path.write_text(json.dumps(json.loads(path.read_text()) | {"kind": "this.s"}))
    with pytest.raises(SaveFileError, match="not a kind of game"):
        Game.load(path)


def test_a_variant_of_2048_merges_spawns_scores_and_wins_by_its_own_rules(view, tmp_path):
    rules = defined("fibonacci")
    assert rules.parse("2 2 3 5/1 1 0 0").move("left").rows == ((2, 5, 5, 0), (2, 0, 0, 0))
    assert rules.parse("2 2/2 2").is_over
    player = play(rules, size=3, view=view)
    assert not {"Hint", "Autoplay"} & set(buttons(player)), "2048's hints would be false here"
    while not player.game.is_over:
        before = player.game.state
        make_move(player, before.legal_moves[-1])
        gain = sum(map(sum, player.game.state.rows)) - sum(map(sum, before.rows))
        assert gain in (1, 2)
    assert f"You scored {player.game.score:,}" in words(player)
    assert (personal_best(rules, (3, 3)).score, scores("2048")) == (player.game.score, [])
    player.game.save(tmp_path / "game.json")
    assert Game.load(tmp_path / "game.json").state == player.game.state
    winner = play(rules.parse("55 89 0/0 0 0"), view=view)
    make_move(winner, "left")
    assert "You made 144" in words(winner)
    assert len(scene(winner).absorbed) == 2


def test_a_variant_may_replace_the_whole_move():
    class Downhill(Grid):
        def move(self, move):
            if move == "up":
                raise IllegalMoveError("Never up.")
            return super().move(move)

    game = Game(Downhill.parse("0 0/2 4"))
    assert game.is_over
    with pytest.raises(IllegalMoveError, match="Never up"):
        game.move("up")


def test_chance_may_change_any_cells_and_is_neither_redrawn_nor_rolled_on_loading(tmp_path):
    class Flicker(defined("lights_out")):
        def move(self, move):
            return self

        def chance(self, dice):
            return Flicker([[dice.randint(0, 9) for _ in row] for row in self.rows])

    game = Game(Flicker([[0] * 3] * 3), seed=1)
    game.move([0, 1]), game.move((1, 1))
    after = game.state
    game.undo(), game.move((2, 2))
    assert game.state == after
    assert len(set(sum(after.rows, ()))) > 3
    game.save(path := tmp_path / "game.json")
    Flicker.chance = None
    assert Game.load(path).state == after


def test_a_game_can_be_lost_and_can_give_its_own_hints(view):
    rules = defined("snake")
    player = play(rules, size=3, view=view)
    across = "right" if player.game.state[0, 0] else "left"
    make_move(player, "up")
    for way in [
        across,
        "down",
        "left" if across == "right" else "right",
        "down",
        across,
        across,
        "up",
        "up",
    ]:
        make_move(player, way)
    assert "Solved in 8 steps" in words(player)
    assert (scene(player).labels.count("☺"), all(scene(player).ids)) == (1, True)
    lost = play(rules, size=(2, 3), view=view)
    across = "right" if lost.game.state[0, 0] else "left"
    for way in [across, "down", "left" if across == "right" else "right"]:
        make_move(lost, way)
    assert "Game over, after 3 steps" in words(lost)
    assert (personal_best(rules, (2, 3)), scores(rules, (2, 3))[0].won) == (None, False)
    press(player, "Play again"), press(player, "Scores"), tick(player), press(player, "Solve")
    wait_until(player, lambda: player.game.is_won, ticking=True)
    assert "Snake <trail> 3×3" in words(player)


@pytest.mark.parametrize(
    ("line", "fault", "said"),
    [
        (
            "return LightsOut(rows)",
            "return LightsOut(rows) if len(rows) > 2 else 1 / 0",
            "ZeroDivision",
        ),
        ("return LightsOut(rows)", "while True: pass", "still running"),
        ("return not any(1 in row for row in self.rows)", "return self.rows[9]", "IndexError"),
        ("return not any(1 in row for row in self.rows)", "while True: pass", "still running"),
    ],
)
def test_errors_and_endless_loops_show_on_the_board_at_their_line(view, line, fault, said):
    player = play(defined("lights_out", line, fault)([[0, 1], [1, 1]]), view=view)
    make_move(player, (0, 0))
    assert said in words(player)
    assert fault in words(player)
    assert "Congratulations" not in words(player)


def test_a_deal_that_fails_shows_why_and_new_game_tries_the_mended_class(view):
    notebook = {"__name__": "__main__"}
    player = play(defined("lights_out", "while lights.is_won", "while True", notebook), view=view)
    make_move(player, (0, 0))
    assert "still running" in words(player)
    press(player, "Menu"), press(player, "Back to the game")
    rules = defined("lights_out", notebook=notebook)
    press(player, "New game")
    assert type(player.game.state) is rules


@pytest.mark.parametrize("returned", ["", "return rows", "return LightsOut([[0] * 9] * 9)"])
def test_a_move_that_returns_no_position_is_explained(returned):
    player = play(defined("lights_out", "return LightsOut(rows)", returned)([[0, 1], [1, 1]]))
    make_move(player, (0, 0))
    assert "as in `return LightsOut(rows)`" in words(player)
    assert player.game.steps == 0


@pytest.mark.parametrize(
    ("old", "new", "said"),
    [
        ("    @property\n", "", "@property above `def is_won`"),
        ("    @classmethod\n", "", "@classmethod above `def random`"),
        ("def is_won", "def won", "needs its own `is_won`"),
        ('"cell"', '"click"', "moved_by is 'cell', 'tile' or 'direction'"),
    ],
)
def test_a_slip_in_the_class_is_named_before_it_can_give_a_false_win(old, new, said):
    with pytest.raises(ValueError, match=said):
        play(defined("lights_out", old, new))


def test_a_class_with_the_name_of_one_of_ours_takes_nothing_over(tmp_path):
    run_cell("from puzzlelib import Grid\nclass sliding(Grid): pass\nclass Board(Grid): pass")
    Game(Board.solved(2)).save(tmp_path / "game.json")
    assert Game.load(tmp_path / "game.json").state == Board.solved(2)


@pytest.mark.parametrize(
    ("places", "ending"), [([0, 3, 1, 4, 8, 5], "O wins"), ([0, 1, 2, 4, 3, 5, 7, 6, 8], "A draw")]
)
def test_two_people_play_tic_tac_toe_and_nobody_has_solved_it(view, places, ending):
    rules = defined("tic_tac_toe")
    player = play(rules, view=view)
    assert "X to move" in words(player)
    make_move(player, (0, 0))
    assert "O to move" in words(player)
    make_move(player, (0, 0))
    assert "That cell is taken." in words(player)
    player = resumed(view)
    for place in places[1:]:
        make_move(player, divmod(place, 3))
    assert (scene(player).message, scene(player).banner) == (ending, "")
    assert ("Best" in words(player), "Scores" in buttons(player)) == (False, False)
    assert (scores(), personal_best(rules, (3, 3))) == ([], None)
    assert "Resume" not in buttons(play(rules))


def test_an_unranked_game_with_no_words_of_its_own_is_just_over():
    player = play(
        defined("tic_tac_toe", "def status", "def unused")([[1, 1, 0], [2, 2, 0], [0] * 3])
    )
    make_move(player, (0, 2))
    assert scene(player).message == "Game over, after 1 step."


def test_the_usual_legal_moves_try_each_cell_tile_or_direction():
    class Hopping(Board):
        def move(self, move):
            return Board.move(self, move) if move < 4 else self.push(move)

    crosses = defined("tic_tac_toe")([[1, 0, 2], [2, 1, 1], [0, 1, 2]])
    assert crosses.legal_moves == ((0, 1), (2, 0))
    assert defined("snake")([[1, 2, 0], [1, 0, 0]]).legal_moves == ("right", "down")
    assert Hopping.solved(3).legal_moves == (6, 7, 8)
