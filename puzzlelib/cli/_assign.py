"""`puzzlelib assign`: make a notebook for students from a file of exercises."""

import argparse
from typing import Any

from puzzlecheck.files import tidy_path

_DESCRIPTION = """\
Write a notebook with each exercise's task, a starter and a check. It holds the public cases
and the hints, and no solution or hidden case. Mark it with `puzzlelib grade --exercises FILE`."""


def add_command(commands: Any) -> None:
    """Add `assign` to the subcommands."""
    parser = commands.add_parser(
        "assign",
        help="make a notebook for students from your own exercises",
        description=_DESCRIPTION,
        epilog="example:\n  puzzlelib assign mine.py --to handout",
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.add_argument(
        "file", metavar="FILE", type=tidy_path, help="a .py file that declares them"
    )
    parser.add_argument(
        "--to",
        metavar="FOLDER",
        type=tidy_path,
        default="handout",
        help="where the notebook goes (default: %(default)s)",
    )
    parser.set_defaults(run=run)


def run(arguments: argparse.Namespace) -> int:
    from puzzlecheck.assigning import assign

    from .. import exercises  # noqa: F401 - it tells the checker of the course

    print(f"Give your students {assign(arguments.file, arguments.to)}, and keep {arguments.file}.")
    return 0
