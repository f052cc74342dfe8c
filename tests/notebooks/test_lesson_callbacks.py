"""The watch on a lesson's callbacks counts just the calls in which nbval would see a typo."""

import ast

import pytest
from lesson_callbacks import Watch

from puzzlelib.widgets import explore, play_with

LESSON = """
def helper(rows):
    return rows

def on_key(rows, direction):
    if direction == "up":
        return None
    return helper(rows)

def start():
    return helper([[2, 0], [0, 0]])

def no_callback(rows):
    return len(rows)

play_with(start, on_key, kind="2048")
"""
BY_HAND = "start(); on_key([], 'left')\n"
START, CHOICE = "start: return helper([[2, 0], [0, 0]])", "on_key: if direction == 'up':"
HELPER, TURN = "helper: return rows", "on_key: return helper(rows)"


@pytest.mark.parametrize(
    ("more", "missed"),
    [
        ("", [HELPER, CHOICE, TURN, START]),
        ("on_key([], 'up')", [HELPER, TURN, START]),
        ("explore(start)", [CHOICE, TURN]),
        (BY_HAND, []),
        (BY_HAND + "play_with(lambda: start(), on_key, kind='2048')", ["lambda: start()"]),
        (BY_HAND + "class Game:\n def move(self): return self", ["Game.move: return self"]),
    ],
)
def test_the_lines_that_were_missed_are_listed(more, missed):
    watch = Watch(LESSON + more)
    tree = ast.fix_missing_locations(watch.visit(ast.parse(LESSON + more)))
    names = {"callback_watch": watch, "explore": explore, "play_with": play_with}
    exec(compile(tree, "lesson", "exec"), names)
    assert list(watch.waiting.values()) == missed


def test_a_typo_under_explore_changes_the_text_that_nbval_compares():
    def text(function):
        return explore(function, size=[3])._repr_mimebundle_()[0]["text/plain"]

    assert "NameError" not in text(lambda size: size)
    assert "NameError" in text(lambda size: sise)  # noqa: F821
