"""What a game must supply. Board and Grid are two subclasses, and a game of your own is a third."""

import copy
import inspect
from collections.abc import Callable, Iterable
from random import Random
from typing import Any, ClassVar, NoReturn, Self

from ._support.chance import Seed
from ._support.checks import brief, checked_direction, is_whole, whole_number
from ._support.errors import IllegalMoveError
from ._support.palette import Colours, named_colours, plain_colours
from ._support.rows import Cell, Change, Rows, Shape, checked_cell, checked_rows
from ._support.svg import Face, draw_tiles

__all__ = ["Position"]

# Every game that has been defined, by the name in its saves. A cell run again replaces its class.
DEFINED: dict[str, type["Position"]] = {}


class Position:
    """One moment of a game: rows of whole numbers that never change, with 0 for an empty cell.

    A game is a subclass with four members: `moved_by`, `random`, `move` and `is_won`.
    """

    __slots__ = ("_rows",)
    _rows: Rows
    _EMPTY_MARK: ClassVar[str] = "0"
    _saved_as: ClassVar[str] = "Position"

    # The four members that every game has.

    # What a move is: a "cell" (row, col), a "tile" or a "direction".
    moved_by: ClassVar[str] = "cell"

    @classmethod
    def random(cls, height: int = 4, width: int | None = None, *, seed: Seed | None = None) -> Self:
        """The start of a new game. The same seed gives the same start."""
        raise NotImplementedError(f"{cls.__name__} needs a `random`, to deal a new game.")

    def move(self, move: Any) -> Self:
        """The position after a move. If the rules forbid it, raise IllegalMoveError."""
        raise NotImplementedError(f"{type(self).__name__} needs a `move`.")

    @property
    def is_won(self) -> bool:
        """Has the player won?"""
        raise NotImplementedError(f"{type(self).__name__} needs an `is_won`.")

    # What a game may have as well.

    title: ClassVar[str] = ""  # over the board. Without one, the class's name is used
    hint: ClassVar[Callable[[Any], Any] | None] = None  # a method that returns a good move

    @property
    def is_over(self) -> bool:
        """Has the game ended, won or lost?"""
        return self.is_won

    def points(self, move: Any, /) -> int:
        """What this move scores. A game with points is ranked by them, and any other by steps."""
        return 0

    def chance(self, dice: Random) -> Self:
        """The position after luck has had its turn, which it gets after every move."""
        return self

    def label(self, number: int) -> str:
        """The text on a cell that holds this number."""
        return str(number) if number else ""

    def colour(self, number: int) -> str | None:
        """The name of this number's colour, such as "yellow", or None for the usual one."""
        return None

    # What comes free.

    def __init__(self, rows: Iterable[Iterable[int]]) -> None:
        listed = rows.rows if isinstance(rows, Position) else rows
        self._rows = checked_rows(listed, type(self).__name__)

    @property
    def rows(self) -> Rows:
        """The numbers, as a tuple of rows from top to bottom."""
        return self._rows

    @property
    def shape(self) -> Shape:
        """The number of rows and the number of columns."""
        return len(self._rows), len(self._rows[0])

    def __getitem__(self, cell: Cell) -> int:
        row, col = checked_cell(cell, self.shape, IndexError)
        return self._rows[row][col]

    def __iter__(self) -> NoReturn:
        raise TypeError(f"To loop over a {type(self).__name__}, loop over its .rows.")

    def __eq__(self, other: object) -> bool:
        return type(other) is type(self) and self._rows == other._rows

    def __hash__(self) -> int:
        return hash(self._rows)

    def __str__(self) -> str:
        marks = self._marks()
        width = max(len(mark) for row in marks for mark in row)
        return "\n".join(" ".join(mark.rjust(width) for mark in row) for row in marks)

    def __repr__(self) -> str:
        if not hasattr(self, "parse"):
            return f"{type(self).__name__}({[list(row) for row in self._rows]})"
        text = "/".join(" ".join(row) for row in self._marks())
        return f"{type(self).__name__}.parse({text!r})"

    def _repr_svg_(self) -> str:
        return draw_tiles(faces_of(self), repr(self))

    def __init_subclass__(cls, saved_as: str = "") -> None:
        # A class of your own never takes over the saves and scores of one of the library's.
        is_taken = cls.__name__ in ("sliding", "picture", "fifteen")
        cls._saved_as = saved_as or f"{'my ' * is_taken}{cls.__name__}"
        DEFINED[cls._saved_as] = cls

    def _checked_result(self, after: Self, member: str) -> Self:
        if not isinstance(after, Position) or after.shape != self.shape:
            name = type(self).__name__
            raise ValueError(
                f"{name}.{member} returned {brief(after)}. It must return a {name} of the same "
                f"shape, as in `return {name}(rows)`."
            )
        return after

    def _marks(self) -> list[list[str]]:
        return [[str(tile or self._EMPTY_MARK) for tile in row] for row in self._rows]

    @classmethod
    def _unchecked(cls, rows: Rows) -> Self:
        """Wrap rows that a legal move made, which need no second check."""
        position = object.__new__(cls)
        position._rows = rows
        return position

    # Where Board and Grid differ from other games, in ways that only the library needs.

    def _step(self, move: Any) -> tuple[Self, int, int]:
        """The position after a player's move, its points, and how many single moves it is."""
        after = self._checked_result(self.move(move), "move")
        return after, whole_number(self.points(move), "The points for a move"), 1

    def _luck(self, dice: Random) -> tuple[Self, list[Change]]:
        """The position after `chance`, and what it changed, which is what a save holds."""
        after = self._checked_result(self.chance(dice), "chance")
        return after, [
            (row, col, number)
            for row, line in enumerate(after.rows)
            for col, number in enumerate(line)
            if number != self._rows[row][col]
        ]

    def _usual_colours(self, number: int, cell: Cell) -> Colours:
        return plain_colours(number)

    def _with_changes(self, changes: list[Change]) -> Self:
        """The position after what a save says that chance did."""
        if not changes:
            return self
        rows = [list(line) for line in self._rows]
        for *cell, number in changes:
            row, col = checked_cell(cell, self.shape, ValueError)
            rows[row][col] = number
        changed = copy.copy(self)
        changed._rows = checked_rows(rows, type(self).__name__)
        return changed

    def _prize(self) -> str:
        """What a winner has made, if that has a name."""
        return ""


def faces_of(position: Position) -> list[list[Face]]:
    """How each cell looks: its label and colours, or None if it is empty."""

    def face(number: int, cell: Cell) -> Face:
        label, colour = position.label(number), position.colour(number)
        label = "" if label is None else str(label)
        if colour is not None:
            return label, named_colours(colour)
        return (label, position._usual_colours(number, cell)) if number or label else None

    return [
        [face(number, (row, col)) for col, number in enumerate(line)]
        for row, line in enumerate(position.rows)
    ]


def inherits(rules: type[Position], base: type[Position], *members: str) -> bool:
    """Does a game have these members just as its base class has them?

    This is the one rule for shortcuts: each holds until a game replaces a member that it skips.
    """
    if rules is base:
        return True
    for name in members:
        own, usual = getattr(rules, name, None), getattr(base, name)
        # A classmethod is wrapped anew for each class, so the functions inside are compared.
        if getattr(own, "__func__", own) is not getattr(usual, "__func__", usual):
            return False
    return issubclass(rules, base)


def check_rules(rules: type[Position]) -> None:
    """Raise ValueError for a slip in a class that would give false results, not an error."""
    name = rules.__name__
    if rules.moved_by not in ("cell", "tile", "direction"):
        raise ValueError(
            f"{name}.moved_by is 'cell', 'tile' or 'direction', not {brief(rules.moved_by)}."
        )
    for member in ("move", "is_won"):
        if inherits(rules, Position, member):
            raise ValueError(f"{name} needs its own `{member}`. help(Position) describes it.")
    for member, mark in [
        ("is_won", "property"),
        ("is_over", "property"),
        ("random", "classmethod"),
    ]:
        if inspect.isfunction(inspect.getattr_static(rules, member)):
            raise ValueError(f"In {name}, put the line @{mark} above `def {member}`.")


def checked_start(start: object) -> None:
    """Raise ValueError unless a game can start from this."""
    if not isinstance(start, Position):
        raise ValueError(
            f"A Game starts from a Board or a Grid, or any other Position, not {brief(start)}. "
            "Try Game(Board.random(3)) or Game(Grid.random())."
        )
    check_rules(type(start))


def checked_move(position: Position, move: Any) -> Any:
    """A move of the kind that `moved_by` names, in the form in which it is saved."""
    if position.moved_by == "direction":
        return checked_direction(move)
    if position.moved_by == "cell":
        return checked_cell(move, position.shape, IllegalMoveError)
    if not is_whole(move):
        raise IllegalMoveError(f"A move is the number on a tile, not {brief(move)}.")
    return int(move)
