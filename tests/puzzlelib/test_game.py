import copy
import json
import os
import random
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from puzzlelib import Board, Game, Grid, IllegalMoveError, SaveFileError
from puzzlelib.game2048 import traversal

FORMATS = Path(__file__).parents[1] / "formats"
SAVE = (FORMATS / "save-1-2048.json").read_text()


@st.composite
def games(draw):
    kind, seed = draw(st.sampled_from([Board, Grid])), draw(st.integers(0, 999))
    game = Game(kind.random(draw(st.integers(2, 5)), draw(st.integers(2, 5)), seed=seed), seed=seed)
    for choice in draw(st.lists(st.integers(-1, 3), max_size=40)):
        moves = game.state.legal_moves
        if choice < 0 or not moves:
            game.undo()
        else:
            game.move(moves[choice % len(moves)])
    return game


def snapshot(game):
    return game.state, game.score, game.steps, game.moves, game.is_won, game.is_over


def whole_history(game):
    now = snapshot(game)
    while game.undo():
        pass
    history = [snapshot(game)]
    while game.redo():
        history.append(snapshot(game))
    return now, history


@pytest.fixture(scope="module")
def path(tmp_path_factory):
    return tmp_path_factory.mktemp("saves") / "game.json"


@given(games())
def test_undo_inverts_a_move_and_cannot_redraw_its_spawn(game):
    before = snapshot(game)
    for move in game.state.legal_moves:
        game.move(move)
        after = snapshot(game)
        assert not game.redo()
        assert game.undo()
        assert snapshot(game) == before
        game.move(move)
        assert snapshot(game) == after
        game.undo()


@given(game=games())
def test_save_and_load_round_trip(game, path):
    game.save(path)
    loaded = Game.load(path)
    assert whole_history(loaded) == whole_history(game)
    for move in game.state.legal_moves[:1]:
        game.move(move)
        loaded.move(move)
        assert loaded.state == game.state


def test_a_move_that_changes_nothing_spawns_nothing():
    game = Game(Grid.parse("2 0/4 0"))
    game.move("right")
    game.undo()
    with pytest.raises(IllegalMoveError):
        game.move("left")
    assert (game.state, game.steps, game.redo()) == (Grid.parse("2 0/4 0"), 0, True)


def test_one_move_can_both_win_and_end_the_game():
    game = Game(Grid.parse("1024 1024/8 16"))
    game.move("left")
    assert (game.is_won, game.is_over, game.score) == (True, True, 2048)


def test_a_direction_may_have_capitals(path):
    game, grid = Game(Grid.parse("0 2/0 2")), Grid.parse("0 2/0 2")
    game.move("Left")
    game.save(path)
    assert json.loads(path.read_text())["steps"][0][0] == "left"
    assert (grid.move("UP"), grid.points("Up")) == (grid.move("up"), 4)
    assert traversal("Down", (2, 3)) == traversal("down", (2, 3))


def test_a_copy_goes_its_own_way():
    game = Game(Board.descending(3))
    game.move(1)
    for other in (copy.copy(game), copy.deepcopy(game)):
        other.undo()
        other.move(3)
    assert game.state == Board.descending(3).move(1)


def test_a_seed_means_the_same_in_every_release():
    assert Board.random(3, seed=1) == Board.parse("_ 4 3/7 1 8/5 6 2")
    assert Board.solved(3).scramble(50, seed=1) == Board.parse("3 8 5/4 2 6/7 1 _")
    assert Board.solved(2).scramble(50, seed=1) == Board.parse("1 _/3 2")
    game = Game(Grid.random(seed=7), seed=7)
    for direction in ["left", "up", "right", "down"] * 3:
        game.move(direction)
    assert game.state == Grid.parse(". . . 2/. . . 8/. . . 4/2 4 8 2")


def test_spawns_come_from_one_stream_two_rolls_a_step(path):
    game, dice = Game(Grid.random(3, 5, seed=1), seed="abc"), random.Random("abc/spawns")
    for _ in range(40):
        direction = game.state.legal_moves[-1]
        moved = game.state.move(direction)
        cell = moved.empty_cells[int(dice.random() * len(moved.empty_cells))]
        expected = moved.place(cell, 2 if dice.random() < 0.9 else 4)
        game.save(path)
        game = Game.load(path)
        game.move(direction)
        assert game.state == expected


def test_format_1_still_opens():
    game = Game.load(FORMATS / "save-1-2048.json")
    assert (game.state, game.score) == (Grid.parse("4 4 2 ./8 2 . 2/4 . . ./. . . ."), 24)
    assert len(whole_history(game)[1]) == 13
    game = Game.load(FORMATS / "save-1-sliding.json")
    assert (game.state, game.moves, game.redo()) == (Board.parse("_ 7 6/8 4 3/5 2 1"), 4, True)


def test_loading_uses_the_written_spawns_and_not_the_seed(path):
    path.write_text(SAVE.replace('"seed": 7', '"seed": 8'))
    assert Game.load(path).state == Game.load(FORMATS / "save-1-2048.json").state


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_save_that_an_editor_saved_again(encoding, path):
    text = json.dumps(json.loads(SAVE), sort_keys=True, indent=4).replace("\n", "\r\n")
    path.write_bytes(text.encode(encoding))
    assert Game.load(f'"{path}"').score == 24


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "empty"),
        (SAVE[:150], "cut short"),
        (SAVE.replace('"seed":', "seed"), "damaged near line 6"),
        ('{"cells": []}', "not a puzzlelib save"),
        ("1 2/3 0", "not a puzzlelib save"),
        ("[" * 200_000, "nested"),
        (SAVE.replace('"version": 1', '"version": 2'), "newer puzzlelib"),
        (SAVE.replace('"2048"', '"chess"'), "'chess' is not a kind"),
        (SAVE.replace('"position": 10', '"position": 13'), "undo position"),
        (SAVE.replace('"seed": 7,', ""), "'seed' is missing"),
        (SAVE.replace('["up",0,1,2]', '["up",0,0,2]'), "step 2 is illegal.*already holds"),
        (SAVE.replace('["up",0,1,2]', '["up",0,1,1024]'), "step 2 is illegal"),
        (SAVE.replace("[0,2,0,0]", "[0,2,0]"), "start position.*Row 2"),
        (SAVE.replace('"steps": [', '"steps": [' + "1," * 10**6), "limit for a save is 1,000,000"),
        (SAVE + " " * 21 * 2**20, "20 MB"),
    ],
    ids=lambda value: value[:12],
)
def test_a_bad_save_gives_its_cause(text, cause, path):
    path.write_text(text)
    with pytest.raises(SaveFileError, match=f"game.json.*{cause}"):
        Game.load(path)


json_values = st.recursive(
    st.none() | st.booleans() | st.integers(-1, 9) | st.floats() | st.sampled_from(["up", "2048"]),
    lambda inner: st.lists(inner, max_size=4) | st.dictionaries(st.text(max_size=1), inner),
    max_leaves=8,
)


@settings(max_examples=400)
@given(source=st.sampled_from(sorted(FORMATS.glob("save-*"))), junk=json_values, data=st.data())
def test_any_damage_gives_a_game_or_our_own_error(source, junk, data, path):
    record = holder = json.loads(source.read_text())
    key = data.draw(st.sampled_from(sorted(record)))
    while isinstance(holder[key], list) and data.draw(st.booleans()):
        holder = holder[key]
        key = data.draw(st.integers(0, len(holder) - 1))
    holder[key] = junk
    text = json.dumps(record).encode()
    cut = data.draw(st.integers(0, len(text)))
    for content in (text, text[:cut] + data.draw(st.binary(max_size=3)) + text[cut + 1 :]):
        path.write_bytes(content)
        try:
            game = Game.load(path)
        except SaveFileError as error:
            assert "game.json" in str(error)
        else:
            assert len(whole_history(game)[1]) >= 1


def test_a_failed_write_leaves_the_old_file_whole(tmp_path, monkeypatch):
    def full_disk(_):
        raise OSError(28, "No space left on device")

    (tmp_path / "game.json").write_text(SAVE)
    monkeypatch.setattr(os, "fsync", full_disk)
    with pytest.raises(OSError, match=r"game.json.*No space left"):
        Game(Grid.random()).save(tmp_path / "game.json")
    assert [file.read_text() for file in tmp_path.iterdir()] == [SAVE]


def test_paths_that_lead_nowhere(tmp_path):
    with pytest.raises(FileNotFoundError, match="no file called"):
        Game.load(tmp_path / "missing.json")
    with pytest.raises(IsADirectoryError, match="is a folder"):
        Game.load(tmp_path)
    with pytest.raises(OSError, match="folder does not exist"):
        Game(Grid.random()).save(tmp_path / "missing" / "game.json")
