"""Write a notebook with each exercise's task, a starter and a check. It holds the public cases
and the hints, and no solution or hidden case. Mark it with `puzzlelib grade --exercises FILE`.

example:
  puzzlelib assign mine.py --to handout
"""

import argparse

from puzzlecheck.files import tidy_path


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("file", metavar="FILE", type=tidy_path, help="a .py file that declares them")
    add(
        "--to",
        metavar="FOLDER",
        type=tidy_path,
        default="handout",
        help="where the notebook goes (default: %(default)s)",
    )


def run(arguments: argparse.Namespace) -> int:
    from puzzlecheck.assigning import assign

    from .. import exercises  # noqa: F401 - it tells the checker of the course

    print(f"Give your students {assign(arguments.file, arguments.to)}, and keep {arguments.file}.")
    return 0
