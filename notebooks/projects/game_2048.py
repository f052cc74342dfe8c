# puzzlelib project: game_2048
"""2048, as a program of your own that runs in a terminal.

You need lessons 7, 8 and 9. Time: about 90 minutes.

WRITE IT
    1. Copy in your functions from those lessons, and take the my_ off their names. Bring any
       helper that they use, such as pick. This file must run with Python alone, so it may not
       import puzzlelib.
    2. Write draw, which is much like the one in lesson 6.
    3. Write play, the game loop. Its docstring says what it must do.

RUN IT AND CHECK IT
    Save this file. In JupyterLab choose File > New > Terminal, and go to this file's folder,
    with `cd projects` if you are not there yet. The first line plays, the second plays a short
    game that is won at 64, and the third checks:

        python game_2048.py
        python game_2048.py 64
        puzzlelib grade game_2048.py

    (On some computers, python is called python3.)
    Check as often as you like. It tries each function, and then plays whole games. If the
    terminal cannot find puzzlelib, run `!puzzlelib grade game_2048.py` in a notebook beside it.

PLAY IT ON THE LIVE BOARD
    Make a notebook in this folder, and run this cell. Run it again whenever you save a change.
    (%run -n reads your functions, and does not start the terminal game.)

        %run -n game_2048.py
        from puzzlelib.widgets import play_with
        dice = random.Random()
        start = spawn_tile(spawn_tile([[0] * 4 for row in range(4)], dice), dice)
        play_with(start, lambda rows, direction: take_turn(rows, direction, dice), kind="2048")
"""

import random
import sys

DIRECTIONS = ("left", "up", "right", "down")
KEYS = {"w": "up", "a": "left", "s": "down", "d": "right"}


def traversal(direction, shape):
    """The cells of each line, starting at the wall that the tiles travel to. (Lesson 7)"""
    ...


def merge_line(line):
    """The line after its tiles slide and merge towards the start, and the points. (Lesson 8)"""
    ...


def swipe(rows, direction):
    """New rows after a move in this direction, and the points scored. (Lesson 8)"""
    ...


def free_cells(rows):
    """The (row, col) of each empty cell, in reading order. (Lesson 9)"""
    ...


def spawn_tile(rows, dice):
    """New rows, with a 2 or a 4 in a random empty cell. (Lesson 9)"""
    ...


def is_game_over(rows):
    """Is there no move that changes the grid? (Lesson 9)"""
    ...


def take_turn(rows, direction, dice):
    """New rows and points after a move and a new tile, or None if nothing moves. (Lesson 9)"""
    ...


def draw(rows):
    """The grid as one string, with a line for each row and a dot for an empty cell.

    Leave space between the cells, and line the columns up on the right, for tiles up to 65536:

        2     .  1024
        .    16     4
    """
    ...


def play(goal, dice):
    """Play one game on a 4×4 grid that starts with two tiles, with print and input.

    Print the grid and a line such as `Score: 12` at the start and after every move, even the last.
    Return True as soon as there is a tile of goal or more. If there is not, and no move is left,
    return False. Until then, ask for one key at a time:
    - q gives up, so return False.
    - w, a, s or d takes a turn, if that move changes the grid.
    - Anything else, even an empty line, changes nothing. Say so, and ask again.
    """
    ...


# The rest is done for you. A program ends with an exit status, a number that other programs
# can read. By custom 0 means success, so here it is 0 only if the goal was reached.


def main():
    """Read the goal and the seed from the command, play, and give the exit status."""
    words = sys.argv[1:] or ["2048"]  # the words after `python game_2048.py`
    if len(words) > 2 or not words[0].isdecimal():
        print("Give the tile that wins, and a seed if you like, as in: python game_2048.py 64 7")
        return 2
    seed = words[1] if len(words) == 2 else None
    try:
        reached = play(int(words[0]), random.Random(seed))
    except (EOFError, KeyboardInterrupt):  # the input ran out, or the player pressed Ctrl+C
        print()
        return 1
    if reached is None:
        print("play has not returned True or False. Is it written yet?")
    return 0 if reached else 1


if __name__ == "__main__":  # true when this file is run as a program, and not just read
    sys.exit(main())
