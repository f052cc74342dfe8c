"""Set up puzzlelib in .venv if need be, then start it.

python3 start.py [FOLDER] [OPTIONS]    open the course in JupyterLab
python3 start.py test [OPTIONS]        run every test; the options go to pytest
python3 start.py refresh [LESSON ...]  run the lessons and save their outputs
python3 start.py COMMAND --help        lab, progress, fifteen, solve, site, assign or grade
"""

# There is no #! line, because Windows' `py` would follow it to the Microsoft Store's stub.

import contextlib
import hashlib
import os
import re
import shutil
import signal
import sqlite3
import subprocess
import sys
import sysconfig
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
SPARE = ROOT / ".venv-old"  # the one that worked, until its replacement is whole
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
LOCK = ROOT / ".venv-lock"
STAMP = VENV / "installed.txt"  # written last, so an interrupted install is noticed
COMMANDS = ("lab", "progress", "fifteen", "solve", "site", "assign", "grade", "--version")
EXTRAS = {"site": "[site]", "test": "[dev]", "refresh": "[dev]"}  # dev includes site

# Nothing is ever compiled. Each attempt is made if the one before found no wheel for something.
ATTEMPTS = (
    ("--only-binary=:all:", "--constraint=constraints.txt"),
    ("--only-binary=:all:",),
    ("--only-binary=:all:", "--no-binary=pyyaml"),  # it has a plain Python form
)
NO_WHEEL = (
    f"a library has no ready-made build for Python {sys.version.split()[0]} on "
    f"{sysconfig.get_platform()}. pip names it above. Run this with a 64-bit Python 3.13."
)
# What an error says, and what that means. The first to match counts.
CAUSES = {
    "No space left|not enough space|quota exceeded": "the disk is full. It needs 1 GB free.",
    "Long Path|WinError 206": "this folder's path is too long for Windows. Move it to C:\\code.",
    "CERTIFICATE_VERIFY_FAILED": (
        "the download's certificate was refused. Check the computer's date, or try another network."
    ),
    # hatchling is fetched first and suits every computer, so only the network can withhold it.
    r"found for hatchling|Retry\(total=0|Max retries|TimeoutError|ProtocolError|incomplete-down": (
        "the libraries could not be downloaded. Check your internet connection and run this again."
    ),
    "No matching distribution|ResolutionImpossible|requires a different Python": NO_WHEEL,
    "WinError 32|WinError 5.*venv-old": ".venv is in use. Close JupyterLab, and run this again.",
    "Permission denied|Read-only file system|Access is denied|unable to open database": (
        "this folder cannot be written to. Copy it to one of your own, and run this there."
    ),
    "No module named '?ensurepip": (
        "this Python comes without pip. On Debian or Ubuntu: sudo apt install python3-venv"
    ),
}


class SetUpError(Exception):
    """Why the set-up failed and what to do, in words for a beginner."""


def cause_of(report: str, otherwise: str) -> str:
    return next((cause for sign, cause in CAUSES.items() if re.search(sign, report)), otherwise)


def installed() -> str:
    """The stamp of a whole .venv, or nothing."""
    return STAMP.read_text() if STAMP.exists() and PYTHON.exists() else ""


def has(extras: str) -> bool:
    """Is there a whole .venv with these extras?"""
    return bool(installed()) and installed().endswith((extras, "[dev]"))


def set_up(extras: str) -> None:
    """Install the dependencies, unless they are there already."""
    copied = sorted(ROOT.glob("puzzlelib/cli/labextension/**/*.js*"))  # pip copies these
    files = [ROOT / "pyproject.toml", ROOT / "constraints.txt", *copied]
    recipe = b"".join(file.read_bytes() for file in files)
    wanted = hashlib.sha256(recipe + os.fsencode(ROOT)).hexdigest()
    if installed().startswith(wanted) and has(extras):
        return
    if os.pathsep in str(ROOT):
        raise SetUpError(
            f"Python cannot work in a folder with '{os.pathsep}' in its path, and this is {ROOT}. "
            "Rename or move the folder."
        )
    say("Setting up .venv. This takes a few minutes, once.")
    # A second start waits here. SQLite's is the standard library's one lock for every system.
    with contextlib.closing(sqlite3.connect(LOCK, timeout=3600)) as lock:
        lock.execute("BEGIN EXCLUSIVE")
        try:
            keep_the_whole_one()  # in case the last set-up was killed
            if not installed().startswith(wanted):
                make_venv()
            if not has(extras):
                install(extras)
                STAMP.write_text(wanted + extras)
        finally:
            keep_the_whole_one()
            link_package()


def make_venv() -> None:
    """A .venv cannot be built elsewhere and moved in, so the old one steps aside."""
    if installed():
        VENV.rename(SPARE)
    venv.create(VENV, clear=True, symlinks=os.name != "nt")
    failure = run("-m", "ensurepip", "--default-pip")
    if failure:
        raise SetUpError(cause_of(failure, "pip could not be installed. The reason is above."))


def install(extras: str) -> None:
    for options in ATTEMPTS:
        failure = run("-m", "pip", "install", *options, "--editable", f".{extras}")
        if not failure:
            return
        cause = cause_of(failure, "pip stopped, for the reason that it gives above.")
        if cause != NO_WHEEL or options == ATTEMPTS[-1]:
            raise SetUpError(cause)
        say("Not all of those versions are ready-made for this computer. Looking for others.")


def run(*arguments: str) -> str:
    """Run .venv's Python and show what it prints. If it fails, give that text too."""
    lines = []
    with subprocess.Popen(
        [PYTHON, *arguments],
        cwd=ROOT,
        env={**os.environ, "PYTHONUTF8": "1", "PYYAML_FORCE_LIBYAML": "0"},
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
    ) as process:
        for line in process.stdout or ():
            lines.append(line.decode(errors="replace").rstrip())
            say(lines[-1])
    return "\n".join([*lines, f"Exit status {process.returncode}"]) if process.returncode else ""


def keep_the_whole_one() -> None:
    """Delete the old .venv if the new one is whole, and otherwise put it back."""
    if SPARE.exists():
        shutil.rmtree(SPARE if installed() else VENV, ignore_errors=True)
        if not VENV.exists():
            SPARE.rename(VENV)


def link_package() -> None:
    """Point .venv at this folder by `..` alone.

    A full path breaks when the folder moves, and an older Python misreads any accent in it.
    """
    for link in VENV.glob("**/site-packages/*puzzlelib.pth"):
        link.write_text(os.path.relpath(ROOT, link.parent))


def say(text: str) -> None:
    """Progress goes to standard error, so that a first `solve ... | fifteen` pipes only moves."""
    print(text, file=sys.stderr, flush=True)


def prepare(extras: str) -> None:
    """Set up. If that fails, make do with an earlier .venv, or exit with the reason."""
    try:
        set_up(extras)
    except (SetUpError, OSError, sqlite3.Error) as error:
        cause = str(error) if isinstance(error, SetUpError) else cause_of(str(error), str(error))
        if not has(extras):
            sys.exit(f"The set-up failed: {cause}")
        say(f"Going on with the .venv from before. It could not be renewed: {cause}")
    except KeyboardInterrupt:
        sys.exit("The set-up was stopped. Run this again to finish it.")


def main(arguments: "list[str]") -> int:
    """Run what the arguments ask for, and give its exit status."""
    first, rest = (arguments[0] if arguments else ""), arguments[1:]
    if first in ("-h", "--help"):
        print(__doc__)
        return 0
    prepare(EXTRAS.get(first, ""))
    if not first or first.startswith("-"):  # the same, wherever this is run from
        os.environ.setdefault("PUZZLELIB_FOLDER", str(ROOT / "my-lessons"))
    if first == "test":
        os.chdir(ROOT)
        workers = min((os.cpu_count() or 1) + 1, 4)  # the browser's worker spends much time waiting
        command = ["-m", "pytest", f"--numprocesses={workers}", *rest]
    elif first == "refresh":
        command = [str(ROOT / "tools" / "refresh_lessons.py"), *rest]
    else:
        command = ["-Pm", "puzzlelib", *([] if first in COMMANDS else ["lab"]), *arguments]
    os.environ["PATH"] = f"{PYTHON.parent}{os.pathsep}{os.environ.get('PATH', '')}"
    if os.name != "nt":
        os.execv(PYTHON, [str(PYTHON), *command])
    signal.signal(signal.SIGINT, lambda *_: None)  # Ctrl-C is for the program that we start
    return subprocess.call([PYTHON, *command])


if __name__ == "__main__":
    if sys.version_info < (3, 11):  # noqa: UP036 (this script must greet an older Python too)
        sys.exit(f"puzzlelib needs Python 3.11 or newer, and this is {sys.version.split()[0]}.")
    sys.exit(main(sys.argv[1:]))
