#!/usr/bin/env python3
"""Set up puzzlelib in .venv if need be, then start it.

python3 start.py [FOLDER] [OPTIONS]    open the course in JupyterLab
python3 start.py test [OPTIONS]        run every test; the options go to pytest
python3 start.py refresh [LESSON ...]  run the lessons and save their outputs
python3 start.py COMMAND --help        COMMAND is lab, fifteen, solve or grade
"""

import hashlib
import os
import signal
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
STAMP = VENV / "installed.txt"  # written last, so an interrupted install is noticed
COMMANDS = ("lab", "fifteen", "solve", "grade", "--version")


def set_up(extras: str) -> None:
    """Install the pinned dependencies, unless they are there already."""
    recipe = b"".join((ROOT / name).read_bytes() for name in ("pyproject.toml", "constraints.txt"))
    wanted = hashlib.sha256(recipe + os.fsencode(ROOT)).hexdigest()
    installed = STAMP.read_text() if STAMP.exists() and PYTHON.exists() else ""
    if installed in (wanted + extras, wanted + "[dev]"):
        return
    # Progress goes to standard error, so that a first `solve ... | fifteen` pipes only moves.
    print("Setting up .venv. This takes a few minutes, once.", file=sys.stderr, flush=True)
    STAMP.unlink(missing_ok=True)
    if not installed.startswith(wanted):
        venv.create(VENV, clear=True, with_pip=True, symlinks=os.name != "nt")
    install = [
        "-m",
        "pip",
        "install",
        "--constraint",
        "constraints.txt",
        "--editable",
        f".{extras}",
    ]
    subprocess.run(
        [PYTHON, *install], cwd=ROOT, stdin=subprocess.DEVNULL, stdout=sys.stderr, check=True
    )
    STAMP.write_text(wanted + extras)


def main(arguments: "list[str]") -> int:
    """Run what the arguments ask for, and give its exit status."""
    first, rest = (arguments[0] if arguments else ""), arguments[1:]
    if first in ("-h", "--help"):
        print(__doc__)
        return 0
    try:
        set_up("[dev]" if first in ("test", "refresh") else "")
    except (subprocess.CalledProcessError, OSError) as error:
        sys.exit(
            f"The set-up failed: {error}\nCheck your internet connection and run this again. "
            "On Debian or Ubuntu, you may first need: sudo apt install python3-venv"
        )
    except KeyboardInterrupt:
        sys.exit("The set-up was stopped. Run this again to finish it.")
    if first in ("", "test") or first.startswith("-"):
        os.chdir(ROOT)  # so that my-lessons is the same folder wherever this is run from
    if first == "test":
        command = ["-m", "pytest", "--numprocesses=auto", "--maxprocesses=4", *rest]
    elif first == "refresh":
        command = [str(ROOT / "tools" / "refresh_lessons.py"), *rest]
    else:
        command = ["-m", "puzzlelib", *([] if first in COMMANDS else ["lab"]), *arguments]
    os.environ["PATH"] = f"{PYTHON.parent}{os.pathsep}{os.environ.get('PATH', '')}"
    if os.name != "nt":
        os.execv(PYTHON, [str(PYTHON), *command])
    signal.signal(signal.SIGINT, lambda *_: None)  # Ctrl-C is for the program that we start
    return subprocess.call([PYTHON, *command])


if __name__ == "__main__":
    if sys.version_info < (3, 11):  # noqa: UP036 (this script must greet an older Python too)
        sys.exit(f"puzzlelib needs Python 3.11 or newer, and this is {sys.version.split()[0]}.")
    sys.exit(main(sys.argv[1:]))
