"""Each thing that a player can ask for, with its button and its keys."""

from typing import NamedTuple


class Control(NamedTuple):
    word: str  # what the controller is told
    button: str
    keys: tuple[str, ...] = ()  # a letter stands for its place on a QWERTY keyboard


CONTROLS = (
    Control("undo", "Undo", ("u", "z")),
    Control("redo", "Redo", ("r", "y")),
    Control("hint", "Hint", ("?",)),
    Control("autoplay", "Solve"),
    Control("new", "New game"),
    Control("menu", "Menu"),
    Control("choose", "", ("enter",)),  # the marked cell, or else another game when one is over
    Control("press", "", (" ",)),
)

_DIRECTION_KEYS = {"left": "ah", "up": "wk", "right": "dl", "down": "sj"}
_HOW_TO_MOVE = {
    "direction": "Arrows, WASD or swipe",
    "tile": "Click a tile, or use the arrows",
    "cell": "Click a cell, or use the arrows and Space",
}


def commands_by_key() -> dict[str, list[str]]:
    """What the page sends for each key."""
    commands = {key: [control.word] for control in CONTROLS for key in control.keys}
    for direction, letters in _DIRECTION_KEYS.items():
        commands |= {key: ["direction", direction] for key in [*letters, f"arrow{direction}"]}
    return commands


def how_to_play(moved_by: str, words: set[str]) -> str:
    """With, for example, "U undo" for each of these controls that has both a button and a key."""
    shown = [item for item in CONTROLS if item.word in words and item.button and item.keys]
    keys = [f"{item.keys[0].upper()} {item.word}" for item in shown]
    return " · ".join([_HOW_TO_MOVE[moved_by], *keys])
