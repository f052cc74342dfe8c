"""Show the exercises that your saved lessons have passed, and the next one.

example:
  puzzlelib progress ~/puzzles
"""

import argparse

from puzzlecheck.files import tidy_path

from ._handing_out import learners_folder
from ._lab import FOLDER_HELP


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("folder", metavar="FOLDER", nargs="?", help=FOLDER_HELP)


def run(arguments: argparse.Namespace) -> int:
    from ..exercises import progress

    default = learners_folder() if learners_folder().is_dir() else "."
    folder = tidy_path(arguments.folder or default)
    if folder.is_dir() and not any(folder.glob("*.ipynb")):
        raise ValueError(
            f"There are no lessons in '{folder.absolute()}'. Give the folder that holds yours, "
            "or run `puzzlelib lab` to get them."
        )
    print(progress(folder))
    return 0
