import asyncio
import contextlib
import dataclasses
import re
import shutil
import sqlite3
import subprocess
import sys
import warnings
from pathlib import Path
from types import SimpleNamespace

import pytest
from playing import (
    buttons,
    make_move,
    press,
    record,
    resumed,
    scene,
    sql,
    tick,
    wait_until,
    wander,
    win,
    words,
)

from puzzlelib import Board, Grid, play, scores
from puzzlelib.history import ledger, personal_best, results
from puzzlelib.history._salvage import salvage
from puzzlelib.history.ledger import current_ledger
from puzzlelib.history.store import store_path, use
from puzzlelib.widgets._playing import clock

pytestmark = pytest.mark.usefixtures("own_scores")

WRITER = """
import sys
from puzzlelib.history.kinds import find_kind
from puzzlelib.history.ledger import current_ledger
from puzzlelib.widgets._playing.match import Match
for count in range(int(sys.argv[1])):
    match = Match.deal(find_kind("2048"), (2, 2), None)
    current_ledger().put(match.slot, match.progress(), match.result())
    current_ledger().flush(patiently=True)
    print(count, flush=True)
"""


def unfinished_games():
    return current_ledger().unfinished()


@pytest.mark.parametrize("view", ["board", "buttons"])
@pytest.mark.parametrize("start", [{"game_or_state": "2048"}, {"picture": "harbour"}])
def test_resume_brings_back_the_history_and_the_picture(view, start):
    first = wander(play(**start, view=view), 9)
    for _ in range(4):
        press(first, "Undo")
    wander(first, 2, choice=1)
    press(first, "Undo")
    second = resumed(view)
    assert record(second) == record(first)
    assert second._controller.match.skin == first._controller.match.skin
    assert second._controller.match.helped_by == {"undo"}
    assert second._controller.match.clock.seconds > 0
    press(second, "Redo")
    wander(second, 2)
    assert record(resumed(view)) == record(second)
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
    assert record(resumed(index=0)) == record(first)
    assert record(resumed(index=1)) == record(second)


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


def test_a_home_that_cannot_be_made(own_scores):
    own_scores.write_text("a file is in the way")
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
    shutil.copy(Path(__file__).parents[2] / "formats/store-1.sqlite3", store_path())
    assert [(s.game, s.shape, s.steps, s.helped_by) for s in scores()] == [
        ("fifteen", (3, 3), 30, ()),
        ("fifteen", (3, 3), 30, ("undo",)),
    ]
    assert personal_best("fifteen", (3, 3)) == scores()[0]
    grid, picture = resumed(index=0), resumed(index=1)
    assert grid.game.state == Grid.parse("4 4 2 ./8 2 . 2/4 . . ./. . . .")
    assert (picture.game.state, picture.game.redo()) == (Board.parse("_ 7 6/8 4 3/5 2 1"), True)
    assert picture._controller.match.skin.image.getpixel((9, 9)) == pytest.approx(
        (0, 128, 128), abs=2
    )


def test_a_bad_question_is_explained():
    with pytest.raises(ValueError, match="'chess' is not a game"):
        scores("chess")


def dealt(steps, view="board"):
    """A ranked 3×3, on which this many steps have been wasted."""
    player = play("fifteen", size=3, view=view)
    tile = player.game.state.legal_moves[0]
    for _ in range(steps // 2 * 2):
        make_move(player, tile)
    return player


def test_every_board_on_a_page_shows_the_present_truth():
    quick, slow, menu = dealt(0), dealt(40, "buttons"), play("fifteen", size=3)
    press(menu, "Menu")
    assert ("No scores yet" in words(menu), "Resume" in buttons(menu)) == (True, True)
    best = win(quick).game.steps
    assert f"Best {best}" in words(slow)
    assert "★ best" in words(menu)
    win(slow)
    assert f"Best {best}" in words(slow)
    assert ["personal best" in words(player) for player in (quick, slow)] == [True, False]
    assert "Resume" not in buttons(menu)


def test_a_record_stays_on_the_board_through_an_undo_and_a_helped_win():
    player = win(dealt(0))
    best = player.game.steps
    press(player, "Undo")
    assert f"Best {best}" in words(player)
    assert "personal best" not in words(win(player))
    assert f"Best {best}" in words(player)
    assert [result.helped_by for result in scores()] == [(), ("undo",)]


def scored_2048():
    player = play("2048", size=3)
    while not player.game.score:
        wander(player, 1)
    return player


def test_a_double_click_resumes_once():
    scored_2048()
    for player in (play(), play("2048")):
        resume = buttons(player)["Resume"]
        resume.click(), resume.click()
        wander(player, 1)
        assert (len(scores()), len(unfinished_games())) == (1, 1)


def test_a_record_that_is_left_unfinished_says_so_until_its_game_ends():
    player = scored_2048()
    press(player, "New game"), press(player, "Scores")
    assert "unfinished" in words(player)
    assert [result.finished for result in scores()] == [False]
    player = resumed()
    while not player.game.is_over:
        wander(player, 1)
    assert [(result.finished, result.score) for result in scores()] == [(True, player.game.score)]


@pytest.mark.parametrize("view", ["board", "buttons"])
def test_the_clock_counts_time_at_the_board(view, monkeypatch):
    now = [1000.0]
    monkeypatch.setattr(clock, "time", SimpleNamespace(monotonic=lambda: now[0]))
    player = play("fifteen", view=view)

    def after(seconds, sight, page="test"):
        now[0] += seconds
        tick(player, sight, page)
        return scene(player).seconds

    assert after(50, "in view") == 0
    wander(player, 1)
    assert [after(2, "in view"), after(2, "in view"), after(1, "gone")] == [2, 4, 5]
    assert [after(3600, "in view"), after(2, "hidden"), after(60, "in view")] == [5, 7, 7]
    assert [after(1, "hidden", "another tab"), after(1, "in view")] == [8, 9]
    assert after(3600, "in view") == 14, "a page that fell silent is given five seconds"
    assert scene(resumed()).seconds == 14


def test_moves_from_python_are_saved_too():
    player = play("2048", size=6)
    for _ in range(150):
        player.game.move(player.game.state.legal_moves[0])
    wait_until(player, lambda: sql("SELECT position, helped_by FROM autosaves") == [(150, "code")])


def test_a_locked_store_never_makes_a_player_wait_and_is_written_when_it_is_free(monkeypatch):
    player, waits, connect = wander(dealt(0), 1), [], sqlite3.connect
    monkeypatch.setattr(ledger, "_SECONDS_BEFORE_A_NOTICE", 0)

    async def as_a_kernel():
        with contextlib.closing(connect(store_path(), isolation_level=None)) as other:
            other.execute("BEGIN EXCLUSIVE")
            with monkeypatch.context() as patch:
                patch.setattr(
                    sqlite3,
                    "connect",
                    lambda *a, **k: waits.append(k["timeout"]) or connect(*a, **k),
                )
                steps = win(player).game.steps
                assert "A new personal best" in words(player)
                assert "Another program is using" in words(player)
                press(player, "Play again")
                assert f"Best {steps}" in words(wander(player, 2))
            assert sum(waits) <= 0.1
        while "Another program" in words(player):
            await asyncio.sleep(0.05)
        return steps

    steps = asyncio.run(as_a_kernel())
    assert sql("SELECT steps FROM scores") == [(steps,)]
    assert sql("SELECT position FROM autosaves") == [(2,)]


def test_whichever_page_is_zeroed_every_score_on_the_others_survives(own_scores, monkeypatch):
    player = wander(play("picture"), 3)
    template = win(dealt(0))._controller.match.result()
    rows = {f"game-{n:03}": dataclasses.replace(template, steps=n) for n in range(150)}
    use(
        lambda database: [results.add_result(database, n, "fifteen", rows[n]) for n in rows],
        write=True,
    )
    whole = store_path().read_bytes()
    pages = [whole[start : start + 4096] for start in range(0, len(whole), 4096)]
    (root,) = sql("SELECT rootpage FROM sqlite_master WHERE name = 'scores'")[0]
    pictures = [n for n, page in enumerate(pages) if page[0] == 0][:2]
    for number in [
        *pictures,
        *(n for n, page in enumerate(pages) if page[0] and n and n != root - 1),
    ]:
        monkeypatch.setenv("PUZZLELIB_HOME", str(own_scores / str(number)))
        damaged = b"".join([*pages[:number], bytes(4096), *pages[number + 1 :]])
        store_path().parent.mkdir(parents=True)
        store_path().write_bytes(damaged)
        again = resumed() if "Resume" in buttons(play()) else None
        lost = re.findall(rb"game-(\d{3})fifteen", pages[number])
        with warnings.catch_warnings(action="ignore"):
            kept = {result.steps for result in scores("fifteen")}
        assert kept >= set(range(150)) - set(map(int, lost)), number
        assert damaged in [path.read_bytes() for path in store_path().parent.glob("*.sqlite3")]
        if number in pictures:
            assert again.game.state == player.game.state
            assert "picture was damaged" in words(again)


@pytest.mark.parametrize(
    "damage",
    [
        "played_at = 'x'",
        "seconds = 9e999",
        "steps = 'x'",
        "game = x'ff', helped_by = 7.5, score = 'x'",
    ],
)
def test_one_bad_row_hides_no_other_and_breaks_no_menu(damage):
    good = win(dealt(40)).game.steps
    win(dealt(0))
    sql(f"UPDATE scores SET {damage} WHERE steps != {good}")
    wander(play("2048"), 1)
    sql("UPDATE autosaves SET saved_at = 9e999, seconds = 9e999")
    assert [result.steps for result in scores("fifteen")] == [good]
    player = play("fifteen", size=3)
    press(player, "Menu")
    assert "★ best" in words(player)


def test_games_dated_in_the_future_do_not_push_out_a_new_one():
    for _ in range(3):
        wander(play("2048"), 5)
    sql("UPDATE autosaves SET saved_at = saved_at + 1e8")
    player = wander(play("2048"), 2)
    assert record(resumed()) == record(player)


def test_the_notice_of_a_game_that_is_gone_clears():
    wander(play("2048"), 2)
    player = play("2048")
    resume = buttons(player)["Resume"]
    sql("DELETE FROM autosaves")
    resume.click()
    assert "no longer saved" in words(player)
    assert "no longer saved" not in words(wander(player, 1))


def test_a_board_that_is_only_looked_at_makes_no_second_save():
    first = wander(play("2048"), 3)
    second = resumed()
    for _ in range(2):
        tick(first)
        wander(second, 1)
    assert len(unfinished_games()) == 1
    assert record(resumed()) == record(second)


def test_a_game_whose_last_steps_are_lost_without_an_error_resumes_before_them():
    wander(play("2048"), 5)
    current_ledger().flush(patiently=True)
    sql("DELETE FROM autosave_steps WHERE number >= 3")
    damaged = store_path().rename(store_path().with_stem("damaged"))
    use(lambda database: salvage(damaged, database), write=True)
    assert resumed().game.steps == 3
