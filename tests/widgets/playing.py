"""Drive a `play` widget as its views do, with no browser."""

import html
import re
import time

import ipywidgets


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


def send(player, *commands):
    view = player._view
    batch = view._answered.get("test", 0) + 1
    view._handle_custom_msg({"page": "test", "batch": batch, "commands": list(commands)}, [])


def make_move(player, move):
    """Move as a person does, in whichever view the player has."""
    if not player._view.has_trait("scene"):
        press(player, {"left": "←", "up": "↑", "right": "→", "down": "↓"}.get(move, str(move)))
    elif isinstance(move, str):
        send(player, ["direction", move])
    else:
        place = player._view.scene["labels"].index(str(move))
        send(player, ["cell", *divmod(place, player._view.scene["shape"][1])])


def words(player):
    """All the text that the player can read."""
    parts = [w.value for w in visible(player) if isinstance(w, ipywidgets.HTML | ipywidgets.Label)]
    text = html.unescape(re.sub(r"<[^>]*>", " ", " ".join(parts)))
    if player._view.has_trait("scene"):
        scene = player._view.scene
        text += " ".join([scene["message"], *(" ".join(stat) for stat in scene["stats"])])
    return " ".join(text.split())


def wait_until(player, condition):
    deadline = time.monotonic() + 60
    while True:
        with player._host.lock:
            if condition():
                return
        assert time.monotonic() < deadline, words(player)
        time.sleep(0.002)
