import contextlib
import shutil
import sqlite3
import subprocess
import sys
from pathlib import Path

import pytest
from playing import buttons, make_move, press, words

from puzzlelib import Board, Grid, play, scores
from puzzlelib.history import personal_best
from puzzlelib.history._store import store_path
from puzzlelib.widgets._autosave import unfinished_games

pytestmark = pytest.mark.usefixtures("home")

WRITER = """
import sys
from puzzlelib.widgets._autosave import Autosave
from puzzlelib.widgets._match import Match
for count in range(int(sys.argv[1])):
    match = Match.deal("2048", (2, 2), None)
    Autosave(match).write(match.result())
    print(count, flush=True)
"""


def wander(player, steps, choice=0):
    for _ in range(steps):
        moves = player.game.state.legal_moves
        make_move(player, moves[(player.game.steps + choice) % len(moves)])
    return player


def resumed(view="board", index=0):
    player = play(view=view)
    player._menu._saved.index = index
    press(player, "Resume")
    return player


def sql(statement):
    with contextlib.closing(sqlite3.connect(store_path())) as database, database:
        return database.execute(statement).fetchall()


@pytest.mark.parametrize("view", ["board", "buttons"])
@pytest.mark.parametrize("start", [{"game_or_state": "2048"}, {"picture": "harbour"}])
def test_resume_brings_back_the_history_and_the_picture(view, start):
    first = wander(play(**start, view=view), 9)
    for _ in range(4):
        press(first, "Undo")
    wander(first, 2, choice=1)
    press(first, "Undo")
    second = resumed(view)
    assert second.game._record() == first.game._record()
    assert second._host.skin == first._host.skin
    assert second._host.match.helped_by == {"undo"}
    assert second._host.match.clock.seconds > 0
    press(second, "Redo")
    wander(second, 2)
    assert resumed(view).game._record() == second.game._record()
    assert len(unfinished_games()) == 1


def test_a_dealt_game_offers_the_last_of_its_kind():
    first = wander(play("2048"), 3)
    assert "Resume" not in buttons(play("fifteen"))
    assert "Resume" not in buttons(play(Grid.random()))
    second = play("2048")
    press(second, "Resume")
    assert second.game.state == first.game.state


def test_one_game_resumed_twice_becomes_two():
    first = wander(play("2048"), 3)
    second = wander(resumed(), 2, choice=1)
    wander(first, 5)
    assert resumed(index=0).game._record() == first.game._record()
    assert resumed(index=1).game._record() == second.game._record()


def test_quick_tries_never_push_out_the_long_game():
    long_game = wander(play("2048"), 12).game
    for _ in range(6):
        wander(play("2048"), 1)
    assert len(unfinished_games()) == 4
    assert resumed(index=3).game.state == long_game.state
    assert sql("SELECT count(*) FROM autosave_steps") == [(15,)]


def test_a_move_writes_no_more_late_than_early(monkeypatch):
    statements = []
    connect = sqlite3.connect

    def traced(*arguments, **options):
        database = connect(*arguments, **options)
        database.set_trace_callback(statements.append)
        return database

    monkeypatch.setattr(sqlite3, "connect", traced)
    player, counts = play("fifteen"), []
    for _ in range(40):
        statements.clear()
        wander(player, 1)
        counts.append(len(statements))
    assert len(set(counts[1:])) == 1


def test_two_writers_and_a_killed_one_lose_nothing():
    command = [sys.executable, "-c", WRITER]
    with (
        subprocess.Popen([*command, "40"], stdout=subprocess.DEVNULL) as steady,
        subprocess.Popen([*command, "100000"], stdout=subprocess.PIPE, text=True) as doomed,
    ):
        for _ in range(40):
            doomed.stdout.readline()
        doomed.kill()
        confirmed = 40 + len(doomed.stdout.readlines())
    assert steady.returncode == 0
    assert len(scores()) - 40 in (confirmed, confirmed + 1)
    assert sql("PRAGMA integrity_check") == [("ok",)]


@pytest.mark.parametrize("damage", [lambda data: b"junk" * 500, lambda data: data[:5000]])
def test_a_damaged_store_is_kept_and_play_goes_on(damage):
    player = wander(play("2048"), 2)
    damaged = damage(store_path().read_bytes())
    store_path().write_bytes(damaged)
    wander(player, 2)
    assert player.game.steps == 4
    assert "was damaged" in words(player)
    assert [path.read_bytes() for path in store_path().parent.glob("damaged-*")] == [damaged]
    assert resumed().game.state == player.game.state


def test_a_read_only_store_gives_a_notice_and_catches_up_later(monkeypatch):
    player = wander(play("2048"), 2)
    connect = sqlite3.connect
    with monkeypatch.context() as patch:
        read_only = f"{store_path().as_uri()}?mode=ro"
        patch.setattr(sqlite3, "connect", lambda _, **more: connect(read_only, uri=True, **more))
        wander(player, 3)
        assert "not being kept" in words(player)
    press(player, "Menu")
    assert "not being kept" not in words(player)
    assert resumed().game.steps == player.game.steps == 5


def test_a_home_that_cannot_be_made(home):
    home.write_text("a file is in the way")
    player = wander(play("2048"), 2)
    assert (player.game.steps, "not being kept" in words(player)) == (2, True)


def test_a_newer_store_is_left_alone():
    wander(play("2048"), 1)
    sql("PRAGMA user_version = 99")
    before = store_path().read_bytes()
    assert "newer puzzlelib" in words(wander(play("2048"), 2))
    assert store_path().read_bytes() == before


def test_a_damaged_autosave_is_explained_and_kept():
    wander(play("fifteen"), 3)
    sql("UPDATE autosave_steps SET step = '99' WHERE number = 1")
    assert "cannot be resumed: step 2 is illegal" in words(resumed())
    assert len(unfinished_games()) == 1


def test_format_1_still_opens():
    store_path().parent.mkdir(parents=True)
    shutil.copy(Path(__file__).parent.parent / "formats/store-1.sqlite3", store_path())
    assert [(s.game, s.shape, s.steps, s.helped_by) for s in scores()] == [
        ("fifteen", (3, 3), 30, ()),
        ("fifteen", (3, 3), 30, ("undo",)),
    ]
    assert personal_best("fifteen", (3, 3)) == scores()[0]
    grid, picture = resumed(index=0), resumed(index=1)
    assert grid.game.state == Grid.parse("4 4 2 ./8 2 . 2/4 . . ./. . . .")
    assert (picture.game.state, picture.game.redo()) == (Board.parse("_ 7 6/8 4 3/5 2 1"), True)
    assert picture._host.skin.image.getpixel((9, 9)) == pytest.approx((0, 128, 128), abs=2)


def test_a_bad_question_is_explained():
    with pytest.raises(ValueError, match="'chess' is not a game"):
        scores("chess")
