"""`puzzlelib lab`: copy the lessons to a working folder, and open JupyterLab on the first."""

import argparse
import os
import sys
from collections.abc import Sequence
from pathlib import Path

from .._support.files import tidy_path, write_atomically
from .._support.folders import PACKAGE, lessons_folder

_DEFAULT_FOLDER = "my-lessons"
_FIRST_LESSON = "00_play.ipynb"
# JupyterLab 4.6 handles widget messages on a second thread, where they can overtake each other
# or spoil a plot. This folder holds the setting that turns that off.
_LAB_SETTINGS = PACKAGE / "cli" / "jupyter"
_OWN_OPTIONS = ("-h", "--help", "--copy-only")
_FLAGS_WITHOUT_VALUE = (*_OWN_OPTIONS, "--no-browser", "--allow-root", "--debug")


def run(argv: Sequence[str]) -> int:
    """Copy what is missing, then run JupyterLab until it is shut down."""
    parser = argparse.ArgumentParser(
        prog="puzzlelib lab",
        usage="puzzlelib lab [FOLDER] [--copy-only] [JUPYTERLAB OPTIONS]",
        description=(
            "Copy the lessons to a folder and open the first in JupyterLab. A file that is\n"
            "already there is never changed: rename or delete one to get a fresh copy."
        ),
        epilog="example:\n  puzzlelib lab ~/puzzles --port 9000",
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    add = parser.add_argument
    add("folder", metavar="FOLDER", nargs="?", default=_DEFAULT_FOLDER, help="default: %(default)s")
    add("--copy-only", action="store_true", help="do not start JupyterLab")
    ours, for_jupyter = _split(argv)
    arguments = parser.parse_args(ours)
    folder = tidy_path(arguments.folder).absolute()
    copied = _copy_lessons(folder)
    print(f"Your lessons are in {folder} ({copied} newly copied).", flush=True)
    if not arguments.copy_only:
        _launch(folder, for_jupyter)
    return 0


def _split(argv: Sequence[str]) -> tuple[list[str], list[str]]:
    """Our arguments and JupyterLab's. The 9000 in `--port 9000` is not a folder."""
    ours: list[str] = []
    theirs: list[str] = []
    wants_value = False
    for word in argv:
        is_option = word.startswith("-")
        is_ours = word in _OWN_OPTIONS or not (is_option or wants_value)
        (ours if is_ours else theirs).append(word)
        wants_value = is_option and "=" not in word and word not in _FLAGS_WITHOUT_VALUE
    return ours, theirs


def _copy_lessons(folder: Path) -> int:
    source = lessons_folder()
    if not (source / _FIRST_LESSON).is_file():
        raise FileNotFoundError("This copy of puzzlelib has no lessons. Install it again.")
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise OSError(f"Cannot use '{folder}' as a folder: {error.strerror}.") from None
    originals = [*source.glob("*.ipynb"), source / "nbval.cfg"]
    missing = [path for path in originals if not os.path.lexists(folder / path.name)]
    for path in missing:
        write_atomically(folder / path.name, path.read_bytes())
    return sum(path.suffix == ".ipynb" for path in missing)


def _launch(folder: Path, options: list[str]) -> None:
    settings = [os.environ.get("JUPYTER_CONFIG_PATH"), str(_LAB_SETTINGS)]
    os.environ["JUPYTER_CONFIG_PATH"] = os.pathsep.join(filter(None, settings))
    if hasattr(os, "geteuid") and os.geteuid() == 0 and "--allow-root" not in options:
        # Root is the only user in many containers, and Jupyter would refuse to start.
        print("You are root, so the notebooks' code will run as root too.", file=sys.stderr)
        options = ["--allow-root", *options]
    if not any("default_url" in option for option in options):
        options = [f"--LabApp.default_url=/lab/tree/{_FIRST_LESSON}", *options]
    os.chdir(folder)
    from jupyterlab.labapp import LabApp

    LabApp.launch_instance(argv=options)  # type: ignore[no-untyped-call]
