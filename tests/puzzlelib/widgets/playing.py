"""Drive a `play` widget as its views do, with no browser."""

import contextlib
import html
import re
import sqlite3
import time

import ipywidgets

from puzzlelib import play, solve
from puzzlelib.game import Timeline
from puzzlelib.history.store import store_path
from puzzlelib.sliding import find_tile


def visible(widget):
    """The widget and everything in it that a player can see."""
    classes = set(widget._dom_classes)
    if "pz-hidden" in classes:
        return
    yield widget
    hidden = set()
    if "pz-player" in classes:
        hidden = {"pz-toolbar", "pz-stage"} if "pz-in-menu" in classes else {"pz-menu"}
    for child in getattr(widget, "children", ()):
        if not hidden & set(child._dom_classes):
            yield from visible(child)


def buttons(player):
    return {w.description: w for w in visible(player) if isinstance(w, ipywidgets.Button)}


def press(player, name):
    button = buttons(player)[name]
    assert not button.disabled
    button.click()


def link(player):
    view = player._view
    return view if view.has_trait("scene") else view._link


def send(player, *commands):
    batch = link(player)._answered.get("test", 0) + 1
    message = {"page": "test", "batch": batch, "commands": list(commands)}
    link(player)._handle_custom_msg(message, [])


def tick(player, sight="in view", page="test", times=1):
    """What a page sends to say that it is there, and to ask for the next step."""
    link(player)._handle_custom_msg({"page": page, "sight": sight, "times": times}, [])


def scene(player):
    shown = []
    player._controller.listeners.append(shown.append)
    player._controller.publish()
    player._controller.listeners.pop()
    return shown[-1]


def make_move(player, move):
    """Move as a person does, in whichever view the player has."""
    has_buttons = not player._view.has_trait("scene")
    if isinstance(move, str) and has_buttons:
        return press(player, {"left": "←", "up": "↑", "right": "→", "down": "↓"}[move])
    if isinstance(move, str):
        return send(player, ["direction", move])
    if isinstance(move, int):
        move = find_tile(player.game.state.rows, move)
    if not has_buttons:
        return send(player, ["cell", *move])
    (button,) = [button for button, cell in player._view._cell_of.items() if cell == move]
    button.click()


def wander(player, steps, choice=0):
    for _ in range(steps):
        moves = player.game.state.legal_moves
        make_move(player, moves[(player.game.steps + choice) % len(moves)])
    return player


def win(player):
    for tile in solve(player.game.state):
        make_move(player, tile)
    return player


def resumed(view="board", index=0):
    player = play(view=view)
    player._menu._saved.index = index
    press(player, "Resume")
    return player


def record(player):
    return Timeline.of(player.game).record()


def words(player):
    """All the text that the player can read."""
    parts = [w.value for w in visible(player) if isinstance(w, ipywidgets.HTML | ipywidgets.Label)]
    if player._view.has_trait("scene") and "pz-in-menu" not in player._dom_classes:
        parts += [player._view.scene["message"], player._view.scene["panel"]]
    text = html.unescape(re.sub(r"<[^>]*>", " ", " ".join(parts)))
    return " ".join(text.split())


def wait_until(player, condition, *, ticking=False):
    deadline = time.monotonic() + 60
    while True:
        with player._controller.lock:
            if condition():
                return
        assert time.monotonic() < deadline, words(player)
        tick(player) if ticking else time.sleep(0.002)


def sql(statement):
    with contextlib.closing(sqlite3.connect(store_path())) as database, database:
        return database.execute(statement).fetchall()
