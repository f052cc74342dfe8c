"""The `puzzlelib` and `fifteen` commands: a thin shell over the library."""

import argparse
import io
import os
import sys
from collections.abc import Callable, Sequence
from importlib import import_module

from puzzlecheck.files import is_closed_pipe

from .. import __version__

__all__ = ["fifteen", "main"]

# Each has a module of its name, with `add_arguments` and `run`. Its docstring is the --help.
_COMMANDS = {
    "progress": "show which exercises you have passed",
    "solve": "solve a sliding board",
    "assign": "make a notebook for students from your own exercises",
    "grade": "mark notebooks and projects: your own, or a class's",
    "site": "build the course as a web site that needs no install",
}
_BAD_INPUT = 2
_INTERRUPTED = 130  # a shell's usual statuses: 128 plus the number of the signal
_CLOSED_PIPE = 141


def main(argv: Sequence[str] | None = None) -> int:
    """Run `puzzlelib` and give its exit status."""
    from . import _lab  # only now, since a browser's kernel does not need it

    words = list(sys.argv[1:] if argv is None else argv)
    match words:
        # These two read their own arguments: one has a set protocol, and one passes them on.
        case ["fifteen", *rest]:
            return fifteen(rest)
        case ["lab", *rest]:
            return _politely(lambda: _lab.run(rest))
    parser = argparse.ArgumentParser(
        prog="puzzlelib",
        description="Learn to program through puzzles. Each command has its own --help.",
        epilog="example:\n  puzzlelib lab",
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.add_argument("--version", action="version", version=f"puzzlelib {__version__}")
    commands = parser.add_subparsers(title="commands", metavar="COMMAND")
    commands.add_parser("lab", help="open the course in JupyterLab")
    commands.add_parser("fifteen", help="play the Game of Fifteen in the terminal")
    for name, summary in _COMMANDS.items():
        module = import_module(f"._{name}", __name__)
        command = commands.add_parser(
            name, help=summary, description=module.__doc__, formatter_class=parser.formatter_class
        )
        module.add_arguments(command)
        command.set_defaults(run=module.run)
    if not words:
        parser.print_help()
        return 0
    arguments = parser.parse_args(words)
    return _politely(lambda: arguments.run(arguments))


def fifteen(argv: Sequence[str] | None = None) -> int:
    """Run `fifteen` and give its exit status."""
    from . import _fifteen

    return _politely(lambda: _fifteen.run(sys.argv[1:] if argv is None else argv))


def _politely(command: Callable[[], int]) -> int:
    """Run a command so that nothing a user does ends in a traceback."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")  # not every console has every character
    try:
        status = command()
        sys.stdout.flush()
        return status
    except KeyboardInterrupt:
        print(file=sys.stderr)
        return _INTERRUPTED
    except (ValueError, OSError) as error:
        if is_closed_pipe(error):
            # Python flushes once more as it exits, and would complain of the same pipe.
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
            return _CLOSED_PIPE
        print(error, file=sys.stderr)
        return _BAD_INPUT
