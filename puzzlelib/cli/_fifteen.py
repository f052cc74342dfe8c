"""`fifteen`: the Game of Fifteen in a terminal. docs/commands.md gives its protocol."""

import argparse
import re
import sys
from collections import deque
from collections.abc import Sequence
from typing import NoReturn

from puzzlecheck.files import tidy_path

from .._support.errors import IllegalMoveError
from ..sliding import Board
from ..solvers import solve
from ..solvers.advice import check_solvable
from ._boards import check_is_not_input, read_board
from ._terminal import Terminal

_WON, _BAD_USAGE, _BAD_LOG, _GAVE_UP = 0, 1, 3, 4  # a bad size or board is a ValueError, so 2
_PROMPT = "Tile to move: "
_LONGEST_DELAY = 60


class _StopError(Exception):
    """Ends the program with a message and an exit status."""

    def __init__(self, message: str, status: int) -> None:
        super().__init__(message)
        self.status = status


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise _StopError(f"Usage: fifteen d\n{message}. See fifteen --help.", _BAD_USAGE)


def run(argv: Sequence[str]) -> int:
    """Play one game, and give the exit status."""
    try:
        arguments = _parse(argv)
        board = _start(arguments)
        _log(arguments, [], mode="wb")
        return _play(board, arguments)
    except _StopError as stop:
        print(stop, file=sys.stderr)
        return stop.status


def _parse(argv: Sequence[str]) -> argparse.Namespace:
    parser = _Parser(
        prog="fifteen",
        description=(
            "The Game of Fifteen. Type the number on a tile beside the blank to move it,\n"
            "GOD to let the computer finish, or 0 to quit."
        ),
        epilog="example:\n  fifteen 4 --random --seed 7",
        formatter_class=argparse.RawDescriptionHelpFormatter,
        allow_abbrev=False,
    )
    add = parser.add_argument
    add("d", nargs="?", help="the board's size, from 3 to 9")
    add("--random", action="store_true", help="start from a random board, not the descending one")
    add("--seed", type=int, help="the same seed gives the same random board")
    add("--board", help="start from this board, given as text or a file; d may be left out")
    add("--delay", metavar="SECONDS", type=float, default=0.25, help="pause a move (default 0.25)")
    add("--log", metavar="FILE", nargs="?", const="log.txt", help="write a log (default log.txt)")
    arguments, extra = parser.parse_known_args(argv)
    if extra or (arguments.d is None and arguments.board is None):
        raise _StopError("Usage: fifteen d", _BAD_USAGE)
    arguments.random |= arguments.seed is not None
    if arguments.random and arguments.board is not None:
        parser.error("Give either --board or --random, not both")
    if arguments.board == "-":
        parser.error("Standard input is for the moves, so --board needs text or a file")
    if not 0 <= arguments.delay <= _LONGEST_DELAY:
        parser.error(f"--delay is from 0 to {_LONGEST_DELAY} seconds, not {arguments.delay}")
    return arguments


def _start(arguments: argparse.Namespace) -> Board:
    if arguments.d is not None and not re.fullmatch(r"\+?0{0,9}[3-9]", arguments.d.strip()):
        raise ValueError("Board must be between 3 x 3 and 9 x 9, inclusive.")
    size = int(arguments.d or 0)
    if arguments.board is None:
        return (
            Board.random(size, seed=arguments.seed) if arguments.random else Board.descending(size)
        )
    board = read_board(arguments.board)
    height, width = board.shape
    if size and (height, width) != (size, size):
        raise ValueError(f"That board is {height} x {width}, but d is {size}. Leave d out.")
    check_solvable(board)
    return board


def _log(arguments: argparse.Namespace, lines: list[str], mode: str = "ab") -> None:
    """Each line reaches the file at once, so the log is whole however the game ends."""
    try:
        if arguments.log is not None:
            check_is_not_input(arguments.log, arguments.board)
            with tidy_path(arguments.log).open(mode) as file:
                file.writelines(f"{line}\n".encode() for line in lines)
    except OSError as error:
        cause = f"Cannot write the log '{arguments.log}': {error.strerror}."
        raise _StopError(cause if error.strerror else str(error), _BAD_LOG) from None


def _play(board: Board, arguments: argparse.Namespace) -> int:
    terminal = Terminal(arguments.delay)
    terminal.clear()
    print("WELCOME TO GAME OF FIFTEEN")
    terminal.pause(beats=4)
    plan: deque[int] = deque()
    complaint = ""
    while True:
        terminal.clear()
        terminal.draw(board)
        _log(arguments, ["|".join(map(str, row)) for row in board.rows])
        if board.is_solved:
            print("ftw!")
            return _WON
        if complaint and terminal.is_screen:
            print(complaint)  # again, since clearing the screen has wiped it
        number = _next_number(board, plan, terminal)
        if number is None:
            print("You left the puzzle unsolved.")
            return _GAVE_UP
        _log(arguments, [number])
        try:
            # Python refuses to convert a number of thousands of digits, which is no tile anyway.
            board, complaint = board.move(int(number[:20])), ""
        except IllegalMoveError as error:
            complaint = f"Illegal move. {error}"
            print("Illegal move.")


def _next_number(board: Board, plan: deque[int], terminal: Terminal) -> str | None:
    """The digits of the next tile, from the player or from GOD. None means stop."""
    while not plan:
        answer = terminal.ask(_PROMPT)
        if answer is None or re.fullmatch(r"[+-]?0+", answer):
            return None
        if re.fullmatch(r"[+-]?[0-9]+", answer):
            return answer.lstrip("+0")
        if answer.lower() == "god":
            plan.extend(solve(board))
        elif answer:
            print("Illegal move.\nType the number on a tile, GOD to finish, or 0 to quit.")
    print(end=_PROMPT)
    terminal.show_answer(str(plan[0]))
    return str(plan.popleft())
