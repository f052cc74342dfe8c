"""`puzzlelib lab`: copy the lessons to a working folder, and open JupyterLab on the first."""

import argparse
import os
import sys
import sysconfig
from collections.abc import Sequence
from pathlib import Path

from puzzlecheck.files import tidy_path

from .._support.folders import PACKAGE, lessons_folder
from ._handing_out import DEFAULT_FOLDER, copy_missing, learners_folder, outdated, update

# JupyterLab 4.6 handles widget messages on a second thread, where they can overtake each other
# or spoil a plot. This folder's settings turn that off, and the news that would cover a board.
_LAB_SETTINGS = PACKAGE / "cli" / "jupyter"
FOLDER_HELP = f"default: the folder of lessons that you are in, or else {DEFAULT_FOLDER}"
_OWN_OPTIONS = ("-h", "--help", "--copy-only", "--update")
_FLAGS_WITHOUT_VALUE = (*_OWN_OPTIONS, "--no-browser", "--allow-root", "--debug")


def run(argv: Sequence[str]) -> int:
    """Copy what is missing, then run JupyterLab until it is shut down."""
    parser = argparse.ArgumentParser(
        prog="puzzlelib lab",
        usage="puzzlelib lab [FOLDER] [--update] [--copy-only] [JUPYTERLAB OPTIONS]",
        description=(
            "Copy the lessons to a folder and open the first in JupyterLab. A file that is\n"
            "already there changes only with --update. Rename one to get a fresh copy."
        ),
        epilog="example:\n  puzzlelib lab ~/puzzles --port 9000",
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    add = parser.add_argument
    add("folder", metavar="FOLDER", nargs="?", help=FOLDER_HELP)
    add("--update", action="store_true", help="bring in newer editions, keeping your work")
    add("--copy-only", action="store_true", help="do not start JupyterLab")
    ours, for_jupyter = _split(argv)
    arguments = parser.parse_args(ours)
    folder = tidy_path(arguments.folder or learners_folder()).absolute()
    _hand_out(folder, updates=arguments.update)
    if arguments.copy_only:
        return 0
    if address := _running_in(folder):
        print(f"JupyterLab is already running there: {address}")
    else:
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


def _hand_out(folder: Path, *, updates: bool) -> None:
    print(f"Your lessons are in {folder} ({copy_missing(folder)} newly copied).")
    problems: list[str] = []
    old = list(outdated(folder, lessons_folder(), problems))
    if updates:
        for path in old:
            kept = update(path, lessons_folder()).relative_to(folder)
            print(f"Updated {path.name}, with your work in it. The old file is {kept}.")
        if old:
            print("If one of them is open, choose File > Reload Notebook from Disk in it.")
        elif not problems:
            print("Every lesson is the newest edition.")
    elif old:
        numbers = ", ".join(path.name.partition("_")[0] for path in old)
        print(
            f"There is a newer edition of lesson{'s' * (len(old) > 1)} {numbers}. Nothing was "
            "changed.\nTo bring it in, run this command again with --update. Your work is kept."
        )
    for problem in problems:
        print(problem, file=sys.stderr)
    sys.stdout.flush()


def _running_in(folder: Path) -> str | None:
    """The address of a server on this folder, or of the one round it whose terminal we are in."""
    from jupyter_server.serverapp import list_running_servers

    for server in list_running_servers():
        root = Path(server["root_dir"]).resolve()
        is_ours = server["url"] == os.environ.get("JUPYTER_SERVER_URL")
        if root == folder.resolve() or (is_ours and root in folder.resolve().parents):
            return f"{server['url']}lab?token={server['token']}"
    return None


def _launch(folder: Path, options: list[str]) -> None:
    settings = [os.environ.get("JUPYTER_CONFIG_PATH"), str(_LAB_SETTINGS)]
    os.environ["JUPYTER_CONFIG_PATH"] = os.pathsep.join(filter(None, settings))
    if hasattr(os, "geteuid") and os.geteuid() == 0 and "--allow-root" not in options:
        # Root is the only user in many containers, and Jupyter would refuse to start.
        print("You are root, so the notebooks' code will run as root too.", file=sys.stderr)
        options = ["--allow-root", *options]
    if not any("default_url" in option for option in options):
        first_lesson = min(lessons_folder().glob("*.ipynb")).name
        options = [f"--LabApp.default_url=/lab/tree/{first_lesson}", *options]
    os.environ["PATH"] = os.pathsep.join([sysconfig.get_path("scripts"), *os.get_exec_path()])
    if os.name != "nt" and not any("terminado_settings" in option for option in options):
        # Away from a terminal Jupyter would start a login shell, which forgets our PATH.
        shell = {"shell_command": [os.environ.get("SHELL") or "sh"]}
        options = [f"--ServerApp.terminado_settings={shell!r}", *options]
    os.environ["PUZZLELIB_FOLDER"] = str(folder)  # for commands in its terminals
    os.chdir(folder)
    from jupyterlab.labapp import LabApp

    LabApp.launch_instance(argv=options)  # type: ignore[no-untyped-call]
