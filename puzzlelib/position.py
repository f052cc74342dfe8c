"""What a game must supply. Board and Grid are two subclasses, and a game of your own is a third."""

import copy
import inspect
from collections.abc import Callable, Iterable, Sequence
from itertools import chain, product
from random import Random
from typing import Any, ClassVar, NoReturn, Self

from ._support.chance import Seed
from ._support.checks import DIRECTIONS, brief, checked_direction, is_whole
from ._support.errors import IllegalMoveError
from ._support.rows import Cell, Change, Rows, Shape, checked_cell, checked_rows
from ._support.tiles import Tiles

__all__ = ["Position"]

# Every game that has been defined, by the name in its saves. A cell run again replaces its class.
DEFINED: dict[str, type["Position"]] = {}


class Position:
    """One moment of a game: rows of whole numbers that never change, with 0 for an empty cell.

    A game is a subclass with four members: `moved_by`, `random`, `move` and `is_won`.
    """

    __slots__ = ("_rows",)
    _rows: Rows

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
    estimate: ClassVar[Callable[[Any], int] | None] = None  # a method: at most the moves left
    ranked: ClassVar[bool] = True  # False: no personal best, and the end is not called "solved"
    winning_tile: ClassVar[int | None] = None  # a winner who has it is told "You made 2048"
    coloured_as: ClassVar[str] = ""  # "sliding" or "2048", for the usual colours of those games
    empty_mark: ClassVar[str] = "0"  # what `print` shows in an empty cell
    saved_as: ClassVar[str] = "Position"  # the name in its saves and scores: usually the class's

    @property
    def is_over(self) -> bool:
        """Has the game ended, won or lost?"""
        return self.is_won

    @property
    def legal_moves(self) -> tuple[Any, ...]:
        """Each cell, tile or direction that `move` accepts."""
        return tuple(move for move in _every_move(self) if allows(self, move))

    @property
    def status(self) -> str:
        """Words to show under the board, such as "O to move"."""
        return ""

    def points(self, move: Any, /) -> int:
        """What this move scores. A game with points is ranked by them, and any other by steps."""
        return 0

    def chance(self, dice: Random) -> Self:
        """The position after luck has had its turn, which it gets after every move."""
        return self

    def single_moves(self, move: Any, /) -> Sequence[Any]:
        """The moves that one step of a player's stands for, as a push stands for several."""
        return [move]

    def with_changes(self, changes: Sequence[Change]) -> Self:
        """The position after what a save says that chance did. ValueError if it could not have."""
        if not changes:
            return self
        rows = [list(line) for line in self._rows]
        for *cell, number in changes:
            row, col = checked_cell(cell, self.shape, ValueError)
            rows[row][col] = number
        changed = copy.copy(self)
        changed._rows = checked_rows(rows, type(self).__name__)
        return changed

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

    @classmethod
    def unchecked(cls, rows: Rows) -> Self:
        """The position with this tuple of tuples, made quickly: nothing is checked or copied."""
        position = object.__new__(cls)
        position._rows = rows
        return position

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
        return Tiles.of(self)._repr_svg_(repr(self))

    def __init_subclass__(cls, saved_as: str | None = "") -> None:
        """With `saved_as=None`, a class stays out of the menu and the scores."""
        # A class of your own never takes over the saves and scores of one of the library's.
        is_taken = cls.__name__ in ("sliding", "picture", "fifteen")
        cls.saved_as = saved_as or f"{'my ' * is_taken}{cls.__name__}"
        if saved_as is not None:
            DEFINED[cls.saved_as] = cls

    def _marks(self) -> list[list[str]]:
        return [[str(tile or self.empty_mark) for tile in row] for row in self._rows]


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


def allows(position: Position, move: Any) -> bool:
    """Do the rules allow this move? It is tried."""
    try:
        position.move(move)
    except IllegalMoveError:
        return False
    return True


def moves_to_try(position: Position) -> Iterable[Any]:
    """The legal moves and perhaps some others, for a search that will try each one anyway."""
    if inherits(type(position), Position, "legal_moves"):
        return _every_move(position)
    moves: Any = position.legal_moves
    return list(moves() if callable(moves) else moves)


def _every_move(position: Position) -> Iterable[Any]:
    if position.moved_by == "cell":
        return product(*map(range, position.shape))
    if position.moved_by == "tile":
        return dict.fromkeys(filter(None, chain(*position.rows)))
    return DIRECTIONS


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


def check_start(start: object) -> None:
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
    if is_whole(move):
        return int(move)
    if not any(move is tile for row in position.rows for tile in row):
        raise IllegalMoveError(f"A move is the number on a tile, not {brief(move)}.")
    return move  # unchecked rows may hold anything


def checked_result(after: Any, before: Position, member: str) -> Any:
    """What a member of a game returned, if that is a position of the same shape."""
    if not isinstance(after, Position) or after.shape != before.shape:
        name = type(before).__name__
        raise ValueError(
            f"{name}.{member} returned {brief(after)}. It must return a {name} of the same "
            f"shape, as in `return {name}(rows)`."
        )
    return after
