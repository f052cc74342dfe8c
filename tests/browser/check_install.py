"""Prove that an installed puzzlelib works outside the checkout: lessons run and boards play.

    python tests/browser/check_install.py wheel          build a wheel and install it afresh
    python tests/browser/check_install.py git            the same through pip install git+file://
    python tests/browser/check_install.py BIN_FOLDER     an environment that exists, such as conda's

Add --all-lessons to put every lesson through nbval, and not just the first three.
"""

import os
import shutil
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
    programs = scratch / "venv/bin"
    venv.create(programs.parent, with_pip=route == "git")
    if route == "git":
        command = [programs / "pip", "install", "--no-compile", f"git+{ROOT.as_uri()}"]
    else:  # uv takes seconds where pip takes a minute
        uv = shutil.which("uv", path=Path(sys.executable).parent) or "uv"
        subprocess.run([uv, "build", "-q", "-o", scratch, ROOT], check=True)
        command = [uv, "pip", "install", "--python", programs / "python", *scratch.glob("*.whl")]
    subprocess.run([*command, "-q", "--constraint", ROOT / "constraints.txt"], check=True)
    return programs


def default_setting(lab, page, plugin, name):
    address = f"{lab.url}lab/api/settings/@jupyterlab/apputils-extension:{plugin}"
    schema = page.request.get(f"{address}?token={lab.token}").json()["schema"]
    return schema["properties"][name]["default"]


def play_first_lesson(lab, page):
    page.goto(f"{lab.url}?token={lab.token}")
    notebook = Notebook(page)
    notebook.wait_for_kernel()
    assert page.evaluate("jupyterapp.shell.currentWidget.context.path") == "00_play.ipynb"
    assert default_setting(lab, page, "kernels-settings", "commsOverSubshells") == "disabled"
    assert default_setting(lab, page, "notification", "fetchNews") == "false"
    assert page.evaluate("jupyterapp.hasPlugin('puzzlelib:lessons')")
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


def names(folder, pattern):
    return sorted(path.name for path in folder.glob(pattern))


def main(route, *flags):
    with tempfile.TemporaryDirectory() as name:
        scratch = Path(name)
        for variable in ("PYTHONPATH", "PYTHONDONTWRITEBYTECODE"):
            os.environ.pop(variable, None)
        os.environ["PUZZLELIB_HOME"] = str(scratch / "home")
        programs = install(route, scratch) if route in ("wheel", "git") else Path(route)
        with running_lab(scratch, [programs / "puzzlelib", "lab"]) as lab, chromium() as browser:
            version = play_first_lesson(lab, browser.new_page())
        fresh = scratch / "fresh"
        subprocess.run([programs / "puzzlelib", "lab", fresh, "--copy-only"], check=True)
        lessons = names(fresh, "*.ipynb")
        assert lessons == names(ROOT / "notebooks", "*.ipynb")
        assert names(fresh, "projects/*.py") == names(ROOT / "notebooks", "projects/*.py")
        nbval = ["-q", "--nbval", "--nbval-current-env", "--nbval-sanitize-with=nbval.cfg"]
        chosen = lessons if "--all-lessons" in flags else lessons[:3]
        subprocess.run([programs / "pytest", *nbval, *chosen], cwd=fresh, check=True)
        subprocess.run([programs / "fifteen", "3"], input=b"GOD", capture_output=True, check=True)
    print(f"The {route} install works, in JupyterLab {version}.")


if __name__ == "__main__":
    main(*sys.argv[1:])
