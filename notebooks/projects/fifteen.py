# puzzlelib project: fifteen
"""The Game of Fifteen, as a program of your own that runs in a terminal.

You need lesson 6. Time: about an hour.

WRITE IT
    1. Write find_tile, which the lessons lent you. This file must run with Python alone, so it
       may not import puzzlelib. If your move uses neighbours, bring yours from lesson 3.
    2. Copy in your init, draw, move and won from lesson 6. Take the my_ off their names.
    3. Write play, the game loop. Its docstring says what it must do.

RUN IT AND CHECK IT
    Save this file. In JupyterLab choose File > New > Terminal, and go to this file's folder,
    with `cd projects` if you are not there yet. The first line plays, and the second checks:

        python fifteen.py 3
        puzzlelib grade fifteen.py

    (On some computers, python is called python3.)
    Check as often as you like. It tries each function, and then plays whole games. If the
    terminal cannot find puzzlelib, run `!puzzlelib grade fifteen.py` in a notebook beside it.

PLAY IT ON THE LIVE BOARD
    Make a notebook in this folder, and run this cell. Run it again whenever you save a change.
    (%run -n reads your functions, and does not start the terminal game.)

        %run -n fifteen.py
        from puzzlelib.widgets import play_with
        play_with(init(3), move, kind="sliding", status=lambda rows: "ftw!" if won(rows) else "")
"""

import sys


def find_tile(rows, tile):
    """The (row, col) of a tile that is on the board. find_tile([[1, 2], [0, 3]], 0) is (1, 0)."""
    ...


def init(d):
    """The rows of a d×d board at the start of the game."""
    ...


def draw(rows):
    """The board as text, with a line for each row."""
    ...


def move(rows, tile):
    """New rows after this tile slides into the blank, or None if it cannot."""
    ...


def won(rows):
    """Are the tiles in rising order, with the blank last?"""
    ...


def play(d):
    """Play one game on a d×d board, with print and input.

    Print the board at the start and after every move, even the winning one.
    Return True as soon as it is solved. Until then, ask for one tile at a time:
    - 0 gives up, so return False.
    - A tile that can move is moved.
    - Anything else, even a word or an empty line, changes nothing. Say so, and ask again.
    """
    ...


# The rest is done for you. A program ends with an exit status, a number that other programs
# can read. By custom 0 means success, so here it is 0 only if the board was solved.


def main():
    """Read the size from the command, play, and give the exit status."""
    words = sys.argv[1:] or ["3"]  # the words after `python fifteen.py`
    if len(words) > 1 or words[0] not in ["3", "4", "5", "6", "7", "8", "9"]:
        print("Give one size from 3 to 9, as in: python fifteen.py 4")
        return 2
    try:
        solved = play(int(words[0]))
    except (EOFError, KeyboardInterrupt):  # the input ran out, or the player pressed Ctrl+C
        print()
        return 1
    if solved is None:
        print("play has not returned True or False. Is it written yet?")
    return 0 if solved else 1


if __name__ == "__main__":  # true when this file is run as a program, and not just read
    sys.exit(main())
