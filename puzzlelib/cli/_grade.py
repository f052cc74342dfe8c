"""Mark the exercises in notebooks and Python files: your own before you hand in, or a class's.
The files are never changed. Their code runs confined to a scratch folder.

A lesson shows its answers with .solution(). For credit, see `puzzlelib assign`.

examples:
  puzzlelib grade 08_one_dimensional_merge.ipynb
  puzzlelib grade fifteen.py
  puzzlelib grade handed-in --csv marks.csv
  puzzlelib grade hand-ins.zip --exercises mine.py --report class.html
  puzzlelib grade submissions.zip --gradebook export.csv --column "Lab 8" --feedback returned
"""

import argparse
import contextlib
import functools
import os
import re
import signal
import threading
from collections.abc import Iterator
from typing import Any

from puzzlecheck.files import tidy_path

from .._support.checks import whole_number
from .._support.folders import cache_folder
from ..game2048 import Grid
from ..sliding import Board

_MOST_JOBS = 8  # by default: each process takes memory, and a shared server has other users


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "paths", metavar="PATH", nargs="+", help="a notebook, a .py file, a folder or a zip file"
    )
    add = parser.add_argument_group("what counts").add_argument
    add(
        "--exercises",
        metavar="FILE",
        type=tidy_path,
        action="append",
        default=[],
        help="a .py file that declares exercises of your own",
    )
    add(
        "--only",
        metavar="NAMES",
        action="append",
        default=[],
        help="the exercises, lessons or projects that count, such as slide_line,merge_line or 7,8",
    )
    add("--lesson", help="mark every notebook as this lesson, such as 8")
    add = parser.add_argument_group("what is written").add_argument
    add("--csv", metavar="FILE", type=tidy_path, help="the marks, one row for each file")
    add(
        "--gradebook",
        metavar="FILE",
        type=tidy_path,
        help="Canvas's or Moodle's export. A copy with the marks is written beside it",
    )
    add("--column", metavar="HEADING", help="the gradebook's column to fill")
    add(
        "--feedback",
        metavar="FOLDER",
        type=tidy_path,
        help="a page for each student, and a zip file of them for your site",
    )
    add("--report", metavar="FILE", type=tidy_path, help="a web page on the class, for you alone")
    add = parser.add_argument_group("how it is run").add_argument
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
        help=f"files to run at once (default: one a core, up to {_MOST_JOBS})",
    )


def run(arguments: argparse.Namespace) -> int:
    """Mark the files. The status is 0 whatever the marks are."""
    from puzzlecheck.grading.run import Request, mark

    from .. import exercises  # noqa: F401 - it tells the checker of the course

    if not arguments.timeout > 0:
        raise ValueError(f"--timeout must be more than 0 seconds, not {arguments.timeout:g}.")
    if arguments.column is not None and not arguments.gradebook:
        raise ValueError("--column needs --gradebook, with the file that your site exported.")
    whole_number(arguments.jobs, "--jobs", least=1)
    options = {name: value for name, value in vars(arguments).items() if name != "run"}
    options |= {
        "home_variables": ["PUZZLELIB_HOME"],
        "caches": {"PUZZLELIB_CACHE": str(cache_folder().absolute())},
        "fill_caches": _fill_caches,
    }
    with _ending_as_by_ctrl_c():
        mark(Request(**options))
    return 0


def _fill_caches(code: str) -> None:
    """A hand-in may only read the solvers' cache, so each would compile what is not there yet."""
    for name in {*re.findall(r"(?<!def )\b(solve|best_move)\(", code)}:
        _compile(name)


@functools.cache
def _compile(name: str) -> None:
    from ..solvers import best_move, solve

    if name == "solve":
        solve(Board.random(4, seed=1))
    else:
        best_move(Grid.random(seed=1))


@contextlib.contextmanager
def _ending_as_by_ctrl_c() -> Iterator[None]:
    """So that `kill`, or a closed terminal, leaves no process or scratch folder behind."""
    with contextlib.ExitStack() as stack:

        def handle(number: int, handler: Any) -> None:
            stack.callback(signal.signal, number, signal.signal(number, handler))

        if threading.current_thread() is threading.main_thread():
            handle(signal.SIGINT, signal.default_int_handler)  # a background job ignores it
            for number in (signal.SIGTERM, getattr(signal, "SIGHUP", signal.SIGTERM)):
                if signal.getsignal(number) is signal.SIG_DFL:  # but not under nohup
                    handle(number, lambda *_: signal.raise_signal(signal.SIGINT))
        yield
