"""Print the tiles to move, one a line. The summary goes to standard error.

examples:
  puzzlelib solve "8 7 6/5 4 3/2 1 _" --gif solution.gif --picture reef
  puzzlelib solve "7 2 4/5 _ 6/8 3 1" --goal "_ 1 2/3 4 5/6 7 8"
  puzzlelib solve board.txt | fifteen --board board.txt
"""

import argparse
import sys

from puzzlecheck.files import tidy_path, write_atomically

from .._support.errors import UnsolvableError
from ..sliding import Board
from ..solvers import solve
from ._boards import check_is_not_input, read_board

_NO_SOLUTION = 1


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("board", metavar="BOARD", nargs="+", help="board text, a file, or - for standard input")
    add("--goal", metavar="BOARD", help="the board to reach, if not the usual one")
    add("--optimal", action="store_true", help="a shortest solution or none (up to 16 cells)")
    add("--effort", metavar="N", type=int, default=1, help="work N times as long, for fewer moves")
    add("--timeout", metavar="SECONDS", type=float, help="give up after this long")
    add("--gif", metavar="FILE", help="also write an animation of the solution")
    add("--picture", help="a picture file, or a sample's name, for the animation's tiles")


def run(arguments: argparse.Namespace) -> int:
    """Solve the board, and give the exit status."""
    source = " ".join(arguments.board)
    if source == arguments.goal == "-":
        raise ValueError("Only one of the board and the goal can come from standard input.")
    board, goal = read_board(source), _read_goal(arguments.goal)
    if arguments.picture is not None and not arguments.gif:
        raise ValueError("--picture is for the animation. Add --gif FILE.")
    if arguments.gif:
        from . import _animation

        # Mistakes here are found before the search, which may be long.
        check_is_not_input(arguments.gif, source, arguments.goal, arguments.picture)
        picture = _animation.load_picture(arguments.picture, board)
    try:
        tiles = solve(
            board,
            goal=goal,
            optimal=arguments.optimal,
            effort=arguments.effort,
            timeout=arguments.timeout,
        )
    except (UnsolvableError, TimeoutError, RuntimeError) as error:
        print(error, file=sys.stderr)
        return _NO_SOLUTION
    try:
        print("".join(f"{tile}\n" for tile in tiles), end="", flush=True)
    finally:  # a reader that stops early, such as `head`, does not cost the animation
        moves = f"{len(tiles)} {'move' if len(tiles) == 1 else 'moves'}"
        shortest = ", the fewest possible" if arguments.optimal else ""
        print(f"Solved in {moves}{shortest}.", file=sys.stderr)
        if arguments.gif:
            write_atomically(tidy_path(arguments.gif), _animation.gif(board, tiles, picture))
            print(f"The animation is in {arguments.gif}.", file=sys.stderr)
    return 0


def _read_goal(source: str | None) -> Board | None:
    try:
        return None if source is None else read_board(source)
    except ValueError as error:
        raise ValueError(f"--goal: {error}") from None
