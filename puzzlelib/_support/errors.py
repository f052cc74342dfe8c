"""The library's own errors. Each is a ValueError, so one `except` catches them all."""


class IllegalMoveError(ValueError):
    """The rules do not allow this move in this position."""

    __module__ = "puzzlelib"  # tracebacks show the name that a learner can import


class UnsolvableError(ValueError):
    """No sequence of moves brings this board to the goal."""

    __module__ = "puzzlelib"


class SaveFileError(ValueError):
    """A file cannot be read as a saved game."""

    __module__ = "puzzlelib"
