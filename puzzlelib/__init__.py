"""Learn to program through puzzles: a picture puzzle, the Game of Fifteen and 2048.

In a notebook, `play()` shows the menu.

To read the package, start with three files: `position.py` says what a game must supply, and
`sliding.py` and `game2048.py` are two games. Then `game.py` gives any of them undo and saves.
"""

from importlib import import_module
from typing import TYPE_CHECKING

from ._support.errors import IllegalMoveError, SaveFileError, UnsolvableError
from ._support.tiles import Tiles
from .game import Game
from .game2048 import Grid
from .position import Position
from .sliding import Board

if TYPE_CHECKING:
    from .history import scores
    from .solvers import best_move, solve
    from .widgets import play

__version__ = "0.1.0"
__all__ = [
    "Board",
    "Game",
    "Grid",
    "IllegalMoveError",
    "Position",
    "SaveFileError",
    "Tiles",
    "UnsolvableError",
    "best_move",
    "play",
    "scores",
    "solve",
]

# These load on first use, so that `import puzzlelib` needs the standard library only.
_LAZY_NAMES = {"best_move": "solvers", "solve": "solvers", "play": "widgets", "scores": "history"}
_LAZY_MODULES = ("exercises", "figures", "history", "picture", "solvers", "widgets")


def __getattr__(name: str) -> object:
    if name in _LAZY_NAMES:
        return getattr(import_module(f".{_LAZY_NAMES[name]}", __name__), name)
    if name in _LAZY_MODULES:
        return import_module(f".{name}", __name__)
    raise AttributeError(f"module 'puzzlelib' has no attribute {name!r}")


def __dir__() -> list[str]:
    return sorted({*globals(), *__all__})
