"""Try puzzlelib on other Pythons, libraries, browsers and systems, from Linux.

    python tools/check_platforms.py CHECK ... [-- TESTS AND OPTIONS FOR PYTEST]

docs/platforms.md lists the checks. Each installs what it needs in a temporary folder.
"""

import argparse
import os
import runpy
import shutil
import subprocess
import sys
import tempfile
import tomllib
from collections.abc import Callable, Sequence
from itertools import product
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
UV = (shutil.which("uv", path=Path(sys.executable).parent) or "uv", "--quiet")
PYTHONS = ("3.11", "3.12", "3.13", "3.14", "3.15")
SYSTEMS = ("manylinux_2_28", "apple-darwin", "pc-windows-msvc")
COLAB_PYTHON, WINDOWS_PYTHON = "3.13", "3.12"
COLAB_LIBRARIES = "--requirement=tools/colab.txt"
PINS = "--constraint=constraints.txt"

LIBRARIES = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]["dependencies"]
WITHOUT_NUMBA = [name for name in LIBRARIES if not name.startswith("numba")]
TEST_TOOLS = ("hypothesis", "pytest-timeout", "pytest-xdist", "resvg-py")

CHECKER = [
    f"tests/puzzlecheck/test_{name}.py"
    for name in ("guard", "exercise_engine", "cards", "declaring")
]
WIDGETS = ["tests/puzzlelib/widgets/test_frames.py", "tests/puzzlelib/widgets/test_play.py"]
PLAYING = "tests/browser/test_playing_in_lab.py::test_"
SURVIVING = "tests/browser/test_surviving_in_lab.py::test_"
# Every browser can be driven along this. Some other tests need Chromium's own protocol.
MAIN_PATH = [
    f"{PLAYING}a_3x3_is_won_by_clicks_and_2048_is_played",
    f"{PLAYING}200_fast_keys_reach_the_game_in_order_and_leave_the_notebook_alone",
    f"{PLAYING}sound_really_renders",
    f"{SURVIVING}uploads_reload_restart_and_resume",
    f"{SURVIVING}the_button_view_takes_an_upload_and_keeps_its_time_over_a_reload",
    "tests/browser/test_exercises_in_lab.py",
]
# This one finds a slider by its role, which a slider of ipywidgets 7 lacks.
HINTS = f"{PLAYING}hint_solve_stop_and_autoplay"


def run(*command: object, **variables: str) -> None:
    words = list(map(str, command))
    subprocess.run(
        words, cwd=ROOT, env=os.environ | variables, stdin=subprocess.DEVNULL, check=True
    )


def from_conda_forge(folder: Path, *packages: str) -> Path:
    tool = next(filter(shutil.which, ("micromamba", "mamba", "conda")), None)
    if tool is None:
        sys.exit(f"This check needs micromamba or conda, to install {packages[0]}.")
    run(tool, "create", "-qy", "-p", folder, "--override-channels", "-c", "conda-forge", *packages)
    return folder


def find_python(version: str, scratch: Path) -> object:
    """The one on PATH if it runs, which one of pyenv's may not, or else conda-forge's."""
    found = shutil.which(f"python{version}")
    if found and subprocess.run([found, "-V"], capture_output=True).returncode == 0:
        return found
    return from_conda_forge(scratch / "python", f"python={version}") / "bin/python"


def install(python: object, *packages: str) -> None:
    run(*UV, "pip", "install", f"--python={python}", "--only-binary=:all:", *packages)


def environment(base: object, scratch: Path, *packages: str) -> Path:
    """The Python of a new environment with these packages."""
    run(*UV, "venv", f"--python={base}", scratch / "venv")
    install(scratch / "venv/bin/python", *packages, *TEST_TOOLS)
    return scratch / "venv/bin/python"


def test(python: Path, tests: Sequence[str], **variables: str) -> None:
    path = f"{python.parent}{os.pathsep}{os.environ['PATH']}"
    run(python, "-m", "pytest", "-q", *tests, PATH=path, PYTHONPATH=str(ROOT), **variables)


def newest(scratch: Path, tests: list[str]) -> None:
    """The checker on the newest Python."""
    test(environment(find_python(PYTHONS[-1], scratch), scratch, *WITHOUT_NUMBA), tests or CHECKER)


def oldest(scratch: Path, tests: list[str]) -> None:
    """The widgets on the oldest libraries."""
    libraries = [*WITHOUT_NUMBA, "--constraint=tools/colab.txt"]
    test(environment(sys.executable, scratch, *libraries), tests or WIDGETS)


def wheels(scratch: Path, _tests: list[str]) -> None:
    """One of start.py's attempts finds all that it needs, on every Python and system."""
    attempts = runpy.run_path(str(ROOT / "start.py"))["ATTEMPTS"]
    for python, system, chip in product(PYTHONS, SYSTEMS, ("x86_64", "aarch64")):
        where = [f"--python-version={python}.99", f"--python-platform={chip}-{system}"]
        for options in attempts:
            command = [*UV, "pip", "compile", "pyproject.toml", *where, *options]
            result = subprocess.run(command, cwd=ROOT, capture_output=True, text=True)
            if result.returncode == 0:
                print(python, f"{chip}-{system}", *options, flush=True)
                break
        else:
            sys.exit(f"Python {python} on {chip}-{system}: {result.stderr}")


def colab(scratch: Path, tests: list[str]) -> None:
    """pip leaves Colab's libraries alone, and the solvers, lessons and boards work with them."""
    base = find_python(COLAB_PYTHON, scratch)
    python = environment(base, scratch, COLAB_LIBRARIES, "pip", "playwright")
    freeze: list[str | Path] = [python, "-m", "pip", "freeze"]
    before = set(subprocess.check_output(freeze, text=True).splitlines())
    run(python, "-m", "pip", "install", "--quiet", ROOT, PYTHONPATH="")
    if changed := before - set(subprocess.check_output(freeze, text=True).splitlines()):
        sys.exit(f"Installing replaced {', '.join(sorted(changed))}.")
    # Colab draws widgets itself. JupyterLab needs this to draw those of ipywidgets 7.
    install(python, "--no-deps", "jupyterlab_widgets<2")
    usual = ["tests/puzzlelib", "notebooks", *MAIN_PATH]
    test(python, tests or usual, PUZZLELIB_REQUIRE_BROWSER="1")


def no_numba(scratch: Path, tests: list[str]) -> None:
    """The lessons run, and can be interrupted, where numba has no build."""
    python = environment(sys.executable, scratch, PINS, *WITHOUT_NUMBA)
    test(python, tests or ["notebooks", "tests/puzzlelib/test_interrupting.py"])


def firefox(scratch: Path, tests: list[str]) -> None:
    """The boards in Firefox."""
    browser = from_conda_forge(scratch / "firefox", "firefox") / "bin/firefox"
    python = environment(sys.executable, scratch, PINS, *LIBRARIES)
    install(python, "playwright==1.62.0")  # the pinned one sends a command that Firefox 157 lacks
    test(python, tests or [*MAIN_PATH, HINTS], PUZZLELIB_FIREFOX=str(browser))


def wine(scratch: Path, tests: list[str]) -> None:
    """The tests and the lessons on Windows' Python."""
    if not shutil.which("wine"):
        sys.exit("This check needs Wine, as from: sudo apt install wine wine64")
    folder = from_conda_forge(scratch / "python", f"python={WINDOWS_PYTHON}", "--platform=win-64")
    place = [f"--target={folder}/Lib/site-packages", f"--python-version={WINDOWS_PYTHON}"]
    place.append("--python-platform=x86_64-pc-windows-msvc")
    install(sys.executable, *place, PINS, *LIBRARIES, *TEST_TOOLS)
    # Wine 8 lacks what these three ask of Windows.
    install(sys.executable, *place, "--no-deps", "rpds-py==0.18.0")
    (folder / "DLLs/_wmi.pyd").unlink()
    copying = folder / "Lib/shutil.py"
    copying.write_bytes(copying.read_bytes().replace(b'"CopyFile2"', b'"absent"'))
    variables = {
        "WINEPREFIX": str(scratch / "wine"),
        "WINEDLLOVERRIDES": "ucrtbase=n,b;mscoree=;mshtml=;winedbg.exe=d",
        "WINEDEBUG": "-all",
        "PYTHONPATH": f"Z:{ROOT}",
    }
    run("wine", "winecfg", "-v", "win10", **variables)
    pytest = ["-m", "pytest", "-q", "--ignore=tests/browser"]
    # Python under Wine can write to a pipe, but does not start if its output goes to a file.
    piped = ["bash", "-o", "pipefail", "-c", 'wine "$@" 2>&1 | cat', "wine"]
    run(*piped, folder / "python.exe", *pytest, *tests, **variables)


CHECKS: dict[str, Callable[[Path, list[str]], None]] = {
    check.__name__.replace("_", "-"): check
    for check in (newest, oldest, wheels, colab, no_numba, firefox, wine)
}


def main(words: list[str]) -> int:
    split = [*words, "--"].index("--")
    parser = argparse.ArgumentParser(usage=__doc__)
    parser.add_argument("checks", nargs="+", choices=CHECKS)
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # or each kernel compiles the libraries afresh
    failed = []
    for name in parser.parse_args(words[:split]).checks:
        print(f"{name}: {CHECKS[name].__doc__}", flush=True)
        with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
            try:
                CHECKS[name](Path(scratch), words[split + 1 :])
            except subprocess.CalledProcessError:
                failed.append(name)
    if failed:
        print(f"Failed: {', '.join(failed)}.", file=sys.stderr)
    return len(failed)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
