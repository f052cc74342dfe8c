"""What the site fetches, and how much slower a check is there than in this Python.

PUZZLELIB_PYODIDE=FOLDER python benchmarks/site_speed.py
"""

import sys
import tempfile
from pathlib import Path

TESTS = Path(__file__).parents[1] / "tests"
sys.path += [str(TESTS / "browser"), str(TESTS / "site")]

from lab_driver import Player  # noqa: E402
from site_driver import Tab, browser_with, build, serving  # noqa: E402

# The fastest of five, since the browser has no clock of the processor's work.
CHECKS = """
import timeit
from puzzlelib.exercises import Exercise
seconds = []
for name in ("slide_line", "merge_line", "neighbours", "swipe", "is_solvable"):
    exec(str(Exercise(name).solution()), space := {})
    check = lambda: Exercise(name).check(space[f"my_{name}"])
    seconds.append(min(timeit.repeat(check, number=1, repeat=5)))
"""

if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        build(Path(scratch))
        with serving(scratch) as (address, sent):
            for visit in ("First", "Second"):
                with browser_with(Path(scratch, "profile")) as browser:
                    sent.clear()
                    tab = Tab(browser, address)
                    tab.run("import Board")
                    tab.run('play("picture")')
                    Player(tab.page).rows()
                    print(f"{visit} visit: {sum(size for size, _ in sent) / 1e6:.1f} MB")
                    if visit == "Second":
                        there = float(tab.python(f"{CHECKS}print(sum(seconds))"))
    exec(CHECKS, here := {})
    print(f"Five checks take {there / sum(here['seconds']):.1f} times as long in the browser.")
