"""`puzzlelib grade`: mark returned notebooks."""

import argparse
import contextlib
import math
import os
import sys
from typing import Any

from .._support.checks import whole_number
from .._support.files import tidy_path

_MOST_JOBS = 8  # by default: each kernel takes memory, and a shared server has other users
_MOST_SECONDS = 86_400


def add_command(commands: Any) -> None:
    """Add `grade` to the subcommands."""
    parser = commands.add_parser(
        "grade",
        help="mark the exercises in notebooks: your own, or a class's",
        description=(
            "Mark the exercises in notebooks: your own before you hand it in, or a class's.\n"
            "The notebooks are never changed.\n\n"
            "This runs the code in them with your permissions, and is no sandbox.\n"
            "Any student can see an answer with .solution(), and a copy of it earns the mark."
        ),
        epilog=(
            "examples:\n  puzzlelib grade 08_one_dimensional_merge.ipynb\n"
            "  puzzlelib grade handed-in --csv marks.csv"
        ),
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    add = parser.add_argument
    add("paths", metavar="PATH", nargs="+", help="a notebook, or a folder to search")
    add("--csv", metavar="FILE", help="write the marks here, one row for each notebook")
    add("--lesson", help="mark every notebook as this lesson, such as 8")
    add("--seed", type=int, default=0, help="chooses the random cases (default: %(default)s)")
    add(
        "--timeout",
        metavar="SECONDS",
        type=float,
        default=20,
        help="how long each statement of a cell may compute (default: %(default)s)",
    )
    add(
        "--jobs",
        metavar="N",
        type=int,
        default=min(os.cpu_count() or 1, _MOST_JOBS),
        help=f"notebooks to run at once (default: one a core, up to {_MOST_JOBS})",
    )
    parser.set_defaults(run=run)


def run(arguments: argparse.Namespace) -> int:
    """Mark the notebooks. The status is 0 whatever the marks are."""
    from tqdm import tqdm

    from ..exercises._grading._finding import find_files
    from ..exercises._grading._marking import grade
    from ..exercises._grading._marks import Marks, Settings
    from ..exercises._grading._reading import find_lesson, read_submission
    from ..exercises._grading._report import report
    from ..exercises._grading._sheet import open_sheet

    if math.isnan(arguments.timeout) or arguments.timeout <= 0:
        raise ValueError(f"--timeout must be more than 0 seconds, not {arguments.timeout:g}.")
    jobs = whole_number(arguments.jobs, "--jobs", least=1)
    lesson = None if arguments.lesson is None else find_lesson(arguments.lesson)
    csv = None if arguments.csv is None else tidy_path(arguments.csv)
    files, left_out = find_files(arguments.paths, csv)
    submissions = [read_submission(name, path, lesson) for name, path in files.items()]
    marks: list[Marks] = []
    with contextlib.ExitStack() as stack:
        sheet = stack.enter_context(open_sheet(csv, submissions)) if csv else None
        print("Running the notebooks' code with your permissions: no sandbox.", file=sys.stderr)
        bar = stack.enter_context(tqdm(total=len(files), unit="notebook", disable=None))

        def finished(row: Marks) -> None:
            marks.append(row)
            if sheet:
                sheet.write(marks)
            bar.update()

        in_full = not csv or len(files) == 1
        settings = Settings(arguments.seed, min(arguments.timeout, _MOST_SECONDS), in_full)
        try:
            grade(submissions, finished, settings, jobs=jobs)
        except KeyboardInterrupt:
            bar.close()
            kept = f" Their marks are in {csv}." if csv and marks else ""
            print(f"\nStopped after {len(marks)} of {len(files)}.{kept}", end="", file=sys.stderr)
            if not csv:
                print(report(marks, [], in_full=True))
            raise
    print(report(marks, left_out, in_full=in_full))
    if csv:
        print(f"\nThe marks are in {csv}.")
    return 0
