"""Prove that an installed puzzlelib works outside the checkout: lessons run and boards play.

    python tests/browser/check_install.py wheel          build a wheel and install it afresh
    python tests/browser/check_install.py git            the same through pip install git+file://
    python tests/browser/check_install.py BIN_FOLDER     an environment that exists, such as conda's

Add --all-lessons to put every lesson through nbval, and not just the first three.
"""

import os
import subprocess
import sys
import tempfile
import venv
from pathlib import Path

from lab_driver import Notebook, Player, chromium, expect, running_lab

from puzzlelib import Board, Grid, solve

ROOT = Path(__file__).resolve().parent.parent.parent


def install(route, scratch):
    """The bin folder of a new environment that holds puzzlelib and nothing of the checkout."""
    requirement = f"git+{ROOT.as_uri()}"
    if route == "wheel":
        subprocess.run([sys.executable, "-m", "build", "-q", "-o", scratch, ROOT], check=True)
        (requirement,) = scratch.glob("*.whl")
    venv.create(scratch / "venv", with_pip=True)
    pip = [scratch / "venv/bin/pip", "install", "-q", "--no-compile"]
    subprocess.run([*pip, "--constraint", ROOT / "constraints.txt", requirement], check=True)
    return scratch / "venv/bin"


def play_first_lesson(lab, page):
    page.goto(f"{lab.url}?token={lab.token}")
    notebook = Notebook(page)
    notebook.wait_for_kernel()
    assert page.evaluate("jupyterapp.shell.currentWidget.context.path") == "00_play.ipynb"
    settings = f"{lab.url}lab/api/settings/@jupyterlab/apputils-extension:kernels-settings"
    schema = page.request.get(f"{settings}?token={lab.token}").json()["schema"]
    assert schema["properties"]["commsOverSubshells"]["default"] == "disabled"
    notebook.run_all()
    picture, game_2048 = Player(page, 0), Player(page, 2)
    for tile in solve(Board(picture.rows())):
        picture.click_tile(tile)
    expect(picture.message).to_contain_text("Congratulations")
    direction = Grid(game_2048.rows()).legal_moves[0]
    game_2048.board.click()
    page.keyboard.press(f"Arrow{direction.title()}")
    expect(game_2048.stat("Steps")).to_have_text("1")
    expect(page.locator("[data-mime-type='application/vnd.jupyter.stderr']")).to_have_count(0)
    return page.evaluate("jupyterapp.version")


def main(route, *flags):
    with tempfile.TemporaryDirectory() as name:
        scratch = Path(name)
        os.environ["PUZZLELIB_HOME"] = str(scratch / "home")
        programs = install(route, scratch) if route in ("wheel", "git") else Path(route)
        with running_lab(scratch, [programs / "puzzlelib", "lab"]) as lab, chromium() as browser:
            version = play_first_lesson(lab, browser.new_page())
        fresh = scratch / "fresh"
        subprocess.run([programs / "puzzlelib", "lab", fresh, "--copy-only"], check=True)
        lessons = sorted(path.name for path in fresh.glob("*.ipynb"))
        assert lessons == sorted(path.name for path in (ROOT / "notebooks").glob("*.ipynb"))
        nbval = ["-q", "--nbval", "--nbval-current-env", "--nbval-sanitize-with=nbval.cfg"]
        chosen = lessons if "--all-lessons" in flags else lessons[:3]
        subprocess.run([programs / "pytest", *nbval, *chosen], cwd=fresh, check=True)
        subprocess.run([programs / "fifteen", "3"], input=b"GOD", capture_output=True, check=True)
    print(f"The {route} install works, in JupyterLab {version}.")


if __name__ == "__main__":
    main(*sys.argv[1:])
