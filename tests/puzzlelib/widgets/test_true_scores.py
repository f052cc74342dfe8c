"""A best that is shown is kept, and belongs to the game that shows it."""

import dataclasses
import json
from types import SimpleNamespace

import pytest
from learners import run_cell
from playing import buttons, make_move, press, resumed, scene, sql, wait_until, wander, words

from puzzlelib import Game, Grid, SaveFileError, play, scores
from puzzlelib.history import personal_best
from puzzlelib.history._fingerprint import fingerprint
from puzzlelib.history.ledger import Slot, current_ledger
from puzzlelib.widgets._playing import clock

pytestmark = pytest.mark.usefixtures("own_scores")

COUNTDOWN = '''
from puzzlelib import Position

STEP = 1
clicks, log = 0, []

def lowered(number):
    return max(number - STEP, 0)

class Countdown(Position):
    goal = 0

    @classmethod
    def random(cls, *, seed=None):
        return cls([[4, 0], [0, 0]])

    def move(self, move):
        """A click."""
        global clicks
        clicks += 1
        log.append(move)
        return type(self)([[lowered(number) for number in row] for row in self.rows])

    @property
    def is_won(self):
        return self[0, 0] == self.goal

    def hint(self):
        return 0, 0

    def colour(self, number):
        return "red"
'''


def countdown(old="", new=""):
    assert old in COUNTDOWN
    return run_cell(COUNTDOWN.replace(old, new))["Countdown"]


def click(player, times):
    for _ in range(times):
        make_move(player, (0, 0))
    return player


def best(player):
    return scene(player).stats["Best"]


def test_a_best_is_stored_as_it_is_earned():
    first, second = play("2048"), play("2048")
    while first.game.score < 20:
        wander(first, 1)
        shown = first.game.score
        assert sql("SELECT score FROM scores") == [(shown,)] * bool(shown)
    press(first, "Undo")
    assert (best(first), f"Best {shown}" in words(second)) == (str(shown), True)


def test_a_game_that_loses_below_a_best_in_play_sets_no_record():
    rules = countdown("goal = 0", "goal = 0\n    def points(self, move): return 1 + 50 * move[1]")
    make_move(play(rules), (0, 1))
    loser = click(play(rules), 4)
    assert (scene(loser).message, best(loser)) == ("You won! Game over. You scored 4.", "51")


def test_undo_and_redo_announce_no_best_again_and_keep_the_time(monkeypatch):
    now = [1000.0]
    monkeypatch.setattr(clock, "time", SimpleNamespace(monotonic=lambda: now[0]))
    player = click(play(countdown()), 3)
    now[0] += 7
    assert "in 4 steps and 0:07. A new personal best!" in words(click(player, 1))
    press(player, "Undo")
    now[0] += 30
    press(player, "Redo")
    assert scene(player).message == "Congratulations! Solved in 4 steps and 0:07."
    assert [result.seconds for result in scores()] == [7]


@pytest.mark.parametrize("finishes", [False, True])
@pytest.mark.parametrize("helped", [0, 1])
def test_help_on_one_board_counts_on_every_copy_of_its_game(helped, finishes):
    rules = countdown()
    boards = [click(play(rules), 1), click(resumed(), 1)]
    press(boards[helped], "Hint")
    wait_until(boards[helped], lambda: "Hint: try" in words(boards[helped]), ticking=True)
    click(boards[helped], 3 * finishes)
    assert "Congratulations" in words(click(boards[1 - helped], 3))
    assert {result.helped_by for result in scores()} == {("hint",)}
    assert "personal best" in words(click(play(rules), 4)), "another deal has had no help"


@pytest.mark.parametrize("points", [2**63 - 1, 2**63, 10**40 + 1])
def test_a_huge_score_is_kept_exactly(points):
    rules = countdown("goal = 0", f"goal = 3\n    def points(self, move): return {points}")
    assert "personal best" in words(click(play(rules), 1))
    assert (personal_best(rules, (2, 2)).score, best(play(rules))) == (points, f"{points:,}")


def test_one_bad_write_never_blocks_the_next():
    player = click(play(countdown()), 1)
    match = player._controller.match
    for damage in ({"played_at": None}, {"steps": None}):
        current_ledger().put(
            Slot(),
            match.progress()._replace(kind="other"),
            dataclasses.replace(match.result(), **damage),
        )
    assert "could not be saved" in words(click(player, 3))
    assert sql("SELECT steps FROM scores") == [(4,)]


@pytest.mark.parametrize(
    ("old", "new", "is_the_same_game"),
    [
        ('"""A click."""', "# Not much\n", True),
        ('"red"', '"blue"', True),
        ("return 0, 0", "return 1, 1", True),
        ("0, []", "99, [1]", True),
        ("STEP = 1", "STEP = 2", False),
        ("- STEP", "- STEP - 1", False),
        ("goal = 0", "goal = 1", False),
        ("[[4, 0]", "[[5, 0]", False),
        ("== self.goal", "!= self.goal", False),
    ],
)
def test_only_the_rules_tell_two_classes_of_one_name_apart(old, new, is_the_same_game):
    assert (fingerprint(countdown()) == fingerprint(countdown(old, new))) == is_the_same_game


def test_classes_with_no_source_or_from_one_factory_are_told_apart_too():
    def made(goal):
        class Goal(Grid):
            def move(self, move):
                return goal

        return Goal

    cells = [{"__name__": "__main__"} for _ in range(3)]
    for names, step in zip(cells, ["- STEP", "- STEP", "+ STEP"], strict=True):
        exec(COUNTDOWN.replace("- STEP", step), names)
    for classes in ([made(1), made(1), made(2)], [names["Countdown"] for names in cells]):
        first, same, other = map(fingerprint, classes)
        assert first == same != other


def test_another_class_of_the_same_name_has_its_own_scores_and_saves(tmp_path):
    click(play(countdown()), 4)
    click(play(countdown()), 1).game.save(tmp_path / "game.json")
    other = countdown("STEP = 1", "STEP = 2")
    player = play(other)
    assert (best(player), "Resume" in buttons(player), scores(other)) == ("–", False, [])
    assert "other rules than Countdown has now" in words(resumed())
    with pytest.raises(SaveFileError, match="other rules"):
        Game.load(tmp_path / "game.json")
    click(player, 2)
    for _ in range(4):
        click(play(other), 1)
    player = play(countdown())
    press(player, "Resume")
    assert (best(player), player.game.state[0, 0]) == ("4", 3)
    assert [(result.game, result.steps) for result in scores()] == [
        ("Countdown", 4),
        ("Countdown", 2),
    ]


def test_a_mended_class_resumes_its_game_but_sets_no_best_with_it():
    click(play(countdown()), 1)
    player = play(countdown("goal = 0", "goal = 2"))
    press(player, "Resume")
    assert "Solved in 2 steps" in words(click(player, 1))
    assert [result.helped_by for result in scores()] == [("edit",)]


def test_what_was_stored_with_no_fingerprint_opens_and_stays_with_the_class_that_adds_to_it():
    click(play(countdown()), 4), click(play(countdown()), 1)
    header = json.loads(sql("SELECT header FROM autosaves")[0][0])
    del header["end"]
    sql("UPDATE scores SET game = 'Countdown'")
    sql(f"UPDATE autosaves SET game = 'Countdown', header = '{json.dumps(header)}'")
    player = play(countdown())
    press(player, "Resume")
    assert best(player) == "4"
    click(player, 3)
    assert [result.helped_by for result in scores("Countdown")] == [(), ()]
    assert best(play(countdown("STEP = 1", "STEP = 2"))) == "–"
